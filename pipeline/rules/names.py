"""Finds the names in a sentence and makes each one node, so that no rule looks inside "Bank of America"."""

from collections.abc import Iterator

from ...smoothing.lexicon import lexicon
from . import english
from .given_names import PRONOUN_OF_NAME
from .tree import FINITE_TAGS, TIME_ENTITIES, Tree

NAME_TYPES = {
    "PERSON": "person",
    "ORG": "organization",
    "GPE": "location",
    "LOC": "location",
    "FAC": "building",
    "NORP": "people",
    "EVENT": "event",
    "WORK_OF_ART": "art",
    "LAW": "law",
    "LANGUAGE": "language",
    "PRODUCT": "product",
}
"""The FIGER type for each entity label that marks a name."""

_NAME_PARTS = ("compound", "flat", "amod", "nummod")
_DASHES = ("-", "--", "–", "—")
_TITLES_AND_STOP = english.TITLES | {""}


def merge_names(tree: Tree) -> None:
    taken = [False] * len(tree)
    for word in () if english.TITLES.isdisjoint(tree.words) else range(1, len(tree)):
        if tree.words[word - 1] in english.PORTFOLIOS and tree.words[word] in english.TITLES:
            taken[word - 1] = True
        elif tree.words[word] == "general" and tree.words[word - 1] in english.TITLES:
            taken[word - 1] = taken[word] = True
    for word in () if english.RANKS.isdisjoint(tree.words) else range(1, len(tree)):
        if _is_rank(tree, word - 1):
            taken[word - 1] = True
    for head, (first, last) in (*tree.names.items(), *tree.dates.items()):
        taken[first : last + 1] = [True] * (last + 1 - first)
        if tree.entities[head] == "WORK_OF_ART" and tree.labels[head] in ("xcomp", "ccomp", "advcl", "dep"):
            if not tree.has(tree.heads[head], "obj"):
                tree.labels[head] = "obj"
    if (defined := _defined_name(tree)) and not any(taken[defined[0] : defined[1] + 1]):
        labels = set(tree.entities[defined[0] : defined[1] + 1])
        label = labels.pop() if len(labels) == 1 else ""
        tree.entities[merge_name(tree, *defined, taken)] = label if label in NAME_TYPES else ""
    for first, last in _places_with_and(tree):
        if not any(taken[first : last + 1]):
            tree.entities[merge_name(tree, first, last, taken)] = "GPE"
    for first, last in reversed(tree.entity_spans):
        if tree.entities[first] in NAME_TYPES and not any(taken[first : last + 1]):
            first, last = _trim(tree, first, last)
            if _is_one_name(tree, first, last):
                label, whole = tree.entities[last], widen_name(tree, first, last, taken)
                if tree.entities[whole[0]] == "PERSON" and tree.words[first - 1] in english.NAME_PARTICLES:
                    label = "PERSON"
                # A name that only begins with a place, such as "Leeds United", is not that place.
                is_other = whole[1] > last and label not in ("PERSON", "ORG")
                tree.entities[merge_name(tree, *whole, taken)] = "" if is_other else label
    for word in reversed([word for word, pos in enumerate(tree.pos) if pos == "PROPN"]):
        if not taken[word] and tree.entities[word] not in TIME_ENTITIES:
            if tree.cased[word].islower() and lexicon().is_common_word(tree.words[word]):
                tree.pos[word] = "NOUN"
            elif not is_title(tree, word) or (word and _is_name_part(tree, word - 1, word, taken)):
                merge_name(tree, *widen_name(tree, word, word, taken), taken)


def is_title(tree: Tree, word: int) -> bool:
    """Whether the word names an office or occupation, such as "chairman"."""
    text = tree.words[word]
    if text == "general":
        return tree.words[word - 1] in english.TITLES or tree.entities[word + 1 : word + 2] == ["PERSON"]
    return text.rstrip(".") in english.TITLES or (
        lexicon().noun_types.get(tree.lemmas[word]) == "person"
        and (tree.cased[word].islower() or lexicon().frequency(text, "n") > 3)
        and tree.entities[word] != "PERSON"
    )


