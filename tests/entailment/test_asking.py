import json

import msgspec
import pytest

from streamer.cli.main import main
from streamer.entailment import reading
from streamer.entailment.asking import Inquiry
from streamer.training.corpora import conversation_entailment
from tests.building import VIEW, at, delete, forget, post

THREAD = [
    post(1, "ana", "The export failed twice. I want to stop using this product."),
    post(2, "ben", "Same here.", to=1),
    post(3, "cy", "> I want to stop using this product.\n\nPlease wait for the next release.", to=1),
    post(4, "github:di", "I work as a nurse and have no time for this.", to=1),
]


@pytest.fixture
def ask(engine, judge, large):
    return lambda events, hypothesis: Inquiry(judge, large, reading.read(events, engine), hypothesis).answer(0.7)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "thread.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines(THREAD))
    return str(path)


def test_the_command_prints_a_line_for_each_hypothesis(judge, large, file, capsys):
    hypotheses = [f"{name} wants to stop using the product" for name in ("ana", "Ben", "cy", "nobody_here")]
    assert main(["ask", file, *hypotheses]) == 0
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [answer["hypothesis"] for answer in answers] == hypotheses
    assert [answer["entailed"] for answer in answers] == [True, True, False, False]
    shown = [answer["span"] and answer["span"]["text"] for answer in answers]
    assert shown == ["I want to stop using this product.", "Same here.", None, None]
    assert {answer["label"] for answer in answers} == {"desire"}


@pytest.mark.parametrize(
    ("hypothesis", "complaint"), [(" ", "says nothing"), ("{user} left", "placeholder"), ("a" * 401, "longer than")]
)
def test_a_bad_hypothesis_is_refused(file, capsys, hypothesis, complaint):
    assert main(["ask", file, hypothesis]) == 2
    assert complaint in capsys.readouterr().err


def test_a_file_with_no_post_is_refused(tmp_path, capsys):
    (tmp_path / "empty").touch()
    assert main(["ask", str(tmp_path / "empty"), "ana left"]) == 2
    assert "no post" in capsys.readouterr().err


def test_the_placeholder_stands_for_any_author(ask):
    assert ask(THREAD, "{author} works as a nurse").span.author == "github:di"
    assert not ask(THREAD, "{author} owns a boat").entailed


def test_what_one_author_says_of_themselves_does_not_hold_of_another(ask):
    assert ask(THREAD, "@di is a nurse").entailed
    assert not ask(THREAD, "ana is a nurse").entailed


def test_a_hypothesis_may_name_nobody(ask):
    assert ask(THREAD, "The export failed").span.text == "The export failed twice."
    assert not ask(THREAD, "The export worked").entailed


def test_evidence_is_found_deep_in_a_long_thread(ask):
    events = [
        post(number, "ana" if number % 2 else "ben", f"{VIEW} That is point {number}.") for number in range(1, 60)
    ]
    events[40] = post(41, "ana", "My two daughters walk to school there.")
    assert ask(events, "ana has children").span.post_id == "41"
    assert not ask(events, "ben has children").entailed


@pytest.mark.parametrize("erasure", [delete(1), forget("ana", created_at=at(9))])
def test_an_erased_post_shows_nothing(ask, erasure):
    assert not ask([*THREAD, erasure], "{author} wants to stop using the product").entailed


def test_it_beats_always_yes_on_the_papers_development_pairs(ask, shared):
    pairs = conversation_entailment.read(shared / "corpora", "dev")[::10]
    right = sum(ask(pair.events, pair.hypothesis).entailed == pair.entailed for pair in pairs)
    assert right > max(sum(pair.entailed for pair in pairs), 0.65 * len(pairs))
