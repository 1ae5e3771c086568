"""What the words around a name show of its bearer, where the entity recogniser only guesses."""

from ...smoothing.lexicon import lexicon
from . import english
from .definitions import is_person_noun, predicate_nouns
from .given_names import PRONOUN_OF_NAME
from .tree import SUBJECTS, Tree

_NOT_SURNAMES = frozenset(["building", "location", "organization", "event"])


def shown_type(tree: Tree, name: int) -> str | None:
    """The type that one mention leaves in no doubt."""
    label, head = tree.labels[name], tree.heads[name]
    if label in SUBJECTS:
        if tree.words[head] in ("born", "married"):
            return "person"
        for noun in predicate_nouns(tree, name)[:1]:
            return _type_of_noun(tree, name, noun)
    elif (
        label == "nmod" and tree.lemmas[head] in english.OFFICES_OF_PLACE and tree.marker(name) == ("of",)
    ) or (label == "obl" and tree.words[head] == "born" and tree.marker(name) == ("in",)):
        return "location"
    if tree.entities[name] == "PERSON" and tree.lemmas[head] in english.COMPETING:
        first, last = tree.names[name]
        for rival in tree.children[head]:
            if first == last and rival != name and rival in tree.names:
                if tree.words[tree.names[rival][1]] in english.ORGANISATION_ENDINGS:
                    return "organization"
    return None


def _type_of_noun(tree: Tree, name: int, noun: int) -> str | None:
    lemma = tree.lemmas[noun]
    if lemma in english.WORKS:
        return (
            "art" if tree.entities[name] != "PERSON" or tree.has(noun, "nmod", "acl", "acl:relcl") else None
        )
    if lemma in english.BODIES:
        return "organization"
    if is_person_noun(tree, noun):
        # A firm or a country may be a producer, a member or a leader too.
        is_body = tree.entities[name] in ("ORG", "GPE") and lemma not in english.KIN
        return None if is_body or tree.tags[noun] == "NNS" or lemma in english.ROLES_OF_BODIES else "person"
    if lemma not in english.SETTLEMENTS:
        return None
    kind = lexicon().noun_types.get(lemma)
    return kind if kind in ("organization", "building") else "location"


def looks_personal(tree: Tree, name: int) -> bool:
    """Whether it is a common given name and a surname, unlike "Victoria Station" and "the Clara Schumann"."""
    first, last = tree.names[name]
    if tree.words[first] not in PRONOUN_OF_NAME or not 0 < last - first < 3 or tree.words[first - 1] == "the":
        return False
    if tree.words[last + 1 : last + 3] == ["said", "it"] or (
        not "".join(tree.words[first + 1 : last]).rstrip(".").isalpha() and last - first > 1
    ):
        return False
    surname = tree.words[last].rstrip(".")
    if surname in english.ORGANISATION_ENDINGS or not surname.isalpha():
        return False
    return lexicon().noun_types.get(surname) not in _NOT_SURNAMES


def is_relative(tree: Tree, name: int) -> bool:
    """Whether the name is brought in as somebody's kin: "the son of Bo Lind", "her father, Bo Lind"."""
    while tree.labels[name] == "conj":
        name = tree.heads[name]
    head = tree.heads[name]
    if tree.labels[name] in ("nmod", "appos", "compound"):
        return tree.lemmas[head] in english.KIN
    if tree.labels[name] in ("obj", "obl"):
        return tree.words[head] in ("born", "married")
    others = (
        tree.dependents(head, "nsubj") if tree.labels[name] == "attr" else tree.dependents(name, "compound")
    )
    return any(tree.lemmas[other] in english.KIN for other in others)
