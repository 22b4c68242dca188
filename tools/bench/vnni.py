"""The default pack's signals on this processor, and on an emulated one that has AVX2 and no VNNI."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence

import msgspec
import numpy as np

from streamer.signals import Signal, fold
from streamer.training.tables import table
from tools.bench.bench import Bench

_HASWELL = ("qemu-x86_64", "-cpu", "Haswell")
_POSTS = {"short": 36, "long": 9}
_CONTROL = (
    "import numpy; from tools.bench.matrices import saturates; "
    "print(*(saturates(numpy.full((64, 64), weight, 'int8')) for weight in (127, 64)))"
)


def section(bench: Bench) -> Iterator[str]:
    if platform.machine() != "x86_64" or not shutil.which(_HASWELL[0]):
        yield "Not measured: it needs x86-64 and QEMU (apt install qemu-user)."
        return
    yield (
        f"`replay --final` here, and under `{' '.join(_HASWELL)}`, where ONNX Runtime adds pairs of byte products in "
        "16 bits. To show that the paths differ, each first multiplies inputs of 255 by constant weights."
    )
    paths = {"this processor": (), "Haswell": _HASWELL}
    controls = {name: _python(prefix, "-c", _CONTROL).split() for name, prefix in paths.items()}
    yield table(
        ("path", "weights of 127", "weights of 64"),
        ((name, *("saturate" if said == b"True" else "exact" for said in both)) for name, both in controls.items()),
    )
    if controls["Haswell"] == controls["this processor"]:
        yield "The paths do not differ, so their scores are not compared."
        return
    events = [event for sample in bench.samples for event in sample.part()[: bench.scaled(_POSTS[sample.name])]]
    arguments = "-m", "streamer", "replay", str(bench.file(events)), "--final"
    decode = msgspec.json.Decoder(Signal).decode_lines
    here, there = (fold(decode(_python(prefix, *arguments))) for prefix in paths.values())
    both = here.keys() & there.keys()
    gaps = np.array([abs((here[key].score or 0) - (there[key].score or 0)) for key in both])
    relabelled = sum(here[key].label != there[key].label for key in both)
    spread = (f"{gap:.4f}" for gap in np.percentile(gaps, [50, 99, 100]))
    yield table(
        ("posts", "signals on both", "on only one", "other label", "score gap, median", "99th percentile", "largest"),
        [(len(events), len(both), len(here.keys() ^ there.keys()), relabelled, *spread)],
    )


def _python(prefix: Sequence[str], *arguments: str) -> bytes:
    done = subprocess.run([*prefix, sys.executable, *arguments], capture_output=True)
    if done.returncode:
        raise RuntimeError(done.stderr.decode())
    return done.stdout
