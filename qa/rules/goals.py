"""What would prove a statement, by the rules that have one premise."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from ...pipeline.statements.claims import Argument, Claim
from ..questions.question import ANYTHING
from .model import Atom, Rule
from .rules import Rules, key_of

SOMETHING = ANYTHING._replace()
"""An argument that may be anything, and is not asked for."""

_MOST_GOALS = 2000


class Goal(NamedTuple):
    """A statement to prove. None is the argument that is asked for."""

    subject: Argument | None
    relation: str
    object: Argument | None
    negated: bool = False

    @property
    def sides(self) -> tuple[Argument | None, Argument | None]:
        return self.subject, self.object

    @property
    def is_open(self) -> bool:
        return None in self.sides

    def with_side(self, side: int, argument: Argument | None) -> "Goal":
        return self._replace(object=argument) if side else self._replace(subject=argument)

    def filled(self, answer: Argument | None) -> "Goal":
        return self._replace(subject=self.subject or answer, object=self.object or answer)

    def claim(self, past: bool = False) -> Claim:
        return Claim(
            self.subject or ANYTHING, self.relation, self.object or ANYTHING, self.negated, past=past
        )


class Way(NamedTuple):
    """A goal that proves another.

    Attributes:
        steps: From this goal onwards, each rule and what it gives.
        answer: The class or thing that a rule has put in the other's gap.
    """

    goal: Goal
    steps: tuple[tuple[Rule, Goal], ...] = ()
    answer: Argument | None = None

    @property
    def loses_gap(self) -> bool:
        """Whether it would prove the other goal of anything at all, and so names no answer."""
        return bool(self.steps) and self.steps[-1][1].is_open and not (self.goal.is_open or self.answer)


def ways_to(goal: Goal, rules: Rules) -> list[Way]:
    """The goal itself, and then all that lead to it, by the fewest rules first."""
    found: dict[tuple[Goal, Argument | None], Way] = {(goal, None): Way(goal)}
    pending = deque(found.values())
    while pending and len(found) < _MOST_GOALS:
        way = pending.popleft()
        for rule, given, needed, negated in _last_steps(way.goal, rules):
            bound = dict(zip(given.terms, way.goal.sides, strict=True))
            named = (rules.things[term] for term, side in bound.items() if isinstance(term, str) and not side)
            answer = next(named, way.answer)
            first, second = (
                rules.things[term] if isinstance(term, str) else bound.get(term, SOMETHING)
                for term in needed.terms
            )
            earlier = Way(
                Goal(first, needed.relation, second, negated), ((rule, way.goal), *way.steps), answer
            )
            if found.setdefault((earlier.goal, answer), earlier) is earlier:
                pending.append(earlier)
    return list(found.values())


def _last_steps(goal: Goal, rules: Rules) -> Iterator[tuple[Rule, Atom, Atom, bool]]:
    """Each rule with its atom that matches the goal, its other atom, and whether that must be denied."""
    first, second = (key_of(side.text) if side and side.words else None for side in goal.sides)
    # A types rule says which facts to distrust. It is no ground for believing another.
    for rule, premise, conclusion, excludes in rules.by_conclusion.matching(first, goal.relation, second):
        if excludes == goal.negated and rule.kind != "types":
            yield rule, conclusion, premise, False
    if goal.negated:
        for rule, premise, conclusion, excludes in rules.by_premise.matching(first, goal.relation, second):
            if rule.kind != "types":
                yield rule, premise, conclusion, not excludes
