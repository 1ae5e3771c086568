"""Tells a question's names by their capitals, and makes each of them one word."""

import re

from ...pipeline.rules.english import NAME_PARTICLES, PORTFOLIOS, SMALL_WORDS, TIME_WORDS, TITLES
from ...pipeline.wordforms import FUNCTION_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from .words import BE, FINITE_AUXILIARIES, LINKS, Word, Words, is_plural, key_at, keys, written

OPENERS = FUNCTION_WORDS | word_set("name list tell give show find please i according identify")
"""At the start of a question, these have a capital for that reason alone."""

_DATES = TIME_WORDS | {"march", "may", "august"}
_INSIDE_NAMES = NAME_PARTICLES | word_set("of & : - – y e i und et des du al el")
_NUMBER_IN_NAME = re.compile(r"\d\w{0,2}")


def is_common(key: str) -> bool:
    """Whether a word in lower case is more likely a word of the language than a name."""
    words = lexicon()
    if key in FUNCTION_WORDS or key in _DATES or key in ("i", "n't") or not key[0].isalpha():
        return True
    if key in words.name_types:
        return max(words.frequency(key, pos) for pos in ("n", "v", "a")) > 6
    return all(map(words.is_common_word, key.split("-")))


def is_cloze(words: Words) -> bool:
    return any(word.is_gap for word in words)


def is_capitalised(words: Words, at: int) -> bool:
    """Whether a word has a capital that makes it a name, or a part of one."""
    word = words[at]
    if word.is_name or word.is_gap or word.text == word.key:
        return False
    is_followed = at + 1 < len(words) and _has_capital(words[at + 1])
    if at > 0:
        return _has_capital(word) or is_followed or _is_surname_or_numeral(words, at)
    if word.key in OPENERS:
        return _opens_title(words)
    is_continued = key_at(words, 1) in _INSIDE_NAMES and len(words) > 2 and _has_capital(words[2])
    is_special = not word.text.istitle() or not is_common(word.key) or key_at(words, 1) in ("(", "!")
    return is_followed or is_special or (is_continued and not is_plural(word))


def _has_capital(word: Word) -> bool:
    return word.text[0].isupper() and not word.is_name and word.key not in _DATES | {"i"}


def _is_surname_or_numeral(words: Words, at: int) -> bool:
    """As in "Theresa May", "Black Friday" and "Charles I"."""
    is_date = at + 1 < len(words) and words[at + 1].key[:1].isdigit()
    return (at > 1 and _has_capital(words[at - 1]) and not is_date and words[at].key != "i") or (
        words[at].key in ("i", "may") and _has_capital(words[at - 1]) and words[at - 1].key not in OPENERS
    )


def _opens_title(words: Words) -> bool:
    """Whether a statement's subject is a title that begins with a small word: "It Takes Two was made in"."""
    if words[0].key == "will" and len(words) > 2 and _has_capital(words[1]):
        # "Will Smith married whom?", but not "Will Smith marry Ada?".
        verb = next((word.key for word in words[2:] if word.text.islower()), "")
        if verb in FINITE_AUXILIARIES - {"have", "do"} or verb.endswith("ed"):
            return True
    end = next((at for at, word in enumerate(words) if at and _ends_subject(word)), 0)
    if not is_cloze(words) or end < 2 or is_cloze(words[:end]) or "," in keys(words[:end]):
        return False
    return _has_capital(words[end - 1]) and (_has_capital(words[1]) or words[1].key == "&")


def _ends_subject(word: Word) -> bool:
    return word.text.islower() and (word.key in FINITE_AUXILIARIES or verb_likelihood(word.key) > 0.3)


def with_capitalised_names(words: Words) -> Words:
    result, at = [], 0
    while at < len(words):
        end = _end_of_name(words, at) if is_capitalised(words, at) else at
        result.append(as_name(words[at:end]) if end > at else words[at])
        at = max(end, at + 1)
    return result


def as_name(words: Words) -> Word:
    titles = [at for at, word in enumerate(words[:-1]) if word.key.rstrip(".") in TITLES]
    rest = words[titles[-1] + 1 :] if titles else words
    is_titled = all(word.text[0].isupper() for word in words[: len(words) - len(rest) + 1])
    return Word(written(words), "", "NNP", words[0].joined, written(rest if is_titled else words))


def _end_of_name(words: Words, start: int) -> int:
    end = start + 1
    while end < len(words) and (length := _continuation(words, start, end)):
        end += length
    return end


def _continuation(words: Words, start: int, end: int) -> int:
    """How many of the words from `end` on belong to the name before them."""
    word, rest = words[end], keys(words[end:])
    if is_capitalised(words, end):
        # "Is Ada Lind Mayor of Oslo?"
        is_office = word.key in TITLES and rest[1:2] == ["of"] and words[end - 1].key not in PORTFOLIOS
        return int(not (is_office and start == 1 and words[0].key in BE))
    if word.key == "!" and word.joined and rest[1:]:
        return 1
    if _NUMBER_IN_NAME.fullmatch(word.key):
        return int(not (rest[1:] and is_plural(words[end + 1]) and verb_likelihood(rest[1]) < 0.5))
    if word.key == "(" and ")" in rest:
        length = rest.index(")") + 1
        return 0 if is_cloze(words[end : end + length]) else length
    length = _link(words, start, end)
    return length + 1 if length and end + length < len(words) and is_capitalised(words, end + length) else 0


def _link(words: Words, start: int, end: int) -> int:
    """How many words here could join two parts of one name."""
    rest = keys(words[end:])
    if rest[0] == "of" and words[end - 1].key in TITLES - {"lord", "lady"}:
        return 0
    if rest[0] == ",":
        # Not a list, an apposition or the end of an opening phrase.
        return int(not {",", "and", "or"}.intersection(rest[1:]) and words[0].key not in LINKS)
    # In "Police in Cairo arrested [MASK]", the first capital tells nothing.
    opens_cloze = start == 0 and is_cloze(words) and (end > 1 or not is_common(words[0].key))
    links = _INSIDE_NAMES | SMALL_WORDS - {"and", "or"} if opens_cloze else _INSIDE_NAMES
    if rest[0] not in links:
        return 0
    return 2 if rest[1:] and rest[1] in NAME_PARTICLES | {"the", "a"} and words[end + 1].text.islower() else 1


def names_of(words: Words) -> tuple[str, ...]:
    """Those that a sentence must mention. "Swedish", "President" and "University of [MASK]" are none."""
    found = []
    for at, word in enumerate(words):
        lower = word.name.lower()
        is_open = key_at(words, at + 1) == "of" and at + 2 < len(words) and words[at + 2].is_gap
        is_office = lower.rpartition(" ")[2] in TITLES and all(map(is_common, lower.split()))
        if word.is_name and not (is_open or is_office or lower in lexicon().demonyms):
            found.append(word.name)
    return tuple(dict.fromkeys(found))
