"""From the labels of Universal Dependencies, for English, to the tree that the rules read.

Beyond the two changes that `tree` names, that tree hangs each member of a list from the one before it, with
the conjunction, and has a name's last word as its head.
"""

from bisect import bisect
from itertools import pairwise

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import ADVERB_PARTICLES
from . import english
from .moods import is_finite
from .names import is_title
from .tree import ANY_SUBJECT, AUXILIARY_LABELS, NOMINAL, SUBJECTS, Tree

_KEPT = (
    "acl acl:relcl advcl advmod amod appos aside aux aux:pass case cc cc:preconj ccomp compound compound:prt "
    "conj cop csubj det expl fixed flat iobj mark nmod nmod:poss nsubj nsubj:outer nsubj:pass nummod obj obl "
    "obl:agent obl:unmarked parataxis punct root xcomp"
)
_LABELS = {
    **{label: label for label in _KEPT.split()},
    **dict.fromkeys(["obl:tmod", "obl:npmod", "nmod:tmod", "nmod:npmod", "nmod:unmarked"], "obl:unmarked"),
    "advcl:relcl": "acl:relcl",
    "csubj:outer": "nsubj:outer",
    "flat:name": "flat:name",
    "goeswith": "compound",
    "nmod:desc": "compound",
    # Version 1
    "auxpass": "aux:pass",
    "csubjpass": "csubj",
    "dobj": "obj",
    "mwe": "fixed",
    "name": "flat",
    "neg": "advmod",
    "nmod:agent": "obl:agent",
    "nsubjpass": "nsubj:pass",
}
"""Any other label loses its subtype, and one that is still unknown becomes `dep`."""
_OF_THE_CLAUSE = frozenset([*ANY_SUBJECT, *AUXILIARY_LABELS, "mark", "parataxis", "dep"])
"""What always goes from a predicate to its copula."""
_ADJUNCTS = frozenset(["advcl", "advmod", "obl", "obl:unmarked", "punct", "ccomp", "cc", "cc:preconj"])
_WITH_A_SUBJECT = word_set("believe consider find get have hear keep let make see watch")
"""In "saw Ada leave" and "made Ada rich" Ada is no object."""
_DEGREES = word_set("very so too quite rather more most less least as pretty much far well somewhat how")
_OF_TIME = word_set(
    "initially currently previously formerly usually originally recently finally actually generally"
)
"""Other adverbs in -ly belong to the adjective that they stand before."""
_FREE_RELATIVES = word_set("what whatever whoever where how")
_AS_CLAUSE = {"nsubj": "csubj", "nsubj:pass": "csubj", "obl": "advcl", "advmod": "advcl", "nmod": "acl"}
_PAIRED = frozenset("()[]")


def convert_universal_labels(tree: Tree) -> None:
    masked = {
        word
        for first, last in (*tree.names.values(), *tree.dates.values())
        for word in range(first, last + 1)
    }
    tree.labels = [_LABELS.get(label) or _LABELS.get(label.partition(":")[0], "dep") for label in tree.labels]
    words = range(len(tree))
    for word in words:
        if _is_part_of_name(tree, word):
            tree.pos[word], tree.tags[word] = "PROPN", "NNPS" if tree.tags[word] == "NNPS" else "NNP"
            tree.labels[word] = "compound" if tree.labels[word] == "amod" else tree.labels[word]
        if tree.has(word, "fixed"):
            _spread_fixed(tree, word)
        if word not in masked and tree.has(word, "flat", "flat:name"):
            _head_name_by_last(tree, word)
    for word in words:
        if tree.has(word, "cop"):
            _raise_copula(tree, word)
    for word in words:
        if tree.has(word, "conj"):
            _chain_conjuncts(tree, word)
    for word in words:
        _relabel(tree, word)
    _raise_marks(tree)


def _is_part_of_name(tree: Tree, word: int) -> bool:
    """Universal Dependencies has adjectives in "United States" and "Northern Algeria"."""
    text, head = tree.words[word], tree.heads[word]
    if tree.cased[word].islower() or tree.tags[word] in ("NNP", "NNPS"):
        return not tree.cased[word].islower()
    if tree.pos[word] == "NOUN":
        # The capital of a first word says nothing, unless a name goes on from it.
        opens_name = tree.words[1:2] == ["of"] and "".join(tree.cased[2:3]).istitle()
        return tree.cased[word].istitle() and (tree.words[word - 1][-1] in ",." if word else opens_name)
    if tree.pos[word] != "ADJ" or tree.labels[word] != "amod" or not word < head:
        return False
    is_before_name = all(cased[0].isupper() for cased in tree.cased[word : head + 1])
    if is_before_name and text in lexicon().demonyms:
        # "Roman Empire", but not "French President"
        is_common = lexicon().is_common_word(tree.words[head])
        return tree.tags[head] == "NNPS" or (is_common and not is_title(tree, head))
    return is_before_name and (word > 0 or text.endswith("ern") or tree.tags[head] == "NNPS")


