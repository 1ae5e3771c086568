"""Everything that decides which graph a set of triples gives."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from math import inf
from typing import Any, Literal, get_args

from ..common import InputError

Measure = Literal["binc", "cosine", "lin", "weeds_probability", "weeds_pmi", "weeds_precision"]
Features = Literal["both", "pairs", "slots"]

_RANGES = {
    "min_predicates": (1, inf),
    "min_features": (1, inf),
    "min_pmi": (0, inf),
    "pmi_shift": (0, inf),
    "shrinkage": (0, inf),
    "max_edges": (1, inf),
    "edges_per_triple": (1, inf),
    "min_score": (0, 1),
    "paraphrases": (0, 1000),
    "transitivity": (0, 1),
    "max_links": (1, inf),
    "min_link": (0, 1),
    "sharing": (0, inf),
    "negation_power": (0, 4),
    "present_power": (0, 4),
    "max_work": (1, inf),
    "typed_weight": (0, 1),
    "threshold": (0, 1),
}


@dataclass(frozen=True)
class GraphSettings:
    """How triples are counted, scored and looked up. Negated triples are never features.

    Attributes:
        measure: The inclusion measure. Only `binc` and `weeds_precision` have a direction of their own.
        features: Argument pairs, each slot's argument on its own, or both.
        named_only: Count only triples with at least one name.
        asserted_only: Leave out plans, possibilities, questions and the like.
        count_copies: Count a triple again for each copy of its sentence.
        min_predicates: A feature seen with fewer predicates is dropped.
        min_features: A predicate then left with fewer features is dropped.
        pmi_shift: Taken from each feature's weight, so that arguments that go with anything count least.
        min_pmi: The least weight of a feature. At 0, a predicate that dominates a tiny corpus gets no edges.
        shrinkage: The scores of a premise with n features are multiplied by n / (n + shrinkage).
        discount_common: Discount a hypothesis by how much of any premise it includes, as "have" does.
        discount_reverse: Discount a hypothesis that is largely included in the premise.
        discount_swapped: Discount an edge that scores better with the arguments in the other order.
        max_edges: How many edges a premise keeps in each graph.
        edges_per_triple: And at most this many for each of its triples: a rare premise has less to say.
        min_score: Weaker edges are not kept.
        max_work: About how many multiplications one sparse product may take. Past that, the commonest
            features lead only to their most frequent predicates.
        paraphrases: The weight with which paraphrases share their edges, at either end. 0 is off.
        transitivity: How far an edge moves up towards the best chain between its ends. 0 is off.
        max_links, min_link: Only links make paraphrases and start chains. A premise's links are at most
            this many of its best edges, with at least this score.
        sharing: A typed edge moves towards the mean over its premise's types, as if that had been seen in
            this many more triples. 0 is off.
        negation_power: Edges lean towards the more general relation. Its generality grows as this power of
            how often it is negated.
        present_power: And as this power of how often it is asserted in the simple present.
        typed_weight: The typed graphs' share of a score. The untyped graph gives the rest.
        plain_back_off: Back off as the published evaluator does: to the plain mean over the typed graphs
            that have both predicates, and not to the mean weighted by the premise's frequency.
        threshold: The score from which a premise is said to entail a hypothesis.
    """

    measure: Measure = "binc"
    features: Features = "both"
    named_only: bool = False
    asserted_only: bool = False
    count_copies: bool = False
    min_predicates: int = 2
    min_features: int = 2
    pmi_shift: float = 1.5
    min_pmi: float = 0.1
    shrinkage: float = 3.0
    discount_common: bool = True
    discount_reverse: bool = True
    discount_swapped: bool = True
    max_edges: int = 1000
    edges_per_triple: int = 30
    min_score: float = 0.005
    max_work: int = 2_000_000_000
    paraphrases: float = 0.0
    transitivity: float = 0.3
    max_links: int = 3
    min_link: float = 0.03
    sharing: float = 0.0
    negation_power: float = 1.0
    present_power: float = 0.4
    typed_weight: float = 0.1
    plain_back_off: bool = False
    threshold: float = 0.07

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if choices := get_args(field.type):
                valid, wanted = value in choices, f"one of: {', '.join(choices)}"
            elif field.type is bool:
                valid, wanted = isinstance(value, bool), "true or false"
            else:
                low, high = _RANGES[field.name]
                valid = type(value) in (int, field.type) and low <= value <= high and value < inf
                wanted = f"a {'whole ' if field.type is int else ''}number from {low}"
                wanted += f" to {high}" if high < inf else " up"
            if not valid:
                raise InputError(f"The graph setting {field.name} cannot be {value!r}. Give {wanted}.")
        if not self.threshold:
            raise InputError("At a threshold of 0 everything entails everything. Give a number above 0.")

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
    # The local graphs of Hosseini et al. (2018).
    "published": GraphSettings(
        features="pairs",
        named_only=True,
        min_predicates=3,
        min_features=3,
        pmi_shift=0.0,
        min_pmi=0.0,
        shrinkage=0.0,
        discount_common=False,
        discount_reverse=False,
        discount_swapped=False,
        edges_per_triple=1000,
        min_score=0.0,
        transitivity=0.0,
        negation_power=0.0,
        present_power=0.0,
        typed_weight=1.0,
        threshold=0.1,
    ),
}
