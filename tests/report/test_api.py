import json
from datetime import datetime

import msgspec
import numpy as np
import pytest

from streamer.api import Analyser, BadRecord, StreamerError, as_dicts, fold, report
from streamer.report.lines import line
from tests.building import VIEW, at, debate, delete, post, standing, table
from tests.report import made


@pytest.fixture(scope="module")
def analyser():
    return Analyser()


def test_events_and_dicts_give_the_table_of_replay_at_every_call(analyser, engine):
    expected = table(debate(), engine)
    assert expected
    assert fold(analyser.table(debate())) == fold(analyser.table(msgspec.to_builtins(debate()))) == expected


def test_a_data_frames_values_are_read_as_the_topics_would_be(analyser):
    class Timestamp(datetime):
        pass

    row = {"thread_id": "t", "post_id": np.int64(1), "parent_id": float("nan"), "author": "ana", "markup": "html"}
    row |= {"text": f"<p>{VIEW}</p>", "created_at": Timestamp.fromisoformat(at(1).isoformat())}
    assert analyser.table([row]) == analyser.table([post(1, "ana", VIEW)]) != []


def test_a_stream_answers_an_event_before_it_reads_the_next(analyser, engine):
    events = iter([*debate(), delete(1)])
    assert next(analyser.stream(events)).post_id == "1"
    assert next(events).post_id == "2"
    signals = list(analyser.stream([*debate(), delete(1)]))
    assert any(signal.retracted for signal in signals)
    assert standing(signals) == table(debate()[1:], engine)


@pytest.mark.parametrize(
    ("event", "cause"), [({"thread_id": "t"}, "post_id"), ({"thread_id": "t", "post_id": object()}, "type object")]
)
def test_a_bad_event_is_named_by_its_place(analyser, event, cause):
    with pytest.raises(BadRecord, match=rf"events\[4\]: .*{cause}"):
        analyser.table([*debate(), event])


def test_the_config_and_the_pack_can_be_chosen(tmp_path):
    (tmp_path / "config.yaml").write_text("authors: {opted_out: [ana]}")
    assert {signal.author for signal in Analyser(tmp_path / "config.yaml").table(debate())} == {"ben", "cy"}
    with pytest.raises(StreamerError, match="absent"):
        Analyser(pack=tmp_path / "absent")


def test_signals_become_plain_dicts_or_a_page():
    rows = list(made.quarrel().values())
    assert as_dicts(rows) == [json.loads(line(row)) for row in rows]
    assert made.VILLAGES in report(rows)
