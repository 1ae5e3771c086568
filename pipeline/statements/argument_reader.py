"""Reads a subject or an object that is given on its own."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...eg import THING
from ...smoothing.lexicon import lexicon
from ..rules import english
from ..rules.arguments import describe, fillers
from ..rules.given_names import PRONOUN_OF_NAME
from ..rules.tree import Tree
from ..wordforms import DETERMINERS, FUNCTION_WORDS, NUMBER_WORDS
from .claims import Argument, content_words, words_of
from .sentence_reader import SentenceReader

_FRAME = "they wrote about {}."
_ABOUT = _FRAME.split().index("about")
_LABELLED = re.compile(r"(?:[Tt]he )?([^\W\d]+)(?: ([ABCXYZabcxyz])|\[([A-Z])\])")
_NOT_PLAIN = FUNCTION_WORDS | NUMBER_WORDS | english.TIME_WORDS | english.PARTITIVES | english.SCARCE


class Phrase(NamedTuple):
    """An argument, with its content words and whether it denies its sentence, or all but denies it."""

    argument: Argument
    words: frozenset[str]
    negative: bool = False
    scarce: bool = False


def read_phrases(texts: Iterable[str], sentences: SentenceReader) -> dict[str, Phrase]:
    """The parser is asked only about the phrases whose spelling leaves a doubt, such as most names."""
    found, unsure = {}, []
    for text in texts:
        if argument := as_variable(text) or _by_spelling(text):
            found[text] = Phrase(argument, content_words(text))
        else:
            unsure.append(text)
    parsed = sentences.trees([_framed(text) for text in unsure])
    return found | {text: _from_parse(text, trees) for text, trees in zip(unsure, parsed, strict=True)}


def as_variable(text: str) -> Argument | None:
    """The argument of "X", or of a letter with its kind: "person A", "person[A]"."""
    if len(text) == 1 and text.isalpha():
        return Argument.of(text, text, None)
    if labelled := _LABELLED.fullmatch(text):
        name = f"{labelled[1]} {labelled[2] or labelled[3]}"
        return Argument.of(text, name, lexicon().noun_types.get(labelled[1].lower(), THING))
    return None


def _by_spelling(text: str) -> Argument | None:
    words = lexicon()
    if text.istitle() and words.name_types.get(text.lower()) == "location":
        return Argument.of(text, text, "location", named=True)
    if _is_personal_name(text):
        return Argument.of(text, text, "person", named=True)
    opener, *rest = _without_initial_capital(text).split()
    rest = rest if opener in DETERMINERS and opener != "no" else [opener, *rest]
    if not rest or not all(map(_is_plain, rest)) or not words.lemmas(rest[-1], "n"):
        return None
    noun = words.lemma(rest[-1], "n")
    kind = words.noun_types.get(noun, THING)
    kind = "person" if noun in english.TITLES - {"chair", "head"} else kind
    return Argument.of(text, rest[-1], kind, plural=noun != rest[-1])


def _is_personal_name(text: str) -> bool:
    """A given name, alone or with a surname, unless it ends in a common word: "Victoria Station"."""
    given, *rest = text.lower().split()
    if given not in PRONOUN_OF_NAME or len(rest) > 1 or not text.istitle():
        return False
    last = rest[0] if rest else given
    is_word = lexicon().count(last, "n") > 0 or last in english.ORGANISATION_ENDINGS
    return last.isalpha() and not is_word


def _is_plain(word: str) -> bool:
    words = lexicon()
    is_name = word in words.name_types and not (words.count(word, "n") or words.count(word, "a"))
    return word.isalpha() and words.is_common_word(word) and word not in _NOT_PLAIN and not is_name


def _framed(text: str) -> str:
    """A frame that is all in lower case has the capitals of its names restored."""
    if text.islower():
        return _FRAME.format(text)
    return _FRAME.capitalize().format(_without_initial_capital(text))


def _without_initial_capital(text: str) -> str:
    """As in "The navy", whose capital comes from the start of its sentence."""
    first = text.partition(" ")[0]
    word = first.lower()
    is_ordinary = word in DETERMINERS or (
        lexicon().is_common_word(word) and word not in lexicon().name_types and text[1:].islower()
    )
    return word + text[len(first) :] if is_ordinary and first.istitle() else text


def _from_parse(text: str, trees: list[Tree]) -> Phrase:
    # A phrase that is too long to be parsed has no tree.
    is_parsed = trees and len(trees[0]) > 3 and trees[0].labels[_ABOUT] == "case"
    found = fillers(trees[0], trees[0].heads[_ABOUT]) if is_parsed else []
    negative = text.lower().partition(" ")[0] in ("no", "neither", "none", "nobody", "nothing")
    if len(found) == 1:
        argument = _described(text, trees[0], found[0].head)
    else:
        last = "".join(words_of(text)[-1:])
        argument = Argument.of(text, last, lexicon().noun_types.get(last, THING))
    return Phrase(argument, content_words(text), negative, any(filler.scarce for filler in found))


def _described(text: str, tree: Tree, word: int) -> Argument:
    entity = describe(tree, word)
    # With no sentence around a phrase, WordNet is a better judge of it than the entity recogniser.
    as_name, noun = lexicon().name_types.get(entity.key), lexicon().lemma(entity.key, "n")
    if not entity.named:
        kind = entity.type if entity.key.startswith("<") else lexicon().noun_types.get(noun, THING)
    elif as_name != "location" and lexicon().count(noun, "n") > 0:
        kind = lexicon().noun_types.get(noun, THING)
    else:
        kind = as_name or entity.type
    head = entity.name if entity.named else tree.words[word]
    return Argument.of(text, head, kind, entity.named, tree.tags[word] == "NNS")
