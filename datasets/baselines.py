"""Scorers that know nothing about entailment. A method has to beat these to have shown anything."""

import zlib
from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .lemma_rule import lemma_rule
from .readers import Pair

FOLDS = 5

Scores = NDArray[np.float64]


def baselines(pairs: Sequence[Pair], training: Sequence[Pair] | None = None) -> dict[str, Scores]:
    """Each baseline's scores by name. `training` is for `hypothesis_only`."""
    return {
        "lemma": lemma(pairs),
        "word-count": word_count(pairs),
        "hypothesis-only": hypothesis_only(pairs, training),
        "all-positive": np.ones(len(pairs)),
    }


def cosine(pairs: Sequence[Pair], encoder: str) -> Scores:
    """Of the two sentences' vectors. It is the same in both directions."""
    from ..smoothing.encoder import Encoder

    sentences = [side.sentence for pair in pairs for side in (pair.premise, pair.hypothesis)]
    distinct, rows = np.unique(sentences, return_inverse=True)
    vectors = Encoder(encoder).embed(distinct.tolist()).astype(np.float64)
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True))[rows]
    return (vectors[::2] * vectors[1::2]).sum(1)


def lemma(pairs: Sequence[Pair]) -> Scores:
    return np.array([lemma_rule(*pair.original or (pair.premise, pair.hypothesis)) for pair in pairs], float)


def word_count(pairs: Sequence[Pair]) -> Scores:
    """How many more words the premise's predicate has: the longer phrase is often the more specific."""
    return np.array(
        [len(pair.premise.predicate.split()) - len(pair.hypothesis.predicate.split()) for pair in pairs],
        float,
    )


def hypothesis_only(pairs: Sequence[Pair], training: Sequence[Pair] | None = None) -> Scores:
    """A logistic regression on the words of the hypothesis's predicate, blind to the premise.

    It is fitted on `training`, or without that by cross-validation. Either way no row is scored by a model
    that saw its two predicates together: the sets repeat a pair with other arguments, and reversed.
    """
    if training is not None:
        scored = {_predicates(pair) for pair in pairs}
        return _predict([pair for pair in training if _predicates(pair) not in scored], pairs)
    folds = np.array([zlib.crc32(_predicates(pair).encode()) % FOLDS for pair in pairs])
    scores = np.empty(len(pairs))
    for fold in np.unique(folds):
        held_out = folds == fold
        scores[held_out] = _predict(list(compress(pairs, ~held_out)), list(compress(pairs, held_out)))
    return scores


def _predicates(pair: Pair) -> str:
    return "\t".join(sorted([pair.premise.predicate.lower(), pair.hypothesis.predicate.lower()]))


def _predict(training: Sequence[Pair], pairs: Sequence[Pair]) -> Scores:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    labels = [pair.entails for pair in training]
    if len(set(labels)) < 2:
        return np.full(len(pairs), 0.5)
    words = CountVectorizer(token_pattern=r"\S+", ngram_range=(1, 2))
    model = make_pipeline(words, LogisticRegression(max_iter=1000))
    model.fit([pair.hypothesis.predicate for pair in training], labels)
    return model.predict_proba([pair.hypothesis.predicate for pair in pairs])[:, 1]
