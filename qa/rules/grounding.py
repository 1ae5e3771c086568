"""Applies rules to beliefs: all that follows from them, and where that cannot all be so.

Beliefs may come from a build or from anywhere else. What is particular to their source is in a `World`.
"""

from collections import defaultdict, deque
from collections.abc import Container, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from .model import Atom, Clause, Kind, Rule, Theory

LONGEST_CHAIN = 30
_FREE_JOINS, _JOINS_A_BELIEF = 100_000, 4
"""A transitive closure can be quadratic, so the work on it is limited. Short chains come first."""


class Belief(NamedTuple):
    """An atom without variables. Only the `World` looks into its time."""

    atom: Atom
    negated: bool = False
    time: Hashable = ()


class World:
    """By default everything is so at one time, no two names mean one thing, and any thing fits any class."""

    def meet(self, one: Any, other: Any) -> Hashable | None:
        """The time that two times have in common."""
        return one

    def moments(self, times: list[Any]) -> Iterable[Sequence[Any]]:
        """Groups within which all times meet, such that any two which meet are together in some group."""
        return [times]

    def rivals(self, key: str, values: list[str]) -> Iterable[Sequence[str]]:
        """In the same way, groups of a functional relation's values that rule each other out."""
        return [values]

    def misfits(self, thing: str, classes: tuple[str, ...]) -> bool:
        """Whether the thing is surely of none of these classes."""
        return False


class Step(NamedTuple):
    """Nodes that give another. Without a rule it only restates them."""

    rule: Rule | None
    premises: tuple[int, ...]
    conclusion: int


class Conflict(NamedTuple):
    """A single node must not hold. Of several, at most one may.

    Attributes:
        rule: None where a belief denies the other node.
        about: The thing with several values, or of the wrong class.
    """

    rule: Rule | None
    nodes: tuple[int, ...]
    about: str | None = None


class Violation(NamedTuple):
    """Beliefs, by their numbers, that cannot all be so.

    Attributes:
        rule: The rule that is broken. None if a statement is simply both made and denied.
        through: The other rules that it takes to see that.
    """

    rule: Rule | None
    through: tuple[Rule, ...]
    beliefs: tuple[int, ...]
    about: str | None = None


