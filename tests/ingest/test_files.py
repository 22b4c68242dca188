import bz2
import gzip
import json
import lzma
import tracemalloc

import pytest
import zstandard

from streamer.cli.main import main
from streamer.config.input import Input
from streamer.errors import StreamerError
from streamer.ingest import opening
from streamer.ingest.files import Files
from tests.ingest.reading import decode, read

RECORDS = [{"thread_id": "t", "post_id": str(n), "text": f'Café {n}: "}}]" \\ \u2028.'} for n in range(3)]
EVENTS = decode(RECORDS)
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def long_window_zstd(content):
    parameters = zstandard.ZstdCompressionParameters(window_log=31)
    stream = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
    return stream.compress(content) + stream.flush()


SHAPES = {
    "windows": "\ufeff\r\n" + LINES.replace("\n", "\r\n\r\n"),
    "no last line end": LINES.rstrip(),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=1),
    "indented documents": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_is_read_in_any_shape(saved, shape):
    assert read(saved(SHAPES[shape])) == (EVENTS, [])


@pytest.mark.parametrize("size", range(2, 12))
def test_a_record_may_be_cut_anywhere_between_reads(saved, monkeypatch, size):
    monkeypatch.setattr(opening, "PIECE", size)
    assert read(saved(SHAPES["array"])) == (EVENTS, [])


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress, zstandard.compress, long_window_zstd])
def test_compressed_files_are_read_and_one_cut_short_says_so(saved, compress):
    packed = compress(LINES.encode())
    assert read(saved(packed * 2)) == (EVENTS * 2, [])
    assert "cannot be read past here" in read(saved(packed[:-6]))[1][-1]


def test_a_bad_line_is_named_and_the_rest_go_on(saved):
    path = saved(b'{"thread_id": "t\n\n' + LINES.encode() + b'{"text": "\xff"}\n{"thread_id": "t"}\n' + LINES.encode())
    events, complaints = read(path)
    assert events == EVENTS * 2
    assert [complaint[:17] for complaint in complaints] == [
        "posts:1: not vali",
        "posts:6: not text",
        "posts:7: post_id ",
    ]


@pytest.mark.parametrize("cut", [1, 20])
def test_an_array_cut_short_says_so(saved, cut):
    events, [complaint] = read(saved(SHAPES["array"][:-cut]))
    assert events[:2] == EVENTS[:2]
    assert "not valid JSON" in complaint


@pytest.mark.parametrize("format", ["reddit", "discourse", "github", "stackexchange", "convokit"])
def test_a_file_in_the_wrong_format_gets_one_message_with_the_formats(saved, format):
    events, [complaint] = read(saved(LINES * 4000), format=format)
    assert not events
    assert "events, reddit, discourse, github, stackexchange, convokit, table" in complaint


def test_another_encoding_is_refused_until_it_is_named(saved):
    path = saved(LINES.encode("utf-16"))
    assert "input.encoding" in read(path)[1][0]
    assert read(path, encoding="utf-16") == (EVENTS, [])


def test_a_missing_file_is_found_before_any_is_read(saved):
    with pytest.raises(StreamerError, match="absent: no such file"):
        Files([str(saved(LINES)), "absent"], Input(), print)


@pytest.mark.parametrize(("start", "between", "end"), [("", "\n", ""), ("[", ",", "]")])
def test_memory_does_not_grow_with_the_file(saved, start, between, end):
    path = saved(start + between.join([json.dumps({**RECORDS[0], "text": "x" * 4000})] * 2000) + end)
    files = Files([str(path)], Input(), print)
    tracemalloc.start()
    count = sum(1 for _ in files)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 8


def test_convert_prints_native_input_that_gives_the_same_events(saved, capfdbinary):
    records = [
        {"thread_id": 1, "post_id": 2, "text": "[quote=ana]No.[/quote]Yes.", "markup": "bbcode", "created_at": 1.25},
        {"thread_id": 1, "post_id": 3, "text": "<b>", "markup": "plain", "edited_at": "0001-01-01T00:00:00Z"},
        {"action": "delete", "thread_id": 1, "post_id": 2},
        {"action": "forget", "author": "ana"},
    ]
    assert main(["convert", str(saved(json.dumps([*records, {}])))]) == 1
    printed = capfdbinary.readouterr()
    assert read(saved(printed.out), markup="html") == (decode(records), [])
    assert b"4 events; 0 records skipped, 1 unreadable" in printed.err
