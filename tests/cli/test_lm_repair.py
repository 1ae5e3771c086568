import json

import pytest
import transformers
from typer.testing import CliRunner

from postulate.cli.lm import app
from postulate.common import InputError
from postulate.datasets.sample import SAMPLE
from postulate.lm.asking import answers
from postulate.lm.models import LanguageModel
from postulate.lm.repairing.material import Material

# Invented, in BeliefBank's layout.
KINDS = {"bird": "HasA,feathers", "fish": "CapableOf,swim", "tree": "HasPart,trunk"}
ENTITIES = {"calibration": {"owl": "bird", "oak": "tree"}, "silver": {"hen": "bird", "carp": "fish"}}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    def facts(own):
        return {
            node: "yes" if kind == own else "no" for kind in KINDS for node in (f"IsA,{kind}", KINDS[kind])
        }

    links = [(kind, KINDS[kind], "yes_yes") for kind in KINDS]
    links += [(kind, f"IsA,{other}", "yes_no") for kind in KINDS for other in KINDS if other != kind]
    files = {
        f"{name}_facts.json": {entity: facts(kind) for entity, kind in own.items()}
        for name, own in ENTITIES.items()
    }
    files["constraints_v2.json"] = {
        "links": [
            {"source": f"IsA,{kind}", "target": target, "weight": weight, "direction": "forward"}
            for kind, target, weight in links
        ]
    }
    root = tmp_path_factory.mktemp("repair")
    (root / "beliefbank").mkdir()
    for name, content in (files | {"non_countable.txt": ""}).items():
        (root / "beliefbank" / name).write_text(json.dumps(content), encoding="utf-8")
    lines = SAMPLE.read_text(encoding="utf-8").splitlines(keepends=True)
    (root / "text.jsonl").write_text("".join(lines[:4]), encoding="utf-8")
    return root


@pytest.fixture
def run(data):
    def run(model, output, *more):
        own = [
            "-o",
            output,
            "--benchmark",
            "beliefbank",
            "--data",
            data,
            "--text",
            data / "text.jsonl",
            *more,
        ]
        result = CliRunner().invoke(app, ["repair", *map(str, [model, *own])], catch_exceptions=False)
        return json.loads(result.stdout) if "--json" in more else result.stdout

    return run


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    transformers.set_seed(0)
    config = transformers.DistilBertConfig(
        dim=16, hidden_dim=40, n_heads=2, n_layers=2, initializer_range=0.5
    )
    transformers.DistilBertForMaskedLM(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained("distilbert/distilbert-base-uncased").save_pretrained(folder)
    return folder


def written_answers(folder):
    return [json.loads(line) for line in (folder / "answers.jsonl").read_text(encoding="utf-8").splitlines()]


def test_flipped_answers_break_no_rule(run, tmp_path):
    report = run("google/flan-t5-small", tmp_path, "--json")
    assert report["before"]["violated"] > report["after"]["violated"] == 0
    assert report == json.loads((tmp_path / "report.json").read_text(encoding="utf-8"))
    assert sum(each["before"] != each["after"] for each in written_answers(tmp_path)) == report["changed"]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["answers.jsonl", "report.json"]


def test_a_real_model_learns_the_rules_and_is_saved_as_it_was_measured(run, data, tmp_path):
    report = run("google/flan-t5-small", tmp_path / "new", "--by", "rule", "--json")
    before, after = report["before"], report["after"]
    assert after["perplexity"] == pytest.approx(before["perplexity"], rel=0.05)
    saved, lines = LanguageModel.open(tmp_path / "new"), written_answers(tmp_path / "new")
    odds = answers(saved, [each["question"] for each in lines])
    assert [each > after["threshold"] for each in odds] == [each["after"] for each in lines]
    examples = Material.from_beliefbank(data=data).examples
    assert examples.tally([each > 0 for each in answers(saved, examples.questions(3))]).f1 > 0.8


def test_an_edit_by_fact_leaves_the_original_and_opens_in_plain_transformers(run, tiny, tmp_path):
    original = {each.name: each.read_bytes() for each in tiny.iterdir()}
    assert "flipped facts" in run(tiny, tmp_path / "new", "--by", "fact")
    assert {each.name: each.read_bytes() for each in tiny.iterdir()} == original
    old, new = (transformers.AutoModelForMaskedLM.from_pretrained(each) for each in (tiny, tmp_path / "new"))
    changed = [name for name, own in new.state_dict().items() if not own.equal(old.state_dict()[name])]
    assert changed == [f"distilbert.transformer.layer.{number}.ffn.lin2.weight" for number in (0, 1)]
    assert transformers.AutoTokenizer.from_pretrained(tmp_path / "new").tokenize("[MASK]") == ["[MASK]"]


def test_the_text_may_be_in_another_encoding(run, tiny, tmp_path):
    lines = [f"Le café numéro {number} ouvre à midi, et ferme très tard." for number in range(30)]
    (tmp_path / "text.txt").write_text(" ".join(lines), encoding="cp1252")
    options = "--by", "fact", "--text", tmp_path / "text.txt", "--json"
    with pytest.raises(InputError, match="--encoding"):
        run(tiny, tmp_path / "new", *options)
    assert run(tiny, tmp_path / "new", *options, "--encoding", "cp1252")["after"]["perplexity"] > 1


def test_an_output_never_replaces_anything(run, tiny, tmp_path):
    (tmp_path / "link").symlink_to(tiny)
    for output in (tiny, tiny / "new", tmp_path / "link" / "new"):
        with pytest.raises(InputError, match="in the model's folder"):
            run(tiny, output)
    with pytest.raises(InputError, match="exists"):
        run(tiny, tmp_path)
    with pytest.raises(InputError, match="no model at"):
        run("./no/such/model", tmp_path / "new")
    assert [each.name for each in tmp_path.iterdir()] == ["link"]
    with pytest.raises(InputError, match="either --rules"):
        run(tiny, tmp_path / "new", "--rules", "any")


def test_a_rule_file_is_split_so_that_subjects_stay_unseen(tiny, tmp_path):
    kinds = {"mammal": "dog cat horse cow", "bird": "hen owl duck swan", "fish": "carp trout pike"}
    lines = [f"{each} is a {kind}" for kind, members in kinds.items() for each in members.split()]
    rules = tmp_path / "animals.rules"
    rules.write_text("\n".join([*lines, "disjoint: mammal, bird, fish"]), encoding="utf-8")
    _, held_out, examples = Material.from_rules(rules)
    assert examples.instances
    assert not {each.atom.subject for each in examples.statements} & {
        each.atom.subject for each in held_out.statements
    }
    arguments = ["repair", str(tiny), "-o", str(tmp_path / "new"), "--rules", str(rules), "--json"]
    assert json.loads(CliRunner().invoke(app, arguments).stdout)["after"]["violated"] == 0
    rules.write_text("symmetric: X owns Y\nasymmetric: X owns Y", encoding="utf-8")
    with pytest.raises(InputError, match="contradict each other"):
        Material.from_rules(rules)
