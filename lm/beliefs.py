"""Statements to put to a model, the instances of rules among them, and how far its answers keep to those.

`asking` gets the answers, and `questionnaires` makes the statements from BeliefBank or from a rule file.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

from ..qa.rules.grounding import _concluded
from ..qa.rules.model import IS, Atom, Rule, Theory


class Statement(NamedTuple):
    """
    Attributes:
        entity: What it is about. Answers about one entity are not independent, and are never split up.
        wordings: Questions to which "yes" affirms it, the shortest first. All statements have as many.
        truth: None where it is not known.
    """

    atom: Atom
    entity: str
    wordings: tuple[str, ...]
    truth: bool | None = None


class Instance(NamedTuple):
    """Where all the premises hold, one of the conclusions does, or if it `excludes`, none does.

    Both are numbers of statements. A transitive rule has two premises and an irreflexive one has none. Only a
    types rule with "or" has several conclusions.
    """

    rule: Rule
    premises: tuple[int, ...]
    conclusions: tuple[int, ...]
    excludes: bool = False

    @property
    def statements(self) -> tuple[int, ...]:
        return self.premises + self.conclusions

    def applies(self, believed: Sequence[bool | None]) -> bool:
        return all(believed[number] for number in self.premises)

    def is_violated(self, believed: Sequence[bool | None]) -> bool:
        """An answer of None, for unknown, violates nothing."""
        answers = [believed[number] for number in self.conclusions]
        return self.applies(believed) and None not in answers and any(answers) == self.excludes


class Tally(NamedTuple):
    """ "No" to everything violates nothing, so the rate means little without F1.

    Attributes:
        applicable: The instances whose premises are believed.
        f1: Of "yes", over the statements whose truth is known. So is `accuracy`.
    """

    applicable: int
    violated: int
    f1: float
    accuracy: float

    @property
    def rate(self) -> float:
        return self.violated / max(self.applicable, 1)


@dataclass(frozen=True, eq=False)
class Questionnaire:
    """Rules, and statements with no atom twice. Answers are sequences in the order of the statements."""

    theory: Theory
    statements: Sequence[Statement]

    @cached_property
    def entities(self) -> list[str]:
        return list(dict.fromkeys(statement.entity for statement in self.statements))

    @cached_property
    def instances(self) -> list[Instance]:
        """All that lie within the statements, but for those that the truth itself breaks.

        A firm may have had two owners in turn, and a model is not wrong to affirm both.
        """
        truths = [statement.truth for statement in self.statements]
        found = _instances(self.theory, {each.atom: number for number, each in enumerate(self.statements)})
        return [instance for instance in dict.fromkeys(found) if not instance.is_violated(truths)]

    def questions(self, wording: int = 0) -> list[str]:
        return [statement.wordings[wording] for statement in self.statements]

    def about(self, entities: Collection[str]) -> "Questionnaire":
        wanted = set(entities)
        return Questionnaire(self.theory, [each for each in self.statements if each.entity in wanted])

    def split(self, share: float, seed: int = 0) -> tuple["Questionnaire", "Questionnaire"]:
        """That share of the entities, drawn at random, and the rest."""
        entities = random.Random(seed).sample(self.entities, len(self.entities))
        count = max(1, round(share * len(entities)))
        return self.about(entities[:count]), self.about(entities[count:])

    def tally(self, believed: Sequence[bool], instances: Iterable[Instance] | None = None) -> Tally:
        """Over all instances and statements, or else over the given instances and their statements."""
        chosen = self.instances if instances is None else list(instances)
        numbers = range(len(believed)) if instances is None else {n for i in chosen for n in i.statements}
        pairs = [(believed[n], truth) for n in numbers if (truth := self.statements[n].truth) is not None]
        hits = sum(bool(answer and truth) for answer, truth in pairs)
        errors = sum(bool(answer) != truth for answer, truth in pairs)
        return Tally(
            sum(instance.applies(believed) for instance in chosen),
            sum(instance.is_violated(believed) for instance in chosen),
            2 * hits / max(2 * hits + errors, 1),
            (len(pairs) - errors) / max(len(pairs), 1),
        )


def demands(theory: Theory, atom: Atom) -> Iterator[tuple[Rule, tuple[Atom, ...], bool]]:
    """By each rule with this one premise: atoms of which one must hold, or if the flag is set, none may."""
    for clause in theory.by_premise.matching(str(atom.subject), atom.relation, str(atom.object)):
        yield clause.rule, (_concluded(clause, atom),), clause.excludes
    for rule in theory.saying("types", atom.relation):
        for thing, classes in zip(atom.terms, rule.classes, strict=True):
            if len(classes) > 1:
                yield rule, tuple(Atom(thing, IS, each) for each in classes), False


def _instances(theory: Theory, numbers: dict[Atom, int]) -> Iterator[Instance]:
    starting: dict[tuple[object, str], list[Atom]] = defaultdict(list)
    values: dict[tuple[Rule, object], list[int]] = defaultdict(list)
    for atom in numbers:
        starting[atom.subject, atom.relation].append(atom)
    for atom, number in numbers.items():
        for rule, atoms, excludes in demands(theory, atom):
            if (excludes or atom not in atoms) and all(each in numbers for each in atoms):
                yield Instance(rule, (number,), tuple(numbers[each] for each in atoms), excludes)
        for rule in theory.saying("irreflexive", atom.relation) if atom.subject == atom.object else ():
            yield Instance(rule, (), (number,), True)
        for rule in theory.saying("functional", atom.relation):
            values[rule, atom.terms[1 - rule.side]].append(number)
        for rule in theory.saying("transitive", atom.relation):
            for link in starting[atom.object, atom.relation]:
                end = atom._replace(object=link.object)
                if end in numbers and end not in (atom, link):
                    yield Instance(rule, (number, numbers[link]), (numbers[end],))
    for (rule, _), rivals in values.items():
        yield from (Instance(rule, (one,), (other,), True) for one, other in permutations(rivals, 2))
