"""Stanza itself, with models that are just large enough to learn a few invented sentences by heart."""

import functools
import hashlib
import json
import pickle
import shutil
from pathlib import Path

import pytest
import stanza

from postulate.common import DownloadError, InputError
from postulate.pipeline.article import Article
from postulate.pipeline.build import build
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.parse_cache import CachedParser
from postulate.pipeline.parsers import choose_parser, find_model, load_parser
from postulate.pipeline.stanza_models import find_stanza_model, model_files
from postulate.qa import Reasoner
from postulate.smoothing.languages import CHINESE, ENGLISH

GRAMMAR = Path(__file__).parent / "data" / "invented-grammar.conllu"
KINDS = ("active", "passive", "preposition", "copula", "negation", "reference by a pronoun")

_COMMON = "--lang en --shorthand en_tiny --cpu --dropout 0 --seed 1 --drop_initial_punct_prob 0"
_RECURRENT = (
    "--no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 32 --tag_emb_dim 16 "
    "--num_layers 1 --word_cutoff 1 --word_dropout 0 --augment_nopunct 0 --optim adam "
    "--no_second_optim --lr 0.01"
)


def train(folder):
    from stanza.models import parser, tagger, tokenizer
    from stanza.utils.datasets import prepare_tokenizer_data

    parts = GRAMMAR.read_text("utf-8").split("# newdoc id = ")[1:]
    lines = [line for part in parts if part.partition("\n")[0] in KINDS for line in part.splitlines()[1:]]
    data = folder / "data"
    data.mkdir(parents=True)
    trees, text, labels, tokens = (str(data / name) for name in ("trees.conllu", "text", "labels", "tokens"))
    Path(trees).write_text("".join(f"{line}\n" for line in lines if line[:1] != "#" or "# text" in line))
    sentences = [line.removeprefix("# text = ") for line in lines if line.startswith("# text")]
    Path(text).write_text(" ".join(sentences) + "\n\n")
    prepare_tokenizer_data.main([text, trees, "-o", labels, "-m", tokens])

    def options(name, more):
        return [*f"{_COMMON} {more}".split(), "--save_dir", str(folder), "--save_name", f"en_tiny_{name}.pt"]

    tokenizer.main(
        [
            *options("tokenizer", "--steps 120 --eval_steps 120 --lr0 0.02 --hidden_dim 16 --batch_size 4"),
            *["--max_seqlen", "60", "--unit_dropout", "0.1", "--feat_unit_dropout", "0", "--tok_noise", "0"],
            *[
                "--txt_file",
                text,
                "--label_file",
                labels,
                "--mwt_json_file",
                tokens,
                "--dev_conll_gold",
                trees,
            ],
            *["--dev_txt_file", text, "--dev_label_file", labels, "--conll_file", str(data / "out")],
        ]
    )
    files = ["--train_file", trees, "--eval_file", trees]
    steps = "--max_steps 150 --eval_interval 150"
    tagger.main([*options("tagger", f"{_RECURRENT} {steps} --composite_deep_biaff_hidden_dim 16"), *files])
    parser.main(
        [*options("parser", f"{_RECURRENT} {steps} --deep_biaff_output_dim 16 --no_checkpoint"), *files]
    )


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stanza") / "tiny"
    train(folder)
    return folder


def test_a_build_and_its_queries(models, tmp_path):
    (tmp_path / "a.txt").write_text(
        "Telda was sued by Norvik.\n\nAda Lind left Norvik. She then joined Telda."
    )
    built = build(tmp_path / "a.txt", tmp_path / "out", parser=str(models))
    assert built.manifest["settings"]["parser"] == f"stanza-en:{models.resolve()}"
    assert built.manifest["models"]["parser"].startswith("stanza ")
    rows = built.triples().to_table(columns=["subject", "predicate", "object"]).to_pylist()
    assert [" ".join(row.values()) for row in rows] == [
        "Norvik sue Telda",
        "Ada Lind leave Norvik",
        "Ada Lind join Telda",
    ]
    news = Reasoner.open(built.path, method="exact")
    assert news.entails("Norvik did not sue Telda.", "Norvik did not sue Telda.").entails
    assert not news.entails("Telda was sued by Norvik.", "Norvik did not sue Telda.").entails


