"""Finds the names in a question, in any letter case, and makes each of them one word."""

import re
from collections.abc import Callable

from ...pipeline.recasing import Recaser
from ...pipeline.rules.english import NAME_PARTICLES, SMALL_WORDS, TIME_WORDS, TITLES
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon
from .words import ASKING, FINITE_AUXILIARIES, LINKS, Word, Words, is_plural, key_at, keys, written

Knows = Callable[[str], str | None]

_LONGEST_NAME = 12
_OPENERS = FUNCTION_WORDS | {"name", "list", "tell", "give", "show", "find", "please", "i", "according"}
_NOT_NAMES = TIME_WORDS | {"i", "march", "may", "august"}


def with_names(words: Words, knows: Knows | None) -> Words:
    cased = _has_telling_case(words)
    if not cased:
        words = [word if word.is_name or word.is_gap else _lowered(word) for word in words]
    if knows:
        words = _with_known_names(words, knows, cased)
    if not cased:
        words = _recased(words, knows)
    elif words and words[0].key and not _is_capitalised(words, 0) and not words[0].is_gap:
        words = [words[0]._replace(text=words[0].key), *words[1:]]
    return _with_capitalised_names(words)


def _has_telling_case(words: Words) -> bool:
    """Capitals tell nothing where no word has them but the first, or where every word has."""
    lettered = [word for word in words if word.key[:1].isalpha()]
    lower = [word for word in lettered if word.text.islower() and word.key not in SMALL_WORDS | {"n't"}]
    if not lower:
        return False
    has_capitals = any(not word.text.islower() for word in lettered[1:])
    return has_capitals or (lettered[0].key not in _OPENERS and not lettered[0].text.islower())


def _lowered(word: Word) -> Word:
    is_own_spelling = not (word.text.isupper() or word.text.istitle())
    return word if is_own_spelling else word._replace(text=word.key)


def _is_capitalised(words: Words, at: int) -> bool:
    word = words[at]
    if word.is_name or word.is_gap or word.text == word.key:
        return False
    if at > 0:
        return word.key not in _NOT_NAMES or (at + 1 < len(words) and _is_title_word(words[at + 1]))
    is_followed = len(words) > 1 and _is_title_word(words[1])
    if word.key in _OPENERS:
        return word.key == "the" and is_followed and _opens_title(words)
    return is_followed or not word.text.istitle() or not is_plural(word) or not _is_common(word.key)


def _opens_title(words: Words) -> bool:
    return any(word.is_gap for word in words)


def _is_title_word(word: Word) -> bool:
    return word.text[0].isupper() and word.key not in _NOT_NAMES


def _is_common(key: str) -> bool:
    words = lexicon()
    if key in FUNCTION_WORDS or key in _NOT_NAMES or not any(map(str.isalpha, key)) or key in ("'s", "n't"):
        return True
    if key in words.name_types:
        return max(words.frequency(key, pos) for pos in ("n", "v", "a")) > 6
    return key[0] == "'" or all(map(words.is_common_word, key.split("-")))


def _with_known_names(words: Words, knows: Knows, cased: bool) -> Words:
    spans = [
        (start, start + length)
        for length in range(min(len(words) - 1, _LONGEST_NAME), 0, -1)
        for start in range(len(words) - length + 1)
        if _may_be_name(words, start, start + length, cased)
    ]
    found: dict[int, tuple[int, str]] = {}
    taken: set[int] = set()
    for start, end in spans:
        if taken.isdisjoint(range(start, end)):
            typed = written(words[start:end])
            spelling = knows(typed)
            if spelling and not spelling.islower() and _has_same_words(typed, spelling):
                found[start] = end, spelling if typed.islower() else typed
                taken.update(range(start, end))
    return [
        Word(found[at][1], "", "NNP", word.joined) if at in found else word
        for at, word in enumerate(words)
        if at in found or at not in taken
    ]


def _has_same_words(typed: str, spelling: str) -> bool:
    """A lookup that forgives an article or a mark must not take it out of the question."""
    return len(typed.split()) == len(spelling.split())


def _may_be_name(words: Words, start: int, end: int, cased: bool) -> bool:
    span = words[start:end]
    first, last = span[0], span[-1]
    if any(word.is_name or word.is_gap for word in span) or not first.key[0].isalnum():
        return False
    if last.key in (",", "(", ".", ":", "-", "'s", "'") or (last.key == "?" and end == len(words)):
        return False
    if start == 0 and first.key in ASKING | FINITE_AUXILIARIES and not _opens_title(words):
        return False
    if first.key in TITLES and "of" in keys(span[1:3]):
        return False
    if cased and not written(span).islower():
        # A part of a longer run of capitals is left to that run, and a run needs no lookup.
        ends_well = last.text != last.key or not last.key.isalpha() or not _is_common(last.key)
        opens_well = first.text != first.key or first.key[0].isdigit()
        is_inside = (start > 0 and _is_capitalised(words, start - 1)) or (
            end < len(words) and _is_capitalised(words, end)
        )
        is_run = all(_is_capitalised(words, at) for at in range(start, end))
        return opens_well and (ends_well or len(span) > 2) and not is_inside and not is_run
    if last.key in FUNCTION_WORDS or first.key in FUNCTION_WORDS - {"the"}:
        return False
    if not all(_is_common(word.key) for word in span):
        return True
    return not cased and len(span) > 1 + (first.key == "the") and _stands_alone(words, start, end)


