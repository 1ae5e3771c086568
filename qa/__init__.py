"""The query layer: entailments between statements, and answers with evidence."""

from .answers import Answer, Belief, Evidence, RelatedFact, Removed, Reply
from .inference import METHODS, Entailment
from .reasoner import Reasoner, Related

__all__ = [
    "METHODS",
    "Answer",
    "Belief",
    "Entailment",
    "Evidence",
    "Reasoner",
    "Related",
    "RelatedFact",
    "Removed",
    "Reply",
]
