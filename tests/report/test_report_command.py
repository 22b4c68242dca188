import io
import sys
from pathlib import Path

import pytest

from streamer.cli.main import main
from streamer.report.lines import line
from tests.report.made import BAN, DANGER, SHOPS, VILLAGES, YIELD, erasure, quarrel, rescored, retraction, write


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page_of(signals):
    assert main(["report", write(Path("signals.jsonl"), signals)]) == 0
    return Path("report.html").read_text("utf-8")


def test_a_stream_gives_the_page_of_its_folded_table():
    rows = quarrel()
    stream = [*rows.values(), rescored(rows["ban"], 0.123), retraction(rows["danger"])]
    rows["ban"] = stream[-2]
    del rows["danger"]
    assert page_of(stream) == page_of(rows.values())
    assert DANGER not in page_of(stream)


@pytest.mark.parametrize("erased", [erasure(author="ben"), erasure(post="2", thread="t")])
def test_an_erasure_takes_words_out_of_the_file_with_no_retraction(erased):
    page = page_of([*quarrel().values(), erased])
    assert BAN in page
    assert not any(text in page for text in (SHOPS, VILLAGES, YIELD))
    assert ('"ben"' in page) == (erased.author is None)


def test_what_comes_after_an_erasure_or_in_another_thread_is_shown():
    assert SHOPS in page_of([erasure(author="ben"), erasure(post="2", thread="t"), *quarrel().values()])
    assert SHOPS in page_of([*quarrel().values(), erasure(post="2", thread="other")])


def test_bad_lines_are_named_and_the_rest_are_shown(monkeypatch, capsys):
    good = line(quarrel()["ban"])
    lines = [b"\xff\n", b"\n", good, good.replace(b'"schema":1', b'"schema":2'), good[:40]]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"".join(lines))))
    assert main(["report", "-", "-o", "-"]) == 1
    page, complaints = capsys.readouterr()
    assert BAN in page
    assert [each.split(": ")[0] for each in complaints.splitlines()] == ["-:1", "-:4", "-:5"]


def test_posts_in_place_of_signals_get_the_remedy_and_leave_the_old_page(capsys):
    Path("report.html").write_text("old")
    Path("posts.jsonl").write_text('{"thread_id": "t", "post_id": "1", "text": "Hello."}\n')
    assert main(["report", "posts.jsonl"]) == 2
    assert "streamer replay" in capsys.readouterr().err
    assert Path("report.html").read_text() == "old"


def test_the_page_never_overwrites_its_signals():
    name = write(Path("signals.jsonl"), quarrel().values())
    before = Path(name).read_bytes()
    assert main(["report", name, "-o", f"./{name}"]) == 2
    assert Path(name).read_bytes() == before
