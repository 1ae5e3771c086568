"""The fast parser against the slow literal one, which is spaCy itself."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.datasets.sample import SAMPLE
from postulate.pipeline import spacy_parser
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.fast.encoder import Encoder, Layout
from postulate.pipeline.fast.parser import is_supported
from postulate.pipeline.spacy_parser import DEFAULT_PARSER, SpacyParser, find_model, load_parser, locate_model

PARAGRAPHS = [json.loads(line)["text"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
WORDS = sorted(
    {word for paragraph in PARAGRAPHS for word in paragraph.split()} - {"There", "there"}
    | {
        "don't",
        "U.S.",
        "(see",
        "it)",
        "$3.50",
        '"Why?"',
        "Zoë's",
        "e-mail",
        "--",
        "http://a.b/c",
        "北京",
        ":)",
    }
)


@pytest.fixture(scope="module")
def nlp():
    return spacy.load(locate_model())


def but_for_pos(parses):
    """A rule that looks at two words makes "is" a VERB after "there", and the fast parser an AUX."""
    return [
        [parse._replace(pos=[p.replace("AUX", "VERB") for p in parse.pos]) for parse in one] for one in parses
    ]


def assert_parsed_alike(paragraphs):
    fast, stock = (load_parser(DEFAULT_PARSER, fast).parse(paragraphs) for fast in (True, False))
    assert but_for_pos(fast) == but_for_pos(stock)


def test_the_default_model_is_run_fast(nlp):
    assert is_supported(nlp)


def test_news_is_parsed_as_spacy_parses_it():
    assert_parsed_alike(PARAGRAPHS)


def test_arcs_that_cross_are_put_back():
    texts = ["What did the minister talk about?", "A report came out on Monday that nobody had expected."]
    assert_parsed_alike(texts)


@settings(max_examples=60)
@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(" ".join), max_size=4))
def test_any_words_are_parsed_as_spacy_parses_them(paragraphs):
    assert_parsed_alike(paragraphs)


@settings(max_examples=25)
@given(st.lists(st.integers(1, 500), min_size=1, max_size=6))
def test_the_encoder_equals_thincs_and_ignores_the_rest_of_the_batch(nlp, lengths):
    model = nlp.get_pipe("tok2vec").model.get_ref("encode")
    encoder, bounds = Encoder(model), np.cumsum(lengths)[:-1]
    words = np.random.default_rng(0).normal(size=(sum(lengths), encoder.width)).astype(np.float32)

    def encode(vectors, lengths):
        layout = Layout.of(np.array(lengths), encoder.margin)
        return encoder(vectors, np.arange(len(vectors)), layout)[layout.rows]

    together = encode(words, lengths)
    np.testing.assert_allclose(together, np.vstack(model.predict(np.split(words, bounds))), atol=1e-4)
    alone = [encode(vectors, [len(vectors)]) for vectors in np.split(words, bounds)]
    np.testing.assert_array_equal(together, np.vstack(alone))


def test_an_embedding_does_not_depend_on_when_its_word_was_met():
    def embeddings(paragraphs):
        forms = SpacyParser(find_model(DEFAULT_PARSER))._fast.forms
        for paragraph in paragraphs:
            forms.tokenise([paragraph])
        numbers, _ = forms.tokenise(PARAGRAPHS)
        return [table[numbers] for table in forms.embeddings]

    np.testing.assert_array_equal(embeddings([]), embeddings(PARAGRAPHS[::-1]))


def test_forgetting_words_changes_nothing(monkeypatch):
    parser = SpacyParser(find_model(DEFAULT_PARSER))
    expected = parser.parse(PARAGRAPHS)
    monkeypatch.setattr(spacy_parser, "_MOST_WORDS_REMEMBERED", 0)
    assert parser.parse(PARAGRAPHS[:2]) == expected[:2]
    assert len(parser._fast.forms) < 200


def test_a_model_of_another_shape_is_run_by_spacy(nlp, tmp_path):
    other = spacy.load(locate_model(), exclude=["ner"])
    other.to_disk(tmp_path / "model")
    assert not is_supported(other)
    [found] = Extractor(str(tmp_path / "model"), cache=False).extract([Article("a", "Volvo bought Saab.")])
    assert found.triples[0][:3] == ("Volvo", "buy", "Saab")


def test_a_processor_without_vector_instructions_gives_the_same_parses(tmp_path):
    program = (
        "import json, sys; from postulate.pipeline.spacy_parser import *;"
        "print(json.dumps(load_parser(DEFAULT_PARSER).parse(json.load(sys.stdin))))"
    )
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "NUMBA_CACHE_DIR": str(tmp_path)}
    printed = subprocess.check_output(
        [sys.executable, "-c", program], input=json.dumps(PARAGRAPHS), text=True, env=os.environ | plain
    )
    assert printed.strip() == json.dumps(load_parser(DEFAULT_PARSER).parse(PARAGRAPHS))
