"""Each `lm` command names the cause of a model or a rule file that it cannot use."""

import subprocess
import sys

import pytest
import transformers
from typer.testing import CliRunner

from postulate.cli.main import app
from postulate.common import InputError
from postulate.datasets.sample import SAMPLE

ENCODER, SEQ2SEQ = "sentence-transformers/all-MiniLM-L6-v2", "google/flan-t5-small"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("refusals")
    files = {
        "news.txt": "Norcap bought Velia in 2016. Calder owns the firm in the north.",
        "sound.rules": "\n".join(f"{each} is a mammal" for each in ("dog", "cat", "cow", "horse", "goat")),
        "clashing.rules": "symmetric: X owns Y\nasymmetric: X owns Y",
        "empty.rules": "# None yet.",
        "facts.csv": "prompt,subject,answer\n" + "".join(f"{n} is,{n},odd\n" for n in range(60)),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    arguments = ["build", str(folder / "news.txt"), "-o", str(folder / "build")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    return folder


@pytest.fixture
def refusal(folder, monkeypatch):
    def refusal(*arguments):
        with pytest.raises(InputError) as raised:
            CliRunner().invoke(app, ["lm", *map(str, arguments)], catch_exceptions=False)
        assert not (folder / "new").exists()
        return str(raised.value)

    monkeypatch.chdir(folder)
    return refusal


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"audit {ENCODER} --rules sound.rules", "BertModel, is not supported"),
        (f"repair {ENCODER} --rules sound.rules -o new", "BertModel, is not supported"),
        (f"probe {SEQ2SEQ} --facts facts.csv", "is a seq2seq model, and this needs a causal"),
        (f"generate news.txt --words 5-7 --model {SEQ2SEQ}", "is a seq2seq model, and this needs a causal"),
    ],
)
def test_an_unsupported_architecture(refusal, command, cause):
    assert cause in refusal(*command.split())


def test_a_model_without_a_cache_cannot_search(refusal, tmp_path):
    config = transformers.OpenAIGPTConfig(vocab_size=50257, n_embd=8, n_layer=1, n_head=2)
    transformers.OpenAIGPTLMHeadModel(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2").save_pretrained(tmp_path)
    assert "keeps no keys and values" in refusal("generate", "news.txt", "--model", tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        ["verify", "Norcap owns Velia.", "-b", "build"],
        ["verify", "Velia", "--question", "What does Norcap own?", "-b", "build"],
        ["audit", SEQ2SEQ],
        ["repair", SEQ2SEQ, "-o", "new"],
        ["geometry", "-o", "new"],
    ],
)
def test_rules_that_contradict_each_other(refusal, command):
    message = refusal(*command, "--rules", "clashing.rules")
    assert all(each in message for each in ("contradict each other", "line 1", "line 2"))


def test_a_file_without_rules(refusal):
    assert "There are no rules" in refusal("audit", SEQ2SEQ, "--rules", "empty.rules")


def test_reading_a_corpus_prints_no_warning_of_beams():
    command = [
        sys.executable,
        "-c",
        "from postulate.cli.main import main; main()",
        "lm",
        "generate",
        str(SAMPLE),
        "--count",
    ]
    assert subprocess.run(command, capture_output=True, check=True).stderr == b""
