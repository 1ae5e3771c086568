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


def is_indefinite(tree: Tree, noun: int) -> bool:
    return any(tree.words[determiner] in ("a", "an") for determiner in tree.dependents(noun, "det"))


def is_person_noun(tree: Tree, noun: int) -> bool:
    lemma, words = tree.lemmas[noun], lexicon()
    if lemma in words.noun_types or words.has(lemma, "n"):
        return words.noun_types.get(lemma) == "person" or lemma in english.OCCUPATIONS
    return lemma.endswith(("er", "ist", "ian", "man"))


def repair_definition(tree: Tree, noun: int) -> None:
    """In "an album by Ada Lind, released in 2005" the participle is about the album, not Ada Lind."""
    phrases = tree.dependents(noun, "nmod", "acl")
    for phrase in phrases:
        phrases += tree.dependents(phrase, "nmod", "appos", "obl", "obl:agent")
        for verb in tree.dependents(phrase, "acl", "acl:relcl"):
            if verb > phrase and tree.pos[phrase] != "VERB" and _is_about(tree, verb, noun, phrase):
                tree.attach(verb, noun, tree.labels[verb])


def _is_about(tree: Tree, verb: int, noun: int, nearer: int) -> bool:
    entity, is_work = tree.entities[nearer], tree.lemmas[noun] in english.WORKS
    if nearer not in tree.names and entity != "DATE":
        # "a maker of cars based in Turin"
        is_thing = lexicon().noun_types.get(tree.lemmas[nearer]) == "product"
        return is_thing and tree.words[verb] in ("based", "headquartered", "founded", "born")
    is_place = entity in ("GPE", "DATE") and tree.marker(nearer) != ("of",)
    if tree.labels[verb] == "acl":
        is_made = is_work and tree.lemmas[verb] in english.MAKING and entity != "WORK_OF_ART"
        return tree.tags[verb] == "VBN" and (is_place or is_made)
    opening = tree.words[tree.opening(verb)]
    if opening == "who":
        return entity in ("GPE", "ORG", "DATE") and is_person_noun(tree, noun)
    if opening == "which":
        return is_work and entity == "PERSON"
    return opening == "that" and (is_place or is_work)
