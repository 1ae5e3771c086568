"""Sentences that cannot break their constraints, from a decision diagram of a corpus's n-grams."""

from .checker import Checker
from .constraints import PRESETS, Constraints
from .corpus import Corpus
from .diagram import TooLargeError
from .fonts import Font, Lines
from .generator import Choice, Generation, Sentence, choose, generate
from .solutions import NoSolutionError, Solutions

__all__ = [
    "PRESETS",
    "Checker",
    "Choice",
    "Constraints",
    "Corpus",
    "Font",
    "Generation",
    "Lines",
    "NoSolutionError",
    "Sentence",
    "Solutions",
    "TooLargeError",
    "choose",
    "generate",
]
