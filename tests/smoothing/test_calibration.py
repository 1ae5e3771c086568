import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.smoothing.calibration import WEIGHTS, shipped_calibration
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verification import text_signals

log_odds = st.floats(-50, 50)


def test_the_weights_are_for_the_default_verifier():
    assert json.loads(WEIGHTS.read_bytes())["verifier"] == DEFAULT_VERIFIER
    assert 0.5 < shipped_calibration().threshold < 0.9


@given(st.sampled_from(["corpus", "text", "both"]), st.randoms())
def test_a_probability_is_the_logistic_function_of_the_weighted_sum(basis, random):
    weights = shipped_calibration().models[basis]
    signals = {name: random.uniform(-3, 3) for name in weights} | {"bias": 1}
    expected = 1 / (1 + math.exp(-sum(weights[name] * signals[name] for name in weights)))
    columns = {name: np.array([value]) for name, value in signals.items()}
    assert shipped_calibration().probability(basis, columns) == pytest.approx([expected])


@given(log_odds, log_odds, st.floats(0, 10))
def test_a_surer_verifier_raises_a_score_and_a_surer_reverse_lowers_it(forward, backward, more):
    signals = text_signals(
        np.array([forward, forward + more, forward]), np.array([backward, backward, backward + more])
    )
    plain, surer, reversed_ = shipped_calibration().probability("text", signals)
    assert 0 < reversed_ <= plain <= surer < 1