def _is_rank(tree: Tree, word: int) -> bool:
    """Not as the end of a name, as in "Norway First leader"."""
    if tree.words[word] not in english.RANKS or (word and tree.pos[word - 1] == "PROPN"):
        return False
    is_capitalised = not tree.cased[word + 1].islower()
    return is_capitalised and is_title(tree, word + 1) and tree.pos[word + 2 : word + 3] == ["PROPN"]


def _defined_name(tree: Tree) -> tuple[int, int] | None:
    """All that stands before "is a" in "The Saab 900 Turbo is a car", if it is written as one name."""
    if "a" not in tree.words and "an" not in tree.words:
        return None
    first = end = int(tree.words[0] == "the")
    while end < len(tree) - 2 and not tree.cased[end].islower() and tree.labels[end] != "aside":
        if not (tree.words[end][0].isalnum() or tree.words[end] in ("&", "-")) or is_title(tree, end):
            return None
        end += 1
    if end - first < 2 or tree.pos[first] not in ("PROPN", "NOUN") or tree.entities[first] in TIME_ENTITIES:
        return None
    following = [
        tree.words[word]
        for word in range(end, min(end + 40, len(tree)))
        if tree.labels[word] not in ("aside", "flat")
    ]
    is_defined = following[:1] in (["is"], ["was"], ["are"], ["were"]) and following[1:2] in (["a"], ["an"])
    # "Arizona Republican Ada Lind is a judge"
    has_person_inside = tree.entities[end - 1] == "PERSON" and tree.entities[first] not in ("", "PERSON")
    return (first, end - 1) if is_defined and not (has_person_inside and not first) else None


def _places_with_and(tree: Tree) -> Iterator[tuple[int, int]]:
    """The parser cannot tell "Trinidad and Tobago" from a list."""
    if "and" in tree.words:
        for word, text in enumerate(tree.words):
            if ending := english.PLACES_WITH_AND.get(text):
                last = word + len(ending)
                if tree.words[word + 1 : last + 1] == ending:
                    is_saint = word > 0 and tree.words[word - 1] in ("st", "st.", "saint", "sao", "são")
                    yield word - is_saint, last


def _trim(tree: Tree, first: int, last: int) -> tuple[int, int]:
    is_adverb = tree.pos[0] == "ADV" and tree.words[0].endswith("ly")
    if first == 0 < last and (
        is_adverb or (tree.pos[0] in ("ADP", "SCONJ") and tree.entities[0] == "PERSON")
    ):
        first = 1
    while first < last and (tree.words[first] == "the" or not _has_letters(tree, first)):
        first += 1
    while first < last and (tree.tags[last] == "POS" or tree.pos[last] == "PUNCT"):
        last -= 1
    # "Ada Lind of Norway"
    if last - first > 2 and tree.words[first] in PRONOUN_OF_NAME and tree.words[first + 2] == "of":
        is_place = lexicon().name_types.get(" ".join(tree.words[first + 3 : last + 1])) == "location"
        if (
            is_place
            and len(tree.words[first + 1]) > 3
            and not lexicon().is_common_word(tree.words[first + 1])
        ):
            tree.entities[first : last + 1] = ["PERSON", "PERSON", "", *["GPE"] * (last - first - 2)]
            last = first + 1
    return first, last


def _is_one_name(tree: Tree, first: int, last: int) -> bool:
    """The entity recogniser sometimes takes in a verb, or two names joined by "and"."""
    if first == last:
        return tree.pos[first] in ("PROPN", "NOUN", "X") or (
            tree.pos[first] == "ADJ" and tree.labels[first] in ("nsubj", "obj", "obl", "nmod")
        )
    for word in range(first, last + 1):
        if tree.tags[word] in FINITE_TAGS and tree.cased[word].islower():
            return False
        if tree.words[word] in ("and", ",") and (
            tree.entities[word] in ("PERSON", "GPE") or last - first == 2
        ):
            return False
        if tree.tags[word] == "POS" and tree.entities[word] in ("PERSON", "GPE"):
            return False
        if tree.words[word] in _DASHES and tree.starts[word] > tree.ends[word - 1]:
            return False
    return not tree.cased[last].islower() or tree.cased[first].islower()


