"""The folder that `streamer fetch` fills, and the networks in it."""

import os
from hashlib import file_digest
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from streamer.config.entailment import Entailment
from streamer.errors import StreamerError
from streamer.scoring.examples import Floats
from streamer.scoring.runtime import session

EMBEDDER, JUDGE, LARGE_JUDGE = "all-MiniLM-L6-v2", "nli-deberta-v3-base", "nli-deberta-v3-large"
GRAPH, EMBEDDINGS, TOKENIZER = "model.onnx", "embeddings.npy", "tokenizer.json"
CHECKSUMS = "checksums.json"


class Part(NamedTuple):
    """Models that are installed together. A release that converts other weights, or converts them otherwise, must
    take a new folder."""

    folder: str
    models: tuple[str, ...]
    download: str


SIGNALS = Part("v1", (EMBEDDER, JUDGE), "840 MB")
ASKING = Part("v1-ask", (LARGE_JUDGE,), "1.7 GB")


class MissingModel(StreamerError):
    """The entailment model has not been fetched, or is damaged."""


def location(settings: Entailment, part: Part = SIGNALS) -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "streamer", "entailment")
    return Path(settings.model_dir or cache).expanduser() / part.folder


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def checksums(folder: Path, part: Part) -> dict[str, str]:
    names = (f"{model}/{file}" for model in part.models for file in (GRAPH, EMBEDDINGS, TOKENIZER))
    return {name: checksum(folder / name) for name in names}


def verified(settings: Entailment, part: Part = SIGNALS) -> Path:
    folder = location(settings, part)
    try:
        if msgspec.json.decode((folder / CHECKSUMS).read_bytes()) == checksums(folder, part):
            return folder
    except FileNotFoundError:
        raise MissingModel(
            f"Hypotheses need the entailment model, which is not in {folder}. Run: streamer fetch"
        ) from None
    except msgspec.DecodeError:
        pass
    raise MissingModel(f"The entailment model in {folder} is damaged. Run: streamer fetch")


class Network:
    """Reads one sequence a call, on one thread, so that nothing else that is scored can shift a last bit."""

    def __init__(self, folder: Path) -> None:
        self._session = session(str(folder / GRAPH))
        self._embeddings = np.load(folder / EMBEDDINGS, mmap_mode="r")
        self.width: int = self._embeddings.shape[1]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def run(self, tokens: list[int], **inputs: NDArray[Any]) -> Floats:
        embeddings = np.asarray(self._embeddings[tokens], np.float32)
        output: Floats = self._session.run(None, {"embeddings": embeddings, **inputs})[0]
        return output
