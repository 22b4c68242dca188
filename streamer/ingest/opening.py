"""Opens a file, plain or compressed, as text, with a progress bar on a terminal."""

import bz2
import gzip
import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, cast

import zstandard
from tqdm import tqdm

PIECE = 2**16
DAMAGE = (EOFError, OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError)
# Pushshift's dumps were made with --long=31.
_ZSTD_WINDOW = 2**31
_ZSTD_STEP = 2**10


def pieces(path: str, encoding: str) -> Iterator[str]:
    """Lines with their ends; a long one comes in pieces. Bytes that the encoding lacks come as lone surrogates."""
    with ExitStack() as stack:
        raw = cast(io.BufferedReader, sys.stdin.buffer if path == "-" else stack.enter_context(Path(path).open("rb")))
        size = os.fstat(raw.fileno()).st_size if path != "-" and raw.seekable() else 0
        bar = tqdm(total=size, unit="B", unit_scale=True, leave=False, delay=1, disable=None if size else True)
        stack.callback(bar.close)
        text = io.TextIOWrapper(_decompressed(raw), encoding, "surrogateescape", newline="")
        stack.callback(text.detach)
        while piece := text.readline(PIECE):
            if not bar.disable:
                bar.update(raw.tell() - bar.n)
            yield piece.removeprefix("\ufeff")


def _decompressed(raw: io.BufferedReader) -> IO[bytes]:
    magic = raw.peek(6)
    if magic.startswith(b"\x1f\x8b"):
        return cast(IO[bytes], gzip.GzipFile(fileobj=raw))
    if magic.startswith(b"BZh") and magic[3:4].isdigit():
        return bz2.BZ2File(raw)
    if magic.startswith(b"\xfd7zXZ"):
        return lzma.LZMAFile(raw)
    if magic.startswith((b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18")):
        return io.BufferedReader(_Zstd(raw))
    return raw


class _Zstd(io.RawIOBase):
    """zstandard's own stream reader ends without a word where a download was cut short."""

    def __init__(self, source: IO[bytes]) -> None:
        self._source = source
        self._decompressor = zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW)
        self._frame = self._decompressor.decompressobj()
        self._ready = io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        while not (count := self._ready.readinto(buffer)):
            chunk = (self._frame.unused_data if self._frame.eof else b"") or self._source.read(_ZSTD_STEP)
            if not chunk:
                if self._frame.eof:
                    return 0
                raise EOFError("it ends before the end of its compressed stream")
            if self._frame.eof:
                self._frame = self._decompressor.decompressobj()
            self._ready = io.BytesIO(self._frame.decompress(chunk))
        return count
