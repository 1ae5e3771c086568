"""What a build says: its facts and sentences, found by name, with their times and sources.

Begin with `store.Facts`. `times` dates a fact, `belief` weighs it, and `prose` writes it as a sentence.
"""
