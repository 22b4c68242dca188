import pytest

from tests.building import OBJECTION, VIEW, of_type, post, table


def strength(text, engine):
    (signal,) = of_type(table([post(1, "ana", VIEW), post(2, "ben", text, to=1)], engine), "persuasion")
    return signal.score


def test_a_fuller_case_is_stronger(engine):
    more = (
        "\n\nA ban would also push the traffic onto the ring road, past two primary schools, and the county's survey "
        "(https://example.org/survey) found that the shops take sixty percent of their income from drivers."
    )
    assert strength(OBJECTION + more, engine) > strength(OBJECTION, engine)


@pytest.mark.parametrize(
    "padding",
    [
        "\n\n" + OBJECTION,
        ("\n\n" + OBJECTION) * 20,
        "\n\nWell, there you go. Cheers for reading, and enjoy the rest of your weekend.",
        "\n\n" + "blah " * 200,
        "\n\nLorem ipsum dolor sit amet, consectetur adipiscing elit.",
    ],
    ids=["twice", "twenty times", "small talk", "one word", "lorem ipsum"],
)
def test_padding_or_repeating_a_reply_does_not_raise_its_score(engine, padding):
    assert strength(OBJECTION + padding, engine) <= strength(OBJECTION, engine)
