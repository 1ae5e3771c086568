"""The loop over every multiplication of a graph, which Numba compiles on first use and keeps.

All that is compiled is in this file, because Numba notices a change to a function's own file only.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

MEASURES = ("binc", "cosine", "lin", "weeds_precision", "weeds_pmi", "weeds_probability")
_BINC, _COSINE, _LIN, _WEEDS_PRECISION = range(4)

NODE_FACTS = np.dtype([(name, float) for name in ("total", "norm", "trust", "rarity", "surviving")])
SOMETHING = 1e-15
"""A sum below this is made only of weights that stand for 0."""

_compiled = njit(cache=True, nogil=True, error_model="numpy")


class View(NamedTuple):
    """One kind of feature: the weights by node and by feature, in compressed rows, and facts about nodes."""

    feature_offsets: np.ndarray
    features: np.ndarray
    weights: np.ndarray
    holder_offsets: np.ndarray
    holders: np.ndarray
    holder_weights: np.ndarray
    nodes: np.ndarray


class Workspace(NamedTuple):
    """Room for one premise's sums and scores, with a place for every node. It is left as it was found."""

    sums: np.ndarray
    reached: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, nodes: int, measure: int) -> "Workspace":
        sums = np.zeros((3, nodes, 3 if measure == _COSINE else 2))
        return cls(sums, np.zeros((3, nodes + 1), np.uint32), np.zeros(nodes))


class Formula(NamedTuple):
    """The settings that scoring reads. `mirror` is the number of predicates if swaps are discounted, or 0."""

    measure: int
    discount_reverse: bool
    mirror: int
    min_score: float


@_compiled
def _gather(view: View, premise: int, measure: int, sums: np.ndarray, reached: np.ndarray) -> int:
    """One row of a sparse product: the premise's and each node's weight on the features that they share.

    Lists the nodes that it reached, and returns their number. Weights are above 0, so a sum of 0 is new.
    """
    count = 0
    for entry in range(view.feature_offsets[premise], view.feature_offsets[premise + 1]):
        feature, weight = view.features[entry], view.weights[entry]
        span = slice(view.holder_offsets[feature], view.holder_offsets[feature + 1])
        holders, theirs = view.holders[span], view.holder_weights[span]
        for place in range(len(holders)):
            node = holders[place]
            reached[count] = node
            count += sums[node, 1] == 0
            sums[node, 0] += weight
            sums[node, 1] += theirs[place]
            if measure == _COSINE:
                sums[node, 2] += weight * theirs[place]
    return count


@_compiled
def _inclusion(p: Any, q: Any, of_p: float, of_q: float, product: float, formula: Formula) -> float:
    """The score from p to q over one kind of feature, from their weights on those that they share."""
    if min(of_p, of_q) < SOMETHING:
        return 0.0
    precision, recall = of_p / p.total, of_q / q.total
    if formula.measure == _BINC:
        score = np.sqrt(precision * (of_p + of_q) / (p.total + q.total))
    elif formula.measure == _COSINE:
        score = product / (p.norm * q.norm)
    elif formula.measure == _LIN:
        score = (of_p + of_q) / (p.total + q.total)
    elif formula.measure == _WEEDS_PRECISION:
        score = precision
    else:
        score = 2 * precision * recall / (precision + recall)
    score *= p.trust * q.rarity
    if not formula.discount_reverse:
        return score
    # In a small corpus the direction may show only in what the cut-offs dropped: the games that were
    # played and that nobody is said to have won.
    ratio = min(_direction(precision, recall), _direction(precision * p.surviving, recall * q.surviving), 1.0)
    return score * ratio * ratio * ratio


@_compiled
def _direction(forward: float, backward: float) -> float:
    """A ratio that is below 1 if the hypothesis is better included in the premise than the other way round.

    It stays near 1 while the backward inclusion is slight, which only says that the hypothesis is the rarer
    wording, and falls to nearly 0 as that inclusion becomes complete. The .02 keeps it defined there.
    """
    return (1.02 - backward * backward) / (1.02 - forward * forward)


