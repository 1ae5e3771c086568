"""The query layer: entailments between statements, and answers with evidence."""

from .answers import Answer, Belief, Evidence, Profile, RelatedFact, Removed, Reply, StatedFact
from .display import Rows
from .inference import METHODS, Entailment
from .neighbourhood import Neighbourhood, Related
from .reasoner import Reasoner

__all__ = [
    "METHODS",
    "Answer",
    "Belief",
    "Entailment",
    "Evidence",
    "Neighbourhood",
    "Profile",
    "Reasoner",
    "Related",
    "RelatedFact",
    "Removed",
    "Reply",
    "Rows",
    "StatedFact",
]
