"""Which side of an inference may be smoothed: each kind of stand-in, on each side, on the directional sets.

Only a route through an edge of the graph counts here, or the same predicate on both sides. Near misses,
bare nearness and links that lie wholly in WordNet score 0.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..common import InputError
from ..pipeline.spacy_parser import DEFAULT_PARSER
from ..pipeline.statements.claims import Statement
from ..qa import Reasoner
from ..qa.links import links_between
from ..qa.reader import Reader
from ..smoothing.edges import reverse_of
from ..smoothing.lookup import Lookup
from ..smoothing.routes import Detour, Route, strongest
from ..smoothing.smoother import Smoother
from .metrics import Curve
from .readers import Dataset, load

SETS = ("ant-directional", "levy-holt-directional")

NONE, DEFAULT = "no smoothing", "default premise smoothing"
NEIGHBOURS = ("premise neighbours", "hypothesis neighbours", "neighbours of both")
WORDNET = ("premise hypernyms", "premise hyponyms", "hypothesis hypernyms", "hypothesis hyponyms")

_NEIGHBOURS_OF_BOTH = 4


class Outcome(NamedTuple):
    """One way of smoothing on one set.

    Attributes:
        precision: Among all the pairs that have a path.
        added, added_true: The pairs that have none without smoothing, and the true ones among them.
    """

    curve: Curve
    precision: float
    added: int
    added_true: int


@dataclass(frozen=True)
class Study:
    dataset: Dataset
    outcomes: dict[str, Outcome]

    def figures(self, variant: str) -> dict[str, Any]:
        """A variant's figures, and its gains over no smoothing."""
        curve, precision, added, added_true = self.outcomes[variant]
        plain = self.outcomes[NONE].curve
        return {
            "max_recall": curve.max_recall(),
            "precision": precision,
            "average_precision": curve.average_precision(),
            "recall_gain": curve.max_recall() - plain.max_recall(),
            "average_precision_gain": curve.average_precision() - plain.average_precision(),
            "added": added,
            "added_precision": added_true / added if added else None,
        }

    def to_json(self) -> dict[str, Any]:
        return {
            "split": self.dataset.split,
            "rows": len(self.dataset.pairs),
            "as_published": self.dataset.as_published,
            "variants": {variant: self.figures(variant) for variant in self.outcomes},
        }


def study_smoothing(
    reasoner: Reasoner, *, split: str = "dev", data: str | Path | None = None, parser: str = DEFAULT_PARSER
) -> dict[str, Study]:
    """The study of each directional set, with the reasoner's graphs and smoothing settings."""
    if not reasoner.graphs:
        raise InputError("There is no graph to smooth. Name a build with -b DIR.")
    datasets = {name: load(name, split, data=data) for name in SETS}
    smoother, reader = Smoother(reasoner.graphs, reasoner.smoothing), Reader(parser)
    return {name: _study(dataset, smoother, reader) for name, dataset in datasets.items()}


def _study(dataset: Dataset, smoother: Smoother, reader: Reader) -> Study:
    read = reader.read_pairs([(list(pair.premise), list(pair.hypothesis)) for pair in dataset.pairs])
    rows = [_lookups(pair.premise, pair.hypothesis) for pair in read]
    lookups = list(dict.fromkeys(lookup for row in rows for claim in row for lookup in claim))
    labels, scores = np.array(dataset.labels), {}
    for variant, own in _scores(lookups, smoother).items():
        score_of = dict(zip(lookups, own, strict=True))
        by_row = (min(max(map(score_of.__getitem__, claim), default=0.0) for claim in row) for row in rows)
        scores[variant] = np.fromiter(by_row, float)
    outcomes = {}
    for variant, own in scores.items():
        found, added = labels[own > 0], labels[(own > 0) & (scores[NONE] == 0)]
        precision = float(found.sum() / max(len(found), 1))
        outcomes[variant] = Outcome(Curve.of(labels, own), precision, len(added), int(added.sum()))
    return Study(dataset, outcomes)


def _lookups(premise: object, hypothesis: object) -> list[list[Lookup]]:
    """For each claim of the hypothesis, the lookups of which any would establish it."""
    if not (isinstance(premise, Statement) and isinstance(hypothesis, Statement)):
        return [[]]
    links = (links_between(premise, claim, hypothesis) for claim in hypothesis.required)
    return [[lookup for link in own if not link.doubt for lookup in link.lookups] for own in links]


def _scores(lookups: list[Lookup], smoother: Smoother) -> dict[str, list[float]]:
    """For each variant, a score from 0 to 1 for each lookup."""
    direct = smoother.direct(lookups)
    wanted = [each[0] for each in zip(lookups, direct, strict=True) if smoother.triggers(*each, None)]
    kinds, default = {}, []

    def column(routes: list[Route | None]) -> list[Route | None]:
        return list(map(dict(zip(wanted, routes, strict=True)).get, lookups))

    if smoother.settings.neighbours:
        for variant, routes in zip(NEIGHBOURS, _by_neighbours(wanted, smoother), strict=True):
            kinds[variant] = [column(routes)]
        default = [column(smoother.by_neighbours(wanted))]
    if smoother.settings.wordnet:
        for variant, (of_premise, general) in zip(WORDNET, product((True, False), repeat=2), strict=True):
            kinds[variant] = [_by_wordnet(lookups, smoother, of_premise, general, "hypernym")]
        default = [*default, _by_wordnet(lookups, smoother, True, True)]
    scores = {}
    for variant, columns in {NONE: [], **kinds, DEFAULT: default}.items():
        totals = (smoother.scales.total(routes) for routes in zip(direct, *columns, strict=True))
        scores[variant] = [
            1.0
            if lookup.is_identity
            else 0.0
            if smoother.scales.are_opposites(lookup)
            else total / (total + 1)
            for lookup, total in zip(lookups, totals, strict=True)
        ]
    return scores


def _by_neighbours(lookups: Sequence[Lookup], smoother: Smoother) -> Iterator[list[Route | None]]:
    """The nearest neighbours of the premise, of the hypothesis, and of either or both."""
    near = smoother.neighbourhood.around([*lookups, *map(reverse_of, lookups)])
    sides = [(near.get(lookup, []), near.get(reverse_of(lookup), [])) for lookup in lookups]
    variants: list[list[list[Detour]]] = [
        [[*product(premises, [None])] for premises, _ in sides],
        [[*product([None], hypotheses)] for _, hypotheses in sides],
        [
            [*product([None, *premises[:_NEIGHBOURS_OF_BOTH]], [None, *hypotheses[:_NEIGHBOURS_OF_BOTH]])][1:]
            for premises, hypotheses in sides
        ],
    ]
    for detours in variants:
        yield list(map(smoother.scales.pooled, smoother.follow(lookups, detours), detours))


def _by_wordnet(
    lookups: Sequence[Lookup], smoother: Smoother, of_premise: bool, general: bool, link: str | None = None
) -> list[Route | None]:
    stand_ins = (smoother.reworded(lookup[0 if of_premise else 1], general, link) for lookup in lookups)
    detours = ([(each, None) if of_premise else (None, each) for each in own] for own in stand_ins)
    return list(map(strongest, smoother.follow(lookups, detours)))
