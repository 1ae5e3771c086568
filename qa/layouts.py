"""Each kind of result as lines of text, for the commands, `print` and notebooks alike."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from .answers import Answer, Belief, Evidence, Profile, Reply, StatedFact
from .display import Line, Rows
from .expansion import Wording
from .inference import Entailment
from .neighbourhood import Neighbourhood, Related
from .same_question import Match

HEADINGS = {"unknown": "The articles do not tell.", "disputed": "The articles disagree."}
_NO_EDGES = "The graph has no edges for this relation."
_SENTENCES_SHOWN = 3


@singledispatch
def lines_of(result: object) -> Iterator[Line]:
    yield Line(repr(result))


@lines_of.register
def _entailment(result: Entailment) -> Iterator[Line]:
    verdict = "yes" if result.entails else "no"
    yield Line(f"{verdict}  (score {result.score:.2f}, method {result.method})", "heading")
    yield from (Line(f"  {step}") for step in ([result.error] if result.error else result.path))


@lines_of.register
def _related(related: Related) -> Iterator[Line]:
    text = f"{related.score:.2f}  {related.text}"
    yield Line(text) if related.entails else Line(f"{text}  (weak)", "aside")


@lines_of.register
def _wording(wording: Wording) -> Iterator[Line]:
    yield Line(f"{wording.score:.2f}  {wording.text}  ({', '.join(wording.forms)})")


@lines_of.register
def _match(match: Match) -> Iterator[Line]:
    yield Line(f"{match.score:.2f}  {match.text}")


@lines_of.register
def _rows(rows: Rows) -> Iterator[Line]:
    for item in rows:
        yield from lines_of(item)
    if not rows:
        yield Line(_NO_EDGES if rows.kind is Related else "None.", "note")


@lines_of.register
def _neighbourhood(around: Neighbourhood) -> Iterator[Line]:
    yield Line(around.text, "heading")
    sides = {"entails": around.general, "is the same as": around.equivalent, "follows from": around.specific}
    for heading, side in sides.items():
        if side:
            yield Line(heading, "aside")
        yield from (Line(f"  {line.text}") for each in side for line in _related(each))
    if not any(sides.values()):
        yield Line(_NO_EDGES, "note")


def reply_lines(reply: Reply, limit: int | None = None) -> Iterator[Line]:
    if reply.error or reply.verdict in HEADINGS:
        yield Line(reply.error or HEADINGS[reply.verdict])
    for answer in reply.answers[:limit]:
        yield from _answer(answer, reply.method)
    for removed in reply.removed[:limit]:
        reason = "the text does not show that it meets" if removed.undecided else "it fails"
        yield Line(f'Removed {removed.text}: {reason} "{removed.constraint}"', "aside")
    if more := sum(len(items) - len(items[:limit]) for items in (reply.answers, reply.removed)):
        yield Line(f"And {more} more: raise --limit to see them.")
    if reply.related:
        yield Line("Related facts, which are not answers:")
    yield from (Line(f"  {fact.text}  [{_origin(fact.evidence)}]") for fact in reply.related)
    yield from (Line(note, "note") for note in reply.notes)


lines_of.register(Reply, reply_lines)


@lines_of.register
def _answer(answer: Answer, method: str | None = None) -> Iterator[Line]:
    details = [f"probability {answer.score:.2f}", answer.when, method and f"method {method}"]
    yield Line(f"{answer.text}  ({', '.join(filter(None, details))})", "heading")
    yield from evidence_lines(answer.evidence)
    yield from (Line(f"  {step}", "aside") for step in answer.path)


@lines_of.register
def _belief(belief: Belief) -> Iterator[Line]:
    chance = "" if belief.probability is None else f"probability {belief.probability:.2f}, "
    yield Line(f"{belief.status}  ({chance}method {belief.method})", "heading")
    yield from evidence_lines(belief.evidence, "For: ")
    yield from evidence_lines(belief.against, "Against: ")
    yield from (Line(f"  {step}", "aside") for step in belief.path)


@lines_of.register
def _stated_fact(fact: StatedFact) -> Iterator[Line]:
    yield Line(f"{fact.text}  (probability {fact.probability:.2f})", "heading")
    yield from evidence_lines(fact.evidence, "For: " if fact.against else "")
    yield from evidence_lines(fact.against, "Against: ")


@lines_of.register
def _profile(profile: Profile) -> Iterator[Line]:
    yield Line(f"Facts about {profile.name}: {profile.count:,}")
    for fact in (*profile.disputes, *profile.facts):
        yield from _stated_fact(fact)
    if profile.bearers:
        yield Line(f"The name may mean: {', '.join(profile.bearers)}.", "note")


@lines_of.register
def _evidence(evidence: Evidence, before: str = "") -> Iterator[Line]:
    marks = tuple((start + len(before), end + len(before)) for start, end in evidence.marks)
    yield Line(f"{before}{evidence.sentence}  [{_origin(evidence)}]", marks=marks)


def evidence_lines(evidence: Sequence[Evidence], label: str = "") -> Iterator[Line]:
    for each in evidence[:_SENTENCES_SHOWN]:
        yield from _evidence(each, f"  {label}")


def _origin(evidence: Evidence) -> str:
    speaker = evidence.speaker and f"said by {evidence.speaker}"
    return ", ".join(filter(None, [speaker, evidence.source, evidence.date, evidence.article]))