def _stands_alone(words: Words, start: int, end: int) -> bool:
    """Whether common words stand where a name would, and leave the question its verb."""
    before = key_at(words, start - 1)
    if before in ASKING or before in DETERMINERS - {"the"} or before in ("many", "much"):
        return False
    others = [*words[:start], *words[end:]]
    if any(word.key in ("do", "does", "did") for word in words[:start]):
        return any(verb_likelihood(word.key) > 0 or word.key in ("have", "do") for word in others[1:])
    return any(verb_likelihood(word.key) > 0.2 or word.key in FINITE_AUXILIARIES for word in others)


def _recased(words: Words, knows: Knows | None) -> Words:
    """Capitals for the names that were not known, and for a common word that is used as a name."""
    result = list(words)
    for at, word in enumerate(words):
        if word.is_name or word.is_gap or word.text != word.key:
            continue
        if not _is_common(word.key) or word.key in TIME_WORDS - {"yesterday", "today", "tomorrow", "ago"}:
            is_new_verb = word.key.endswith(("ed", "ing")) and key_at(words, at - 1) in ASKING
            result[at] = word if is_new_verb else word._replace(text=Recaser()(word.key))
        elif word.key == "us" and key_at(words, at - 1) == "the":
            result[at] = Word("US", "", "NNP")
        elif knows and _is_bare_noun(words, at) and (spelling := knows(word.key)) and not spelling.islower():
            result[at] = Word(spelling, "", "NNP") if spelling.lower() == word.key else word
    return result


def _is_bare_noun(words: Words, at: int) -> bool:
    """As "apple" is in "who founded apple" and in "did apple buy beats"."""
    word, before, after = words[at], key_at(words, at - 1), key_at(words, at + 1)
    if word.key in FUNCTION_WORDS or not word.key.isalpha() or not lexicon().has(word.key, "n"):
        return False
    if before in ("do", "does", "did"):
        return after is not None
    if before == "" or before in ASKING or before in DETERMINERS or verb_likelihood(word.key) > 0.7:
        return False
    is_opened = before is None or before in LINKS | FINITE_AUXILIARIES or verb_likelihood(before) > 0.3
    is_closed = after in (None, "?", "'s") or after in FUNCTION_WORDS or verb_likelihood(after or "") > 0.6
    return is_opened and is_closed


def _with_capitalised_names(words: Words) -> Words:
    result, at = [], 0
    while at < len(words):
        end = _end_of_name(words, at) if _is_capitalised(words, at) else at
        if end > at:
            result.append(Word(written(words[at:end]), "", "NNP", words[at].joined))
        else:
            result.append(words[at])
        at = max(end, at + 1)
    return result


def _end_of_name(words: Words, start: int) -> int:
    end = start + 1
    while end < len(words):
        rest = keys(words[end:])
        if _is_capitalised(words, end) or (rest[0] == "!" and words[end].joined and rest[1:]) or (re.fullmatch(r"\d\w{0,2}", rest[0]) and key_at(words, end + 1) not in ("years", "times")):
            end += 1
        elif (
            rest[0] == "("
            and ")" in rest
            and not any(word.is_gap for word in words[end : end + rest.index(")")])
        ):
            end += rest.index(")") + 1
        elif (
            (link := _link(words, start, end))
            and end + link < len(words)
            and _is_capitalised(words, end + link)
        ):
            end += link + 1
        else:
            break
    return end


def _link(words: Words, start: int, end: int) -> int:
    """How many words here could join two parts of one name."""
    rest = keys(words[end:])
    if rest[0] == "of" and words[end - 1].key in TITLES:
        return 0
    if rest[0] == ",":
        # Not a list, an apposition or the end of an opening phrase.
        return int(not {",", "and", "or"}.intersection(rest[1:]) and words[0].key not in LINKS)
    is_subject_of_cloze = start == 0 and _opens_title(words)
    links = (
        NAME_PARTICLES
        | {"of", "&", ":", "-", "–"}
        | (SMALL_WORDS - {"and", "or"} if is_subject_of_cloze else set())
    )
    if rest[0] not in links:
        return 0
    return (
        2 if rest[1:2] and rest[1] in NAME_PARTICLES | {"the", "a"} and words[end + 1].text.islower() else 1
    )
