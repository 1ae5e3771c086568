"""Noun phrases as arguments: their heads, coordination, text and type."""

import re
from functools import lru_cache
from typing import NamedTuple

from ...eg import THING
from ...smoothing.lexicon import lexicon
from . import english
from .names import NAME_TYPES
from .negation import is_negative_phrase, is_scarce
from .tree import NOMINAL, TIME_ENTITIES, Tree

_QUOTES = re.compile("[\"“”]|``|''")
_QUANTITY_TYPES = {"MONEY": "finance", "DATE": "time", "TIME": "time"}
_OUTSIDE_PHRASE = frozenset(
    [
        "case",
        "mark",
        "conj",
        "cc",
        "cc:preconj",
        "appos",
        "aside",
        "acl:relcl",
        "advcl",
        "parataxis",
        "dep",
        "stranded",
    ]
)
_OUTSIDE_CORE = _OUTSIDE_PHRASE | {"nmod", "obl", "obl:unmarked", "acl", "xcomp", "ccomp", "punct"}
_EDGE_MARKS = frozenset([",", ".", ";", ":", "-", "--", "–", "—", "(", "?", "!"])
_NOT_ARGUMENTS = frozenset(["PUNCT", "ADP", "ADV", "CCONJ", "SCONJ", "PART", "AUX", "INTJ", "VERB"])


class Filler(NamedTuple):
    """A noun phrase in a slot.

    Attributes:
        head: The word that names the thing: "voters" in "most of the voters".
        phrase: The head of the whole phrase.
        negative: Whether the phrase negates its clause.
        alternative: Whether it is one of several that are joined by "or".
        scarce: Whether it says that there are few of them.
        literal: Whether the words themselves are meant, as in "Ada is the mayor", and not whom they refer to.
        is_thing: False for a clause, an adjective or an adverb, which completes a verb but names nothing.
    """

    head: int
    phrase: int
    negative: bool = False
    alternative: bool = False
    scarce: bool = False
    literal: bool = False
    is_thing: bool = True


class Entity(NamedTuple):
    """What a noun phrase refers to. The graph counts `key`."""

    name: str
    key: str
    type: str
    named: bool


def fillers(tree: Tree, word: int) -> list[Filler]:
    """Each thing that a noun phrase names, when it is a list."""
    if not tree.children[word] and tree.tags[word] in ("NNP", "PRP") and tree.pos[word] in NOMINAL:
        return [Filler(word, word, is_negative_phrase(tree, word))]
    conjuncts = [word]
    for conjunct in conjuncts if tree.has(word, "conj") else ():
        conjuncts += [
            child
            for child in tree.dependents(conjunct, "conj")
            if tree.pos[child] not in _NOT_ARGUMENTS and not tree.has(child, "case", "nsubj")
            # A list of things does not go on with a date.
            if is_time(tree, word) or not is_time(tree, child)
        ]
    alternative = len(conjuncts) > 1 and any(
        tree.words[cc] == "or" for conjunct in conjuncts for cc in tree.dependents(conjunct, "cc")
    )
    found = []
    for conjunct in conjuncts:
        negative = is_negative_phrase(tree, conjunct)
        scarce = is_scarce(tree, conjunct)
        whole = _whole_of(tree, conjunct)
        if whole is not None:
            found += [
                Filler(
                    part.head, conjunct, negative or part.negative, alternative or part.alternative, scarce
                )
                for part in fillers(tree, whole)
            ]
        elif tree.pos[conjunct] not in _NOT_ARGUMENTS or (
            tree.tags[conjunct] == "VBG" and not tree.has(conjunct, "ccomp")
        ):
            found.append(Filler(conjunct, conjunct, negative, alternative, scarce))
            if tree.tags[conjunct] == "NNS" and not negative and not scarce:
                found += _examples(tree, conjunct)
    return found


def _examples(tree: Tree, noun: int) -> list[Filler]:
    """What holds of "several brands, including Jaguar" holds of Jaguar."""
    return [
        example
        for child in tree.children[noun]
        if child in tree.names and child > noun and tree.marker(child) in (("including",), ("as",))
        if tree.marker(child) == ("including",) or tree.words[tree.subtree(child)[0]] == "such"
        for example in fillers(tree, child)
    ]


def _whole_of(tree: Tree, word: int) -> int | None:
    """In "hundreds of workers" and "one of the firms", the noun that is meant."""
    if tree.words[word + 1 : word + 4] == ["per", "cent", "of"] and tree.heads[word + 3] > word + 3:
        return tree.heads[word + 3]
    if tree.words[word] in english.MUNICIPALITIES and tree.labels[word] in ("obl", "nmod", "obj"):
        return _municipality(tree, word)
    if (tree.lemmas[word] in english.PARTITIVES or tree.pos[word] == "NUM") and word not in tree.names:
        if tree.lemmas[word] in ("number", "amount") and "the" in [
            tree.words[c] for c in tree.children[word]
        ]:
            return None
        for child in tree.dependents(word, "nmod", "obl"):
            if tree.marker(child) == ("of",) and not is_time(tree, child):
                return child
    return None


def _municipality(tree: Tree, noun: int) -> int | None:
    """The name in "the old town of Bergen", but not in "the largest town of Norway"."""
    below = tree.children[noun]
    if noun in tree.names or "the" not in [tree.words[child] for child in below]:
        return None
    if any(
        tree.tags[child] in ("JJS", "RBS") or tree.words[child] in english.SELECTING
        for child in tree.subtree(noun)
        if child < noun
    ):
        return None
    return next(
        (
            child
            for child in below
            if child in tree.names and tree.names[child][0] == noun + 2 and tree.words[noun + 1] == "of"
        ),
        None,
    )


