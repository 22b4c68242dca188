import os
import select
import subprocess
import sys

import msgspec
import pytest

from streamer import assembly
from streamer.cli.main import main
from streamer.signals import Signal, fold
from tests.building import debate, delete, standing, table

# More than a batch, so that the deletion retracts what was printed.
EVENTS = [*(event for thread in "tuvwxyz" for event in debate(thread)), delete(1)]


def encoded(events):
    return msgspec.json.Encoder().encode_lines(events)


def decoded(text):
    return msgspec.json.Decoder(Signal).decode_lines(text)


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch, engine):
    """Gives the exit status, stdout and stderr."""
    monkeypatch.setattr(assembly, "engine", lambda settings: engine)

    def run(*arguments, content=None):
        (tmp_path / "posts.jsonl").write_bytes(encoded(EVENTS) if content is None else content)
        return main(["replay", str(tmp_path / "posts.jsonl"), *arguments]), *capsys.readouterr()

    return run


def test_stdout_holds_only_signals_and_stderr_counts_them(replay, engine):
    status, out, err = replay()
    signals = decoded(out)
    assert status == 0
    assert standing(signals) == table(EVENTS, engine)
    assert "Events: 29 " in err and "(deleted 1, scored 28)" in err
    assert f"Signals: {len(signals)} (claim {sum(s.type == 'claim' and not s.retracted for s in signals)}," in err
    assert f"retracted {sum(signal.retracted for signal in signals)}" in err


def test_final_prints_each_standing_row_once(replay):
    stream, final = decoded(replay()[1]), decoded(replay("--final")[1])
    assert final == list(fold(stream).values())
    assert len(final) < len(stream)


@pytest.mark.parametrize("final", [[], ["--final"]])
def test_filters_choose_by_thread_type_and_score(replay, engine, final):
    rows = [s for s in table(EVENTS, engine).values() if s.thread_id in "tu" and s.type in ("claim", "influence")]
    least = sorted(row.score for row in rows)[len(rows) // 2]
    filters = f"--thread t --thread u --type claim --type influence --min-score {least}".split()
    assert fold(decoded(replay(*final, *filters)[1])) == fold(row for row in rows if row.score >= least)


@pytest.mark.parametrize(
    "arguments", [["--min-score", "60"], ["--min-score", "nan"], ["--type", "claims"], ["--jobs", "0"]]
)
def test_an_option_under_which_nothing_could_be_printed_is_refused(replay, capsys, arguments):
    with pytest.raises(SystemExit, match="2"):
        replay(*arguments)
    assert arguments[1] in capsys.readouterr().err


def test_a_bad_record_is_named_the_rest_are_scored_and_the_status_is_1(replay, engine):
    status, out, err = replay(content=encoded(debate()[:2]) + b'{"thread_id": "t"}\n' + encoded(debate()[2:]))
    assert status == 1
    assert "posts.jsonl:3: post_id" in err
    assert fold(decoded(out)) == table(debate(), engine)


@pytest.mark.parametrize("final", [[], ["--final"]])
def test_pretty_output_to_a_file_is_words_with_no_colour(replay, final):
    out = replay("--pretty", *final)[1]
    assert "#2 ben, 2026-03-01 09:02" in out
    assert "\x1b" not in out
    assert ("Influencers" in out, "withdrawn" in out) == (bool(final), not final)


def test_a_piped_post_is_answered_while_the_pipe_is_open():
    command = [sys.executable, "-m", "streamer", "replay", "-"]
    buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=buffered) as process:
        process.stdin.write(encoded(debate()[:1]))
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 120)[0]
        assert decoded(process.communicate()[0])[0].post_id == "1"
    assert process.returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_command_leaves_no_library_with_a_pool_of_threads(tmp_path):
    (tmp_path / "posts.jsonl").write_bytes(encoded(debate()))
    script = (
        "import os, sys; from streamer.cli.main import main; main(['replay', sys.argv[1]]); import tokenizers; "
        "print(len(os.listdir('/proc/self/task')), tokenizers.get_max_threads())"
    )
    unset = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "posts.jsonl"], env=unset, capture_output=True)
    assert done.stdout.splitlines()[-1] == b"1 1"
