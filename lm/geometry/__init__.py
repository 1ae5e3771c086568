"""Embeddings in which containment is entailment."""
