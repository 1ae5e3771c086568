"""Text that a repair should leave alone: one part to hold the edit still, and another to check that it is."""

import math
import random
import textwrap
from collections.abc import Callable, Sequence
from itertools import islice
from os import PathLike
from typing import NamedTuple

import torch

from ...common import InputError
from ...pipeline.read_options import ReadOptions
from ..models import Gap, LanguageModel, Row
from ..texts import read_texts

_CHARACTERS = 240
_MOST_READ, _MOST_USED = 5000, 80
_WORDS_A_MASK = 12


class Passages(NamedTuple):
    anchor: list[str]
    check: list[str]

    @classmethod
    def read(cls, text: str | PathLike[str], seed: int = 0, reading: ReadOptions | None = None) -> "Passages":
        """From the first and the second half of what is read, in any format that a build takes."""
        notes: list[str] = []
        pieces = (
            piece
            for article in read_texts(text, reading or ReadOptions(), notes)
            for piece in textwrap.wrap(" ".join(article.split()), _CHARACTERS)
            if len(piece) > _CHARACTERS // 4
        )
        passages = list(dict.fromkeys(islice(pieces, _MOST_READ)))
        if (half := len(passages) // 2) < 2:
            cause = f"{text} has too little text to measure perplexity."
            raise InputError(" ".join([cause, *notes, "Give --text a page or more."]))
        parts = passages[:half], passages[half:]
        return cls(*(random.Random(seed).sample(part, min(half, _MOST_USED)) for part in parts))


def text_rows(model: LanguageModel, passages: Sequence[str]) -> list[Row]:
    """A causal model predicts a whole passage, a seq2seq one its second half, and a masked one some words."""
    gaps, fillers = [], []
    for passage in passages:
        space = " " if " " in passage else ""
        words = passage.split() if space else passage
        if model.kind == "masked":
            spans = [(start, start + 1) for start in range(1, len(words), _WORDS_A_MASK)]
        else:
            spans = [(len(words) // 2 if model.kind == "seq2seq" else 0, len(words))]
        for start, end in spans:
            gaps.append(Gap(space.join(words[:start]), "".join(space + word for word in words[end:])))
            fillers.append(space * (start > 0) + space.join(words[start:end]))
    return model.rows(gaps, fillers)


def perplexity(
    model: LanguageModel, rows: Sequence[Row], on_done: Callable[[int], None] | None = None
) -> float:
    """Over all the predicted tokens together."""
    with torch.inference_mode():
        return math.exp(-float(model.scores(rows, on_done).sum()) / sum(len(row.targets) for row in rows))
