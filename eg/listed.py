"""From a type pair's graph as a published file lists it to the form in which it is stored."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..common import InputError
from .predicate import NEGATION, Predicate
from .sparse import best_in_rows, places_of, runs_of_rows
from .subgraph import Subgraph, is_mirrored

OVER_THE_LIMIT = "beyond --max-edges"


class Node(NamedTuple):
    """A relation as it is written. It is `turned` if its types are in reverse order, or are `_2` and `_1`."""

    relation: str
    turned: bool


class Listed(NamedTuple):
    """Blocks of edges in the order of a file. An edge may be there twice, or with its mirror image.

    Attributes:
        name: The type pair, or `UNTYPED`.
        premises, lengths: The node that each block's edges lead from, and how many it has.
        hypotheses, scores: The node that each edge leads to, and its score, a float32 above 0.
    """

    name: str
    nodes: list[Node]
    premises: np.ndarray
    lengths: np.ndarray
    hypotheses: np.ndarray
    scores: np.ndarray

    @classmethod
    def without_edges(cls, name: str) -> "Listed":
        none = np.empty(0, np.int32)
        return cls(name, [], none, none, none, np.empty(0, np.float32))


def has_identical_slots(relation: str) -> bool:
    """The published parser writes `(meet.1,meet.1)` for "Ada and Bo met", which relates nothing."""
    first, _, second = relation.partition("(")[2][:-1].partition(",")
    return bool(first) and first == second


def strongest(lengths: np.ndarray, targets: np.ndarray, scores: np.ndarray, limit: int) -> np.ndarray:
    """Which edges, in rows of these lengths, are among the `limit` best of their row."""
    shape = (len(lengths), int(targets.max(initial=0)) + 1)
    return best_in_rows(csr_array((scores, targets, _offsets(lengths)), shape=shape), limit)


def subgraph_of(
    listed: Listed, frequencies: Mapping[Node, int] | None, max_edges: int | None, dropped: Counter[str]
) -> Subgraph:
    """Hold each edge once, and count in `dropped` every score that is lost by it.

    Args:
        frequencies: Those of a graph that Postulate exported, whose names stay as they are. Without them,
            names are normalised as a query's are, and every frequency is 0, for unknown.
    """
    mirrored = is_mirrored(listed.name)
    nodes = listed.nodes if frequencies is not None else [_normalised(node) for node in listed.nodes]
    numbers: dict[Node, int] = {}
    predicates = [Node(relation, turned and not mirrored) for relation, turned in nodes]
    for predicate in (*predicates, *(frequencies or ())):
        numbers.setdefault(predicate, len(numbers))
    predicate_of = np.array([numbers[predicate] for predicate in predicates], np.int64)
    turned = np.array([node.turned for node in nodes], bool)

    owners = predicate_of[listed.premises]
    blocks = np.argsort(owners, kind="stable")
    first_blocks = np.searchsorted(owners[blocks], np.arange(len(numbers) + 1))
    starts, listed_offsets = _offsets(listed.lengths)[blocks], _offsets(listed.lengths[blocks])

    # Pages that are never written, as those of mirror images are not, take no memory.
    size, lengths = len(listed.scores), np.zeros(len(numbers), np.int64)
    hypotheses, swapped, scores = np.empty(size, np.int32), np.empty(size, bool), np.empty(size, np.float32)
    end = 0
    for rows in runs_of_rows(np.diff(listed_offsets[first_blocks]) * 4):
        first, last = first_blocks[rows.start], first_blocks[rows.stop]
        places = places_of(starts[first:last], listed_offsets[first : last + 1] - listed_offsets[first])
        sources = np.repeat(listed.premises[blocks[first:last]], listed.lengths[blocks[first:last]])
        ends = listed.hypotheses[places]
        targets = predicate_of[ends] * 2 + (turned[sources] != turned[ends])
        edges = predicate_of[sources] * 2 * len(numbers) + targets
        edges, best = _each_once(edges, turned[sources], listed.scores[places], dropped)
        premises, targets = np.divmod(edges, 2 * len(numbers))
        kept = targets != premises * 2
        dropped["between two spellings of one predicate"] += int(np.count_nonzero(~kept))
        premises, targets, best = premises[kept] - rows.start, targets[kept], best[kept]
        if max_edges:
            kept = strongest(np.bincount(premises), targets, best, max_edges)
            dropped[OVER_THE_LIMIT] += int(np.count_nonzero(~kept))
            premises, targets, best = premises[kept], targets[kept], best[kept]
        lengths[rows] = np.bincount(premises, minlength=rows.stop - rows.start)
        span, end = slice(end, end + len(best)), end + len(best)
        hypotheses[span], swapped[span], scores[span] = targets >> 1, targets & 1, best
    return Subgraph(
        listed.name,
        [predicate.relation for predicate in numbers],
        np.array([predicate.turned for predicate in numbers], bool),
        np.array([(frequencies or {}).get(predicate, 0) for predicate in numbers], np.int64),
        _offsets(lengths),
        hypotheses[:end],
        swapped[:end],
        scores[:end],
    )


def _each_once(
    edges: np.ndarray, is_image: np.ndarray, scores: np.ndarray, dropped: Counter[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The distinct edges in order, with their scores.

    Of an edge and its mirror image, the published evaluator reads the one from `_1`, `_2`, so that one wins.
    """
    keys = edges * 2 + is_image
    order = np.argsort(keys)
    keys, scores = keys[order], scores[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    best = np.maximum.reduceat(scores, firsts) if len(firsts) else scores
    repeats = np.diff(firsts, append=len(keys))
    dropped["listed again with a higher score"] += int(np.count_nonzero(scores != np.repeat(best, repeats)))
    edges = keys[firsts] >> 1
    is_new = np.diff(edges, prepend=-1) != 0
    differs = ~is_new[1:] & (best[1:] != best[:-1])
    dropped["a mirror image with another score"] += int(np.count_nonzero(differs))
    return edges[is_new], best[is_new]


def _normalised(node: Node) -> Node:
    """A name that no query could spell, such as one with three slots, stays as it is."""
    try:
        predicate = Predicate.parse(node.relation)
    except InputError:
        return node
    return Node(NEGATION * predicate.negated + predicate.relation, node.turned != predicate.reordered)


def _offsets(lengths: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(lengths, dtype=np.int64))
