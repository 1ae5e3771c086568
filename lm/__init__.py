"""Holding a language model to the facts and rules. Import each part from its own module: most load torch."""