class Grounding:
    """The first nodes are the beliefs, in order. Each other node is an atom at a time.

    Attributes:
        is_complete: False if some chains of a transitive relation were not followed to their ends.
    """

    def __init__(
        self,
        theory: Theory,
        beliefs: Sequence[Belief],
        world: World | None = None,
        without: Container[int] = (),
    ) -> None:
        """`without` has the lines of rules that are left out."""
        self._theory, self._world, self._without = theory, world or World(), without
        self.beliefs, self.size = beliefs, len(beliefs)
        self.steps: list[Step] = []
        self.is_complete = True
        self._shortest: dict[int, Step] = {}
        self._nodes: dict[Atom, dict[Hashable, int]] = {}
        self._pending: deque[tuple[Atom, Hashable, int, int]] = deque()
        self._exclusions: list[tuple[Rule, Atom, Hashable, int]] = []
        for number, belief in enumerate(beliefs):
            if not belief.negated:
                self._derive(belief.atom, belief.time, None, (number,), 1)
        self._close()
        self.conflicts = list(dict.fromkeys([*self._denied(), *self._excluded(), *self._of_properties()]))

    @property
    def atoms(self) -> Iterable[Atom]:
        """All that is affirmed or follows."""
        return self._nodes.keys()

    def violations(self) -> list[Violation]:
        """Each conflict by its shortest proof. All the values of one thing make one violation."""
        merged: dict[Hashable, tuple[Conflict, dict[int, None]]] = {}
        for conflict in self.conflicts:
            is_functional = conflict.rule and conflict.rule.kind == "functional"
            key = (conflict.rule, conflict.about) if is_functional else conflict
            merged.setdefault(key, (conflict, {}))[1].update(dict.fromkeys(conflict.nodes))
        found: dict[tuple[int, ...], Violation] = {}
        for conflict, nodes in merged.values():
            beliefs, rules = self._proof(nodes)
            broken = conflict.rule or next(iter(rules), None)
            through = tuple(sorted(set(rules) - {broken}, key=lambda rule: rule.line))
            violation = Violation(broken, through, beliefs, conflict.about)
            if beliefs not in found or len(through) < len(found[beliefs].through):
                found[beliefs] = violation
        return list(found.values())

    def rules_behind(self, atoms: Iterable[Atom]) -> list[Rule]:
        return self._proof(next(iter(self._nodes[atom].values())) for atom in atoms)[1]

    def _proof(self, nodes: Iterable[int]) -> tuple[tuple[int, ...], list[Rule]]:
        """The beliefs behind these nodes, and the rules, from the last that was applied."""
        pending, rules = list(nodes), []
        seen = set(pending)
        for node in pending:
            if step := self._shortest.get(node):
                rules += [step.rule] if step.rule else []
                pending += [premise for premise in step.premises if premise not in seen]
                seen.update(step.premises)
        return tuple(sorted(node for node in seen if node < len(self.beliefs))), rules

    def _saying(self, kind: Kind, relation: str) -> list[Rule]:
        return [rule for rule in self._theory.saying(kind, relation) if rule.line not in self._without]

    def _new_node(self, rule: Rule | None, premises: tuple[int, ...]) -> int:
        self._shortest[self.size] = Step(rule, premises, self.size)
        self.size += 1
        return self.size - 1

    def _derive(
        self, atom: Atom, time: Hashable, rule: Rule | None, premises: tuple[int, ...], length: int
    ) -> None:
        times = self._nodes.setdefault(atom, {})
        if time not in times:
            times[time] = self._new_node(rule, premises)
            self._pending.append((atom, time, times[time], length))
        # Every derivation is kept, since a repair must cut them all.
        self.steps.append(Step(rule, premises, times[time]))

    def _close(self) -> None:
        """A chain grows by one link at a time, where a link is what needs no transitive rule."""
        unjoined: deque[tuple[Rule, Atom, Hashable, int, int]] = deque()
        links: dict[tuple[str, object], list[tuple[Atom, Hashable, int, int]]] = defaultdict(list)
        chains: dict[tuple[str, object], list[tuple[Atom, Hashable, int, int]]] = defaultdict(list)
        joins = _FREE_JOINS + _JOINS_A_BELIEF * len(self.beliefs)
        while self._pending or unjoined:
            if self._pending:
                atom, time, node, length = self._pending.popleft()
                self._apply_clauses(atom, time, node, length)
                if atom.subject != atom.object and (rules := self._saying("transitive", atom.relation)):
                    unjoined.append((rules[0], atom, time, node, length))
                continue
            rule, *_ = entry = unjoined.popleft()
            new, atom = entry[1:], entry[1]
            pairs = [(new, link) for link in links[atom.relation, atom.object]] if joins > 0 else []
            chains[atom.relation, atom.object].append(new)
            if new[3] == 1 or self._theory.chains_make_links:
                pairs += [(chain, new) for chain in chains[atom.relation, atom.subject]] if joins > 0 else []
                links[atom.relation, atom.subject].append(new)
            self.is_complete &= joins > 0
            joins -= len(pairs)
            for (start, time, first, length), (end, other_time, second, more) in pairs:
                joined = Atom(start.subject, atom.relation, end.object)
                if (common := self._world.meet(time, other_time)) is None:
                    continue
                if length + more <= LONGEST_CHAIN or common in self._nodes.get(joined, ()):
                    self._derive(joined, common, rule, (first, second), length + more)
                else:
                    self.is_complete = False

    def _apply_clauses(self, atom: Atom, time: Hashable, node: int, length: int) -> None:
        for clause in self._theory.by_premise.matching(str(atom.subject), atom.relation, str(atom.object)):
            if clause.rule.line in self._without:
                continue
            if clause.excludes:
                self._exclusions.append((clause.rule, _concluded(clause, atom), time, node))
            else:
                self._derive(_concluded(clause, atom), time, clause.rule, (node,), length)

    def _holding(self, atom: Atom, time: Hashable) -> list[int]:
        times = self._nodes.get(atom, {})
        return [node for own, node in times.items() if self._world.meet(own, time) is not None]

    def _denied(self) -> Iterable[Conflict]:
        for number, belief in enumerate(self.beliefs):
            if belief.negated:
                yield from (
                    Conflict(None, (node, number)) for node in self._holding(belief.atom, belief.time)
                )

    def _excluded(self) -> Iterable[Conflict]:
        for rule, atom, time, node in self._exclusions:
            yield from (Conflict(rule, tuple(sorted({node, other}))) for other in self._holding(atom, time))

    def _of_properties(self) -> Iterable[Conflict]:
        by_relation: dict[str, list[Atom]] = defaultdict(list)
        for atom in self._nodes:
            by_relation[atom.relation].append(atom)
        for relation, atoms in by_relation.items():
            for rule in self._saying("irreflexive", relation):
                loops = (atom for atom in atoms if atom.subject == atom.object)
                yield from (Conflict(rule, (node,)) for atom in loops for node in self._nodes[atom].values())
            for rule in self._saying("types", relation):
                for atom in atoms:
                    for thing, classes in zip(map(str, atom.terms), rule.classes, strict=True):
                        if classes and self._world.misfits(thing, classes):
                            yield from (Conflict(rule, (node,), thing) for node in self._nodes[atom].values())
            for rule in self._saying("functional", relation):
                by_key: dict[str, list[Atom]] = defaultdict(list)
                for atom in atoms:
                    by_key[str(atom.terms[1 - rule.side])].append(atom)
                for key, own in by_key.items():
                    yield from self._of_values(rule, key, own) if len(own) > 1 else ()

    def _of_values(self, rule: Rule, key: str, atoms: list[Atom]) -> Iterable[Conflict]:
        """One conflict for each group of rivals, and not for each pair of them."""
        by_time: dict[Hashable, list[tuple[str, int]]] = defaultdict(list)
        for atom in atoms:
            for time, node in self._nodes[atom].items():
                by_time[time].append((str(atom.terms[rule.side]), node))
        for moment in self._world.moments(list(by_time)):
            values: dict[str, list[int]] = defaultdict(list)
            for value, node in (entry for time in moment for entry in by_time[time]):
                values[value].append(node)
            either = {value: self._any_of(nodes) for value, nodes in values.items()}
            for group in self._world.rivals(key, list(values)) if len(values) > 1 else ():
                if len(group) > 1:
                    yield Conflict(rule, tuple(sorted(either[value] for value in group)), key)

    def _any_of(self, nodes: list[int]) -> int:
        if len(nodes) == 1:
            return nodes[0]
        either = self._new_node(None, (nodes[0],))
        self.steps += [Step(None, (node,), either) for node in nodes]
        return either


def _concluded(clause: Clause, atom: Atom) -> Atom:
    bound = {clause.premise.subject: atom.subject, clause.premise.object: atom.object}
    subject, relation, other = clause.conclusion
    return Atom(bound.get(subject, subject), relation, bound.get(other, other))
