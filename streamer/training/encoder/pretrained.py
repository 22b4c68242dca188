"""Gets a pretrained BERT-shaped model from the Hugging Face hub, and keeps its first layers."""

from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file

from streamer.scoring.encoder import MARKS, MAX_TOKENS
from streamer.training.encoder.network import Tensor

_CLS = 101
_RENAMED = {
    "mix": ["attention.output.dense"],
    "attended": ["attention.output.LayerNorm"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
    "fed": ["output.LayerNorm"],
    "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
}


def pretrained(name: str, layers: int) -> tuple[dict[str, Tensor], bytes]:
    """The weights, as `Network` names them, and the tokenizer."""
    folder = Path(snapshot_download(name, allow_patterns=["tokenizer.json", "model.safetensors"]))
    bert = load_file(folder / "model.safetensors")
    words = bert["embeddings.word_embeddings.weight"]
    words[list(MARKS)] = words[_CLS].clone()
    positions = bert["embeddings.position_embeddings.weight"][:MAX_TOKENS]
    weights = {
        "words.weight": words,
        "positions.weight": positions + bert["embeddings.token_type_embeddings.weight"][0],
    }
    for part in ("weight", "bias"):
        weights[f"norm.{part}"] = bert[f"embeddings.LayerNorm.{part}"]
        for layer in range(layers):
            for ours, theirs in _RENAMED.items():
                weights[f"layers.{layer}.{ours}.{part}"] = torch.cat(
                    [bert[f"encoder.layer.{layer}.{piece}.{part}"] for piece in theirs]
                )
    return weights, (folder / "tokenizer.json").read_bytes()
