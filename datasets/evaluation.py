"""Scoring a benchmark with a reasoner's methods and with the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from ..common import InputError
from ..qa import Entailment, Reasoner
from ..smoothing.languages import ENGLISH
from .baselines import Scores, baselines, cosine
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
    probabilities: bool = False
    verdicts: Curve | None = None
    """A method's `entails`, as scores of 1 and 0."""

    @cached_property
    def metrics(self) -> dict[str, Estimate]:
        return estimates(self.curve, probabilities=self.probabilities)

    @property
    def at_threshold(self) -> dict[str, float]:
        """The precision and recall of `entails`. Empty if it was never true."""
        if self.verdicts is None or not self.verdicts.scores[0]:
            return {}
        return {"precision": float(self.verdicts.precision[0]), "recall": float(self.verdicts.recall[0])}

    def to_json(self) -> dict[str, Any]:
        values = {name: estimate.value for name, estimate in self.metrics.items()}
        intervals = {name: [estimate.low, estimate.high] for name, estimate in self.metrics.items()}
        return {**values, **self.at_threshold, "intervals": intervals, "not_understood": self.not_understood}


@dataclass(frozen=True)
class Evaluation:
    """The results on one set, by name. An ablation is a method with one of its sources taken away."""

    dataset: Dataset
    form: Form
    methods: dict[str, Result]
    baselines: dict[str, Result]
    ablations: dict[str, Result] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {
            "split": self.dataset.split,
            "input": self.form,
            "rows": len(self.dataset.pairs),
            "true": sum(self.dataset.labels),
            "as_published": self.dataset.as_published,
            "methods": {name: result.to_json() for name, result in self.methods.items()},
            "baselines": {name: result.to_json() for name, result in self.baselines.items()},
            "ablations": {name: result.to_json() for name, result in self.ablations.items()},
        }


def evaluate(
    reasoner: Reasoner,
    names: Sequence[str],
    *,
    split: str = "dev",
    methods: Sequence[str] | None = None,
    form: Form = "parts",
    data: str | Path | None = None,
    ablations: bool = False,
) -> dict[str, Evaluation]:
    """Evaluate `methods`, by default all, on each named set. `data` is a local copy of the benchmarks."""
    methods = list(dict.fromkeys(methods or reasoner.methods))
    # Everything is read first, so that a missing file does not come to light after the slow part.
    datasets = {name: load(name, split, data=data) for name in names}
    for name, dataset in datasets.items():
        if dataset.language is not reasoner.language:
            raise InputError(
                f"{name} is in {dataset.language.name}, but the graph or another set is in "
                f"{reasoner.language.name}. Evaluate one language at a time."
            )
    training = {name: None if split == "dev" else load(name, "dev", data=data).pairs for name in datasets}
    queries = {name: [_query(pair, form, name) for pair in each.pairs] for name, each in datasets.items()}

    # A directional subset repeats rows of its full set, which need scoring only once.
    distinct = list(dict.fromkeys(query for rows in queries.values() for query in rows))
    pairs = [tuple(side if isinstance(side, str) else list(side) for side in query) for query in distinct]
    scorers = {method: (reasoner, method) for method in methods}
    scorers |= _ablations(reasoner, methods) if ablations else {}
    answers = {
        label: dict(zip(distinct, scorer.score(pairs, method), strict=True))
        for label, (scorer, method) in scorers.items()
    }
    # The verifier has been asked about nearly all of these, so its own figure comes almost free.
    alone = ablations and "verified" in methods
    opinions = dict(zip(distinct, reasoner.verifier_alone(pairs), strict=True)) if alone else None

    evaluations = {}
    for name, dataset in datasets.items():
        found = {
            label: _result(dataset, [answer[query] for query in queries[name]])
            for label, answer in answers.items()
        }
        if opinions:
            scores = np.array([opinions[query] for query in queries[name]])
            found["verifier alone"] = Result(scores, Curve.of(dataset.labels, scores), probabilities=True)
        by_baseline = {
            baseline: Result(scores, Curve.of(dataset.labels, scores))
            for baseline, scores in _baselines(dataset, training[name], reasoner.smoothing.encoder).items()
        }
        by_method = {method: found.pop(method) for method in methods}
        evaluations[name] = Evaluation(dataset, form, by_method, by_baseline, found)
    return evaluations


def _baselines(dataset: Dataset, training: list[Pair] | None, encoder: str) -> dict[str, Scores]:
    # A user's file is its own dev split.
    found = baselines(dataset.pairs, None if training == dataset.pairs else training)
    if dataset.language is not ENGLISH:
        del found["lemma"], found["word-count"]
    return {"cosine": cosine(dataset.pairs, encoder), **found} if dataset.benchmark.is_local else found


def _ablations(reasoner: Reasoner, methods: Sequence[str]) -> dict[str, tuple[Reasoner, str]]:
    options: dict[str, Any] = {
        "lang": reasoner.language.code,
        "parser": reasoner.parser,
        "verifier": reasoner.verifier,
    }
    found = {}
    if reasoner.graphs and reasoner.smoothing.wordnet:
        plain = Reasoner(reasoner.graphs, smoothing=replace(reasoner.smoothing, wordnet=False), **options)
        found = {f"{method}, no WordNet": (plain, method) for method in methods if method != "exact"}
    if reasoner.graphs and "verified" in methods:
        found["verified, no graph"] = (Reasoner(**options), "verified")
    return found


def _result(dataset: Dataset, rows: list[Entailment]) -> Result:
    scores = np.array([row.score for row in rows], dtype=np.float64)
    return Result(
        scores,
        Curve.of(dataset.labels, scores),
        not_understood=sum(row.error is not None for row in rows),
        probabilities=rows[0].method == "verified",
        verdicts=Curve.of(dataset.labels, [row.entails for row in rows]),
    )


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
