"""Grounding, repair, review and inference, against every possible world of three things and two relations."""

import random
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.pipeline.statements.claims import Argument, Claim
from postulate.qa.questions.question import ANYTHING, Question
from postulate.qa.rules.grounding import LONGEST_CHAIN, Belief, Grounding, World
from postulate.qa.rules.inference import infer
from postulate.qa.rules.model import IS, Atom, Rule, Theory, X, Y
from postulate.qa.rules.repair import repair
from postulate.qa.rules.review import contradictions, redundancies
from postulate.qa.rules.rules import Rules
from postulate.qa.support import Support

THINGS = ["Arden", "Brook", "Corin"]
R, S = RELATIONS = ["(see.1,see.2)", "(hear.1,hear.2)"]
ATOMS = [Atom(a, relation, b) for relation in RELATIONS for a, b in product(THINGS, repeat=2)]
WORLDS = np.arange(1 << len(ATOMS))
HOLDS = {atom: np.packbits(WORLDS >> bit & 1) for bit, atom in enumerate(ATOMS)}
"""For each atom, a bit for each world."""


def worlds_keeping(rule):
    """The rule's meaning, written out literally."""

    def holds(at, x, y):
        subject, relation, other = rule.atoms[at]
        return HOLDS[Atom((x, y)[subject], relation, (x, y)[other])]

    kept = ~np.zeros_like(HOLDS[ATOMS[0]])
    for x, y, z in product(THINGS, repeat=3):
        first = holds(0, x, y)
        match rule.kind:
            case "symmetric":
                kept &= ~first | holds(0, y, x)
            case "asymmetric":
                kept &= ~(first & holds(0, y, x))
            case "irreflexive":
                kept &= ~holds(0, x, x)
            case "transitive":
                kept &= ~(first & holds(0, y, z)) | holds(0, x, z)
            case "functional" if (y if rule.side else x) != z:
                kept &= ~(first & (holds(0, x, z) if rule.side else holds(0, z, y)))
            case "implies":
                kept &= ~first | holds(1, x, y)
            case "inverse":
                kept &= ~(first ^ holds(1, x, y))
            case "excludes":
                kept &= ~(first & holds(1, x, y))
    return kept


def models(rules, beliefs=()):
    kept = ~np.zeros_like(HOLDS[ATOMS[0]])
    for rule in rules:
        kept &= worlds_keeping(rule)
    for belief in beliefs:
        kept &= ~HOLDS[belief.atom] if belief.negated else HOLDS[belief.atom]
    return kept


def rule(kind, *atoms, line=0, side=1):
    return Rule(kind, line, kind, atoms, side)


GENERAL = [Atom(X, relation, Y) for relation in RELATIONS]
ALL_RULES = [
    *(
        rule(kind, atom)
        for kind in ("symmetric", "asymmetric", "irreflexive", "transitive")
        for atom in GENERAL
    ),
    *(rule("functional", atom, side=side) for atom in GENERAL for side in (0, 1)),
    *(
        rule(kind, first, second)
        for kind in ("implies", "inverse", "excludes")
        for first, other in (GENERAL, GENERAL[::-1])
        for second in (other, other.reversed)
    ),
]
theories = st.lists(st.sampled_from(ALL_RULES), min_size=1, max_size=4).map(
    lambda rules: Rules(each._replace(line=line) for line, each in enumerate(rules, 1))
)
belief_lists = st.lists(
    st.builds(Belief, st.sampled_from(ATOMS), st.sampled_from([False, False, True]), st.just(())),
    min_size=3,
    max_size=9,
    unique=True,
)


@settings(max_examples=80)
@given(theories, belief_lists, st.lists(st.integers(1, 9), min_size=9, max_size=9))
def test_the_repair_costs_what_the_nearest_possible_world_does(rules, beliefs, costs):
    worlds = np.flatnonzero(np.unpackbits(models(rules)))
    flipped = [(worlds >> ATOMS.index(belief.atom) & 1) == belief.negated for belief in beliefs]
    least = sum(cost * flips for cost, flips in zip(costs, flipped, strict=False)).min()
    grounding = Grounding(rules, beliefs)
    exact, hasty = (repair(grounding, costs.__getitem__, limit) for limit in (30, 0))
    assert (exact.cost, exact.is_least) == (least, True)
    assert bool(grounding.violations()) == bool(least) == (not hasty.is_least)
    for found in (exact, hasty):
        assert models(rules, [each for at, each in enumerate(beliefs) if at not in found.retracted]).any()
    for violation in grounding.violations():
        named = [each for each in (violation.rule, *violation.through) if each]
        assert not models(named, [beliefs[at] for at in violation.beliefs]).any()


