"""SAT-Probe: a sparse logistic regression from the attention to a constraint to the chance of an error."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from os import PathLike
from typing import Self, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from ...common import InputError
from ...pipeline.saving import full_path
from ..saving import drafted, require_writable
from .attention import AttentionReader, Feature, Model, Prompt, Reading
from .facts import span_of

FORMAT = "postulate-probe-1"
FOLDS = 5
_STRENGTHS = (0.01, 0.03, 0.1, 0.3, 1.0)
# Attention spans orders of magnitude, so the probe takes its logarithm. This keeps that finite.
_FLOOR = 1e-6
_LARGEST_FILE = 10_000_000


@dataclass(frozen=True)
class Regression:
    """The log odds of an error. `c` is scikit-learn's inverse of the L1 penalty."""

    weights: tuple[float, ...]
    bias: float
    c: float

    @classmethod
    def fit(cls, inputs: NDArray, wrong: NDArray[np.bool_], subjects: Sequence[str]) -> Self:
        """The penalty is chosen by cross-validation, in which a subject stays within one fold."""
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import log_loss, make_scorer
        from sklearn.model_selection import GridSearchCV, StratifiedGroupKFold

        mean, spread = inputs.mean(0), inputs.std(0)
        spread[spread < _FLOOR] = 1
        # liblinear penalises the intercept too, unless it is scaled up.
        learner = LogisticRegression(
            l1_ratio=1, solver="liblinear", intercept_scaling=10, tol=1e-3, max_iter=1000, random_state=0
        )
        # The labels are named because a small fold may hold only one.
        loss = make_scorer(
            log_loss, response_method="predict_proba", greater_is_better=False, labels=[False, True]
        )
        search = GridSearchCV(learner, {"C": _STRENGTHS}, scoring=loss, cv=StratifiedGroupKFold(FOLDS))
        best = search.fit((inputs - mean) / spread, wrong, groups=subjects).best_estimator_
        weights = best.coef_[0] / spread
        return cls(tuple(weights.tolist()), float(best.intercept_[0] - weights @ mean), best.C)

    def __call__(self, inputs: NDArray) -> NDArray[np.float64]:
        return expit(inputs @ np.array(self.weights) + self.bias)


@dataclass(frozen=True)
class Risk:
    """The chance that the reply fails a constraint: by attention alone, and with the model's confidence."""

    constraint: str
    probe: float
    combined: float


@dataclass(frozen=True)
class Prediction:
    reply: str
    confidence: float
    constraints: list[Risk]


@dataclass(frozen=True)
class Probe:
    """Each regression has a weight for every head, layer by layer. `combined` ends with that of confidence.

    >>> probe = Probe.load("probe.json")  # doctest: +SKIP
    >>> probe.predict("openai-community/gpt2", "Oslo is the capital of", ["Oslo"])  # doctest: +SKIP
    """

    model: str
    fingerprint: str
    feature: Feature
    attention: Regression
    combined: Regression

    @classmethod
    def fit(
        cls,
        reader: AttentionReader,
        feature: Feature,
        readings: Sequence[Reading],
        wrong: NDArray[np.bool_],
        subjects: Sequence[str],
    ) -> Self:
        inputs = _inputs(readings, feature)
        attention, combined = (Regression.fit(each, wrong, subjects) for each in (inputs[:, :-1], inputs))
        return cls(reader.model.name, reader.fingerprint, feature, attention, combined)

    def risks(self, readings: Sequence[Reading]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """By attention alone and combined, for each constraint of each reading in turn."""
        inputs = _inputs(readings, self.feature)
        if inputs.shape[1] != len(self.combined.weights):
            raise InputError("This probe does not have a weight for each head of the model. Fit it again.")
        return self.attention(inputs[:, :-1]), self.combined(inputs)

    def predict(
        self, model: Model, prompt: str, constraints: Sequence[str], *, device: str | None = None
    ) -> Prediction:
        """Let the model finish its sentence, and judge each constraint: words of the prompt, as written."""
        if isinstance(constraints, str) or not constraints:
            raise InputError("Give a list of constraints: the words of the prompt that the reply must fit.")
        for constraint in constraints:
            span_of(constraint, prompt)  # Refuse a misspelling before the model is loaded.
        reader = AttentionReader(model, device)
        if reader.fingerprint != self.fingerprint:
            raise InputError(
                f"This probe was fitted on {self.model}, and {reader.model.name} has other weights. "
                "Name that model, or fit a probe on this one."
            )
        [reading] = reader.read([Prompt(prompt, constraints)], lambda _, reply: not _has_ended(reply))
        risks = map(Risk, constraints, *(each.tolist() for each in self.risks([reading])))
        return Prediction(reading.reply, float(np.exp(reading.log_confidence)), list(risks))

    def save(self, path: str | PathLike[str]) -> None:
        """As JSON, whole or not at all. Only an earlier probe is replaced."""
        check_destination(path)
        with drafted(path) as draft:
            draft.write_text(json.dumps({"format": FORMAT} | asdict(self)) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        try:
            with full_path(path).open("rb") as file:
                saved = json.loads(file.read(_LARGEST_FILE))
            attention, combined = (
                Regression(tuple(map(float, part["weights"])), float(part["bias"]), float(part["c"]))
                for part in (saved["attention"], saved["combined"])
            )
            if (
                saved["format"] == FORMAT
                and saved["feature"] in get_args(Feature)
                and len(combined.weights) == len(attention.weights) + 1
                and np.isfinite([*attention.weights, attention.bias, *combined.weights, combined.bias]).all()
            ):
                return cls(saved["model"], saved["fingerprint"], saved["feature"], attention, combined)
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}. Check the path.") from error
        except (LookupError, RecursionError, TypeError, ValueError):
            pass
        raise InputError(f"{path} is not a probe of this version. Make one with `postulate lm probe --save`.")


def check_destination(path: str | PathLike[str]) -> None:
    """Refuse a probe's name before the work of fitting is done."""
    require_writable(path)
    if os.path.exists(full_path(path)):  # noqa: PTH110 (it does not raise for a name that is too long)
        try:
            Probe.load(path)
        except InputError:
            raise InputError(f"{path} exists and is not a probe. Choose another name.") from None


def _inputs(readings: Sequence[Reading], feature: Feature) -> NDArray[np.float64]:
    return np.array(
        [
            np.append(np.log(heads.astype(float) + _FLOOR), reading.log_confidence)
            for reading in readings
            for heads in reading.features[feature]
        ]
    )


def _has_ended(reply: str) -> bool:
    return re.search(r"\w.*[.!?。\n]", reply) is not None
