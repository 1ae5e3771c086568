"""The form of a clause: finite or not, and a condition, a question or a command."""

from ..wordforms import PAST_IS_BASE
from . import english
from .tree import ANY_SUBJECT, SUBJECTS, TIME_ENTITIES, Tree

NON_FINITE = ("VB", "VBN", "VBG")


def is_infinitive(tree: Tree, verb: int) -> bool:
    return tree.tags[verb] != "VBG" and "to" in tree.marker(verb)


def is_finite(tree: Tree, verb: int) -> bool:
    first = tree.first_verb(verb)
    return tree.tags[first] not in NON_FINITE and not is_infinitive(tree, verb)


def is_condition(tree: Tree, verb: int) -> bool:
    for child in tree.children[verb]:
        if child > verb:
            break
        if tree.labels[child] in ("mark", "advmod") and tree.words[child] in english.CONDITIONS:
            return True
    if tree.labels[verb] != "advcl":
        return False
    # "Had Amazon bought Target, ...", "Provided that ..."
    first = tree.opening(verb)
    inverted = tree.words[first] in ("had", "should", "were") and tree.has(verb, *SUBJECTS)
    return (
        inverted
        or tree.words[first] in english.CONDITIONS
        or tree.words[first : first + 3] == ["as", "long", "as"]
    )


def is_question(tree: Tree) -> bool:
    if "?" in tree.words:
        # The mark may be a part of a title, or stand for a date that is not known.
        marks = [
            word
            for word, text in enumerate(tree.words)
            if text == "?" and tree.tags[word] not in ("NNP", "NFP")
        ]
        if marks and (marks[-1] >= len(tree) - 3 or '"' in tree.words):
            return True
    if tree.tags[0] == "NNP":
        return False
    # Headlines and typed text leave the question mark out.
    opening = tree.words[0]
    if tree.pos[0] == "AUX" and opening not in ("having", "being", "had", "be") and len(tree) > 1:
        return tree.words[1] not in ("not", "n't") or tree.tags[0] != "VB"
    return opening in english.WH_WORDS and tree.words[-1] != "." and "," not in tree.words


def is_subjunctive(tree: Tree, verb: int) -> bool:
    """As in "that he pay" and "that they be paid"."""
    first = tree.first_verb(verb)
    word = tree.words[first]
    is_bare = first == verb and word == tree.lemmas[verb] and word not in PAST_IS_BASE
    return word == "be" or (
        is_bare
        and any(
            tree.tags[subject] in ("NN", "NNP") or tree.words[subject] in ("he", "she", "it")
            for subject in tree.dependents(verb, *SUBJECTS)
        )
    )


def is_future_time(tree: Tree, phrase: int) -> bool:
    """As in "next week" and "later this month", but not "the next week"."""
    if tree.entities[phrase] not in TIME_ENTITIES:
        return False
    words = {tree.words[word] for word in (phrase, *tree.children[phrase])}
    is_ahead = not english.FUTURE_TIMES.isdisjoint(words) or {"later", "this"} <= words
    return is_ahead and "the" not in words and "for" not in words


def is_command(tree: Tree, verb: int) -> bool:
    is_bare = tree.tags[verb] == "VB" or (verb == 0 and tree.words[0] == tree.lemmas[0])
    return is_bare and not tree.has(verb, *ANY_SUBJECT)
