"""Gets the pretrained models from the Hugging Face hub or a folder, checks them, and converts them."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from filelock import FileLock
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from streamer.config.entailment import Entailment
from streamer.entailment import architectures, installation
from streamer.entailment.graph import Weights
from streamer.entailment.installation import EMBEDDER, JUDGE, LARGE_JUDGE, TOKENIZER, MissingModel, Part
from streamer.errors import StreamerError

_WEIGHTS = "model.safetensors"
_DEBERTA_TOKENIZER = "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964"


class Source(NamedTuple):
    publisher: str
    name: str
    revision: str
    sha256: dict[str, str]
    architecture: Callable[[Weights], bytes]
    embeddings: str


SOURCES = (
    Source(
        "sentence-transformers",
        EMBEDDER,
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        {
            _WEIGHTS: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
            TOKENIZER: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        },
        architectures.minilm,
        "embeddings.word_embeddings.weight",
    ),
    Source(
        "cross-encoder",
        JUDGE,
        "6c749ce3425cd33b46d187e45b92bbf96ee12ec7",
        {
            _WEIGHTS: "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
            TOKENIZER: _DEBERTA_TOKENIZER,
        },
        partial(architectures.deberta, depth=12),
        "deberta.embeddings.word_embeddings.weight",
    ),
    Source(
        "cross-encoder",
        LARGE_JUDGE,
        "bab4bc7178836f731dcfd18c06ca9def0a137712",
        {_WEIGHTS: "01cb91b046c0c88c538c06c6d2a8ab8b11f9b9c5f9c2ef0c8e20c4086710063c", TOKENIZER: _DEBERTA_TOKENIZER},
        partial(architectures.deberta, depth=24),
        "deberta.embeddings.word_embeddings.weight",
    ),
)


def fetch(settings: Entailment, part: Part, downloads: Path | None, tell: Callable[[str], None]) -> Path:
    """Does nothing if a sound model is in place. `downloads`, with a folder for each model, replaces the hub."""
    folder = installation.location(settings, part)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        try:
            return installation.verified(settings, part)
        except MissingModel:
            _check_ours(folder, part)
            origin = downloads or "the Hugging Face hub"
            tell(f"Getting {' and '.join(part.models)} ({part.download}, once) from {origin}.")
        with TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
            built = Path(scratch, folder.name)
            for source in (source for source in SOURCES if source.name in part.models):
                _convert(source, {name: _file(source, name, downloads) for name in source.sha256}, built / source.name)
            (built / installation.CHECKSUMS).write_text(json.dumps(installation.checksums(built, part), indent=1))
            if folder.exists():
                shutil.rmtree(folder)
            built.rename(folder)
    return folder


def _file(source: Source, name: str, downloads: Path | None) -> Path:
    repository = f"{source.publisher}/{source.name}"
    remedy = (
        f"hf download {repository} --revision {source.revision} {' '.join(source.sha256)} --local-dir DIR/{source.name}"
    )
    if downloads:
        path = downloads / source.name / name
        if not path.is_file():
            raise StreamerError(f"{path} is missing. On a machine that reaches the hub, run: {remedy}")
    else:
        try:
            path = Path(hf_hub_download(repository, name, revision=source.revision))
        except Exception as error:  # The hub's client lets through the errors of whichever transport it uses.
            raise StreamerError(
                f"Could not get {repository} from the Hugging Face hub: {error}\n"
                f"Try again, or run `{remedy}` elsewhere and `streamer fetch --source DIR` here."
            ) from error
    if installation.checksum(path) != source.sha256[name]:
        raise StreamerError(f"{path} is not the file that this release was fitted to. Delete it, and run: {remedy}")
    return path


def _convert(source: Source, files: dict[str, Path], folder: Path) -> None:
    folder.mkdir(parents=True)
    with safe_open(files[_WEIGHTS], "np") as weights:
        (folder / installation.GRAPH).write_bytes(source.architecture(weights.get_tensor))
        np.save(folder / installation.EMBEDDINGS, weights.get_tensor(source.embeddings).astype(np.float16))
    unpadded = json.loads(files[TOKENIZER].read_bytes()) | {"padding": None, "truncation": None}
    (folder / TOKENIZER).write_text(json.dumps(unpadded))


def _check_ours(folder: Path, part: Part) -> None:
    """`entailment.model_dir` is the user's choice, so a folder of the same name may be theirs."""
    if strays := {path.name for path in folder.glob("*")} - {*part.models, installation.CHECKSUMS}:
        raise StreamerError(
            f"{folder} holds {min(strays)}, which is not ours. Set entailment.model_dir to another folder."
        )
