"""The rules of a file, with what they tell of classes and argument types."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from ...eg import THING
from ...pipeline.statements.claims import Argument, Claim, words_of
from ...smoothing.lexicon import lexicon, word_set
from .model import IS, Rule, Theory

# Extraction confuses the types of one family too often for a rule to be broken by that.
_FAMILIES = [
    word_set("person people god living_thing"),
    word_set("organization government government_agency military people religion"),
    word_set("location building astral_body"),
    word_set("product computer software food medicine chemistry"),
    word_set("art music written_work product law"),
]


def key_of(phrase: str) -> str:
    """What a rule calls a class or a thing: "Dogs" and "a dog" are both "dog"."""
    return " ".join(words_of(phrase.replace("_", " ")))


@cache
def stored_types() -> dict[str, str]:
    """The types that extraction gives, by their keys."""
    return {key_of(kind): kind for kind in {*lexicon().noun_types.values(), *lexicon().name_types.values()}}


class Rules(Theory):
    """
    Attributes:
        things: The classes and things that the rules name, by their keys.
    """

    def __init__(self, rules: Iterable[Rule], things: Mapping[str, Argument] | None = None) -> None:
        super().__init__(rules)
        self.things = dict(things or {})
        self._above = lru_cache(maxsize=1 << 12)(self._classes_above)
        self._may_be = lru_cache(maxsize=1 << 12)(self._may_have_class)

    def is_a(self, kind: str, other: str) -> bool:
        """Whether the first class is the second or, by the rules, a kind of it."""
        return key_of(other) in self._above(key_of(kind))

    def allows(self, claim: Claim) -> bool:
        """False if an argument has a type that a rule forbids, or both are one and a rule forbids that."""
        first, second = claim.subject, claim.object
        if claim.negated:
            return True
        if first.named and first.words == second.words and self.saying("irreflexive", claim.relation):
            return False
        return all(
            self.fits(argument.type, wanted)
            or any(self.is_a("".join(argument.head[-1:]), each) for each in wanted)
            for rule in self.saying("types", claim.relation)
            for argument, wanted in zip((first, second), rule.classes, strict=True)
        )

    def fits(self, kind: str | None, wanted: Sequence[str]) -> bool:
        """Whether something of this type may be of one of these classes. In doubt, it may."""
        if kind in (None, THING) or not wanted:
            return True
        return any(self._may_be(key_of(kind), each) for each in wanted)

    def _may_have_class(self, kind: str, wanted: str) -> bool:
        mine, theirs = self._above(kind), self._above(wanted)
        if wanted in mine or kind in theirs:
            return True
        for one, other in ((mine, theirs), (theirs, mine)):
            clauses = (clause for each in one for clause in self.by_premise.matching("", IS, each))
            if any(
                c.excludes and c.conclusion.relation == IS and c.conclusion.object in other for c in clauses
            ):
                return False
        first, second = ({found for each in side if (found := _stored_type(each))} for side in (mine, theirs))
        if not (first and second) or first & second:
            return True
        return any(family & first and family & second for family in _FAMILIES)

    def _classes_above(self, kind: str) -> frozenset[str]:
        found, pending = {kind}, [kind]
        while pending:
            for clause in self.by_premise.matching("", IS, pending.pop()):
                subject, relation, above = clause.conclusion
                is_about_it = subject == clause.premise.subject and relation == IS and not clause.excludes
                if is_about_it and isinstance(above, str) and above not in found:
                    found.add(above)
                    pending.append(above)
        return frozenset(found)


def _stored_type(key: str) -> str | None:
    return stored_types().get(key) or lexicon().noun_types.get(key.rpartition(" ")[2])
