"""How well regions, cosines and frequencies rank held-out edges above pairs that are not edges."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...datasets.metrics import Curve, Estimate, estimates
from .edges import GROUPS, Entailments, Pairs, Split

FEWEST_EDGES, _MOST_EDGES = 20, 2000
"""Of one comparison."""
_WEAK = 0.5
"""The strength under which a stored pair is related, and clearly no edge."""
_SHUFFLES = 40
"""Enough although only a tenth of the shuffled pairs are held out."""
_RESAMPLES = 200


class Comparison(NamedTuple):
    """So many held-out `edges` of one `group`, among as many other pairs. Chance is 0.5.

    Attributes:
        against: "reverses" are the same edges turned round, if that makes no edge. "random" pairs have the
            edges' premises and hypotheses shuffled. "related" pairs are linked under half of the threshold.
        average_precision: By scorer. "containment" is a geometry's score, and "lead" that over the reverse's.
            "frequency" is the sightings of the hypothesis over those of the premise.
    """

    group: str
    against: str
    edges: int
    average_precision: dict[str, Estimate]


def compare(
    entailments: Entailments, split: Split, vectors: np.ndarray, overhangs: Callable[[Pairs], np.ndarray]
) -> list[Comparison]:
    """A comparison with under `FEWEST_EDGES` is left out."""
    sightings = np.log1p(entailments.frequencies)
    scorers: dict[str, Callable[[Pairs], np.ndarray]] = {
        "containment": lambda pairs: -overhangs(pairs),
        "lead": lambda pairs: overhangs(pairs.reversed) - overhangs(pairs),
        "cosine": lambda pairs: np.vecdot(vectors[pairs.premises], vectors[pairs.targets // 2]),
        "frequency": lambda pairs: sightings[pairs.targets // 2] - sightings[pairs.premises],
    }
    found = []
    for group, against, edges, others in contrasts(entailments, split):
        count = min(len(edges.premises), len(others.premises), _MOST_EDGES)
        if count >= FEWEST_EDGES:
            first, labels = np.arange(count), np.repeat([True, False], count)
            curves = {
                name: Curve.of(labels, np.concatenate([score(edges.take(first)), score(others.take(first))]))
                for name, score in scorers.items()
            }
            precisions = {
                name: estimates(curve, resamples=_RESAMPLES)["average_precision"]
                for name, curve in curves.items()
            }
            found.append(Comparison(group, against, count, precisions))
    return found


def contrasts(entailments: Entailments, split: Split) -> Iterator[tuple[str, str, Pairs, Pairs]]:
    """Each group's edges beside each kind of other pair from that group, in random order."""
    random = np.random.default_rng(0)
    stored, strengths = entailments.stored()
    groups = split.group(stored)
    for number, group in enumerate(GROUPS):
        edges, related = (
            stored.take(random.permutation(np.flatnonzero((groups == number) & is_wanted)))
            for is_wanted in (strengths >= 1, strengths < _WEAK)
        )
        one_way = edges.take(entailments.strength(edges.reversed) < 1)
        yield group, "reverses", one_way, one_way.reversed

        premises = np.tile(edges.premises[:_MOST_EDGES], _SHUFFLES)
        shuffled = Pairs(premises, random.permutation(np.tile(edges.targets[:_MOST_EDGES], _SHUFFLES)))
        is_unlinked = (entailments.strength(shuffled) == 0) & (shuffled.targets != premises * 2)
        yield group, "random", edges, shuffled.take(is_unlinked & (split.group(shuffled) == number))
        yield group, "related", edges, related
