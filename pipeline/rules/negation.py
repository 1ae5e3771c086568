"""Where a sentence says no."""

from . import english
from .tree import AUXILIARY_LABELS, Tree

_MAY_CARRY_NEGATION = ("advmod", *AUXILIARY_LABELS)


def is_negated(tree: Tree, word: int) -> bool:
    """Whether an adverb negates the word, or its auxiliary."""
    words = tree.words
    for child in tree.children[word]:
        text, label = words[child], tree.labels[child]
        if text in english.NEGATIVE_ADVERBS or (text == "no" and words[child + 1 : child + 2] == ["longer"]):
            following = words[child + 1] if child + 1 < len(words) else ""
            # In "bought X, not Y" and "neither X nor Y" the negation belongs to a conjunct.
            of_conjunct = child > word and (label == "cc" or words[child - 1] in (",", "but", "and"))
            if following not in english.NOT_NEGATING and not of_conjunct:
                return True
        elif label in _MAY_CARRY_NEGATION and tree.children[child]:
            if any(words[below] in ("no", "not", "n't", "never") for below in tree.children[child]):
                return text not in english.NOT_NEGATING
    # Wherever the parser has hung it, a negation that stands right before a verb is the verb's.
    before = word - 1
    while before >= 0 and tree.pos[word] == "VERB":
        if words[before] in english.NEGATIVE_ADVERBS or words[before - 1 : before + 1] == ["no", "longer"]:
            is_governors = tree.labels[word] == "xcomp" and tree.heads[before] == tree.heads[word]
            return words[before + 1] not in english.NOT_NEGATING and not is_governors
        if tree.pos[before] != "ADV":
            return words[before - 2 : before + 1] in english.NEGATIVE_PHRASES
        before -= 1
    return tree.lemmas[word] == "be" and words[word + 1 : word + 4] in english.NEGATIVE_PHRASES


def is_negative_phrase(tree: Tree, noun: int) -> bool:
    """Whether a noun phrase turns its clause round: "no airline", "neither X nor Y", "X, not Y"."""
    words = tree.words
    if words[noun] in english.NEGATIVE_PRONOUNS and noun not in tree.names:
        return True
    for child in tree.children[noun]:
        if child < noun and tree.labels[child] != "flat":
            if words[child] in english.NEGATIVE_DETERMINERS and words[child + 1] != ".":
                # "A no deal exit" is an exit.
                return child == 0 or words[child - 1] not in ("a", "the")
            if words[child] == "not" and words[child + 1] not in english.NOT_NEGATING:
                return True
            if (
                tree.children[child]
                and tree.labels[child] in ("amod", "nummod", "det")
                and tree.labels[child - 1] != "flat"
            ):
                below = [words[word] for word in tree.children[child]]
                if ("no" in below or "not" in below) and "than" not in below:
                    return True
    if tree.labels[noun] in ("conj", "appos"):
        start = tree.subtree(noun, ("cc", "punct", "conj"))[0]
        before = words[max(start - 2, 0) : start]
        head = tree.heads[noun]
        if "nor" in before or before[-1:] == ["not"] or before in (["rather", "than"], ["instead", "of"]):
            return True
        # The middle of "neither X, Y nor Z" has only a comma to show for it.
        continues = "or" in before or (before[-1:] == [","] and _is_closed_by_or(tree, noun))
        return tree.labels[noun] == "conj" and continues and is_negative_phrase(tree, head)
    return False


def is_scarce(tree: Tree, noun: int) -> bool:
    """Whether a phrase all but denies its clause: "few countries" and "little hope", but not "a few"."""
    for word in (noun, *tree.children[noun]):
        if tree.words[word] in english.SCARCE and word <= noun and tree.labels[word] != "flat":
            is_size = tree.words[word] == "little" and tree.tags[noun] != "NN" and word != noun
            is_determined = tree.has(noun, "det", "nmod:poss") or tree.words[word - 1] == "a"
            return not (is_size or is_determined or noun in tree.names)
    return False


def _is_closed_by_or(tree: Tree, conjunct: int) -> bool:
    if any(tree.words[conjunction] in ("or", "nor") for conjunction in tree.dependents(conjunct, "cc")):
        return True
    return any(_is_closed_by_or(tree, following) for following in tree.dependents(conjunct, "conj"))
