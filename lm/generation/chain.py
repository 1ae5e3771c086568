"""A corpus's n-grams, chained wherever one's last words are the next one's first."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csgraph, csr_array

from .corpus import NOT_A_WORD, Corpus
from .diagram import ROOT, Graph

_END = 1
# A count is lowered by almost one, since the n-gram is only being asked about because it was seen.
_DISCOUNT = 0.9
_BACK_OFF = 12.0


@dataclass(eq=False)
class Chain:
    """Links between nodes, one for each n-gram, and one more to the end if the n-gram ends a sentence.

    A node is the last n - 1 words, or all the words of a sentence's opening until there are n of them.

    Attributes:
        branching: The log of the link's share of what follows its node in the corpus. 0 where there is no
            choice, so a sentence's total tells how freely it was spliced.
        fluency: The word's log probability under smoothed n-grams: a guess at a language model's.
    """

    sources: np.ndarray
    words: np.ndarray
    targets: np.ndarray
    branching: np.ndarray
    fluency: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, order: int) -> "Chain":
        """No n-gram crosses punctuation."""
        stream, parts = corpus.stream, []
        is_word = stream != NOT_A_WORD
        # Of the n-gram that ends at each place, as n grows: its number, and whether it opens a sentence.
        grams, counts = np.where(is_word, stream, -1), corpus.counts
        chances = (counts[stream] / len(stream)).astype(np.float32)
        places = np.flatnonzero(corpus.opens & is_word)
        sources, nodes = np.full(len(places), ROOT), _END + 1
        for size in range(1, order + 1):
            shorter = grams
            if size > 1:
                grams, counts, chances = _longer(corpus, grams, counts, chances)
                goes_on = np.append(grams, -1)[places + 1] >= 0
                places, sources = places[goes_on] + 1, sources[goes_on]
            if size == order:
                inside = np.flatnonzero(grams >= 0)
                places, sources = np.r_[places, inside], np.r_[sources, nodes + shorter[inside - 1]]
                is_inside = np.arange(len(places)) >= len(places) - len(inside)
                keys, targets = 2 * grams[places] + is_inside, nodes + shorter[places]
            else:
                keys, targets = grams[places], nodes + grams[places]
                nodes += len(counts)
            seen = np.bincount(keys)
            example = np.zeros(len(seen), np.int32)
            example[keys] = np.arange(len(keys))
            example, seen = example[seen > 0], seen[seen > 0]
            source, place = sources[example], places[example]
            branching = np.log(seen / np.bincount(sources)[source])
            fluency = branching if size == 1 else np.log(chances[place])
            parts.append((source, stream[place], targets[example], branching, fluency))
            if size == order:
                endings = np.bincount(grams[corpus.ends & (grams >= 0)], minlength=len(counts))
                last = np.flatnonzero(endings[grams[place]])
                gram = grams[place[last]]
                share = np.log(endings[gram] / counts[gram])
                smoothed = np.log(endings[gram] / (counts[gram] + 2))
                ending = np.full(len(last), _END), branching[last] + share, fluency[last] + smoothed
                parts.append((source[last], stream[place[last]], *ending))
            sources = targets
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        return cls(
            *(each.astype(np.int32) for each in columns[:3]), *(each.astype("f") for each in columns[3:])
        )

    def graph(self, allowed: np.ndarray) -> Graph:
        """The allowed links that lie on some way from an opening to an end."""
        links = np.flatnonzero(allowed)
        for start, tails, heads in (ROOT, self.sources, self.targets), (_END, self.targets, self.sources):
            size = max(tails.max(initial=_END), heads.max(initial=_END)) + 1
            matrix = csr_array((np.ones(len(links)), (tails[links], heads[links])), shape=(size, size))
            reached = np.zeros(size, bool)
            reached[csgraph.breadth_first_order(matrix, start, return_predecessors=False)] = True
            links = links[reached[tails[links]]]
        links = links[np.argsort(self.sources[links], kind="stable")]
        nodes = np.union1d([ROOT, _END], self.sources[links])
        offsets = np.r_[np.searchsorted(self.sources[links], nodes), len(links)]
        return Graph(offsets, np.searchsorted(nodes, self.targets[links]), links, nodes == _END, self.words)

    @property
    def opening(self) -> np.ndarray:
        return self.sources == ROOT

    @property
    def ending(self) -> np.ndarray:
        return self.targets == _END


def _longer(
    corpus: Corpus, grams: np.ndarray, counts: np.ndarray, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The numbers and counts of the n-grams that are a word longer, and each word's chance given those."""
    places = np.flatnonzero(corpus.joined & (grams >= 0) & np.roll(grams >= 0, 1))
    contexts = grams[places - 1]
    keys = contexts.astype(np.int64) * len(corpus.words) + corpus.stream[places]
    _, numbers, longer_counts = np.unique(keys, return_inverse=True, return_counts=True)
    longer = np.full(len(grams), -1, np.int32)
    longer[places] = numbers
    evidence = longer_counts[numbers] - _DISCOUNT + _BACK_OFF * chances[places]
    chances[places] = evidence / (counts[contexts] - _DISCOUNT + _BACK_OFF)
    return longer, longer_counts, chances
