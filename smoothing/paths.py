"""Routes in English."""

from functools import lru_cache

from .edges import FoundEdge
from .routes import Route, edge_lookup
from .sentences import write_sentence

_GRAPH_NAMES = {
    "typed": "the graph for these types",
    "other types": "the graphs for other types",
    "untyped": "the untyped graph",
}
_LINKS = {
    "near": "is near",
    "synonym": "is in WordNet a synonym of",
    "hypernym": "is in WordNet a kind of",
    "entailment": "in WordNet entails",
    "cause": "in WordNet causes",
    "agent": "has in WordNet the same root as",
    "patient": "has in WordNet the same root as",
}


@lru_cache(maxsize=1 << 16)
def quoted(relation: str, swapped: bool = False) -> str:
    """A relation between the premise's subject, X, and its object, Y."""
    return '"{}"'.format(write_sentence(relation, *("YX" if swapped else "XY")))


def edge_step(
    premise: str, hypothesis: str, edge: FoundEdge, query: tuple, is_enough: bool, linked: str
) -> str:
    """An edge between two quoted sentences. `query` has the fields of its `Lookup`."""
    where = f"{edge.score:.2f} in {_GRAPH_NAMES.get(edge.via, 'the graph')}"
    if not is_enough:
        return f"{premise} is {linked} to {hypothesis} ({where})"
    # Only an entailment needs an example, which spares most pairs of a large batch the search for one.
    examples = edge.graph.shared_arguments(query[0], query[1], query[3])
    seen = "".join(f", seen with {first} and {second}" for first, second in examples)
    return f"{premise} entails {hypothesis} ({where}){seen}"


def steps_of(route: Route) -> list[str]:
    lookup, _, edge, premise, hypothesis = route
    query = edge_lookup(lookup, premise, hypothesis)
    turned = bool(premise and premise.swapped)
    source, target = quoted(query[0], turned), quoted(query[1], turned != query[3])
    steps = [link_step(quoted(lookup.premise), premise.link, source)] if premise else []
    if edge:
        is_enough = edge.score >= edge.graph.threshold
        steps.append(edge_step(source, target, edge, query, is_enough, "weakly linked"))
    if hypothesis:
        steps.append(link_step(target, hypothesis.link, quoted(lookup.hypothesis, lookup.swapped)))
    return steps


def link_step(specific: str, link: str, general: str) -> str:
    return f"{specific} {_LINKS[link]} {general}"
