"""What the rules add to the facts' answer to a question, by reasoning backwards from it."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ...pipeline.statements.claims import Argument, Claim, content_words, words_of
from ..answering.positions import period
from ..facts.names import is_meant
from ..facts.times import Period, same_time
from ..questions.question import ANYTHING, Question
from ..support import Support
from .goals import Goal, Way, ways_to
from .lookups import MOST_LOOKUPS, Find, Lookups, answer_of
from .model import Rule
from .rivals import IS_IN, Value, are_rivals, value_of
from .rules import Rules

Entails = Callable[[Claim, Claim], float]
"""The chance that the first claim entails the second, and 0 if it does not."""

LONGEST_CHAIN = 6
_MOST_CANDIDATES = 5
"""The answers to an open question that are each tested for a denial."""
_MOST_REWORDED = 30
"""The relations of the rules that are compared with the question's."""
_FEW_CLASSES = 2
_MOST_CONTAINERS = 3


class _Proof(NamedTuple):
    """`facts` starts with the one that names the answer, or on which the proof mainly rests."""

    answer: Argument | None
    facts: tuple[Support, ...]
    path: tuple[str, ...]

    @property
    def score(self) -> float:
        return math.prod(fact.score for fact in self.facts)

    @property
    def period(self) -> Period:
        return period(self.facts[0])

    def then(self, rule: Rule, goal: Goal) -> "_Proof":
        step = f'By {rule}, it follows that "{goal.filled(self.answer).claim()}"'
        return self._replace(path=(*self.path, step))

    def joined(self, earlier: "_Proof") -> "_Proof":
        return self._replace(facts=self.facts + earlier.facts, path=earlier.path + self.path)


def infer(
    question: Question,
    rules: Rules,
    find: Find,
    entails: Entails | None = None,
    *,
    dated: bool = False,
    most_lookups: int = MOST_LOOKUPS,
) -> list[Support]:
    """The supports and denials that need at least one rule.

    Args:
        find: What the facts say for and against a claim. It is called at most `most_lookups` times.
        entails: Lets a rule apply to a question in other words. It is called up to 120 times.
        dated: Whether the caller keeps only the supports of a time that the question gives.
    """
    claim = question.claim
    if claim is None or claim.stance != "fact":
        return []
    first, second = (None if side is ANYTHING else side for side in (claim.subject, claim.object))
    asked = Goal(first, claim.relation, second)
    if not (asked.is_open or question.asks in ("whether", "when")) or not (first or second):
        return []
    prover = _Prover(rules, Lookups(find, claim.past, most_lookups), question.present, dated)
    conditions = question.conditions | claim.qualifiers
    supports: dict[object, Support] = {}
    for negated in (False, True):
        if negated and not all(side.words for side in asked.sides if side):
            # That Ada did not marry Bo does not show that she married nobody.
            continue
        for goal, chance, steps in _rewordings(asked._replace(negated=negated), rules, entails):
            for proof in prover.denials(goal) if negated else prover.proofs(goal, only_inferred=True):
                # A denial of the bare claim denies it under any condition.
                if negated or _meets(proof, conditions):
                    support = _support(proof, negated != claim.negated, chance, steps)
                    key = (
                        support.answer,
                        negated,
                        frozenset((each.article, each.sentence) for each in proof.facts),
                    )
                    supports[key] = max(supports.get(key, support), support, key=lambda each: each.score)
    if question.asks == "when" and not asked.is_open:
        return [support for support in supports.values() if support.time and not support.also]
    return list(supports.values())


def _rewordings(goal: Goal, rules: Rules, entails: Entails | None) -> Iterator[tuple[Goal, float, list[str]]]:
    """The goal, and the goals in the rules' own words that entail it."""
    yield goal, 1.0, []
    for relation, swapped in product(rules.relations[:_MOST_REWORDED] if entails else (), (False, True)):
        first, second = goal.sides[::-1] if swapped else goal.sides
        other = Goal(first, relation, second, goal.negated)
        if entails is None or relation == goal.relation or not _has_rules(other, rules):
            continue
        given, wanted = (each._replace(negated=False).filled(_SOMEONE).claim() for each in (other, goal))
        narrow, broad = (wanted, given) if goal.negated else (given, wanted)
        if chance := entails(narrow, broad):
            yield other, chance, [f'"{narrow}" entails "{broad}"']


