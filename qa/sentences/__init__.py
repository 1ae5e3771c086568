"""Answers that follow from a whole sentence, though from none of its triples.

Begin with `route`. It has `proposals` find sentences and rank their `candidates`, and puts the best to
the `guards` and the verifier.
"""
