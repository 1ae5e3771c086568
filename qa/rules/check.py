"""Checks rules against each other, and against the facts of a build."""

import math
from dataclasses import dataclass, field, replace
from os import PathLike

from ...common import InputError
from ...eg import Triple
from ...pipeline.statements.claims import Argument, Claim
from ...pipeline.stored import Build
from ..facts.belief import probability_of
from ..facts.prose import write_fact
from ..query_language import parser_for
from ..reader import Reader
from .beliefs import BuildBeliefs
from .file import read_rules
from .grounding import Grounding, Violation
from .model import Atom, Rule, Term
from .repair import TIME_LIMIT, repair, suspects
from .review import Redundancy, contradictions, redundancies
from .rules import Rules
from .world import BuildWorld

_SURE = 1 - 1e-9


@dataclass(frozen=True, slots=True)
class Fact:
    """What some triples state. `probability` comes from them alone, whatever the rules say."""

    text: str
    probability: float
    triples: list[Triple]

    @property
    def cost(self) -> float:
        """Of retracting it. Costs add up as the chances that all of the facts are wrong multiply."""
        return -math.log1p(-min(self.probability, _SURE))


@dataclass(frozen=True, slots=True)
class Breach:
    """Facts that cannot all be so, the likeliest first.

    Attributes:
        rule: None where a fact is both stated and denied.
        through: The other rules that it takes to see it.
    """

    rule: Rule | None
    through: tuple[Rule, ...]
    reason: str
    facts: list[Fact]


@dataclass(frozen=True, slots=True)
class Clash:
    """Rules that contradict each other: by them, what `impossible` says can never be so."""

    rules: tuple[Rule, ...]
    impossible: str


@dataclass(frozen=True, slots=True)
class Report:
    """
    Attributes:
        facts: How many were checked.
        unused: The rules that have no fact to apply to, which may be worded unlike the text.
        retractions: The least costly facts without which no rule is broken.
        is_least: False if the solver was cut short, so that a cheaper repair may exist.
        is_complete: False if a limit was reached, so that there may be more violations.
    """

    rules: Rules
    contradictions: list[Clash]
    redundant: list[Redundancy]
    facts: int = 0
    unused: list[Rule] = field(default_factory=list)
    violations: list[Breach] = field(default_factory=list)
    retractions: list[Fact] = field(default_factory=list)
    is_least: bool = True
    is_complete: bool = True

    @property
    def cost(self) -> float:
        return sum(fact.cost for fact in self.retractions)

    @property
    def passes(self) -> bool:
        return not (self.violations or self.contradictions)


def check(
    rules: Rules | str | PathLike[str],
    build: Build | str | PathLike[str] | None = None,
    *,
    time_limit: float = TIME_LIMIT,
    parser: str | None = None,
) -> Report:
    """The build is only read. `time_limit` is the solver's, in seconds."""
    if not time_limit >= 0:
        raise InputError("The time limit must be a number of seconds, 0 or more.")
    build = build if build is None or isinstance(build, Build) else Build.open(build)
    rules = rules if isinstance(rules, Rules) else read_rules(rules, Reader(parser_for(build, parser)))
    found = contradictions(rules)
    clashes = [
        Clash(each.rules, " and ".join(_pattern(atom, rules) for atom in each.impossible)) for each in found
    ]
    report = Report(rules, clashes, redundancies(rules, found))
    return _with_facts(report, build, time_limit) if build else report


def _with_facts(report: Report, build: Build, time_limit: float) -> Report:
    rules = report.rules
    stored = BuildBeliefs(build, rules)
    world = BuildWorld(build, rules, stored)
    grounding = Grounding(rules, stored.beliefs, world)
    facts = {number: _fact(triples) for number, triples in stored.triples(suspects(grounding)).items()}
    breaches = [
        Breach(
            violation.rule,
            violation.through,
            _reason(violation, stored),
            sorted((facts[number] for number in violation.beliefs), key=lambda fact: -fact.probability),
        )
        for violation in grounding.violations()
    ]
    mended = repair(grounding, lambda number: facts[number].cost, time_limit)
    return replace(
        report,
        facts=len(stored.beliefs),
        unused=_unused(rules, grounding),
        violations=sorted(breaches, key=lambda each: (-each.facts[:2][-1].probability, len(each.through))),
        retractions=sorted(
            (facts[number] for number in mended.retracted), key=lambda fact: -fact.probability
        ),
        is_least=mended.is_least,
        is_complete=grounding.is_complete and world.is_complete,
    )


def _unused(rules: Rules, grounding: Grounding) -> list[Rule]:
    """A denial is a fact too, and a rule about unicorns does not meet a fact about dogs."""
    met: set[tuple[Term | None, ...]] = set()
    for subject, relation, other in {*grounding.atoms, *(belief.atom for belief in grounding.beliefs)}:
        met |= {(None, relation, None), (subject, relation, None), (None, relation, other)}
    return [rule for rule in rules if met.isdisjoint(atom.constants for atom in rule.atoms)]


def _fact(triples: list[Triple]) -> Fact:
    return Fact(write_fact(triples[0]), probability_of(triples), triples)


def _reason(violation: Violation, stored: BuildBeliefs) -> str:
    rule, mention = violation.rule, stored.mentions.get(violation.about or "")
    if rule is None:
        return "This is both stated and denied"
    if mention and rule.kind == "functional":
        return f"{mention.phrase} may have only one of these at a time"
    if mention and violation.about:
        kind = stored.types[violation.about].most_common(1)[0][0]
        return f"{mention.phrase} has the type {kind.replace('_', ' ')}"
    if any(stored.beliefs[number].negated for number in violation.beliefs):
        return "What follows by the rules is denied"
    return "These cannot all be so" if len(violation.beliefs) > 1 else "This cannot be so"


def _pattern(atom: Atom, rules: Rules) -> str:
    first, second = (rules.things.get(term) or Argument.of(term, term, None) for term in map(str, atom.terms))
    return str(Claim(first, atom.relation, second))