_SOMEONE = Argument.of("X", "X", None)


def _has_rules(goal: Goal, rules: Rules) -> bool:
    kinds = ("transitive", "functional") if goal.negated else ("transitive",)
    return any(rules.saying(kind, goal.relation) for kind in kinds) or len(ways_to(goal, rules)) > 1


def _meets(proof: _Proof, conditions: frozenset[str]) -> bool:
    text = " ".join(fact.sentence for fact in proof.facts) if conditions else ""
    return conditions <= content_words(text).union(words_of(text))


def _support(proof: _Proof, denies: bool, chance: float, steps: list[str]) -> Support:
    answer = proof.answer
    return proof.facts[0]._replace(
        answer=answer.text if answer else "",
        type=answer.type if answer else None,
        named=bool(answer and answer.named),
        score=proof.score * chance,
        denies=denies,
        path=[*proof.path, *steps],
        also=proof.facts[1:],
        by_rule=True,
    )


class _Prover:
    def __init__(self, rules: Rules, lookups: Lookups, present: bool, dated: bool) -> None:
        self._rules, self._lookups, self._present, self._dated = rules, lookups, present, dated

    def proofs(self, goal: Goal, only_inferred: bool = False, chains: bool = True) -> list[_Proof]:
        """Without `chains`, only by the rules that have one premise."""
        ways = [way for way in ways_to(goal, self._rules) if not way.loses_gap]
        self._ask_for_classes(ways)
        # The shortest proofs come first, in case the lookups run out.
        found = [(way, proof) for way in ways[only_inferred:] for proof in self._stated(way.goal)]
        if chains:
            found += [(way, proof) for way in ways for proof in self._of_several_facts(way.goal)]
        proofs = []
        for way, proof in found:
            proof = proof._replace(answer=way.answer or proof.answer)
            for rule, given in way.steps:
                proof = proof.then(rule, given)
            proofs.append(proof)
        return proofs

    def denials(self, goal: Goal) -> list[_Proof]:
        """Who was born in Valencia was born nowhere else. So an open goal is also tried on its answers."""
        found = self.proofs(goal, only_inferred=True)
        if goal.is_open and any(
            way.loses_gap or self._is_special(way.goal) for way in ways_to(goal, self._rules)
        ):
            for answer in list(_best(self.proofs(goal._replace(negated=False))))[:_MOST_CANDIDATES]:
                closed = self.proofs(goal.filled(answer), only_inferred=True)
                found += [proof._replace(answer=answer) for proof in closed]
        return found

    def _is_special(self, goal: Goal) -> bool:
        return goal.negated and any(
            self._rules.saying(kind, goal.relation) for kind in ("functional", "transitive")
        )

    def _ask_for_classes(self, ways: list[Way]) -> None:
        """A mammal may be of hundreds of kinds, so ask once what the thing is."""
        closed = (way.goal for way in ways if not way.goal.is_open and way.goal.subject)
        for goal, count in Counter(goal._replace(object=None, negated=False) for goal in closed).items():
            if count > _FEW_CLASSES:
                self._lookups.supports(goal)

    def _stated(self, goal: Goal) -> Iterator[_Proof]:
        for support in self._lookups.supports(goal):
            answer = answer_of(support) if goal.is_open else None
            said = f'Article {support.article} gives "{goal.filled(answer).claim()}"'
            yield _Proof(answer, (support,), (*(support.path if support.score < 1 else ()), said))

    def _of_several_facts(self, goal: Goal) -> Iterator[_Proof]:
        for rule in self._rules.saying("transitive", goal.relation)[:1]:
            yield from self._broken_chains(goal, rule) if goal.negated else self._chains(goal, rule)
        if goal.negated and not goal.is_open:
            for rule in self._rules.saying("functional", goal.relation):
                yield from self._rivals(goal, rule)

    def _chains(self, goal: Goal, rule: Rule) -> Iterator[_Proof]:
        side = int(bool(goal.subject and goal.subject.words))
        start, end = goal.sides[1 - side], goal.sides[side]
        if not (start and start.words) or (end and not end.words):
            return
        for proof in self._walk(goal.with_side(side, None), rule):
            # An ally of one's ally may be oneself, but nobody asks in order to hear that.
            if len(proof.facts) > 1 and proof.answer and is_meant(proof.answer, end or start) == bool(end):
                yield proof._replace(answer=None) if end else proof
                if end:
                    return

    def _walk(self, goal: Goal, rule: Rule) -> Iterator[_Proof]:
        """All that an open goal's known side leads to, nearest first. Each is left by its best proof."""
        side = goal.sides.index(None)
        start = goal.sides[1 - side]
        seen = {start.words} if start else set()
        pending: deque[_Proof | None] = deque([None])
        while pending:
            earlier = pending.popleft()
            links = self.proofs(goal.with_side(1 - side, earlier.answer) if earlier else goal, chains=False)
            if earlier:
                links = [link.joined(earlier).then(rule, goal) for link in links if _can_join(link, earlier)]
            yield from links
            for answer, link in _best(links).items():
                # Two sentences that speak of "the city" need not mean one city.
                if answer.named and answer.words not in seen and len(link.facts) < LONGEST_CHAIN:
                    seen.add(answer.words)
                    pending.append(link)

    def _broken_chains(self, goal: Goal, rule: Rule) -> Iterator[_Proof]:
        """What is not in France is not in Paris, and where Paris is not, nothing that holds Paris is."""
        if goal.is_open:
            return
        for side, start in enumerate(goal.sides):
            for reached in self._walk(
                Goal(start, goal.relation, None) if side else Goal(None, goal.relation, start), rule
            ):
                if reached.answer and reached.answer.named:
                    for denial in self._denied(goal.with_side(side, reached.answer)):
                        if not denial.facts or _can_join(denial, reached):
                            yield denial.joined(reached).then(rule, goal)

    def _denied(self, goal: Goal) -> Iterator[_Proof]:
        if goal.subject and goal.object and is_meant(goal.subject, goal.object):
            for rule in self._rules.saying("irreflexive", goal.relation)[:1]:
                yield _Proof(None, (), ()).then(rule, goal)
        yield from self.proofs(goal, chains=False)

    def _rivals(self, goal: Goal, rule: Rule) -> Iterator[_Proof]:
        key, asked = goal.sides[1 - rule.side], goal.sides[rule.side]
        if not (key and key.named and asked and asked.words):
            return
        values = self.proofs(goal.with_side(rule.side, None)._replace(negated=False))
        own = [proof.period for proof in values if proof.answer and is_meant(proof.answer, asked)]
        for proof in values:
            other = proof.answer
            if not other or is_meant(other, asked) or not self._is_at_issue(proof, own, rule):
                continue
            # A sentence that names both may be placing one in the other.
            is_beside = not own and asked.words <= set(words_of(proof.facts[0].sentence))
            if not is_beside and self._are_rivals(asked, other):
                yield proof._replace(answer=None).then(rule, goal)

    def _is_at_issue(self, rival: _Proof, own: Sequence[Period], rule: Rule) -> bool:
        """Whether the other value held at the time that is asked about."""
        if any(same_time(rival.period, each) for each in own):
            return True
        if self._present:
            last = rival.period.last
            return not rival.facts[0].past and not any(
                last and each.last and each.last > last for each in own
            )
        return not own and (rule.past or self._dated)

    def _are_rivals(self, one: Argument, other: Argument) -> bool:
        if one.named != other.named or not one.named:
            return are_rivals(value_of(one), value_of(other))
        return are_rivals(self._placed(one), self._placed(other)) and not self._lookups.was_cut_short

    def _placed(self, name: Argument) -> Value:
        places = [name]
        for place in places:
            found = map(answer_of, self._lookups.supports(Goal(place, IS_IN, None)))
            places += [each for each in dict.fromkeys(found) if each.named and each not in places]
            if places.index(place) + 1 >= _MOST_CONTAINERS:
                break
        return value_of(name, [place.text for place in places])


def _can_join(one: _Proof, other: _Proof) -> bool:
    """Facts make a chain unless their sentences put them at different times."""
    periods = product(map(period, one.facts), map(period, other.facts))
    return all(same_time(a, b) for a, b in periods if a.stated and b.stated)


def _best(proofs: Sequence[_Proof]) -> dict[Argument, _Proof]:
    """The best proof of each answer, best first."""
    best: dict[Argument, _Proof] = {}
    for proof in sorted(proofs, key=lambda proof: -proof.score):
        if proof.answer:
            best.setdefault(proof.answer, proof)
    return best