def is_time(tree: Tree, word: int) -> bool:
    if word in tree.names:
        return False
    text = tree.words[word]
    return (
        tree.entities[word] in TIME_ENTITIES
        or text in english.TIME_WORDS
        or (len(text) == 4 and text.isdigit() and text.startswith(("1", "20")) and not tree.entities[word])
    )


def phrase_words(tree: Tree, word: int, anchor: int) -> list[int]:
    """A noun phrase in full, less its preposition, the rest of its list, asides and the anchor's clause."""
    words = [word]
    for child in tree.children[word]:
        label = tree.labels[child]
        if label in _OUTSIDE_PHRASE or (child == anchor and label == "acl"):
            continue
        if child > word and label != "flat" and (tree.words[child] in (",", "(") or is_time(tree, child)):
            if label == "punct" or label == "nmod":
                break
        words += tree.subtree(child)
    words.sort()
    while len(words) > 1 and tree.words[words[-1]] in _EDGE_MARKS and words[-1] != word:
        words.pop()
    while len(words) > 1 and tree.words[words[0]] in _EDGE_MARKS and words[0] != word:
        words.pop(0)
    # A quotation mark whose partner lies outside the phrase belongs to the sentence.
    if '"' not in tree.words:
        return words
    quotes = [word for word in words if tree.words[word] == '"']
    return [word for word in words if word not in quotes] or words if len(quotes) % 2 else words


def core_words(tree: Tree, word: int) -> list[int]:
    """A noun or adjective with what stands before it."""
    return list(range(tree.subtree(word, _OUTSIDE_CORE)[0], tree.names.get(word, (word, word))[1] + 1))


def describe(tree: Tree, word: int) -> Entity:
    """What a phrase says of itself, before the rest of the article is consulted."""
    if own := tree.description(word):
        return Entity(*own)
    label = tree.entities[word]
    is_modifier = tree.labels[word] in ("amod", "compound") and tree.names.get(word, (word, word)) == (
        word,
        word,
    )
    if is_modifier and (place := lexicon().demonyms.get(tree.words[word])):
        return Entity(place, name_key(place), "location", True)
    if word in tree.names:
        name = tree.span(*tree.names[word])
        return Entity(name, name_key(name), NAME_TYPES.get(label, THING), True)
    if word in tree.dates:
        return Entity(tree.span(*tree.dates[word]), "<date>", "time", False)
    if word > 1 and tree.words[word] == "m" and tree.tags[word - 2 : word] == ["$", "CD"]:
        # The entity recogniser leaves the last letter out of "£9m".
        return Entity(tree.span(word - 2, word), "<money>", _QUANTITY_TYPES["MONEY"], False)
    if _is_amount(tree, word):
        kind = "time" if is_time(tree, word) else _QUANTITY_TYPES.get(label, THING)
        last = max([word, *tree.dependents(word, "nummod")])
        # Amounts and dates differ without end, and only their kind says anything about a predicate.
        return Entity(
            tree.span(core_words(tree, word)[0], last), f"<{label.lower() or 'number'}>", kind, False
        )
    # The parser may make "ex" the head of "ex-wife".
    if word + 2 < len(tree) and tree.hyphenated(word + 2) <= word and tree.pos[word + 2] == "NOUN":
        word += 0 if tree.labels[word + 2] == "flat" else 2
    first = tree.hyphenated(word)
    while (
        first > 0
        and tree.labels[first - 1] in ("compound", "flat")
        and first - 1 < tree.heads[first - 1] <= word
    ):
        if not tree.words[first - 1][0].isalpha():
            break
        first = tree.hyphenated(first - 1)
    while first > 0 and tree.ends[first - 1] == tree.starts[first] and tree.words[first - 1].isalnum():
        first -= 1
    lemma = tree.lemmas[word] if tree.pos[word] != "VERB" else tree.words[word]
    if lemma.endswith("."):
        lemma = english.FULL_TITLES.get(lemma[:-1], lemma)
    modifiers = tree.text[tree.starts[first] : tree.starts[word]]
    if (first == 0 and tree.pos[0] != "PROPN") or tree.words[first] in english.PORTFOLIOS:
        modifiers = modifiers[:1].lower() + modifiers[1:]
    kind = _QUANTITY_TYPES.get(label) or lexicon().noun_types.get(lemma, THING)
    if lemma in english.TITLES and (kind != "body_part" or tree.has(word, "nmod")) and lemma != "chair":
        kind = "person"
    # The capital on a sentence's first word may be a name's, so its spelling is kept.
    is_bare = word == 0 and tree.words[0] == lemma
    return Entity(tree.span(0, 0) if is_bare else modifiers + lemma, lemma, kind, False)


def _is_amount(tree: Tree, word: int) -> bool:
    label, pos = tree.entities[word], tree.pos[word]
    if pos in ("NUM", "SYM") or label in ("PERCENT", "MONEY") or (label and pos == "PROPN"):
        return True
    # An unknown word after a number is the abbreviation of a unit.
    text = tree.words[word]
    return tree.has(word, "nummod") and (text == "pct" or not lexicon().lemmas(text, "n"))


@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """The form in which spellings of one name agree: "The U.S." and "US", "Acme Inc" and "Acme"."""
    plain = name.casefold().replace(".", "").replace(",", "").replace("-", " ").replace("’", "'")
    words = _QUOTES.sub("", plain).split()
    if len(words) > 1 and words[0] == "the":
        del words[0]
    while len(words) > 1 and words[-1] in english.COMPANY_SUFFIXES:
        words.pop()
    return " ".join(words)
