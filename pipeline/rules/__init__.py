"""The rules that read binary relations from a parse."""

from itertools import chain, islice

from ..parse import Parse
from .clauses import clause_mentions
from .clear_labels import convert_clear_labels
from .mention import Mention
from .names import merge_names
from .nouns import noun_mentions
from .repairs import repair
from .stance import Attitudes
from .tree import Tree

MOST_MENTIONS = 200
"""In one sentence. Two long lists multiply, and the hundredth pair of them teaches nothing."""


def prepare(parse: Parse, text: str) -> Tree:
    """The tree of a sentence, given the paragraph as it is written."""
    tree = Tree(parse, text)
    convert_clear_labels(tree)
    repair(tree)
    merge_names(tree)
    return tree


def read_mentions(tree: Tree) -> list[Mention]:
    attitudes = Attitudes(tree)
    return list(
        islice(chain(clause_mentions(tree, attitudes), noun_mentions(tree, attitudes)), MOST_MENTIONS)
    )
