"""One probability from what the graph and WordNet say of two relations, and an NLI model of two texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .calibration import Calibration, Columns, chance, shipped_calibration
from .edges import reverse_of
from .lookup import Lookup
from .smoother import Smoother
from .verifier import load_verifier
from .weighing import Routes

_SURE_BELOW, _SURE_ABOVE = 0.03, 0.97
"""Outside these, the probability from the relations alone stands, and the verifier is not asked."""
_SAME_CLAIM = 0.9
"""The share of such pairs in dev that were labelled true. Tense and articles are not compared."""
_WORTH_REVERSING = -6.0
"""The log odds under which a pair is lost whichever way it runs, so that the reverse is not asked."""
_LEADS_TRIED = (-20.0, -2.0, 0.0, 20.0)
"""Of the reverse, in bounding a probability."""
_CLEAR_LEAD, _BEYOND_DOUBT = 1.5, 5.0
"""Where the reverse has a clear lead, only half of the dev pairs that would pass are true, so none does."""
_SURE_LOG_ODDS = 3.0
_LARGEST_LOG_ODDS = 8.0
"""Another verifier may be surer of itself than the one that the weights were fitted to."""


class Case(NamedTuple):
    """A pair to assess.

    Attributes:
        sentences: The premise and the hypothesis.
        lookup: Their relations, if both have one and the arguments agree.
        score: That of `smoothed`.
        doubted: Whether the hypothesis claims something besides, which the premise leaves open.
    """

    sentences: tuple[str, str]
    lookup: Lookup | None = None
    score: float = 0.0
    doubted: bool = False


class Assessment(NamedTuple):
    """`forward` and `backward` are the verifier's own probabilities, where it gave them."""

    probability: float
    forward: float | None = None
    backward: float | None = None


