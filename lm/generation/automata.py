"""The constraints that look at more than one word, as automata to intersect a diagram with."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from ...qa.constraints.kinds import Letters, Words
from ...qa.constraints.titles import folded_words
from .diagram import STATE_BITS, Diagram, TooLargeError
from .fonts import EM, Lines

_MOST_AMBIGUOUS_ARCS = 2_000_000


class Anything:
    def step(self, states: np.ndarray, words: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return states

    def accepts(self, states: np.ndarray) -> np.ndarray:
        return np.ones(len(states), bool)


@dataclass
class Table:
    """An automaton with few states. Words of one kind take the same column of `moves`."""

    kinds: np.ndarray
    moves: np.ndarray
    accepting: np.ndarray

    @classmethod
    def of(
        cls,
        kinds: Sequence[Hashable],
        start: Hashable,
        move: Callable[[Any, Any], Hashable | None],
        accepts: Callable[[Any], bool],
    ) -> "Table":
        """`move` takes a state and a kind of word to the next state, or to None if there is no hope."""
        columns = {kind: column for column, kind in enumerate(dict.fromkeys(kinds))}
        states, moves = [start], []
        for state in states:
            following = [move(state, kind) for kind in columns]
            states += [each for each in dict.fromkeys(following) if each is not None and each not in states]
            moves.append([-1 if each is None else states.index(each) for each in following])
        accepting = np.array([accepts(state) for state in states])
        return cls(np.array([columns[kind] for kind in kinds]), np.array(moves), accepting)

    def step(self, states: np.ndarray, words: np.ndarray, targets: np.ndarray) -> np.ndarray:
        return self.moves[states, self.kinds[words]]

    def accepts(self, states: np.ndarray) -> np.ndarray:
        return self.accepting[states]


def counting(lengths: np.ndarray, allowed: Callable[[int], bool], most: int) -> Table:
    """The lengths add up to a total that is allowed. Totals from `most` on are all alike."""
    return Table.of(lengths.tolist(), 0, lambda total, length: min(total + length, most), allowed)


def finding(
    marks: Sequence[tuple[Hashable, ...]], wanted: tuple[Hashable, ...], side: str | None, negated: bool
) -> Table:
    """Each word gives some marks. Those wanted come in a row: at the start, at the end or anywhere."""

    def move(matched: tuple[Hashable, ...] | str, word: tuple[Hashable, ...]) -> Hashable | None:
        for mark in word:
            if isinstance(matched, str):
                break
            matched = (*matched, mark)
            if matched == wanted and side != "end":
                matched = "found"
            elif side == "start" and matched != wanted[: len(matched)]:
                matched = "missed"
            while isinstance(matched, tuple) and matched != wanted[: len(matched)]:
                matched = matched[1:]
        return None if matched == ("found" if negated else "missed") else matched

    kinds = [tuple(mark if mark in wanted else None for mark in word) for word in marks]
    return Table.of(kinds, (), move, lambda matched: (matched in ("found", wanted)) != negated)


def meeting(condition: Letters | Words, words: Sequence[str]) -> Table:
    if isinstance(condition, Words):
        marks = [tuple(folded_words(word)) for word in words]
        return finding(marks, condition.words, condition.side, condition.negated)
    has_letters = replace(condition, negated=False).holds_of
    return finding([(has_letters(word),) for word in words], (True,), condition.side, condition.negated)


class LineBreaker:
    """Follows every way to break the words into lines at once, so that a sentence has only one path.

    A *position* packs the lines that are full, the words on the next one, and the width of their letters.
    Nearly always there is one, and it is the state. Sets of several are numbered after those.
    """

    def __init__(self, lines: Lines, words: Sequence[str], diagram: Diagram) -> None:
        font = lines.font
        width = Fraction(lines.width * font.units, EM)
        spaces = [Fraction(str(factor)) * font.widths[" "] for factor in lines.stretch]
        self.widths = np.array([font.width(word) for word in words])
        self.narrowest = self.widths[diagram.word_of[diagram.links]].min()
        # By the number of words on a line: the most and the least that their letters may take.
        gaps = range(-1, int(width / spaces[0]) + 3)
        self.most = np.array([math.floor(width - gap * spaces[0]) for gap in gaps])
        self.least = np.array([math.ceil(width - gap * spaces[1]) for gap in gaps])
        self.count, self.shape = lines.count, (lines.count + 1, len(gaps), int(width) + 1)
        self.first_set = math.prod(self.shape)
        if self.first_set + _MOST_AMBIGUOUS_ARCS >= 1 << STATE_BITS:
            raise TooLargeError(
                "The lines are too many and too wide to follow. Lower --lines or --line-width."
            )
        self.sets: list[tuple[int, ...]] = []
        self.number_of = functools.cache(self._numbered)
        self.ambiguous_arcs = 0

        # What is left of a sentence at each node, at its tightest and its loosest, is rounded outwards.
        self.width, self.spaces = float(width), (math.floor(spaces[0]), math.ceil(spaces[1]))
        self.left = [
            diagram.backwards(np.zeros(len(diagram.final), np.int32), extreme, widths.astype(np.int32))
            for extreme, space in zip((np.minimum, np.maximum), self.spaces, strict=True)
            for widths in [(self.widths + space)[diagram.word_of]]
        ]

    def step(self, states: np.ndarray, words: np.ndarray, targets: np.ndarray) -> np.ndarray:
        is_set = states >= self.first_set
        stays, breaks = self._moves(np.where(is_set, 0, states), words, targets)
        after = np.where(is_set, -1, np.maximum(stays, breaks))
        ambiguous = np.flatnonzero(is_set | ((stays >= 0) & (breaks >= 0)))
        if not len(ambiguous):
            return after
        self.ambiguous_arcs += len(ambiguous)
        if self.ambiguous_arcs > _MOST_AMBIGUOUS_ARCS:
            raise TooLargeError(
                "The lines can be broken in too many ways to follow. Narrow --stretch or --line-width, "
                "or lower --corpus-words."
            )
        members = [self._members(state) for state in states[ambiguous].tolist()]
        owners = np.repeat(ambiguous, [len(each) for each in members])
        reached = defaultdict(set)
        for moved in self._moves(np.concatenate(members), words[owners], targets[owners]):
            for owner, position in zip(owners[moved >= 0].tolist(), moved[moved >= 0].tolist(), strict=True):
                reached[owner].add(position)
        after[list(reached)] = [self.number_of(tuple(sorted(each))) for each in reached.values()]
        return after

    def accepts(self, states: np.ndarray) -> np.ndarray:
        # At a final node nothing is left, so only the position with every line full gets there.
        return states == self.count * self.shape[1] * self.shape[2]

    def _moves(
        self, positions: np.ndarray, words: np.ndarray, targets: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The position if the line goes on after the word, and if it ends there. -1 where it cannot."""
        rest, letters = np.divmod(positions, self.shape[2])
        full, count = np.divmod(rest, self.shape[1])
        added, count = self.widths[words], count + 1
        letters += added
        tightest, loosest = (each[targets] for each in self.left)
        narrow, wide = self.spaces

        def can_fill(lines: np.ndarray, letters: np.ndarray | int, count: np.ndarray | int) -> np.ndarray:
            fits = letters + count * narrow + tightest <= lines * (self.width + narrow)
            return fits & (letters + count * wide + loosest >= lines * (self.width + wide))

        lines = self.count - full
        stays = (letters + self.narrowest <= self.most[count + 1]) & (loosest > 0)
        stays &= can_fill(lines, letters, count)
        breaks = (self.least[count] <= letters) & (letters <= self.most[count]) & can_fill(lines - 1, 0, 0)
        return (
            np.where(stays, positions + self.shape[2] + added, -1),
            np.where(breaks, (full + 1) * self.shape[1] * self.shape[2], -1),
        )

    def _members(self, state: int) -> tuple[int, ...]:
        return (state,) if state < self.first_set else self.sets[state - self.first_set]

    def _numbered(self, positions: tuple[int, ...]) -> int:
        if len(positions) == 1:
            return positions[0]
        self.sets.append(positions)
        return self.first_set + len(self.sets) - 1
