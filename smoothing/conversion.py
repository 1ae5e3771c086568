"""Turns a Hugging Face model into the files that `runtime` runs. It is started as a process of its own."""

import json
import shutil
import sys
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from .quick_layers import make_quick
from .runtime import DESCRIPTION, NETWORK, TOKENIZER, UNAVAILABLE, UNSUITABLE

_MOST_TOKENS = 512
_WEIGHTS = "weights.bin"


class _Encoder(nn.Module):
    outputs = ("sentence", "tokens")

    def __init__(self, name: str) -> None:
        from sentence_transformers import SentenceTransformer

        super().__init__()
        self.model = SentenceTransformer(name, device="cpu", model_kwargs={"attn_implementation": "eager"})
        self.tokenizer: Any = self.model.tokenizer
        self.description = {
            "most_tokens": min(self.model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS),
            "dimensions": self.model.get_embedding_dimension(),
        }

    def forward(self, ids: Tensor, type_ids: Tensor) -> tuple[Tensor, ...]:
        features = self.model(_inputs(self.tokenizer, ids, type_ids))
        return features["sentence_embedding"], features["token_embeddings"]


class _Verifier(nn.Module):
    outputs = ("logits",)

    def __init__(self, name: str) -> None:
        from transformers import AutoConfig, AutoModelForSequenceClassification, AutoTokenizer

        super().__init__()
        labels = [
            str(label).lower()
            for _, label in sorted((AutoConfig.from_pretrained(name).id2label or {}).items())
        ]
        if len(labels) < 2 or not any(label.startswith("entail") for label in labels):
            raise ValueError(f"an NLI model has the label 'entailment', and this has {', '.join(labels[:5])}")
        self.model = AutoModelForSequenceClassification.from_pretrained(name, attn_implementation="eager")
        self.tokenizer: Any = AutoTokenizer.from_pretrained(name)
        self.description = {
            "most_tokens": min(self.tokenizer.model_max_length, _MOST_TOKENS),
            "labels": labels,
        }

    def forward(self, ids: Tensor, type_ids: Tensor) -> tuple[Tensor, ...]:
        return (self.model(**_inputs(self.tokenizer, ids, type_ids)).logits,)


def _inputs(tokenizer: Any, ids: Tensor, type_ids: Tensor) -> dict[str, Tensor]:
    inputs = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
    return inputs | ({"token_type_ids": type_ids} if "token_type_ids" in tokenizer.model_input_names else {})


def _write(model: _Encoder | _Verifier, folder: Path) -> None:
    make_quick(model.eval())
    example = model.tokenizer(["One sentence of a few words."] * 2, ["And another."] * 2, return_tensors="pt")
    folder.mkdir()
    names = ["ids", "type_ids"]
    torch.onnx.export(
        model,
        (example["input_ids"], torch.zeros_like(example["input_ids"])),
        folder / NETWORK,
        input_names=names,
        output_names=list(model.outputs),
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in names},
        opset_version=20,
        custom_opsets={"com.microsoft": 1},
        dynamo=False,
    )
    # Weights in a file of their own are mapped, not read, so most of the vocabulary is never touched.
    network = onnx.load(folder / NETWORK)
    for file in list(folder.iterdir()):
        file.unlink()
    onnx.save(network, folder / NETWORK, save_as_external_data=True, location=_WEIGHTS)
    # The library makes the file private, which would break a cache that several users share.
    shutil.copymode(folder / NETWORK, folder / _WEIGHTS)
    model.tokenizer.backend_tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / DESCRIPTION).write_text(json.dumps(model.description), encoding="utf-8")


def main(role: str, name: str, folder: str) -> int:
    warnings.simplefilter("ignore")
    model = None
    try:
        model = _Encoder(name) if role == "encoder" else _Verifier(name)
        with torch.no_grad():
            _write(model, Path(folder))
    except Exception as error:  # Whatever a model's code raises is a reason not to use that model.
        print("\n" + " ".join(str(error).split())[:300], file=sys.stderr)  # noqa: T201
        is_missing = isinstance(error, OSError) and not Path(name).exists()
        return 1 if model and isinstance(error, OSError) else UNAVAILABLE if is_missing else UNSUITABLE
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
