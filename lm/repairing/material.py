"""What a repair may learn from, and what it is measured on."""

import random
from collections import Counter
from collections.abc import Container, Iterator
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...common import InputError
from ...datasets.beliefbank import BeliefBank
from ...pipeline.stored import Build
from ...qa.rules.grounding import Belief, Grounding
from ...qa.rules.model import Atom, Theory
from ...qa.rules.rules import Rules
from .. import questionnaires
from ..beliefs import Questionnaire, Statement, demands

SIZE = 3000
_DEV_SHARE = 0.6


class Material(NamedTuple):
    """
    Attributes:
        dev: Its share of true statements sets the threshold.
        held_out: Its labels are read only to score.
        examples: What a repair by rule is tuned on. No subject of theirs is a subject in `held_out`.
    """

    dev: Questionnaire
    held_out: Questionnaire
    examples: Questionnaire

    @classmethod
    def from_beliefbank(
        cls, split: str = "test", data: Path | None = None, *, size: int = SIZE, seed: int = 0
    ) -> "Material":
        """The examples come from the rules alone. There are `size`, and about as many held-out statements."""
        dev, held_out = (questionnaires.from_beliefbank(each, data) for each in ("dev", split))
        bank = BeliefBank.read("dev", data)
        known = list(class_examples(bank.theory, {*dev.entities, *held_out.entities}))
        examples = [
            Statement(atom, str(atom.subject), questionnaires.wordings_of(*bank.phrases(atom)), truth)
            for atom, truth in random.Random(seed).sample(known, min(size, len(known)))
        ]
        return cls(dev, _cut(held_out, size, seed), Questionnaire(bank.theory, examples))

    @classmethod
    def from_rules(
        cls,
        rules: Rules | str | PathLike[str],
        build: Build | str | PathLike[str] | None = None,
        *,
        size: int = SIZE,
        seed: int = 0,
    ) -> "Material":
        """The examples are the dev entities' cases: facts, what the rules make of them, and foils."""
        parts = questionnaires.from_rules(rules, build, seed=seed).split(_DEV_SHARE, seed)
        dev, held_out = (_cut(part, size, seed) for part in parts)
        if not held_out.instances:
            raise InputError(
                "The rules apply to too few things for some to be held out. Give -b a build with more facts "
                "that are worded as the rules are."
            )
        unseen = {each.atom.subject for each in held_out.statements}
        examples = [each for each in dev.statements if each.atom.subject not in unseen]
        return cls(dev, held_out, Questionnaire(dev.theory, examples))


def class_examples(theory: Theory, unseen: Container[str]) -> Iterator[tuple[Atom, bool]]:
    """With each class as the subject, all that rules about classes settle: a bird has wings, and is no fish.

    Args:
        unseen: Classes that are not to be subjects.
    """
    classes = dict.fromkeys(clause.premise._replace(subject="") for clause in theory.clauses)
    implied = {kind: dict.fromkeys(Grounding(theory, [Belief(kind)]).atoms) for kind in classes}
    excluded = {
        kind: dict.fromkeys(
            atoms[0] for atom in implied[kind] for _, atoms, excludes in demands(theory, atom) if excludes
        )
        for kind in classes
    }
    for kind in (each for each in classes if str(each.object) not in unseen):
        rivals = [
            other
            for other in classes
            if implied[other].keys() & excluded[kind] or excluded[other].keys() & implied[kind]
        ]
        truths = dict.fromkeys([*excluded[kind], *rivals], False) | dict.fromkeys(implied[kind], True)
        yield from ((atom._replace(subject=kind.object), truth) for atom, truth in truths.items())


def _cut(whole: Questionnaire, size: int, seed: int) -> Questionnaire:
    """Whole entities, drawn until they have `size` statements."""
    counts, chosen = Counter(each.entity for each in whole.statements), []
    for entity in random.Random(seed).sample(whole.entities, len(whole.entities)):
        if size > 0:
            chosen.append(entity)
            size -= counts[entity]
    return whole.about(chosen)
