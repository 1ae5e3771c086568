"""A graph's edges as rules, each with a pair of names that the corpus told of in both ways."""

import random
from collections import Counter
from collections.abc import Iterator

from ...common import InputError
from ...eg import Graph, Neighbour
from ...qa.rules.model import Atom, Rule, Theory, X, Y
from ...smoothing.languages import has_han
from ...smoothing.sentences import write_sentence
from ..beliefs import Questionnaire, Statement
from ..questionnaires import wordings_of

_STRONG = 2
"""In the graph's thresholds."""
_MOST_PREMISES = 50_000


def from_graph(graph: Graph, *, size: int = 200, seed: int = 0) -> tuple[Questionnaire, dict[Rule, str]]:
    """Up to `size` strong edges and as many weak ones, with the name of each one's group.

    Each comes with a foil, which has the second name of another edge and is presumed false.
    """
    draw = random.Random(seed)
    groups: dict[Rule, str] = {}
    seen: dict[Rule, tuple[str, str]] = {}
    for group, premise, edge, names in _edges(graph, size, draw):
        atoms = Atom(X, premise, Y), Atom(Y, edge.relation, X) if edge.swapped else Atom(X, edge.relation, Y)
        sides = (write_sentence(each.relation, *("XY"[int(term)] for term in each.terms)) for each in atoms)
        rule = Rule("implies", len(groups) + 1, " implies ".join(sides), atoms)
        groups[rule], seen[rule] = group, names
    if not groups:
        raise InputError(
            "The graph has no edge with two names as its example: it is small, or was imported. Leave out -b "
            "to use the starter graph, or give --rules FILE."
        )
    statements: dict[Atom, Statement] = {}

    def add(rule: Rule, names: tuple[str, str], truths: tuple[bool, bool | None]) -> None:
        for pattern, truth in zip(rule.atoms, truths, strict=True):
            subject, other = (names[int(term)] for term in pattern.terms)
            is_event = graph.usage(pattern.relation).present < 0
            atom, wordings = (
                Atom(subject, pattern.relation, other),
                wordings_of(subject, pattern.relation, other, is_event),
            )
            statements.setdefault(atom, Statement(atom, names[0], wordings, truth))

    for rule, names in seen.items():
        add(rule, names, (True, True))
    others = [second for _, second in seen.values()]
    for rule, (first, second) in seen.items():
        if (other := draw.choice(others)) not in (first, second):
            add(rule, (first, other), (False, None))
    return Questionnaire(Theory(groups), list(statements.values())), groups


def _edges(
    graph: Graph, size: int, draw: random.Random
) -> Iterator[tuple[str, str, Neighbour, tuple[str, str]]]:
    """From premises in a random order, with at most one edge of each for a group."""
    counts, bound = Counter[str](), _STRONG * graph.threshold
    weak, strong = f"edges that score below {bound:g}", f"edges that score {bound:g} or more"
    plain = list(filter(_is_plain, graph.relations))
    for premise in draw.sample(plain, min(len(plain), _MOST_PREMISES)):
        wanted = {group for group in (weak, strong) if counts[group] < size}
        if not wanted:
            return
        edges = [each for each in graph.consequences(premise) if each.score >= graph.threshold]
        for edge in draw.sample(edges, len(edges)):
            group = strong if edge.score >= bound else weak
            if group in wanted and _is_plain(edge.relation):
                for names in filter(_are_names, graph.shared_arguments(premise, edge.relation, edge.swapped)):
                    wanted.remove(group)
                    counts[group] += 1
                    yield group, premise, edge, names


def _is_plain(relation: str) -> bool:
    """Neither negated nor under a modifier, so that "yes" to its question affirms a fact."""
    return "__" not in relation


def _are_names(arguments: tuple[str, str]) -> bool:
    return arguments[0] != arguments[1] and all(each[:1].isupper() or has_han(each) for each in arguments)
