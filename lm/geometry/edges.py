"""The entailments that regions are learned from, and which of them are held out.

A *premise* is the number of a predicate. A *target* is twice that of a hypothesis, plus one if it takes the
arguments in the other order.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from ...eg import Graph
from ...qa.rules.rules import Rules
from .reading import phrase_of

HoldOut = Literal["dev", "test", "none"]

TRAINING = -1
GROUPS = ("unseen edge", "one unseen predicate", "two unseen predicates")
"""The kinds of held-out pair, by how many of their predicates training never met."""

_TENTH_OF = {"dev": 0, "test": 1, "none": -1}
_BY_RULE = 100.0
"""The strength of a rule, which is far past any doubt."""
_MOST_CHAINED = 2_000_000
"""Rules are chained until the next round could give more pairs than this."""


class Pairs(NamedTuple):
    premises: np.ndarray
    targets: np.ndarray

    @property
    def reversed(self) -> "Pairs":
        return Pairs(self.targets // 2, self.premises * 2 + self.targets % 2)

    def take(self, places: np.ndarray) -> "Pairs":
        return Pairs(self.premises[places], self.targets[places])


@dataclass(frozen=True)
class Entailments:
    """
    Attributes:
        names: The predicates, by number.
        frequencies: Their sightings in the graph.
        strengths: For each premise and target, in the graph's thresholds: from 1 it is an edge.
        by_rule: What follows from the rules, directly or by a chain of them.
    """

    names: list[str]
    frequencies: np.ndarray
    strengths: sparse.csr_array
    by_rule: Pairs

    @classmethod
    def of(cls, graph: Graph, rules: Rules | None, most: int) -> "Entailments":
        """Among the graph's `most` commonest predicates, and those of the rules."""
        known = [name for name in graph.commonest(most) if name in graph]
        stated = [
            (phrase_of(clause.premise, rules.things), phrase_of(clause.conclusion, rules.things))
            for clause in (rules.clauses if rules else ())
            if rules and not clause.excludes
        ]
        names = list(dict.fromkeys([*known, *(phrase.name for pair in stated for phrase in pair)]))
        numbers = {name: number for number, name in enumerate(names)}
        ends = [[numbers[phrase.name] * 2 + phrase.swapped for phrase in pair] for pair in stated]
        chained = _chained(np.array(ends, int).reshape(-1, 2), len(names))
        strengths = _graph_strengths(graph, names).maximum(chained * _BY_RULE).tocsr()
        frequencies = np.array([graph.frequency(name) for name in names])
        return cls(names, frequencies, strengths, Pairs(*chained.nonzero()))

    def strength(self, pairs: Pairs) -> np.ndarray:
        return self.strengths[pairs.premises, pairs.targets] if len(pairs.premises) else np.zeros(0)

    def stored(self) -> tuple[Pairs, np.ndarray]:
        """Every pair that has a strength, and that strength."""
        table = self.strengths.tocoo()
        return Pairs(table.row, table.col), table.data


class Split:
    """Holds out a tenth of the predicates, and a tenth of the pairs of the others.

    A predicate's lot follows from its text, so two that are written alike share it. A pair is held out in
    both directions and both orders of the arguments, whether or not it is an edge. No pair of predicates
    that the rules name is held out.
    """

    def __init__(self, texts: Sequence[str], by_rule: Pairs, hold_out: HoldOut) -> None:
        self._tenth = _TENTH_OF[hold_out]
        lots = np.array([zlib.crc32(text.encode(errors="replace")) for text in texts], np.int64)
        self._in_rules = np.isin(lots, lots[np.concatenate([by_rule.premises, by_rule.targets // 2])])
        self._is_unseen = ((lots % 10 == self._tenth) & ~self._in_rules).astype(np.int8)
        self._lots = (lots // 10 % 10).astype(np.int8)

    def group(self, pairs: Pairs) -> np.ndarray:
        """For each pair, its place in `GROUPS`, or `TRAINING`."""
        first, second = pairs.premises, pairs.targets // 2
        unseen = self._is_unseen[first] + self._is_unseen[second]
        is_drawn = (self._lots[first] + self._lots[second]) % 10 == self._tenth
        is_ruled = self._in_rules[first] & self._in_rules[second]
        return np.where((unseen > 0) | (is_drawn & ~is_ruled), unseen, TRAINING)


def _graph_strengths(graph: Graph, names: list[str]) -> sparse.csr_array:
    """From the untyped graph. An imported graph may have none, and then a pair's best typed edge serves."""
    relations, typings, sizes = graph.stored.all_nodes()
    numbers = np.full(relations.max(initial=0) + 1, -1)
    for number, name in enumerate(names):
        if name in graph:
            numbers[graph.number(name)] = number
    is_untyped = (typings == 0) & (sizes > 0)
    nodes = np.flatnonzero((is_untyped if is_untyped.any() else sizes > 0) & (numbers[relations] >= 0))
    owners, targets, scores = graph.stored.edges_from(nodes)
    kept = np.flatnonzero(numbers[targets // 2] >= 0)
    premises, targets = numbers[relations[nodes]][owners[kept]], targets[kept]
    targets, scores = numbers[targets // 2] * 2 + targets % 2, scores[kept].astype(np.float32)
    if not is_untyped.any():
        best_first = np.argsort(-scores)
        best = best_first[np.unique((premises * 2 * len(names) + targets)[best_first], return_index=True)[1]]
        premises, targets, scores = premises[best], targets[best], scores[best]
    return sparse.csr_array((scores / graph.threshold, (premises, targets)), (len(names), 2 * len(names)))


def _chained(ends: np.ndarray, count: int) -> sparse.csr_array:
    """The other targets that each premise leads to by these steps. Both ends of one are targets."""
    # What holds of X and Y holds of Y and X.
    ends = np.concatenate([ends, ends ^ 1])
    reach = sparse.csr_array((np.ones(len(ends), bool), tuple(ends.T)), (2 * count, 2 * count))
    while reach.sum(0) @ reach.sum(1) <= _MOST_CHAINED and (longer := reach + reach @ reach).nnz > reach.nnz:
        reach = longer
    others = sparse.csr_array(reach > sparse.eye_array(2 * count, dtype=bool, format="csr"))
    return others[::2].astype(np.float32)
