"""The converted models against the libraries that they came from."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import DebertaV2Config, DebertaV2Model

from postulate.common import DownloadError, InputError, cache_home
from postulate.smoothing.encoder import Encoder
from postulate.smoothing.quick_layers import RelativeAttention
from postulate.smoothing.runtime import NETWORK, Network, load_network
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verifier import Verifier

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
OTHER_VERIFIER = "cross-encoder/nli-MiniLM2-L6-H768"
SENTENCES = ["Ada beats Bo", "Tin is used in cans", "Oslo", "The mayor of a large city resigned " * 8]
PAIRS = [
    ("Ada Lind murdered Bo Quist.", "Ada Lind killed Bo Quist."),
    ("Ada Lind spoke to Bo Quist.", "Ada Lind shouted at Bo Quist."),
    ("Velia won the war.", "Velia lost the war."),
    ("After years of talks, " * 30 + "Norcap was sold to Velia.", "Velia bought Norcap."),
    ("Norcap sells turbines.", "Norcap is based in Oslo."),
]


def test_the_encoder_gives_the_vectors_of_sentence_transformers():
    expected = SentenceTransformer(ENCODER, device="cpu").encode(SENTENCES)
    assert ((Encoder(ENCODER).embed(SENTENCES) * expected).sum(1) > 0.985).all()


def test_a_span_is_the_mean_of_its_own_tokens():
    tokens = SentenceTransformer(ENCODER, device="cpu").encode(SENTENCES[1], output_value="token_embeddings")
    expected = tokens[2:5].mean(0).numpy()
    [found] = Encoder(ENCODER).embed([SENTENCES[1]], [(4, 14)])
    assert np.linalg.norm(found - expected) < 0.15 * np.linalg.norm(expected)


def test_a_result_does_not_depend_on_its_batch():
    encoder = Encoder(ENCODER)
    others = [f"Bo {verb} Ada" for verb in ("sees", "meets", "hates")] * 100
    assert np.allclose(encoder.embed(others + SENTENCES)[-4], encoder.embed(SENTENCES[:1])[0], atol=1e-5)
    assert encoder.embed([]).shape == (0, encoder.dimensions)


@pytest.mark.parametrize("name", [DEFAULT_VERIFIER, OTHER_VERIFIER])
def test_a_verifier_gives_the_odds_of_its_cross_encoder(name):
    model = CrossEncoder(name, device="cpu", model_kwargs={"dtype": torch.float32})
    chances = model.predict(PAIRS, apply_softmax=True, batch_size=1)
    [label] = [number for number, label in model.model.config.id2label.items() if label == "entailment"]
    expected = np.log(chances[:, label] / np.delete(chances, label, axis=1).sum(1))
    assert np.allclose(Verifier(name).log_odds(PAIRS), expected, atol=1.0)


@pytest.mark.parametrize("length", [1, 2, 9, 40])
def test_relative_attention_equals_that_of_transformers(length):
    torch.manual_seed(length)
    config = DebertaV2Config(
        vocab_size=20,
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=4,
        intermediate_size=8,
        relative_attention=True,
        position_buckets=16,
        max_position_embeddings=64,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
    )
    encoder = DebertaV2Model(config).eval().encoder
    layer = encoder.layer[0].attention.self
    rows, mask = 10 * torch.randn(3, length, 32), torch.ones(3, 1, length, length)
    given = {"relative_pos": encoder.get_rel_pos(rows), "rel_embeddings": 10 * torch.randn(32, 32)}
    quick = RelativeAttention(layer, given["rel_embeddings"])
    assert torch.allclose(quick(rows, mask, **given)[0], layer(rows, mask, **given)[0], atol=1e-4)


def test_a_pair_is_put_to_the_model_once():
    verifier = Verifier(OTHER_VERIFIER)
    first = verifier.log_odds(PAIRS[:2] * 3)
    assert verifier.log_odds(PAIRS[1:3])[0] == first[1]
    assert verifier.asked == 3


def test_a_pair_that_would_be_cut_short_gets_no_opinion():
    [odds] = Verifier(OTHER_VERIFIER).log_odds([("Ada bought " + "it, " * 400 + "or not.", "Ada bought it.")])
    assert np.isnan(odds)


def test_special_tokens_in_a_sentence_are_text():
    [plain, marked] = load_network(ENCODER, "encoder").tokenize(["a b", "a [SEP] b"])
    assert marked.ids.count(plain.ids[-1]) == 1


def test_a_converted_model_runs_without_torch_or_telemetry(tmp_path):
    Encoder(ENCODER)
    program = f"""
import sys
from postulate.smoothing.encoder import Encoder
Encoder({ENCODER!r}).embed(["Ada beats Bo"])
assert not {{"torch", "transformers", "sentence_transformers"}} & set(sys.modules)
"""
    # ONNX Runtime keeps its reports in the user's home.
    environment = {"HOME": str(tmp_path), "POSTULATE_HOME": str(cache_home())}
    subprocess.run([sys.executable, "-c", program], check=True, env=environment)
    assert not list(tmp_path.iterdir())


def test_a_folder_serves_as_an_encoder_but_not_as_a_verifier(tmp_path, empty_cache):
    SentenceTransformer(ENCODER, device="cpu").save(str(tmp_path / "mine"))
    assert Encoder(str(tmp_path / "mine")).embed(["Ada beats Bo"]).shape == (1, 384)
    with pytest.raises(InputError, match="label 'entailment'"):
        Verifier(str(tmp_path / "mine"))
    with pytest.raises(InputError, match="no model at"):
        Verifier(str(tmp_path / "missing"))


def test_a_model_that_cannot_be_fetched_leaves_nothing_behind(empty_cache, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    with pytest.raises(DownloadError, match="postulate download"):
        Verifier(OTHER_VERIFIER)
    assert not [path for path in (empty_cache / "models").iterdir() if path.is_dir()]


def test_a_damaged_model_is_named(tmp_path):
    folder = shutil.copytree(load_network(ENCODER, "encoder").folder, tmp_path / "copy")
    (folder / NETWORK).write_bytes(b"not a network")
    network = Network(folder)
    with pytest.raises(DownloadError, match="damaged"):
        list(network.run(network.tokenize(["Ada"]), "sentence"))
