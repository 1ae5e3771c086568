"""Mends the parser's commonest slips, most of them in short sentences."""

from functools import lru_cache

from ...smoothing.lexicon import lexicon
from ..wordforms import FUNCTION_WORDS, PAST_IS_BASE, likeliest_verb, verb_likelihood
from . import english
from .tree import ANY_SUBJECT, AUXILIARY_LABELS, FINITE_TAGS, NOMINAL, TIME_ENTITIES, Tree

_INFLECTED = frozenset(["VBD", "VBZ", "VBN", "VBG"])
_MISTAKEN_FOR = frozenset(["NOUN", "VERB", "ADJ", "ADV", "INTJ", "X"])
_MISTAKEN_FOR_OBJECT = frozenset(["obl:unmarked", "advmod", "dep", "xcomp", "ccomp", "appos"])
_CONTENT = NOMINAL | {"ADJ", "VERB", "ADV", "X", "INTJ"}


def repair(tree: Tree) -> None:
    root = next(word for word, head in enumerate(tree.heads) if head == word)
    _find_missed_names(tree)
    if tree.tags[root] in FINITE_TAGS and not tree.has(root, *ANY_SUBJECT):
        _find_missed_subject(tree, root)
    if (planned := _headline_infinitive(tree, root)) is not None:
        tree.replace(root, planned, "nsubj")
    elif len(tree) >= 3 and _lacks_a_clause(tree, root):
        _find_missed_verb(tree, root)
    for word, label in enumerate(tree.labels):
        if tree.tags[word] in _INFLECTED and tree.pos[word] == "VERB":
            tree.lemmas[word] = _inflected_from(tree.words[word], tree.lemmas[word])
        elif tree.tags[word] == "NNS" and tree.words[word] in lexicon().noun_types:
            # Measles is not the plural of anything.
            tree.lemmas[word] = lexicon().lemma(tree.words[word], "n")
        elif tree.pos[word] in ("INTJ", "X") and label in ("nsubj", "nsubj:pass", "obj"):
            _make_nominal(tree, word)
        if (
            label in _MISTAKEN_FOR_OBJECT
            and tree.pos[word] != "VERB"
            and tree.pos[tree.heads[word]] == "VERB"
        ):
            _find_missed_object(tree, word)
        elif label == "ccomp":
            _find_missed_clause(tree, word)
        elif label == "appos":
            _find_missed_list(tree, word)
        elif label == "conj":
            _find_missed_second_verb(tree, word)


@lru_cache(maxsize=1 << 16)
def _inflected_from(word: str, guess: str) -> str:
    """spaCy takes the first lemma that fits, and so makes "singe" of "singing". This takes the commonest."""
    words = lexicon()
    lemmas = [lemma for lemma in words.lemmas(word, "v") if lemma != word]
    return (
        max(lemmas, key=lambda lemma: words.count(lemma, "v"))
        if lemmas and word not in PAST_IS_BASE
        else guess
    )


def _find_missed_names(tree: Tree) -> None:
    """A capital makes a name of a noun inside a sentence, and of any word that no dictionary has."""
    for word, pos in enumerate(tree.pos):
        if pos == "NOUN" and word > 0 and tree.cased[word].istitle() and tree.words[word - 1].isalpha():
            if tree.entities[word] not in TIME_ENTITIES:
                tree.pos[word], tree.tags[word] = "PROPN", "NNP"
        elif pos in _MISTAKEN_FOR and tree.cased[word].istitle() and (word == 0 or pos != "ADJ"):
            text, words = tree.words[word], lexicon()
            if text.isalpha() and text not in FUNCTION_WORDS and not words.is_common_word(text):
                if text in words.name_types or (
                    tree.tags[word] != "NNS" and not text.endswith(("ly", "ing"))
                ):
                    if tree.entities[word] not in ("DATE", "NORP") and tree.labels[word] != "amod":
                        tree.pos[word], tree.tags[word] = "PROPN", "NNP"


