"""A score for a pair that the graph lacks: WordNet, neighbours and verification."""

from .settings import SMOOTHING_PRESETS, SmoothingSettings

__all__ = ["SMOOTHING_PRESETS", "SmoothingSettings"]
