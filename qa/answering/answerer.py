"""From a question's text to its reply: constraints, its parts, and the verdict."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...common import QueryError
from ...eg import Triple
from ..answers import Removed, Reply
from ..constraints.kinds import Constraint
from ..facts.names import group_names
from ..facts.store import Facts
from ..questions.compound import bridge, conjuncts
from ..questions.question import Question
from ..questions.reading import QuestionReader
from ..support import Support
from .acquittals import acquittals
from .from_facts import Findings
from .gathering import Gatherer
from .merging import grouped
from .positions import Position, positions
from .replies import answers_of, evidence_of, related_of, verdict_of
from .vague import without_vague

if TYPE_CHECKING:
    from ..chinese.reading import ChineseQuestionReader

_MOST_BRIDGES = 3
"""Of the entities that a description in a question may mean."""
_BEARERS_SHOWN = 4
_PARTIAL = "There are more facts than one question reads, so the least attested answers are left out."


class Answerer:
    def __init__(
        self, facts: Facts, reader: "QuestionReader | ChineseQuestionReader", gatherer: Gatherer, method: str
    ) -> None:
        self._facts, self._reader, self._gatherer, self._method = facts, reader, gatherer, method

    def answer(self, text: str, options: Sequence[Constraint] = ()) -> Reply:
        bare, worded = self._reader.take_constraints(text) if isinstance(text, str) else (text, [])
        constraints = [*worded, *options]
        question = self._reader.read(bare)
        dated = any(constraint.is_about_time for constraint in constraints)
        if dated:
            question = question._replace(present=False)
        gathered = self._joined(bare) or self._simple(bare, question, dated)
        supports = gathered.supports or acquittals(bare, question, self._facts, self._supports_of)
        supports, removed = _constrained(supports, constraints)
        found = without_vague(positions(supports, question.present), question)
        verdict = verdict_of(found, question.asks != "whether")
        related = related_of(_nearest(found, gathered)) if verdict == "unknown" else []
        notes = [*self._ambiguities(question), *([_PARTIAL] if gathered.is_partial else [])]
        notes += self._misspellings(question) if verdict == "unknown" else []
        return Reply(verdict, answers_of(found, question), self._method, removed, related, notes)

    def _simple(self, text: str, question: Question, dated: bool = False) -> Findings:
        return self._chained(text) or self._gatherer.gather(question, dated)

    def _supports_of(self, text: str) -> list[Support]:
        try:
            return self._gatherer.gather(self._reader.read(text)).supports
        except QueryError:
            return []

    def _chained(self, text: str) -> Findings | None:
        """ "Where was the founder of X born?" is asked of whoever founded X."""
        link = (
            bridge(text, self._reader)
            if isinstance(self._reader, QuestionReader)
            else self._reader.bridge(text)
        )
        if link is None:
            return None
        supports: list[Support] = []
        try:
            inner = self._reader.read(link.inner)
            meant = positions(self._gatherer.gather(inner).supports, inner.present)
            for each in [each for each in meant if _is_bridge(each)][:_MOST_BRIDGES]:
                step = f"{link.description[0].upper()}{link.description[1:]} is {each.text}"
                outer = self._gatherer.gather(self._reader.read(link.outer(each.text)))
                supports += [_resting_on(support, each.supports[0], step) for support in outer.supports]
                if inner.present and each.latest:
                    break
        except QueryError:
            return None
        return Findings(supports, []) if supports else None

    def _joined(self, text: str) -> Findings | None:
        """What answers each of the questions that "and" joins. A range of years belongs to the last."""
        texts = conjuncts(text, self._reader) if isinstance(self._reader, QuestionReader) else [text]
        if len(texts) < 2:
            return None
        try:
            questions = [self._reader.read(each) for each in texts]
        except QueryError:
            return None
        parts = [self._simple(*each) for each in zip(texts, questions, strict=True)]
        supports = parts[-1].supports
        for question, part in zip(questions[:-1], parts[:-1], strict=True):
            supports = _also(supports, positions(part.supports, question.present), question.asks == "whether")
        near = [fact for part in parts for fact in part.near]
        return Findings(supports, near, any(part.is_partial for part in parts))

    def _misspellings(self, question: Question) -> list[str]:
        return [
            f"The articles do not mention {name}. Did you mean {meant}?"
            for name in question.names
            if (meant := self._facts.respelled(name))
        ]

    def _ambiguities(self, question: Question) -> list[str]:
        notes = []
        for name in question.names:
            found = self._facts.bearers(name) if len(name.split()) == 1 else {}
            bearers = {
                full: count for full, count in found.items() if full.endswith((f" {name}", f"·{name}"))
            }
            if len(bearers) > 1:
                shown = ", ".join(sorted(bearers, key=bearers.__getitem__, reverse=True)[:_BEARERS_SHOWN])
                notes.append(f"{name} may be any of several ({shown}). Give the full name to ask about one.")
        return notes


def _constrained(
    supports: list[Support], constraints: Sequence[Constraint]
) -> tuple[list[Support], list[Removed]]:
    """One sentence must meet all of the constraints. A denial needs only to speak of the right time."""
    if not constraints:
        return supports, []
    kept, removed = [], []
    for text, own in grouped(supports).items():
        affirming = [each._replace(answer=text) for each in own if not each.denies]
        failed = [[each for each in constraints if not each.holds(support)] for support in affirming]
        passing = [support for support, faults in zip(affirming, failed, strict=True) if not faults]
        kept += passing
        kept += [each for each in own if each.denies and _denies_under(each, constraints, bool(passing))]
        if affirming and not passing:
            support, faults = min(zip(affirming, failed, strict=True), key=lambda item: len(item[1]))
            removed += [
                Removed(text or "yes", str(fault), evidence_of(support), fault.is_open(support))
                for fault in faults
            ]
    return kept, removed


def _denies_under(denial: Support, constraints: Sequence[Constraint], is_affirmed: bool) -> bool:
    """That it was not so on one day does not show that it was never so in a span of years."""
    is_for_all_time = denial.past and not denial.time and not denial.is_ending
    timed = [each for each in constraints if each.is_about_time]
    if not timed:
        return True
    return all(each.holds(denial) for each in timed) or (is_for_all_time and is_affirmed)


def _also(supports: list[Support], other: list[Position], is_yes_no: bool) -> list[Support]:
    """The supports whose answer also answers another question."""
    names = group_names(
        {text: 1 for text in [*(each.answer for each in supports), *(each.text for each in other)] if text}
    )
    held = {names.get(each.text, each.text).casefold(): each for each in other if each.supports}
    joined = [denial for each in other for denial in each.denials if is_yes_no]
    for support in supports:
        match = held.get(names.get(support.answer, support.answer).casefold())
        if support.denies:
            joined.append(support)
        elif match:
            joined.append(_resting_on(support, match.supports[0], "And besides:"))
    return joined


def _resting_on(support: Support, ground: Support, step: str) -> Support:
    path = [*ground.path, step, *support.path]
    return support._replace(score=support.score * ground.score, path=path, also=(*support.also, ground))


def _is_bridge(position: Position) -> bool:
    return bool(position.supports) and position.supports[0].named and position.probability >= 0.5


def _nearest(found: Sequence[Position], gathered: Findings) -> list[Triple]:
    """What denies a candidate, or has overtaken it, says more than what merely shares its names."""
    bearing = [
        each.fact for position in found for each in (*position.denials, *position.outdated) if each.fact
    ]
    return [*bearing, *gathered.near]
