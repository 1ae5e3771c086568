"""Grammatical English for a predicate that is given in lemmas, which the parser would misread."""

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
    core = [predicate[at] for at in places]
    for place, auxiliary, word, following in zip(places[1:], core, core[1:], [*core[2:], ""], strict=False):
        if not lexicon().has(word, "v") or lexicon().lemma(word, "v") != word:
            continue
        if auxiliary == "be":
            words[place] = _after_be(word, following)
        elif auxiliary == "have" and (word == "be" or not following or verb_likelihood(word) >= 0.9):
            # "have buy", but not "have control of".
            words[place] = "been" if word == "be" else participle(word)
    is_noun = core[1:2] == ["of"] and verb_likelihood(core[0]) < 0.9 and core[0] != "be"
    if core and _is_bare_verb(core[0]) and not is_noun:
        words[places[0]] = "is" if core[0] == "be" else third_person(core[0])
    return words


def _is_bare_verb(word: str) -> bool:
    if word in AUXILIARIES or word in PREPOSITIONS:
        return word in ("be", "have", "do")
    return lexicon().has(word, "v") and lexicon().lemma(word, "v") == word and word not in PAST_IS_BASE


def _after_be(word: str, following: str) -> str:
    """A passive in "be sell to", a progressive in "be sell", and no verb in "be head of"."""
    likelihood = verb_likelihood(word)
    if following == "by":
        return participle(word)
    if lexicon().count(word, "a") > 0 and likelihood < 0.9:
        return word
    if following in PREPOSITIONS and likelihood >= (0.9 if following == "of" else 0.25):
        return _progressive(word) if word in _NEVER_PASSIVE else participle(word)
    if not following and word in ("call", "name", "elect", "appoint", "consider", "award", "give"):
        return participle(word)
    return _progressive(word) if not following or likelihood >= 0.9 else word


def _progressive(verb: str) -> str:
    for form in (f"{verb}{verb[-1]}ing", f"{verb[:-2]}ying"):
        if verb in lexicon().irregular["v"].get(form, ()):
            return form
    return f"{verb[:-1]}ing" if verb.endswith("e") and not verb.endswith("ee") else f"{verb}ing"
