"""A score for a pair that the graph lacks: WordNet, neighbours and verification.

Begin with `smoother.Smoother`, which finds `routes` through the stand-ins of `wordnet` and `stand_ins`, and
adds them up in `weighing`. `verification` joins that score to an NLI model's. `bridge` does the smoother's
work for Chinese, by way of English. `sentences` writes a predicate as a sentence, and `runtime` runs the
models.
"""

from .settings import SMOOTHING_PRESETS, SmoothingSettings

__all__ = ["SMOOTHING_PRESETS", "SmoothingSettings"]
