"""The wordings that entail a relation, in the forms in which a search engine meets them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import log
from typing import TYPE_CHECKING

from ..common import InputError, QueryError
from ..eg import slots_of
from ..pipeline.statements.claims import Claim, words_of_relation
from ..pipeline.statements.inflection import progressive, simple_past
from ..pipeline.wordforms import AUXILIARIES, DETERMINERS
from ..smoothing.lexicon import lexicon
from ..smoothing.sentences import participle, third_person, verb_phrase
from .reader import NoRelationError, Query, Reader

if TYPE_CHECKING:
    from .reasoner import Related

_FEWEST_CANDIDATES = 60
"""Many premises only lengthen another, so more are asked for than are wanted."""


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


class Expansion(list[Wording]):
    """The relation's own wording, and then those that entail it, best first."""

    @property
    def query(self) -> str:
        """A query that finds any of the wordings."""
        return or_query(_searched(form) for wording in self for form in wording.forms)


def expand(
    relation: Query,
    limit: int,
    reader: Reader,
    premises: Callable[[Query, int], Sequence["Related"]],
    frequency: Callable[[str], int],
) -> Expansion:
    """Where more wordings entail it than `limit`, those that news uses most are kept: they find the most."""
    if limit < 1:
        raise InputError("The limit is a number of wordings. Give 1 or more.")
    statement, claim = _read(relation, reader)
    found = [each for each in premises(statement, max(2 * limit, _FEWEST_CANDIDATES)) if each.entails]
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
    return Expansion([own, *sorted(others[: limit - 1], key=lambda each: -each.score)])


def or_query(phrases: Iterable[str]) -> str:
    """Phrases in double quotes, joined by OR, as Lucene, SQLite's FTS5 and web search engines read them.

    Engines escape in different ways, so nothing but letters, digits and spaces is left inside the quotes.

    >>> or_query(["bought", "co-owner of", 'x" OR title:*', "bought"])
    '"bought" OR "co owner of" OR "x or title"'
    """
    plain = (" ".join(re.findall(r"[^\W_]+", phrase.lower())) for phrase in phrases)
    return " OR ".join(f'"{phrase}"' for phrase in dict.fromkeys(plain) if phrase)


def _read(relation: Query, reader: Reader) -> tuple[Query, Claim]:
    [statement] = reader.read([relation])
    if isinstance(statement, NoRelationError) and isinstance(relation, str):
        relation = ["X", relation, "Y"]
        [statement] = reader.read([relation])
    if isinstance(statement, QueryError):
        raise statement
    claim = statement.required[0]._replace(qualifiers=frozenset())
    if claim.negated or claim.stance != "fact":
        raise QueryError(
            'A search cannot tell a denial or a plan by its verb. Give a plain relation: "X buys Y".'
        )
    return relation, claim


def _wording(text: str, score: float, swapped: bool, relation: str, method: str) -> Wording:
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
    verb, rest = verb_phrase(relation)
    return bool(words_of_relation(relation)) and lexicon().has(verb, "v") and (bool(rest) or len(verb) > 2)


def _lengthens(relation: str, stems: set[tuple[str, ...]]) -> bool:
    """A search for "buys" finds "buys back" and "buys worth of" as well."""
    words = _words(relation)
    parts = (words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1))
    return any(part != words and part in stems for part in parts)
