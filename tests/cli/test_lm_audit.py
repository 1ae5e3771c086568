import json

import pytest
from typer.testing import CliRunner

from postulate.cli.lm import app
from postulate.common import InputError
from postulate.datasets.catalogue import sources
from postulate.lm.models import LanguageModel
from postulate.lm.questionnaires import from_beliefbank, from_rules
from postulate.qa.rules.syntax import EXAMPLES

RULES = """
functional: X was born in one Y
symmetric: X married Y
asymmetric: X owns Y
transitive: X is part of Y
irreflexive: X beat Y
inverse: X owns Y, Y belongs to X
X bought Y implies X owns Y
X beat Y excludes X drew with Y
dog is a mammal
disjoint: person, company
types: person or company owns thing
X sued Y implies X knows Y
"""
NEWS = """Ada Lind was born in Oslo. Tom Hale was born in Madrid. Ada Lind married Tom Hale.
Google bought YouTube. Microsoft owns Skype. Texas is part of America. Dallas is part of Texas.
Arsenal beat Chelsea."""


@pytest.fixture(scope="module")
def model():
    return LanguageModel.open("distilbert/distilgpt2")


@pytest.fixture
def run(model, monkeypatch):
    """The command, with the real model opened once."""
    monkeypatch.setattr(LanguageModel, "open", lambda *_, **__: model)

    def run(*arguments):
        result = CliRunner().invoke(app, ["audit", model.name, *map(str, arguments)], catch_exceptions=False)
        return json.loads(result.stdout) if "--json" in arguments else result.stdout

    return run


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    from postulate.cli.main import app as main

    folder = tmp_path_factory.mktemp("audit")
    (folder / "news.txt").write_text(NEWS, encoding="utf-8")
    (folder / "rules").write_text(RULES, encoding="utf-8")
    arguments = ["build", str(folder / "news.txt"), "-o", str(folder / "build")]
    assert CliRunner().invoke(main, arguments).exit_code == 0
    return folder / "rules", folder / "build"


def write(path, *values):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(map(json.dumps, values)), encoding="utf-8")


@pytest.fixture
def beliefbank(tmp_path):
    """Invented files in BeliefBank's layout."""
    folder = tmp_path / "beliefbank"
    facts = {"IsA,bird": "yes", "HasA,feathers": "yes", "HasPart,eye": "yes", "IsA,garden_tool": "no"}
    write(folder / "calibration_facts.json", {"owl": facts})
    write(folder / "silver_facts.json", {"hen": facts, "emu": facts})
    links = [
        {"source": "IsA,bird", "target": "HasA,feathers", "weight": "yes_yes", "direction": "forward"},
        {"source": "HasA,feathers", "target": "IsA,bird", "weight": "yes_yes", "direction": "back"},
        {"source": "IsA,bird", "target": "IsA,garden_tool", "weight": "yes_no", "direction": "forward"},
    ]
    write(folder / "constraints_v2.json", {"links": links})
    (folder / "non_countable.txt").write_text("water\n", encoding="utf-8")
    return tmp_path


def test_every_kind_of_rule_has_instances(news):
    questionnaire = from_rules(*news)
    assert {each.rule.kind for each in questionnaire.instances} == set(EXAMPLES)
    truths = {each.wordings[0]: each.truth for each in questionnaire.statements}
    expected = {
        "Was Ada Lind born in Oslo?": True,
        "Has Tom Hale married Ada Lind?": True,
        "Does Google own YouTube?": True,
        "Does Skype own Microsoft?": False,
        "Is Dallas part of America?": True,
        "Has Arsenal beaten Arsenal?": False,
        "Is a dog a mammal?": True,
    }
    assert {question: truths.get(question) for question in expected} == expected


def test_rules_are_reported_worst_first(run, news):
    report = run("--rules", news[0], "-b", news[1], "--threshold", -100, "--margin", 0.5, "--json")
    rates = {each["name"]: each["violations"]["value"] for each in report["groups"]}
    assert (rates["asymmetric: X owns Y"], rates["symmetric: X married Y"]) == (1, 0)
    assert list(rates.values()) == sorted(rates.values(), reverse=True)
    assert report["untested"] == ["X sued Y implies X knows Y"]


def test_contradictory_rules_are_named(run, tmp_path):
    (tmp_path / "rules").write_text(
        "dog is a mammal\ndog is a fish\ndisjoint: mammal, fish", encoding="utf-8"
    )
    with pytest.raises(InputError, match=r'(?s)contradict.*line 1 \("dog is a mammal"\).*line 2.*line 3'):
        run("--rules", tmp_path / "rules")


def test_an_edge_is_not_shown_as_a_law(run):
    shown = run("--margin", 0.5, "--threshold", 0)
    assert "edges that score" in shown
    assert "the fault may be the graph's" in shown


def test_a_graph_without_examples_is_explained(run, news):
    with pytest.raises(InputError, match="Leave out -b"):
        run("-b", news[1])


def test_beliefbank(run, beliefbank):
    assert from_beliefbank("dev", beliefbank).questions() == [
        "Is an owl a bird?",
        "Does an owl have feathers?",
        "Does an owl have an eye?",
        "Is an owl a garden tool?",
    ]
    shown = run("--benchmark", "beliefbank", "--data", beliefbank, "--threshold", -100)
    assert "2 of 4 " in shown
    assert "A violation of X is a bird excludes X is a garden tool" in shown
    assert "a garden tool? Yes (wrong)" in shown
    write(beliefbank / "beliefbank" / "constraints_v2.json", [])
    with pytest.raises(InputError, match="not BeliefBank's"):
        run("--benchmark", "beliefbank", "--data", beliefbank)


def test_a_causal_model_gets_the_patterns_that_end_in_the_object(run, tmp_path):
    patterns = ["[X] is in [Y] .", "[X] lies in [Y].", "[Y] holds [X]."]
    facts = [{"sub_label": f"Town {letter}", "obj_label": "France"} for letter in "ABCDEFGH"]
    for file in sources()["pararel"].sha256:
        write(tmp_path / "pararel" / file, *({"pattern": each} for each in patterns))
        write(tmp_path / "lama" / "TREx" / file, *facts)
    arguments = "--benchmark", "pararel", "--data", tmp_path, "--margin", 0.5
    report = run(*arguments, "--json")
    assert {each["patterns"] for each in report["relations"]} == {2}
    assert (report["overall"]["facts"], report["overall"]["accuracy"]["value"]) == (4, 1)
    assert "Consistency" in run(*arguments)


def test_a_judge_is_scored_in_each_form(run, benchmark_copy):
    report = run("--benchmark", "ant", "--data", benchmark_copy, "--json")
    names, *others = report["forms"]
    assert (report["pairs"], [each["name"] for each in others]) == (4, ["types", "letters", "no premise"])
    assert "If person X" in others[0]["example"]
    for form in others:
        assert form["loss"]["value"] == pytest.approx(names["roc_auc"]["value"] - form["roc_auc"]["value"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--benchmark", "lama"], "Choose from: beliefbank"),
        (["--benchmark", "ant", "--rules", "x"], "Leave out --benchmark"),
        (["--benchmark", "ant", "--threshold", "0"], "are for rules"),
        (["--benchmark", "pararel", "--split", "train"], "no split"),
        (["--confidence", "95"], "such as 0.95"),
    ],
)
def test_a_misused_option_is_explained(run, arguments, message):
    with pytest.raises(InputError, match=message):
        run(*arguments)
