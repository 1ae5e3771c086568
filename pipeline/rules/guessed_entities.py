"""Entity labels from word lists, for a parse that comes with none, or with names alone."""

import re
from collections.abc import Iterator

from ...smoothing.lexicon import lexicon, word_set
from . import english
from .arguments import name_key
from .given_names import PRONOUN_OF_NAME
from .names import is_title, merge_name, widen_name
from .tree import SUBJECTS, Tree

_LABELS = {"person": "PERSON", "organization": "ORG", "location": "GPE", "building": "FAC", "event": "EVENT"}
_UNITS_OF_TIME = word_set(
    "second minute hour day night morning afternoon evening week weekend month year decade century "
    "millennium summer autumn winter"
)
_ERAS = word_set("bc bce ad ce")
_GENDERED = word_set("he his him she her")
_REGAL = word_set("king queen prince princess emperor empress pope saint")
"""These titles stay in a name, which would be only a given name without them."""
_MONEY = word_set("$ £ € ¥ dollar euro yen yuan")
_YEAR = re.compile(r"(?:1\d|20)\d\d(?:s|[-–]\d+)?|'?\d0s")
_MODIFIERS = ("det", "amod", "nummod", "compound")


def guess_amounts(tree: Tree) -> None:
    """Dates, sums and nationalities."""
    for first, last, label in _amounts(tree):
        if not any(tree.entities[first : last + 1]):
            tree.entities[first : last + 1] = [label] * (last + 1 - first)
            tree.entity_spans.append([first, last])
    tree.entity_spans.sort()


def guess_names(tree: Tree) -> None:
    # From the left, so that "Bank of Norway" comes before "Norway".
    taken = [
        bool(entity) or label == "flat" for entity, label in zip(tree.entities, tree.labels, strict=True)
    ]
    for head in tree.names:
        taken[head] = True
    for first, last, label in sorted(_names(tree)):
        if not any(taken[first : last + 1]):
            tree.entities[first : last + 1] = [label] * (last + 1 - first)
            tree.entities[merge_name(tree, *widen_name(tree, first, last, taken), taken)] = label


def name_type(name: str, key: str, clue: str = "") -> str | None:
    """By WordNet's names, and then by what the name's own words, or a `clue` such as "judge", say of it."""
    known, words = lexicon().name_types, name.lower().replace(".", "").split() or [name]
    if key in known and not clue:
        return known[key]
    last_before_of = " ".join(words).partition(" of ")[0].rpartition(" ")[2]
    if "&" in words or not english.ORGANISATION_ENDINGS.isdisjoint((words[-1], last_before_of)):
        return "organization"
    if words[0] in PRONOUN_OF_NAME and 1 < len(words) <= 4:
        return "person"
    if ", " in name and known.get(name_key(name.rpartition(", ")[2])) == "location":
        return "location"
    # "Gulf of Oman" is a gulf, but "Karim Baker" is no baker and "Chicago Bulls" are no animals.
    head = noun_type(name.lower().partition(" of ")[0])
    return noun_type(clue.lower()) or (head if head in _LABELS and head != "person" else None)


def noun_type(phrase: str) -> str | None:
    return lexicon().noun_types.get(phrase.rpartition(" ")[2])


def _amounts(tree: Tree) -> Iterator[tuple[int, int, str]]:
    for word, text in enumerate(tree.words):
        is_modifier = tree.labels[word] in ("nummod", "compound", "flat")
        if tree.pos[word] == "ADJ" and text in lexicon().demonyms:
            yield word, word, "NORP"
        elif is_modifier or tree.pos[word] not in ("NOUN", "PROPN", "NUM", "SYM"):
            continue
        elif text in english.TIME_WORDS or _YEAR.fullmatch(text) or _is_period(tree, word):
            if not any(tree.pos[part] == "PROPN" for part in tree.dependents(word, "compound")):
                yield *_with_modifiers(tree, word), "DATE"
        elif text in ("%", "percent") or tree.lemmas[word] in _MONEY:
            yield *_with_modifiers(tree, word), "MONEY" if tree.lemmas[word] in _MONEY else "PERCENT"
        elif tree.pos[word] == "NUM":
            yield word, word, "CARDINAL"


