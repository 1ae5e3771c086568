"""Mends a sentence whose main verb or subject the parser has missed, as it often does in short ones."""

from itertools import pairwise

from ...smoothing.lexicon import lexicon
from ..wordforms import PAST_IS_BASE, likeliest_verb, verb_likelihood
from . import english
from .tree import ANY_SUBJECT, AUXILIARY_LABELS, FINITE_TAGS, NOMINAL, TIME_ENTITIES, Tree

_CONTENT = NOMINAL | {"ADJ", "VERB", "ADV", "X", "INTJ"}


def repair_main_clause(tree: Tree) -> None:
    root = tree.root
    if tree.tags[root] in FINITE_TAGS and not tree.has(root, *ANY_SUBJECT):
        _find_missed_subject(tree, root)
    if (planned := _headline_infinitive(tree, root)) is not None:
        tree.replace(root, planned, "nsubj")
    elif tree.pos[root] == "NOUN" and tree.has(root, "aux:pass") and lexicon().lemmas(tree.words[root], "v"):
        make_verb(tree, root, "VBN")
    elif tree.pos[root] == "ADJ" and tree.has(root, "aux:pass"):
        _restore_copula(tree, root)
    elif verbs := _opening_verb_list(tree, root):
        _make_verb_list(tree, verbs)
    elif len(tree) >= 3 and _lacks_a_clause(tree, root):
        _find_missed_verb(tree, root)


def _restore_copula(tree: Tree, adjective: int) -> None:
    """In "Peru is reliant on Chile" the parser may see a passive."""
    copula = tree.dependents(adjective, "aux:pass")[0]
    tree.replace(adjective, copula, "attr")
    for child in [child for child in tree.children[adjective] if child < adjective]:
        tree.attach(child, copula, tree.labels[child].removesuffix(":pass"))


def _find_missed_subject(tree: Tree, verb: int) -> None:
    """In "Chile controlled copper" the parser may see "Chile-controlled"."""
    for child in reversed(tree.dependents(verb, "obl:unmarked", "compound", "amod", "dep")):
        if (
            child < verb
            and tree.pos[child] in ("NOUN", "PROPN")
            and (tree.entities[child] not in TIME_ENTITIES or tree.lemmas[verb] == "be")
        ):
            tree.labels[child] = "nsubj"
            return


def _headline_infinitive(tree: Tree, root: int) -> int | None:
    """The verb of "Apple to buy Tesla"."""
    if tree.pos[root] in ("NOUN", "PROPN") and not tree.cased[root].islower() and tree.tags[root] != "NNS":
        for verb in tree.dependents(root, "acl", "acl:relcl"):
            if tree.marker(verb) == ("to",) and tree.lemmas[root] not in english.UNDERTAKINGS:
                return verb
    return None


def _lacks_a_clause(tree: Tree, root: int) -> bool:
    if tree.pos[root] not in ("VERB", "AUX") or tree.tags[root] in ("NNS", "NNPS"):
        return True
    if tree.tags[0] == "VB" and verb_likelihood(tree.words[0]) > 0.8:
        return False
    if root >= 3 or tree.has(root, *ANY_SUBJECT, "aux"):
        return False
    return not _finite_clauses(tree) or tree.has(root, "compound", "amod", "det")


def _finite_clauses(tree: Tree) -> list[int]:
    return [
        word
        for word, tag in enumerate(tree.tags)
        if tag in FINITE_TAGS
        and tree.has(word, *ANY_SUBJECT)
        and tree.labels[word] not in ("amod", "compound")
    ] + [tree.heads[word] for word, label in enumerate(tree.labels) if label in AUXILIARY_LABELS]


