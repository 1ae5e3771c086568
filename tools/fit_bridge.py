"""Fits the weights and the threshold of Chinese smoothing to the dev half of `invented-zh`.

    python tools/fit_bridge.py [--index]

With --index, it first embeds the English starter's commonest relations with the Chinese encoder. Run it with
that after the English starter or the encoder has changed, and without it after the Chinese starter has.
"""

import argparse
import json
import random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from postulate.datasets.readers import load
from postulate.eg import Graph
from postulate.qa import Reasoner
from postulate.qa.inference import Judge
from postulate.qa.reader import Reader
from postulate.smoothing.bridge import WEIGHTS, BridgedSmoother, scores_of
from postulate.smoothing.calibration import Basis, Calibration, Columns
from postulate.smoothing.edges import reverse_of
from postulate.smoothing.languages import CHINESE
from postulate.smoothing.lookup import Lookup
from postulate.smoothing.neighbours import write_index
from postulate.smoothing.translation import ENGLISH_INDEX

SIGNALS: dict[Basis, list[str]] = {
    "related": [
        "either_edge", "edge_gap", "either_link", "sameness", "opposite", "generality_gap", "state",
        "nearness", "shared_character", "either_own_edge",
    ],
    "directed": ["edge_lead", "link_lead", "generality_lead", "sameness", "nearness", "own_edge_lead"],
}  # fmt: skip
INDEXED_RELATIONS = 4000
CHANCE_PAIRS = 150
"""Most facts have nothing to do with a question, so dev's relations are also paired at random, as false."""
PRECISION = 0.85
"""The threshold is the lowest at which held-out dev pairs have this."""
FOLDS, LOOSENESS = 6, 5.0


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the weights of Chinese smoothing.")
    parser.add_argument("--index", action="store_true", help="also embed the English relations again")
    if parser.parse_args().index:
        write_index(Graph.starter(), ENGLISH_INDEX, most=INDEXED_RELATIONS, encoder=CHINESE.encoder)
    reasoner = Reasoner.open(lang=CHINESE.code)
    lookups, labels = _dev_lookups()
    is_dev = np.arange(len(lookups) + 2 * CHANCE_PAIRS) < len(lookups)
    lookups += _by_chance(lookups)
    labels = np.append(labels, np.zeros(2 * CHANCE_PAIRS, bool))
    signals = BridgedSmoother(reasoner.graphs, reasoner.smoothing).signals(lookups)

    # Each pair is followed by its reverse, and the two stay in one fold.
    held_out, folds = np.zeros(len(labels)), np.arange(len(labels)) // 2 % FOLDS
    for fold in range(FOLDS):
        held_out[folds == fold] = scores_of(_fitted(signals, labels, folds != fold), signals)[folds == fold]
    order = np.argsort(-held_out[is_dev])
    precisions = np.cumsum(labels[order]) / np.arange(1, len(order) + 1)
    threshold = round(float(held_out[order[np.flatnonzero(precisions >= PRECISION)[-1]]]), 2)
    models = _fitted(signals, labels, np.ones(len(labels), bool)).models
    WEIGHTS.write_text(json.dumps({"threshold": threshold, "models": models}, indent=1) + "\n", "utf-8")
    for name, rows in (("all", is_dev), ("one-way", labels != _reversed(labels))):
        precision = average_precision_score(labels[rows], held_out[rows])
        print(f"Cross-validated average precision, {name} pairs: {precision:.3f}")
    print(f"{WEIGHTS}: threshold {threshold}")


def _dev_lookups() -> tuple[list[Lookup], np.ndarray]:
    pairs, reader = load("invented-zh").pairs, Reader(CHINESE.parser, CHINESE)
    read = reader.read_pairs([(pair.premise, pair.hypothesis) for pair in pairs[::2]])
    lookups, labels = [], []
    for at, pair in enumerate(read):
        is_read = not any(isinstance(side, Exception) for side in pair[:2])
        lookup = Judge("exact", []).signals([pair[:2]])[0].lookup if is_read else None  # pyright: ignore
        if lookup and not lookup.is_identity:
            lookups += [lookup, reverse_of(lookup)]
            labels += [pairs[2 * at].entails, pairs[2 * at + 1].entails]
    return lookups, np.array(labels)


def _by_chance(lookups: list[Lookup]) -> list[Lookup]:
    relations, chance = sorted({lookup.premise for lookup in lookups}), random.Random(0)
    pairs = [chance.sample(relations, 2) for _ in range(CHANCE_PAIRS)]
    return [Lookup(*pair[::order], None, False) for pair in pairs for order in (1, -1)]


def _reversed(labels: np.ndarray) -> np.ndarray:
    return labels.reshape(-1, 2)[:, ::-1].ravel()


def _fitted(signals: Columns, labels: np.ndarray, rows: np.ndarray) -> Calibration:
    """Its threshold leaves the chances as they are."""
    related = labels | _reversed(labels)
    targets = {"related": (related, rows), "directed": (labels, rows & related)}
    models: dict[Basis, dict[str, float]] = {}
    for basis, names in SIGNALS.items():
        wanted, own = targets[basis]
        table = np.column_stack([signals[name] for name in names])
        model = LogisticRegression(C=LOOSENESS, max_iter=1000).fit(table[own], wanted[own])
        weights = zip([*names, "bias"], np.append(model.coef_, model.intercept_).tolist(), strict=True)
        models[basis] = {name: round(weight, 3) for name, weight in weights}
    return Calibration(0.5, models)


if __name__ == "__main__":
    main()
