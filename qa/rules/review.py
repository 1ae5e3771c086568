"""Finds the rules that contradict each other or add nothing, by trying them on made-up things."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from .grounding import Belief, Grounding
from .model import Atom, Rule, clauses_of
from .rules import Rules

# No key has a capital, so no rule can name these.
_A, _B, _C = "X", "Y", "Z"


class Contradiction(NamedTuple):
    """Rules that together forbid what one of them is about. `impossible` is that, of X, Y and Z."""

    rules: tuple[Rule, ...]
    impossible: tuple[Atom, ...]


class Redundancy(NamedTuple):
    rule: Rule
    follows_from: tuple[Rule, ...]


def contradictions(rules: Rules) -> list[Contradiction]:
    found: dict[frozenset[Rule], Contradiction] = {}
    possible: set[Atom] = set()
    # What nothing implies comes first, since all that follows from it is then tried along with it.
    implied = {_instance(clause.conclusion) for clause in rules.clauses if not clause.excludes}
    cases = dict.fromkeys(case for rule in rules for case in _cases(rule))
    for atoms in sorted(cases, key=lambda atoms: (len(atoms), atoms[0] in implied)):
        if len(atoms) == 1 and atoms[0] in possible:
            continue
        grounding = Grounding(rules, [Belief(atom) for atom in atoms])
        at_fault = _simplest(grounding) or _clashing_types(rules, grounding)
        if not at_fault:
            possible.update(grounding.atoms)
        elif len(atoms) == 1 or not any(each <= set(at_fault) for each in found):
            found.setdefault(frozenset(at_fault), Contradiction(at_fault, atoms))
    return _root_causes(found)


def redundancies(rules: Rules, contradictory: Iterable[Contradiction] = ()) -> list[Redundancy]:
    """All of them can be removed together. Of two rules that say the same, the later is named."""
    # Anything follows from a contradiction.
    at_fault = [set(each.rules) for each in contradictory]
    found, dropped = [], set[int]()
    for rule in reversed(rules.rules):
        dropped.add(rule.line)
        grounds = grounds_for(rule, rules, dropped)
        if grounds is None or any(each <= {rule, *grounds} for each in at_fault):
            dropped.remove(rule.line)
        else:
            found.append(Redundancy(rule, grounds))
    return found[::-1]


def grounds_for(rule: Rule, rules: Rules, without: Container[int] = ()) -> tuple[Rule, ...] | None:
    """The rules from which this one follows, if it does: they forbid all that it forbids."""
    if rule.kind == "types":
        return _grounds_for_types(rule, rules, without)
    grounds: list[Rule] = []
    for beliefs in _counterexamples(rule):
        if not (own := _simplest(Grounding(rules, beliefs, without=without), needs=len(beliefs))):
            return None
        grounds += own
        # Only a functional rule depends on things being different.
        for merged in _merged(beliefs) if any(each.kind == "functional" for each in own) else ():
            if rule.kind != "functional" or len(set(merged)) > 1:
                grounding = Grounding(rules, merged, without=without)
                if not grounding.conflicts:
                    return None
                grounds += _simplest(grounding)
    return _in_order(grounds)


def _merged(beliefs: list[Belief]) -> Iterator[list[Belief]]:
    """The same beliefs, with each two of their things made one."""
    for kept, lost in combinations((_A, _B, _C), 2):
        yield [
            Belief(
                Atom(kept if first == lost else first, relation, kept if second == lost else second), negated
            )
            for (first, relation, second), negated, _ in beliefs
        ]


def _instance(atom: Atom) -> Atom:
    subject, other = ((_A, _B)[term] if isinstance(term, int) else term for term in atom.terms)
    return Atom(subject, atom.relation, other)


def _cases(rule: Rule) -> Iterator[tuple[Atom, ...]]:
    """What the rule's writer must have thought possible."""
    yield from ((_instance(atom),) for atom in rule.atoms)
    if rule.kind == "transitive":
        yield Atom(_A, rule.atoms[0].relation, _B), Atom(_B, rule.atoms[0].relation, _C)


def _counterexamples(rule: Rule) -> list[list[Belief]]:
    def belief(subject: str, other: str, negated: bool = False) -> Belief:
        return Belief(Atom(subject, rule.atoms[0].relation, other), negated)

    match rule.kind:
        case "irreflexive":
            return [[belief(_A, _A)]]
        case "transitive":
            return [[belief(_A, _B), belief(_B, _C), belief(_A, _C, negated=True)]]
        case "functional":
            return [[belief(_A, _B), belief(_A, _C) if rule.side else belief(_C, _B)]]
    return [
        [Belief(_instance(clause.premise)), Belief(_instance(clause.conclusion), not clause.excludes)]
        for clause in clauses_of(rule)
    ]


def _simplest(grounding: Grounding, needs: int = 0) -> tuple[Rule, ...]:
    """The fewest rules that some violation takes, among those that involve so many of the beliefs."""
    found = [
        _in_order([violation.rule, *violation.through])
        for violation in grounding.violations()
        if violation.rule and len(violation.beliefs) >= needs
    ]
    return min(found, key=len, default=())


def _demands(
    rules: Rules, grounding: Grounding, without: Container[int] = ()
) -> Iterator[tuple[Atom, Rule, int]]:
    for atom in grounding.atoms:
        for rule in rules.saying("types", atom.relation):
            yield from (
                (atom, rule, side) for side in (0, 1) if rule.classes[side] and rule.line not in without
            )


def _clashing_types(rules: Rules, grounding: Grounding) -> tuple[Rule, ...]:
    for (atom, rule, side), (other_atom, other, other_side) in combinations(_demands(rules, grounding), 2):
        if atom.terms[side] == other_atom.terms[other_side]:
            if not any(rules.fits(kind, other.classes[other_side]) for kind in rule.classes[side]):
                return _in_order([rule, other, *grounding.rules_behind([atom, other_atom])])
    return ()


def _grounds_for_types(rule: Rule, rules: Rules, without: Container[int]) -> tuple[Rule, ...] | None:
    grounding = Grounding(rules, [Belief(_instance(rule.atoms[0]))], without=without)
    grounds: list[Rule] = []
    for thing, wanted in zip((_A, _B), rule.classes, strict=True):
        stricter = (
            [other, *grounding.rules_behind([atom])]
            for atom, other, side in _demands(rules, grounding, without)
            if atom.terms[side] == thing
            if all(any(rules.is_a(kind, each) for each in wanted) for kind in other.classes[side])
        )
        own = next(stricter, None) if wanted else []
        if own is None:
            return None
        grounds += own
    return _in_order(grounds)


def _root_causes(found: dict[frozenset[Rule], Contradiction]) -> list[Contradiction]:
    """If there can be no dog, there can be no poodle either, and that need not be said."""
    kept: dict[Rule, list[frozenset[Rule]]] = defaultdict(list)
    for rules in sorted(found, key=len):
        if not any(smaller < rules for rule in rules for smaller in kept.get(rule, ())):
            kept[found[rules].rules[0]].append(rules)
    causes = (found[rules] for own in kept.values() for rules in own)
    return sorted(causes, key=lambda each: [rule.line for rule in each.rules])


def _in_order(rules: Iterable[Rule]) -> tuple[Rule, ...]:
    return tuple(sorted(set(rules), key=lambda rule: rule.line))
