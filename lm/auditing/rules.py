"""How often a model's answers break each rule."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import NamedTuple

from ...common import InputError
from ...datasets.metrics import Estimate
from ...pipeline.progress import OnProgress, Progress
from ...qa.rules.model import Rule, Theory
from .. import asking
from ..beliefs import Instance, Questionnaire
from ..models import LanguageModel
from ..questionnaires import WORDINGS
from .sampling import Sampling

MOST_GROUPS = 40
MOST_SAMPLES = 10
"""A group's draws end at so many times the sample size, even if its interval is still too wide."""
_DEV_SHARE = 0.25
_EXAMPLES, _WORST_RULES = 3, 10


class Answer(NamedTuple):
    question: str
    believed: bool
    truth: bool | None


class Violation(NamedTuple):
    """The rule that is broken, and the answers to its premises and then to its conclusions."""

    rule: str
    answers: list[Answer]


@dataclass(frozen=True)
class Finding:
    """About one rule, or a group of them. An estimate is None where there is no case to base it on.

    Attributes:
        applicable: Of the `instances` drawn, those whose premises the model believes.
        violations: The share of those that it violates.
        accuracy: Over the statements of known truth, as is `f1`.
    """

    name: str
    instances: int
    applicable: int
    violated: int
    violations: Estimate | None
    accuracy: Estimate | None
    f1: Estimate | None
    examples: list[Violation]


@dataclass(frozen=True)
class RuleAudit:
    """
    Attributes:
        calibration: Where the threshold is from: "dev" entities, the "audited" ones, or "given".
        f1_of_yes: What "yes" to everything would score in the place of `overall.f1`.
        groups: Worst first.
        worst_rules: Where rules are grouped, the single ones that are most surely violated, at least twice.
        untested: The rules that have no instance.
    """

    model: str
    sampling: Sampling
    questions: int
    threshold: float
    calibration: str
    overall: Finding
    f1_of_yes: float
    groups: list[Finding]
    worst_rules: list[Finding]
    untested: list[str]


def audit_rules(
    model: LanguageModel | str | PathLike[str],
    questionnaire: Questionnaire,
    *,
    dev: Questionnaire | None = None,
    groups: Mapping[Rule, str] | None = None,
    sampling: Sampling | None = None,
    wording: int = 0,
    threshold: float | None = None,
    progress: OnProgress | None = None,
) -> RuleAudit:
    """
    Args:
        dev: On which the threshold is set. By default some entities are held out for that.
        groups: The name of each rule's group. By default up to 40 rules are a group each.
        threshold: The log-odds above which a statement is believed. 0 takes the model at its word.
    """
    sampling = sampling or Sampling()
    if wording not in range(WORDINGS):
        raise InputError(f"There is no wording {wording}. Choose from 0 to {WORDINGS - 1}.")
    if threshold is not None and not math.isfinite(threshold):
        raise InputError("The threshold must be a number of log-odds, such as 0.")
    if not questionnaire.instances:
        raise InputError("No rule has an instance to ask about. Use a build with more facts.")
    tested = {instance.rule for instance in questionnaire.instances}
    model, calibration = LanguageModel.open(model), "given"
    draw = random.Random(sampling.seed)
    interview = _Interview(model, wording, progress)
    if threshold is None:
        if dev is None:
            dev, questionnaire = _held_out(questionnaire, sampling)
        calibration = "dev" if set(dev.entities).isdisjoint(questionnaire.entities) else "audited"
        known = _known(dev, 4 * sampling.size, draw)
        sample = Questionnaire(dev.theory, [dev.statements[number] for number in known])
        threshold = asking.threshold(sample, interview.odds(sample, range(len(known)), "Calibrating"))
    auditor = _Auditor(questionnaire, interview, threshold, sampling)
    # All groups draw from one order, so that they share as many questions as can be.
    instances = draw.sample(questionnaire.instances, len(questionnaire.instances))
    names = groups or group_names(questionnaire.theory)
    members: dict[str, list[Instance]] = defaultdict(list)
    for instance in instances:
        members[names[instance.rule]].append(instance)
    drawn = {
        name: auditor.draw(own, f"Group {place} of {len(members)}")
        for place, (name, own) in enumerate(members.items(), 1)
    }
    by_rule: dict[Rule, list[Instance]] = defaultdict(list)
    for instance in (each for own in drawn.values() for each in own if len(members) < len(names)):
        by_rule[instance.rule].append(instance)
    singles = [auditor.finding(rule.text, own) for rule, own in by_rule.items() if rule.text not in members]
    # Statements that many instances share must not weigh more, so they have a sample of their own.
    known = _known(questionnaire, 4 * sampling.size, draw)
    auditor.ask(known, "Asking facts")
    overall = auditor.finding("all", auditor.draw(instances, "All rules"), known)
    true = sum(bool(questionnaire.statements[number].truth) for number in known)
    return RuleAudit(
        model.name,
        sampling,
        len(interview),
        threshold,
        calibration,
        overall,
        2 * true / max(true + len(known), 1),
        _worst_first((auditor.finding(name, own) for name, own in drawn.items()), "value"),
        _worst_first((each for each in singles if each.violated > 1), "low")[:_WORST_RULES],
        [rule.text for rule in questionnaire.theory if rule not in tested],
    )


