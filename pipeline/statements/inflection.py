"""Grammatical English for a predicate that is given in lemmas, which the parser would misread."""

import re
from functools import cache

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, participle, third_person
from ..rules.english import INTRANSITIVE
from ..wordforms import AUXILIARIES, PAST_IS_BASE, is_adverb, verb_likelihood

_NEVER_PASSIVE = (INTRANSITIVE - {"stop", "try", "return"}) | word_set(
    "travel compete belong consist depend occur happen appear remain stay agree"
)


# WordNet lists irregular forms without saying which is the simple past, or which are out of use.
_PASTS = word_set(
    """arose awoke was bore beat began bid bit blew broke chose came did drew drank drove ate fell flew
    forbade forgot forsook froze gave went grew hid knew rode rang rose ran saw shook shrank sang sank slew
    slid spoke sprang stole stank strode strove swore swam took tore threw trod woke wore wove wrote"""
)
_REGULAR_PAST = word_set("dive hew lie mow prove saw sew shear show sow strew swell")
_REGULAR = word_set(
    """address bless bypass chide clothe coordinate curse dive gild gnaw grip heave lean melt overflow plead
    seed shave sneak stave thrive transfix weed work"""
)
_PARTICIPLES = {
    "be": "been",
    "bid": "bid",
    "shrink": "shrunk",
    "sink": "sunk",
    "slide": "slid",
    "pen": "penned",
}
_PREFIXED = re.compile(r"(.+-|be|fore|for|ghost|mis|out|over|par|re|under|un|up|with)(.{2,})")


def simple_past(verb: str) -> str:
    """
    >>> [simple_past(verb) for verb in ("buy", "overtake", "co-write", "stop")]
    ['bought', 'overtook', 'co-wrote', 'stopped']
    """
    if verb in _REGULAR_PAST:
        return _regular(verb)
    if past := _irregular_pasts().get(verb):
        return past
    prefix, stem = _without_prefix(verb)
    return prefix + simple_past(stem) if prefix else past_participle(verb)


def past_participle(verb: str) -> str:
    """As `participle`, whose forms the verifier is calibrated on, but never an old one such as "wrought"."""
    if verb in _REGULAR:
        return _regular(verb)
    prefix, stem = _without_prefix(verb)
    return prefix + past_participle(stem) if prefix else _PARTICIPLES.get(verb) or participle(verb)


def _without_prefix(verb: str) -> tuple[str, str]:
    """Only where the stem decides the form: "overtake" and "reset", but not "behave" or "relay"."""
    found = _PREFIXED.fullmatch(verb)
    if found is None or verb in ("forbid", "forget", "begin"):
        return "", verb
    is_irregular = found[2] in _irregular_pasts() or found[2] in PAST_IS_BASE or found[2] == "send"
    return (found[1], found[2]) if is_irregular or found[1].endswith("-") else ("", verb)


def _regular(verb: str) -> str:
    return f"{progressive(verb).removesuffix('ing')}ed" if not verb.endswith("e") else f"{verb}d"


@cache
def _irregular_pasts() -> dict[str, str]:
    forms = lexicon().irregular["v"]
    return {verb: past for past in _PASTS for verb in forms.get(past, [past])} | {
        "beat": "beat",
        "bid": "bid",
    }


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
