"""Predicting a model's factual errors from its attention."""

from .facts import Fact, lama_facts, read_facts
from .probe import Prediction, Probe, Risk
from .study import Study, study_errors

__all__ = ["Fact", "Prediction", "Probe", "Risk", "Study", "lama_facts", "read_facts", "study_errors"]
