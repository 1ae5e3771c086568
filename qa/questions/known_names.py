"""Asks the corpus for the names that capitals do not show: in lower case, or with small words inside."""

from collections.abc import Callable

from ...pipeline.rules.english import SMALL_WORDS, TIME_WORDS, TITLES
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon
from .names import OPENERS, is_capitalised, is_cloze, is_common, with_capitalised_names, with_titled_subject
from .words import ASKING, DO, FINITE_AUXILIARIES, LINKS, Word, Words, key_at, keys, written

Knows = Callable[[str], str | None]

_LONGEST_NAME = 12
"""In words and marks."""
_MOST_LOOKUPS = 60
_DAYS_AND_MONTHS = TIME_WORDS - {"yesterday", "today", "tonight", "tomorrow", "ago"}


def with_names(words: Words, knows: Knows | None) -> Words:
    """The words, with each name as one word that has its capitals."""
    if not words:
        return words
    caseless = _is_caseless(words)
    words = [_lowered(word) for word in words] if caseless else with_titled_subject(words)
    if knows:
        words = _with_known_names(words, knows, caseless)
    words = [_with_capital(words, at, guess=caseless and not knows) for at in range(len(words))]
    if not is_capitalised(words, 0) and not words[0].is_name and not words[0].is_gap:
        words = [words[0]._replace(text=words[0].key), *words[1:]]
    return with_capitalised_names(words)


def _is_caseless(words: Words) -> bool:
    """Capitals tell nothing where no word has one, or where every word has."""
    lettered = [word for word in words if word.key[:1].isalpha() and word.key != "n't"]
    lower = [word for word in lettered if word.text.islower()]
    is_title_case = bool(lettered) and lettered[0].key in OPENERS and SMALL_WORDS.issuperset(keys(lower))
    is_copular = (
        bool(lettered) and lettered[0].key in ("is", "are", "was", "were") and not written(words).isupper()
    )
    return (len(lower) in (0, len(lettered)) and not (is_copular and not lower)) or (
        is_title_case and not is_copular
    )


def _lowered(word: Word) -> Word:
    """ "LinkedIn" keeps its spelling."""
    is_plain = word.key and not word.is_gap and (word.text.isupper() or word.text.istitle())
    return word._replace(text=word.key) if is_plain else word


def _with_known_names(words: Words, knows: Knows, caseless: bool) -> Words:
    found: dict[int, str] = {}
    taken: set[int] = set()
    lookups = 0
    for length in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
        for start in range(len(words) - length + 1):
            end = start + length
            is_free = taken.isdisjoint(range(start, end)) and (lookups < _MOST_LOOKUPS or length == 1)
            if not (is_free and _may_be_name(words, start, end, caseless)):
                continue
            typed = written(words[start:end])
            spelling, lookups = knows(typed), lookups + 1
            if name := _as_known(typed, spelling):
                found[start] = name
                taken.update(range(start, end))
    return [
        Word(found[at], "", "NNP", word.joined, found[at]) if at in found else word
        for at, word in enumerate(words)
        if at in found or at not in taken
    ]


def _as_known(typed: str, spelling: str | None) -> str | None:
    """A lookup may forgive an article or a title, which must not vanish from the question."""
    if not spelling or spelling.islower():
        return None
    typed_words, known_words = typed.split(), spelling.split()
    if len(typed_words) == len(known_words):
        return spelling if typed.islower() else typed
    return typed.capitalize() if len(typed_words) == 1 and typed.islower() else None


