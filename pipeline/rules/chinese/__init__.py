"""Turns a Chinese parse into the tree that the rules read.

In order: `tokens` gives each word a letter, `repairs` mends the tags, `nouns` joins compounds, and `sentence`
links what `clause` reads. Words such as negations get English glosses from `words`, so the same rules apply.
"""

from ....smoothing.simplified import simplified
from ...parse import Parse
from ..tree import Tree
from .nouns import with_compounds
from .repairs import repair
from .sentence import link_clauses
from .tokens import tokens_of
from .tree import ChineseTree


def prepare_chinese(parse: Parse, text: str, scheme: str) -> Tree:
    """`scheme` is "stanford", as in spaCy's models, or "universal"."""
    plain = simplified(text)
    tokens = tokens_of(parse._replace(words=[*map(simplified, parse.words)]), plain, scheme)
    repair(tokens)
    tree = ChineseTree(with_compounds(tokens, plain), text)
    link_clauses(tree)
    return tree
