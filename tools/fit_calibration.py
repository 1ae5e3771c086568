"""Fit the weights of `verified` on the dev splits, with the starter graph, and store them in the package.

    python tools/fit_calibration.py [--data DIR]

Run it again whenever the starter graph, the smoothing or the default verifier changes.
"""

import argparse
import json

import numpy as np
from sklearn.linear_model import LogisticRegression

from postulate.datasets.metrics import Curve
from postulate.datasets.readers import load
from postulate.eg import Graph
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.qa.inference import Judge
from postulate.qa.reader import Reader
from postulate.qa.verified import VerifiedJudge
from postulate.smoothing.calibration import WEIGHTS, Calibration
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verification import Verification, fused_signals

SETS = ["levy-holt", "levy-holt-directional", "ant", "ant-directional"]
"""The directional subsets repeat rows of the full sets, so the rows that teach direction count twice."""
PRECISION = 0.85
"""On Levy/Holt, at the threshold. Its labels are noisy: a claim entails itself in nine rows out of ten."""

TEXT = ["verifier", "verifier_cubed", "verifier_lead"]
CORPUS = ["smoothed", "route_lead", "generality", "negation_lead", "doubted"]
SIGNALS = {"corpus": CORPUS, "text": TEXT, "both": TEXT + CORPUS}


def fitted(table: np.ndarray, labels: np.ndarray, natural: np.ndarray) -> list[float]:
    """The weights, and last the bias. Repeated rows distort the base rate; the `natural` ones restore it."""
    ranking = LogisticRegression(max_iter=1000).fit(table, labels).coef_[0]
    scaling = LogisticRegression().fit(table[natural] @ ranking[:, None], labels[natural])
    return np.append(ranking * scaling.coef_[0], scaling.intercept_).round(3).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="A local copy of the benchmarks.")
    data = parser.parse_args().data
    rows = [(name, pair) for name in SETS for pair in load(name, "dev", data=data).pairs]
    labels = np.array([pair.entails for _, pair in rows])
    natural = np.array([not name.endswith("directional") for name, _ in rows])

    smoothed = Judge("smoothed", [Graph.starter()])
    judge = VerifiedJudge(smoothed, DEFAULT_VERIFIER)
    read = Reader(DEFAULT_PARSER).read_pairs([(pair.premise, pair.hypothesis) for _, pair in rows])
    cases, _ = judge.cases(read)
    opinions = judge.verification.opinions([case.sentences for case in cases])
    corpus = judge.verification.corpus_signals(cases)
    fused = fused_signals(corpus, *opinions)
    linked = np.array([case.lookup is not None for case in cases])

    models = {}
    for basis, names in SIGNALS.items():
        used, signals = linked | (basis == "text"), corpus if basis == "corpus" else fused
        table = np.column_stack([signals[name][used] for name in names])
        found = fitted(table, labels[used], natural[used])
        models[basis] = dict(zip([*names, "bias"], found, strict=True))

    found = Verification(smoothed.smoother, DEFAULT_VERIFIER, Calibration(1.0, models)).assess(cases)
    scores = np.array([each.probability for each in found])
    full = np.array([name == "levy-holt" for name, _ in rows])
    curve = Curve.of(labels[full], scores[full])
    threshold = round(float(curve.scores[curve.precision >= PRECISION].min()), 2)
    stored = json.dumps({"verifier": DEFAULT_VERIFIER, "threshold": threshold, "models": models}, indent=2)
    WEIGHTS.write_text(stored + "\n", encoding="utf-8")
    print(stored)


if __name__ == "__main__":
    main()
