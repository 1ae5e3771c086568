"""Puts the phrase that opens a question back where a statement has it."""

from ...pipeline.rules.english import DITRANSITIVE, NAMING, REGARDING
from ...smoothing.lexicon import word_set
from ...smoothing.sentences import third_person
from .asking import Asked, read_asked
from .draft import Draft
from .fitting import SINGULAR
from .gaps import PARTICLES, adjunct_place, object_place, stranded
from .verbs import Clause, clause_at, find_verb, follows, inverted, is_finite, stated, uninverted, verb_score
from .words import (
    BE,
    DO,
    FINITE_AUXILIARIES,
    HAVE,
    LINKS,
    MODALS,
    PERSONAL_PRONOUNS,
    Words,
    is_adjective,
    is_base,
    is_gerund,
    is_noun,
    is_participle,
    is_plural,
    is_simple_past,
    key_at,
    keys,
    opens_phrase,
    past_modifiers,
    plain,
    verb_of,
)

_GOING = word_set("go move travel fly flee return head send bring take ship export emigrate relocate")
_EMPHASIS = (["in", "the", "world"], ["on", "earth"])


def draft_with(asked: Asked, wordings: list[Words], group: Words, timeless: Words | None = None) -> Draft:
    timeless = timeless if asked.asks == "when" else None
    modifies = key_at(asked.phrase, 1) not in LINKS - {"of"} | {None}
    return Draft(asked.asks, wordings, group, asked.noun, timeless, asked.description, modifies)


def fronted(link: Words, words: Words) -> Draft | None:
    """Given the preposition before the question word, if there is one, and the words from that word on."""
    asked = read_asked(words)
    rest = words[asked.length :]
    rest = rest[key_at(rest, 0) == "," :]
    asked, rest = _narrowed(asked, rest)
    if asked.asks == "amount" and key_at(rest, 0) in BE and rest[-1].key == "worth":
        return draft_with(asked, [[*rest[1:-1], rest[0], rest[-1], *asked.phrase]], rest[:1])
    if link or asked.adverbial:
        return _adverbial(asked, link, rest) if rest else None
    if not rest:
        return _without_verb(asked, words[1:], [])
    if _opens_with_verb(rest):
        return _as_subject(asked, rest)
    is_inverted = rest[0].key in FINITE_AUXILIARIES
    clause = inverted(rest) if is_inverted else stated(rest, 0.3)
    if clause and (draft := _as_complement(asked, clause, rest[0].key)):
        return draft
    if clause and clause.rest and clause.subject[0].key in PERSONAL_PRONOUNS:
        return _at(asked, clause, adjunct_place(clause))
    if rest[0].key in BE:
        return _equation(asked, rest)
    if is_finite(rest[0]) or is_participle(rest[0]):
        return _as_subject(asked, rest)
    return _without_verb(asked, words[1 : asked.length], rest)


def _narrowed(asked: Asked, rest: Words) -> tuple[Asked, Words]:
    """What stands before the verb goes with the gap: "where in Peru", "how many times a day"."""
    is_rate = key_at(rest, 0) in ("a", "an") and asked.noun == "time"
    verb = find_verb(rest, is_finite, 1.0) if is_rate or key_at(rest, 0) in LINKS else None
    if verb is None:
        return asked, rest
    narrowing = [] if keys(rest[:verb]) in _EMPHASIS else rest[:verb]
    return asked._replace(phrase=[*asked.phrase, *narrowing]), rest[verb:]


def _as_complement(asked: Asked, clause: Clause, opener: str) -> Draft | None:
    verb = clause.group[-1]
    if opener in HAVE and not is_participle(verb):
        return None
    if (place := stranded(clause)) is not None:
        return _at(asked, clause, place)
    if keys(clause.subject) == ["there"] or (verb.key in BE and opener not in BE and not clause.rest):
        return _at(asked, clause, 0)
    if opener in BE and not follows(opener)(verb):
        return None
    if asked.asks == "who" and opener in BE and is_participle(verb) and key_at(clause.rest, 0) != "to":
        return None
    is_circumstance = asked.asks == "when" or asked.noun in ("age", "way")
    if not is_circumstance and (place := object_place(clause)) is not None:
        if asked.asks == "who" and verb_of(verb) in NAMING and "to" not in keys(clause.rest[:place]):
            return _at(asked, clause, 0)
        if place and verb.key in DITRANSITIVE and clause.rest[0].key not in LINKS | PARTICLES:
            return _as_gift(asked, clause, place)
        return _at(asked, clause, place)
    # "What city was Ada born?" lacks a preposition, but "Who is the man named in the report?" lacks nothing.
    if asked.links and (is_circumstance or opener not in BE or not clause.rest or clause.subject[-1].is_name):
        return _as_adjunct(asked, clause, asked.links)
    return None if opener in BE else _at(asked, clause, adjunct_place(clause))


def _as_gift(asked: Asked, clause: Clause, place: int) -> Draft:
    """Two names in a row would be read as one, so the one who receives has "to"."""
    other, after = clause.rest[:place], clause.rest[place:]
    if {"to", "that"}.intersection(keys(other)) or any(word.tag.startswith("VB") for word in other):
        return _at(asked, clause, place)
    thing, receiver = (other, asked.phrase) if asked.asks == "who" else (asked.phrase, other)
    return draft_with(
        asked, [[*clause.subject, *clause.group, *thing, *plain("to"), *receiver, *after]], clause.group
    )