def _find_missed_verb(tree: Tree, root: int) -> None:
    """In "Kenya exports tea" the parser may see three nouns."""
    clauses = sorted(_finite_clauses(tree))
    end = min([*clauses, len(tree) - 1, 8])
    candidates = (
        word
        for word in range(1, end)
        if tree.cased[word].islower()
        and tree.words[word - 1][-1].isalnum() | tree.words[word - 1].endswith(".")
        and tree.pos[word - 1] in _CONTENT
        and tree.pos[word + 1] != "PUNCT"
        and tree.words[word + 1] not in ("of", "by")
        and (word == 1 or tree.pos[word - 1] != "ADJ")
    )
    verb = likeliest_verb(tree.words, candidates)
    if verb is None or (clauses and tree.labels[clauses[0]] not in ("acl:relcl", "advcl", "conj")):
        return
    inflected = lexicon().lemma(tree.words[verb], "v") != tree.words[verb]
    inflected = inflected or tree.words[verb] in PAST_IS_BASE
    if not inflected and not tree.words[verb - 1].endswith("s") and tree.cased[verb + 1].islower():
        return
    _make_main_verb(tree, verb, "VBZ" if tree.words[verb].endswith("s") else "VBD" if inflected else "VBP")


def _opening_verb_list(tree: Tree, root: int) -> tuple[int, ...]:
    """The verbs of "Saab designs, builds and sells jets", if the parser took some of them for nouns."""
    if tree.tags[root] == "VBZ" and "," in tree.words[2:5]:
        first = tree.words.index(",", 2) - 1
        verbs = (first, first + 2, first + 4)
        if (
            root in verbs
            and tree.words[first + 3 : first + 4] == ["and"]
            and first + 5 < len(tree)
            and tree.pos[first - 1] in NOMINAL
            and not tree.cased[first - 1].islower()
            and all(tree.cased[verb].islower() and tree.words[verb].endswith("s") for verb in verbs)
            and all(verb_likelihood(tree.words[verb]) for verb in verbs)
            and any(tree.pos[verb] != "VERB" for verb in verbs)
        ):
            return verbs
    return ()


def _make_verb_list(tree: Tree, verbs: tuple[int, ...]) -> None:
    first, last = verbs[0], verbs[-1]
    _make_main_verb(tree, first, "VBZ")
    for before, verb in pairwise(verbs):
        make_verb(tree, verb, "VBZ")
        tree.attach(verb - 1, before, tree.labels[verb - 1])
        tree.attach(verb, before, "conj")
    for word in range(last + 1, len(tree)):
        if tree.heads[word] <= last:
            is_object = tree.labels[word] == "conj" and tree.pos[word] in NOMINAL
            tree.attach(word, last, "obj" if is_object else _label_after_verb(tree, word, last))


def make_verb(tree: Tree, word: int, tag: str) -> None:
    tree.pos[word], tree.tags[word], tree.entities[word] = "VERB", tag, ""
    tree.lemmas[word] = lexicon().lemma(tree.words[word], "v")


def _make_main_verb(tree: Tree, verb: int, tag: str) -> None:
    """What stands before the verb becomes its subject, and what follows hangs from it."""
    subject = verb - 1
    while tree.heads[subject] < verb and tree.heads[subject] != subject:
        subject = tree.heads[subject]
    tree.attach(verb, verb, "root")
    make_verb(tree, verb, tag)
    tree.attach(subject, verb, "nsubj")
    make_nominal(tree, subject)
    for word, head in enumerate(list(tree.heads)):
        if word < verb and word != subject and (head >= verb or head == word):
            is_part = head == word or tree.labels[word] in ANY_SUBJECT
            tree.attach(word, subject, "compound" if is_part else tree.labels[word])
        elif word > verb and (head <= verb or head == word):
            tree.attach(word, verb, _label_after_verb(tree, word, verb))


def _label_after_verb(tree: Tree, word: int, verb: int) -> str:
    if tree.has(word, "case"):
        return "obl"
    label = tree.labels[word]
    if label in ("root", "nsubj", "appos", "obj", "compound") and not tree.has(verb, "obj"):
        make_nominal(tree, word)
        return "obj"
    return {"acl": "xcomp", "acl:relcl": "xcomp", "root": "dep", "nsubj": "dep"}.get(label, label)


def make_nominal(tree: Tree, word: int) -> None:
    if tree.pos[word] not in NOMINAL:
        tree.pos[word], tree.tags[word] = "NOUN", "NN"
        tree.lemmas[word] = lexicon().lemma(tree.words[word], "n")
