"""Each kind of result as a table. An empty one has its columns all the same."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from .answers import Answer, Belief, Evidence, Profile, Reply, StatedFact
from .display import Rows, Table, field_names
from .neighbourhood import Neighbourhood

_EVIDENCE = ["supports", "sentence", "article", "date", "source", "speaker"]


@singledispatch
def table_of(result: object) -> Table:
    return _rows(Rows(type(result), [result]))


@table_of.register
def _rows(rows: Rows) -> Table:
    names = field_names(rows.kind)
    return names, [[getattr(item, name) for name in names] for item in rows]


@table_of.register
def _reply(reply: Reply) -> Table:
    return _answers(reply.answers)


@table_of.register
def _answer(answer: Answer) -> Table:
    return _answers([answer])


@table_of.register
def _belief(belief: Belief) -> Table:
    rows = _with_evidence([belief.status, belief.probability], belief.evidence, belief.against)
    return ["status", "probability", *_EVIDENCE], list(rows)


@table_of.register
def _profile(profile: Profile) -> Table:
    return _facts([*profile.disputes, *profile.facts])


@table_of.register
def _stated_fact(fact: StatedFact) -> Table:
    return _facts([fact])


@table_of.register
def _neighbourhood(around: Neighbourhood) -> Table:
    return ["premise", "hypothesis", "score", "shared"], [
        [premise, hypothesis, each.score, each.shared] for premise, hypothesis, each in around.edges()
    ]


def _answers(answers: Sequence[Answer]) -> Table:
    rows = (_with_evidence([a.text, a.score, a.when, a.path], a.evidence, a.against) for a in answers)
    return ["answer", "score", "when", "path", *_EVIDENCE], [row for each in rows for row in each]


def _facts(facts: Sequence[StatedFact]) -> Table:
    rows = (_with_evidence([fact.text, fact.probability], fact.evidence, fact.against) for fact in facts)
    return ["fact", "probability", *_EVIDENCE], [row for each in rows for row in each]


def _with_evidence(
    start: list[object], evidence: Sequence[Evidence], against: Sequence[Evidence]
) -> Iterator[list[object]]:
    for supports, side in (True, evidence), (False, against):
        yield from ([*start, supports, *(getattr(each, name) for name in _EVIDENCE[1:])] for each in side)
    if not evidence and not against:
        yield [*start, *[None] * len(_EVIDENCE)]
