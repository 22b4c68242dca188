import pytest

from streamer.entailment.naming import named
from streamer.entailment.wording import first_person, stand_ins


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("{author} has changed their mind.", "I have changed my mind."),
        ("{author} often watches films.", "I often watch films."),
        ("{author} tries to pay when she can.", "I try to pay when I can."),
        ("{author} does not use it.", "I do not use it."),
        ("{author} uses Linux.", "I use Linux."),
        ("{author}'s wife hates her job.", "My wife hates her job."),
        ("The update annoyed {author}.", "The update annoyed me."),
        ("The mayor lost his way, and he knows it.", "The mayor lost his way, and he knows it."),
    ],
)
def test_a_hypothesis_is_put_in_the_authors_mouth(hypothesis, expected):
    assert first_person(hypothesis) == expected


def test_a_stand_in_is_never_a_name_in_the_text():
    assert next(stand_ins("alex is leaving", "Sam's dog")) == "Robin"


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("Ben agrees with @ana's plan", ["ben", "github:ana"]),
        ("ben will eat a banana", ["ben"]),
        ("will likes ben-hur", ["will"]),
        ("c++ (fan) left", ["c++ (fan)"]),
        ("{author} left", []),
    ],
)
def test_authors_are_found_by_whole_names(hypothesis, expected):
    assert list(named(hypothesis, ["github:ana", "ben", "will", "c++ (fan)", "author"])) == expected