def group_names(theory: Theory) -> dict[Rule, str]:
    """Rules alone if they are few, or else by kind and relations, or else by kind."""
    keys = (lambda rule: rule.text, lambda rule: (rule.kind, *(a.relation for a in rule.atoms[:2])))
    key = next((key for key in keys if len(set(map(key, theory))) <= MOST_GROUPS), lambda rule: rule.kind)
    groups: dict[object, list[Rule]] = defaultdict(list)
    for rule in theory:
        groups[key(rule)].append(rule)
    return {
        rule: f'{len(own):,} rules like "{own[0].text}"' if key is not keys[0] and own[1:] else rule.text
        for own in groups.values()
        for rule in own
    }


def _held_out(whole: Questionnaire, sampling: Sampling) -> tuple[Questionnaire, Questionnaire]:
    """Dev entities and the rest. Where there are too few to spare, the whole serves as both."""
    dev, rest = whole.split(_DEV_SHARE, sampling.seed)
    truths = [statement.truth for statement in dev.statements]
    rules, kept = ({each.rule for each in own.instances} for own in (whole, rest))
    # Among thousands of rules, some have all their instances in any quarter of the entities.
    keeps_rules = kept == rules or len(kept) > MOST_GROUPS
    is_enough = min(truths.count(True), truths.count(False)) >= 10
    return (dev, rest) if keeps_rules and is_enough else (whole, whole)


def _known(questionnaire: Questionnaire, most: int, draw: random.Random) -> list[int]:
    numbers = [number for number, each in enumerate(questionnaire.statements) if each.truth is not None]
    return draw.sample(numbers, min(most, len(numbers)))


def _worst_first(findings: Iterable[Finding], by: str) -> list[Finding]:
    return sorted(findings, key=lambda each: -getattr(each.violations, by, -1))


class _Interview:
    """Puts no question twice."""

    def __init__(self, model: LanguageModel, wording: int, progress: OnProgress | None) -> None:
        self._model, self.wording, self._progress = model, wording, progress
        self._odds: dict[str, float] = {}

    def __len__(self) -> int:
        return len(self._odds)

    def odds(self, questionnaire: Questionnaire, numbers: Iterable[int], stage: str) -> list[float]:
        questions = [questionnaire.statements[number].wordings[self.wording] for number in numbers]
        new, progress = [each for each in dict.fromkeys(questions) if each not in self._odds], self._progress
        on_done = progress and (
            lambda done: progress(Progress(f"{stage}: {len(new):,} questions", done, len(new)))
        )
        self._odds.update(zip(new, asking.answers(self._model, new, on_done), strict=True))
        return [self._odds[question] for question in questions]


class _Auditor:
    def __init__(
        self, questionnaire: Questionnaire, interview: _Interview, threshold: float, sampling: Sampling
    ) -> None:
        self._questionnaire, self._interview = questionnaire, interview
        self._statements, self._threshold, self._sampling = questionnaire.statements, threshold, sampling
        self._believed: list[bool | None] = [None] * len(self._statements)

    def ask(self, numbers: Sequence[int], stage: str) -> None:
        for number, odds in zip(
            numbers, self._interview.odds(self._questionnaire, numbers, stage), strict=True
        ):
            self._believed[number] = odds > self._threshold

    def draw(self, instances: list[Instance], stage: str) -> list[Instance]:
        """The first of them, a sample's size at a time, until the rate is known to within the margin."""
        size, drawn = self._sampling.size, []
        for start in range(0, min(len(instances), MOST_SAMPLES * size), size):
            drawn = instances[: start + size]
            self.ask([number for each in drawn[start:] for number in each.statements], stage)
            rate = self._rate(drawn)
            if rate and rate.high - rate.low <= 2 * self._sampling.margin:
                break
        return drawn

    def finding(self, name: str, instances: list[Instance], numbers: Iterable[int] | None = None) -> Finding:
        numbers = {n for each in instances for n in each.statements} if numbers is None else numbers
        known = [
            (statement.entity, bool(self._believed[number]), statement.truth)
            for number in numbers
            if (statement := self._statements[number]).truth is not None
        ]
        violated = [each for each in instances if each.is_violated(self._believed)]
        # The clearest are those in which the model starts from what is so.
        violated.sort(key=lambda each: not all(self._statements[number].truth for number in each.premises))
        return Finding(
            name,
            len(instances),
            sum(each.applies(self._believed) for each in instances),
            len(violated),
            self._rate(instances),
            self._sampling.share((entity, answer == truth) for entity, answer, truth in known),
            self._sampling.f1(known),
            [
                Violation(each.rule.text, list(map(self._answer, each.statements)))
                for each in violated[:_EXAMPLES]
            ],
        )

    def _rate(self, instances: list[Instance]) -> Estimate | None:
        return self._sampling.share(
            (self._statements[each.statements[0]].entity, each.is_violated(self._believed))
            for each in instances
            if each.applies(self._believed)
        )

    def _answer(self, number: int) -> Answer:
        statement = self._statements[number]
        return Answer(
            statement.wordings[self._interview.wording], bool(self._believed[number]), statement.truth
        )
