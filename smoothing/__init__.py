"""Words and predicates beyond the graph: the lexicon, and the writer of a predicate as a sentence."""
