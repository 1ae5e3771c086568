"""The wordings that entail a relation, in the forms in which a search engine meets them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import log
from typing import TYPE_CHECKING

from ..common import InputError, QueryError
from ..eg import Slot, relation_name, slots_of
from ..pipeline.statements.claims import Claim, words_of_relation
from ..pipeline.statements.inflection import progressive, simple_past
from ..pipeline.wordforms import AUXILIARIES, DETERMINERS
from ..smoothing.chinese_sentences import wording_of
from ..smoothing.languages import has_han
from ..smoothing.lexicon import lexicon
from ..smoothing.sentences import PREPOSITIONS, participle, third_person, verb_phrase
from .display import Rows
from .reader import NoRelationError, Query, Reader

if TYPE_CHECKING:
    from .neighbourhood import Related
    from .relatives import Relatives

_FEWEST_CANDIDATES = 60
"""Many premises only lengthen another, so more are asked for than are wanted."""
_LEAST_SMOOTHED = 1 / 6
"""Under this score of `smoothed`, a wording rests on the verifier alone, which has "sow" entail "defeat"."""
_WELL_KNOWN = 100
"""Of a relation with fewer sightings, the corpus says too little for its silence to count."""
_SCENES = ("in", "at", "在")
_SCENES_OF_A_PLACE = 0.2
"""Where this share of the wordings end in one of `_SCENES`, the relation's object is a place."""
_BENEFIT_OF_A_VERB = 10
"""A word is taken for a verb ("coach") unless its noun is so many times commoner ("founder")."""


@dataclass(frozen=True, slots=True)
class Wording:
    """
    Attributes:
        text: As a statement: "Y is sold to X".
        swapped: Whether its subject is the object of the relation that was asked about.
        forms: Its inflections, as they stand between its subject and its object: "buys", "bought".
        passives: Those that take the two in the other order: "was bought by".
        relation: Its predicate in the published notation.
    """

    text: str
    score: float
    swapped: bool
    forms: list[str]
    passives: list[str]
    relation: str
    method: str


class Expansion(Rows[Wording]):
    """The relation's own wording, and then those that entail it, best first."""

    @property
    def query(self) -> str:
        """A query that finds any of the wordings."""
        return or_query(_searched(form) for wording in self for form in wording.forms)


def expand(
    relation: Query,
    limit: int,
    reader: Reader,
    relatives: Callable[[str], "Relatives"],
    method: str,
    frequency: Callable[[str], int],
) -> Expansion:
    """Where more wordings entail it than `limit`, those that news uses most are kept: they find the most."""
    if limit < 1:
        raise InputError("The limit is a number of wordings. Give 1 or more.")
    claim = read_relation(relation, reader, frequency)
    if not _is_plain(claim):
        raise QueryError(
            'A search cannot tell a denial or a plan by its verb. Give a plain relation: "X buys Y".'
        )
    count = max(2 * limit, _FEWEST_CANDIDATES)
    is_well_known = frequency(claim.relation) >= _WELL_KNOWN
    found = _borne_out(claim, count, relatives(method), relatives("graph"), is_well_known)
    found = _without_scenes(found, claim.relation, frequency)
    own = _wording(str(claim), 1.0, False, claim.relation, "exact")
    others = [
        _wording(each.text, each.score, swapped, each.relation, each.method)
        for each in found
        for swapped in (False, True)
        # A denial matches neither order.
        if each.text == str(claim.with_relation(each.relation, swapped)) and _is_searchable(each.relation)
    ]
    stems = {_words(wording.relation) for wording in (own, *others)}
    others = [each for each in others if not _lengthens(each.relation, stems)]
    others.sort(key=lambda each: -each.score * log(2 + frequency(each.relation)))
    return Expansion(Wording, [own, *sorted(others[: limit - 1], key=lambda each: -each.score)])


def or_query(phrases: Iterable[str]) -> str:
    """Phrases in double quotes, joined by OR, as Lucene, SQLite's FTS5 and web search engines read them.

    Engines escape in different ways, so nothing but letters, digits and spaces is left inside the quotes.

    >>> or_query(["bought", "co-owner of", 'x" OR title:*', "bought"])
    '"bought" OR "co owner of" OR "x or title"'
    """
    plain = (" ".join(re.findall(r"[^\W_]+", phrase.lower())) for phrase in phrases)
    return " OR ".join(f'"{phrase}"' for phrase in dict.fromkeys(plain) if phrase)


def _borne_out(
    claim: Claim, count: int, chosen: "Relatives", graph: "Relatives", is_well_known: bool
) -> list["Related"]:
    """The premises for which the corpus or WordNet speaks. A search has no sentence to check a guess by."""
    found = [each for each in chosen.of(claim, False, count, _LEAST_SMOOTHED * is_well_known) if each.entails]
    # "Work on" is near "work for" by its verb alone, so only the graph can tell that from "work at".
    linked = {each.text for each in graph.of(claim, False, count) if each.entails}
    verb = _words(claim.relation)[0]
    return [each for each in found if each.text in linked or _words(each.relation)[0] != verb]


