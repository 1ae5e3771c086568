"""Scoring a benchmark with a reasoner's methods and with the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ..common import InputError
from ..qa import METHODS, Reasoner
from .baselines import Scores, baselines
from .metrics import Curve, Estimate, estimates
from .readers import Dataset, Pair, load

# How a pair is put to the reasoner: as [subject, predicate, object], sentences, or the published parses.
Form = Literal["parts", "sentences", "gold-parses"]


@dataclass(frozen=True)
class Result:
    """One scorer on one set. `scores` follows the set's rows, and a pair not understood is in it as 0."""

    scores: Scores
    curve: Curve
    not_understood: int = 0

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        return estimates(self.curve)

    def to_json(self) -> dict[str, Any]:
        values = {name: estimate.value for name, estimate in self.metrics.items()}
        intervals = {name: [estimate.low, estimate.high] for name, estimate in self.metrics.items()}
        return {**values, "intervals": intervals, "not_understood": self.not_understood}


@dataclass(frozen=True)
class Evaluation:
    """The results of the methods and of the baselines on one set, by name."""

    dataset: Dataset
    form: Form
    methods: dict[str, Result]
    baselines: dict[str, Result]

    def to_json(self) -> dict[str, Any]:
        return {
            "split": self.dataset.split,
            "input": self.form,
            "rows": len(self.dataset.pairs),
            "true": sum(self.dataset.labels),
            "as_published": self.dataset.as_published,
            "methods": {name: result.to_json() for name, result in self.methods.items()},
            "baselines": {name: result.to_json() for name, result in self.baselines.items()},
        }


def evaluate(
    reasoner: Reasoner,
    names: Sequence[str],
    *,
    split: str = "dev",
    methods: Sequence[str] | None = None,
    form: Form = "parts",
    data: str | Path | None = None,
) -> dict[str, Evaluation]:
    """Evaluate `methods`, by default all, on each named set. `data` is a local copy of the benchmarks."""
    # Without a graph, only the reasoner's own method can be had.
    methods = methods or (METHODS if reasoner.graphs else [reasoner.method])
    # Everything is read first, so that a missing file does not come to light after the slow part.
    datasets = {name: load(name, split, data=data) for name in names}
    training = {name: None if split == "dev" else load(name, "dev", data=data).pairs for name in datasets}
    queries = {name: [_query(pair, form, name) for pair in each.pairs] for name, each in datasets.items()}

    # A directional subset repeats rows of its full set, which need scoring only once.
    distinct = list(dict.fromkeys(query for rows in queries.values() for query in rows))
    pairs = [tuple(side if isinstance(side, str) else list(side) for side in query) for query in distinct]
    answers = {
        method: dict(zip(distinct, reasoner.score(pairs, method=method), strict=True))
        for method in dict.fromkeys(methods)
    }

    evaluations = {}
    for name, dataset in datasets.items():
        by_method = {}
        for method, answer in answers.items():
            rows = [answer[query] for query in queries[name]]
            scores = np.array([row.score for row in rows], dtype=np.float64)
            failures = sum(row.error is not None for row in rows)
            by_method[method] = Result(scores, Curve.of(dataset.labels, scores), failures)
        by_baseline = {
            baseline: Result(scores, Curve.of(dataset.labels, scores))
            for baseline, scores in baselines(dataset.pairs, training[name]).items()
        }
        evaluations[name] = Evaluation(dataset, form, by_method, by_baseline)
    return evaluations


def _query(pair: Pair, form: Form, name: str) -> tuple[Any, Any]:
    if form == "parts":
        return pair.premise, pair.hypothesis
    if form == "sentences":
        return pair.premise.sentence, pair.hypothesis.sentence
    if form != "gold-parses":
        raise InputError(f"There is no form called {form!r}. Choose from: parts, sentences, gold-parses.")
    if pair.parses is None:
        raise InputError(f"No parses were published for {name}. Leave out that set, or --gold-parses.")
    return pair.parses