def _may_be_name(words: Words, start: int, end: int, caseless: bool) -> bool:
    span = words[start:end]
    first, last = span[0], span[-1]
    if any(word.is_name or word.is_gap for word in span) or not first.key[0].isalnum():
        return False
    if not last.key[0].isalnum() and (last.key not in (")", "!", "?") or end == len(words)):
        return False
    if start == 0 and first.key in OPENERS - {"the"} and not is_cloze(words):
        return False
    if first.key in TITLES - {"lord", "lady"} and "of" in keys(span[1:3]):
        return False
    if caseless or written(span).islower():
        return _may_be_lower_name(words, start, end, caseless)
    # A run of capitals is a name whether it is known or not, and is not cut short.
    is_inside = any(0 <= at < len(words) and is_capitalised(words, at) for at in (start - 1, end))
    is_run = all(is_capitalised(words, at) for at in range(start, end))
    is_titled = any(word.key in TITLES for word in span)
    opens_well = first.text != first.key or first.key[0].isdigit()
    ends_well = not last.text.islower() or last.key not in FUNCTION_WORDS
    return (
        opens_well
        and ends_well
        and not is_inside
        and (is_titled or not is_run)
        and _leaves_a_verb(words, start, end)
    )


def _may_be_lower_name(words: Words, start: int, end: int, caseless: bool) -> bool:
    span = words[start:end]
    if span[-1].key in FUNCTION_WORDS or span[0].key in LINKS | FINITE_AUXILIARIES - {"will"}:
        return (
            len(span) > 2
            and caseless
            and key_at(words, end) in (None, "?")
            and _leaves_a_verb(words, start, end)
        )
    if not all(is_common(word.key) for word in span):
        return _leaves_a_verb(words, start, end) or len(span) == 1
    # Whoever uses the shift key would have used it here.
    if not caseless or key_at(words, start - 1) in ASKING | DETERMINERS - {"the"} | {"many", "much"}:
        return False
    if len(span) == 1:
        return _is_bare_noun(words, start)
    return keys(span[:-1]) != ["the"] and _leaves_a_verb(words, start, end)


def _leaves_a_verb(words: Words, start: int, end: int) -> bool:
    others = keys([*words[:start], *words[end:]])
    if DO.intersection(keys(words[:start])):
        return any(
            verb_likelihood(key) > 0 or key in ("have", "do") for key in keys(words[end:]) or others[1:]
        )
    return any(
        key in FINITE_AUXILIARIES or key.endswith("ed") or verb_likelihood(key) > 0 or key == "'s"
        for key in others
    )


def _is_bare_noun(words: Words, at: int) -> bool:
    """As "apple" is in "who founded apple" and in "did apple buy beats"."""
    word, before, after = words[at], key_at(words, at - 1), key_at(words, at + 1)
    if (
        word.key in FUNCTION_WORDS | TIME_WORDS | TITLES
        or not word.key.isalpha()
        or not lexicon().has(word.key, "n")
    ):
        return False
    if before in DO:
        return after is not None and (
            verb_likelihood(after) > 0.3 or after in FUNCTION_WORDS or after == "'s"
        )
    if before == "" or before in DETERMINERS or verb_likelihood(word.key) > 0.7:
        return False
    is_opened = before is None or before in LINKS | FINITE_AUXILIARIES or verb_likelihood(before) > 0.3
    is_closed = after in (None, "?", "'s") or after in FUNCTION_WORDS or verb_likelihood(after or "") > 0.6
    return is_opened and is_closed


def _with_capital(words: Words, at: int, guess: bool) -> Word:
    """Where there is no corpus to ask, a word that WordNet lacks is guessed to be a name."""
    word = words[at]
    if word.is_name or word.is_gap or word.text != word.key:
        return word
    is_new_verb = word.key.endswith(("ed", "ing")) and key_at(words, at - 1) in ASKING
    is_name = guess and not is_common(word.key) and not is_new_verb
    if keys(words[at - 1 : at + 1]) == ["the", "us"] or (is_name and "." in word.key[:-1]):
        return word._replace(text=word.key.upper())
    is_month = word.key in ("march", "may", "august") and key_at(words, at - 1) in ("in", "since", "last")
    return (
        word._replace(text=word.key.title()) if is_name or is_month or word.key in _DAYS_AND_MONTHS else word
    )