def _is_name_part(tree: Tree, word: int, last: int, taken: list[bool]) -> bool:
    return (
        not taken[word]
        and not tree.cased[word].islower()
        and tree.labels[word] in _NAME_PARTS
        and word < tree.heads[word] <= last
        and (
            tree.pos[word] == "PROPN"
            or (tree.pos[word] in ("ADJ", "NOUN", "VERB") and _is_marked(tree, word))
        )
        and tree.entities[word] not in (*TIME_ENTITIES, "NORP")
        and _has_letters(tree, word)
    )


def _has_letters(tree: Tree, word: int) -> bool:
    """The tagger takes a bar or a bullet before a name for a part of it."""
    return tree.pos[word] != "PUNCT" and any(map(str.isalnum, tree.words[word]))


def _is_marked(tree: Tree, word: int) -> bool:
    """Whether a word's capital means anything: the first word of a sentence has one anyway."""
    return word > 0 or not lexicon().is_common_word(tree.words[word])


def widen_name(tree: Tree, first: int, last: int, taken: list[bool]) -> tuple[int, int]:
    """Take in the capitalised words of the same compound, but not a title or what stands before it."""
    is_person = tree.entities[last] == "PERSON"
    # The full stop of "Sen." may be a word of its own.
    while is_person and first < last and tree.words[first].rstrip(".") in _TITLES_AND_STOP:
        taken[first] = True
        first += 1
    while (
        last + 1 < len(tree)
        and tree.labels[last] == "compound"
        and tree.heads[last] == last + 1
        and tree.pos[last + 1] == "PROPN"
        and not (taken[last + 1] or tree.cased[last + 1].islower() or is_title(tree, last + 1))
        and not tree.entities[last + 1]
    ):
        last += 1
    if _is_model_number(tree, last + 1, first) and not (is_person or taken[last + 1]):
        last += 1
    while first > 0:
        before = tree.hyphenated(first)
        if before < first and not taken[before] and not tree.words[before].startswith(("ex", "then", "anti")):
            first = before
        elif tree.ends[first - 1] == tree.starts[first] and tree.words[first - 1].isdigit():
            first -= 1
        elif (given := _before_particles(tree, first)) is not None and not taken[given]:
            first = given
        elif first > 1 and tree.words[first - 1] == "&" and not tree.cased[first - 2].islower():
            first -= 2
        elif _is_name_part(tree, first - 1, last, taken) and not is_title(tree, first - 1):
            # "Arizona Republican John McCain": a person's full name is already whole.
            if is_person and first < last and tree.entities[first - 1] not in ("", "PERSON"):
                break
            first -= 1
        else:
            break
    return first, last


def _is_model_number(tree: Tree, word: int, first: int) -> bool:
    """As in "the Boeing 747" and "Apollo 11"."""
    return (
        word < len(tree)
        and tree.labels[word] == "nummod"
        and first <= tree.heads[word] < word
        and tree.words[word].isdigit()
        and not tree.children[word]
        and tree.entities[word] not in TIME_ENTITIES
        and tree.entities[first] != "GPE"
    )


def _before_particles(tree: Tree, surname: int) -> int | None:
    """The first word of "Ada van der Berg", given the last."""
    word = surname - 1
    while word > 0 and tree.cased[word] in english.NAME_PARTICLES:
        word -= 1
    return word if word < surname - 1 and tree.pos[word] == "PROPN" and not is_title(tree, word) else None


def merge_name(tree: Tree, first: int, last: int, taken: list[bool]) -> int:
    inside = range(first, last + 1)
    head = first if first == last else min(inside, key=lambda word: (tree.depth(word), -word))
    tree.join(inside, head)
    for word in inside:
        taken[word], tree.pos[word] = True, "PROPN"
    # The preposition in "Bank of America" is a part of the name, and no longer marks anything.
    tree.pos[head], tree.names[head] = "PROPN", (first, last)
    return head