class Verification:
    def __init__(self, smoother: Smoother, verifier: str, calibration: Calibration | None = None) -> None:
        self._smoother, self._verifier = smoother, verifier
        self.calibration = calibration or shipped_calibration()

    def assess(
        self, cases: Sequence[Case], most_verified: int | None = None, least: float = 0.0
    ) -> list[Assessment]:
        """
        Args:
            most_verified: Only so many of the unsure cases go to the verifier: the likeliest.
            least: If given, the reverse is not asked where it cannot lift the probability to this, nor
                where it cannot bring it under the threshold.
        """
        linked = np.array([case.lookup is not None for case in cases], bool)
        corpus = self.corpus_signals(cases)
        probabilities = np.where(linked, self.calibration.probability("corpus", corpus), 0.0)
        settled = linked & ((probabilities < _SURE_BELOW) | (probabilities > _SURE_ABOVE))
        for place, case in enumerate(cases):
            if certainty := _certainty(case):
                probabilities[place], settled[place] = certainty, True
        unsure = np.flatnonzero(~settled)
        asked = unsure[np.argsort(-probabilities[unsure], kind="stable")[:most_verified]]

        odds = np.full((2, len(cases)), np.nan)

        def fused(backward: np.ndarray) -> np.ndarray:
            signals = fused_signals(corpus, odds[0], backward)
            return np.where(linked, *(self.calibration.probability(on, signals) for on in ("both", "text")))

        odds[0, asked] = self._odds([cases[place].sentences for place in asked])
        is_promising = odds[0] > _WORTH_REVERSING
        if least:
            bounds = [fused(odds[0] + lead) for lead in _LEADS_TRIED]
            is_settled = (odds[0] >= _BEYOND_DOUBT) & (np.min(bounds, axis=0) >= self.calibration.threshold)
            is_promising &= (np.max(bounds, axis=0) >= least) & ~is_settled
        promising = np.flatnonzero(is_promising).tolist()
        odds[1, promising] = self._odds([cases[place].sentences[::-1] for place in promising])
        probabilities = np.where(np.isnan(odds[0]), probabilities, fused(odds[1]))
        is_reversed = (odds[1] - odds[0] > _CLEAR_LEAD) & (odds[0] < _BEYOND_DOUBT)
        probabilities[is_reversed] = probabilities[is_reversed].clip(max=self.calibration.threshold - 0.01)
        forward, backward = (np.where(np.isnan(row), None, chance(row)).tolist() for row in odds)  # pyright: ignore
        return list(map(Assessment, probabilities.tolist(), forward, backward))

    def opinions(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """The verifier's log odds, with a row for each direction. NaN where it gave none."""
        odds = np.full((2, len(pairs)), np.nan)
        odds[0] = self._odds(pairs)
        promising = np.flatnonzero(odds[0] > _WORTH_REVERSING).tolist()
        odds[1, promising] = self._odds([pairs[at][::-1] for at in promising])
        return odds

    def _odds(self, pairs: Sequence[tuple[str, ...]]) -> np.ndarray:
        whole = [(_with_full_stop(premise), _with_full_stop(hypothesis)) for premise, hypothesis in pairs]
        return load_verifier(self._verifier).log_odds(whole) if whole else np.zeros(0)

    def corpus_signals(self, cases: Sequence[Case]) -> Columns:
        """Each signal for each case, and 0 for one without a lookup."""
        places = [place for place, case in enumerate(cases) if case.lookup]
        lookups = [case.lookup for case in cases if case.lookup]
        routes = self._smoother.routes([*lookups, *map(reverse_of, lookups)])
        forward, backward = np.reshape([_total(each) for each in routes], (2, -1))
        sightings = [[self._smoother.edges.frequency(name) for name in lookup[:2]] for lookup in lookups]
        premise, hypothesis = np.log1p(np.reshape(sightings, (-1, 2)).T)
        found = {
            "smoothed": [cases[place].score for place in places],
            "route_lead": forward - backward,
            "generality": np.tanh((hypothesis - premise) / 4),
            "negation_lead": np.tanh([self._negation_lead(lookup) for lookup in lookups]),
            "doubted": [cases[place].doubted for place in places],
        }
        columns = {name: np.zeros(len(cases)) for name in found}
        for name, values in found.items():
            columns[name][places] = values
        return columns

    def _negation_lead(self, lookup: Lookup) -> float:
        """How much more often the hypothesis is negated, in the graph that knows the two best."""
        graphs = self._smoother.edges.graphs
        if not graphs:
            return 0.0
        graph = max(graphs, key=lambda each: min(map(each.frequency, lookup[:2])))
        return graph.usage(lookup.hypothesis).negation - graph.usage(lookup.premise).negation


def fused_signals(corpus: Columns, forward: np.ndarray, backward: np.ndarray) -> Columns:
    """The corpus finds a direction even between synonyms, so it yields where the verifier is sure of both."""
    one_way = chance(_SURE_LOG_ODDS - np.fmin(forward, backward))
    directed = {name: corpus[name] * one_way for name in ("route_lead", "generality", "negation_lead")}
    return {**corpus, **directed, **text_signals(forward, backward)}


def text_signals(forward: np.ndarray, backward: np.ndarray) -> Columns:
    """The lead is bounded. A plain difference would lift every pair whose reverse is absurd."""
    bounded = forward.clip(-_LARGEST_LOG_ODDS, _LARGEST_LOG_ODDS)
    return {
        "verifier": bounded,
        "verifier_cubed": (bounded / _LARGEST_LOG_ODDS) ** 3,
        "verifier_lead": np.nan_to_num(np.tanh(forward - backward)),
    }


def _certainty(case: Case) -> float | None:
    if _with_full_stop(case.sentences[0]) == _with_full_stop(case.sentences[1]):
        return 1.0
    return _SAME_CLAIM if case.lookup and case.lookup.is_identity and not case.doubted else None


def _with_full_stop(text: str) -> str:
    """NLI models were trained on whole sentences, and judge far worse without their ends."""
    return f"{text}." if text[-1:].isalnum() or text.endswith(("]", "%")) else text


def _total(routes: Routes) -> float:
    return sum(route.score for route in (routes.direct, routes.wordnet, routes.neighbour) if route)
