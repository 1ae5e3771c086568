"""Predicates, triples and the entailment graph."""

from .predicate import THING, Predicate, Slot, relation_name, slots_of
from .triple import Stance, Triple, triple_table

__all__ = ["THING", "Predicate", "Slot", "Stance", "Triple", "relation_name", "slots_of", "triple_table"]
