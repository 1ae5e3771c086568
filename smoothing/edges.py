"""The edges of several graphs, as if they were one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from .lookup import Lookup

if TYPE_CHECKING:
    from ..eg import Graph

_HALF_TRUSTED = 50
"""The sightings of a premise at which a graph's edge counts half, if another graph has seen more."""


class FoundEdge(NamedTuple):
    """`score` is on the scale of `Edges.threshold`, and `via` is as in `Edge`."""

    score: float
    via: str
    graph: "Graph"


class Edges:
    """
    Attributes:
        threshold: The highest of the graphs' thresholds. The other graphs' scores are scaled up to it.
    """

    def __init__(self, graphs: Sequence["Graph"]) -> None:
        self.graphs = graphs
        self.threshold = max((graph.threshold for graph in graphs), default=1.0)
        self._frequencies = lru_cache(maxsize=1 << 16)(
            lambda relation: [graph.frequency(relation) for graph in graphs]
        )
        self.has = lru_cache(maxsize=1 << 16)(lambda relation: any(relation in graph for graph in graphs))

    def frequency(self, relation: str) -> int:
        return sum(self._frequencies(relation))

    def find(self, queries: Sequence[tuple]) -> list[FoundEdge | None]:
        """The best edge for each query, which has the fields of a `Lookup`."""
        best: list[FoundEdge | None] = [None] * len(queries)
        for number, graph in enumerate(self.graphs):
            scale = self.threshold / graph.threshold
            for place, (score, via) in enumerate(graph.score_many(queries)):
                if score and via != "same":
                    if len(self.graphs) > 1:
                        score = min(score * scale, 1.0) * self._trust(number, *queries[place][:2])
                    if (other := best[place]) is None or score > other.score:
                        best[place] = FoundEdge(score, via, graph)
        return best

    def _trust(self, number: int, premise: str, hypothesis: str) -> float:
        """A few sightings may be a coincidence, but they are all there is if no other graph can judge."""
        frequencies = self._frequencies(premise)
        own = frequencies[number]  # An imported graph may not know it.
        for graph, frequency in zip(self.graphs, frequencies, strict=True):
            if frequency > own > 0 and premise in graph and hypothesis in graph:
                return own / (own + min(frequency - own, _HALF_TRUSTED))
        return 1.0


def reverse_of(lookup: Lookup) -> Lookup:
    """The question whether the hypothesis entails the premise."""
    premise, hypothesis, types, swapped = lookup
    return Lookup(hypothesis, premise, (types[1], types[0]) if types and swapped else types, swapped)
