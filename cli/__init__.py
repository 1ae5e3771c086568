"""The `postulate` command: thin shells over the library.

Begin with `main`, which lists the commands and the module of each. `output` is all that they print with, and
`reasoning` has the options that the queries share. A command imports the library inside its function, so
that `--help` stays quick.
"""
