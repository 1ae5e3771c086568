"""Embeddings in which containment is entailment."""

from .learning import Learned, learn_geometry
from .measuring import Comparison
from .model import Containment, Geometry

__all__ = ["Comparison", "Containment", "Geometry", "Learned", "learn_geometry"]
