"""Some facts, each seen from one of its arguments. They are counted and narrowed before any is read."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ...eg import Triple
from ...pipeline.fact_index.arrays import distinct
from ...pipeline.fact_index.reader import FactIndex
from .meanings import Meanings


class FactSet:
    """`entries` are in order: twice a fact's number, and one more where the argument is its subject."""

    def __init__(self, index: FactIndex, meanings: Meanings, entries: np.ndarray) -> None:
        self._index, self._meanings, self._entries = index, meanings, entries

    def __len__(self) -> int:
        return len(distinct(self._entries >> 1))

    def relations(self) -> dict[tuple[str, bool], int]:
        """How many facts there are of each relation, and of whether the argument is its subject."""
        with self._index.reading():
            keys, counts = np.unique(self._keys(), return_counts=True)
            pairs = zip(self._index.relation_names(keys >> 1), (keys & 1 == 1).tolist(), strict=True)
            return dict(zip(pairs, counts.tolist(), strict=True))

    def having(self, keys: Iterable[tuple[str, bool]]) -> "FactSet":
        """Those with any of these keys of `relations`."""
        keys = list(keys)
        with self._index.reading():
            numbers = self._index.relations.numbers(relation for relation, _ in keys)
            wanted = 2 * numbers + np.array([is_subject for _, is_subject in keys], np.int64)
            return self._only(np.isin(self._keys(), wanted))

    def denials(self) -> "FactSet":
        with self._index.reading():
            return self._only(self._index.fact_negated[self._entries >> 1].astype(bool))

    def against(self, name: str, named: bool = True) -> "FactSet":
        """Those whose other side is this name or noun phrase."""
        with self._index.reading():
            meaning, others = self._meanings.of(name, named), self._others()
            kept = np.isin(others, meaning.arguments)
            for forms, articles in meaning.short:
                rows = np.flatnonzero(np.isin(others, forms))
                sentences = self._index.fact_sentences[self._entries[rows] >> 1]
                kept[rows] |= np.isin(self._index.sentence_articles[sentences], articles)
            return self._only(kept)

    def others(self) -> dict[str, int]:
        """The names on the other side, with their counts, commonest first."""
        with self._index.reading():
            arguments, counts = np.unique(self._others(), return_counts=True)
            found = Counter[str]()
            for name, count in zip(self._index.names(arguments), counts.tolist(), strict=True):
                found[name] += count
            return dict(found.most_common())

    def read(self, limit: int | None = None, each: int | None = None) -> list[Triple]:
        """The facts, newest first; then those without a date, in the order of the corpus.

        Args:
            each: Keep this many for each other side, relation and polarity, from as many sources as there
                are. `limit` then keeps those that the most articles attest.
        """
        index = self._index
        with index.reading():
            dates = index.fact_dates[self._entries >> 1].astype(np.int64)
            newest = FactSet(index, self._meanings, self._entries[np.argsort(-dates, kind="stable")])
            facts = newest._entries >> 1
            rows = np.arange(len(facts)) if each is None else newest._best_attested(each)
            # A fact is there twice if the argument is on both of its sides.
            rows = rows[np.sort(np.unique(facts[rows], return_index=True)[1])]
            facts = facts[np.sort(rows[:limit])]
            places = zip(index.fact_sentences[facts].tolist(), index.fact_places[facts].tolist(), strict=True)
            return [index.record(sentence).triple(place) for sentence, place in places]

    def _best_attested(self, each: int) -> np.ndarray:
        index, facts = self._index, self._entries >> 1
        statements = (self._others() << 32) + 2 * self._keys() + index.fact_negated[facts]
        _, groups = np.unique(statements, return_inverse=True)
        in_article = _turns((groups << 32) + index.sentence_articles[index.fact_sentences[facts]])
        in_source = _turns((groups << 32) + index.fact_sources[facts])
        # Every source has its turn before any has a second, and so has every article.
        order = np.lexsort((in_source, in_article))
        kept = order[_turns(groups[order]) < each]
        attested = np.bincount(groups, in_article == 0)
        _, newest = np.unique(groups, return_index=True)
        return kept[np.lexsort((newest[groups[kept]], -attested[groups[kept]]))]

    def _keys(self) -> np.ndarray:
        return 2 * self._index.fact_relations[self._entries >> 1].astype(np.int64) + (self._entries & 1)

    def _others(self) -> np.ndarray:
        facts, index = self._entries >> 1, self._index
        return np.where(self._entries & 1, index.fact_objects[facts], index.fact_subjects[facts]).astype(
            np.int64
        )

    def _only(self, kept: np.ndarray) -> "FactSet":
        return FactSet(self._index, self._meanings, self._entries[kept])


def _turns(groups: np.ndarray) -> np.ndarray:
    """For each item, how many of its group come before it."""
    order = np.argsort(groups, kind="stable")
    turns = np.empty(len(groups), np.int64)
    turns[order] = np.arange(len(groups)) - groups[order].searchsorted(groups[order])
    return turns
