"""SAT-Probe's parts, on tiny random models and invented facts."""

import itertools
import json

import numpy as np
import pytest
import torch
import transformers
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.lm.models import LanguageModel
from postulate.lm.probing import Fact, Probe, lama_facts, read_facts
from postulate.lm.probing.attention import AttentionReader, Prompt
from postulate.lm.probing.facts import span_of
from postulate.lm.probing.probe import Regression
from postulate.lm.probing.scores import GAIN, auroc, compare

PROMPT = Prompt("The film by Ada Lind that won in Tormund is", ["Ada Lind", "Tormund"])
GROUPED = {"num_key_value_heads": 2, "intermediate_size": 32, "head_dim": 6}


@pytest.fixture(scope="module")
def tiny():
    tokenizer = transformers.AutoTokenizer.from_pretrained("distilbert/distilgpt2")
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 4}

    def make(family, **options):
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(family, vocab_size=50257, **sizes | options)
        network = transformers.AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
        for parameter in network.parameters():
            parameter.normal_(std=0.5)
        return LanguageModel(family, "causal", network, tokenizer)

    return make


def literal_parts(model, layer, states):
    """Each head's values, its slice of the output projection, and that projection's bias."""
    if model.name == "gpt2":
        block = model.network.transformer.h[layer]
        values = block.ln_1(states) @ block.attn.c_attn.weight[:, 32:] + block.attn.c_attn.bias[32:]
        return values.split(4, 1), block.attn.c_proj.weight.split(4), block.attn.c_proj.bias
    block = model.network.model.layers[layer]
    shared = (block.input_layernorm(states) @ block.self_attn.v_proj.weight.T).split(6, 1)
    return [shared[head // 2] for head in range(4)], block.self_attn.o_proj.weight.T.split(6), 0


@pytest.mark.parametrize(("family", "options"), [("gpt2", {}), ("llama", GROUPED)])
def test_features_are_the_literal_contributions_which_sum_to_the_layers_output(tiny, family, options):
    model = tiny(family, **options)
    [reading] = AttentionReader(model).read([PROMPT], lambda *_: False)
    assert model.network.config._attn_implementation == "sdpa"

    model.network.set_attn_implementation("eager")
    outputs = []
    for name, module in model.network.named_modules():
        if name.endswith((".attn", ".self_attn")):
            module.register_forward_hook(lambda _, given, output: outputs.append(output[0][0, -1]))
    pieces = ["<|endoftext|>", "The film by", " Ada Lind", " that won in", " Tormund", " is"]
    tokens = model.tokenizer(pieces)["input_ids"]
    owners = [piece for piece, ids in zip(pieces, tokens, strict=True) for _ in ids]
    ids = torch.tensor([list(itertools.chain(*tokens))])
    run = model.network(ids, output_attentions=True, output_hidden_states=True)
    for layer in range(2):
        values, projections, total = literal_parts(model, layer, run.hidden_states[layer][0])
        for head in range(4):
            weights = run.attentions[layer][0, head, -1]
            vectors = [weights[n] * values[head][n] @ projections[head] for n in range(len(owners))]
            total = total + sum(vectors)
            for number, constraint in enumerate(PROMPT.constraints):
                own = [n for n, owner in enumerate(owners) if owner.strip() == constraint]
                literal = max(float(vectors[n].norm()) for n in own), float(weights[own].max())
                ours = [reading.features[kind][number, layer, head] for kind in ("contribution", "weight")]
                assert ours == pytest.approx(literal, rel=1e-3)
        assert torch.allclose(total, outputs[layer], atol=1e-4)


@pytest.mark.parametrize(
    ("family", "options"),
    [
        ("llama", GROUPED),
        ("qwen2", GROUPED),
        ("mistral", GROUPED | {"sliding_window": 4}),
        ("gemma2", GROUPED | {"sliding_window": 4}),
        ("phi3", GROUPED | {"pad_token_id": 0}),
        ("gpt_neox", {"intermediate_size": 32, "rotary_pct": 1.0}),
        ("opt", {"ffn_dim": 32}),
    ],
)
def test_batched_replies_are_plain_greedy_decoding(tiny, family, options):
    model = tiny(family, **options)
    prompts = [Prompt(text, ["is"]) for text in ("Rome is", "The old mill of Velia is", "Paris is", "It is")]
    wanted = [4, 30, 20, 12]
    readings = AttentionReader(model).read(prompts, lambda number, reply: len(reply) < wanted[number])
    for prompt, length, reading in zip(prompts, wanted, readings, strict=True):
        ids, reply = [model.opening_token, *model.tokenizer(prompt.text)["input_ids"]], []
        while len(model.tokenizer.decode(reply)) < length:
            reply.append(int(model.network(torch.tensor([ids + reply])).logits[0, -1].argmax()))
        assert reading.reply == model.tokenizer.decode(reply)


def test_an_architecture_that_cannot_be_read_is_named(tiny):
    with pytest.raises(InputError, match=r"MambaForCausalLM, is not supported.*GPT-2 or Llama"):
        AttentionReader(tiny("mamba"))
    # This one gates the heads' output before it is projected.
    gated = tiny("llama", **GROUPED)
    gated.network.model.layers[1].self_attn.o_proj.register_forward_pre_hook(lambda _, given: given[0] / 2)
    with pytest.raises(InputError, match="not the sum of its tokens' contributions"):
        AttentionReader(gated).read([PROMPT], lambda *_: False)


def test_a_long_prompt_is_refused(tiny):
    with pytest.raises(InputError, match="Shorten it"):
        AttentionReader(tiny("gpt2")).read([Prompt("so " * 1000, ["so"])], lambda *_: False)


@settings(max_examples=60)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 4), st.integers(0, 2)), min_size=1, max_size=30))
def test_auroc_counts_the_pairs_within_groups(rows):
    wins = [
        (risk > other) + (risk == other) / 2
        for (wrong, risk, group), (also_wrong, other, its_group) in itertools.product(rows, rows)
        if wrong and not also_wrong and group == its_group
    ]
    expected = np.mean(wins) if wins else np.nan
    assert auroc(*map(np.array, zip(*rows, strict=True))) == pytest.approx(expected, nan_ok=True)


