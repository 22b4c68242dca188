from dataclasses import replace

import pytest

from streamer.replay import replay
from streamer.signals import Span
from streamer.threads.context import Context
from streamer.threads.entries import Entry
from streamer.threads.findings import Findings
from streamer.threads.influence import credits
from streamer.threads.records import Post
from tests.building import AGREEMENT, BARE_CLAIM, CONCESSION, OBJECTION, VIEW, debate, of_type, post, table


def influence(events, engine):
    return {signal.author: (signal.score, signal.parts) for signal in of_type(table(events, engine), "influence")}


def test_the_author_who_won_a_concession_ranks_first(engine):
    standings = influence(debate(), engine)
    assert max(standings, key=lambda author: standings[author][0]) == "ben"
    assert standings["ben"][1]["concessions"] > 0


def test_replying_to_oneself_adds_nothing(engine):
    opening = [post(1, "ana", VIEW)]
    own = [post(2, "ana", OBJECTION, to=1), post(3, "ana", AGREEMENT, to=2)]
    assert influence(opening + own, engine) == influence(opening, engine)


def test_pasting_one_argument_fifty_times_adds_nothing_after_the_first(engine):
    others = [post(number, f"u{number}", VIEW) for number in range(50)]
    pasted = [post(100 + number, "ben", f"{OBJECTION} Reply {number}.", to=number) for number in range(50)]
    assert influence(others + pasted, engine)["ben"] == influence(others + pasted[:1], engine)["ben"]


@pytest.mark.parametrize("praise", ["+1", AGREEMENT])
def test_fifty_agreements_from_one_account_add_nothing_after_the_first(engine, praise):
    events = [post(1, "ana", VIEW), *(post(number, "cy", praise, to=1) for number in range(2, 52))]
    assert influence(events, engine)["ana"] == influence(events[:2], engine)["ana"]


def test_agreement_counts_once_for_each_person(engine):
    def agreement(*authors):
        replies = [post(number, author, AGREEMENT + "!" * number, to=1) for number, author in enumerate(authors, 2)]
        return influence([post(1, "ana", VIEW), *replies], engine)["ana"][1]["agreement"]

    assert agreement("cy", "cy", "cy") <= 1 < agreement("cy", "di", "ed")


def test_anonymous_agreements_count_as_one_persons(engine):
    replies = [post(number, None, f"{AGREEMENT} Vote {number}.", to=1) for number in range(2, 12)]
    assert 0 < influence([post(1, "ana", VIEW), *replies], engine)["ana"][1]["agreement"] <= 1


def test_the_same_words_concede_to_each_person(engine):
    events = [*debate(), post(5, "di", OBJECTION, to=1), post(6, "ana", CONCESSION, to=5)]
    assert all(influence(events, engine)[author][1]["concessions"] > 0 for author in ("ben", "di"))


def test_an_attack_is_unanswered_until_its_target_replies(engine):
    assert influence(debate()[:2], engine)["ben"][1]["unanswered"] > 0
    assert influence(debate(), engine)["ben"][1]["unanswered"] == 0


def test_a_reply_with_more_credits_than_are_kept_still_answers_the_attack():
    entry = Entry("t", "3", Post(1, author="ana"), passage=None)
    findings = Findings(entry, "model")
    for length in range(1, 61):
        findings.add("justification", 0.9, None, Span("3", "ana", "text", 0, length, "a" * length))
    findings.add("stance", 0.9, None, Span("2", "ben"), label="neutral")
    kept = credits(Context(entry, [], []), findings)
    assert len(kept) < 60
    assert [(credit.author, credit.value) for credit in kept if credit.part == "unanswered"] == [("ben", 0)]


def test_deleted_accounts_are_not_one_person(engine):
    rows = table([post(1, None, VIEW), post(2, None, OBJECTION, to=1)], engine)
    assert of_type(rows, "relation")
    assert not of_type(rows, "influence")


def test_bots_and_authors_who_opted_out_get_no_signals(engine):
    assert not table([post(1, "AutoModerator", VIEW), post(2, "reddit:DeltaBot", OBJECTION, to=1)], engine)
    assert table(debate(), replace(engine, ignored_authors=frozenset({"ben"}))) == table(
        [event for event in debate() if event.author != "ben"], engine
    )


def test_a_new_post_republishes_only_the_authors_that_it_affects(engine):
    before = len(list(replay(debate(), engine, batch=1)))
    signals = list(replay([*debate(), post(5, "di", BARE_CLAIM, to=3)], engine, batch=1))[before:]
    assert {"di"} <= {signal.author for signal in of_type(signals, "influence")} <= {"di", "cy"}
