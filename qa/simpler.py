"""Shorter ways to say a claim. A graph knows "treat", but seldom "be used in the treatment of"."""

from collections.abc import Iterator
from functools import lru_cache

from ..eg import slots_of
from ..pipeline.rules import english
from ..pipeline.rules.mention import nominal, verbal
from ..pipeline.statements.claims import Claim, content_words, words_of_relation
from ..smoothing.lexicon import lexicon, word_set
from ..smoothing.sentences import PREPOSITIONS

_SPELLINGS = {"upon": "on", "towards": "toward", "amongst": "among"}
_PARTICLES = word_set("about over up down off out")
_MEASURES = word_set("proportion set range collection trace dose batch host deal")
_LIGHT_VERBS = word_set("make do give provide pay conduct perform launch mount undertake")
_SERVING = {
    "use": "2", "employ": "2", "prescribe": "2", "indicate": "12", "engage": "12", "useful": "1",
    "effective": "1", "succeed": "1",
}  # fmt: skip
"""Whatever is used in the treatment of a thing treats it. Each has the roles that its subject may have."""
_TAKING_OFFICE = {"become": "1", "elect": "2", "appoint": "2", "serve": "1", "work": "1"}
_NAMED_PLACES = word_set("battle city town village county state province island")
"""The city of Oslo is Oslo."""
_PARTS_OF_PLACES = word_set("heart middle centre center north south east west capital")
_TAKING_PLACE = word_set(
    "be bear die live kill bury locate situate base lie find hold occur happen work settle arrive build found"
)
"""Who is born in the north of a country is born in it, but what is banned there is not banned in it."""

_Reading = tuple[str, tuple[str, ...]]
"""A relation, and the words that the longer one says besides."""


def simpler_claims(claim: Claim) -> list[Claim]:
    """Claims that follow from this one. What they leave unsaid is among their qualifiers."""
    readings = _simpler(claim.relation)
    if claim.shortcut:
        unsaid = words_of_relation(claim.relation) - words_of_relation(claim.shortcut)
        readings = [*readings, (claim.shortcut, unsaid)]
    return [
        claim._replace(relation=relation, qualifiers=claim.qualifiers | unsaid, shortcut=None)
        for relation, unsaid in readings
    ]


def simpler_relations(relation: str) -> list[str]:
    return [simpler for simpler, _ in _simpler(relation)]


@lru_cache(maxsize=1 << 16)
def _simpler(relation: str) -> list[tuple[str, frozenset[str]]]:
    first, second = slots_of(relation)
    if "__" in relation or not first.words or second.words[: len(first.words)] != first.words:
        return []
    rest = second.words[len(first.words) :]
    readings = _readings(first.words, first.role, rest) if second.role == "2" else ()
    return [(simpler, content_words(" ".join(unsaid))) for simpler, unsaid in readings if simpler != relation]


def _readings(verb: tuple[str, ...], role: str, rest: tuple[str, ...]) -> Iterator[_Reading]:
    passive = role == "2"
    # The parser wavers over whether "about" is a part of the verb in "bring about".
    if not passive and len(verb) == 1 and " ".join(rest) in _PARTICLES:
        yield verbal([*verb, *rest]).relation, ()
    if not rest:
        return
    if rest[-1] in _SPELLINGS:
        yield verbal(verb, [*rest[:-1], _SPELLINGS[rest[-1]]], passive).relation, ()
    if len(rest) == 2 and not passive:
        yield from _with_object(" ".join(verb), *rest)
    if len(rest) >= 3 and rest[0] in PREPOSITIONS:
        yield from _with_chain(verb, role, rest)
    if len(verb) == 1 and role == _TAKING_OFFICE.get(verb[0]) and len(rest) > 1:
        office = rest[1:] if rest[0] == "as" else rest if verb[0] in ("become", "elect", "appoint") else ()
        if len(office) > 1 and PREPOSITIONS.isdisjoint(office[:-1]):
            yield nominal(office[:-1], office[-1:]).relation, verb


def _with_object(verb: str, noun: str, preposition: str) -> Iterator[_Reading]:
    """As in "contain a proportion of" and "pay a visit to"."""
    if noun in _MEASURES and preposition == "of":
        yield verbal(verb.split()).relation, ()
    event = _verb_of(noun)
    if event and (verb in _LIGHT_VERBS or verb == "carry out" or (verb, preposition) == ("have", "on")):
        is_object = preposition == "of" and verb not in ("give", "pay")
        if (
            is_object
            or preposition == english.OBJECT_PREPOSITIONS.get(noun)
            or (noun, preposition) == ("support", "to")
        ):
            yield verbal(event).relation, ()
        elif verb == "make":
            yield verbal(event, [preposition]).relation, ()


def _with_chain(verb: tuple[str, ...], role: str, rest: tuple[str, ...]) -> Iterator[_Reading]:
    """As in "be used in the treatment of" and "be born in the city of"."""
    opening, *phrase, closing = rest
    noun, event = phrase[-1], _verb_of(phrase[-1])
    if not PREPOSITIONS.isdisjoint(phrase):
        return
    if event and opening in ("in", "for") and closing == "of" and role in _SERVING.get(verb[0], ""):
        yield verbal(event).relation, (*phrase[:-1], *(() if verb[0] in ("use", "employ") else verb))
    is_same_place = noun in _NAMED_PLACES and closing == "of"
    is_part = noun in _PARTS_OF_PLACES if closing == "of" else lexicon().noun_types.get(noun) == "location"
    is_inside = is_part and opening == "in" and closing in ("of", "in") and verb[0] in _TAKING_PLACE
    if is_same_place or is_inside:
        yield verbal(verb, [opening], role == "2").relation, tuple(phrase)


def _verb_of(noun: str) -> list[str]:
    if noun in english.NOT_EVENTS:
        return []
    return (english.MORE_NOMINALISATIONS.get(noun) or lexicon().nominalisations.get(noun, "")).split()
