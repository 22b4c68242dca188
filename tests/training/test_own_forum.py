import json

import msgspec
import pytest

from streamer.cli.main import main
from streamer.replay import replay
from streamer.signals import fold
from tests.building import debate, post

THINGS = [
    "printer",
    "kettle",
    "router",
    "camera",
    "laptop",
    "toaster",
    "monitor",
    "speaker",
    "scanner",
    "heater",
    "blender",
    "phone",
]


def write(path, records):
    path.write_bytes(b"".join(msgspec.json.encode(record) + b"\n" for record in records))
    return str(path)


def f1(output, task):
    (row,) = [line.split("|") for line in output.splitlines() if line.startswith(f"| {task} |")]
    return float(row[4].split()[0])


def forum(things):
    """On this forum the questions are the claims, and the opinions are not."""
    for thing in things:
        for number in range(3):
            question = f"Has anyone tried model {number} of that {thing}?"
            yield post(1, "ana", f"I think every {thing} is overpriced. {question}", thread=f"{thing}{number}")
            yield {"type": "claim", "thread_id": f"{thing}{number}", "post_id": 1, "span": {"text": question}}


def test_a_replays_own_output_is_a_perfect_set_of_labels(tmp_path, engine, capsys):
    posts, signals = write(tmp_path / "posts.jsonl", debate()), fold(replay(debate(), engine)).values()
    assert main(["evaluate", posts, write(tmp_path / "labels.jsonl", signals)]) == 0
    output = capsys.readouterr().out
    assert [f1(output, task) for task in ("claim", "justification", "attack", "concession")] == [1, 1, 1, 1]


@pytest.mark.parametrize("pack", ["default", "papers"])
def test_refitting_learns_a_forums_own_idea_of_a_claim(tmp_path, capsys, pack):
    taught, held = write(tmp_path / "a.jsonl", forum(THINGS[:9])), write(tmp_path / "b.jsonl", forum(THINGS[9:]))
    main(["evaluate", held, "--pack", pack])
    before = f1(capsys.readouterr().out, "claim")
    assert main(["train", taught, "--pack", pack, "-o", str(tmp_path / "mine")]) == 0
    main(["evaluate", held, "--pack", str(tmp_path / "mine")])
    assert f1(capsys.readouterr().out, "claim") > max(before, 0.6)
    assert json.loads((tmp_path / "mine" / "manifest.json").read_text())["name"] == "mine"


@pytest.mark.parametrize(
    ("label", "cause"),
    [
        ({"type": "claim", "post_id": 7, "span": {"text": "I think"}}, "post 7 is not in"),
        ({"type": "claim", "post_id": 1, "span": {"text": "no such words"}}, "exactly once"),
        ({"type": "claim", "post_id": 1, "span": {"start": 0, "end": 4, "text": "other"}}, "do not give that text"),
        ({"type": "justification", "post_id": 1, "span": {"text": "I think"}}, "needs a target"),
        ({"type": "relation", "post_id": 2, "label": "rebuttal"}, "one of: attack, support"),
        ({"type": "claim", "schema": 2}, "schema"),
    ],
)
def test_a_bad_label_is_named_with_its_line(tmp_path, capsys, label, cause):
    assert main(["evaluate", write(tmp_path / "a.jsonl", [*debate(), {"thread_id": "t"} | label])]) == 2
    error = capsys.readouterr().err
    assert "a.jsonl:5: " in error
    assert cause in error


def test_too_few_labels_are_refused_and_nothing_is_written(tmp_path, capsys):
    assert main(["train", write(tmp_path / "a.jsonl", forum(THINGS[:1])), "-o", str(tmp_path / "mine")]) == 2
    assert "too few labels" in capsys.readouterr().err
    assert not (tmp_path / "mine").exists()


def test_a_folder_that_is_no_pack_is_not_written_over(tmp_path, capsys):
    assert main(["train", write(tmp_path / "a.jsonl", forum(THINGS)), "-o", str(tmp_path)]) == 2
    assert "not a pack" in capsys.readouterr().err
