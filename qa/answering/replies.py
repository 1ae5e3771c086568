"""Positions, written out as a reply."""

import re
from collections.abc import Iterator, Sequence

from ...eg import Triple
from ..answers import Answer, Evidence, RelatedFact, Verdict
from ..facts.prose import write_fact
from ..questions.question import Question, filled
from ..support import Support
from .marks import marks_of
from .positions import Position, period

MOST_EVIDENCE = 10
"""Sentences kept for one side of one answer."""
MOST_RELATED = 3


def verdict_of(found: Sequence[Position], is_open: bool) -> Verdict:
    held = [position for position in found if position.supports]
    if held and all(position.denials for position in held):
        return "disputed"
    if held:
        return "answered" if is_open else "yes"
    return "no" if not is_open and any(position.denials for position in found) else "unknown"


def answers_of(found: Sequence[Position], question: Question) -> list[Answer]:
    if question.asks != "whether":
        return [
            _answer(each.text, each.probability, each.supports, each.denials, question)
            for each in found
            if each.supports
        ]
    sides = [
        _answer(text, score, own, other, question, outdated)
        for each in found
        for text, score, own, other, outdated in (
            ("yes", each.probability, each.supports, each.denials, []),
            ("no", each.improbability, each.denials, each.supports, each.outdated),
        )
        if own
    ]
    return sorted(sides, key=lambda answer: -answer.score)


def evidence_of(source: Support | Triple) -> Evidence:
    where = (source.sentence, source.article, source.date, source.source)
    return Evidence(*where, source.speaker, marks_of(source))


def related_of(facts: Sequence[Triple]) -> list[RelatedFact]:
    related: dict[str, RelatedFact] = {}
    for fact in facts:
        if len(related) == MOST_RELATED:
            break
        related.setdefault(fact.sentence, RelatedFact(write_fact(fact), evidence_of(fact)))
    return list(related.values())


def _answer(
    text: str,
    score: float,
    supports: Sequence[Support],
    against: Sequence[Support],
    question: Question,
    outdated: Sequence[Support] = (),
) -> Answer:
    best, when = supports[0], period(supports[0])
    path = list(best.path)
    if best.speaker:
        path.append(f"The article reports this as a claim by: {best.speaker}")
    path += [f'Before that, article {each.article} said: "{each.sentence}"' for each in outdated[:1]]
    prose = list(_prose(best, question))
    if question.asks != "whether":
        path += [f'But article {each.article} denies it: "{each.sentence}"' for each in against[:1]]
        prose += [sentence for each in against[:1] for sentence in _prose(each, question)]
    shown = when.text if when.stated or question.present else None
    if shown and question.present and _dates_an_event(best, question):
        shown = re.sub(r"^(?:on|in) ", "as of ", shown)
    shown = shown or (f"by {best.date}" if best.date and question.present else None)
    return Answer(text, score, all_evidence(supports), path, all_evidence(against), shown, prose)


def _dates_an_event(support: Support, question: Question) -> bool:
    """Who was elected mayor on Thursday is not mayor for that day alone."""
    is_as_asked = support.fact and question.claim and support.fact.relation == question.claim.relation
    return support.past and not (support.denies or is_as_asked)


def all_evidence(supports: Sequence[Support]) -> list[Evidence]:
    evidence = {each.sentence: None for support in supports for each in _with_grounds(support)}
    sources = (each for support in reversed(supports) for each in _with_grounds(support))
    first = {each.sentence: each for each in sources}
    return [evidence_of(first[sentence]) for sentence in list(evidence)[:MOST_EVIDENCE]]


def _with_grounds(support: Support) -> Iterator[Support]:
    yield support
    for other in support.also:
        yield from _with_grounds(other)


def _prose(support: Support, question: Question) -> Iterator[str]:
    """The stored facts, or else the statement that a whole sentence entails."""
    for each in reversed(list(_with_grounds(support))):
        if each.fact:
            yield write_fact(each.fact)
        elif each.denies or each is not support or not question.wordings:
            yield each.sentence
        else:
            statement = filled(question.wordings[0], each.answer)
            yield (
                f"{statement.removesuffix('.')}, according to {each.speaker}." if each.speaker else statement
            )
