"""The index in which a build's facts and sentences are looked up: its files, and how they are written.

Begin with `reader`. `writer` makes the files, `arrays` and `records` are their two layouts, and `spelling`
gives the keys under which names and words are listed.
"""