def test_the_cache_gives_back_the_same_parses(models, fresh_cache):
    texts = ["Norvik bought Telda on Monday. Norvik did not sue Telda.", "Zoë 😀 won't", "x" * 1200 + " y"]
    name = f"stanza:{models}"
    fresh = CachedParser(lambda: load_parser(name), find_model(name).fingerprint).parse(texts)
    assert [parse.lemmas[1] for parse in fresh[0]] == ["buy", "do"]
    assert CachedParser(pytest.fail, find_model(name).fingerprint).parse(texts) == fresh


def test_stanzas_own_download(models, server, empty_cache, monkeypatch):
    names = {"tokenize": "tokenizer", "pos": "tagger", "depparse": "parser"}
    english = {"packages": {"default": dict.fromkeys(names, "tiny")}, "lemma": {}, "ner": {}}
    for kind, name in names.items():
        content = server.files[f"/en/{kind}/tiny.pt"] = (models / f"en_tiny_{name}.pt").read_bytes()
        english[kind] = {"tiny": {"md5": hashlib.md5(content).hexdigest()}}
    address = server.url
    monkeypatch.delenv("STANZA_RESOURCES_DIR", raising=False)
    monkeypatch.setattr(stanza, "download", functools.partial(stanza.download, resources_url=address))
    with pytest.raises(DownloadError, match="--parser stanza:FOLDER"):
        find_model("stanza")

    resources = {"url": address + "/{lang}/{filename}", "en": english}
    server.files[f"/resources_{stanza.__resources_version__}.json"] = json.dumps(resources).encode()
    [found] = Extractor("stanza", cache=False).extract([Article("a", "Norvik bought Telda on Monday.")])
    assert found.triples[0][:3] == ("Norvik", "buy", "Telda")

    server.files.clear()
    find_stanza_model.cache_clear()
    assert find_model("stanza").folder.is_relative_to(empty_cache)
    find_stanza_model.cache_clear()


def test_a_folder_that_stanza_filled_names_its_language_and_embeddings(tmp_path):
    needs = {"gsd": {"dependencies": [{"model": "pretrain", "package": "wide"}]}}
    package = {"tokenize": "gsd", "pos": "gsd", "depparse": "gsd", "ner": "absent"}
    chinese = {"packages": {"default": package}, "tokenize": {"gsd": {}}, "pos": needs, "depparse": needs}
    (tmp_path / "resources.json").write_text(json.dumps({"zh-hans": chinese | {"ner": {"absent": {}}}}))
    for name in ("tokenize/gsd", "pos/gsd", "depparse/gsd", "pretrain/wide", "pretrain/other"):
        (tmp_path / "zh-hans" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "zh-hans" / f"{name}.pt").touch()
    files = model_files(CHINESE, tmp_path)
    assert files["pos_pretrain_path"].stem == "wide" and "ner_model_path" not in files
    assert choose_parser(str(tmp_path)) == (f"stanza-zh:{tmp_path.resolve()}", CHINESE)
    assert choose_parser("stanza", "zh") == ("stanza-zh", CHINESE)
    with pytest.raises(InputError, match="reads Chinese"):
        choose_parser(f"stanza:{tmp_path}", "en")
    with pytest.raises(InputError, match="no tokenize model"):
        model_files(ENGLISH, tmp_path)


def test_a_model_file_cannot_run_code(models, tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "touched",)

    copy = shutil.copytree(models, tmp_path / "copy")
    (copy / "en_tiny_parser.pt").write_bytes(pickle.dumps(Touch(), protocol=2))
    with pytest.raises(InputError, match="Stanza cannot load"):
        load_parser(f"stanza:{copy}")
    assert not (tmp_path / "touched").exists()
