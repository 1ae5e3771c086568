"""Sentences as vectors."""

from collections.abc import Sequence

import numpy as np

from .runtime import load_network


class Encoder:
    """Any model that sentence-transformers loads, by its Hugging Face id or its folder."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._network = load_network(name, "encoder")
        self.dimensions: int = self._network.description["dimensions"]

    def embed(self, sentences: Sequence[str], spans: Sequence[tuple[int, int]] | None = None) -> np.ndarray:
        """A row for each sentence.

        Args:
            spans: For each sentence, the characters over whose tokens the last layer is averaged. Without
                them, the model's own pooling serves.
        """
        encodings = self._network.tokenize(sentences)
        vectors = np.zeros((len(sentences), self.dimensions), np.float32)
        if spans is None:
            for places, batch in self._network.run(encodings, "sentence"):
                vectors[places] = batch
            return vectors
        for places, batch in self._network.run(encodings, "tokens"):
            offsets = np.array([encodings[place].offsets for place in places])
            bounds = np.array([spans[place] for place in places])
            inside = (offsets[..., 0] < bounds[:, 1:]) & (offsets[..., 1] > bounds[:, :1])
            weights = inside / np.maximum(inside.sum(1, keepdims=True), 1)
            vectors[places] = np.einsum("st,std->sd", weights, batch)
        return vectors
