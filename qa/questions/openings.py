"""Takes off what is around a question: "Tell me", "please", "..., didn't it?", an opening phrase."""

import re
from itertools import pairwise
from typing import NamedTuple

from ...smoothing.lexicon import word_set
from .verbs import stated, verb_score
from .words import (
    ASKING,
    FINITE_AUXILIARIES,
    LINKS,
    PERSONAL_PRONOUNS,
    SUBORDINATORS,
    Words,
    is_gerund,
    is_participle,
    is_plural,
    key_at,
    keys,
    plain,
    verb_of,
)

_POLITE = re.compile(
    r"(?:(?:please|so|and|but|ok|okay|well|then|hey) (?:, )?)*(?:(?:can|could|would|will) you (?:please )?)?"
)
_INDIRECT = re.compile(
    r"(?:(?:tell|show) (?:me|us)|say|explain|find out|(?:do you|does anyone|does anybody) know|i wonder"
    r"|i (?:want|need|would like) to know) (?:, |: )?(?=who|wh|how|if )"
)
_CHECKING = re.compile(r"(?:is it (?:true|correct|the case) that|true or false :|whether|if) ")
_LISTING = re.compile(r"(?:name|list|identify|find|(?:give|show|tell) (?:me|us)) (?:all (?:of )?)?(?=.)")
_SOMEONE = {
    "everyone": "who",
    "everybody": "who",
    "someone": "who",
    "anyone": "who",
    "those": "who",
    "everything": "what",
    "something": "what",
}


_STATES = word_set("own base locate situate headquarter control run lead employ use know marry")


class Core(NamedTuple):
    """
    Attributes:
        aside: An opening phrase, such as "in 2016", which the statement has at its end.
        asks: Whether a mark or some words show that a statement is meant as a question.
    """

    words: Words
    aside: Words
    asks: bool


def core_of(words: Words) -> Core:
    asks = False
    while words and words[-1].key in ("?", ".", "!", ",", "please"):
        asks |= words[-1].key == "?"
        words = words[:-1]
    if any(word.is_gap for word in words):
        return Core(words, [], True)
    if tag := _tag_length(words):
        words, asks = words[:-tag], True
    words = words[_length(_POLITE, words) :]
    if length := _length(_INDIRECT, words):
        words, asks = words[length:], True
    if (length := _length(_CHECKING, words)) and (words[0].key != "if" or "," not in keys(words)):
        words, asks = words[length:], True
    elif length := _length(_LISTING, words):
        words = _as_question(words[length:])
    words = _first_question(words)
    opening = _opening_length(words)
    aside = [word for word in words[:opening] if word.key != ","]
    return Core(words[opening:], aside, asks)


def _length(pattern: re.Pattern[str], words: Words) -> int:
    found = pattern.match(" ".join(word.key or "_" for word in words) + " ")
    return len(found[0].split()) if found and len(found[0].split()) < len(words) else 0


def _first_question(words: Words) -> Words:
    """Of "Who founded Saab, and when?"."""
    for at in range(2, len(words) - 1):
        if words[at].key == "and" and words[at + 1].key in ASKING and words[0].key in ASKING:
            return words[: at - (words[at - 1].key == ",")]
    return words


def _tag_length(words: Words) -> int:
    """Of ", didn't it", "is he not" or ", right"."""
    ending = keys(words[-4:])
    if ending[-2:] in (["or", "not"], [",", "right"], [",", "correct"], [",", "no"]):
        return 2
    for length in (3, 2):
        tag = ending[-length:]
        rest = [key for key in tag[1:] if key not in ("n't", "not")]
        if (
            len(words) > length + 1
            and tag[0] in FINITE_AUXILIARIES
            and len(rest) == 1
            and rest[0] in PERSONAL_PRONOUNS
        ):
            if words[-length - 1].key == ",":
                return length + 1
            if length == 3 and words[0].key not in ASKING | FINITE_AUXILIARIES:
                return length
    return 0


def _opening_length(words: Words) -> int:
    first = key_at(words, 0)
    is_clause = first in SUBORDINATORS and key_at(words, 1) not in FINITE_AUXILIARIES
    if (
        not (first in LINKS or first in ("according", "last", "yesterday") or is_clause)
        or key_at(words, 1) in ASKING
    ):
        return 0
    for at in range(2, len(words) - 1):
        key, before = words[at].key, words[at - 1].key
        is_fronted = key in LINKS and words[at + 1].key in ASKING
        if before == "," and (key in ASKING | FINITE_AUXILIARIES or is_fronted):
            return at
        if key in ASKING and before not in LINKS and at + 2 < len(words) and "," not in keys(words):
            return at
    return 0


def _as_question(words: Words) -> Words:
    """What is to be listed, as a question: "which firms Volvo bought" for "the firms that Volvo bought"."""
    nouns = words[words[0].key in ("the", "a", "an", "every", "some", "any") :]
    if not nouns or words[0].key in ASKING:
        return words
    opening = plain(_SOMEONE[nouns[0].key]) if nouns[0].key in _SOMEONE else None
    for at, word in enumerate(nouns[1:], 1):
        asked = opening or [*plain("which"), *nouns[:at]]
        if word.key in ("that", "who", "whom", "which"):
            is_fronted = nouns[at - 1].key in LINKS
            return (
                [nouns[at - 1], *asked[:-1], *nouns[at + 1 :]] if is_fronted else [*asked, *nouns[at + 1 :]]
            )
        if word.key == "where":
            return [*plain("in"), *asked, *nouns[at + 1 :]]
        if nouns[at - 1].key in LINKS or nouns[at - 1].key == "'s" or nouns[at - 1].is_name:
            continue
        if (is_participle(word) or is_gerund(word)) and verb_score(nouns, at) > 1:
            be = "is" if is_gerund(word) or verb_of(word) in _STATES else "was"
            return [*asked, *plain(be), *nouns[at:]]
        if (word.is_name or word.key in PERSONAL_PRONOUNS | {"the"}) and stated(nouns[at:], 0.6):
            return [*asked, *nouns[at:]]
    head = next((before for before, word in pairwise(nouns) if word.key in LINKS), nouns[-1])
    return [*plain("what are" if is_plural(head) else "what is"), *words]
