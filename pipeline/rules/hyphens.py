"""A hyphenated noun as one phrase, where the parser has given its parts roles of their own."""

from .main_clause import make_nominal
from .tree import SUBJECTS, Tree

_NOUN_ROLES = frozenset([*SUBJECTS, "obj", "iobj", "obl", "obl:agent", "nmod", "attr", "appos", "conj"])
_LINKS = frozenset(["in", "of", "at"])
_PARTICLES = frozenset(["by", "up", "on"])


def join_hyphenated(tree: Tree) -> None:
    end = len(tree)
    for last in reversed(range(2, len(tree))):
        if last < end and (first := tree.hyphenated(last)) < last:
            end = first
            is_plain = all(map(str.isalpha, tree.words[first : last + 1 : 2])) and tree.cased[last].islower()
            is_common = tree.pos[first] not in ("VERB", "AUX", "PROPN") and not tree.entities[first]
            if is_plain and is_common and tree.labels[first] in _NOUN_ROLES:
                _join(tree, range(first, last + 1))


def _join(tree: Tree, parts: range) -> None:
    first, last, top = parts[0], parts[-1], min(parts, key=tree.depth)
    # The head of "mother-in-law" and of "runners-up" comes first, and that of "e-bike" last.
    is_head_first = (len(parts) == 5 and tree.words[first + 2] in _LINKS) or (
        tree.tags[first] == "NNS" and tree.words[last] in _PARTICLES
    )
    is_split = sum(tree.heads[word] not in parts for word in parts) > 1
    if tree.labels[top] in _NOUN_ROLES and (is_head_first or (is_split and tree.pos[last] == "NOUN")):
        head = first if is_head_first else last
        if top != head:
            tree.replace(top, head, "flat")
        tree.join(parts, head)
        make_nominal(tree, head)
        tree.lemmas[head] += "".join(tree.words[head + 1 : last + 1])
