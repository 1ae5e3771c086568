"""The metrics, against scikit-learn, slow literal versions and figures worked out on paper."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from postulate.common import InputError
from postulate.datasets.metrics import METRICS, Curve, area, estimates

# Few distinct scores, so that ties are common.
ROWS = st.lists(
    st.tuples(st.booleans(), st.integers(-2, 6).map(lambda n: n / 6)), min_size=2, max_size=40
).filter(lambda rows: len({label for label, _ in rows}) == 2)


def measure(labels, scores):
    curve = Curve.of(labels, scores)
    return {name: metric(curve) for name, metric in METRICS.items()}


def literal(rows):
    true = [score for label, score in rows if label]
    false = [score for label, score in rows if not label]
    base_rate = len(true) / len(rows)
    points = []
    for threshold in sorted({score for _, score in rows}, reverse=True):
        accepted = [label for label, score in rows if score >= threshold]
        points.append((sum(accepted) / len(true), sum(accepted) / len(accepted)))
    steps = [(r - before, p) for (before, _), (r, p) in pairwise([(0, None), *points])]
    kept = [(r, p) for r, p in points if p >= 0.5]
    trapezoids = sum((r2 - r1) * (p1 + p2) / 2 for (r1, p1), (r2, p2) in pairwise(kept))
    return {
        "area": sum(gain * p for gain, p in steps if p >= 0.5),
        "hosseini_area": trapezoids,
        "hosseini_area_with_rectangle": trapezoids + (kept[0][0] * kept[0][1] if kept else 0),
        "average_precision": sum(gain * p for gain, p in steps),
        "normalised_area": sum(gain * max(p - base_rate, 0) for gain, p in steps) / (1 - base_rate),
        "roc_auc": sum((t > f) + (t == f) / 2 for t in true for f in false) / len(true) / len(false),
        "max_recall": sum(score > 0 for score in true) / len(true),
    }


@given(ROWS)
def test_every_metric_equals_its_literal_version(rows):
    assert measure(*zip(*rows, strict=True)) == pytest.approx(literal(rows))


@given(ROWS)
def test_metrics_agree_with_scikit_learn(rows):
    labels, scores = zip(*rows, strict=True)
    ours = measure(labels, scores)
    assert ours["average_precision"] == pytest.approx(sklearn.average_precision_score(labels, scores))
    assert ours["roc_auc"] == pytest.approx(sklearn.roc_auc_score(labels, scores))
    # The last point is scikit-learn's artificial one, at recall 0 and precision 1.
    precision, recall = (values[:-1] for values in sklearn.precision_recall_curve(labels, scores)[:2])
    kept = precision >= 0.5
    expected = sklearn.auc(recall[kept], precision[kept]) if kept.sum() > 1 else 0
    assert ours["hosseini_area"] == pytest.approx(expected)


def test_a_curve_that_dips_below_the_floor_and_recovers():
    # The points are (1/4, 1), (1/4, 1/3), (3/4, 3/5) and (1, 2/5).
    labels = [1, 0, 0, 1, 1, 1, 0, 0, 0, 0]
    scores = [1, 0.8, 0.8, 0.5, 0.5, 0, 0, 0, 0, 0]
    assert area(labels, scores) == pytest.approx(0.55)
    assert measure(labels, scores) == pytest.approx(
        {
            "area": 0.55,
            "hosseini_area": 0.4,
            "hosseini_area_with_rectangle": 0.65,
            "average_precision": 0.65,
            "normalised_area": 0.25 / 0.6,
            "roc_auc": 16 / 24,
            "max_recall": 0.75,
        }
    )


def test_a_constant_on_a_balanced_set_is_chance_in_every_resample():
    found = estimates(Curve.of([True, False] * 50, [1] * 100))
    assert found["area"] == found["roc_auc"] == (0.5, 0.5, 0.5)
    assert found["normalised_area"] == found["hosseini_area"] == (0, 0, 0)


def test_intervals_are_seeded_and_match_a_bootstrap_over_rows():
    random = np.random.default_rng(1)
    labels = np.arange(300) < 100
    scores = (random.normal(size=300) + 1.5 * labels).round(1)
    found = estimates(Curve.of(labels, scores))
    assert found == estimates(Curve.of(labels, scores))
    assert found != estimates(Curve.of(labels, scores), seed=1)

    def resample():
        return np.concatenate([random.choice(scores[:100], 100), random.choice(scores[100:], 200)])

    samples = [measure(labels, resample()) for _ in range(2000)]
    for name, estimate in found.items():
        expected = np.percentile([sample[name] for sample in samples], [2.5, 97.5])
        assert (estimate.low, estimate.high) == pytest.approx(expected, abs=0.015)
        assert estimate.low < estimate.value < estimate.high


@pytest.mark.parametrize(
    ("labels", "scores", "message"),
    [
        ([], [], "both true and false"),
        ([True, True], [0, 1], "both true and false"),
        ([True, False], [1], "2 labels and 1 scores"),
        ([True, False], [1, float("nan")], "not a number"),
    ],
)
def test_what_cannot_be_measured_is_refused(labels, scores, message):
    with pytest.raises(InputError, match=message):
        area(labels, scores)


def test_calibration_error_is_the_mean_gap_over_bins():
    labels = [True, True, False, False, False, True]
    curve = Curve.of(labels, [1.0, 0.9, 0.95, 0.0, 0.5, 0.5])
    assert curve.calibration_error() == pytest.approx((2.85 - 2) / 6)
    assert "calibration_error" not in estimates(curve, resamples=5)
    assert estimates(curve, probabilities=True, resamples=5)["calibration_error"].value > 0
