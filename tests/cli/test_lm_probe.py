"""`postulate lm probe` with a real model, on invented products."""

import itertools
import json

import pytest
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError
from postulate.datasets.question_sets import half_of
from postulate.lm.models import Gap, LanguageModel
from postulate.lm.probing import Fact, Probe, study_errors
from postulate.lm.probing.attention import AttentionReader, Prompt

MODEL = "distilbert/distilgpt2"
MAKERS = ("Honda", "Toyota", "Nissan", "BMW", "Sony", "Nokia", "Suzuki", "Samsung")
# The model can copy a maker from the product's name, and cannot know it otherwise.
FACTS = [
    Fact(f"{name} is produced by", name, (maker,), "odd" if number % 2 else "even")
    for number, (maker, kind) in enumerate(itertools.product(MAKERS, "SXZGRT"))
    for name in (f"{maker} {kind}", f"{kind}{number}")
]


def run(*arguments):
    done = CliRunner().invoke(app, ["lm", "probe", MODEL, *map(str, arguments)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


@pytest.fixture(scope="module")
def model():
    return LanguageModel.open(MODEL)


def test_a_probe_is_fitted_drawn_saved_and_applied(tmp_path):
    facts, saved, figure = (tmp_path / name for name in ("facts.tsv", "probe.json", "layers.svg"))
    rows = [f"{fact.prompt}\t{fact.subject}\t{fact.answers[0]}\t{fact.relation}" for fact in FACTS]
    facts.write_text("\n".join(["prompt\tsubject\tanswer\trelation", *rows]))
    found = json.loads(run("--facts", facts, "--save", saved, "--figure", figure, "--json"))
    assert found["held_out"]["facts"] == sum(half_of(fact.subject) == "test" for fact in FACTS)
    assert found["auroc"]["all"]["probe"]["value"] > 0.75 > found["auroc"]["all"]["relation"]["value"]
    assert found["auroc"]["within_relation"]["relation"]["value"] == 0.5
    assert found["auroc"]["answer_not_in_prompt"] == {}
    assert [len(means) for means in found["by_layer"].values()] == [6] * 4
    assert "rare (" in figure.read_text()
    assert Probe.load(saved).feature == "contribution"

    applied = ["--probe", saved, "--prompt", "Mazda Q is produced by", "--constraint", "Mazda Q"]
    known, idle = json.loads(run(*applied, "--constraint", "is", "--json"))["constraints"]
    assert (known["constraint"], idle["constraint"]) == ("Mazda Q", "is")
    assert known["probe"] < idle["probe"]


def test_confidence_runs_to_the_first_word_that_is_no_article(model):
    text = "Barack Obama was the president of"
    [reading] = AttentionReader(model).read([Prompt(text, ["Obama"])], lambda _, reply: len(reply) < 12)
    assert reading.reply == " the United States"
    assert reading.log_confidence == pytest.approx(
        float(model.log_probabilities([Gap(text)], [" the United"])), abs=1e-3
    )


def test_facts_that_cannot_train_a_probe_are_explained(model):
    with pytest.raises(InputError, match="10 subjects are too few"):
        study_errors(model, FACTS, limit=10)
    with pytest.raises(InputError, match="right about 0 subjects"):
        study_errors(model, [Fact(f"{n} is", str(n), ("Velia",)) for n in range(56)])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--prompt", "Oslo is"], "give --probe FILE"),
        (["--probe", "p", "--prompt", "Oslo is", "--constraint", "Oslo", "--weights"], "Leave out"),
        (["--probe", "absent.json", "--prompt", "Oslo is", "--constraint", "Oslo"], "cannot be opened"),
        (["--facts", "f.csv", "--data", "."], "Give one of them"),
        (["--facts", "absent.csv"], "There is no file"),
        (["--facts", "absent.csv", "--save", __file__], "is not a probe"),
        (["--facts", "absent.csv", "--figure", "layers.bmp"], "cannot be saved"),
    ],
)
def test_mistakes_are_refused_before_the_model_is_loaded(arguments, message):
    with pytest.raises(InputError, match=message):
        run(*arguments)
