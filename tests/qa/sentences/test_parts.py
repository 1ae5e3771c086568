"""Every sentence here is invented."""

import json
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.sentence_reader import SentenceReader
from postulate.pipeline.wordforms import FUNCTION_WORDS
from postulate.qa.facts.store import Sentence
from postulate.qa.sentences.candidates import candidates_of, may_answer
from postulate.qa.sentences.nouns import nouns
from postulate.qa.sentences.passage import read_passages
from postulate.qa.sentences.proposals import in_full
from postulate.qa.sentences.ranker import WEIGHT_UNIT, WEIGHTS, ranker

STORED = json.loads(WEIGHTS.read_bytes())


@pytest.fixture(scope="module")
def passage():
    text = "Ada Lind, a South African violinist, sold 40 maps and globes in Leeds, England on 4 May 1990."
    return read_passages([text], SentenceReader(DEFAULT_PARSER))[0][0]


def test_candidates_are_names_conjuncts_amounts_and_derived_nouns(passage):
    texts = {candidate.text for candidate in candidates_of(passage.tree)}
    assert {"Ada Lind", "Leeds", "Leeds, England", "globes", "40", "South Africa", "violin"} <= texts
    assert not {"Africa", "Ada"} & texts


def test_only_a_time_answers_when(passage):
    tree = passage.tree
    texts = {candidate.text for candidate in candidates_of(tree) if may_answer(candidate, tree, "when")}
    assert "4 May 1990" in texts and all("1990" in text or "May" in text for text in texts)


def test_distance_counts_the_steps_of_the_path(passage):
    tree = passage.tree
    for start, end in product(range(len(tree)), repeat=2):
        path = passage.path(start, end)
        assert (path[0], path[-1]) == (start, end)
        lower = [word for word in path if tree.heads[word] != word and tree.heads[word] in path]
        assert len(lower) == len(path) - 1
        steps = sum(tree.labels[word] not in ("conj", "appos", "flat") for word in lower)
        assert passage.distance(start, end) == steps


@given(st.lists(st.lists(st.sampled_from([*STORED["features"], "unheard of"]), min_size=1), min_size=1))
def test_the_ranker_agrees_with_a_literal_network(candidates):
    def weight(features):
        rows = [STORED["features"][feature] for feature in features if feature in STORED["features"]]
        own, *units = (WEIGHT_UNIT * sum(row[n] for row in rows) for n in range(len(STORED["output"]) + 1))
        return np.exp(
            own + sum(max(unit, 0) * out for unit, out in zip(units, STORED["output"], strict=True))
        )

    weights = np.array([weight(features) for features in candidates])
    assert ranker().chances(candidates) == pytest.approx(weights / (1 + weights.sum()), abs=1e-4)


def test_the_only_word_of_a_question_that_a_feature_names_is_grammatical():
    roles = {feature.split()[1] for feature in STORED["features"] if feature.startswith(("gap ", "role "))}
    assert "in" in roles and all(role.isupper() or role in {*FUNCTION_WORDS, "changed"} for role in roles)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Born in Oslo, Lind sang.", "Born in Oslo, Ada (A.) Lind sang."),
        ("Bo Lind met Lind's agent.", "Bo Lind met Ada (A.) Lind's agent."),
        ("Lindberg toured Lind Park.", "Lindberg toured Lind Park."),
    ],
)
def test_a_bare_surname_is_written_in_full(text, written):
    sentence = Sentence(text, text, "a", 0, None, None, names=("Ada (A.) Lind",))
    assert in_full(sentence, sentence.names).resolved == written


def test_nouns_know_their_kinds_and_origins():
    assert nouns().is_a("jazz", "music") and not nouns().is_a("music", "jazz")
    assert [nouns().behind(word)[0] for word in ("islamic", "drummer", "dutch")] == [
        "Islam", "drum", "Netherlands",
    ]  # fmt: skip
