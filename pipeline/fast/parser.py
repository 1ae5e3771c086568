"""A spaCy pipeline's tagger, parser and entity recogniser, run together on arrays."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokenizer import Tokenizer

from ..parse import Parse
from .encoder import Encoder, Layout, multiply
from .forms import Forms, Segment
from .lemmas import Lemmas
from .products import COLUMNS, weights
from .transitions import (
    BEGIN,
    ENTITY_MOVES,
    OUT,
    TREE_MOVES,
    UNIT,
    Network,
    decode_entities,
    decode_trees,
    network_of,
)

_PIPELINE = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "ner"]
_WORDS_AT_ONCE = 8000
_LIFTED = "||"
"""Joins an arc's label to that of its true head, where the arc was moved to keep the tree projective."""


def is_supported(nlp: Language, segment: Segment | None = None) -> bool:
    """Whether the pipeline has exactly the architecture that `FastParser` computes."""
    pipeline = [name for name in _PIPELINE if name != "lemmatizer" or nlp.has_pipe(name)]
    if nlp.pipe_names != pipeline or not (segment or type(nlp.tokenizer) is Tokenizer):
        return False
    components = nlp.config["components"]
    tagger, parser, ner = (components[name].get("model", {}) for name in ("tagger", "parser", "ner"))
    encoders = [components["tok2vec"].get("model", {}), ner.get("tok2vec", {})]
    window = {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1, "maxout_pieces": 3}
    transitions = {
        "@architectures": "spacy.TransitionBasedParser.v2",
        "extra_state_tokens": False,
        "hidden_width": 64,
        "maxout_pieces": 2,
        "use_upper": True,
    }
    expected = [
        *((components[name], {"factory": name}) for name in pipeline),
        *((encoder.get("embed", {}), {"@architectures": "spacy.MultiHashEmbed.v2"}) for encoder in encoders),
        *((encoder.get("encode", {}), window | {"depth": 4, "width": 96}) for encoder in encoders),
        *(
            (model.get("tok2vec", {}), {"@architectures": "spacy.Tok2VecListener.v1"})
            for model in (tagger, parser)
        ),
        (tagger, {"@architectures": "spacy.Tagger.v2"}),
        (components["parser"], {"learn_tokens": False}),
        *((components[name], {"mode": "rule"}) for name in pipeline if name == "lemmatizer"),
        (parser, transitions),
        (ner, transitions),
    ]
    features = {name for encoder in encoders for name in encoder.get("embed", {}).get("attrs", [])}
    return all(wanted.items() <= found.items() for found, wanted in expected) and features <= {
        *("NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE", "ORTH", "LOWER")
    }


