"""A parsed sentence, with what comparing it to another needs: keys, vectors, roles and paths."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...pipeline.rules import read_mentions
from ...pipeline.rules.mention import Mention
from ...pipeline.rules.roles import obliques_of, roles_of
from ...pipeline.rules.stance import Attitudes
from ...pipeline.rules.tree import AUXILIARY_LABELS, Tree
from ...pipeline.statements.claims import content_words
from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.runtime import load_network
from ...smoothing.settings import DEFAULT_ENCODER

_SAME_THING = ("conj", "appos", "flat")
_NOT_CLAUSES = (*AUXILIARY_LABELS, "amod", "compound", "flat", "case", "mark")


class Passage:
    """
    Attributes:
        keys: For each word, a form in which its inflections agree. Empty for a grammatical word.
        vectors: For each word, the encoder's view of it in its context, of length 1.
    """

    def __init__(self, tree: Tree, vectors: np.ndarray) -> None:
        self.tree, self.vectors = tree, vectors
        self.keys = [" ".join(sorted(content_words(word))) for word in tree.words]
        self.attitudes = Attitudes(tree)

    @cached_property
    def meaning(self) -> np.ndarray:
        return unit(self.vectors.sum(0))

    @cached_property
    def mentions(self) -> list[Mention]:
        return read_mentions(self.tree)

    @cached_property
    def verbs(self) -> list[int]:
        """Those that head a clause."""
        tree = self.tree
        return [
            word
            for word, pos in enumerate(tree.pos)
            if pos in ("VERB", "AUX") and tree.labels[word] not in _NOT_CLAUSES
        ]

    def roles(self, word: int) -> list[tuple[int, str]]:
        """Each (governor, role) of a word, whatever the voice. A role is a preposition, or in capitals."""
        found = [*self._roles.get(word, ())]
        found += [role for twin in self.tree.dependents(word, "appos") for role in self._roles.get(twin, ())]
        while self.tree.labels[word] in _SAME_THING and self.tree.heads[word] != word:
            word = self.tree.heads[word]
            found += self._roles.get(word, ())
        return found

    @cached_property
    def _roles(self) -> dict[int, list[tuple[int, str]]]:
        tree, found = self.tree, defaultdict[int, list[tuple[int, str]]](list)
        for verb in self.verbs:
            roles = roles_of(tree, verb)
            filled = [
                (roles.subject, "OBJECT" if roles.passive else "SUBJECT"),
                (roles.agent, "SUBJECT"),
                (roles.object, "OBJECT"),
                (roles.complement, "COMPLEMENT"),
                (roles.recipient, "to"),
                *[(oblique.noun, oblique.preposition[-1]) for oblique in roles.obliques],
            ]
            for word, role in filled:
                if word is not None:
                    found[word].append((verb, role))
        for word, pos in enumerate(tree.pos):
            if pos in ("NOUN", "PROPN", "ADJ", "NUM"):
                for oblique in obliques_of(tree, word):
                    found[oblique.noun].append((word, oblique.preposition[-1]))
            if tree.labels[word] == "nmod:poss":
                found[word].append((tree.heads[word], "of"))
            elif tree.labels[word] in ("amod", "compound", "nummod"):
                found[word].append((tree.heads[word], "MODIFIER"))
        return found

    def path(self, start: int, end: int) -> list[int]:
        """The words on the way through the tree, both ends included."""
        up, down = self._above[start], self._above[end]
        shared = 0
        while shared < min(len(up), len(down)) and up[-1 - shared] == down[-1 - shared]:
            shared += 1
        return [*up[: len(up) - shared + 1], *reversed(down[: len(down) - shared])]

    def distance(self, start: int, end: int) -> int:
        """The length of the path, where a step within a name, a list or an apposition is free."""
        return self._distances[start][end]

    @cached_property
    def _distances(self) -> list[list[int]]:
        tree = self.tree
        is_step = [
            label not in _SAME_THING or tree.pos[word] in ("VERB", "AUX")
            for word, label in enumerate(tree.labels)
        ]
        steps = np.zeros((len(tree), len(tree)), np.float32)
        for word, above in enumerate(self._above):
            steps[word, [each for each in above if is_step[each]]] = 1
        depths = steps.sum(1)
        return (depths[:, None] + depths - 2 * steps @ steps.T).astype(int).tolist()

    @cached_property
    def _above(self) -> list[list[int]]:
        heads, chains = self.tree.heads, []
        for word in range(len(heads)):
            chain = [word]
            while heads[chain[-1]] not in chain:
                chain.append(heads[chain[-1]])
            chains.append(chain)
        return chains


def read_passages(texts: Sequence[str], reader: SentenceReader) -> list[list[Passage]]:
    """For each text, its sentences as the parser divides them."""
    parsed = reader.trees(texts)
    paragraphs = list(dict.fromkeys(tree.text for trees in parsed for tree in trees))
    # The ranker's weights were fitted with this encoder, whichever one smoothing uses.
    encoder = load_network(DEFAULT_ENCODER, "encoder")
    encodings = encoder.tokenize(paragraphs) if paragraphs else []
    tokens = {
        paragraphs[place]: (np.array(encodings[place].offsets), vectors)
        for places, batch in encoder.run(encodings, "tokens")
        for place, vectors in zip(places, batch, strict=True)
    }
    return [[Passage(tree, _word_vectors(tree, *tokens[tree.text])) for tree in trees] for trees in parsed]


def _word_vectors(tree: Tree, offsets: np.ndarray, tokens: np.ndarray) -> np.ndarray:
    starts, ends = np.array(tree.starts)[:, None], np.array(tree.ends)[:, None]
    return unit(((offsets[:, 0] < ends) & (offsets[:, 1] > starts)).astype(np.float32) @ tokens)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
