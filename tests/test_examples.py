import json
import re
import shutil
from pathlib import Path

import duckdb
import pytest
from jsonschema import validate

from streamer.cli.main import main
from streamer.report.table import standing
from tests.report import made
from tests.report.made import SHOPS, VILLAGES, YIELD, erasure, influence, quarrel, rescored, retraction, signal, span

EXAMPLES = Path(__file__).parents[1] / "examples"
THREAD = str(EXAMPLES / "thread.jsonl")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sql(name):
    return (EXAMPLES / f"{name}.sql").read_text()


def query(text, signals=None):
    if signals is not None:
        made.write(Path("signals.jsonl"), signals)
    with duckdb.connect() as db:
        return db.execute(sql("signals") + text).fetchall()


def test_the_demo_shows_arguments_a_changed_mind_and_influencers_in_about_two_screens(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    assert main(["replay", THREAD, "--final", "--pretty"]) == 0
    story = capsys.readouterr().out
    for shown in ("  claim ", "    reason ", "    attack ", "night_bus_42 #4 moved ledger_goblin #8", "Influencers"):
        assert shown in story
    assert "paperback_otter #7: That is because" in story
    assert len(story.splitlines()) < 120


def test_the_queries_and_the_report_read_a_real_replay(capsys):
    assert main(["replay", THREAD]) == 0
    Path("signals.jsonl").write_text(capsys.readouterr().out, "utf-8")
    assert [row[0] for row in query(sql("leaderboard"))] == ["town-hall"] * 5
    assert ("night_bus_42", "ledger_goblin") in {row[:2] for row in query(sql("persuasions"))}
    assert main(["report", "signals.jsonl"]) == 0
    assert "overdue fines" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize("erased", [erasure("ben"), erasure(post="2", thread="t")])
def test_duckdb_folds_and_erases_as_the_report_does(erased):
    rows = quarrel()
    stream = [*rows.values(), *quarrel("u").values(), rescored(rows["ban"], 0.1), retraction(rows["danger"])]
    stream += [retraction(rows["ana"]), rows["ana"], erased, rows["shops"]]
    expected = sorted((row.id, row.score) for row in standing(stream))
    assert query("SELECT id, score FROM signals ORDER BY id", stream) == expected


def test_the_leaderboard_sums_the_latest_influence_within_each_community():
    signals = [
        influence("ana", 0.9),
        influence("ana", 0.25, concessions=1.0),
        influence("ana", 0.25, thread="u", concessions=0.5),
        influence("ben", 0.4),
        influence("ben", 0.7, thread="v", community="village"),
    ]
    assert query(sql("leaderboard"), signals) == [
        ("town", 1, "ana", 0.5, 2, 1.5),
        ("town", 2, "ben", 0.4, 1, 0.0),
        ("village", 1, "ben", 0.7, 1, 0.0),
    ]


def test_persuasions_have_a_row_for_each_claim_and_reason_across_threads():
    rows, other = quarrel(), quarrel("u")
    parking = signal("justification", 0.5, span(2, "ben", "Nobody could park.", 60), rows["shops"].span)
    rows["yields"].evidence.append(parking.id)
    unargued = signal("concession", 0.6, span(5, "cy", "True."), made.whole(span(4, "di", "")), "v", evidence=[])
    found = query(
        sql("persuasions"), [*rows.values(), parking, *other.values(), retraction(other["villages"]), unargued]
    )
    assert [row[:6] for row in found] == [
        ("ben", "ana", SHOPS, VILLAGES, "https://forum.example/2", YIELD),
        ("ben", "ana", SHOPS, "Nobody could park.", "https://forum.example/2", YIELD),
        ("ben", "ana", SHOPS, None, "https://forum.example/2", YIELD),
        ("di", "cy", None, None, None, "True."),
    ]


def manual(language):
    return re.search(rf"```{language}\n(.*?)```", (EXAMPLES.parent / "docs/signals.md").read_text("utf-8"), re.DOTALL)[
        1
    ]


def test_the_manuals_python_runs(capsys):
    shutil.copytree(EXAMPLES, "examples")
    exec(manual("python"), {})
    assert "night_bus_42 moved ledger_goblin" in capsys.readouterr().out
    assert Path("report.html").is_file()


def test_the_manuals_signal_is_valid_and_points_at_the_example_thread():
    record = json.loads(manual("json"))
    validate(record, json.loads((EXAMPLES.parent / "schemas/signal.schema.json").read_bytes()))
    posts = {post["post_id"]: post for post in map(json.loads, Path(THREAD).read_bytes().splitlines())}
    for end in record["span"], record["target"]:
        assert posts[end["post_id"]][end["field"]][end["start"] : end["end"]] == end["text"]
