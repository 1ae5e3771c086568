"""The edges from and to `NEG__` nodes, which only imported graphs have."""

from collections.abc import Iterator

from ..eg.predicate import NEGATION
from ..pipeline.statements.claims import Claim, Statement
from ..smoothing.edges import Edges
from ..smoothing.lookup import Lookup
from .links import Link, links_between, types_of


def negated_links(premise: Statement, claim: Claim, hypothesis: Statement, edges: Edges) -> Iterator[Link]:
    """The ways in which a claim follows by an edge whose nodes have the polarities of the two claims."""
    for given in premise.claims:
        if not (given.negated or claim.negated):
            continue
        source, target = _node(given), _node(claim)
        # A relation shares its arguments with its own negation, so published graphs often join the two.
        if given.relation == claim.relation or not (edges.has(source) and edges.has(target)):
            continue
        for link in _links_under_either_polarity(premise._replace(claims=[given]), claim, hypothesis):
            lookup = Lookup(source, target, types_of(given), link.lookups[0].swapped)
            opposite = lookup._replace(hypothesis=_node(claim._replace(negated=not claim.negated)))
            edge, rival = edges.find([lookup, opposite])
            if edge and (given.negated == claim.negated or not rival or rival.score < edge.score):
                yield Link(given, claim, [lookup], link.doubt)


def negated_ends(claim: Claim, edges: Edges, forward: bool, limit: int) -> Iterator[Claim]:
    """The claims at the other end of the edges of a negated claim's own node."""
    for graph in edges.graphs if claim.negated else ():
        for end in (graph.consequences if forward else graph.premises)(_node(claim), None, limit):
            yield with_node(claim._replace(negated=False), end.relation, end.swapped)


def with_node(claim: Claim, node: str, swapped: bool) -> Claim:
    """The claim with another relation, and with the other polarity if that is a negated one."""
    other = claim.with_relation(node.removeprefix(NEGATION), swapped)
    return other._replace(negated=claim.negated != node.startswith(NEGATION))


def _links_under_either_polarity(premise: Statement, claim: Claim, hypothesis: Statement) -> Iterator[Link]:
    """A negated side may not be widened where an affirmed one may, so the arguments must suit both."""
    [given] = premise.claims
    found = []
    for negated in {given.negated, claim.negated}:
        source, target = given._replace(negated=negated), claim._replace(negated=negated)
        links = links_between(premise._replace(claims=[source]), target, hypothesis)
        found.append(
            {link.lookups[0].swapped: link for link in links if link.lookups and link[:2] == (source, target)}
        )
    for swapped in sorted(found[0].keys() & found[-1].keys()):
        yield found[0][swapped] if found[0][swapped].doubt else found[-1][swapped]


def _node(claim: Claim) -> str:
    return NEGATION + claim.relation if claim.negated else claim.relation
