"""Reads the phrase that asks: "who", "which Swedish firm", "what kind of bowl", "how many goals"."""

from collections.abc import Sequence
from typing import NamedTuple

from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS
from ...smoothing.lexicon import word_set
from .fitting import article_before
from .question import GAP, Asks
from .verbs import find_verb, is_finite, verb_score
from .words import (
    ASKING,
    FINITE_AUXILIARIES,
    LINKS,
    THE_GAP,
    Word,
    Words,
    is_adjective,
    is_base,
    is_modifier,
    is_noun,
    is_plural,
    is_simple_past,
    is_third_person,
    key_at,
    keys,
    noun_of,
    opens_phrase,
    plain,
)

_KINDS = word_set("kind type sort form style genre brand variety")
_ATTRIBUTES = word_set("color colour size shape")
_SHARES = word_set("percent percentage proportion fraction share amount number")
_MEASURES = word_set("far often big large fast heavy expensive hot cold small")
_IDLE = word_set("other else exactly specific particular")
_TIMES = {
    **dict.fromkeys(word_set("year month century decade season era period"), "in"),
    **dict.fromkeys(word_set("day date weekday"), "on"),
    **dict.fromkeys(word_set("time hour"), "at"),
}
_ADVERBS: dict[str, tuple[Asks, tuple[str, ...]]] = {
    "where": ("where", ("in", "at")),
    "when": ("when", ("in", "on")),
    "why": ("why", ("because of", "because")),
    "how": ("how", ("by", "")),
}


class Asked(NamedTuple):
    """
    Attributes:
        length: How many of the question's words it takes.
        phrase: What stands for it in the statement.
        links: The prepositions, best first, that join it to a clause which has no place for it.
        adverbial: Whether it is never a subject or an object.
        description: What else the answer must be: "a Swedish firm".
    """

    asks: Asks
    length: int
    phrase: Words
    noun: str | None = None
    links: tuple[str, ...] = ()
    adverbial: bool = False
    description: Sequence[Word] = ()
    plural: bool = False


def read_asked(words: Words, fronted: bool = True) -> Asked:
    """Given the words from the question word on."""
    word = words[0].key
    start = 1
    while key_at(words, start) in ("else", "exactly"):
        start += 1
    if word == "how" and (asked := _degree(words, fronted)):
        return asked
    if word in _ADVERBS:
        asks, links = _ADVERBS[word]
        return Asked(asks, start, [THE_GAP], links=links, adverbial=True)
    if word in ("who", "whom"):
        return Asked("who", start, [THE_GAP])
    end = _end_of_phrase(words, start, fronted, needed=word != "what")
    nouns = [word for word in words[start:end] if word.key not in _IDLE]
    if word == "whose":
        return Asked("who", end, [*plain(f"{GAP} 's"), *nouns])
    return _which(nouns, end) if nouns else Asked("what", end, [THE_GAP])


def opening_length(words: Words) -> int:
    """Of the asking phrase with which a question opens, with its preposition. 0 if it opens with none."""
    at = int(words[0].key in LINKS)
    return at + read_asked(words[at:]).length if key_at(words, at) in ASKING else 0


def _which(nouns: Words, length: int) -> Asked:
    if keys(nouns[:2]) == ["one", "of"]:
        nouns = nouns[1:]
    if nouns[0].key == "of":
        return Asked("what", length, [THE_GAP], _lemma(nouns[1:]), description=[*plain("one"), *nouns])
    noun, head = _lemma(nouns), _head(nouns)
    after = nouns[head + 2 :] if key_at(nouns, head + 1) == "of" else []
    if noun in _KINDS and after:
        after = after[after[0].key in ("a", "an") :]
        return Asked("what", length, [THE_GAP, *after], _lemma(after))
    if len(nouns) > 1 and nouns[0].key in _ATTRIBUTES and nouns[1].key not in LINKS:
        return Asked("what", length, [THE_GAP, *nouns[1:]], noun)
    if noun in _SHARES:
        return Asked("amount", length, [THE_GAP, *nouns[head + 1 :]], _lemma(after), links=("by",))
    if noun in _TIMES:
        return Asked("when", length, [THE_GAP], noun, (_TIMES[noun],))
    if noun == "age":
        return Asked("amount", length, [THE_GAP], noun, ("at",))
    description = []
    if len(nouns) > 1 and noun and not any(word.key[:1].isdigit() or word.key == "two" for word in nouns):
        singular = [*nouns[:head], *plain(noun), *nouns[head + 1 :]]
        article = "the" if nouns[0].tag == "JJS" else article_before(nouns[0].text)
        description = [*plain(article), *singular]
    return Asked("what", length, [THE_GAP], noun, ("in",), False, description, is_plural(nouns[head]))


def _head(nouns: Words) -> int:
    return next(
        (at for at, word in enumerate(nouns[1:]) if word.key in LINKS or word.key == "that"), len(nouns) - 1
    )


