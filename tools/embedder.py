"""The yardstick for speed: int8 all-MiniLM-L6-v2 merely embedding sentences, sorted by length, on one thread."""

import time

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

_MODEL = "Xenova/all-MiniLM-L6-v2"
_BATCH = 16


def embedding_seconds(sentences: list[str]) -> float:
    """Processor time, tokenising included and loading not."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(hf_hub_download(_MODEL, "onnx/model_quantized.onnx"), options)
    tokenizer = Tokenizer.from_file(hf_hub_download(_MODEL, "tokenizer.json")).compile()
    started = time.process_time()
    rows = sorted((tokenizer.encode(text, padding=None, truncation=None).ids[:256] for text in sentences), key=len)
    for first in range(0, len(rows), _BATCH):
        batch = rows[first : first + _BATCH]
        tokens = np.array([row + [0] * (len(batch[-1]) - len(row)) for row in batch], np.int64)
        mask = (tokens > 0).astype(np.int64)
        session.run(None, {"input_ids": tokens, "attention_mask": mask, "token_type_ids": np.zeros_like(tokens)})
    return time.process_time() - started
