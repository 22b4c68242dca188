import pytest

from streamer.events import Event
from streamer.text.language import is_english
from streamer.text.markup import parse


@pytest.mark.parametrize(
    "text",
    [
        "",
        "lol ok",
        "hahaha lmao bruh no cap fr fr ong",
        "yeah nah m8 ur havin a giggle innit",
        "¯\\_(ツ)_/¯ ಠ_ಠ",
        "Touché, c'est la vie",
        "Ad hominem, non sequitur, et cetera",
        "sudo apt-get install libssl-dev && pip install numpy scipy",
        "https://example.org/warum-die-stadt-keine-autos-mehr-in-der-altstadt-haben-will",
        "> Ich finde, dass die Stadt alle Autos verbieten sollte.\n\nNo way.",
        "𝐓𝐡𝐢𝐬 𝐢𝐬 𝐰𝐫𝐨𝐧𝐠",
        "Control \x01\x7f\x85\ufffe characters are no trouble.",
    ],
)
def test_short_or_odd_english_is_never_skipped(text):
    assert is_english(parse(Event(text=text)))


@pytest.mark.parametrize(
    "text",
    [
        "Ich finde, dass die Stadt Autos verbieten sollte.",
        "No estoy de acuerdo contigo, es una mala idea.",
        "> I think that the city should ban all cars from the old town.\n\nJe ne suis pas d'accord avec toi.",
        "Das ist falsch und bleibt falsch: https://example.org/the-best-way-to-learn-about-the-things-you-should-know",
        "Я с вами не согласен",
        "我不同意你的看法",
    ],
)
def test_other_languages_are_skipped(text):
    assert not is_english(parse(Event(text=text)))
