"""Answers that follow from a whole sentence, though from none of its triples."""