@_compiled
def score_rows(
    views: tuple[View, View, View],
    unshared: np.ndarray,
    formula: Formula,
    room: Workspace,
    start: int,
    edges: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """Fill `edges`, the offsets, columns and values of compressed rows, for the premises from `start` on.

    The views are of pairs, first arguments and second arguments. No matrix of products is ever held.
    """
    offsets, hypotheses, values = edges
    by_pair, by_first, by_second = room.sums[0], room.sums[1], room.sums[2]
    of_pair, of_first, of_second = views[0].nodes, views[1].nodes, views[2].nodes
    scores, counts, end = room.scores, np.zeros(3, np.int64), 0
    for row in range(len(offsets) - 1):
        p = start + row
        for kind in range(3):
            counts[kind] = _gather(views[kind], p, formula.measure, room.sums[kind], room.reached[kind])
        paired, candidates = room.reached[0, : counts[0]], room.reached[1, : counts[1]]

        # Slots are weak evidence: every team wins and loses at some time. They speak only for the part of
        # a premise on which the pairs are silent.
        for q in candidates:
            if by_second[q, 1] > 0:
                first = _inclusion(
                    of_first[p], of_first[q], by_first[q, 0], by_first[q, 1], by_first[q, -1], formula
                )
                second = _inclusion(
                    of_second[p], of_second[q], by_second[q, 0], by_second[q, 1], by_second[q, -1], formula
                )
                scores[q] = unshared[p] * np.sqrt(first * second)
        for q in paired:
            pairs = _inclusion(of_pair[p], of_pair[q], by_pair[q, 0], by_pair[q, 1], by_pair[q, -1], formula)
            scores[q] = pairs + scores[q] - pairs * scores[q]

        # A premise entails itself with a score of 1, so it needs strong evidence to count as symmetric.
        scores[p] = 1.0
        for kind in range(2):
            for q in room.reached[kind, : counts[kind]]:
                score = scores[q]
                if score < formula.min_score or score <= 0 or q == p or (kind == 1 and by_pair[q, 1] > 0):
                    continue
                if formula.mirror:
                    rival = scores[q - formula.mirror if q >= formula.mirror else q + formula.mirror]
                    score *= score / max(score, rival)
                if score >= formula.min_score:
                    hypotheses[end], values[end] = q, score
                    end += 1
        offsets[row + 1] = end

        scores[p] = 0.0
        for kind in range(3):
            sums = room.sums[kind]
            for q in room.reached[kind, : counts[kind]]:
                scores[q] = sums[q, 0] = sums[q, 1] = sums[q, -1] = 0.0


@_compiled
def chain_rows(
    edges: tuple[np.ndarray, np.ndarray, np.ndarray],
    links: tuple[np.ndarray, np.ndarray, np.ndarray],
    share: float,
    room: tuple[np.ndarray, np.ndarray],
    start: int,
    result: tuple[np.ndarray, np.ndarray, np.ndarray],
) -> None:
    """Fill `result` with the edges of the premises from `start` on, raised by `share` towards their chains.

    The chains are the sparse product of the links and the edges, with the minimum for times and the maximum
    for plus. All are in compressed rows, and a column's last bit says whether the arguments are swapped.
    """
    (offsets, targets, scores), (link_offsets, middles, strengths) = edges, links
    (new_offsets, new_targets, new_scores), (found, reached), end = result, room, 0
    for row in range(len(new_offsets) - 1):
        premise, count = start + row, 0
        for entry in range(offsets[premise], offsets[premise + 1]):
            reached[count] = targets[entry]
            found[targets[entry], 0] = found[targets[entry], 1] = scores[entry]
            count += 1
        for link in range(link_offsets[premise], link_offsets[premise + 1]):
            middle, swapped, strength = middles[link] >> 1, middles[link] & 1, strengths[link]
            for entry in range(offsets[middle], offsets[middle + 1]):
                target = targets[entry] ^ swapped
                reached[count] = target
                count += found[target, 1] == 0
                found[target, 1] = max(found[target, 1], min(strength, scores[entry]))
        for target in reached[:count]:
            own, chain = found[target, 0], found[target, 1]
            new_targets[end], new_scores[end] = target, own + share * (chain - own)
            found[target, 0] = found[target, 1] = 0
            end += 1
        new_offsets[row + 1] = end
