"""BeliefBank: yes-or-no facts about animals and plants, and the constraints between them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from ..common import InputError
from ..qa.rules.model import IS, Atom, Rule, Theory, X
from ..qa.rules.wordings import CAN
from ..smoothing.sentences import indefinite_article
from .catalogue import check_split, sources

_FACTS = {"dev": "calibration_facts.json", "test": "silver_facts.json"}
_HAVE = "(have.1,have.2)"
# The sentence writer's relation for each of BeliefBank's, and the words for it in a rule.
_RELATIONS = {
    "IsA": (IS, "is"),
    "HasProperty": (IS, "is"),
    "HasA": (_HAVE, "has"),
    "HasPart": (_HAVE, "has"),
    "MadeOf": ("(make.2,make.of.2)", "is made of"),
    "CapableOf": (CAN, "can"),
}
_WITH_A_NOUN = ("IsA", "HasA", "HasPart")
_DETERMINED = re.compile(r"(an?|the|one|two|four|six|many|no|\d+) ")


@dataclass(frozen=True)
class BeliefBank:
    """Atoms keep the published names, as in `Atom("albatross", "IsA", "bird")`.

    Attributes:
        facts: By entity. The calibration entities are `dev`, and the silver ones `test`.
        theory: The forward links. A back link is weak evidence, and no entailment.
    """

    facts: dict[str, dict[Atom, bool]]
    theory: Theory
    uncountable: frozenset[str]

    @classmethod
    def read(cls, split: str, data: Path | None = None) -> "BeliefBank":
        """`data` is a local copy of the benchmarks. Without it the files are downloaded on first use."""
        check_split(split)
        names = (_FACTS[split], "constraints_v2.json", "non_countable.txt")
        paths = [sources()["beliefbank"].locate(name, data) for name in names]
        try:
            told, graph, nouns = (path.read_text(encoding="utf-8-sig") for path in paths)
            uncountable = frozenset(nouns.splitlines())
            facts = {
                entity: {_atom(entity, node): answer == "yes" for node, answer in own.items()}
                for entity, own in json.loads(told).items()
            }
            links = [link for link in json.loads(graph)["links"] if link["direction"] == "forward"]
            rules = [_rule(number, link, uncountable) for number, link in enumerate(links, 1)]
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(
                f"The files in {paths[0].parent} are not BeliefBank's ({error!r}). Get them again with "
                "`postulate download beliefbank`."
            ) from error
        return cls(facts, Theory(rules), uncountable)

    def phrases(self, atom: Atom) -> tuple[str, str, str]:
        """The subject, the relation and the object, as the sentence writer takes them."""
        subject = _with_article(str(atom.subject), self.uncountable)
        return subject, _RELATIONS[atom.relation][0], _value(atom, self.uncountable)


def _atom(subject: int | str, node: str) -> Atom:
    relation, value = node.split(",", 1)
    if relation not in _RELATIONS:
        raise ValueError(f"unknown relation {relation}")
    return Atom(subject, relation, value)


def _rule(number: int, link: dict[str, str], uncountable: frozenset[str]) -> Rule:
    atoms = _atom(X, link["source"]), _atom(X, link["target"])
    kind = "implies" if link["weight"] == "yes_yes" else "excludes"
    first, second = (f"X {_RELATIONS[atom.relation][1]} {_value(atom, uncountable)}" for atom in atoms)
    return Rule(kind, number, f"{first} {kind} {second}", atoms)


def _value(atom: Atom, uncountable: frozenset[str]) -> str:
    value = str(atom.object).replace("_", " ")
    return _with_article(value, uncountable) if atom.relation in _WITH_A_NOUN else value


def _with_article(noun: str, uncountable: frozenset[str]) -> str:
    head = re.split(" (?:of|in|on|than|for) ", noun)[0]
    is_plural = re.search(r"(?<![sui'])s( and |$)", head)
    is_bare = noun in uncountable or is_plural or _DETERMINED.match(noun)
    return noun if is_bare else f"{indefinite_article(noun)} {noun}"
