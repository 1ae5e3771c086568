"""Reads a sentence, or a subject, predicate and object, as claims: for queries and for users' own triples.

Begin with `claims`, which has the records. `sentence_reader` reads whole sentences, and `part_reader` those
that come in three parts or that `splitting` divides. The `chinese_` modules do the same for Chinese.
"""
