import random
from dataclasses import replace

import pytest

from streamer.config.entailment import Entailment, Hypothesis
from streamer.entailment import loading
from streamer.entailment.watching import Watcher
from tests.building import debate, delete, of_type, post, table

LEAVING = Hypothesis("leaving", "{author} wants to stop using the product")
PRICE = Hypothesis("price", "{author} believes that the price is too high")
QUITS = "I want to stop using this product."


@pytest.fixture
def watch(engine, judge):
    def signals(*events, hypotheses=(LEAVING,), judge=judge, batch=25, **settings):
        watching = replace(engine, entailer=Watcher(judge, hypotheses, Entailment(**settings)))
        return {signal.author: signal for signal in of_type(table(events, watching, batch), "entailment")}

    return signals


def test_a_signal_points_at_the_sentence_that_shows_it(watch):
    text = "The sync failed again on Monday. I'm cancelling my subscription. Thanks to those who helped."
    signal = watch(post(1, "ana", text))["ana"]
    assert (signal.hypothesis, signal.label) == ("leaving", "desire")
    assert signal.span.text == text[signal.span.start : signal.span.end] == "I'm cancelling my subscription."


def test_a_configured_type_is_the_label(watch):
    typed = Hypothesis("leaving", LEAVING.text, "intent")
    assert watch(post(1, "ana", QUITS), hypotheses=[typed])["ana"].label == "intent"


@pytest.mark.parametrize(
    "text",
    [
        "I would never stop using this product.",
        "My brother wants to stop using the product.",
        "Do you want to stop using the product?",
        "I nearly stopped using the product, but I have decided to keep it.",
        f"> {QUITS}\n\nPlease give us another week.",
        f'A customer wrote "It is hopeless. {QUITS}" in our survey.',
    ],
)
def test_denials_questions_and_other_peoples_words_show_nothing(watch, text):
    assert not watch(post(1, "ben", text))


@pytest.mark.parametrize(
    "reply", ["Same here.", "me too", "@ana Same for me!", "Ugh. Same here, it has crashed every day this week."]
)
def test_an_echo_counts_for_the_replier(watch, reply):
    found = watch(post(1, "ana", QUITS), post(2, "ben", reply, to=1))
    assert set(found) == {"ana", "ben"}
    assert found["ben"].span.post_id == "2"


@pytest.mark.parametrize(
    "reply",
    ["Sorry to see you go.", "Not me.", "Why is that?", "Same here at first, but now I want to keep using it."],
)
def test_another_reply_does_not(watch, reply):
    assert set(watch(post(1, "ana", QUITS), post(2, "ben", reply, to=1))) == {"ana"}


def test_an_echo_under_a_quotation_takes_over_only_what_is_quoted(watch):
    opening = post(1, "ana", f"I live near the old harbour. {QUITS}")
    harbour = post(2, "ben", "> I live near the old harbour.\n\nSame here.", to=1)
    quitting = post(3, "cy", f"> {QUITS}\n\nSame here.", to=1)
    assert set(watch(opening, harbour, quitting)) == {"ana", "cy"}


def test_agreeing_shares_a_belief_and_not_a_plan(watch):
    thread = post(1, "ana", f"It is far too expensive. {QUITS}"), post(2, "ben", "I agree.", to=1)
    assert set(watch(*thread, hypotheses=[PRICE])) == {"ana", "ben"}
    assert set(watch(*thread)) == {"ana"}


def test_yes_to_a_question_counts_for_the_one_who_answers(watch):
    question = post(1, "ana", "Do you want to stop using the product?")
    assert set(watch(question, post(2, "ben", "Yes, I do.", to=1), post(3, "cy", "No.", to=1))) == {"ben"}


def test_deleting_a_statement_retracts_its_echo(watch):
    assert not watch(post(1, "ana", QUITS), post(2, "ben", "Same here.", to=1), delete(1), batch=1)


def test_a_title_repeated_on_a_reply_is_not_the_repliers(watch):
    thread = post(1, "ana", "It crashed.", title=QUITS), post(2, "ben", "Which version do you run?", title=QUITS)
    assert set(watch(*thread)) == {"ana"}


def test_scores_do_not_depend_on_order_or_on_what_else_was_judged(watch):
    events = [*debate(), post(5, "di", QUITS, to=1), post(6, "ed", "Same here.", to=5)]
    shuffled = random.Random(1).sample(events, len(events))
    found = watch(*events, hypotheses=[PRICE, LEAVING])
    assert set(found) == {"di", "ed"}
    assert found == watch(*shuffled, judge=loading.judge(Entailment()), batch=1)


def test_the_gate_keeps_other_subjects_from_the_judge(watch, judge, monkeypatch):
    asked, odds = [], judge.inference.odds
    monkeypatch.setattr(judge.inference, "odds", lambda *texts: asked.append(texts) or odds(*texts))
    watch(*debate(), hypotheses=[LEAVING, PRICE])
    assert not asked
    watch(*debate(), gate=1)
    assert asked


def test_an_example_opens_the_gate_to_another_wording(watch):
    said, parent = post(1, "ana", "We took our sons to the coast."), "{author} has children"
    assert not watch(said, hypotheses=[Hypothesis("parent", parent)])
    assert watch(said, hypotheses=[Hypothesis("parent", parent, examples=("a trip with our sons",))])
