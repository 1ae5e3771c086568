"""Smoothing for Chinese, which has too little news for a graph: it borrows what English knows."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import sqrt, tanh
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from . import chinese_forms as forms
from .bridge_signals import STRONGEST_EDGE, Crossing, English
from .calibration import Calibration, Columns, shipped_calibration
from .chinese_sentences import wording_of
from .dictionary import noun_glosses, verb_glosses
from .edges import Edges, reverse_of
from .lookup import Lookup
from .opposites import shape_of
from .paths import edge_step, link_step, quoted
from .routes import Route, StandIn
from .settings import THRESHOLD, SmoothingSettings
from .smoother import Smoother
from .stand_ins import Neighbourhood
from .weighing import Routes

if TYPE_CHECKING:
    from ..eg import Graph

WEIGHTS = Path(__file__).parent / "data" / "bridge.json"

_NOT_ENOUGH = 0.99 * THRESHOLD
_MUTUAL = "What one does with (与) another, the other does with them"
_DOER = "A noun for a doer says what its verb does"
_SAME_IN_PLAIN_FORM = 0.95
_SURELY = 0.7
"""From this share of the translations, two relations are opposites, or have other parties."""
_LEAST_EDGE, _LEAST_LINK = 0.5, 0.2
"""Under these there is only nearness, which ranks a pair but shows no direction."""
_NEAR, _LEAST_WEIGHT, _TELLING = 0.55, 0.02, 0.8
"""A pair that is less near needs two translations, of this weight together, with an edge of this strength."""
_VAGUE = {f"({verb}.1,{verb}.2)" for verb in ("have", "be", "get", "make", "take", "do")}
"""Nearly everything has an edge to these. A verb of more than one character says more than they do."""
_CLEAR_LEAD = 0.2
"""News says both "lost to" and "beat" of two teams, but far more often with the two exchanged."""
_COPULA = "(是.1,是.2)"
"""WordNet has no kinds of being something, so it would pass for a narrow verb."""
_UNMEASURED_NEARNESS = 0.6
"""That of the average dev pair, for when there is no encoder."""
_MOST_RELATIONS, _MOST_CANDIDATES, _ENGLISH_ENDS = 20_000, 250, 30


class _Premises(Neighbourhood):
    """An encoder puts 收购 far from 拥有, so the stand-ins are the likeliest premises."""

    def __init__(
        self, edges: Edges, settings: SmoothingSettings, ranked: Callable[[str, bool], list[StandIn]]
    ) -> None:
        super().__init__(edges, settings)
        self._ranked = ranked

    def around(self, lookups: Sequence[Lookup]) -> dict[Lookup, list[StandIn]]:
        return {lookup: self._ranked(lookup.premise, False) for lookup in lookups}


class BridgedSmoother(Smoother):
    """A pair's chance is that its two relations are related at all, times that it runs the right way."""

    def __init__(
        self,
        graphs: Sequence["Graph"],
        settings: SmoothingSettings | None = None,
        calibration: Calibration | None = None,
    ) -> None:
        super().__init__(graphs, settings)
        self._calibration = calibration
        self._candidates = lru_cache(maxsize=1 << 10)(self._ranked_candidates)
        self._near = self.neighbourhood
        self.neighbourhood = _Premises(self.edges, self.settings, self._candidates)

    @cached_property
    def _english(self) -> English:
        return English(self.settings)

    def ends(self, lookup: Lookup, forward: bool, limit: int, smooth: bool) -> list[tuple[str, bool]]:
        own = super().ends(lookup, forward, limit, smooth=False)
        borrowed = self._candidates(lookup.premise, forward)[:limit] if smooth else []
        return list(dict.fromkeys([*((each.relation, each.swapped) for each in borrowed), *own]))

    def signals(self, lookups: Sequence[Lookup]) -> Columns:
        """Those that the weights apply to. Half are the same for a pair's reverse."""
        return self._signals([forms.in_plain_form(lookup) for lookup in lookups])[0]

    def _signals(self, lookups: list[Lookup]) -> tuple[Columns, list[list[Crossing]], list[Route | None]]:
        both, size = [*lookups, *map(reverse_of, lookups)], len(lookups)
        turned = [lookup._replace(swapped=not lookup.swapped) for lookup in lookups]
        crossings, direct = self._english.crossings([*both, *turned]), self.direct(both)
        own = [sqrt(min(route.strength, STRONGEST_EDGE)) if route else 0.0 for route in direct]
        is_encoded = self.settings.neighbours > 0
        nearness = self.neighbourhood.nearness(lookups) if is_encoded else [_UNMEASURED_NEARNESS] * size
        rows = []
        for at, lookup in enumerate(lookups):
            found = self._english.signals(lookup, *crossings[at::size])
            # A noun has few kinds in WordNet, however general it is.
            is_comparable = wording_of(lookup.premise).is_role == wording_of(lookup.hypothesis).is_role
            generality = tanh(found["generality"] / 2) * is_comparable
            rows.append(
                found
                | {
                    "nearness": nearness[at] * (not lookup.swapped),
                    "shared_character": forms.share_a_character(lookup),
                    "either_edge": max(found["edge"], found["reverse_edge"]),
                    "edge_lead": found["edge"] - found["reverse_edge"],
                    "edge_gap": abs(found["edge"] - found["reverse_edge"]),
                    "either_link": max(found["broader"], found["narrower"]),
                    "link_lead": found["broader"] - found["narrower"],
                    "generality_lead": generality,
                    "generality_gap": abs(generality),
                    "either_own_edge": max(own[at], own[size + at]),
                    "own_edge_lead": own[at] - own[size + at],
                }
            )
        columns = {name: np.array([row[name] for row in rows], float) for name in rows[0]}
        return columns, crossings[:size], direct[:size]

    def _routes(self, lookups: list[Lookup]) -> Iterator[Routes]:
        ordered = [forms.in_plain_form(lookup) for lookup in lookups]
        signals, crossings, direct = self._signals(ordered)
        scores = scores_of(self._calibration or shipped_calibration(WEIGHTS), signals).tolist()
        for at, lookup in enumerate(ordered):
            own = {name: float(column[at]) for name, column in signals.items()}
            is_mutual, is_doer = lookups[at].swapped != lookup.swapped, lookups[at][:2] != lookup[:2]
            forms_used = (_MUTUAL,) * is_mutual + (_DOER,) * is_doer
            if lookup.is_identity:
                yield Routes(_SAME_IN_PLAIN_FORM, reasons=forms_used)
            elif self.scales.are_opposites(lookup) or own["opposite"] >= _SURELY:
                yield Routes(0.0, direct[at], opposite=True)
            else:
                found = self._verdict(lookup, scores[at], own, crossings[at], direct[at])
                yield found._replace(reasons=found.reasons and forms_used + found.reasons)

    def _verdict(
        self,
        lookup: Lookup,
        score: float,
        signals: dict[str, float],
        crossings: list[Crossing],
        direct: Route | None,
    ) -> Routes:
        is_compound = forms.is_compound_of(lookup)
        has_route = (
            (signals["edge"] >= _LEAST_EDGE and signals["nearness"] >= _NEAR)
            or any(self._is_telling(lookup, crossing) for crossing in crossings)
            or signals["broader"] + signals["sameness"] >= _LEAST_LINK
            or bool(direct and direct.strength >= 1)
            or is_compound
        )
        reasons = self._steps(lookup, crossings, score >= THRESHOLD) if has_route else []
        reasons += ["The first verb is a compound of the second"] * is_compound
        if objection := self._objection(lookup, signals):
            score, reasons = min(score, _NOT_ENOUGH) / 2, reasons and [*reasons, objection]
        elif not has_route:
            score = min(score, _NOT_ENOUGH)
        elif score < THRESHOLD and min(signals["edge_lead"], signals["generality_lead"]) < 0:
            reasons.append("But the inference may run the other way")
        nearness = None if has_route or not self.settings.neighbours else signals["nearness"]
        return Routes(score, direct, nearness=nearness, reasons=tuple(reasons))

    def _objection(self, lookup: Lookup, signals: dict[str, float]) -> str | None:
        """What keeps a pair under the threshold, however near its translations are."""
        if forms.tell_of_other_things(lookup) or signals["other_party"] >= _SURELY:
            return "But they use one word of different things"
        is_converse = signals["turned_edge"] >= max(_SURELY, signals["edge"] + _CLEAR_LEAD)
        if is_converse and not forms.is_mutual(lookup):
            return "But in English, the edge is stronger with the two arguments exchanged"
        if lookup.premise == _COPULA:
            return "But the premise says only what something is"
        if forms.differ_in_polarity(lookup) and not self._english.is_in_dictionary(lookup):
            return "But only one of the verbs is a negative one"
        if forms.adds_a_result(lookup) and not self._english.is_in_dictionary(lookup):
            return "But only the hypothesis says how it ended"
        return None

    def _is_telling(self, lookup: Lookup, crossing: Crossing) -> bool:
        is_vague = crossing.lookup.hypothesis in _VAGUE and len(wording_of(lookup.hypothesis).head) > 1
        is_strong = crossing.weight >= _LEAST_WEIGHT and self._english.edge_strength(crossing) >= _TELLING
        return is_strong and not is_vague

    def _steps(self, lookup: Lookup, crossings: list[Crossing], is_enough: bool) -> list[str]:
        def strength(crossing: Crossing) -> float:
            link = crossing.link.strength if crossing.link else 0
            return crossing.weight * (
                self._english.edge_strength(crossing) + 2 * crossing.lookup.is_identity + link
            )

        plain = [each for each in crossings if each.lookup.is_identity or each.link]
        telling = [each for each in crossings if self._is_telling(lookup, each)]
        best = max([*plain, *telling] or crossings, key=strength, default=None)
        if best is None or not strength(best):
            return []
        (premise, hypothesis, _, swapped), _, edge, link = best
        source, target = quoted(premise), quoted(hypothesis, swapped)
        first, second = quoted(lookup.premise), quoted(lookup.hypothesis, swapped)
        if best.lookup.is_identity:
            return [f"In English, {first} and {second} are both {source}"]
        steps = [f"In English, {first} is {source}, and {second} is {target}"]
        if link:
            return [*steps, link_step(source, link.link, target)]
        is_strong = is_enough and edge is not None and edge.score >= edge.graph.threshold
        return [*steps, edge_step(source, target, edge, best.lookup, is_strong, "linked")] if edge else steps

    def _ranked_candidates(self, relation: str, forward: bool) -> list[StandIn]:
        """The graphs' relations that are near this one, or whose English is linked to its own. Best first."""
        alone = Lookup(relation, relation, None, False)
        near = self._near.around([alone]).get(alone, []) if self.settings.neighbours else []
        found = {
            (other, swapped)
            for english, swapped in self._english.ends(relation, forward, _ENGLISH_ENDS)
            for other in self._by_english.get(shape_of(english).head, ())
        }
        commonest = sorted(found, key=lambda end: (-self.edges.frequency(end[0]), end))[:_MOST_CANDIDATES]
        ends = [end for end in {*commonest, *(each[:2] for each in near)} if end[0] != relation]
        lookups = [
            Lookup(relation, other, None, turned) if forward else Lookup(other, relation, None, turned)
            for other, turned in ends
        ]
        scored = (
            StandIn(*end, "near", each.score) for end, each in zip(ends, self.routes(lookups), strict=True)
        )
        return sorted(scored, key=lambda each: (-each.weight, each))

    @cached_property
    def _by_english(self) -> dict[str, list[str]]:
        """The graphs' commonest relations, by the first word of each gloss."""
        table: dict[str, list[str]] = {}
        for graph in self.edges.graphs:
            for relation in graph.commonest(_MOST_RELATIONS):
                head, noun, _, _, is_role = wording_of(relation)
                glosses = noun_glosses(head) if is_role else verb_glosses(head + noun)
                for verb in {gloss.split()[0] for gloss in glosses}:
                    table.setdefault(verb, []).append(relation)
        return table


def scores_of(calibration: Calibration, signals: Columns) -> np.ndarray:
    """The chance, with its odds scaled so that the calibration's own threshold falls on `THRESHOLD`."""
    chance = calibration.probability("related", signals) * calibration.probability("directed", signals)
    for_it = chance * THRESHOLD / calibration.threshold
    return for_it / (for_it + (1 - chance) * (1 - THRESHOLD) / (1 - calibration.threshold))
