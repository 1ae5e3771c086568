"""Whether one statement entails another, by their arguments, polarity and modality, and by the graph."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..eg import Slot, relation_name, slots_of
from ..pipeline.rules.english import HEDGES, MODALS
from ..pipeline.statements.claims import Argument, Claim, Statement
from ..smoothing.opposites import are_opposites

if TYPE_CHECKING:
    from ..eg import Edge, Graph

METHODS = ("exact", "graph")

_UPWARD_STANCES = ("fact", "future", "possible", "intended")
"""What holds of a relation under these also holds of a more general one. Under "if" it does not."""
_STANCES = {
    "fact": "a fact",
    "future": "a prediction",
    "possible": "a possibility",
    "intended": "an aim or a duty",
    "conditional": "a supposition",
    "question": "a question",
    "claimed": "a claim",
}
_DEGREES = (frozenset(HEDGES) - {"possibly", "perhaps", "maybe"}) | {"must", "should"}
"""Each of these says more than its stance does: what may happen need not be probable."""
_JUST_UNDER = 0.99
_GRAPH_NAMES = {
    "typed": "the graph for these types",
    "other types": "the graphs for other types",
    "untyped": "the untyped graph",
}


@dataclass(frozen=True, slots=True)
class Entailment:
    """The verdict on one pair.

    Attributes:
        score: From 0 to 1. It ranks pairs, and is not a probability.
        entails: Whether the score reaches the method's threshold.
        path: The reasoning, in English, a step a line.
        error: Why the pair was not understood, if it was not.
    """

    score: float
    entails: bool
    method: str
    path: list[str] = field(default_factory=list)
    error: str | None = None


class _Lookup(NamedTuple):
    premise: str
    hypothesis: str
    types: tuple[str, str] | None
    swapped: bool


class _Link(NamedTuple):
    """A way in which one claim may follow from another. `doubt` names what the premise leaves open."""

    premise: Claim
    hypothesis: Claim
    lookups: list[_Lookup]
    doubt: str | None


class Judge:
    """Scores pairs of statements by one method. `exact` needs no graph."""

    def __init__(self, method: str, graphs: Sequence["Graph"]) -> None:
        self.method = method
        self._graphs = graphs if method != "exact" else ()
        self.threshold = max((graph.threshold for graph in self._graphs), default=1.0)

    def judge(self, pairs: Sequence[tuple[Statement, Statement]]) -> list[Entailment]:
        links = [
            [list(_links(premise, claim, hypothesis)) for claim in hypothesis.required]
            for premise, hypothesis in pairs
        ]
        edges = self._edges(
            {lookup for pair in links for ways in pair for link in ways for lookup in link.lookups}
        )
        return [self._verdict(*pair, ways, edges) for pair, ways in zip(pairs, links, strict=True)]

    def _edges(self, lookups: set[_Lookup]) -> dict[_Lookup, "Edge"]:
        wanted = [lookup for lookup in lookups if not _is_identity(lookup)]
        best: dict[_Lookup, Edge] = {}
        for graph in self._graphs:
            for lookup, edge in zip(wanted, graph.score_many(wanted), strict=True):
                if edge.score > (best[lookup].score if lookup in best else 0):
                    best[lookup] = edge
        return best

    def _verdict(
        self,
        premise: Statement,
        hypothesis: Statement,
        links: list[list[_Link]],
        edges: dict[_Lookup, "Edge"],
    ) -> Entailment:
        """A hypothesis follows no better than the weakest of its claims."""
        score, path = 1.0, []
        for claim, ways in zip(hypothesis.required, links, strict=True):
            scored = [self._follow(link, edges) for link in ways]
            best, steps = (
                max(scored, key=lambda way: way[0]) if scored else (0.0, [_obstacle(premise, claim)])
            )
            score = min(score, best)
            path += steps
        return Entailment(score, score >= self.threshold, self.method, path)

    def _follow(self, link: _Link, edges: dict[_Lookup, "Edge"]) -> tuple[float, list[str]]:
        premise, hypothesis = f'"{link.premise}"', f'"{link.hypothesis}"'
        found = [edges[lookup] for lookup in link.lookups if lookup in edges]
        if any(map(_is_identity, link.lookups)):
            score, steps = 1.0, [f"{premise} and {hypothesis} have the same predicate"]
        elif found and not link.lookups[0].swapped and are_opposites(*link.lookups[0][:2]):
            return 0.0, [f"{premise} and {hypothesis} are opposites"]
        elif found:
            score, via = max(found)
            strength = "entails" if score >= self.threshold else "is too weakly linked to"
            steps = [
                f"{premise} {strength} {hypothesis} ({score:.2f} in {_GRAPH_NAMES.get(via, 'the graph')})"
            ]
            if link.premise.negated:
                affirmed = [claim._replace(negated=False) for claim in (link.hypothesis, link.premise)]
                steps.append('The edge runs from "{}" to "{}", and negation turns it round'.format(*affirmed))
        else:
            lack = "The graph has no edge from {} to {}" if self._graphs else "{} and {} are different claims"
            return 0.0, [lack.format(premise, hypothesis)]
        if link.doubt is None:
            return score, steps
        # A near miss ranks above unrelated pairs, but never counts as an entailment.
        return (score * self.threshold * _JUST_UNDER if self._graphs else 0.0), [*steps, link.doubt]


def _is_identity(lookup: _Lookup) -> bool:
    return lookup.premise == lookup.hypothesis and not lookup.swapped


def _links(premise: Statement, claim: Claim, hypothesis: Statement) -> Iterator[_Link]:
    for given in premise.claims:
        if given.negated != claim.negated or not _stance_may_follow(given, claim):
            continue
        # Under negation the inference runs from the general to the specific.
        specific, general = (claim, given) if claim.negated else (given, claim)
        for swapped in _alignments(specific, general):
            first, second = specific.subject.type, specific.object.type
            lookups = [
                _Lookup(source, target, (first, second) if first and second else None, swapped)
                for source, target in _relation_pairs(specific.relation, general.relation)
            ]
            if claim.stance not in _UPWARD_STANCES and _governors(claim):
                lookups = [lookup for lookup in lookups if _is_identity(lookup)]
            yield _Link(given, claim, lookups, _doubt(premise, given, hypothesis, claim))


def _stance_may_follow(given: Claim, claim: Claim) -> bool:
    """A difference of modal verb or hedge is a near miss. A plan or a rumour is another statement."""
    return _governors(given) == _governors(claim)


def _governors(claim: Claim) -> list[str]:
    return [word for word in claim.modifiers if word not in MODALS and word not in HEDGES]


def _alignments(specific: Claim, general: Claim) -> Iterator[bool]:
    """For each order in which the arguments agree, whether it is the swapped one."""
    if _agree(specific.subject, general.subject) and _agree(specific.object, general.object):
        yield False
    if _agree(specific.subject, general.object) and _agree(specific.object, general.subject):
        yield True


def _agree(specific: Argument, general: Argument) -> bool:
    # "Lind" and "Ada Lind" are one person, whichever side has the longer name.
    is_short_name = specific.named and general.named and general.type == "person"
    return specific.falls_under(general) or (is_short_name and general.falls_under(specific))


def _relation_pairs(premise: str, hypothesis: str) -> Iterator[tuple[str, str]]:
    """The pair itself and, for "export tea to" and "sell tea to", their verbs alone."""
    yield premise, hypothesis
    (premise_verb, premise_rest), (hypothesis_verb, hypothesis_rest) = map(_split, (premise, hypothesis))
    if len(premise_rest) == 2 and premise_rest == hypothesis_rest:
        if premise_verb.role == hypothesis_verb.role == "1" and "__" not in premise + hypothesis:
            yield _transitive(premise_verb), _transitive(hypothesis_verb)


def _transitive(verb: Slot) -> str:
    return relation_name(verb, Slot(verb.words, "2"))


def _split(relation: str) -> tuple[Slot, tuple[str, ...]]:
    first, second = slots_of(relation)
    return first, second.words[len(first.words) :]


def _doubt(premise: Statement, given: Claim, hypothesis: Statement, claim: Claim) -> str | None:
    is_weaker = claim.stance == "possible" and given.stance in ("fact", "future") and not claim.negated
    if given.stance != claim.stance and not is_weaker:
        return f"But the premise states {_STANCES[given.stance]}, and the hypothesis {_STANCES[claim.stance]}"
    claimed = hypothesis.remainder | (frozenset() if claim.negated else claim.qualifiers)
    if unsupported := (claimed - premise.words) | (
        _DEGREES.intersection(claim.modifiers) - {*given.modifiers}
    ):
        return f"But the premise says nothing of: {', '.join(sorted(unsupported))}"
    if claim.negated and (narrower := given.qualifiers - hypothesis.words):
        return f"But the premise denies this only for: {', '.join(sorted(narrower))}"
    for side in (given.subject, given.object) if claim.negated else ():
        others = [(other.part, other.words) for other in (claim.subject, claim.object)]
        if side.part and (side.part, side.words) not in others:
            return f"But the premise denies this only for: {side.text}"
    return None


def _obstacle(premise: Statement, claim: Claim) -> str:
    """Why no claim of the premise bears on this one."""
    for given in premise.claims:
        if any(True for pair in ((given, claim), (claim, given)) for _ in _alignments(*pair)):
            if given.negated != claim.negated:
                return f'Of "{given}" and "{claim}", only one is negated'
            if not _stance_may_follow(given, claim):
                return f'"{given}" and "{claim}" differ in whether they are stated as facts'
    return f'The premise does not relate "{claim.subject.text}" to "{claim.object.text}"'
