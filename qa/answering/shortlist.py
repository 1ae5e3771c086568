"""Which of an entity's relations are worth judging. A common name has tens of thousands."""

from collections.abc import Iterable, Mapping

from ...eg import slots_of
from ...pipeline.statements.claims import Claim
from ...smoothing.lookup import Lookup
from ...smoothing.smoother import Smoother
from ...smoothing.wordnet import rewordings
from ..facts.store import FactSet
from ..simpler import simpler_claims, simpler_relations

Key = tuple[str, bool]
"""A relation, and whether the entity is its subject."""

_FEW = 12
"""So many relations are all judged."""
_MOST_BY_EDGES, _MOST_BY_WORDS, _MOST_BROADER = 24, 12, 6


def shortlist(facts: FactSet, claim: Claim, is_subject: bool, smoother: Smoother, smooths: bool) -> list[Key]:
    """The relations that may entail or deny the claim, in which the entity is the subject or the object."""
    relations = facts.relations()
    if len(relations) <= _FEW:
        return list(relations)
    asked = [claim.relation, *(each.relation for each in simpler_claims(claim))]
    verbs = {slots_of(relation)[0].words[:1] for relation in asked}
    stems = tuple(verb[0][:4] for verb in verbs if verb)
    same = [(relation, side) for relation in asked for side in (is_subject, not is_subject)]
    longer = [
        key
        for key in relations
        if key[1] == is_subject and any(stem in key[0] for stem in stems)
        if not set(asked).isdisjoint(simpler_relations(key[0]))
    ]
    found = [*same, *longer]
    if smoother.edges.graphs:
        found += _by_edges(relations, facts.denials().relations(), asked, is_subject, smoother)
    if smooths:
        near = (key for relation in asked for key in _near(relation, is_subject, smoother))
        found += [key for key in dict.fromkeys(near) if key in relations][:_MOST_BY_WORDS]
    return [key for key in dict.fromkeys(found) if key in relations]


def _by_edges(
    relations: Mapping[Key, int],
    denied: Mapping[Key, int],
    asked: list[str],
    is_subject: bool,
    smoother: Smoother,
) -> list[Key]:
    known = [key for key in relations if smoother.edges.has(key[0])]
    narrower = [(key, (key[0], relation, None, key[1] != is_subject)) for key in known for relation in asked]
    # Who does not own a thing did not buy it.
    broader = [(key, (asked[0], key[0], None, key[1] != is_subject)) for key in denied]
    return [*_best(narrower, smoother)[:_MOST_BY_EDGES], *_best(broader, smoother)[:_MOST_BROADER]]


def _best(queries: list[tuple[Key, tuple]], smoother: Smoother) -> list[Key]:
    edges = smoother.edges.find([query for _, query in queries])
    scored = [(edge.score, key) for (key, _), edge in zip(queries, edges, strict=True) if edge]
    return list(dict.fromkeys(key for _, key in sorted(scored, reverse=True)))


def _near(relation: str, is_subject: bool, smoother: Smoother) -> Iterable[Key]:
    """These are only looked at. Each must still entail the question's own relation."""
    lookup = Lookup(relation, relation, None, False)
    narrower = rewordings(relation, False) if smoother.settings.wordnet else ()
    neighbours = (
        smoother.neighbourhood.around([lookup]).get(lookup, []) if smoother.settings.neighbours else []
    )
    ranked = sorted([*narrower, *neighbours], key=lambda each: -each[-1])  # Its strength, or its weight.
    return ((each.relation, is_subject != each.swapped) for each in ranked)