def _spread_fixed(tree: Tree, first: int) -> None:
    """Each word of "because of" is a marker, and the conjunction of "rather than" is "than"."""
    label, rest = tree.labels[first], tree.dependents(first, "fixed")
    if label in ("case", "mark"):
        for word in rest:
            tree.attach(word, tree.heads[first], label)
        if tree.words[first] == "such":
            tree.labels[first] = "amod"
        return
    for word in rest:
        tree.labels[word] = "advmod"
    if label == "cc":
        tree.replace(first, rest[-1], "advmod")


def _head_name_by_last(tree: Tree, first: int) -> None:
    *others, last = parts = tree.dependents(first, "flat", "flat:name")
    for word in parts:
        tree.labels[word] = "compound"
    if last < first:
        return
    if tree.cased[last].isupper() and tree.pos[last] in ("NUM", "ADJ", "X"):
        tree.pos[last], tree.tags[last] = "PROPN", "NNP"
    if tree.pos[last] == "NUM":
        tree.labels[last] = "nummod"
        return
    tree.replace(first, last, "compound")
    for child in list(tree.children[first]):
        # In "former President Ada Lind" the adjective stays with the title.
        if child in others or child > first or tree.labels[child] not in ("amod", "compound"):
            tree.attach(child, last, tree.labels[child])


def _raise_copula(tree: Tree, predicate: int) -> None:
    copula, *inner = tree.dependents(predicate, "cop")
    outer = tree.dependents(predicate, "nsubj:outer")
    # "The plan is to buy Saab": what follows the copula is a clause with words of its own.
    is_clause = bool(outer or inner) or (tree.pos[predicate] == "VERB" and copula < predicate)
    moved = [
        child
        for child in tree.children[predicate]
        if child != copula
        and (
            child < copula
            or (child < predicate and tree.words[child] in ("not", "n't") and child == copula + 1)
            if is_clause
            else _is_of_clause(tree, child, predicate, copula)
        )
    ]
    tree.replace(predicate, copula, "attr")
    tree.pos[copula] = "AUX"
    for child in moved:
        tree.attach(child, copula, "nsubj" if child in outer else tree.labels[child])
    if inner:
        tree.labels[predicate] = "ccomp"
        _raise_copula(tree, predicate)
    elif is_clause:
        tree.labels[predicate] = "ccomp" if tree.has(predicate, *ANY_SUBJECT) else "xcomp"
    elif tree.pos[predicate] != "ADJ" and tree.marker(predicate):
        tree.labels[predicate] = "obl"
    elif tree.pos[predicate] in ("ADV", "ADP"):
        tree.labels[predicate] = "advmod"


def _is_of_clause(tree: Tree, child: int, predicate: int, copula: int) -> bool:
    label = tree.labels[child]
    if label in _OF_THE_CLAUSE or label == "nsubj:outer":
        return True
    if label == "conj":
        return tree.pos[child] in ("VERB", "AUX") or tree.has(child, "cop", *ANY_SUBJECT)
    if label not in _ADJUNCTS:
        return False
    if child < copula:
        return True
    is_adjective, text = tree.pos[predicate] == "ADJ", tree.words[child]
    if child < predicate:
        # "is not a judge" and "is often late", but not "is very rich"
        if any(child < word < predicate for word in tree.dependents(predicate, "det", "case", "nmod:poss")):
            return True
        is_manner = text.endswith("ly") and text not in english.HEDGES and text not in _OF_TIME
        return label == "advmod" and not (text in _DEGREES or is_manner)
    # An adjective keeps what completes it: "dependent on gas", "sure that it won".
    is_set_off = tree.words[tree.opening(child) - 1] == ","
    is_setting = label == "obl:unmarked" or (label == "advmod" and text != "enough")
    is_setting |= not english.CIRCUMSTANTIAL.isdisjoint(tree.marker(child))
    return not is_adjective or is_set_off or is_setting or (label == "advcl" and is_finite(tree, child))


def _chain_conjuncts(tree: Tree, first: int) -> None:
    members = [first, *(word for word in tree.dependents(first, "conj") if word > first)]
    if tree.pos[first] == tree.pos[members[-1]] == "VERB":
        # The object of "designs and sells chips" hangs from the verb that it follows.
        for shared in tree.dependents(first, "obj", "obl", "obl:agent", "xcomp", "ccomp"):
            if shared > members[-1]:
                tree.attach(shared, members[-1], tree.labels[shared])
    for before, member in pairwise(members):
        tree.attach(member, before, "conj")
        for conjunction in tree.dependents(member, "cc"):
            if conjunction < member:
                tree.attach(conjunction, before, "cc")


def _raise_marks(tree: Tree) -> None:
    """Hang each mark from the lowest word above both its neighbours, so that no phrase ends in one."""
    solid = [word for word, label in enumerate(tree.labels) if label != "punct"]
    for mark, label in enumerate(tree.labels):
        if label != "punct" or tree.children[mark] or tree.words[mark] in _PAIRED or not solid:
            continue
        place = bisect(solid, mark)
        paths = [tree.path_to_root(word) for word in solid[max(place - 1, 0) : place + 1]]
        if len(paths) == 1:
            tree.attach(mark, paths[0][-1], "punct")
        elif tree.words[mark] != '"' or tree.pos[tree.heads[mark]] in ("VERB", "AUX"):
            tree.attach(mark, next(word for word in paths[0] if word in paths[1]), "punct")