@settings(max_examples=80)
@given(theories)
def test_redundant_rules_can_all_be_removed_and_no_other_can(rules):
    clashes = contradictions(rules)
    for clash in clashes:
        things = dict(zip("XYZ", THINGS, strict=True))
        atoms = [Atom(things[a], relation, things[b]) for a, relation, b in clash.impossible]
        assert not models(clash.rules, map(Belief, atoms)).any()
    used = [Belief(Atom(THINGS[0], relation, THINGS[1])) for relation in rules.relations]
    assert clashes or all(models(rules, [belief]).any() for belief in used)
    dropped = [each.rule for each in redundancies(rules, clashes)]
    kept = [each for each in rules if each not in dropped]
    assert np.array_equal(models(kept), models(rules))
    for spare in kept if not clashes else ():
        assert not np.array_equal(models([each for each in kept if each != spare]), models(rules))


def test_a_rule_that_only_matters_of_one_thing_and_itself_is_not_redundant():
    kinds = ["symmetric", "functional", "transitive"]
    rules = Rules(rule(kind, GENERAL[0], line=line) for line, kind in enumerate([*kinds, "asymmetric"]))
    kept = set(rules) - {each.rule for each in redundancies(rules)}
    assert np.array_equal(models(kept), models(rules))


def named(thing):
    return Argument.of(thing, thing, "person", named=True)


def finder(beliefs, calls=None):
    def find(claim):
        if calls is not None:
            calls.append(claim)
        found = []
        for atom, negated, _ in beliefs:
            sides = list(zip((claim.subject, claim.object), atom.terms, strict=True))
            if atom.relation == claim.relation and all(
                side is ANYTHING or side.text == own for side, own in sides
            ):
                answer = next((own for side, own in sides if side is ANYTHING), "")
                found.append(
                    Support(
                        answer,
                        "person",
                        True,
                        0.9,
                        negated,
                        [],
                        str((negated, *atom.relation)),
                        str(atom),
                        None,
                        None,
                    )
                )
        return found

    return find


def ask(rules, beliefs, subject, relation, other, calls=None):
    sides = [named(side) if side else ANYTHING for side in (subject, other)]
    claim = Claim(sides[0], relation, sides[1])
    question = Question("", "whether" if subject and other else "who", (), claim, present=True)
    return finder(beliefs)(claim) + infer(question, rules, finder(beliefs, calls))


@settings(max_examples=60)
@given(theories, belief_lists)
def test_inference_gives_all_that_must_be_so_and_denies_only_what_cannot(rules, stated):
    beliefs = []
    for belief in stated:
        beliefs += [belief] if models(rules, [*beliefs, belief]).any() else []
    possible = models(rules, beliefs)
    must = {atom for atom in ATOMS if not (possible & ~HOLDS[atom]).any()}
    cannot = {atom for atom in ATOMS if not (possible & HOLDS[atom]).any()}
    for atom in ATOMS:
        denials = {support.denies for support in ask(rules, beliefs, *atom)}
        assert (False in denials) == (atom in must)
        assert True not in denials or atom in cannot
    for thing, relation, side in product(THINGS, RELATIONS, (1, -1)):
        supports = ask(rules, beliefs, *(thing, relation, None)[::side])
        found = {(Atom(*(thing, relation, each.answer)[::side]), each.denies) for each in supports}
        affirmed, itself = {atom for atom, denies in found if not denies}, Atom(thing, relation, thing)
        assert {a for a in must if a[::side][:2] == (thing, relation)} - {itself} <= affirmed <= must
        assert {atom for atom, denies in found if denies} <= cannot


