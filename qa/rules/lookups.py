"""Asks the facts about goals, each once, and no more often than a question can afford."""

from collections.abc import Callable

from ...pipeline.statements.claims import Argument, Claim
from ..facts.names import is_meant
from ..support import Support
from .goals import Goal

Find = Callable[[Claim], list[Support]]

MOST_LOOKUPS = 24


class Lookups:
    def __init__(self, find: Find, past: bool, budget: int = MOST_LOOKUPS) -> None:
        self._find, self._past, self._budget = find, past, budget
        self._found: dict[Goal, list[Support]] = {}
        self.was_cut_short = False

    def supports(self, goal: Goal) -> list[Support]:
        """The sentences that say so without any rule."""
        affirmative = goal._replace(negated=False)
        if affirmative not in self._found:
            if (known := self._among_answers(affirmative)) is not None:
                return [support for support in known if support.denies == goal.negated]
            if len(self._found) >= self._budget:
                self.was_cut_short = True
                return []
            self._found[affirmative] = self._find(affirmative.claim(self._past))
        return [support for support in self._found[affirmative] if support.denies == goal.negated]

    def _among_answers(self, goal: Goal) -> list[Support] | None:
        """Once it is known what Rex is, there is no need to ask whether he is a dog."""
        for side, asked in enumerate(goal.sides):
            if (
                asked
                and not goal.is_open
                and (found := self._found.get(goal.with_side(side, None))) is not None
            ):
                return [support for support in found if _tells_of(support, asked)]
        return None


def answer_of(support: Support) -> Argument:
    """The head of a description ends at its first preposition, as the stored key shows."""
    head = support.answer
    if support.fact and not support.named:
        keys = (support.fact.object_key, support.fact.subject_key)
        words = Argument.of(head, head, None).words
        head = next((key for key in keys if key and Argument.of(key, key, None).words <= words), head)
    return Argument.of(support.answer, head, support.type, support.named)


def _tells_of(support: Support, asked: Argument) -> bool:
    # What is not a small dog may yet be a dog.
    stored = answer_of(support)
    return is_meant(asked, stored) if support.denies and asked.words else is_meant(stored, asked)
