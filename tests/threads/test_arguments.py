from dataclasses import replace

import pytest

from tests.building import (
    AGREEMENT,
    BARE_CLAIM,
    CONCESSION,
    LATER_REASON,
    OBJECTION,
    VIEW,
    debate,
    of_type,
    post,
    table,
)

COUNTER = "No, I disagree, banning cars would be a terrible mistake."


def addressees(rows, post_id):
    return [signal.target.post_id for signal in of_type(rows, "stance", post_id=str(post_id))]


def test_a_claim_is_found_with_its_reason(engine):
    (reason,) = of_type(table([post(1, "ana", VIEW)], engine), "justification")
    assert reason.target.text == "I think the city should ban cars from the old town."
    assert reason.span.text.startswith("Traffic there injured")


def test_a_reply_attacks_the_sentence_that_it_quotes(engine):
    rows = table(debate(), engine)
    attack = max(of_type(rows, "relation", label="attack", post_id="2"), key=lambda signal: signal.score)
    assert (attack.span.author, attack.target.author) == ("ben", "ana")
    assert "should ban cars" in attack.target.text


def test_bare_agreement_is_support_and_not_an_attempt_to_persuade(engine):
    rows = table([post(1, "ana", VIEW), post(3, "cy", "I completely agree with you.", to=1)], engine)
    assert {signal.label for signal in of_type(rows, "relation", post_id="3")} == {"support"}
    assert [signal.label for signal in of_type(rows, "stance", post_id="3")] == ["agree"]
    assert not of_type(rows, "persuasion", post_id="3")


def test_a_concession_names_who_moved_the_author_and_with_what(engine):
    rows = table(debate(), engine)
    (concession,) = of_type(rows, "concession")
    assert (concession.author, concession.target.author) == ("ana", "ben")
    assert {rows[signal].post_id for signal in concession.evidence} == {"2"}


@pytest.mark.parametrize(
    "reply", [post(3, "ana", CONCESSION), post(3, "cy", CONCESSION, to=2)], ids=["flat", "bystander"]
)
def test_anyone_can_give_ground_in_any_kind_of_thread(engine, reply):
    rows = table([post(1, "ana", VIEW), post(2, "ben", OBJECTION), reply], engine)
    assert [signal.target.author for signal in of_type(rows, "concession")] == ["ben"]


@pytest.mark.parametrize(
    "text",
    [
        "Thanks for the link, I will read it tonight.",
        "You're right that it's cheap, but it is still a terrible idea.",
        "Oh sure, you're right, and pigs can fly. /s",
    ],
)
def test_thanks_yes_but_and_sarcasm_are_no_concessions(engine, text):
    assert not of_type(table([*debate()[:2], post(3, "ana", text, to=2)], engine), "concession")


def test_all_evidence_is_in_the_table(engine):
    rows = table(debate(), engine)
    evidence = [signal_id for signal in rows.values() for signal_id in signal.evidence or []]
    assert evidence
    assert set(evidence) <= rows.keys()


def test_every_span_is_an_exact_slice(engine):
    events = [
        post(1, "ana", "😀 " + VIEW, title="Cars should go"),
        post(2, "ben", OBJECTION.replace("\n", "\r\n"), to=1),
    ]
    posts = {event.post_id: event for event in events}
    spans = [
        end for signal in table(events, engine).values() for end in (signal.span, signal.target) if end and end.field
    ]
    assert {span.field for span in spans} == {"text", "title"}
    for span in spans:
        assert getattr(posts[span.post_id], span.field)[span.start : span.end] == span.text


def test_quotations_and_code_are_not_the_authors_claims(engine):
    rows = table([post(1, "ben", f"> {VIEW}\n\n```\n{COUNTER}\n```")], engine)
    assert [signal.type for signal in rows.values()] == ["influence"]


def test_a_reason_in_a_later_entry_reaches_its_claim(engine):
    events = [post(1, "ana", BARE_CLAIM), post(2, "ben", "Why?", to=1), post(3, "ana", LATER_REASON, to=2)]
    (reason,) = of_type(table(events, engine), "justification")
    assert (reason.span.post_id, reason.target.post_id) == ("3", "1")
    assert not of_type(table(events, replace(engine, window=0)), "justification")


def test_only_its_own_author_can_justify_a_claim(engine):
    for first, second in (("ana", "ben"), (None, None)):
        assert not of_type(table([post(1, first, BARE_CLAIM), post(2, second, LATER_REASON)], engine), "justification")


def test_without_a_parent_a_post_answers_what_it_quotes(engine):
    events = [post(1, "ana", VIEW), *(post(n, f"u{n}", BARE_CLAIM) for n in (2, 3, 4)), post(5, "ben", OBJECTION)]
    assert addressees(table(events, engine), 5) == ["1"]


def test_without_a_parent_a_post_answers_whom_it_mentions(engine):
    events = [
        post(1, "ana", VIEW),
        *(post(n, f"u{n}", BARE_CLAIM) for n in (2, 3, 4)),
        post(5, "ben", f"@Ana {COUNTER}"),
    ]
    assert addressees(table(events, engine), 5) == ["1"]


def test_with_no_other_clue_a_post_answers_the_one_before(engine):
    assert addressees(table([post(1, "ana", VIEW), post(2, "ben", COUNTER)], engine), 2) == ["1"]


def test_a_reply_to_a_missing_post_has_no_addressee(engine):
    rows = table([post(1, "ana", VIEW), post(3, "ben", OBJECTION, to=2)], engine)
    assert {signal.type for signal in rows.values() if signal.post_id == "3"} <= {"claim", "justification"}


def test_a_title_repeated_on_each_post_is_claimed_once(engine):
    title = "Cars should be banned from the old town"
    rows = table([post(1, "ana", VIEW, title=title), post(2, "ben", AGREEMENT, title=title)], engine)
    assert {end.post_id for s in rows.values() for end in (s.span, s.target) if end and end.field == "title"} == {"1"}


def test_a_post_in_another_language_gets_no_signals(engine):
    text = (
        "Ich finde, die Stadt sollte Autos aus der Altstadt verbannen, weil dort jedes Jahr Menschen verletzt werden."
    )
    assert not table([post(1, "ana", text)], engine)