@pytest.mark.parametrize("only", ALL_RULES, ids=lambda each: each.kind)
def test_one_rule_denies_all_that_it_makes_impossible(only):
    rules, chance = Rules([only]), random.Random(0)
    for _ in range(12):
        beliefs = [Belief(atom, chance.random() < 0.4) for atom in chance.sample(ATOMS, 5)]
        possible, by_rule_alone = models(rules, beliefs), models(rules)
        for atom in ATOMS if possible.any() else ():
            # What is impossible whatever the facts has no sentence to show.
            if not (possible & HOLDS[atom]).any() and (by_rule_alone & HOLDS[atom]).any():
                assert any(support.denies for support in ask(rules, beliefs, *atom)), (beliefs, atom)


def chain(length):
    return [Belief(Atom(f"N{at}", R, f"N{at + 1}")) for at in range(length)]


def test_lookups_are_bounded_and_only_for_rules_that_bear_on_the_question():
    rules, calls = Rules([rule("transitive", GENERAL[0])]), []
    assert not ask(rules, chain(3), "N0", S, None, calls)
    assert not calls
    dense = [Belief(Atom(f"N{a}", R, f"N{b}")) for a, b in product(range(26), repeat=2)]
    assert ask(rules, dense, "N0", R, None, calls)
    assert len(calls) == len(set(calls)) == 24


def test_a_chain_rests_on_all_its_facts():
    [support] = ask(Rules([rule("transitive", GENERAL[0], line=7)]), chain(3), "N0", R, "N3")
    assert support.score == pytest.approx(0.9**3)
    assert len(support.also) == 2
    assert support.path[-1] == 'By the rule on line 7 ("transitive"), it follows that "N0 sees N3"'


def test_many_values_of_one_thing_make_one_conflict():
    beliefs = [Belief(Atom("a", R, str(value))) for value in range(5000)]
    grounding = Grounding(Theory([rule("functional", GENERAL[0])]), beliefs)
    assert len(grounding.conflicts) == len(grounding.violations()) == 1
    found = repair(grounding, lambda number: 2 if number == 1234 else 1)
    assert found.is_least
    assert set(range(5000)).difference(found.retracted) == {1234}


def test_a_search_that_stops_short_of_a_long_chain_says_so():
    theory = Theory([rule("transitive", GENERAL[0]), rule("irreflexive", GENERAL[0])])
    ring = [*chain(LONGEST_CHAIN - 1), Belief(Atom(f"N{LONGEST_CHAIN - 1}", R, "N0"))]
    assert [len(each.beliefs) for each in Grounding(theory, ring).violations()] == [LONGEST_CHAIN]
    assert Grounding(theory, chain(LONGEST_CHAIN)).is_complete
    assert not Grounding(theory, chain(LONGEST_CHAIN + 1)).is_complete


class Years(World):
    def meet(self, one, other):
        return (one & other) or None

    def moments(self, times):
        return [[time for time in times if year in time] for year in range(3)]


@settings(max_examples=40)
@given(theories, belief_lists, st.data())
def test_each_time_must_be_possible_by_itself(rules, beliefs, data):
    times = st.sampled_from([frozenset(years) for years in ([0], [1], [2], [0, 1], [1, 2], [0, 1, 2])])
    beliefs = [belief._replace(time=data.draw(times)) for belief in beliefs[:6]]
    possible = models(rules)

    def is_possible(kept):
        return all(
            (possible & models([], [each for each in kept if year in each.time])).any() for year in range(3)
        )

    most = next(
        size for size in range(len(beliefs), -1, -1) if any(map(is_possible, combinations(beliefs, size)))
    )
    assert repair(Grounding(rules, beliefs, Years()), lambda _: 1).cost == len(beliefs) - most


def test_beliefs_about_classes_are_repaired_without_a_build():
    dog, mammal, fish = (Atom(X, IS, kind) for kind in ("dog", "mammal", "fish"))
    theory = Theory([rule("is-a", dog, mammal, line=1), rule("disjoint", mammal, fish, line=2)])
    beliefs = [
        Belief(Atom("rex", IS, kind), negated)
        for kind, negated in (("dog", False), ("fish", False), ("mammal", True))
    ]
    assert repair(Grounding(theory, beliefs), [3, 1, 1].__getitem__).retracted == [1, 2]
    assert repair(Grounding(theory, beliefs), [1.5, 1, 1].__getitem__).retracted == [0]
