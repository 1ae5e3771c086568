"""The query layer: entailments between statements, and answers with evidence.

Begin with `Reasoner`. For a pair, it has `reader` read the two and `inference` and `verified` judge them. A
question goes from `questions` to `answering`, which draws on `facts`, `rules` and `sentences`.
"""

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
