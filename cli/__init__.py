"""The `postulate` command: thin shells over the library."""
