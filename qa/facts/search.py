"""Finds sentences: those that mention the most of some names first, and then by BM25."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...pipeline.fact_index.arrays import distinct
from ...pipeline.fact_index.reader import FactIndex
from ...pipeline.fact_index.records import Record
from ...pipeline.fact_index.spelling import plain_words, read_name, terms_of
from ...pipeline.fact_index.writer import COUNT_BITS
from ...smoothing.languages import has_han
from .meanings import Meanings
from .names import likeness

K1, B = 1.2, 0.75
PHRASES_CHECKED = 200
"""How many sentences with a name's words may turn out not to have the name, before no more are tried."""

_TERMS_THAT_LOCATE = 8
_COUNT = (1 << COUNT_BITS) - 1
_NONE = np.zeros(0, np.int64)


class Sentence(NamedTuple):
    """
    Attributes:
        resolved: The text with full names for pronouns and short forms, where the article settles them.
        names: Those of the asked names that it mentions.
        score: Its BM25 score.
        number: Its place in the build.
        mentions: All the names that the parser found in it, in full.
    """

    text: str
    resolved: str
    article: str
    position: int
    date: str | None
    source: str | None
    names: tuple[str, ...] = ()
    score: float = 0.0
    number: int = -1
    mentions: tuple[str, ...] = ()


class _Asked(NamedTuple):
    """A name, the sentences that surely mention it, and those that have all of its terms."""

    text: str
    sure: np.ndarray
    possible: np.ndarray


class Search:
    """One query."""

    def __init__(
        self, index: FactIndex, meanings: Meanings, names: Sequence[str], words: Sequence[str]
    ) -> None:
        self._index, self._meanings = index, meanings
        self._lists = self._entries(" ".join([*names, *words]))
        self._asked = [self._ask(name) for name in dict.fromkeys(names)]
        self._found: dict[str, Sentence] = {}

    def best(self, limit: int) -> list[Sentence]:
        if limit <= 0:
            return []
        self._read_mentions(limit)
        wanted = limit
        while self._count(lambda sentence: bool(sentence.names)) < limit:
            numbers, scores = self._top(wanted)
            for number, score in zip(numbers.tolist(), scores.tolist(), strict=True):
                self._take(number, score)
            least = scores[-1] if len(scores) else 0.0
            is_enough = (
                self._count(lambda found, least=least: bool(found.names) or found.score >= least) >= limit
            )
            if is_enough or len(numbers) < wanted:
                break
            # Some were copies.
            wanted *= 4
        return sorted(self._found.values(), key=_rank)[:limit]

    def _count(self, counts: Callable[[Sentence], bool]) -> int:
        return sum(map(counts, self._found.values()))

    def _read_mentions(self, limit: int) -> None:
        numbers = distinct(np.concatenate([_NONE, *(part for name in self._asked for part in name[1:])]))
        if not len(numbers):
            return
        scores = self._scores(numbers)
        surely = [_among(numbers, name.sure) for name in self._asked]
        sure = np.sum(surely, axis=0)
        hoped = np.sum(
            [has | _among(numbers, n.possible) for has, n in zip(surely, self._asked, strict=True)], axis=0
        )
        for mentioned in (hoped, sure):
            confirmed, refuted = set(), 0
            for row in _descending(mentioned * (scores.max() + 1) + scores, 2 * limit):
                if not mentioned[row] or refuted == PHRASES_CHECKED:
                    break
                sentence = self._take(int(numbers[row]), float(scores[row]))
                if len(sentence.names) < mentioned[row]:
                    refuted += 1
                    continue
                confirmed.add(sentence.resolved)
                if len(confirmed) == limit:
                    return
            if refuted < PHRASES_CHECKED:
                return

    def _take(self, number: int, score: float) -> Sentence:
        record = self._index.record(number)
        names = tuple(name.text for name in self._asked if _mentions(name, number, record))
        sentence = Sentence(*record[:6], names, score, number, tuple(record.names))
        # Triples that were given may have no sentence.
        if record.text:
            self._found[record.resolved] = min(
                sentence, self._found.get(record.resolved, sentence), key=_rank
            )
        return sentence

    def _entries(self, text: str) -> list[np.ndarray]:
        """The list of each distinct term, rarest first."""
        numbers = self._index.terms.numbers(dict.fromkeys(terms_of(text)))
        return sorted((self._index.term_sentences[number] for number in numbers.tolist()), key=len)

    def _ask(self, text: str) -> _Asked:
        index, meaning = self._index, self._meanings.of_name(text)
        sure = [index.argument_sentences.joined(meaning.arguments)]
        for forms, articles in meaning.short:
            numbers = index.argument_sentences.joined(forms)
            sure.append(numbers[np.isin(index.sentence_articles[numbers], articles)])
        possible = _with_all(self._entries(text if has_han(text) else " ".join(_phrase(text))))
        return _Asked(text, distinct(np.concatenate(sure)), possible)

    def _weight(self, entries: np.ndarray) -> float:
        return math.log(1 + (len(self._index.sentence_lengths) - len(entries) + 0.5) / (len(entries) + 0.5))

    def _scores(self, numbers: np.ndarray) -> np.ndarray:
        damping = K1 * (1 - B + B * self._index.sentence_lengths[numbers] / self._index.mean_length)
        scores = np.zeros(len(numbers))
        for entries in self._lists:
            counts = _counts(entries, numbers)
            scores += self._weight(entries) * (K1 + 1) * counts / (counts + damping)
        return scores

    def _top(self, wanted: int) -> tuple[np.ndarray, np.ndarray]:
        """The best by BM25 alone. A common term's list is not gone through if it cannot change them."""
        best, scores = _NONE, np.zeros(0)
        for done, entries in enumerate(self._lists):
            ceiling = (K1 + 1) * sum(map(self._weight, self._lists[done:]))
            if len(best) == wanted and scores[-1] > ceiling:
                break
            numbers = distinct(np.concatenate([best, entries >> COUNT_BITS]))
            scores = self._scores(numbers)
            rows = _first(scores, wanted)
            best, scores = numbers[rows], scores[rows]
        return best, scores


