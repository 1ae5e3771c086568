"""Grammatical English for a predicate that is given in lemmas, which the parser would misread."""

import re

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, participle, third_person
from ..rules.english import INTRANSITIVE
from ..wordforms import AUXILIARIES, PAST_IS_BASE, is_adverb, verb_likelihood

_NEVER_PASSIVE = (INTRANSITIVE - {"stop", "try", "return"}) | word_set(
    "travel compete belong consist depend occur happen appear remain stay agree"
)


# The verbs whose simple past is not their participle. WordNet lists both forms, and not which is which.
_PASTS = dict(
    pair.split(":")
    for pair in ["arise:arose", "awake:awoke", "be:was", "bear:bore", "beat:beat", "begin:began", "bid:bid", "bite:bit", "blow:blew", "break:broke", "choose:chose", "come:came", "dive:dived", "do:did", "draw:drew", "drink:drank", "drive:drove", "eat:ate", "fall:fell", "fly:flew", "forbid:forbade", "forget:forgot", "forsake:forsook", "freeze:froze", "give:gave", "go:went", "grow:grew", "hide:hid", "know:knew", "lie:lay", "mow:mowed", "prove:proved", "ride:rode", "ring:rang", "rise:rose", "run:ran", "saw:sawed", "see:saw", "sew:sewed", "shake:shook", "shear:sheared", "show:showed", "shrink:shrank", "sing:sang", "sink:sank", "slay:slew", "sow:sowed", "speak:spoke", "spring:sprang", "steal:stole", "stink:stank", "stride:strode", "strive:strove", "swear:swore", "swell:swelled", "swim:swam", "take:took", "tear:tore", "throw:threw", "tread:trod", "wake:woke", "wear:wore", "weave:wove", "work:worked", "write:wrote"]
)
_PREFIXED = re.compile(r"(.*-|be|fore|for|mis|out|over|par|re|under|un|with)(.{2,})")


def simple_past(verb: str) -> str:
    """
    >>> [simple_past(verb) for verb in ("buy", "overtake", "co-write", "stop")]
    ['bought', 'overtook', 'co-wrote', 'stopped']
    """
    if verb in _PASTS:
        return _PASTS[verb]
    prefixed = _PREFIXED.fullmatch(verb)
    if prefixed and (prefixed[1].endswith("-") or prefixed[2] in _PASTS.keys() - {"lie"}):
        return prefixed[1] + simple_past(prefixed[2])
    return participle(verb)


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
        return progressive(word) if word in _NEVER_PASSIVE else participle(word)
    if not following and word in ("call", "name", "elect", "appoint", "consider", "award", "give"):
        return participle(word)
    return progressive(word) if not following or likelihood >= 0.9 else word


def progressive(verb: str) -> str:
    for form in (f"{verb}{verb[-1]}ing", f"{verb[:-2]}ying"):
        if verb in lexicon().irregular["v"].get(form, ()):
            return form
    return f"{verb[:-1]}ing" if verb.endswith("e") and not verb.endswith("ee") else f"{verb}ing"
