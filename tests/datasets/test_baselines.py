import numpy as np
import pytest

from postulate.datasets.baselines import baselines, hypothesis_only, lemma, word_count
from postulate.datasets.lemma_rule import lemma_rule
from postulate.datasets.metrics import Curve
from postulate.datasets.readers import Pair, Statement


def statement(text):
    return Statement(*text.split("|"))


def pair(premise, hypothesis, entails=True):
    return Pair(Statement("Ada", premise, "Oslo"), Statement("Ada", hypothesis, "Oslo"), entails)


@pytest.mark.parametrize(
    ("premise", "hypothesis", "fires"),
    [
        ("Ada|often visited|Oslo", "Ada|visits|Oslo", True),
        ("Ada|visits|Oslo", "Ada|often visited|Oslo", False),
        ("Ada|toured|Oslo", "Ada|visited|Oslo", False),
        ("Ada|never visited|Oslo", "Ada|visited|Oslo", False),
        ("Ada|has not visited|Oslo", "Ada|has not visited|Oslo", True),
        ("the cities|were visited by|Ada", "Ada|visited|a city", True),
        ("Ada|was visited by|Bo", "Ada|visited|Bo", False),
        ("Bo|visited|Ada", "Ada|visited|Bo", False),
        ("Ada|visited|Oslo", "Bo|visited|Rome", True),
        ("Ada|voted for|the plan", "Ada|voted against|the plan", True),
        ("Ada|with|Bo", "Ada|with|Bo", False),
    ],
)
def test_the_lemma_rule(premise, hypothesis, fires):
    assert lemma_rule(statement(premise), statement(hypothesis)) is fires


def test_the_lemma_baseline_reads_the_original_spelling_where_there_is_one():
    written = pair("toured", "visited")
    original = statement("ada|visited|oslo"), statement("ada|visited|city")
    assert list(lemma([written, Pair(written.premise, written.hypothesis, True, original)])) == [0, 1]


def test_word_count_is_the_premises_words_less_the_hypothesiss():
    assert list(word_count([pair("flew directly to", "visited"), pair("saw", "lives in")])) == [2, -1]


def test_hypothesis_only_learns_a_word_that_gives_the_label_away():
    pairs = [pair(f"verb{n}", "knows" if n % 2 else "rules", n % 2 == 1) for n in range(60)]
    assert Curve.of([each.entails for each in pairs], hypothesis_only(pairs)).roc_auc() == 1
    unseen = hypothesis_only([pair("left", "knows"), pair("left", "rules")], pairs)
    assert unseen[0] > 0.5 > unseen[1]


@pytest.mark.parametrize("with_training", [False, True])
def test_a_rows_own_label_never_reaches_its_hypothesis_only_score(with_training):
    others = [pair(f"verb{n}", f"word{n % 7}", n % 3 == 0) for n in range(40)]

    def score(label):
        repeats = [pair("toured", "word1", label)] * 3 + [pair("word1", "toured", not label)]
        pairs = repeats + others
        return hypothesis_only(repeats, pairs) if with_training else hypothesis_only(pairs)[:4]

    assert list(score(True)) == list(score(False))


def test_every_baseline_scores_even_a_tiny_set():
    scores = baselines([pair("bought", "owns"), pair("owns", "bought", False)])
    assert list(scores) == ["lemma", "word-count", "hypothesis-only", "all-positive"]
    assert np.array_equal(list(scores.values()), [[0, 0], [0, 0], [0.5, 0.5], [1, 1]])
