"""An NLI cross-encoder's opinion of a pair of sentences."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from threading import Lock

import numpy as np

from .runtime import load_network

_MOST_REMEMBERED = 2_000_000


class Verifier:
    """Get one from `load_verifier`, so that a process never asks a model about one pair twice.

    Attributes:
        asked: How many pairs the model has been run on.
    """

    def __init__(self, name: str) -> None:
        self.name, self.asked = name, 0
        self._network = load_network(name, "verifier")
        self._entailment = np.array(
            [label.startswith("entail") for label in self._network.description["labels"]]
        )
        self._known: OrderedDict[tuple[str, str], float] = OrderedDict()
        self._lock = Lock()

    def log_odds(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """For each (premise, hypothesis), the log odds of entailment. NaN where the two are too long."""
        with self._lock:
            new = [pair for pair in dict.fromkeys(pairs) if pair not in self._known]
            self._known.update(zip(new, self._ask(new).tolist(), strict=True))
            odds = np.array([self._known[pair] for pair in pairs], np.float64)
            while len(self._known) > _MOST_REMEMBERED:
                self._known.popitem(last=False)
        return odds

    def _ask(self, pairs: list[tuple[str, str]]) -> np.ndarray:
        encodings = self._network.tokenize(pairs) if pairs else []
        # What was cut off might be a "not".
        whole = np.flatnonzero([not encoding.overflowing for encoding in encodings])
        odds = np.full(len(pairs), np.nan)
        for places, logits in self._network.run([encodings[place] for place in whole], "logits"):
            for_it, against = (
                np.logaddexp.reduce(logits[:, labels], axis=1)
                for labels in (self._entailment, ~self._entailment)
            )
            odds[whole[places]] = for_it - against
        self.asked += len(whole)
        return odds


load_verifier = cache(Verifier)
