from itertools import permutations, product

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.lm import asking
from postulate.lm.beliefs import Questionnaire, Statement
from postulate.lm.models import LanguageModel
from postulate.lm.questionnaires import WORDINGS, wordings_of
from postulate.qa.rules.grounding import Belief, Grounding
from postulate.qa.rules.model import IS, Atom, Rule, Theory, X, Y
from postulate.qa.rules.wordings import CAN

R, S = Atom(X, "r", Y), Atom(X, "s", Y)
RULES = [
    Rule(kind, line, kind, atoms, side, classes)
    for line, (kind, atoms, side, classes) in enumerate(
        [
            *((kind, (R,), 1, ((), ())) for kind in ("symmetric", "transitive")),
            *((kind, (S,), 1, ((), ())) for kind in ("asymmetric", "irreflexive")),
            *(("functional", (S,), side, ((), ())) for side in (0, 1)),
            *((kind, (R, S.reversed), 1, ((), ())) for kind in ("inverse", "implies", "excludes")),
            *((kind, (Atom(X, IS, "p"), Atom(X, IS, "q")), 1, ((), ())) for kind in ("is-a", "disjoint")),
            ("types", (R,), 1, (("p",), ())),
        ]
    )
]
ATOMS = [*(Atom(*each) for each in product("abc", "rs", "abc")), *map(Atom._make, product("abc", [IS], "pq"))]


def questionnaire(rules, truths):
    statements = [Statement(atom, atom.subject, (str(atom),), truth) for atom, truth in truths.items()]
    return Questionnaire(Theory(rules), statements)


@settings(max_examples=200)
@given(st.sets(st.sampled_from(RULES), max_size=3), st.sets(st.sampled_from(ATOMS), max_size=7))
def test_an_instance_is_violated_just_when_grounding_finds_a_conflict(rules, affirmed):
    whole = questionnaire(sorted(rules), dict.fromkeys(ATOMS))
    grounding = Grounding(whole.theory, [Belief(atom, atom not in affirmed) for atom in ATOMS])
    assert bool(whole.tally([atom in affirmed for atom in ATOMS]).violated) == bool(grounding.conflicts)


def test_no_to_everything_is_consistent_and_has_no_f1():
    truths = {Atom("a", "r", "b"): True, Atom("b", "r", "a"): True, Atom("a", "r", "c"): False}
    own = questionnaire(RULES[:1], truths)
    assert own.tally([False] * 3) == (0, 0, 0, pytest.approx(1 / 3))
    assert own.tally([True, False, True]) == (1, 1, 0.5, pytest.approx(1 / 3))
    assert own.tally([True, False, True], own.instances[:1]).f1 == pytest.approx(2 / 3)


def test_either_class_satisfies_a_types_rule():
    rule = Rule("types", 1, "", (R,), classes=(("p", "q"), ()))
    own = questionnaire([rule], dict.fromkeys([Atom("a", "r", "b"), Atom("a", IS, "p"), Atom("a", IS, "q")]))
    classes = product([False, True], repeat=2)
    assert [own.tally([True, *each]).violated for each in classes] == [1, 0, 0, 0]


def test_what_the_truth_itself_breaks_is_not_held_against_a_model():
    truths = {Atom("a", "s", "b"): True, Atom("a", "s", "c"): True, Atom("a", "s", "d"): False}
    found = {each.statements for each in questionnaire([RULES[5]], truths).instances}
    assert found == {pair for pair in permutations(range(3), 2) if 2 in pair}


def test_a_split_shares_no_entity():
    dev, rest = questionnaire(RULES, dict.fromkeys(ATOMS)).split(1 / 3, seed=4)
    assert (len(dev.entities), sorted(dev.entities + rest.entities)) == (1, ["a", "b", "c"])


@pytest.mark.parametrize(
    ("relation", "past", "question"),
    [
        ("(own.1,own.2)", False, "Does Ada own Velia?"),
        ("(buy.1,buy.2)", True, "Has Ada bought Velia?"),
        ("(bear.2,bear.in.2)", True, "Was Ada born in Velia?"),
        (IS, False, "Is Ada Velia?"),
        (CAN, False, "Can Ada Velia?"),
    ],
)
def test_a_statement_is_put_as_a_question(relation, past, question):
    wordings = wordings_of("Ada", relation, "Velia", past)
    assert (wordings[0], len(set(wordings))) == (question, WORDINGS)


def test_the_threshold_gives_as_many_yeses_as_are_right():
    own = questionnaire([], dict(zip(ATOMS, [True, False, False, None, False], strict=False)))
    assert asking.threshold(own, [5, 9, 7, 100, 6]) == 8
    with pytest.raises(InputError, match="true and false"):
        asking.threshold(questionnaire([], {ATOMS[0]: True}), [1])


def test_log_odds_are_the_networks_own_and_keep_their_gradient():
    model = LanguageModel.open("distilbert/distilgpt2")
    questions = ["Is an owl a bird?", "Can a small stone swim across a lake?"]
    bias = model.network.transformer.ln_f.bias.requires_grad_()
    ours = asking.log_odds(model, questions)
    ours.sum().backward()
    assert bias.grad.abs().sum() > 0
    yes, no = model.tokenizer(" Yes No")["input_ids"]
    for question, odds in zip(questions, ours.tolist(), strict=True):
        ids = torch.tensor([[model.opening_token, *model.tokenizer(f"Q: {question}\nA:")["input_ids"]]])
        logits = model.network(ids).logits[0, -1].detach()
        assert odds == pytest.approx(float(logits[yes] - logits[no]), abs=1e-3)
