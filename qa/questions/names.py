"""Tells a question's names by their capitals, and makes each of them one word."""

import re

from ...pipeline.rules.english import NAME_PARTICLES, PORTFOLIOS, SMALL_WORDS, TIME_WORDS, TITLES
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.wordforms import FUNCTION_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from .question import GAP
from .words import BE, FINITE_AUXILIARIES, LINKS, Word, Words, is_noun, is_plural, key_at, keys, written

OPENERS = FUNCTION_WORDS | word_set("name list tell give show find please i according identify")
"""At the start of a question, these have a capital for that reason alone."""

_DATES = TIME_WORDS | {"march", "may", "august"}
_INSIDE_NAMES = NAME_PARTICLES | word_set("of & : - – y e i und et des du al el")
_ORDINAL = re.compile(r"\d+(?:st|nd|rd|th)")
_NUMBER_IN_NAME = re.compile(r"\d\w{0,2}")


def is_common(key: str) -> bool:
    """Whether a word in lower case is more likely a word of the language than a name."""
    words = lexicon()
    if key in FUNCTION_WORDS or key in _DATES or key in ("i", "n't") or not key[:1].isalpha():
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
        return word.key not in _DATES | {"i"} or _is_in_name(words, at)
    if word.key in OPENERS:
        return _is_will(words)
    is_continued = key_at(words, 1) in _INSIDE_NAMES and len(words) > 2 and _has_capital(words[2])
    is_special = not word.text.istitle() or not is_common(word.key) or key_at(words, 1) in ("(", "!")
    return is_followed or is_special or (is_continued and not is_plural(word))


def _has_capital(word: Word) -> bool:
    return word.text != word.key and not word.is_name and word.key not in _DATES | {"i"}


def _is_in_name(words: Words, at: int) -> bool:
    """Whether a date or "I" is part of a name: "Theresa May", "Sunday Times", "Charles I"."""
    before, after = words[at - 1], words[at + 1] if at + 1 < len(words) else None
    if after and after.key[:1].isdigit():
        return False
    is_last = _has_capital(before) and before.key not in OPENERS and words[at].key in ("i", "may", "march")
    return is_last or (after is not None and _has_capital(after) and before.key not in ("in", "on"))


def _is_will(words: Words) -> bool:
    """Whether the first word is a given name, as in "Will Smith married whom?"."""
    verb = next((word.key for word in words[2:] if word.text.islower()), "")
    is_tensed = verb in FINITE_AUXILIARIES - {"have", "do"} or verb.endswith("ed")
    return words[0].key in ("will", "may") and is_tensed and _has_capital(words[1])


def with_titled_subject(words: Words) -> Words:
    """A cloze is never inverted, so all before its verb may be one title: "How I Met Ada was shown on"."""
    end = next((at for at, word in enumerate(words) if at and not _may_be_in_title(word)), 0)
    if end < 2 or not is_cloze(words[end:]) or is_cloze(words[:end]) or words[0].key in LINKS | TIME_WORDS:
        return words
    start = int(words[0].key == "the")
    subject, verb = words[start:end], words[end].key
    inside = {word.key for word in subject if word.text == word.key}
    is_verb = verb in FINITE_AUXILIARIES or verb_likelihood(verb) > 0.5
    is_several = "and" in inside and verb not in ("is", "was", "has")
    is_role = key_at(subject, 1) == "of" and (subject[0].key in TITLES or is_plural(subject[0]))
    # These more often place or own a thing than stand in a title: "Police in Cairo".
    is_phrase = "'s" in inside or (key_at(subject, 1) in ("in", "at", "from") and is_common(subject[0].key))
    ends_well = subject[-1].key not in SMALL_WORDS | {",", "'s"} and subject[0].text != subject[0].key
    if not is_verb or is_several or is_role or is_phrase or not ends_well:
        return words
    return [*words[:start], as_name(subject), *words[end:]]


def _may_be_in_title(word: Word) -> bool:
    is_foreign = not is_common(word.key) and not word.key.endswith(("ed", "ly"))
    is_small = word.key in SMALL_WORDS | _INSIDE_NAMES or not word.key.isalpha()
    return word.text != word.key or is_small or is_foreign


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
    is_titled = is_titled and not all(
        is_common(word.key) and word.key not in PRONOUN_OF_NAME for word in rest
    )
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
    is_ordinal = _ORDINAL.fullmatch(key_at(words, end + length) or "") and word.key == ","
    length += bool(length and is_ordinal)
    return length + 1 if length and end + length < len(words) and is_capitalised(words, end + length) else 0


def _link(words: Words, start: int, end: int) -> int:
    """How many words here could join two parts of one name."""
    rest = keys(words[end:])
    if rest[0] == "of" and words[end - 1].key in TITLES - {"lord", "lady"}:
        return 0
    if rest[0] == ",":
        # Not a list, an apposition or the end of an opening phrase.
        return int(not {",", "and", "or"}.intersection(rest[1:]) and words[0].key not in LINKS)
    if rest[0] not in _INSIDE_NAMES:
        return 0
    return 2 if rest[1:] and rest[1] in NAME_PARTICLES | {"the", "a"} and words[end + 1].text.islower() else 1


def names_of(words: Words) -> tuple[str, ...]:
    """Those that a sentence must mention."""
    return tuple(dict.fromkeys(word.name for at, word in enumerate(words) if _names_a_thing(words, at)))


def _names_a_thing(words: Words, at: int) -> bool:
    """Despite their capitals, "Swedish", "President" and "University of [MASK]" do not."""
    name, after = words[at].name.lower(), words[at + 1 : at + 3]
    if not name or name in SMALL_WORDS or keys(after) == ["of", GAP]:
        return False
    if after and is_noun(after[0]) and words[at + 1].tag.startswith("NN"):
        return not (name in lexicon().demonyms or (lexicon().has(name, "a") and name not in PRONOUN_OF_NAME))
    is_office = name.rpartition(" ")[2] in TITLES and all(map(is_common, name.split()))
    return not is_office and (name not in lexicon().demonyms or key_at(words, at - 1) == "the")
