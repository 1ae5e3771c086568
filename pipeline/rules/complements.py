"""What a clause says when it does not join two things: "said that it had won", "is ill", "fell sharply"."""

from ...eg import THING
from . import english
from .arguments import Entity
from .mention import Mention
from .moods import is_finite
from .tree import ANY_SUBJECT, Tree

_COMPLEMENTS = ("attr", "ccomp", "xcomp")
_ADJUNCTS = ("obj", "obl", "obl:unmarked", "advmod", "advcl")


def reported_clause(tree: Tree, verb: int) -> int | None:
    """The head of what is said or thought. It may stand before the verb, as a quotation often does."""
    if tree.lemmas[verb] in english.TAKING_CLAUSES:
        for clause in reversed(tree.dependents(verb, "ccomp")):
            if tree.has(clause, *ANY_SUBJECT):
                return clause
    return None


def complement_of(tree: Tree, verb: int) -> int | None:
    """The head of the phrase that best completes a verb which has no relation to a second thing."""
    if (clause := reported_clause(tree, verb)) is not None:
        return clause
    if not (tree.labels[verb] == "xcomp" or tree.has(verb, *ANY_SUBJECT) or is_finite(tree, verb)):
        return None
    if tree.has(verb, "obj") and tree.has(verb, *_COMPLEMENTS):
        # Neither half of "called the deal unfair" stands alone.
        return None
    for labels in (_COMPLEMENTS, _ADJUNCTS):
        for child in tree.dependents(verb, *labels):
            if child > verb and not _is_idle(tree, child):
                return None if _speaks_for_itself(tree, child) else child
    return None


def _speaks_for_itself(tree: Tree, phrase: int) -> bool:
    """In "tried to buy Saab" and "rose after Ford bought Saab" the last verb's relations say enough."""
    label = tree.labels[phrase]
    if label == "xcomp":
        return tree.has(phrase, *_COMPLEMENTS, *_ADJUNCTS)
    if label == "attr":
        return any(tree.has(verb, "obj") for verb in tree.dependents(phrase, "xcomp"))
    return label == "advcl" and tree.has(phrase, "obj")


def unnamed(text: str) -> Entity:
    """A clause or an unresolved pronoun. With no key, it is neither counted nor given as an answer."""
    return Entity(text, "", THING, False)


def is_worth_keeping(tree: Tree, mention: Mention, subject: Entity | None, direct: Entity | None) -> bool:
    """Whether a mention tells a reader anything, although one of its arguments names nothing."""
    # These restate another mention for the sake of the graph, which has no use for them now.
    if mention.rule in ("light verb", "implied", "object", "nominalisation", "origin", "region"):
        return False
    if subject is None and _is_placeholder(tree, mention):
        return False
    pronouns = [
        filler
        for filler, entity in ((mention.subject, subject), (mention.object, direct))
        if entity is None and filler.is_thing
    ]
    return len(pronouns) < 2 and not any(
        # In "all that she needs" the pronoun means nothing without its clause.
        pronoun.negative
        or tree.labels[pronoun.head] == "nmod:poss"
        or tree.tags[pronoun.head][0] == "W"
        or tree.heads[mention.anchor] == pronoun.head
        for pronoun in pronouns
    )


def _is_placeholder(tree: Tree, mention: Mention) -> bool:
    """Whether the subject is the "it" of "it is clear that" or "it was Ford that"."""
    verb = mention.anchor
    return (
        tree.words[mention.subject.head] == "it"
        and tree.lemmas[verb] in english.IMPERSONAL
        and (mention.object.head in tree.names or tree.has(verb, "ccomp", "xcomp"))
    )


def _is_idle(tree: Tree, word: int) -> bool:
    """An adverb that is a part of the polarity, or only ties the sentence to the last one."""
    text = tree.words[word]
    return text in english.NEGATIVE_ADVERBS or text in english.CONNECTIVES or tree.words[word - 1] == "no"