def _relabel(tree: Tree, word: int) -> None:
    label, head, pos = tree.labels[word], tree.heads[word], tree.pos[word]
    on_verb = tree.pos[head] in ("VERB", "AUX")
    if label == "acl:relcl" and tree.words[head] in _FREE_RELATIVES:
        _open_free_relative(tree, word, head)
    elif label == "amod" and pos == "NOUN":
        tree.labels[word] = "compound"
    elif label == "nsubj:outer":
        tree.labels[word] = "nsubj"
    elif label in ("obl", "nmod") and pos == "ADP":
        tree.labels[word] = "stranded"
    elif label in ("obl", "nmod") and not tree.has(word, "case"):
        tree.labels[word] = "obl:unmarked" if word > head or on_verb else "compound"
    elif label in ("obl", "nmod"):
        tree.labels[word] = "nmod" if tree.pos[head] in NOMINAL else "obl"
    elif label == "case" and word > head and pos == "ADP" and tree.words[head] in english.RELATIVE_PRONOUNS:
        tree.attach(word, tree.heads[head], "stranded")
    elif label == "iobj" and not tree.has(head, "obj"):
        tree.labels[word] = "obj"
    elif label == "xcomp":
        _settle_complement(tree, word, head)
    elif (
        label == "obl:unmarked"
        and pos == tree.pos[head] == "PROPN"
        and tree.words[head + 1 : head + 2] == [","]
    ):
        # "Plano, Texas"
        tree.labels[word] = "appos" if tree.words[word] not in english.TIME_WORDS else label
    elif label == "advmod" and word == head + 1 and tree.words[word] in ADVERB_PARTICLES:
        if tree.pos[head] == "VERB" and tree.pos[word + 1 : word + 2] == ["ADP"]:
            tree.labels[word] = "compound:prt"
    elif label == "expl":
        _settle_placeholder(tree, word, head)
    elif label == "parataxis" and word > head == tree.heads[head] and _is_trailing_report(tree, word):
        tree.replace(head, word, "ccomp")
    elif label == "parataxis" and on_verb and word > head and tree.has(word, *SUBJECTS):
        # What is left as parataxis is taken for a remark on the main clause, such as "he fears".
        if tree.lemmas[word] not in english.TAKING_CLAUSES and {";", ":"} & {*tree.words[head:word]}:
            tree.labels[word] = "conj"


def _open_free_relative(tree: Tree, verb: int, pronoun: int) -> None:
    """In "knows what Ada bought" the clause is the complement, and the pronoun a part of it."""
    is_subject = not tree.has(verb, *ANY_SUBJECT)
    tree.replace(pronoun, verb, "advmod" if tree.pos[pronoun] == "ADV" else "nsubj" if is_subject else "obj")
    if tree.heads[verb] != verb and tree.labels[verb] != "conj":
        tree.labels[verb] = _AS_CLAUSE.get(tree.labels[verb], "ccomp")
    for child in list(tree.children[pronoun]):
        tree.attach(child, verb, "mark" if tree.labels[child] == "case" else tree.labels[child])


def _settle_complement(tree: Tree, word: int, verb: int) -> None:
    objects = [child for child in tree.dependents(verb, "obj", "iobj") if verb < child < word]
    if objects and tree.lemmas[verb] in _WITH_A_SUBJECT and tree.pos[word] in ("VERB", "AUX", "ADJ"):
        tree.attach(objects[0], word, "nsubj:pass" if tree.has(word, "aux:pass") else "nsubj")
        tree.labels[word] = "ccomp"
    elif tree.marker(word) == ("as",) and tree.pos[word] in NOMINAL:
        tree.labels[word] = "obl"
        tree.labels[tree.dependents(word, "case", "mark")[0]] = "case"
    elif tree.pos[word] not in ("VERB", "AUX"):
        tree.labels[word] = "attr"


def _settle_placeholder(tree: Tree, word: int, verb: int) -> None:
    """The subject of "it is true that" is "it", and "there is a way" has none."""
    if tree.words[word] == "there":
        for subject in tree.dependents(verb, "nsubj"):
            tree.labels[subject] = "attr"
    elif not tree.has(verb, *SUBJECTS):
        tree.labels[word] = "nsubj:pass" if tree.has(verb, "aux:pass") else "nsubj"
        for clause in tree.dependents(verb, "csubj"):
            tree.labels[clause] = "ccomp" if is_finite(tree, clause) else "xcomp"
    elif word > verb:
        tree.labels[word] = "obj"


def _is_trailing_report(tree: Tree, verb: int) -> bool:
    """As in "Ford bought Saab, a spokesman said"."""
    return (
        tree.lemmas[verb] in english.SPEAKING
        and tree.has(verb, "nsubj")
        and not tree.has(verb, "ccomp")
        and not any(
            tree.labels[other] != "punct" for other in tree.children[tree.heads[verb]] if other > verb
        )
    )