def _lemma(nouns: Words) -> str | None:
    head = nouns[_head(nouns)] if nouns else None
    return noun_of(head) if head and is_noun(head) and head.key != "one" else None


def _degree(words: Words, fronted: bool) -> Asked | None:
    degree = key_at(words, 1)
    if degree in ("many", "much"):
        end = _end_of_phrase(words, 2, fronted, needed=degree == "many")
        nouns = words[2:end]
        noun = _lemma(nouns[1:] if key_at(nouns, 0) == "of" else nouns)
        links = ("",) if noun == "time" else ("for",) if noun in _TIMES else ("by",) if not nouns else ("",)
        is_adverb = keys(nouns) == ["times"]
        if key_at(words, end) in ("ago", "later", "earlier"):
            return Asked("amount", end + 1, [THE_GAP, *words[2 : end + 1]], noun, ("",), adverbial=True)
        return Asked("amount", end, [THE_GAP, *nouns], noun, links, adverbial=is_adverb)
    if degree == "come":
        return Asked("why", 2, [THE_GAP], links=_ADVERBS["why"][1], adverbial=True)
    if (
        not degree
        or degree in FUNCTION_WORDS
        or not (is_adjective(words[1]) or is_modifier(words[1]) or key_at(words, 2) in FINITE_AUXILIARIES)
    ):
        return None
    if key_at(words, 2) in ("ago", "away"):
        asks = "when" if words[2].key == "ago" else "amount"
        return Asked(asks, 3, [THE_GAP, words[2]], links=("",), adverbial=True)
    if degree == "well" and len(words) > 3 and words[3].key in FINITE_AUXILIARIES:
        return Asked("how", 3, [THE_GAP, words[2]], links=("",), adverbial=True)
    if degree == "long":
        return Asked("amount", 2, [THE_GAP], links=("for", ""), adverbial=True)
    is_measured = degree in ("old", "tall", "high", "wide", "deep", "thick")
    phrase = [THE_GAP, words[1]] if is_measured else [THE_GAP]
    return Asked(
        "amount" if is_measured or degree in _MEASURES else "how", 2, phrase, links=("",), adverbial=True
    )


def _end_of_phrase(words: Words, start: int, fronted: bool, needed: bool) -> int:
    """Where the nouns after a question word end. They are `needed` after "which", but not after "what"."""
    if start >= len(words) or words[start].key in FINITE_AUXILIARIES:
        return start
    if not fronted:
        return _end_of_nouns(words, start)
    first = words[start]
    if not needed and first.key != "of" and (first.key in FUNCTION_WORDS or _opens_with_verb(words, start)):
        return start
    verb = find_verb(words[start:], is_finite, 0.0)
    if verb is None:
        return _end_of_nouns(words, start)
    end = start + verb
    while end - 1 > start and is_modifier(words[end - 1]):
        end -= 1
    # In "which firms Volvo bought", a subject stands between the nouns and the verb.
    nouns = _end_of_nouns(words, start)
    if nouns < end and opens_phrase(words[nouns]) and words[nouns].key != "that":
        return nouns
    is_subject = not needed and words[end - 1].is_name and words[end].key not in FINITE_AUXILIARIES
    return start if is_subject and end == start + 1 else end


def _opens_with_verb(words: Words, start: int) -> bool:
    """Whether the word after "what" is its verb: "what causes floods", but not "what forces attacked"."""
    at = start
    while at + 1 < len(words) and is_modifier(words[at]):
        at += 1
    word = words[at]
    if not (is_third_person(word) or is_simple_past(word) or word.key in FINITE_AUXILIARIES):
        return False
    if at + 1 == len(words) or opens_phrase(words[at + 1]):
        return True
    if words[at + 1].key in FINITE_AUXILIARIES:
        return False
    later = find_verb(words[at:], is_finite, 1.0)
    if later is None:
        return True
    if not is_noun(word):
        return not (later == 2 and is_noun(words[at + 1]) and words[at + 2].key in FINITE_AUXILIARIES)
    is_next = later == 1 and not is_third_person(words[at + 1])
    is_sure = is_next and (not is_base(words[at + 1]) or verb_score(words, at + 1) > verb_score(words, at))
    return not (is_sure or (key_at(words, at + 1) == "of") or (word.tag == "NNS" and later > 1))


def _end_of_nouns(words: Words, start: int) -> int:
    end = start
    while end < len(words):
        word, before = words[end], words[end - 1]
        if (
            word.key == "of"
            or (before.key == "of" and word.key in DETERMINERS)
            or word.key == "'s"
            or (word.is_name and (end == start or before.key in ("of", "the") or is_adjective(before)))
            or (
                (is_noun(word) or is_adjective(word))
                and not (word.tag.startswith("VB") and verb_score(words, end) > 1.3)
            )
        ):
            end += 1
        else:
            break
    return end
