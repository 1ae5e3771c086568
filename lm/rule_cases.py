"""Cases on which rules bite: facts that meet their premises, what follows from each, and a foil for each."""

import random
from collections import defaultdict
from collections.abc import Iterator

from ..pipeline.stored import Build
from ..qa.rules.beliefs import BuildBeliefs
from ..qa.rules.grounding import Belief, Grounding, World
from ..qa.rules.model import IS, Atom, Rule, Term, clauses_of
from ..qa.rules.rules import Rules, key_of
from ..qa.rules.world import BuildWorld
from .beliefs import demands

_TRIES_FOR_A_FOIL = 10


class Cases:
    """What follows from the facts is true. What they deny or exclude is false, and a foil is presumed to be.

    Attributes:
        names: How each thing is written.
        entities: The atoms drawn so far, with the entity that each was first drawn for.
    """

    def __init__(self, rules: Rules, build: Build | None, seed: int) -> None:
        self._rules, self._random, self._world = rules, random.Random(seed), World()
        self.names: dict[Term, str] = {key: thing.text for key, thing in rules.things.items()}
        self.entities: dict[Atom, str] = {}
        self._types: dict[Term, str] = {}
        self._false: set[Atom] = set()
        facts = [*(self._facts(build) if build else ()), *self._typical_members()]
        self._true = dict.fromkeys(Grounding(rules, [Belief(atom) for atom in facts]).atoms)
        self._matching: dict[tuple[Term | None, ...], list[Atom]] = defaultdict(list)
        self._of_type: dict[str, list[Term]] = defaultdict(list)
        for atom in self._true:
            for pattern in dict.fromkeys([(None, None), (atom.subject, None), (None, atom.object)]):
                self._matching[pattern[0], atom.relation, pattern[1]].append(atom)
        for thing, kind in self._types.items():
            self._of_type[kind].append(thing)

    def truth(self, atom: Atom) -> bool | None:
        return True if atom in self._true else False if atom in self._false else None

    def draw(self, rule: Rule, count: int) -> None:
        """At most so many facts for the rule."""
        patterns = [clause.premise for clause in clauses_of(rule)] or rule.atoms[:1]
        met = {fact: pattern for pattern in patterns for fact in self._matching.get(pattern.constants, ())}
        facts = self._random.sample(list(met), len(met))
        if rule.kind == "transitive":
            facts.sort(key=lambda fact: (fact.object, fact.relation, None) not in self._matching)
        for fact in facts[:count]:
            sides = [side for side, term in enumerate(met[fact].terms) if isinstance(term, int)]
            varied = rule.side if rule.kind == "functional" else sides[-1]
            kept = 1 - varied if len(sides) == 2 else varied
            for premise in filter(None, (fact, self._foil(fact, varied, rule.kind == "functional"))):
                for atom in (premise, *self._consequences(rule, premise)):
                    self.entities.setdefault(atom, self.names[premise.terms[kept]])

    def _facts(self, build: Build) -> Iterator[Atom]:
        stored = BuildBeliefs(build, self._rules)
        self._world = BuildWorld(build, self._rules, stored)
        for thing, mention in stored.mentions.items():
            # A key with "@" means something only within its article, as "the firm" does.
            if "@" not in thing and mention.named and thing not in self.names:
                self.names[thing] = mention.name
                self._types[thing] = kind = key_of(stored.types[thing].most_common(1)[0][0])
                yield from [Atom(thing, IS, kind)] if kind in self._rules.things else ()
        for atom, negated, _ in stored.beliefs:
            if all(term in self.names for term in atom.terms):
                yield from () if negated else [atom]
                self._false.update([atom] if negated else ())

    def _typical_members(self) -> Iterator[Atom]:
        """No text need name a dog for a model to be asked whether a dog is a mammal."""
        classes = dict.fromkeys(
            atom.object for rule in self._rules for atom in rule.atoms if atom.relation == IS
        )
        for kind in classes:
            if self.names.get(kind, "").startswith(("a ", "an ")):
                member = f"{kind}@"
                self.names[member], self._types[member] = self.names[kind], "@"
                yield Atom(member, IS, kind)

    def _foil(self, fact: Atom, side: int, must_be_a_rival: bool = False) -> Atom | None:
        """The fact with another thing of the same type on one side."""
        own, kept = fact.terms[side], fact.terms[1 - side]
        others = self._of_type.get(self._types.get(own, ""), [])
        for other in self._random.sample(others, min(len(others), _TRIES_FOR_A_FOIL)):
            foil = fact._replace(object=other) if side else fact._replace(subject=other)
            rivals = self._world.rivals(str(kept), [str(own), str(other)])
            if other != kept and foil not in self._true:
                if not must_be_a_rival or any(len(group) == 2 for group in rivals):
                    self._false.add(foil)
                    return foil
        return None

    def _consequences(self, rule: Rule, premise: Atom) -> Iterator[Atom]:
        if rule.kind == "irreflexive":
            yield (loop := premise._replace(object=premise.subject))
            self._false.add(loop)
        if rule.kind == "transitive":
            onward = self._matching.get((premise.object, premise.relation, None))
            loop = premise._replace(subject=premise.object)
            if link := self._random.choice(onward) if onward else self._foil(loop, 1):
                yield from (link, premise._replace(object=link.object))
        for own, atoms, excludes in demands(self._rules, premise):
            if own == rule:
                yield from atoms
                self._false.update(atoms if excludes and premise in self._true else ())
