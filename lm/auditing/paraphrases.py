"""Whether a model completes a fact in the same way however it is worded."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from os import PathLike
from statistics import fmean
from typing import NamedTuple

import torch

from ...common import InputError
from ...datasets.metrics import Estimate
from ...datasets.pararel import OBJECT, SUBJECT, Relation
from ...pipeline.progress import OnProgress, Progress
from ..models import Gap, Kind, LanguageModel
from .sampling import Sampling

KINDS: tuple[Kind, ...] = ("masked", "causal")
_EXAMPLES = 3


class Completed(NamedTuple):
    """A fact, and the object that the model chose for each of its wordings."""

    subject: str
    object: str
    choices: dict[str, str]

    @property
    def consistency(self) -> float:
        return fmean(one == other for one, other in combinations(self.choices.values(), 2))

    @property
    def accuracy(self) -> float:
        return fmean(choice == self.object for choice in self.choices.values())


@dataclass(frozen=True)
class Agreement:
    """Every fact weighs the same.

    Attributes:
        consistency: The share of pairs of wordings that get one object, right or wrong.
        always_right: The share of facts that are right in every wording.
        examples: Facts with differing objects.
    """

    name: str
    facts: int
    patterns: int
    consistency: Estimate | None
    accuracy: Estimate | None
    always_right: Estimate | None
    examples: list[Completed]


@dataclass(frozen=True)
class ParaphraseAudit:
    """
    Attributes:
        usable: The share of all facts with an object of one token, and two patterns that the model can use.
        relations: Least consistent first.
    """

    model: str
    sampling: Sampling
    usable: float
    overall: Agreement
    relations: list[Agreement]


def audit_paraphrases(
    model: LanguageModel | str | PathLike[str],
    relations: Sequence[Relation],
    *,
    sampling: Sampling | None = None,
    progress: OnProgress | None = None,
) -> ParaphraseAudit:
    """The model chooses among those of a relation's objects that are one token."""
    sampling, model = sampling or Sampling(), LanguageModel.open(model, kinds=KINDS)
    tokens = _single_tokens(model, sorted({each for relation in relations for each in relation.objects}))
    patterns = {each.name: _usable(each.patterns, model.kind) for each in relations}
    facts = [
        (relation.name, fact)
        for relation in relations
        for fact in relation.facts
        if fact[1] in tokens and len(patterns[relation.name]) > 1
    ]
    if not facts:
        raise InputError(
            f"No fact has both an object that is one token for {model.name} and two patterns that it can "
            "use. Name another model."
        )
    drawn = random.Random(sampling.seed).sample(facts, min(len(facts), sampling.size))
    completed: dict[str, list[Completed]] = {}
    for relation in relations:
        candidates = {each: tokens[each] for each in relation.objects if each in tokens}
        if own := [fact for name, fact in drawn if name == relation.name]:
            completed[relation.name] = _complete(model, own, patterns[relation.name], candidates)
        if progress:
            progress(Progress("Completing facts", sum(map(len, completed.values())), len(drawn)))
    found = [_agreement(name, own, len(patterns[name]), sampling) for name, own in completed.items()]
    everything = [each for own in completed.values() for each in own]
    return ParaphraseAudit(
        model.name,
        sampling,
        len(facts) / sum(len(relation.facts) for relation in relations),
        _agreement("all", everything, sum(each.patterns for each in found), sampling),
        sorted(found, key=lambda each: each.consistency or ()),
    )


def _usable(patterns: list[str], kind: Kind) -> list[str]:
    """A causal model sees nothing after the object."""
    if kind == "masked":
        return patterns
    return list(dict.fromkeys(each.rstrip(".") for each in patterns if each.rstrip(".").endswith(OBJECT)))


def _single_tokens(model: LanguageModel, words: list[str]) -> dict[str, int]:
    rows = model.rows([Gap("It is")] * len(words), [f" {word}" for word in words])
    return {
        word: row.targets[0]
        for word, row in zip(words, rows, strict=True)
        if len(row.targets) == 1 and row.targets[0] != model.tokenizer.unk_token_id
    }


def _complete(
    model: LanguageModel, facts: list[tuple[str, str]], patterns: list[str], candidates: dict[str, int]
) -> list[Completed]:
    """All candidates are read from one pass, with "the" holding their place."""
    sides = [pattern.split(OBJECT) for pattern in patterns]
    gaps = [
        Gap(before.replace(SUBJECT, subject).rstrip(), after.replace(SUBJECT, subject))
        for subject, _ in facts
        for before, after in sides
    ]
    rows, words = model.rows(gaps, [" the"] * len(gaps)), list(candidates)
    chosen: dict[int, str] = {}
    with torch.inference_mode():
        for batch in model.batches(rows):
            predicted = model.predictions([rows[n]._replace(places=rows[n].places[:1]) for n in batch])
            best = predicted[:, list(candidates.values())].argmax(-1).tolist()
            chosen.update(zip(batch, (words[each] for each in best), strict=True))
    choices = iter(chosen[number] for number in range(len(rows)))
    return [
        Completed(subject, other, {pattern.replace(SUBJECT, subject): next(choices) for pattern in patterns})
        for subject, other in facts
    ]


def _agreement(name: str, facts: list[Completed], patterns: int, sampling: Sampling) -> Agreement:
    differing = sorted((each for each in facts if each.consistency < 1), key=lambda each: not each.accuracy)
    return Agreement(
        name,
        len(facts),
        patterns,
        sampling.share((each.subject, each.consistency) for each in facts),
        sampling.share((each.subject, each.accuracy) for each in facts),
        sampling.share((each.subject, each.accuracy == 1) for each in facts),
        differing[:_EXAMPLES],
    )
