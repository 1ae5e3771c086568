"""Fitting a probe on one half of the subjects, and measuring it on the other."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

import numpy as np
import torch
from numpy.typing import NDArray

from ...common import InputError
from ...datasets.metrics import Estimate
from ...datasets.question_sets import digest, half_of
from ...pipeline.progress import OnProgress, Progress
from ..models import Gap, LanguageModel
from .attention import AttentionReader, Feature, Model, Prompt
from .facts import Fact
from .probe import FOLDS, Probe
from .scores import compare

_FEWEST = 2 * FOLDS


@dataclass(frozen=True)
class Tally:
    facts: int
    right: int


@dataclass(frozen=True)
class Study:
    """All but `probe` and `training` is about the held-out facts.

    Attributes:
        auroc: By view (`all`, `within_relation`, `answer_not_in_prompt`) and method. A view is empty if it
            has no wrong reply to rank against a right one.
        groups: The facts with `common` and `rare` subjects, and those with `right` and `wrong` replies.
        by_layer: For each of `groups`, the mean over its facts of the feature, summed over a layer's heads.
    """

    probe: Probe
    training: Tally
    held_out: Tally
    auroc: dict[str, dict[str, Estimate]]
    relations: dict[str, Tally]
    groups: dict[str, Tally]
    by_layer: dict[str, list[Estimate]]


def study_errors(
    model: Model,
    facts: Sequence[Fact],
    *,
    feature: Feature = "contribution",
    limit: int | None = None,
    seed: int = 0,
    device: str | None = None,
    progress: OnProgress | None = None,
) -> Study:
    """A subject's hash decides its half. `seed` draws the `limit` facts and the bootstrap's resamples."""
    if feature not in get_args(Feature):
        raise InputError(f"The feature is {' or '.join(get_args(Feature))}, not {feature!r}.")
    facts = sorted(facts, key=lambda fact: digest([seed, fact.prompt, fact.subject]))[:limit]
    subjects = np.array([fact.subject.casefold() for fact in facts], dtype=object)
    relations = np.array([fact.relation for fact in facts], dtype=object)
    train = np.array([half_of(fact.subject) == "dev" for fact in facts], dtype=bool)
    test = ~train
    if min(len(set(subjects[train])), len(set(subjects[test]))) < 2 * _FEWEST:
        raise InputError(
            f"{len(set(subjects))} subjects are too few: each half needs {2 * _FEWEST}. "
            "Give some hundreds of facts."
        )
    reader = AttentionReader(model, device)
    prompts = [Prompt(fact.prompt, [fact.subject]) for fact in facts]
    readings = reader.read(prompts, lambda number, reply: facts[number].is_open(reply), progress)
    wrong = np.array([not fact.is_right(each.reply) for fact, each in zip(facts, readings, strict=True)])
    rights, wrongs = (len(set(subjects[train & rows])) for rows in (~wrong, wrong))
    if min(rights, wrongs) < _FEWEST:
        raise InputError(
            f"In the training half, {reader.model.name} is right about {rights} subjects and wrong about "
            f"{wrongs}, and a probe needs {_FEWEST} of each. Give more facts, or prompts whose next words "
            f"are the answer. To {facts[0].prompt[-80:]!r} it replied {readings[0].reply!r}."
        )

    def tally(rows: NDArray[np.bool_]) -> Tally:
        return Tally(int(rows.sum()), int((rows & ~wrong).sum()))

    if progress:
        progress(Progress("Fitting the probe", 0, None))
    training = [readings[number] for number in np.flatnonzero(train)]
    probe = Probe.fit(reader, feature, training, wrong[train], subjects[train].tolist())
    by_attention, combined = probe.risks(readings)
    risks = {
        "probe": by_attention,
        "confidence": -np.array([reading.log_confidence for reading in readings]),
        "combined": combined,
        "relation": _relation_risks(relations, wrong, train),
    }
    together, given_away = np.zeros(len(facts)), np.array([fact.gives_answer_away for fact in facts])
    views = {
        "all": (test, together),
        "within_relation": (test, relations),
        "answer_not_in_prompt": (test & ~given_away, together),
    }
    auroc = {
        view: compare(wrong[rows], {n: r[rows] for n, r in risks.items()}, among[rows], subjects[rows], seed)
        for view, (rows, among) in views.items()
    }
    groups = _by_frequency(reader.model, facts, test, progress)
    groups |= {"right": test & ~wrong, "wrong": test & wrong}
    groups = {name: rows for name, rows in groups.items() if rows.sum() > 1}
    layers = np.array([reading.features[feature][0].sum(-1) for reading in readings], dtype=float)
    return Study(
        probe,
        tally(train),
        tally(test),
        auroc,
        {relation: tally(test & (relations == relation)) for relation in sorted(set(relations[test]))},
        {name: tally(rows) for name, rows in groups.items()},
        {name: _means(layers[rows]) for name, rows in groups.items()},
    )


def _relation_risks(relations: NDArray, wrong: NDArray[np.bool_], train: NDArray[np.bool_]) -> NDArray:
    """Each relation's rate of errors in training, or the overall rate if it was not seen there."""
    rates = {each: wrong[train & (relations == each)].mean() for each in set(relations[train])}
    overall = wrong[train].mean()
    return np.array([rates.get(relation, overall) for relation in relations])


def _by_frequency(
    model: LanguageModel, facts: Sequence[Fact], rows: NDArray[np.bool_], progress: OnProgress | None
) -> dict[str, NDArray[np.bool_]]:
    """The top and bottom third of each relation, by the probability that the model gives the bare subject.

    That is the model's own estimate of frequency in its training text, which no other corpus can give.
    """
    numbers = np.flatnonzero(rows).tolist()
    names = [facts[number].subject for number in numbers]
    report = progress and (lambda done: progress(Progress("Ranking subjects", done, len(names))))
    with torch.inference_mode():
        likelihoods = model.log_probabilities([Gap("")] * len(names), names, report).tolist()
    ranked: dict[str, list[int]] = {}
    for _, number in sorted(zip(likelihoods, numbers, strict=True)):
        ranked.setdefault(facts[number].relation, []).append(number)
    common, rare = np.zeros_like(rows), np.zeros_like(rows)
    for members in ranked.values():
        third = len(members) // 3
        rare[members[:third]] = common[members[len(members) - third :]] = True
    return {"common": common, "rare": rare}


def _means(values: NDArray[np.float64]) -> list[Estimate]:
    mean, margin = values.mean(0), 1.96 * values.std(0, ddof=1) / np.sqrt(len(values))
    return list(map(Estimate, mean.tolist(), (mean - margin).tolist(), (mean + margin).tolist()))