class FastParser:
    def __init__(self, nlp: Language, segment: Segment | None = None) -> None:
        tok2vec, tagger, parser, ner = (
            _component(nlp, name) for name in ("tok2vec", "tagger", "parser", "ner")
        )
        models = [tok2vec.model, ner.model.get_ref("tok2vec").layers[0]]
        self._encoders = [Encoder(model.get_ref("encode")) for model in models]
        self.forms = Forms(nlp, [model.get_ref("embed") for model in models], segment)
        softmax = tagger.model.get_ref("softmax")
        self._tag_weights, self._tag_bias = weights(softmax.get_param("W").T, COLUMNS), softmax.get_param("b")
        self._tags = np.array(tagger.labels, object)
        self._trees, labels = network_of(parser, TREE_MOVES)
        self._root = labels.index("ROOT")
        self._labels = np.array([label.partition(_LIFTED)[0] for label in labels], object)
        self._true_heads = [label.partition(_LIFTED)[2] for label in labels]
        self._is_lifted = np.array(list(map(bool, self._true_heads)))
        self._entities, names = network_of(ner, ENTITY_MOVES)
        self._entity_marks = np.array(
            [
                "" if kind == OUT else f"{'B' if kind in (BEGIN, UNIT) else 'I'}-{names[label]}"
                for kind, label in zip(self._entities.kinds, self._entities.labels, strict=True)
            ],
            object,
        )
        self._lemmas = Lemmas(nlp, self._tags, self._labels)

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        if not paragraphs:
            return []
        forms, lengths = self.forms.tokenise(paragraphs)
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        groups = (
            self._predict(forms[bounds[first] : bounds[last]], lengths[first:last])
            for first, last in _groups(bounds)
        )
        tags, offsets, labels, begins, entities = map(np.concatenate, zip(*groups, strict=True))
        labels[offsets == 0] = self._root
        starts = np.flatnonzero(begins)
        sentence_starts = np.repeat(starts, np.diff(starts, append=len(forms)))
        heads = (np.arange(len(forms)) - sentence_starts + offsets).tolist()
        label_names = self._labels[labels].tolist()
        for word in np.flatnonzero(self._is_lifted[labels]).tolist():
            start = int(sentence_starts[word])
            stop = (
                starts[index]
                if (index := np.searchsorted(starts, word, "right")) < len(starts)
                else len(forms)
            )
            tree = heads[start:stop], label_names[start:stop]
            heads[word] = _true_head(*tree, word - start, self._true_heads[labels[word]])
        ends = np.cumsum(self.forms.widths[forms]) - self.forms.widths[forms]
        characters = (ends - np.repeat(ends[bounds[:-1]], lengths)).tolist()
        words, tag_names = self.forms.words[forms].tolist(), self._tags[tags].tolist()
        lemmas, pos = self._lemmas(self.forms.words, forms, tags, labels)
        marks = self._entity_marks[entities].tolist()
        sentences = [
            Parse(
                characters[s], words[s], lemmas[s], pos[s], tag_names[s], heads[s], label_names[s], marks[s]
            )
            for s in map(slice, starts.tolist(), [*starts[1:].tolist(), len(forms)])
        ]
        return [sentences[first:last] for first, last in pairwise(np.searchsorted(starts, bounds).tolist())]

    def _predict(self, forms: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, ...]:
        layout = Layout.of(lengths, self._encoders[0].margin)
        syntax, names = (
            encode(embeddings, forms, layout)
            for encode, embeddings in zip(self._encoders, self.forms.embeddings, strict=True)
        )
        tags = _affine(syntax, self._tag_weights, self._tag_bias, layout).argmax(axis=1)
        bounds = np.concatenate([[0], np.cumsum(lengths)])
        offsets, labels, begins = decode_trees(self._trees, _project(self._trees, syntax, layout), bounds)
        entities = decode_entities(self._entities, _project(self._entities, names, layout), begins)
        return tags, offsets, labels, begins, entities


def _component(nlp: Language, name: str) -> Any:
    return nlp.get_pipe(name)


def _project(network: Network, encoded: np.ndarray, layout: Layout) -> np.ndarray:
    return _affine(encoded, network.projection, network.projection_bias, layout)


def _affine(encoded: np.ndarray, matrix: np.ndarray, bias: np.ndarray, layout: Layout) -> np.ndarray:
    """A linear layer's output for each word."""
    return multiply(encoded, matrix)[layout.rows, : len(bias)] + bias


def _groups(bounds: np.ndarray) -> Iterator[tuple[int, int]]:
    """Runs of paragraphs whose vectors fit the processor's cache."""
    cuts = np.searchsorted(bounds, np.arange(0, bounds[-1], _WORDS_AT_ONCE))
    return pairwise(np.unique([*cuts, len(bounds) - 1]).tolist())


def _true_head(heads: list[int], labels: list[str], word: int, wanted: str) -> int:
    """The nearest word below the present head that has the wanted label, or else that head."""
    level = [heads[word]]
    while level:
        level = [
            child for head in level for child in range(len(heads)) if heads[child] == head != child != word
        ]
        for child in level:
            if labels[child] == wanted:
                return child
    return heads[word]
