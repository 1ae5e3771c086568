import math
from itertools import product

import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.datasets.sample import SAMPLE
from postulate.lm.asking import answers
from postulate.lm.beliefs import Questionnaire, Statement
from postulate.lm.models import LanguageModel
from postulate.lm.repairing.editing import Editor
from postulate.lm.repairing.flips import consistent_answers
from postulate.lm.repairing.losses import fact_loss, rule_loss
from postulate.lm.repairing.material import class_examples
from postulate.lm.repairing.unrelated import Passages, perplexity, text_rows
from postulate.qa.rules.model import IS, Atom, Rule, Theory, X, Y

CPU = torch.device("cpu")


def about_classes(kind, one, other):
    return Rule(kind, 1, f"{one} {kind} {other}", (Atom(X, IS, one), Atom(X, IS, other)))


CLASSES = [
    about_classes("implies", "dog", "mammal"),
    about_classes("implies", "mammal", "animal"),
    about_classes("implies", "carp", "fish"),
    about_classes("excludes", "mammal", "fish"),
]
OWNING = (Atom(X, "own", Y),)
RELATIONS = [
    Rule("types", 2, "dog or fish owns thing", OWNING, classes=(("dog", "fish"), ())),
    Rule("irreflexive", 3, "X owns Y", OWNING),
    Rule("functional", 4, "X owns one Y", OWNING),
]


def questionnaire(kinds, owned=(), truths=()):
    atoms = [Atom("Rex", IS, kind) for kind in kinds] + [Atom("Rex", "own", thing) for thing in owned]
    known = dict(enumerate(truths))
    statements = [Statement(atom, "Rex", (), known.get(number)) for number, atom in enumerate(atoms)]
    return Questionnaire(Theory(CLASSES + RELATIONS), statements)


ASKED = questionnaire(["dog", "mammal", "animal", "fish"], ["Rex", "ball", "bone"])
MARGINS = st.lists(st.integers(-9, 9).map(lambda each: each / 2), min_size=7, max_size=7)


@settings(max_examples=30)
@given(MARGINS)
def test_no_consistent_answers_are_cheaper_than_the_solvers(margins):
    def cost(believed):
        return sum(abs(own) for own, answer in zip(margins, believed, strict=True) if answer != (own > 0))

    consistent = [each for each in product([False, True], repeat=7) if not ASKED.tally(each).violated]
    ours = tuple(consistent_answers(ASKED, margins))
    assert ours in consistent
    assert cost(ours) == pytest.approx(min(map(cost, consistent)))


def test_rules_chain_through_what_was_not_asked_and_labels_are_not_read():
    asked = questionnaire(["dog", "animal", "fish"], truths=[False, False, True])
    assert not asked.instances
    assert consistent_answers(asked, [3, -1, 1]) == [True, True, False]


@settings(max_examples=10)
@given(MARGINS)
def test_the_rule_loss_sums_over_the_answers_that_keep_each_instance(margins):
    yes = [1 / (1 + math.exp(-each)) for each in margins]
    worlds = {
        world: math.prod(p if answer else 1 - p for p, answer in zip(yes, world, strict=True))
        for world in product([False, True], repeat=7)
    }
    literal = -sum(
        math.log(sum(p for world, p in worlds.items() if not each.is_violated(world)))
        for each in ASKED.instances
    )
    assert float(rule_loss(ASKED, CPU)(torch.tensor(margins))) == pytest.approx(literal, abs=1e-2)


def test_no_to_everything_is_not_the_least_loss():
    loss = rule_loss(questionnaire(["dog", "mammal", "fish"], truths=[True, True, False]), CPU)
    assert loss(torch.tensor([9.0, 9, -9])) < 0.01 < 10 < loss(torch.tensor([-9.0, -9, -9]))


def test_classes_are_the_subjects_of_examples_unless_they_are_held_out():
    found = {(atom.subject, atom.object): truth for atom, truth in class_examples(Theory(CLASSES), {"dog"})}
    assert found == {
        **dict.fromkeys(
            [("mammal", "mammal"), ("mammal", "animal"), ("carp", "carp"), ("carp", "fish")], True
        ),
        **dict.fromkeys([("mammal", "fish"), ("mammal", "carp"), ("carp", "dog"), ("carp", "mammal")], False),
    }


def tiny(kind, architecture, tokenizer, **sizes):
    tokenizer, network = (
        transformers.AutoTokenizer.from_pretrained(tokenizer),
        getattr(transformers, architecture),
    )
    torch.manual_seed(0)
    config = network.config_class(vocab_size=len(tokenizer), hidden_size=16, num_attention_heads=2, **sizes)
    return LanguageModel(architecture, kind, network(config).eval().requires_grad_(False), tokenizer)


GPT2, BERT, T5 = "distilbert/distilgpt2", "distilbert/distilbert-base-uncased", "google/flan-t5-small"
QUESTIONS = ["Is a dog a mammal?", "Can a small carp fly?", "Is it true that an oak has leaves?"]


@pytest.mark.parametrize(
    ("kind", "architecture", "tokenizer", "sizes"),
    [
        ("causal", "GPT2LMHeadModel", GPT2, {"n_layer": 5}),
        ("causal", "OPTForCausalLM", GPT2, {"num_hidden_layers": 2, "ffn_dim": 40}),
        ("masked", "BertForMaskedLM", BERT, {"num_hidden_layers": 2, "intermediate_size": 40}),
        (
            "seq2seq",
            "T5ForConditionalGeneration",
            T5,
            {"num_layers": 2, "d_ff": 40, "decoder_start_token_id": 0},
        ),
    ],
)
def test_the_linear_model_foretells_the_edited_network(kind, architecture, tokenizer, sizes):
    model = tiny(kind, architecture, tokenizer, **sizes)
    editor = Editor(model)
    response = editor.response(QUESTIONS)
    assert response.odds.tolist() == pytest.approx(answers(model, QUESTIONS), abs=1e-4)
    anchor = text_rows(model, ["The ferry left at noon, and came back in the rain."])
    reads = editor.fit(response, fact_loss([True, False, True], CPU), 0.01, anchor)
    # A random network's log-odds have a narrow range, so only a small step is linear.
    reads *= 0.005 / (response.slopes * reads).sum((1, 2)).abs().max()
    editor.merge(response.directions, reads)
    moved = torch.tensor(answers(model, QUESTIONS)) - response.odds
    assert moved.tolist() == pytest.approx((response.slopes * reads).sum((1, 2)).tolist(), abs=3e-4)


def test_layers_that_are_shared_cannot_be_edited():
    model = tiny(
        "masked", "AlbertForMaskedLM", BERT, num_hidden_layers=2, intermediate_size=40, embedding_size=8
    )
    with pytest.raises(InputError, match="not supported for editing: its feed-forward layers are shared"):
        Editor(model).response(QUESTIONS)


def test_perplexity_is_the_models_own():
    model, text = tiny("causal", "GPT2LMHeadModel", GPT2, n_layer=1), ["The ferry left at noon."]
    assert perplexity(model, text_rows(model, text)) == pytest.approx(model.perplexities(text)[0])


def test_the_text_that_checks_an_edit_did_not_anchor_it(tmp_path):
    anchor, check = Passages.read(SAMPLE)
    assert len(anchor) == len(check) > 10
    assert not set(anchor) & set(check)
    (tmp_path / "short.txt").write_text("The ferry left at noon.", encoding="utf-8")
    with pytest.raises(InputError, match="too little text"):
        Passages.read(tmp_path / "short.txt")
