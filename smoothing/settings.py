"""Everything that decides how a pair that the graph lacks is scored."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from ..common import InputError

DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DEFAULT_VERIFIER = "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli"
MOST_NEIGHBOURS = 1000

THRESHOLD = 0.5
"""Of `smoothed`. Every graph's own threshold is mapped to it."""


@dataclass(frozen=True)
class SmoothingSettings:
    """
    Attributes:
        wordnet: Whether WordNet's links and antonyms are used.
        neighbours: How many near predicates stand in for a premise. At 0, no encoder is loaded.
        reach: If none of them has an edge to a rare hypothesis, among how many one that has is sought.
        encoder: A model that sentence-transformers loads, by its Hugging Face id or its folder.
        embedding: With `phrase`, a predicate is written in English between "someone" and "something", and
            nearness is the cosine. With `published`, it is written as lemmas between its types, each pair
            of types has its own index, and nearness is Euclidean.
        weighting: `nearness` takes a mean of the neighbours' edges, weighted by nearness, and lets the
            nearness of the premise to the hypothesis order the pairs on either side of the threshold.
            `none` takes the best of their edges as it is.
        trigger: When neighbours are sought: `always`; where nothing else reaches the threshold (`unproven`);
            where the graph has no `edge`; or where it has no `node` for the premise.
    """

    wordnet: bool = True
    neighbours: int = 8
    reach: int = 256
    encoder: str = DEFAULT_ENCODER
    embedding: Literal["phrase", "published"] = "phrase"
    weighting: Literal["nearness", "none"] = "nearness"
    trigger: Literal["always", "unproven", "edge", "node"] = "unproven"

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if choices := get_args(field.type):
                valid, wanted = value in choices, f"one of: {', '.join(choices)}"
            elif field.type is int:
                valid = type(value) is int and 0 <= value <= MOST_NEIGHBOURS
                wanted = f"a whole number from 0 to {MOST_NEIGHBOURS}"
            elif field.type is bool:
                valid, wanted = isinstance(value, bool), "true or false"
            else:
                valid, wanted = isinstance(value, str) and value != "", "a model's id or folder"
            if not valid:
                raise InputError(f"The smoothing setting {field.name} cannot be {value!r}. Give {wanted}.")

    @staticmethod
    def named(preset: str) -> "SmoothingSettings":
        if preset not in SMOOTHING_PRESETS:
            raise InputError(
                f"There is no smoothing {preset!r}. Choose from: {', '.join(SMOOTHING_PRESETS)}."
            )
        return SMOOTHING_PRESETS[preset]


SMOOTHING_PRESETS = {
    "default": SmoothingSettings(),
    # The premise smoothing of McKenna and others.
    "published": SmoothingSettings(
        wordnet=False,
        neighbours=4,
        reach=0,
        encoder="FacebookAI/roberta-base",
        embedding="published",
        weighting="none",
        trigger="edge",
    ),
}
