"""Lemmas and parts of speech, worked out once for each word in each use."""

import sys
from typing import Any

import numpy as np
from spacy.attrs import LEMMA, POS  # pyright: ignore[reportAttributeAccessIssue]
from spacy.language import Language
from spacy.pipeline import AttributeRuler
from spacy.tokens import Doc

_ANY_WORD = np.array(["word"], object)


class Lemmas:
    """The lemma and part of speech that the model's own rules give a word, by its tag and its label.

    The few rules that look at two words, as for "gonna", are not applied. Where nothing gives a lemma, it is
    the word.
    """

    def __init__(self, nlp: Language, tags: np.ndarray, labels: np.ndarray) -> None:
        self._nlp, self._tags = nlp, tags
        ruler: Any = nlp.get_pipe("attribute_ruler")
        rules = [rule for rule in ruler.patterns if all(len(pattern) == 1 for pattern in rule["patterns"])]
        self._ruler = AttributeRuler(nlp.vocab)
        self._ruler.add_patterns(rules)
        self._lemmatizer: Any = nlp.get_pipe("lemmatizer") if nlp.has_pipe("lemmatizer") else None
        self._reads_words = self._lemmatizer is not None or any(
            "LEMMA" in rule["attrs"] or token.keys() - {"TAG", "DEP", "IS_SPACE"}
            for rule in rules
            for [token] in rule["patterns"]
        )
        # spaCy searches these lists of all known lemmas from end to end for every new word.
        index = self._lemmatizer.lookups.get_table("lemma_index", {}) if self._lemmatizer else {}
        for pos in list(index):
            index[pos] = frozenset(index[pos])
        conditions = [
            token["DEP"]
            for rule in rules
            for [token] in rule["patterns"]
            if "DEP" in token and {"POS", "LEMMA"} & rule["attrs"].keys()
        ]
        # Most labels are alike to all of the rules, and the first of them stands for the rest.
        signatures = [[_meets(label, condition) for condition in conditions] for label in labels]
        self._alike = np.array([signatures.index(signature) for signature in signatures])
        self._labels = labels
        self._known: dict[int, tuple[str, str]] = {}

    def __call__(
        self, words: np.ndarray, forms: np.ndarray, tags: np.ndarray, labels: np.ndarray
    ) -> tuple[list[str], list[str]]:
        if self._reads_words:
            return self._look_up(words, forms, tags, labels)
        return words[forms].tolist(), self._look_up(_ANY_WORD, np.zeros_like(forms), tags, labels)[1]

    def _look_up(
        self, words: np.ndarray, forms: np.ndarray, tags: np.ndarray, labels: np.ndarray
    ) -> tuple[list[str], list[str]]:
        keys = (forms * len(self._tags) + tags) * len(self._labels) + self._alike[labels]
        distinct, places = np.unique(keys, return_inverse=True)
        distinct = distinct.tolist()
        if new := [key for key in distinct if key not in self._known]:
            self._learn(words, new)
        lemmas, pos = (
            np.array(column, object) for column in zip(*map(self._known.__getitem__, distinct), strict=True)
        )
        return lemmas[places].tolist(), pos[places].tolist()

    def _learn(self, words: np.ndarray, keys: list[int]) -> None:
        rest, labels = np.divmod(keys, len(self._labels))
        forms, tags = np.divmod(rest, len(self._tags))
        doc = Doc(
            self._nlp.vocab,
            words[forms].tolist(),
            tags=self._tags[tags].tolist(),
            deps=self._labels[labels].tolist(),
        )
        strings = self._nlp.vocab.strings
        doc = self._ruler(doc)
        found = (self._lemmatizer(doc) if self._lemmatizer else doc).to_array([LEMMA, POS]).tolist()
        for key, word, (lemma, pos) in zip(keys, words[forms], found, strict=True):
            self._known[key] = (sys.intern(strings[lemma] or word), sys.intern(strings[pos]))


def _meets(label: str, condition: Any) -> object:
    if isinstance(condition, str):
        return label == condition
    if condition.keys() <= {"IN", "NOT_IN"}:
        return [label in listed for listed in condition.values()]
    return label
