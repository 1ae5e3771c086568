"""A multi-valued decision diagram: each path from the root to a final node spells one sentence."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np

from ...common import InputError

ROOT = 0
STATE_BITS = 35
_ARCS_AT_ONCE = 1 << 18


class TooLargeError(InputError):
    """The diagram would pass its limit."""


class Automaton(Protocol):
    """A constraint that reads a word at a time, from state 0. It is deterministic, so counts are exact."""

    def step(self, states: np.ndarray, words: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The state after each word, or -1. `targets` are the nodes that the words lead to."""
        ...

    def accepts(self, states: np.ndarray) -> np.ndarray: ...


@dataclass(eq=False)
class Graph:
    """Node n has the arcs from `offsets[n]` up to `offsets[n + 1]`. A final node has none.

    Attributes:
        links: For each arc, the link of the corpus's `Chain` that it stands for.
        word_of: The word of each link.
    """

    offsets: np.ndarray
    targets: np.ndarray
    links: np.ndarray
    final: np.ndarray
    word_of: np.ndarray

    def arcs_from(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The arcs that leave these nodes, and for each the place of its node among them."""
        degrees = self.offsets[nodes + 1] - self.offsets[nodes]
        owners = np.repeat(np.arange(len(nodes), dtype=np.int32), degrees)
        return np.arange(len(owners)) + (self.offsets[nodes] - np.cumsum(degrees) + degrees)[owners], owners

    def unrolled(
        self, lengths: np.ndarray, span: tuple[int, int], automaton: Automaton, most_arcs: int
    ) -> "Diagram":
        """The paths that the automaton accepts, and whose words' `lengths` add up to within `span`.

        A layer has the nodes that lie one such length from the root. Paths that reach the same node of this
        graph, in the same layer and state, have the same futures, and so they share a node.
        """
        waiting: list[list[tuple[np.ndarray, np.ndarray]]] = [[] for _ in range(span[1] + 1)]
        # Pages that are never written take no memory. The last place is for the arc into the root.
        targets, links = np.empty(most_arcs + 1, np.int32), np.empty(most_arcs, np.int32)
        waiting[0].append((np.array([ROOT]), np.array([most_arcs])))
        degrees, final, layers, made = [], [], [0], 0
        for depth, arrivals in enumerate(waiting):
            if not arrivals:
                continue
            keys, incoming = map(np.concatenate, zip(*arrivals, strict=True))
            arrivals.clear()
            keys, merged = np.unique(keys, return_inverse=True)
            targets[incoming] = layers[-1] + merged
            layers.append(layers[-1] + len(keys))
            nodes, states = keys >> STATE_BITS, keys & (1 << STATE_BITS) - 1
            final.append(self.final[nodes] & automaton.accepts(states) & (depth >= span[0]))
            for batch in self._batches(nodes):
                arcs, owners = self.arcs_from(nodes[batch])
                words, reached = self.word_of[self.links[arcs]], self.targets[arcs]
                depths = depth + lengths[words]
                after = automaton.step(states[batch][owners], words, reached)
                kept = np.flatnonzero((after >= 0) & (depths <= span[1]))
                if made + len(kept) > most_arcs:
                    raise TooLargeError(
                        f"The diagram would have more than {most_arcs:,} arcs. Narrow the length or the "
                        "vocabulary, raise --order, lower --corpus-words, or raise --max-arcs."
                    )
                links[made : made + len(kept)] = self.links[arcs[kept]]
                degrees.append(np.bincount(owners[kept], minlength=len(nodes[batch])).astype(np.int32))
                keys, depths = reached[kept].astype(np.int64) << STATE_BITS | after[kept], depths[kept]
                for later in np.flatnonzero(np.bincount(depths)):
                    chosen = np.flatnonzero(depths == later)
                    waiting[later].append((keys[chosen], (made + chosen).astype(np.int32)))
                made += len(kept)
        offsets = np.r_[np.int32(0), np.cumsum(np.concatenate(degrees), dtype=np.int32)]
        whole = Diagram(offsets, targets[:made], links[:made], np.concatenate(final), self.word_of, layers)
        return whole.trimmed()

    def _batches(self, nodes: np.ndarray) -> list[slice]:
        filled = np.cumsum(self.offsets[nodes + 1] - self.offsets[nodes]) // _ARCS_AT_ONCE
        cuts = [0, *(np.flatnonzero(np.diff(filled)) + 1), len(nodes)]
        return list(itertools.starmap(slice, itertools.pairwise(cuts)))


@dataclass(eq=False)
class Diagram(Graph):
    """A graph whose arcs all lead to later layers. `layers` has the first node of each, and then the end."""

    layers: list[int]

    def backwards(
        self, values: np.ndarray, combine: np.ufunc, weights: np.ndarray | None = None
    ) -> np.ndarray:
        """Give each node with arcs the combination of their targets' values, plus their links' weights."""
        for first, last in reversed(list(itertools.pairwise(self.layers))):
            offsets = self.offsets[first : last + 1]
            arcs, inner = slice(offsets[0], offsets[-1]), np.flatnonzero(np.diff(offsets))
            ahead = values[self.targets[arcs]]
            if weights is not None:
                ahead += weights[self.links[arcs]]
            values[first + inner] = combine.reduceat(ahead, offsets[inner] - offsets[0])
        return values

    def trimmed(self) -> "Diagram":
        """Without the nodes that lead to no sentence. The root stays."""
        alive = self.backwards(self.final.copy(), np.logical_or)
        kept = alive[self.targets]
        alive[ROOT] = True
        number = np.r_[np.int32(0), np.cumsum(alive, dtype=np.int32)]
        offsets = np.r_[np.int32(0), np.cumsum(kept, dtype=np.int32)][self.offsets[np.r_[alive, True]]]
        layers = np.unique(number[self.layers]).tolist()
        targets = number[self.targets[kept]]
        return Diagram(offsets, targets, self.links[kept], self.final[alive], self.word_of, layers)

    @property
    def count(self) -> int:
        """How many sentences there are, exactly."""
        return int(self._completions[ROOT])

    def path(self, number: int) -> list[int]:
        """The words of the sentence with this number, from 0 up to `count`."""
        node, words = ROOT, []
        while not self.final[node]:
            arcs = slice(self.offsets[node], self.offsets[node + 1])
            up_to = np.cumsum(self._completions[self.targets[arcs]])
            choice = int((up_to <= number).sum())
            number -= int(up_to[choice - 1]) if choice else 0
            words.append(int(self.word_of[self.links[arcs][choice]]))
            node = self.targets[arcs][choice]
        return words

    def draws(self, seed: int) -> Iterator[list[int]]:
        """Sentences without end, each as likely as any other."""
        chance = random.Random(seed)
        while self.count:
            yield self.path(chance.randrange(self.count))

    @cached_property
    def _completions(self) -> np.ndarray:
        fits = self.backwards(self.final.astype(float), np.add).max() < 2.0**62
        ones = self.final.astype(np.int64)
        # Python's own integers have no limit, and are far slower.
        return self.backwards(ones if fits else ones.astype(object), np.add)
