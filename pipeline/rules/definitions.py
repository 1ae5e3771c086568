"""Sentences that say what a named thing is: "Ada Lind is a judge", "Winter Harbour is a novel by her"."""

from ...smoothing.lexicon import lexicon
from . import english
from .tree import Tree


def predicate_nouns(tree: Tree, name: int) -> list[int]:
    """The nouns that a copula puts on a par with its subject."""
    verb = tree.heads[name]
    if tree.labels[name] != "nsubj" or tree.lemmas[verb] != "be":
        return []
    nouns = tree.dependents(verb, "attr")[:1]
    for noun in nouns:
        nouns += tree.dependents(noun, "conj")
    return [noun for noun in nouns if tree.pos[noun] in ("NOUN", "PROPN", "NUM") and noun not in tree.names]


def is_person_noun(tree: Tree, noun: int) -> bool:
    lemma, words = tree.lemmas[noun], lexicon()
    if lemma in words.noun_types or words.has(lemma, "n"):
        return words.noun_types.get(lemma) == "person" or lemma in english.OCCUPATIONS
    return lemma.endswith(("er", "ist", "ian", "man"))


def repair_definition(tree: Tree, noun: int) -> None:
    """In "an album by Ada Lind, released in 2005" the participle is about the album, not Ada Lind."""
    phrases = tree.dependents(noun, "nmod")
    for phrase in phrases:
        phrases += tree.dependents(phrase, "nmod", "appos")
        if tree.pos[phrase] != "PROPN" and phrase not in tree.dates:
            continue
        for verb in tree.dependents(phrase, "acl", "acl:relcl"):
            if verb < phrase:
                continue
            is_work = tree.lemmas[noun] in english.WORKS
            is_place = tree.entities[phrase] in ("GPE", "DATE")
            opening = tree.words[tree.subtree(verb, ("punct",))[0]]
            if tree.labels[verb] == "acl":
                belongs = tree.tags[verb] == "VBN" and (
                    (is_work and tree.lemmas[verb] in english.MAKING)
                    or (is_place and tree.marker(phrase) != ("of",))
                )
            elif opening == "who":
                belongs = tree.entities[phrase] in ("GPE", "ORG", "DATE") and is_person_noun(tree, noun)
            else:
                belongs = opening == "that" and (is_place or is_work)
            if belongs:
                tree.attach(verb, noun, tree.labels[verb])
