"""Grammatical English for a predicate that is given in lemmas, which the parser would misread."""

from itertools import pairwise

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, participle, third_person
from ..rules.english import INTRANSITIVE
from ..wordforms import AUXILIARIES, PAST_IS_BASE, is_adverb, verb_likelihood

_NEVER_PASSIVE = (INTRANSITIVE - {"stop", "try", "return"}) | word_set(
    "travel compete belong consist depend occur happen appear remain stay agree"
)


def inflected(predicate: list[str]) -> list[str]:
    """Words that are already inflected stay as they are.

    >>> " ".join(inflected("be widely use in".split()))
    'is widely used in'
    """
    words = list(predicate)
    places = [at for at, word in enumerate(words) if not is_adverb(word)]
    for place, following in pairwise(places):
        word, rest = predicate[following], [predicate[at] for at in places if at > following]
        if not lexicon().has(word, "v") or lexicon().lemma(word, "v") != word:
            continue
        if predicate[place] == "be":
            words[following] = _after_be(word, rest)
        elif predicate[place] == "have" and (word == "be" or _is_perfect(word, rest)):
            words[following] = "been" if word == "be" else participle(word)
    if places and _is_bare_verb(first := words[places[0]]):
        words[places[0]] = "is" if first == "be" else third_person(first)
    return words


def _is_bare_verb(word: str) -> bool:
    if word in AUXILIARIES or word in PREPOSITIONS:
        return word in ("be", "have", "do")
    return lexicon().has(word, "v") and lexicon().lemma(word, "v") == word and word not in PAST_IS_BASE


def _after_be(word: str, rest: list[str]) -> str:
    """A passive in "be sell to", a progressive in "be sell", and no verb in "be head of"."""
    likelihood, following = verb_likelihood(word), "".join(rest[:1])
    if following == "by":
        return participle(word)
    if lexicon().count(word, "a") > 0 and likelihood < 0.9:
        return word
    if following in PREPOSITIONS and likelihood >= (0.9 if following == "of" else 0.25):
        return _progressive(word) if word in _NEVER_PASSIVE else participle(word)
    if not rest and word in ("call", "name", "elect", "appoint", "consider", "award", "give"):
        return participle(word)
    return _progressive(word) if not rest or likelihood >= 0.9 else word


def _is_perfect(word: str, rest: list[str]) -> bool:
    """Tells "have buy" from "have control of"."""
    return not rest or verb_likelihood(word) >= 0.9


def _progressive(verb: str) -> str:
    for form in (f"{verb}{verb[-1]}ing", f"{verb[:-2]}ying"):
        if verb in lexicon().irregular["v"].get(form, ()):
            return form
    return f"{verb[:-1]}ing" if verb.endswith("e") and not verb.endswith("ee") else f"{verb}ing"
