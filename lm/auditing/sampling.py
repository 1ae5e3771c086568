"""How many cases to draw, and intervals that allow for cases which come in clusters."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from statistics import NormalDist

from scipy.special import stdtrit

from ...common import InputError
from ...datasets.metrics import Estimate

LEAST_MARGIN = 0.005


@dataclass(frozen=True)
class Sampling:
    """A share is wanted to within `margin` either way, with this `confidence`.

    >>> Sampling(0.95, 0.05).size
    385
    """

    confidence: float = 0.95
    margin: float = 0.05
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0.5 <= self.confidence <= 0.9999:
            raise InputError(
                f"The confidence must be from 0.5 to 0.9999, such as 0.95, not {self.confidence}."
            )
        if not LEAST_MARGIN <= self.margin <= 0.5:
            raise InputError(
                f"The margin must be from {LEAST_MARGIN} to 0.5, such as 0.05, not {self.margin}."
            )

    @property
    def size(self) -> int:
        """The independent cases that it takes at worst, which is when the share is a half."""
        return math.ceil((NormalDist().inv_cdf((1 + self.confidence) / 2) / (2 * self.margin)) ** 2)

    def share(self, cases: Iterable[tuple[Hashable, float]]) -> Estimate | None:
        """The mean of outcomes from 0 to 1, each given with its cluster. None if there are none.

        The interval is Wilson's, for the number of independent cases that would vary as the clusters do.
        """
        clusters: dict[Hashable, list[float]] = defaultdict(list)
        for cluster, outcome in cases:
            clusters[cluster].append(outcome)
        groups, count = list(clusters.values()), sum(map(len, clusters.values()))
        if not count:
            return None
        mean = sum(map(sum, groups)) / count
        if len(groups) == 1:
            return Estimate(mean, 0.0, 1.0)
        if 0 < mean < 1:
            spread = (
                sum((sum(own) - mean * len(own)) ** 2 for own in groups) * len(groups) / (len(groups) - 1)
            )
            effective = min(count, mean * (1 - mean) * count**2 / spread) if spread else count
        else:
            # Nothing varies, so nothing shows that a cluster is worth more than one case.
            effective = count**2 / sum(len(own) ** 2 for own in groups)
        pull = float(stdtrit(len(groups) - 1, (1 + self.confidence) / 2)) ** 2 / effective
        centre, reach = mean + pull / 2, math.sqrt(pull * mean * (1 - mean) + pull**2 / 4)
        low, high = ((centre + sign * reach) / (1 + pull) for sign in (-1, 1))
        return Estimate(mean, max(0.0, min(low, mean)), min(1.0, max(high, mean)))

    def f1(self, cases: Iterable[tuple[Hashable, bool, bool]]) -> Estimate | None:
        """Of clusters, answers and truths. F1 is 2J / (1 + J), where J is a share."""
        overlap = self.share(
            (cluster, answer and truth) for cluster, answer, truth in cases if answer or truth
        )
        return overlap and Estimate(*(2 * each / (1 + each) for each in overlap))
