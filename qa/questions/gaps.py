"""Finds the place in a clause from which a question's opening phrase was taken."""

from ...pipeline.rules import english
from ...smoothing.lexicon import word_set
from ...smoothing.sentences import ADVERB_PARTICLES
from .verbs import Clause, end_of_group, is_finite, verb_score
from .words import (
    BE,
    FINITE_AUXILIARIES,
    LINKS,
    RELATIVES,
    SUBORDINATORS,
    Word,
    Words,
    is_adjective,
    is_base,
    is_gerund,
    is_modifier,
    is_noun,
    is_participle,
    key_at,
    opens_phrase,
    opens_time,
    past_modifiers,
    verb_of,
)

PARTICLES = word_set("up down out off over") | ADVERB_PARTICLES
_LINK_PAIRS = word_set("of along together ahead next prior from up down out off over about around as")
"""These open a preposition of two words, or take a number: "out of", "along with", "from behind"."""
_NEVER_STRANDED = word_set("before since despite during until than except per below above inside outside")
_TWO_OBJECTS = (
    english.DITRANSITIVE | english.NAMING | word_set("ask charge cost fine term title label rename")
)
_NO_OBJECT = (english.INTRANSITIVE - {"stop", "try", "return"}) | word_set("happen occur seem appear agree")


def stranded(clause: Clause) -> int | None:
    """The place in `rest` after a preposition that has no object."""
    rest = clause.rest
    for at in reversed(range(len(rest))):
        word, after = rest[at].key, key_at(rest, at + 1)
        if word not in LINKS or word in _NEVER_STRANDED or (word in PARTICLES and at == 0):
            continue
        if after is None or after in SUBORDINATORS or after in (",", "according"):
            return at + 1
        is_pair = word in _LINK_PAIRS - {"of", "from", "about", "as"} or after in (
            "about",
            "around",
            "over",
            "up",
        )
        if (after in LINKS and not is_pair) or _is_bare_time(rest, at + 1):
            return at + 1
    return None


def _is_bare_time(words: Words, at: int) -> bool:
    return opens_time(words, at) and words[at].text.islower() and words[at - 1].key not in ("of", "in", "on")


def object_place(clause: Clause) -> int | None:
    """The place in `rest` of the object that is missing, of the main verb or of one below it."""
    words = [*clause.group, *clause.rest]
    place = _below(words, len(clause.group) - 1)
    return None if place is None else place - len(clause.group)


def _below(words: Words, verb: int) -> int | None:
    lemma, after = _lemma(words[verb]), verb + 1
    is_passive = _is_passive(words, verb)
    joined = past_modifiers(words, after + 1)
    if key_at(words, after) in ("and", "or") and joined < len(words) and verb_score(words, joined) > 0.3:
        return _below(words, joined)
    if (
        key_at(words, after) in PARTICLES
        and key_at(words, after + 1) != "of"
        and not _has_object(words, after + 1)
    ):
        after += 1
    if lemma in english.TAKING_CLAUSES and after < len(words) and _is_clause_verb(words, after, bare=True):
        return after
    lower = _next_verb(words, after, lemma)
    has_object = after != lower and _has_object(words, after)
    if lower is not None:
        place = _below(words, end_of_group(words, lower) - 1)
        takes_person = lemma in english.OBJECT_CONTROL - {"want", "need", "expect", "help", "get"}
        if place is not None and not (takes_person and not has_object and not is_passive):
            return place
    if is_passive:
        return after if lemma in _TWO_OBJECTS and not has_object else None
    if not has_object:
        return None if lemma in _NO_OBJECT and after == verb + 1 else after
    return _end_of_object(words, after) if lemma in _TWO_OBJECTS else None


def _lemma(verb: Word) -> str:
    return verb.key if verb.text != verb.key else verb_of(verb)


def _is_passive(words: Words, verb: int) -> bool:
    before = next((word.key for word in reversed(words[:verb]) if not is_modifier(word)), "")
    return (before in BE or before in ("be", "been", "being")) and is_participle(words[verb])


def _is_clause_verb(words: Words, at: int, bare: bool = False) -> bool:
    word = words[at]
    if word.key in FINITE_AUXILIARIES:
        return True
    return is_finite(word) and not (bare and is_base(word) and is_noun(word)) and verb_score(words, at) > 1.3


def _next_verb(words: Words, after: int, governor: str) -> int | None:
    """The verb of the governor's complement: an infinitive, a gerund or a clause."""
    takes_clause = governor in english.TAKING_CLAUSES or governor in ("make", "let", "help")
    for at in range(after, len(words)):
        word, before = words[at], words[at - 1].key
        if (
            word.key in SUBORDINATORS
            or word.key in ("after", "before", ",")
            or (word.key in RELATIVES and at > after)
        ):
            return None
        if before == "to" and is_base(word) and verb_score(words, at) > 0.7:
            return at
        if is_gerund(word) and (at == after or before in LINKS) and word.tag == "VBG":
            return at
        if takes_clause and at > after and before not in LINKS | {"that"} and _is_clause_verb(words, at):
            return at
    return None


def _has_object(words: Words, at: int) -> bool:
    if at >= len(words) or opens_time(words, at) or words[at].key in ("there", "that"):
        return False
    word = words[at]
    if is_adjective(word) and (at + 1 == len(words) or words[at + 1].key in LINKS):
        return False
    return opens_phrase(word) or (
        (is_noun(word) or is_adjective(word))
        and not is_modifier(word)
        and word.key not in LINKS | {"according"}
    )


def _end_of_object(words: Words, at: int) -> int:
    ends = LINKS - {"of"} | SUBORDINATORS | {","}
    return next(
        (end for end in range(at + 1, len(words)) if words[end].key in ends or opens_time(words, end)),
        len(words),
    )


def adjunct_place(clause: Clause) -> int:
    """The place in `rest` for a time or a place: at the end, but before any clause that follows."""
    rest = clause.rest
    for at, word in enumerate(rest):
        opens_clause = word.key in ("after", "before", "until", "since") and at + 1 < len(rest)
        if word.key in SUBORDINATORS or opens_clause or word.key == "according":
            return at - (key_at(rest, at - 1) == ",")
    return len(rest)