def _opens_with_verb(words: Words) -> bool:
    """Whether what follows the asking phrase has no subject of its own."""
    at = past_modifiers(words, 0)
    if at >= len(words):
        return False
    first = words[at]
    if first.key not in FINITE_AUXILIARIES:
        is_verb = is_finite(first) or is_participle(first)
        return is_verb and (not is_noun(first) or verb_score(words, at) > 0.9 or not stated(words, 1.3))
    verb = past_modifiers(words, at + 1)
    if at > 0 or verb >= len(words):
        return True
    word, after = words[verb], key_at(words, verb + 1)
    if first.key in BE and words[-1].key in LINKS - PARTICLES and after not in LINKS | {None}:
        return word.key in ("being", "been")
    if first.key in BE | HAVE and (word.key in LINKS or (is_adjective(word) and after in LINKS | {None})):
        return True
    if not follows(first.key)(word) or (first.key in DO and verb == 1):
        return False
    rival = uninverted(words) if is_noun(word) or word.tag == "JJ" else None
    return rival is None or verb_score(words, verb) > (1.2 if first.key in MODALS | DO else 0.9)


def _as_subject(asked: Asked, rest: Words) -> Draft:
    at = min(past_modifiers(rest, 0), len(rest) - 1)
    verb = rest[at]
    if (
        asked.plural
        and verb.key not in MODALS
        and (verb.key in SINGULAR or (is_base(verb) and not is_simple_past(verb)))
    ):
        # Each answer is one of them.
        rest = [*rest[:at], *plain(SINGULAR.get(verb.key) or third_person(verb.key)), *rest[at + 1 :]]
    return draft_with(asked, [[*asked.phrase, *rest]], clause_at(rest, at, []).group)


def _equation(asked: Asked, words: Words) -> Draft:
    """As in "Who is the mayor?", "What colour is the car?" and "Who is Ada Lind?"."""
    end = past_modifiers(words, 1)
    end = 1 if end < len(words) and is_adjective(words[end]) else end
    verb, other = words[:end], words[end:]
    first, last = [*asked.phrase, *verb, *other], [*other, *verb, *asked.phrase]
    if not other or not (opens_phrase(other[0]) or (len(other) == 1 and other[0].tag.startswith("NN"))):
        return draft_with(asked, [first], verb)
    if asked.asks == "when":
        return draft_with(
            asked, [*([*other, *verb, *plain(link), *asked.phrase] for link in asked.links), last], verb
        )
    is_picked_out = (
        "of" in keys(other)
        or other[0].key in ("a", "an")
        or any(word.tag in ("JJS", "RBS") for word in other)
    )
    if len(other) == 1 and other[0].tag == "NNS":
        return draft_with(asked, [first] if asked.noun and len(asked.phrase) == 1 else [last, first], verb)
    if len(other) == 1 or (asked.noun and not is_picked_out) or asked.asks == "amount":
        return draft_with(asked, [last, first] if asked.noun else [last], verb)
    return draft_with(asked, [first, last], verb)


def _without_verb(asked: Asked, nouns: Words, rest: Words) -> Draft | None:
    """As in "What kind of fuel?" and "Which river in Peru?", and in questions that lack their "is"."""
    is_plural_noun = any(map(is_plural, nouns[-1:] + nouns[:1]))
    be = plain("are" if is_plural_noun else "is")
    if rest and rest[0].key not in LINKS:
        verb = next((at for at, word in enumerate(rest) if at and is_gerund(word)), None)
        clause = None if verb is None else clause_at(rest, verb, plain("is"))
        return (clause and _as_complement(asked, clause, "is")) or _equation(asked, [*be, *rest])
    if len(asked.phrase) > 1:
        return draft_with(asked, [[*plain("there"), *be, *asked.phrase, *rest]], [])
    if not nouns or not (asked.noun or nouns[-1].is_name):
        return None
    return draft_with(
        asked._replace(description=()), [[*plain("the"), *nouns, *rest, *be, *asked.phrase]], []
    )


def _adverbial(asked: Asked, link: Words, rest: Words) -> Draft | None:
    clause = inverted(rest, whole=True) if rest[0].key in FINITE_AUXILIARIES else stated(rest, 0.0)
    if clause is None:
        return None
    if link:
        return _as_adjunct(asked, clause, (" ".join(keys(link)),))
    if asked.asks in ("where", "when", "amount") and (place := stranded(clause)) is not None:
        return _at(asked, clause, place)
    links, verb = asked.links, clause.group[-1]
    is_complement = verb.key in BE or verb.key in ("take", "last", "feel")
    if (
        asked.asks == "where"
        and verb_of(verb) in _GOING
        and not {"to", "place", "part"} & set(keys(clause.rest))
    ):
        links = ("to", "in")
    elif asked.asks == "amount" and verb.key == "take" and key_at(clause.rest, 0) in ("to", "for"):
        return _at(asked, clause, 0)
    elif asked.asks in ("amount", "how") and is_complement:
        links = ("",)
    elif asked.asks == "how" and verb_of(verb) in REGARDING:
        links = ("as", "")
    return _as_adjunct(asked, clause, links)


def _as_adjunct(asked: Asked, clause: Clause, links: tuple[str, ...]) -> Draft:
    place = adjunct_place(clause)
    wordings = [_with(clause, place, [*plain(link), *asked.phrase]) for link in links]
    is_at_that_time = links[0] in ("in", "on", "at", "during", "")
    return draft_with(asked, wordings, clause.group, clause.words if is_at_that_time else None)


def _at(asked: Asked, clause: Clause, place: int) -> Draft:
    return draft_with(asked, [_with(clause, place, asked.phrase)], clause.group)


def _with(clause: Clause, place: int, phrase: Words) -> Words:
    return [*clause.subject, *clause.group, *clause.rest[:place], *phrase, *clause.rest[place:]]
