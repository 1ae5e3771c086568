"""Turns a Chinese parse into the tree that the rules read."""

from ...parse import Parse
from ..tree import Tree


def prepare_chinese(parse: Parse, text: str, scheme: str) -> Tree:
    """`scheme` is "stanford" or "universal"."""
    return Tree(parse, text)
