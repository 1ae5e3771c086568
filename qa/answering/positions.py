"""Each candidate answer with what speaks for and against it, once names are merged and times compared."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..facts.belief import Report, chance_from, confidence_of, in_spite_of, trust_in
from ..facts.times import Period, period_of, same_time
from ..support import Support
from .merging import grouped

_YEARS_TO_FADE = 3.0
_WIDER_PLACE = 0.85
"""Who was born in Bergen, Norway, was born in Norway, but the town is the better answer."""
_OLD = 0.5
"""What an answer's rank falls to, if it is far older than the latest."""


@dataclass(frozen=True)
class Position:
    """
    Attributes:
        supports: Best first. Empty if the answer is only denied, or no longer holds.
        denials: Those that stand: they speak of the same time as a support, or of a later one.
        outdated: The supports that a later denial has overtaken.
    """

    text: str
    supports: list[Support]
    denials: list[Support]
    outdated: list[Support]

    @cached_property
    def probability(self) -> float:
        return in_spite_of(_chance(self.supports), _chance(self.denials))

    @cached_property
    def improbability(self) -> float:
        return in_spite_of(_chance(self.denials), _chance(self.supports))

    @cached_property
    def latest(self) -> datetime.date | None:
        return max(filter(None, map(moment, self.supports)), default=None)


def period(support: Support) -> Period:
    return period_of(support.time, support.date, support.past)


def moment(support: Support) -> datetime.date | None:
    """The last day on which it is known to have been so, or by which it had happened."""
    bounds = period(support)
    return bounds.last or bounds.first


def positions(supports: Sequence[Support], present: bool) -> list[Position]:
    """Best first. For a question in the present tense, that means the latest, unless it is far less sure."""
    found = [_position(text, own, present) for text, own in grouped(supports).items()]
    latest = max(filter(None, (each.latest for each in found)), default=None) if present else None

    def rank(position: Position) -> float:
        is_region = all(each.fact and each.fact.rule == "region" for each in position.supports)
        chance = position.probability * (_WIDER_PLACE if is_region else 1)
        if not (latest and position.latest):
            # What has no date may be old or new.
            return chance * (_OLD + 1) / 2
        years = (latest - position.latest).days / 365
        return chance * (_OLD + (1 - _OLD) * math.exp(-years / _YEARS_TO_FADE))

    def place(position: Position) -> int:
        """Of equal answers, the one that its sentence names first: the town before its country."""
        return min((each.sentence.find(each.answer) for each in position.supports[:1]), default=0)

    return sorted(found, key=lambda each: (-rank(each), -len(each.supports), place(each), each.text))


def _position(text: str, supports: list[Support], present: bool) -> Position:
    supports = sorted(supports, key=lambda support: _strength(support, present), reverse=True)
    pro, contra = ([each for each in supports if each.denies == side] for side in (False, True))
    if not (pro and contra):
        return Position(text, pro, contra, [])
    if not present:
        # What was so once is not undone by its ending.
        contra = [each for each in contra if not each.is_ending and _clashes(each, pro)]
        return Position(text, pro, contra, [])
    newest = max([*pro, *contra], key=lambda each: (moment(each) or datetime.date.min, each.is_ending))
    if newest.denies:
        rivals = [each for each in pro if _clashes(each, [newest]) and not _is_ended_by(each, newest)]
        contra = [newest, *(each for each in contra if each is not newest)]
        return Position(text, rivals, contra, [] if rivals else pro)
    return Position(text, pro, [each for each in contra if _clashes(each, [newest])], [])


def _strength(support: Support, present: bool) -> tuple[object, ...]:
    when = (moment(support) if present else None) or datetime.date.min
    chance = _inference(support) * confidence_of(support.fact)
    return (when, chance) if present and chance > 0.5 else (datetime.date.min, chance, -len(support.sentence))


def _clashes(support: Support, others: Sequence[Support]) -> bool:
    return any(same_time(period(support), other) for other in {period(each) for each in others})


def _is_ended_by(support: Support, denial: Support) -> bool:
    """ "No longer" comes after what it ends, unless both are said of one known day."""
    return denial.is_ending and (denial.ends or support.past or not (support.date and denial.date))


def _chance(supports: Sequence[Support]) -> float:
    return chance_from(
        Report(each.sentence, each.article, each.source, _confidence(each), _inference(each))
        for each in supports
    )


def _confidence(support: Support) -> float:
    return confidence_of(support.fact) * math.prod(map(_confidence, support.also))


def _inference(support: Support) -> float:
    return support.score * math.prod(trust_in(each.speaker) for each in (support, *support.also))
