"""The query layer: entailments between statements, and answers with evidence."""

from .answers import Answer, Evidence, Reply
from .inference import METHODS, Entailment
from .reasoner import Reasoner, Related

__all__ = ["METHODS", "Answer", "Entailment", "Evidence", "Reasoner", "Related", "Reply"]