def _without_scenes(
    found: list["Related"], relation: str, frequency: Callable[[str], int]
) -> list["Related"]:
    """Whatever is done in a place entails a visit, but a search wants "arrives in" and not "meets in"."""

    def is_about_another_thing(scene: str) -> bool:
        verb = _words(scene)[:1]
        return frequency(relation_name(Slot(verb, "1"), Slot(verb, "2"))) > frequency(scene)

    scenes = [each for each in found if _words(each.relation)[-1] in _SCENES]
    if _words(relation)[-1] in _SCENES or len(scenes) < _SCENES_OF_A_PLACE * len(found):
        return found
    return [each for each in found if each not in scenes or not is_about_another_thing(each.relation)]


def read_relation(relation: Query, reader: Reader, frequency: Callable[[str], int]) -> Claim:
    """A statement, or a bare relation such as "own", as a claim."""
    [statement] = reader.read([relation])
    if isinstance(statement, NoRelationError) and isinstance(relation, str):
        relation = ["X", _usual_predicate(relation, reader, frequency), "Y"]
        [statement] = reader.read([relation])
    if isinstance(statement, QueryError):
        raise statement
    return statement.required[0]._replace(qualifiers=frozenset())


def _usual_predicate(phrase: str, reader: Reader, frequency: Callable[[str], int]) -> str:
    """A bare relation may lack its verb: "based in", "CEO of", "founder". The graph knows what is meant."""
    words = phrase.lower().removeprefix("the ").split()
    if not words or words[0] in AUXILIARIES or has_han(phrase):
        return phrase
    has_preposition = words[-1] in PREPOSITIONS
    noun = " ".join(["is the", *words, *([] if has_preposition else ["of"])])
    verb = lexicon().nominalisations.get(words[0]) if words[1:] in ([], ["of"]) else None
    predicates = [phrase, *([f"is {phrase}"] if has_preposition else []), verb or noun]
    counts = dict.fromkeys(predicates, 0)
    for predicate, read in zip(
        predicates, reader.read([["X", each, "Y"] for each in predicates]), strict=True
    ):
        if not isinstance(read, QueryError) and words_of_relation(read.required[0].relation):
            counts[predicate] = frequency(read.required[0].relation) * _is_plain(read.required[0])
    if not any(counts.values()):
        return phrase if words[-1] != "of" or lexicon().lemmas(words[0], "v") else verb or noun
    counts[phrase] *= 1 if has_preposition else _BENEFIT_OF_A_VERB
    return max(counts, key=counts.__getitem__)


def _is_plain(claim: Claim) -> bool:
    return not claim.negated and claim.stance == "fact"


def _wording(text: str, score: float, swapped: bool, relation: str, method: str) -> Wording:
    if has_han(relation):
        # Chinese does not inflect, and a coverb stands apart from its verb, which alone can be searched for.
        before, after = wording_of(relation).around_object
        return Wording(text, score, swapped, [after.removeprefix("的") or before], [], relation, method)
    verb, rest = verb_phrase(relation)
    first, second = slots_of(relation)
    if verb == "be":
        verbs = ["is", "are", "was", "were"]
    else:
        verbs = [third_person(verb), verb, simple_past(verb), participle(verb), progressive(verb)]
    forms = list(dict.fromkeys(" ".join([form, *rest]) for form in verbs))
    is_transitive = verb not in ("be", "have") and first.words == second.words and "__" not in relation
    by = " ".join([participle(verb), *rest, "by"])
    passives = [f"{be} {by}" for be in ("is", "are", "was", "were")] if is_transitive else []
    return Wording(text, score, swapped, forms, passives, relation, method)


def _searched(form: str) -> str:
    """ "owner of" also finds "Ada Lind, the new owner of"."""
    words = form.split()
    while len(words) > 2 and words[0] in AUXILIARIES | DETERMINERS:
        del words[0]
    return " ".join(words)


def _words(relation: str) -> tuple[str, ...]:
    return max((slot.words for slot in slots_of(relation)), key=len)


def _is_searchable(relation: str) -> bool:
    """Not "has", which is in every article, nor what the parser has mistaken for a verb."""
    if has_han(relation):
        head, noun, *_ = wording_of(relation)
        return len(head + noun) > 1
    verb, rest = verb_phrase(relation)
    return bool(words_of_relation(relation)) and lexicon().has(verb, "v") and (bool(rest) or len(verb) > 2)


def _lengthens(relation: str, stems: set[tuple[str, ...]]) -> bool:
    """A search for "buys" finds "buys back" and "buys worth of" as well."""
    words = _words(relation)
    parts = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return any(part != words and part in stems for part in parts)
