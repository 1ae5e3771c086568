"""Rules as logic. Nothing here knows English, or where facts come from.

Every rule comes down to Horn clauses, so whatever breaks one can be found by reasoning forwards from what is
affirmed, and can be mended by retracting alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal, NamedTuple

Term = int | str
"""A variable, by its number, or a thing or class, by its key."""

X, Y = 0, 1
IS = "(be.1,be.2)"
"""The relation of a thing to its class."""

Kind = Literal[
    "functional", "symmetric", "asymmetric", "transitive", "irreflexive",
    "inverse", "excludes", "implies", "is-a", "disjoint", "types",
]  # fmt: skip


class Atom(NamedTuple):
    subject: Term
    relation: str
    object: Term

    @property
    def terms(self) -> tuple[Term, Term]:
        return self.subject, self.object

    @property
    def variables(self) -> frozenset[int]:
        return frozenset(term for term in self.terms if isinstance(term, int))

    @property
    def constants(self) -> tuple[str | None, ...]:
        """Its three parts, with None for a variable."""
        return tuple(part if isinstance(part, str) else None for part in self)

    @property
    def reversed(self) -> "Atom":
        return Atom(self.object, self.relation, self.subject)


class Rule(NamedTuple):
    """
    Attributes:
        text: As the user wrote it.
        atoms: Its statements: what implies before what is implied.
        side: Of a functional rule, the argument that has one value: 0 for the subject, 1 for the object.
        classes: Of a types rule, those that the subject and the object may have. Empty allows any.
        past: Whether a functional rule is worded in the past tense, and so is about what happens once.
    """

    kind: Kind
    line: int
    text: str
    atoms: tuple[Atom, ...]
    side: int = 1
    classes: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    past: bool = False

    def __str__(self) -> str:
        return f'the rule on line {self.line} ("{self.text}")'


class Clause(NamedTuple):
    """Where the premise holds, the conclusion holds, or else is excluded. It has no variable of its own."""

    rule: Rule
    premise: Atom
    conclusion: Atom
    excludes: bool = False


def clauses_of(rule: Rule) -> list[Clause]:
    """Functional, transitive and irreflexive rules are not of this form, and have none."""
    first, last = rule.atoms[0], rule.atoms[-1]
    match rule.kind:
        case "symmetric" | "asymmetric":
            return [Clause(rule, first, first.reversed, excludes=rule.kind == "asymmetric")]
        case "inverse":
            return [Clause(rule, first, last), Clause(rule, last, first)]
        case "implies" | "is-a":
            return [Clause(rule, first, last)]
        case "excludes" | "disjoint":
            widest_first = sorted(rule.atoms, key=lambda atom: -len(atom.variables))
            return [Clause(rule, *pair, excludes=True) for pair in combinations(widest_first, 2)]
        case "types":
            sides = zip(first.terms, rule.classes, strict=True)
            return [Clause(rule, first, Atom(term, IS, own[0])) for term, own in sides if len(own) == 1]
    return []


class ClauseIndex:
    """Clauses by one of their atoms. Thousands of them may differ only in a class."""

    def __init__(self, entries: Iterable[tuple[Atom, Clause]]) -> None:
        self._by_relation: dict[str, list[tuple[Atom, Clause]]] = defaultdict(list)
        self._by_constants: dict[tuple[str | None, ...], list[Clause]] = defaultdict(list)
        for atom, clause in entries:
            self._by_relation[atom.relation].append((atom, clause))
            self._by_constants[atom.constants].append(clause)

    def matching(self, subject: str | None, relation: str, object: str | None) -> Iterator[Clause]:
        """None matches any term."""
        if subject is None or object is None:
            for atom, clause in self._by_relation.get(relation, ()):
                sides = zip((subject, object), atom.terms, strict=True)
                if all(given in (None, term) or isinstance(term, int) for given, term in sides):
                    yield clause
        elif relation in self._by_relation:
            for key in ((None, relation, None), (None, relation, object), (subject, relation, None)):
                yield from self._by_constants.get(key, ())


class Theory:
    """A set of rules, indexed for reasoning in both directions.

    Attributes:
        chains_make_links: Whether a rule that names a thing may turn the end of a chain into a new link.
    """

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules = tuple(rules)
        self.clauses = [clause for rule in self.rules for clause in clauses_of(rule)]
        self.by_premise = ClauseIndex((clause.premise, clause) for clause in self.clauses)
        self.by_conclusion = ClauseIndex((clause.conclusion, clause) for clause in self.clauses)
        self.relations = list(dict.fromkeys(atom.relation for rule in self.rules for atom in rule.atoms))
        self._properties: dict[tuple[Kind, str], list[Rule]] = defaultdict(list)
        for rule in self.rules:
            self._properties[rule.kind, rule.atoms[0].relation].append(rule)
        general = {rule.atoms[0].relation for rule in self.rules if rule.kind == "transitive"}
        general |= {clause.premise.relation for clause in self.clauses if len(clause.premise.variables) == 2}
        self.chains_make_links = any(
            len(clause.conclusion.variables) < 2
            and clause.conclusion.relation in general
            and not clause.excludes
            for clause in self.clauses
        )

    def __len__(self) -> int:
        return len(self.rules)

    def __iter__(self) -> Iterator[Rule]:
        return iter(self.rules)

    def saying(self, kind: Kind, relation: str) -> list[Rule]:
        """The rules that make this relation functional, transitive, irreflexive or typed."""
        return self._properties.get((kind, relation), [])
