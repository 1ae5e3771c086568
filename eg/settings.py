"""Everything that decides which graph a set of triples gives."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal, get_args

from ..common import InputError

Measure = Literal["binc", "cosine", "lin", "weeds_probability", "weeds_pmi", "weeds_precision"]


@dataclass(frozen=True)
class GraphSettings:
    """How triples are counted and scored."""

    measure: Measure = "binc"
    pair_weight: float = 0.5
    named_only: bool = False
    min_predicates: int = 2
    min_features: int = 2
    max_hypotheses: int = 500
    max_edges: int = 200
    threshold: float = 0.1

    def __post_init__(self) -> None:
        if self.measure not in get_args(Measure):
            raise InputError(f"There is no measure {self.measure!r}.")

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "GraphSettings":
        """Settings from a mapping such as `to_json` gives. What it leaves out keeps its default."""
        known = [field.name for field in fields(cls)]
        for name in values:
            if name not in known:
                raise InputError(f"There is no graph setting {name!r}. Choose from: {', '.join(known)}.")
        return cls(**values)


PRESETS = {
    "default": GraphSettings(),
    "published": GraphSettings(pair_weight=1.0, named_only=True, min_predicates=3, min_features=3),
}