def locate(index: FactIndex, text: str, article: str) -> Sentence | None:
    """The sentence with this text in this article, among those that have its rarest terms."""
    terms = index.terms.numbers(dict.fromkeys(terms_of(text))).tolist()
    lists = sorted((index.term_sentences[term] for term in terms), key=len)[:_TERMS_THAT_LOCATE]
    for number in _with_all(lists)[:PHRASES_CHECKED].tolist():
        record = index.record(number)
        if (record.text, record.article) == (text, article):
            return Sentence(*record[:6], number=number, mentions=tuple(record.names))
    return None


def _with_all(lists: list[np.ndarray]) -> np.ndarray:
    """The sentences that are in each of some terms' lists."""
    found = (lists[0] >> COUNT_BITS).astype(np.int64) if lists else _NONE
    for entries in lists[1:]:
        found = found[_counts(entries, found) > 0]
    return found


def _rank(sentence: Sentence) -> tuple[int, float, int]:
    return -len(sentence.names), -sentence.score, sentence.number


def _first(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the greatest values, in order, and of equal ones the earlier."""
    rows = np.arange(len(values))
    if len(values) > count:
        rows = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return rows[np.argsort(-values[rows], kind="stable")[:count]]


def _descending(values: np.ndarray, count: int) -> Iterator[int]:
    """As `_first`, for as long as the caller goes on."""
    done = 0
    while done < len(values):
        yield from _first(values, count)[done:].tolist()
        done, count = count, 8 * count


def _among(numbers: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """`ordered` are some of `numbers`."""
    found = np.zeros(len(numbers), bool)
    found[numbers.searchsorted(ordered)] = True
    return found


def _counts(entries: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """How often each of these sentences has the term."""
    if not len(entries):
        return np.zeros(len(numbers), np.int64)
    places = entries.searchsorted((numbers << COUNT_BITS).astype(entries.dtype))
    found = entries[np.minimum(places, len(entries) - 1)]
    return np.where(found >> COUNT_BITS == numbers, (found & _COUNT) + 1, 0)


def _spaced(text: str) -> str:
    """With a space on either side of each word, so that a phrase is found only as whole words."""
    return f" {' '.join(plain_words(text.replace('&', ' and ')))} "


def _phrase(name: str) -> list[str]:
    """The words that a sentence must have in a row: not "the", nor what is added in brackets."""
    words = _spaced(name.partition(" (")[0]).split()
    return words[1:] if len(words) > 2 and words[0] == "the" else words


def _mentions(name: _Asked, number: int, record: Record) -> bool:
    place = name.sure.searchsorted(number)
    if place < len(name.sure) and name.sure[place] == number:
        return True
    phrase = f" {' '.join(_phrase(name.text))} "
    text = _spaced(record.resolved)
    if phrase.isspace() or phrase not in text:
        return False
    # York is not mentioned by "New York". A longer name that the parser has run together hides nothing.
    if len(name.sure) or phrase.count(" ") == 2 or has_han(phrase):
        for other in record.names:
            longer = _spaced(other)
            if phrase in longer and not likeness(read_name(name.text), read_name(other)):
                text = text.replace(longer, " | ")
    return phrase in text
