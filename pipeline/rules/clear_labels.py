"""From the ClearNLP labels of spaCy's English models to those that the rules read."""

from .tree import NOMINAL, Tree

_RENAMED = {
    "ROOT": "root",
    "acomp": "attr",
    "auxpass": "aux:pass",
    "csubjpass": "csubj",
    "dative": "iobj",
    "dobj": "obj",
    "neg": "advmod",
    "nmod": "compound",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "attr",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_COMPLEMENTS = ("pobj", "pcomp", "obl", "nmod")


def convert_clear_labels(tree: Tree) -> None:
    labels = tree.labels = list(map(_RENAMED.get, tree.labels, tree.labels))
    # From the right, so that in "out of Oslo" the inner preposition has given way before the outer one.
    for word in range(len(tree) - 1, -1, -1):
        label = labels[word]
        if label == "aux" and tree.words[word] == "to":
            labels[word] = "mark"
        elif label in ("prep", "agent") or (tree.pos[word] == "ADP" and tree.children[word]):
            _lower_preposition(tree, word)
        elif label == "pcomp" and tree.pos[word] == "ADP":
            labels[word] = "case"


def _lower_preposition(tree: Tree, preposition: int) -> None:
    """Put the preposition's object in its place, with the preposition as its marker."""
    complements = [child for child in tree.dependents(preposition, *_COMPLEMENTS) if tree.pos[child] != "ADP"]
    label, head = tree.labels[preposition], tree.heads[preposition]
    if not complements:
        if label in ("prep", "agent"):
            tree.labels[preposition] = "stranded"
        return
    complement = complements[0]
    is_clause = tree.labels[complement] in ("pcomp", "obl") and tree.pos[complement] in ("VERB", "AUX")
    on_noun = tree.pos[head] in NOMINAL
    if label == "agent" and not is_clause:
        label = "obl:agent"
    elif label not in ("conj", "root", "pcomp"):
        label = ("acl" if on_noun else "advcl") if is_clause else ("nmod" if on_noun else "obl")
    elif label == "pcomp":
        label = "obl"
    tree.labels[preposition] = label
    tree.replace(preposition, complement, "mark" if is_clause else "case")
    for child in list(tree.children[preposition]):
        if child in complements or (tree.labels[child] in _COMPLEMENTS and tree.has(child, "case")):
            # "from Oslo to Bergen": the second phrase is the first one's sister.
            tree.attach(child, complement if head == preposition else head, "nmod" if on_noun else "obl")
        else:
            joins_marker = (
                tree.words[child] in ("instead", "rather", "because") or tree.labels[child] == "case"
            )
            tree.attach(child, complement, tree.labels[preposition] if joins_marker else tree.labels[child])
