"""Finding the good sentences in a diagram: a language model's beam search that cannot leave it.

The diagram tells the best that the n-grams expect of each prefix's remainder. So prefixes of different
lengths can be compared, and the model is never spent on one that has no good ending, or none at all.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...pipeline.progress import OnProgress, Progress
from ..models import LanguageModel
from .decoder import Decoder
from .diagram import ROOT
from .solutions import Solutions

BEAM = 256
"""A wider search is several beams, with the openings dealt among them, which bounds the model's memory."""
STOP_WEIGHT = 3
"""How many times the full stop's score counts. It is the model's only word on whether a sentence is whole."""

_OPENING_WORDS = 3
_SPLICING = 0.6
_WORD_BONUS = 0.5
_ALIKE_IN_A_BEAM = 2
_WORTH_A_COPY = 150


class Candidate(NamedTuple):
    """A sentence, or the beginning of one.

    Attributes:
        merit: The model's log probability of the tokens that it has scored, and the words' own weights.
        unscored: The tokens that it has yet to, each with a guess. A full stop follows the last word.
        row: Where its scored tokens are in the model's cache.
    """

    node: int
    words: tuple[int, ...]
    merit: float
    unscored: tuple[tuple[int, float], ...] = ()
    row: int = 0


def runs_of(words: Sequence[Any], length: int) -> set[tuple[Any, ...]]:
    return {tuple(words[start : start + length]) for start in range(len(words) - length + 1)}


class Search:
    """Perplexity alone favours strings of little words, spliced at every "of the". So a sentence also
    pays for each choice that it makes among the corpus's continuations."""

    def __init__(self, solutions: Solutions, model: LanguageModel, most_shared: int) -> None:
        self.solutions, self.model, self.most_shared = solutions, model, most_shared
        chain, self.diagram = solutions.chain, solutions.diagram
        self.weights = _SPLICING * chain.branching + _WORD_BONUS
        self.guesses = chain.fluency
        self.ahead = self.diagram.backwards(
            np.zeros(len(self.diagram.final), np.float32), np.maximum, self.weights + self.guesses
        )
        self.tokens_of = functools.cache(lambda text: model.tokenizer.encode(text, add_special_tokens=False))
        self.choices = functools.cache(self._choices)

    def run(self, width: int, seed: int | None = None, progress: OnProgress | None = None) -> list[Candidate]:
        """`width` sentences, or all if there are fewer. With a `seed`, the openings are drawn at random."""
        width = min(width, self.solutions.count)
        decoder = Decoder(self.model, rough=width >= _WORTH_A_COPY)
        openings = self._openings(width, seed)
        rounds = min(-(-width // BEAM), len(openings))
        found: list[Candidate] = []
        for number in range(rounds):
            if progress:
                progress(Progress("Searching", number, rounds))
            size = width if width == self.solutions.count else -(-(width - len(found)) // (rounds - number))
            found += self._beam(decoder, openings[number::rounds], size)
        return found

    def _openings(self, width: int, seed: int | None) -> list[Candidate]:
        """The most promising by the n-grams alone."""
        beam = [Candidate(ROOT, (), 0.0)]
        for _ in range(min(_OPENING_WORDS, self.solutions.order)):
            beam = [self._extended(each, arc) for each in beam for arc in self.choices(each.node)[0].tolist()]
            promise = np.array([self._promise(each) for each in beam])
            if seed is not None:
                promise += np.random.default_rng([seed, len(beam)]).gumbel(size=len(beam))
            beam = [beam[place] for place in np.argsort(-promise, kind="stable")[:width]]
        return beam

    def _beam(self, decoder: Decoder, beam: list[Candidate], size: int) -> list[Candidate]:
        """Each step scores one more token of every candidate. A finished one stays, and can be beaten."""
        predicted = decoder.start()
        while True:
            rows: dict[tuple[int, int], int] = {}
            chosen, beam = self._varied(self._successors(beam, predicted), size), []
            for each in chosen:
                if each.unscored:
                    (token, _), *rest = each.unscored
                    score, row = float(predicted[each.row, token]), 0
                    if rest or not self.diagram.final[each.node]:
                        row = rows.setdefault((each.row, token), len(rows))
                    else:
                        score *= STOP_WEIGHT
                    each = each._replace(merit=each.merit + score, unscored=tuple(rest), row=row)
                beam.append(each)
            if not rows:
                return beam
            predicted = decoder.extend([row for row, _ in rows], [token for _, token in rows])

    def _successors(self, beam: list[Candidate], predicted: np.ndarray) -> Iterator[Candidate]:
        """The most promising first, going by the model's score of their next token."""
        arcs, promises = [], []
        for each in beam:
            if each.unscored or self.diagram.final[each.node]:
                known = sum(predicted[each.row, token] - guess for token, guess in each.unscored[:1])
                arcs.append([-1])
                promises.append([self._promise(each) + known])
            else:
                choices, tokens, promise = self.choices(each.node)
                arcs.append(choices)
                promises.append(each.merit + promise + predicted[each.row, tokens])
        owners = np.repeat(np.arange(len(beam)), [len(each) for each in arcs])
        every = np.concatenate(arcs)
        for place in np.argsort(-np.concatenate(promises), kind="stable"):
            owner = beam[owners[place]]
            yield owner if every[place] < 0 else self._extended(owner, int(every[place]))

    def _varied(self, candidates: Iterator[Candidate], size: int) -> list[Candidate]:
        """Only one of those that share a long run can be given, so they go to the back."""
        seen: Counter[Any] = Counter()
        varied, alike = [], []
        for each in candidates:
            runs = runs_of(each.words, self.most_shared + 1)
            if any(seen[run] >= _ALIKE_IN_A_BEAM for run in runs):
                alike.append(each)
            else:
                seen.update(runs)
                varied.append(each)
            if len(varied) == size:
                break
        return (varied + alike)[:size]

    def _choices(self, node: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A node's arcs, their first tokens, and what each promises apart from that token."""
        diagram = self.diagram
        arcs = np.arange(diagram.offsets[node], diagram.offsets[node + 1])
        links = diagram.links[arcs]
        tokens = [self._spelled(word, node)[0] for word in diagram.word_of[links].tolist()]
        return arcs, np.array(tokens), self.weights[links] + self.ahead[diagram.targets[arcs]]

    def _extended(self, candidate: Candidate, arc: int) -> Candidate:
        link, node = self.diagram.links[arc], int(self.diagram.targets[arc])
        word = int(self.diagram.word_of[link])
        first, *rest = self._spelled(word, candidate.node)
        if self.diagram.final[node]:
            rest += self.tokens_of(".")[-1:]
        unscored = (
            *candidate.unscored,
            (first, float(self.guesses[link])),
            *((token, 0.0) for token in rest),
        )
        merit = candidate.merit + float(self.weights[link])
        return Candidate(node, (*candidate.words, word), merit, unscored, candidate.row)

    def _spelled(self, word: int, node: int) -> list[int]:
        return self.tokens_of(" " * (node != ROOT) + self.solutions.corpus.words[word])

    def _promise(self, candidate: Candidate) -> float:
        guessed = sum(guess for _, guess in candidate.unscored)
        return candidate.merit + guessed + float(self.ahead[candidate.node])
