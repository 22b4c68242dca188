"""The yardstick for speed: int8 all-MiniLM-L6-v2 merely embedding sentences, sorted by length, on one thread."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from streamer.scoring.runtime import session
from streamer.text.punkt import Punkt
from tools.bench.clocks import timed

_MODEL = "Xenova/all-MiniLM-L6-v2"
_MAX_TOKENS = 256
_BATCHES = (1, 4, 8, 16, 32, 64)
_TRIALS = 6


class Embedder:
    """Its batch size is the one that proves fastest on these texts."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._session = session(hf_hub_download(_MODEL, "onnx/model_quantized.onnx"))
        self._tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json")).compile()
        rows, most = self._rows(_sentences(texts)), max(_BATCHES)
        spent = dict.fromkeys(_BATCHES, 0.0)
        self._embed(rows[-most:], most)
        # Runs of neighbours, since a scattered sample would need more padding than the whole does.
        for trial in range(_TRIALS):
            first = int(max(len(rows) - most, 0) * (trial + 0.5) / _TRIALS)
            for batch in _BATCHES:
                spent[batch] += timed(partial(self._embed, rows[first : first + most], batch)).cpu
        self.batch = min(spent, key=spent.__getitem__)

    def seconds(self, texts: Iterable[str]) -> float:
        """Processor time. Tokenising counts; finding the sentences and pooling do not."""
        sentences = _sentences(texts)
        return timed(lambda: self._embed(self._rows(sentences), self.batch)).cpu

    def _rows(self, sentences: list[str]) -> list[list[int]]:
        encoded = self._tokenizer.encode_batch(sentences, padding=None, truncation=None)
        return sorted((each.ids[:_MAX_TOKENS] for each in encoded), key=len)

    def _embed(self, rows: Sequence[list[int]], size: int) -> None:
        for first in range(0, len(rows), size):
            batch = rows[first : first + size]
            tokens = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch], np.int64)
            mask = (tokens > 0).astype(np.int64)
            self._session.run(
                None, {"input_ids": tokens, "attention_mask": mask, "token_type_ids": np.zeros_like(tokens)}
            )


def _sentences(texts: Iterable[str]) -> list[str]:
    punkt = Punkt(())
    return [sentence for text in texts for line in text.splitlines() for sentence in punkt.tokenize(line)]
