"""Turns a Chinese parse into the tree that the rules read."""

from ...parse import Parse
from ..tree import Tree
from .nouns import with_compounds
from .repairs import repair
from .sentence import link_clauses
from .tokens import tokens_of
from .tree import ChineseTree


def prepare_chinese(parse: Parse, text: str, scheme: str) -> Tree:
    """`scheme` is "stanford", as in spaCy's models, or "universal"."""
    tokens = tokens_of(parse, text, scheme)
    repair(tokens)
    tree = ChineseTree(with_compounds(tokens, text), text)
    link_clauses(tree)
    return tree