def test_intervals_are_paired_and_repeating_a_subject_does_not_narrow_them():
    random = np.random.default_rng(0)
    wrong = random.random(40) < 0.5
    risk = wrong + random.normal(size=40)

    def found(rows):
        return compare(wrong[rows], {"confidence": risk[rows], "combined": 2 * risk[rows]}, rows * 0, rows)

    once = found(np.arange(40))
    assert once[GAIN] == (0, 0, 0)
    assert once["combined"].low < once["combined"].value < once["combined"].high
    assert found(np.arange(40).repeat(5))["combined"] == pytest.approx(once["combined"])


def test_the_regression_finds_the_one_head_that_matters():
    random = np.random.default_rng(0)
    inputs = np.c_[random.normal(50, 10, (400, 20)), np.ones(400)]
    wrong = inputs[:, 3] + random.normal(0, 8, 400) < 45
    fitted = Regression.fit(inputs, wrong, list(map(str, range(400))))
    assert np.argmin(fitted.weights) == 3
    assert np.count_nonzero(fitted.weights) < 12
    assert fitted(inputs).mean() == pytest.approx(wrong.mean(), abs=0.02)


def test_a_saved_probe_judges_each_constraint_and_only_its_own_model(tiny, tmp_path):
    model, path = tiny("gpt2"), tmp_path / "probe.json"
    last_head = (0.0,) * 7 + (-1.0,)
    regressions = Regression(last_head, 0, 1), Regression((*last_head, -1.0), 0, 1)
    Probe("gpt2", AttentionReader(model).fingerprint, "weight", *regressions).save(path)
    probe = Probe.load(path)
    probe.save(path)
    [reading] = AttentionReader(model).read([PROMPT], lambda *_: False)
    risks = probe.predict(model, *PROMPT).constraints
    assert [risk.constraint for risk in risks] == PROMPT.constraints
    assert [risk.probe for risk in risks] == pytest.approx(
        1 / (1 + reading.features["weight"][:, 1, 3]), 1e-4
    )
    model.network.transformer.h[1].mlp.c_proj.weight.mul_(1.01)
    with pytest.raises(InputError, match="has other weights"):
        probe.predict(model, *PROMPT)
    for content in ("notes", "[]", path.read_text().replace("-1.0", "NaN")):
        path.write_text(content)
        with pytest.raises(InputError, match="exists and is not a probe"):
            probe.save(path)
        assert path.read_text() == content


@pytest.mark.parametrize(
    ("answer", "reply", "right", "still_open"),
    [
        ("India", " India", True, True),
        ("India", " Indiana", False, False),
        ("India", " india.", True, False),
        ("India", " not India", False, False),
        ("The Hague", ' "Hague" and', True, False),
        ("United States", " the United", False, True),
        ("St Louis", " St.", False, True),
        ("1962", " 19620", False, False),
        ("北京", "北京市", True, False),
    ],
)
def test_a_right_reply_begins_with_an_answer(answer, reply, right, still_open):
    fact = Fact("Ada is from", "Ada", ("Peru", answer))
    assert (fact.is_right(reply), fact.is_open(reply)) == (right, still_open)


def test_a_constraint_is_its_last_mention_as_whole_words():
    assert span_of("Ada", "Ada met Ada and Adams") == (8, 11)
    assert span_of("C++", "So C++11 is") == (3, 6)
    assert span_of("中国", "问中国的首都") == (1, 3)
    for absent in ("Ad", "da", " "):
        with pytest.raises(InputError, match="is not in the prompt"):
            span_of(absent, "Ada is")


def test_facts_are_read_from_a_table_or_json_lines(tmp_path):
    table, lines = tmp_path / "facts.csv", tmp_path / "facts.jsonl"
    table.write_text("Subject;Prompt;Answer\r\nÅse;Åse left in;1962\r\nÅse;Åse left in;May\r\n", "utf-8-sig")
    lines.write_text(json.dumps({"prompt": "Åse left in ", "subject": "Åse", "answers": [1962, "May"]}))
    assert read_facts(table) == read_facts(lines) == [Fact("Åse left in", "Åse", ("1962", "May"))]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("f.csv", "prompt,subject,answer\nBo is,Ada,tall\n", "line 2: 'Ada' is not in the prompt"),
        ("f.csv", "prompt,subject,answer\nBo is,Bo,\n", "line 2: .* needs a list of answers"),
        ("f.csv", "prompt,subject,answer\nBo is,Bo\n", "line 2: wrong number of cells"),
        ("f.csv", "prompt,answer\nBo is,tall\n", "needs the fields prompt, subject and answer"),
        ("f.txt", "Bo is tall", "not a table of facts"),
    ],
)
def test_a_bad_file_of_facts_is_explained(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read_facts(tmp_path / name)


def test_lama_prompts_end_where_the_answer_begins(question_copy):
    facts = lama_facts(question_copy)
    assert len(facts) == 8
    assert Fact("Tern is produced by", "Tern", ("Velia",), "P176") in facts
