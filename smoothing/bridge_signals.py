"""What English knows of two Chinese relations: the starter graph's edges and WordNet's links between
their translations."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, product
from math import log1p, sqrt
from typing import NamedTuple

from ..eg import Graph
from .edges import Edges, FoundEdge, reverse_of
from .glosses import glossed
from .lookup import Lookup
from .opposites import are_opposites, imply_opposites, shape_of
from .settings import SmoothingSettings
from .translation import Translations, Translator
from .wordnet import ONE_WAY_LINKS, Rewording, rewordings

STRONGEST_EDGE = 4
"""In thresholds."""
_TOPS = ("(have.1,have.2)", "(be.1,be.2)")
_FOLLOWED = 3
"""Of a relation's translations, in a search for its consequences or premises."""
_BEING_SOMEWHERE, _KINDS_OF_BEING = ("(be.1,be.in.2)", "(be.1,be.at.2)"), 200
"""WordNet lists none for "be in", which is as general as any verb."""


class Crossing(NamedTuple):
    """A translation of each side of a pair, with the chance of the two, and what joins them in English."""

    lookup: Lookup
    weight: float
    edge: FoundEdge | None
    link: Rewording | None


class English:
    """The English starter graph and WordNet, as seen from Chinese."""

    def __init__(self, settings: SmoothingSettings) -> None:
        self.edges, self._wordnet = Edges([Graph.starter()]), settings.wordnet
        self._usage = lru_cache(maxsize=1 << 14)(self.edges.graphs[0].usage)
        self.translator = Translator(self.edges, settings)

    def crossings(self, lookups: Sequence[Lookup]) -> list[list[Crossing]]:
        english = self.translator.translate(relation for lookup in lookups for relation in lookup[:2])
        asked = [
            [
                (Lookup(premise, hypothesis, None, lookup.swapped), one * other)
                for (premise, one), (hypothesis, other) in product(
                    *(english[side].items() for side in lookup[:2])
                )
            ]
            for lookup in lookups
        ]
        edges = iter(self.edges.find([query for own in asked for query, _ in own]))
        return [
            [
                Crossing(query, weight, edge, self._link(query))
                for (query, weight), edge in zip(own, islice(edges, len(own)), strict=True)
            ]
            for own in asked
        ]

    def signals(
        self, lookup: Lookup, forward: list[Crossing], backward: list[Crossing], turned: list[Crossing]
    ) -> dict[str, float]:
        """From the crossings of the lookup, of its reverse, and of it with the other order of arguments."""
        premise, hypothesis = (self.translator.translate([side])[side] for side in lookup[:2])
        edge, reverse_edge = _share(forward, self.edge_strength), _share(backward, self.edge_strength)
        return {
            "edge": edge,
            "reverse_edge": reverse_edge,
            "turned_edge": _share(turned, self.edge_strength),
            "broader": _share(forward, _one_way_strength),
            "narrower": _share(backward, _one_way_strength),
            "sameness": _share(forward, _synonym_strength)
            + _share(forward, lambda each: each.lookup.is_identity),
            "opposite": _share(forward, lambda each: self._are_opposed(each.lookup)),
            "other_party": _share(forward, lambda each: _has_other_party(each.lookup)),
            "generality": self._generality(hypothesis) - self._generality(premise),
            # An event is related to the state that it leads to, although the two are far apart in meaning.
            "state": self._stativeness(hypothesis if edge > reverse_edge else premise),
        }

    def ends(self, relation: str, forward: bool, limit: int) -> Iterator[tuple[str, bool]]:
        """A Chinese relation's translations, and what they entail or, unless `forward`, what entails them."""
        [graph] = self.edges.graphs
        for english in islice(self.translator.translate([relation])[relation], _FOLLOWED):
            yield english, False
            yield from (
                end[:2] for end in (graph.consequences if forward else graph.premises)(english, None, limit)
            )
            yield from (each[:2] for each in rewordings(english, forward)[:limit] if self._wordnet)

    def is_in_dictionary(self, lookup: Lookup) -> bool:
        """Whether a gloss of the premise is one of the hypothesis, or implies one. No encoder has a say."""
        premises, hypotheses = (glossed(relation, self.edges.frequency) for relation in lookup[:2])
        pairs = (Lookup(*pair, None, lookup.swapped) for pair in product(premises, hypotheses))
        return any(pair.is_identity or self._link(pair) for pair in pairs)

    def edge_strength(self, crossing: Crossing) -> float:
        return min(crossing.edge.score / self.edges.threshold, STRONGEST_EDGE) if crossing.edge else 0.0

    def _link(self, lookup: Lookup) -> Rewording | None:
        # In WordNet, even "combine" and "exert" are kinds of having.
        if lookup.hypothesis in _TOPS:
            return None
        return _implied(lookup.premise).get((lookup.hypothesis, lookup.swapped)) if self._wordnet else None

    def _generality(self, translations: Translations) -> float:
        """A general verb has many kinds in WordNet."""
        return sum(weight * _log_kinds(english) for english, weight in translations.items()) * self._wordnet

    def _stativeness(self, translations: Translations) -> float:
        return sum(weight * self._usage(english).present for english, weight in translations.items())

    def _are_opposed(self, lookup: Lookup) -> float:
        premise, hypothesis, _, swapped = lookup
        if swapped or lookup.is_identity:
            return 0
        if are_opposites(premise, hypothesis, self._wordnet):
            return 1
        if not self._wordnet or self._link(lookup) or self._link(reverse_of(lookup)):
            return 0
        # To arrive in a place is to come, but that is no opposite of going to it.
        if shape_of(premise).preposition != shape_of(hypothesis).preposition:
            return 0
        return float(imply_opposites(premise, hypothesis))


def _share(crossings: list[Crossing], strength: Callable[[Crossing], float]) -> float:
    """The root lets one good pair of translations count among several that say nothing."""
    return sqrt(sum(each.weight * strength(each) for each in crossings))


def _one_way_strength(crossing: Crossing) -> float:
    return crossing.link.strength if crossing.link and crossing.link.link in ONE_WAY_LINKS else 0.0


def _synonym_strength(crossing: Crossing) -> float:
    return crossing.link.strength if crossing.link and crossing.link.link not in ONE_WAY_LINKS else 0.0


def _has_other_party(lookup: Lookup) -> bool:
    """As "buy" and "buy from" have, or "beat" and "beat" with its arguments exchanged."""
    one, other = shape_of(lookup.premise), shape_of(lookup.hypothesis)
    is_alike = (one.preposition, one.role) == (other.preposition, other.role) and not lookup.swapped
    return one.head == other.head and not is_alike


@lru_cache(maxsize=1 << 14)
def _implied(relation: str) -> dict[tuple[str, bool], Rewording]:
    return {found[:2]: found for found in rewordings(relation, True)}


@lru_cache(maxsize=1 << 14)
def _log_kinds(relation: str) -> float:
    if relation in _BEING_SOMEWHERE:
        return log1p(_KINDS_OF_BEING)
    return log1p(sum(found.link == "hypernym" for found in rewordings(relation, False)))
