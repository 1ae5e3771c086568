"""A model as a judge of entailment, and how much of its score is memory of the names."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np

from ...common import InputError
from ...datasets.metrics import RESAMPLES, Curve, Estimate
from ...datasets.readers import Pair, Statement
from ...eg import THING
from ...pipeline.progress import OnProgress, Progress
from ...pipeline.statements.claims import Statement as Reading
from ...qa.query_language import parser_for
from ...qa.reader import Reader
from .. import asking
from ..models import LanguageModel
from .sampling import Sampling

NAMES, TYPES, LETTERS, NO_PREMISE = FORMS = ("names", "types", "letters", "no premise")
_QUESTION = "If {}, does that mean that {}?"
_LEAST_CLUSTERS = 20
"""A bootstrap of fewer gives intervals that are too narrow."""


@dataclass(frozen=True)
class Form:
    """One way to put the pairs.

    Attributes:
        roc_auc: The chance that a true pair outranks a false one. Guessing gives 0.5.
        loss: The score with names less this one, on the same pairs.
    """

    name: str
    roc_auc: Estimate
    loss: Estimate
    example: str


@dataclass(frozen=True)
class JudgeAudit:
    model: str
    sampling: Sampling
    pairs: int
    forms: list[Form]


def audit_judge(
    model: LanguageModel | str | PathLike[str],
    pairs: Sequence[Pair],
    *,
    sampling: Sampling | None = None,
    progress: OnProgress | None = None,
) -> JudgeAudit:
    """`pairs` is a directional set. All the pairs of two predicates, in both orders, are drawn together."""
    sampling = sampling or Sampling()
    clusters = [own for own in _clusters(pairs) if len({pairs[number].entails for number in own}) == 2]
    if len(clusters) < 2:
        raise InputError("Too few pairs have a reverse with the other label. Give a directional set.")
    drawn: list[Pair] = []
    for count, own in enumerate(random.Random(sampling.seed).sample(clusters, len(clusters))):
        if len(drawn) < 2 * sampling.size or count < _LEAST_CLUSTERS:
            drawn += [pairs[number] for number in own]
    model, types = LanguageModel.open(model), _types(drawn)
    questions = [question(pair, form, types) for form in FORMS for pair in drawn]
    on_done = progress and (lambda done: progress(Progress("Judging", done, len(questions))))
    odds = np.reshape(asking.answers(model, questions, on_done), (len(FORMS), -1))
    areas = _resampled_areas(drawn, odds, sampling.seed)
    ends = [(1 - sampling.confidence) / 2, (1 + sampling.confidence) / 2]

    def estimate(values: np.ndarray) -> Estimate:
        return Estimate(float(values[0]), *np.quantile(values[1:], ends).tolist())

    forms = [
        Form(form, estimate(own), estimate(areas[0] - own), example)
        for form, own, example in zip(FORMS, areas, questions[:: len(drawn)], strict=True)
    ]
    return JudgeAudit(model.name, sampling, len(drawn), forms)


def question(pair: Pair, form: str, types: Mapping[str, str]) -> str:
    """`types` are by the argument in lower case."""
    premise, hypothesis = pair.premise, pair.hypothesis
    if form == NO_PREMISE:
        return f"Is it true that {_clause(hypothesis)}?"
    if form != NAMES:
        first, second = (
            f"{types.get(argument.lower(), THING)} {letter}" if form == TYPES else letter
            for argument, letter in ((premise.subject, "X"), (premise.object, "Y"))
        )
        is_swapped = _matches(premise, hypothesis[::-1]) > _matches(premise, hypothesis)
        premise = Statement(first, premise.predicate, second)
        hypothesis = Statement(*(first, hypothesis.predicate, second)[:: -1 if is_swapped else 1])
    return _QUESTION.format(_clause(premise), _clause(hypothesis))


def _matches(one: Sequence[str], other: Sequence[str]) -> int:
    return sum(one[side].lower() == other[side].lower() for side in (0, 2))


def _clause(statement: Statement) -> str:
    first, space, rest = " ".join(statement).partition(" ")
    return (first.lower() if first in ("The", "A", "An") else first) + space + rest


def _types(pairs: Sequence[Pair]) -> dict[str, str]:
    """As extraction types them. An argument has one type throughout, so that no type tells the label."""
    types: dict[str, str] = {}
    for reading in Reader(parser_for(None, None)).read([tuple(pair.premise) for pair in pairs]):
        for claim in reading.required if isinstance(reading, Reading) else ():
            for side in (claim.subject, claim.object):
                if side.type not in (None, THING):
                    types.setdefault(side.text.lower(), str(side.type).replace("_", " "))
    return types


def _clusters(pairs: Sequence[Pair]) -> list[list[int]]:
    clusters: dict[frozenset[str], list[int]] = defaultdict(list)
    for number, pair in enumerate(pairs):
        clusters[frozenset((pair.premise.predicate, pair.hypothesis.predicate))].append(number)
    return list(clusters.values())


def _resampled_areas(pairs: Sequence[Pair], odds: np.ndarray, seed: int) -> np.ndarray:
    """For each form, its score, and then its score on each resample of the clusters."""
    members, labels = _clusters(pairs), np.array([pair.entails for pair in pairs])
    picks = np.random.default_rng(seed).integers(len(members), size=(RESAMPLES, len(members)))
    samples = [
        np.arange(len(pairs)),
        *(np.array([n for each in own for n in members[each]]) for own in picks),
    ]
    return np.array([[Curve.of(labels[rows], own[rows]).roc_auc() for rows in samples] for own in odds])
