"""Predicting a model's factual errors from its attention."""
