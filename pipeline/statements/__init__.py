"""Reads a sentence, or a subject, predicate and object, as claims: for queries and for users' own triples."""
