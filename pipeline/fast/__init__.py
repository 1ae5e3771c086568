"""Runs the weights of spaCy's small convolutional models on arrays, several times as fast as spaCy does.

The arithmetic stays in float32, so the parses are spaCy's own but for ties in the last digits. A paragraph's
parse does not depend on what else is in its batch, even in those digits.
"""
