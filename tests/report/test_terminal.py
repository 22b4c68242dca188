import json
import re
import unicodedata

import pytest

from streamer.report.lines import line
from streamer.report.live import live
from streamer.report.screen import Screen
from streamer.report.selection import Selection
from streamer.report.story import story
from streamer.signals import fold
from tests.report import made
from tests.report.made import BAN, HOSTILE, SHOPS, VILLAGES, erasure, quarrel, rescored, retraction, signal, span

STORY = """\
t
thread t, town. Scores run from 0 to 1.

#1 ana, 2026-03-01 09:01
  claim   0.90  We should ban cars.
    reason  0.60  They injured forty people.
    attack  0.30  ben #2: The shops would close.

#2 ben, 2026-03-01 09:02  disagrees with ana #1 (0.40), strength 0.55
  claim   0.80  The shops would close.
    reason  0.70  No bus runs from the villages.

#3 ana, 2026-03-01 09:03  agrees with ben #2 (0.85)

Who moved whom
  ben #2 moved ana #3
    concedes 0.95  “Fair point, I was wrong.”
    moved by       “The shops would close.”
    moved by       “No bus runs from the villages.”

Influencers
  ben  0.65 ██████····  arguments 0.7, agreement 0.8, concessions 0.9
  ana  0.20 ██········  arguments 0.6, uptake 0.3

"""


def told(teller, signals, screen=None, **selection):
    return "".join(teller(signals, screen or Screen(), Selection(**selection)))


def test_the_story_is_in_the_threads_order_whatever_the_order_of_the_rows():
    rows = list(quarrel().values())
    assert told(story, rows) == told(story, reversed(rows)) == STORY


def test_a_later_reason_stands_under_its_claim_and_names_its_own_post():
    claim = quarrel()["ban"]
    text = told(story, [claim, signal("justification", 0.5, span(7, "ana", "They stink."), claim.span)])
    assert f"{BAN}\n    reason  0.50  ana #7: They stink.\n" in text


def test_a_target_that_is_no_claim_is_shown_before_the_posts_that_answer_it():
    rows = quarrel()
    text = told(story, [rows["shops"], rows["attack"]])
    assert f"#1 ana\n  says          {BAN}\n    attack " in text
    assert text.index("#1 ana") < text.index("#2 ben")


@pytest.mark.parametrize("teller", [story, live])
def test_a_concession_is_told_with_its_arguments_though_they_are_not_selected(teller):
    text = told(teller, quarrel().values(), types=frozenset({"concession"}))
    assert SHOPS in text and VILLAGES in text
    assert BAN not in text


def test_a_withdrawn_argument_is_not_quoted_again():
    rows = quarrel()
    text = told(live, [rows["shops"], rows["villages"], retraction(rows["villages"]), rows["yields"]])
    assert text.count("moved by") == 1
    assert text.endswith(f"“{SHOPS}”\n")


def test_the_live_story_tells_each_change_under_its_post():
    rows = quarrel()
    stream = [rows["shops"], rows["attack"], retraction(rows["ban"]), erasure(post="1", thread="t"), erasure("ana")]
    assert told(live, stream).split("\n\n") == [
        f"\nt #2 ben, 2026-03-01 09:02\n  claim   0.80  {SHOPS}\n  attack  0.30  {SHOPS}\n"
        f"    against     ana #1 “{BAN}”",
        f"t #1\n  withdrawn     claim {rows['ban'].id[:8]}\n  erased        this post was deleted",
        "every thread\n  erased        ana asked to be forgotten\n",
    ]


@pytest.mark.parametrize("teller", [story, live])
def test_escape_codes_in_posts_and_names_are_spelled_out(teller):
    coloured = told(teller, made.hostile(), Screen(400, colour=True))
    plain = told(teller, made.hostile(), Screen(400))
    assert coloured != plain
    assert re.sub(r"\x1b\[\d+m| ", "", coloured) == plain.replace(" ", "")
    assert {char for char in plain if unicodedata.category(char) in ("Cc", "Cf")} == {"\n"}
    assert r"\x1b]0;title\x07\x1b[2J\x9b31m \u202e" in plain


def test_json_lines_keep_the_text_and_hold_nothing_that_a_terminal_obeys():
    printed = line(made.hostile()[0]).decode()
    assert printed[:-1].isprintable()
    assert json.loads(printed)["span"]["text"] == HOSTILE


def test_long_text_wraps_and_none_is_lost():
    text = " ".join(f"word{number}" for number in range(60))
    rows = Screen(40).line("  claim  ", text).splitlines()
    assert max(map(len, rows)) <= 40
    assert " ".join(rows).split() == ["claim", *text.split()]


def test_a_stream_with_a_least_score_folds_to_the_rows_that_reach_it():
    rows = quarrel()
    stream = [*rows.values(), rescored(rows["ban"], 0.1), rescored(rows["attack"], 0.6), retraction(rows["shops"])]
    chosen = list(Selection(min_score=0.6).changes(stream))
    assert fold(chosen) == {key: row for key, row in fold(stream).items() if row.score >= 0.6}
    assert [row.id for row in chosen if row.retracted] == [rows["ban"].id, rows["shops"].id]


def test_the_erasure_of_an_author_concerns_every_thread():
    stream = [*quarrel("t").values(), *quarrel("u").values(), erasure("ana")]
    assert list(Selection(threads=frozenset("u")).changes(stream)) == [*quarrel("u").values(), erasure("ana")]