def _is_period(tree: Tree, word: int) -> bool:
    text = tree.words[word]
    if text in english.MONTHS:
        return tree.pos[word] == "PROPN" and tree.labels[word] in ("obl", "nmod", "obl:unmarked")
    if tree.pos[word] == "NUM" or text in _ERAS:
        return any(one in _ERAS for one in tree.words[word : word + 2]) and not tree.cased[word].islower()
    if tree.lemmas[word] in english.PARTITIVES or text in ("end", "beginning", "middle", "start"):
        # "thousands of years"
        wholes = [child for child in tree.dependents(word, "nmod") if tree.marker(child) == ("of",)]
        return any(_is_period(tree, whole) or _YEAR.fullmatch(tree.words[whole]) for whole in wholes)
    return tree.lemmas[word] in _UNITS_OF_TIME and tree.pos[word] == "NOUN"


def _with_modifiers(tree: Tree, word: int) -> tuple[int, int]:
    words = [word, *tree.dependents(word, *_MODIFIERS)]
    return min(words), max(words)


def _names(tree: Tree) -> Iterator[tuple[int, int, str]]:
    """Those whose kind is known, and those with "of" in them. The rules find the others by their capitals."""
    last = len(tree) - 1
    while last >= 0:
        first = last
        if tree.pos[last] == "PROPN" and not tree.entities[last] and _ends_a_name(tree, last):
            first = tree.hyphenated(last) if tree.cased[tree.hyphenated(last)].istitle() else last
            while first and _goes_before(tree, first - 1, last):
                first = tree.hyphenated(first - 1)
            end = _with_ending(tree, last)
            name = tree.span(first, end)
            is_titled = first and tree.labels[first - 1] == "compound" and _is_office(tree, first - 1, last)
            label = "PERSON" if is_titled else _LABELS.get(name_type(name, name_key(name)) or "")
            if tree.words[first] in _REGAL and first < last:
                yield first, last, "PERSON"
            elif label or end > last or (tree.tags[last] == "NNPS" and first < last):
                yield first, end, label or ""
            elif first == last and _is_someone(tree, last):
                yield first, last, "PERSON"
        last = first - 1


def _ends_a_name(tree: Tree, word: int) -> bool:
    return not (tree.cased[word].islower() or _is_office(tree, word, word))


def _is_someone(tree: Tree, name: int) -> bool:
    """A name of one word, which a pronoun may show to be a person's: "Lind lost her seat"."""
    if lexicon().is_common_word(tree.words[name]) or tree.cased[name].isupper():
        return False
    following = (word for word in range(name + 1, len(tree)) if tree.words[word] in _GENDERED)
    pronoun = next(following, None)
    has_rival = any(tree.labels[word] in SUBJECTS for word in range(name) if tree.words[word] != "it")
    is_subject = tree.labels[name] in SUBJECTS and not has_rival
    return tree.words[name] in PRONOUN_OF_NAME or (
        is_subject and pronoun is not None and "PROPN" not in tree.pos[name + 1 : pronoun]
    )


def _is_office(tree: Tree, word: int, last: int) -> bool:
    """The first word of "Consumer Rights Association" is none."""
    if not is_title(tree, word) or (
        word < last and tree.cased[word].istitle() and tree.words[word] in _REGAL
    ):
        return False
    if word == last and not (word and _goes_before(tree, word - 1, last)):
        return True
    is_certain = tree.cased[word].islower() or tree.words[word].rstrip(".") in english.TITLES
    is_body = tree.words[last] in english.ORGANISATION_ENDINGS or tree.tags[last] == "NNPS"
    is_adjective = lexicon().count(tree.words[word], "a") > lexicon().count(tree.words[word], "n")
    return is_certain or (word < last and not is_body and not is_adjective)


def _goes_before(tree: Tree, word: int, last: int) -> bool:
    is_part = tree.labels[word] == "compound" and word < tree.heads[word] <= last
    return is_part and tree.pos[word] == "PROPN" and not _is_office(tree, word, last)


def _with_ending(tree: Tree, head: int) -> int:
    """The last word of "Bank of America" and "Procter & Gamble", given "Bank" or "Procter"."""
    following = tree.words[head + 1 : head + 2]
    if following == ["&"] or (following == ["of"] and lexicon().is_common_word(tree.words[head])):
        for child in tree.dependents(head, "nmod", "conj")[:1]:
            if tree.pos[child] == "PROPN" and head < child <= head + 5:
                return child
    return head
