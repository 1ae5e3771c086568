"""What a corpus says of one entity, and what it disputes."""

from collections import defaultdict
from collections.abc import Iterable

from ..common import InputError, QueryError
from ..eg import Triple
from .answering.from_facts import support_of
from .answering.positions import positions
from .answering.replies import MOST_EVIDENCE, all_evidence
from .answers import Profile, StatedFact
from .facts.fact_set import FactSet
from .facts.prose import write_fact
from .facts.store import Facts

LONGEST_NAME = 200

_DENIALS_READ = 100
"""The best attested, of which each is searched for a sentence that says otherwise."""


def profile_of(name: str, facts: Facts, limit: int) -> Profile:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise QueryError(f"Give a name of 1 to {LONGEST_NAME} characters, such as Ada Lind.")
    if limit < 1:
        raise InputError("The limit is a number of facts. Give 1 or more.")
    known = facts.knows(name)
    about = facts.about(name, named=known is not None)
    disputes = {key: found for key, found in _disputes(about).items() if found.against}
    told = _grouped(about.read((limit + len(disputes)) * MOST_EVIDENCE, MOST_EVIDENCE))
    stated = [_statement(own) for key, own in told.items() if key not in disputes]
    bearers = list(facts.bearers(name)) if known else []
    return Profile(
        known or name,
        len(about),
        _best(stated, limit),
        _best(disputes.values(), limit),
        bearers if len(bearers) > 1 else [],
    )


def _disputes(about: FactSet) -> dict[tuple[str, str, str], StatedFact]:
    found = {}
    for key, [denial, *_] in _grouped(about.denials().read(_DENIALS_READ, 1)).items():
        both = [
            fact
            for is_subject, other, named in (
                (True, denial.object, denial.object_named),
                (False, denial.subject, denial.subject_named),
            )
            for fact in about.having([(denial.relation, is_subject)])
            .against(other, named)
            .read(each=MOST_EVIDENCE)
            if _key(fact) == key and _is_about_the_same(fact, denial)
        ]
        if both:
            found[key] = _statement(list(dict.fromkeys(both)))
    return found


def _is_about_the_same(fact: Triple, denial: Triple) -> bool:
    """That she did not sign "the housing bill" does not dispute that she signed "the farm bill"."""
    return (fact.subject_named or fact.subject_text.casefold() == denial.subject_text.casefold()) and (
        fact.object_named or fact.object_text.casefold() == denial.object_text.casefold()
    )


def _key(fact: Triple) -> tuple[str, str, str]:
    return fact.subject.casefold(), fact.relation, fact.object.casefold()


def _grouped(facts: Iterable[Triple]) -> dict[tuple[str, str, str], list[Triple]]:
    groups = defaultdict(list)
    for fact in facts:
        groups[_key(fact)].append(fact)
    return groups


def _statement(facts: list[Triple]) -> StatedFact:
    """A denial stands as it is, where nothing affirms the fact."""
    affirmed = not all(fact.negated for fact in facts)
    [found] = positions([support_of(each, None, 1.0, affirmed and each.negated, []) for each in facts], False)
    best = found.supports[0].fact or facts[0]
    text = write_fact(best._replace(speaker=best.speaker if all(each.speaker for each in facts) else None))
    return StatedFact(text, found.probability, all_evidence(found.supports), all_evidence(found.denials))


def _best(statements: Iterable[StatedFact], limit: int) -> list[StatedFact]:
    return sorted(statements, key=lambda each: (-len(each.evidence + each.against), -each.probability))[
        :limit
    ]