def _find_missed_subject(tree: Tree, verb: int) -> None:
    """In "Chile controlled copper" the parser may see "Chile-controlled"."""
    for child in reversed(tree.dependents(verb, "obl:unmarked", "compound", "amod", "dep")):
        if (
            child < verb
            and tree.pos[child] in ("NOUN", "PROPN")
            and tree.entities[child] not in TIME_ENTITIES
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
    subject = verb - 1
    while tree.heads[subject] < verb and tree.heads[subject] != subject:
        subject = tree.heads[subject]
    tree.attach(verb, verb, "root")
    tree.pos[verb], tree.lemmas[verb] = "VERB", lexicon().lemma(tree.words[verb], "v")
    tree.tags[verb] = "VBZ" if tree.words[verb].endswith("s") else "VBD" if inflected else "VBP"
    tree.entities[verb] = ""
    tree.attach(subject, verb, "nsubj")
    _make_nominal(tree, subject)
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
        _make_nominal(tree, word)
        return "obj"
    return {"acl": "xcomp", "acl:relcl": "xcomp", "root": "dep", "nsubj": "dep"}.get(label, label)


def _make_nominal(tree: Tree, word: int) -> None:
    if tree.pos[word] not in NOMINAL:
        tree.pos[word], tree.tags[word] = "NOUN", "NN"
        tree.lemmas[word] = lexicon().lemma(tree.words[word], "n")


def _find_missed_object(tree: Tree, word: int) -> None:
    """A name straight after a verb that has no object is its object, whatever label it got."""
    verb = tree.heads[word]
    if (
        verb < word
        and (tree.pos[word] == "PROPN" or tree.entities[word] in ("ORG", "PERSON", "GPE"))
        and tree.entities[word] not in TIME_ENTITIES
        and not tree.has(verb, "obj", "aux:pass")
        and tree.subtree(word)[0] == verb + 1
    ):
        tree.labels[word] = "obj"


def _find_missed_second_verb(tree: Tree, word: int) -> None:
    """In "builds and repairs aircraft" the second verb may be taken for a part of the noun."""
    first = tree.heads[word]
    second = first + 2
    if (
        tree.pos[first] != "VERB"
        or tree.pos[word] == "VERB"
        or not second < word
        or tree.labels[first + 1] != "cc"
    ):
        return
    lemma = lexicon().lemma(tree.words[second], "v")
    if (
        tree.heads[second] == word
        and lexicon().has(lemma, "v")
        and tree.words[second][-1] == tree.words[first][-1]
    ):
        tree.replace(word, second, "obj")
        tree.pos[second], tree.tags[second], tree.lemmas[second] = "VERB", tree.tags[first], lemma


def _find_missed_clause(tree: Tree, second: int) -> None:
    """In "Spain beat Italy and Brazil beat Peru" the parser may read "Italy and Brazil" as one subject."""
    first, subject = tree.heads[second], tree.child(second, "nsubj")
    takes_clause = tree.lemmas[first] in english.TAKING_CLAUSES
    if (
        subject is None
        or first > second
        or takes_clause
        or tree.has(second, "mark")
        or tree.has(first, "obj")
    ):
        return
    conjunction, other = tree.child(subject, "cc"), tree.child(subject, "conj")
    if conjunction is not None and other is not None and tree.tags[first] == tree.tags[second]:
        tree.attach(other, second, "nsubj")
        tree.attach(conjunction, first, "cc")
        tree.attach(subject, first, "obj")
        tree.labels[second] = "conj"


def _find_missed_list(tree: Tree, word: int) -> None:
    """In "Chad, Peru and Oman" the second name may be taken for an apposition to the first."""
    head, start = tree.heads[word], tree.subtree(word)[0]
    if "not" in tree.words[max(start - 1, 0) : start + 1]:
        tree.labels[word] = "conj"
    elif tree.pos[word] == tree.pos[head] == "PROPN" and tree.entities[word] == tree.entities[head] != "":
        if (tree.has(word, "conj") or tree.labels[head] == "conj") and tree.words[word - 1] != "(":
            tree.labels[word] = "conj"
