import math

import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.lm.asking import answers
from postulate.lm.models import Gap, LanguageModel

CAUSAL, MASKED = "distilbert/distilgpt2", "distilbert/distilbert-base-uncased"


@pytest.fixture(scope="module")
def causal():
    return LanguageModel.open(CAUSAL)


@pytest.fixture(scope="module")
def masked():
    return LanguageModel.open(MASKED)


def test_perplexity_is_the_librarys_own(causal):
    texts = ["The ferry left at noon.", "Noon at left ferry the, and then it came back again."]
    for text, ours in zip(texts, causal.perplexities(texts), strict=True):
        ids = torch.tensor([[causal.opening_token, *causal.tokenizer(text)["input_ids"]]])
        assert ours == pytest.approx(math.exp(causal.network(ids, labels=ids).loss), rel=1e-3)


def test_a_masked_model_sees_both_sides_of_the_gap(masked):
    [ours] = masked.log_probabilities([Gap("Oslo is the", " of Norway.")], [" capital"]).tolist()
    ids = masked.tokenizer("Oslo is the capital of Norway.", return_tensors="pt")["input_ids"]
    target, ids[0, 4] = int(ids[0, 4]), masked.tokenizer.mask_token_id
    assert ours == pytest.approx(float(masked.network(ids).logits[0, 4].log_softmax(-1)[target]), abs=1e-3)
    assert ours > math.log(0.5)


def test_a_seq2seq_model_scores_its_reply():
    model = LanguageModel.open("google/flan-t5-small")
    prompt, replies = "Is a dog an animal?", [" yes", " no", " not at all"]
    for reply, ours in zip(
        replies, model.log_probabilities([Gap(prompt)] * 3, replies).tolist(), strict=True
    ):
        labels = model.tokenizer(reply.strip(), add_special_tokens=False, return_tensors="pt")["input_ids"]
        loss = model.network(**model.tokenizer(prompt, return_tensors="pt"), labels=labels).loss
        assert ours == pytest.approx(-float(loss) * labels.numel(), abs=1e-3)


@settings(max_examples=5)
@given(st.lists(st.tuples(*[st.sampled_from(["", " a", " Norway", " red herring"])] * 2), max_size=6))
def test_a_score_does_not_depend_on_its_batch(causal, pairs):
    gaps, fillers = [Gap("It is" + before) for before, _ in pairs], [filler for _, filler in pairs]
    alone = [float(causal.log_probabilities([g], [f])[0]) for g, f in zip(gaps, fillers, strict=True)]
    assert causal.log_probabilities(gaps, fillers).tolist() == pytest.approx(alone, abs=1e-3)


def test_a_head_that_bypasses_its_output_layer_is_read_at_the_gap(masked):
    config = transformers.MobileBertConfig(num_hidden_layers=1, hidden_size=32, embedding_size=16)
    model = LanguageModel(
        "mobile", "masked", transformers.MobileBertForMaskedLM(config).eval(), masked.tokenizer
    )
    [row] = model.rows([Gap("Oslo is the", " of Norway.")], [" capital"])
    expected = model.network(torch.tensor([row.ids])).logits[0, row.places].log_softmax(-1)
    assert torch.allclose(model.predictions([row]), expected, atol=1e-4)


def test_a_folder_that_lacks_a_part_is_refused(causal, tmp_path):
    config = transformers.GPT2Config(n_embd=8, n_layer=1, n_head=2)
    transformers.GPT2LMHeadModel(config).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="tokenizer"):
        LanguageModel.open(tmp_path)
    causal.tokenizer.save_pretrained(tmp_path)
    assert LanguageModel.open(tmp_path).kind == "causal"
    transformers.GPT2Config.from_pretrained(tmp_path, n_layer=2).save_pretrained(tmp_path)
    with pytest.raises(InputError, match=r"lacks 12 of the weights.*h\.1\."):
        LanguageModel.open(tmp_path)


def test_a_model_that_cannot_tell_yes_from_no_is_refused(masked):
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "ja", "nein"]
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(words)})
    with pytest.raises(InputError, match="no words for yes and no"):
        answers(LanguageModel("german", "masked", masked.network, tokenizer), ["Is it so?"])


def test_special_tokens_in_a_text_stay_text(masked):
    [row] = masked.rows([Gap("[MASK] is", ".")], [" here"])
    assert row.ids.count(masked.tokenizer.mask_token_id) == 1


def test_a_text_that_is_too_long_is_refused(causal):
    with pytest.raises(InputError, match="at most 1,024"):
        causal.perplexities(["word " * 2000])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("sentence-transformers/all-MiniLM-L6-v2", {}, "BertModel, is not supported"),
        (MASKED, {"kinds": ["causal"]}, "is a masked model, and this needs a causal"),
        ("./no/such/folder", {}, "There is no model at"),
        (CAUSAL, {"device": "abacus"}, "device 'abacus' cannot be used"),
    ],
)
def test_what_cannot_be_used_is_named(name, options, message):
    with pytest.raises(InputError, match=message):
        LanguageModel.open(name, **options)
