"""Reads one `_sim.txt` or `_gsim.txt` file as a stream.

Lines pass as Arrow columns. Python sees only the headings, and each distinct name of a piece once.
"""

import itertools
import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO

import numpy as np
import pyarrow as pa

from ..common import InputError
from ..eg.listed import OVER_THE_LIMIT, Listed, Node, has_identical_slots, strongest
from ..eg.subgraph import type_pair_name
from .arrow import pc
from .import_options import ImportOptions
from .manifest import EXAMPLES, Tally, place, tally

_PIECE_BYTES = 4 << 20
_LONGEST_LINE = 1 << 20
_MOST_PIECES_AHEAD = 16

_HEADER = re.compile(r"(?:types:\s*)?([^#]+?)#([^#]+?)(?:,|\s+type propagation)\s*num preds:\s*(\d{1,18})")
_NODE = re.compile(r"(?P<relation>[^(]*\(.*\))#(?P<first>[^#]+)#(?P<second>[^#]+)")
_NUMBER = r"^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$"
_BLOCK = "predicate:"
_USUAL_SECTIONS = ("global sims", "iter 1 sims", "BInc sims")

# In place of a node's number, or of the premise that a line belongs to.
_IDENTICAL, _NOT_A_NODE, _OTHER_SECTION, _NO_SECTION = -1, -2, -3, -4


class NoSectionError(InputError):
    """A file lacks the section that was asked for, or has several and none is the usual one."""


@dataclass
class Notes:
    """What was read, and all that was not kept as it stood."""

    sections: set[str] = field(default_factory=set)
    dropped: Counter[str] = field(default_factory=Counter)
    set_aside: dict[str, Tally] = field(default_factory=dict)
    warnings: dict[str, Tally] = field(default_factory=dict)

    def add(self, other: "Notes") -> None:
        self.sections |= other.sections
        self.dropped += other.dropped
        for own, others in ((self.set_aside, other.set_aside), (self.warnings, other.warnings)):
            for reason, entry in others.items():
                tally(own, reason, entry["examples"], entry["count"])


def section_key(heading: str) -> str:
    """
    >>> section_key("BInc  sims") == section_key("binc")
    True
    """
    return re.sub(r" sims?$", "", " ".join(heading.lower().replace("’", "'").split()))


def node_of(name: str, types: tuple[str, str]) -> Node | None:
    """The node with this name in the graph of these sorted types, or None if it cannot be in that graph."""
    match = _NODE.fullmatch(name.replace("` ", "").strip())
    if not match:
        return None
    first, second = types
    orders = [(f"{first}_1", f"{first}_2"), (f"{first}_2", f"{first}_1")] if first == second else []
    orders += [(first, second), (second, first)]
    written = match["first"], match["second"]
    return Node(match["relation"], orders.index(written) % 2 == 1) if written in orders else None


def read_sim_file(
    binary: IO[bytes], name: str, options: ImportOptions, notes: Notes, on_piece: Callable[[], object]
) -> Listed | None:
    """The edges in one section of a file, or None if the file is empty."""
    pieces = _pieces(binary, name, on_piece)
    for number, lines in pieces:
        start = pc.index(pc.not_equal(lines, ""), True).as_py()
        if start >= 0:
            reader = _Reader(name, number + start, lines[start].as_py(), options, notes)
            return reader.read(itertools.chain([(number + start + 1, lines[start + 1 :])], pieces))
    return None


def _pieces(binary: IO[bytes], name: str, on_piece: Callable[[], object]) -> Iterator[tuple[int, pa.Array]]:
    """Trimmed lines, some thousands at a time, with the number of the first."""
    number, rest, ended = 1, b"", False
    while not ended:
        content = binary.read(_PIECE_BYTES)
        ended = not content
        on_piece()
        content, found, rest = (rest + (content or b"\n")).rpartition(b"\n")
        if found:
            try:
                text = content.decode("utf-8-sig")
            except UnicodeDecodeError as error:
                line = number + content.count(b"\n", 0, error.start)
                raise InputError(f"{place(name, line)}: this is not UTF-8 text. Save it as UTF-8.") from error
            lines = pc.utf8_trim_whitespace(pc.split_pattern(pa.array([text]), "\n").flatten())
            yield number, lines
            number += len(lines)
        if len(rest) > _LONGEST_LINE:
            raise InputError(
                f"{place(name, number)}: a line may have {_LONGEST_LINE:,} bytes. Check that this is a graph."
            )


class _Reader:
    def __init__(self, name: str, line: int, header: str, options: ImportOptions, notes: Notes) -> None:
        match = _HEADER.fullmatch(header)
        if not match:
            raise InputError(
                f"{place(name, line, repr(header[:80]))} is not the header of a graph, such as "
                "'types: person#location, num preds: 2'. Check the file, or leave it out."
            )
        self._name, self._options, self._notes = name, options, notes
        first, second = sorted(match.groups()[:2])
        self._types, self._blocks_promised, self._blocks = (first, second), int(match[3]), 0
        self._numbers: dict[str, int] = {}
        self._nodes: dict[Node, int] = {}
        self._section, self._premise, self._state = "", _NO_SECTION, _NO_SECTION
        # These grow in place, where joining numpy arrays would hold every edge twice.
        self._columns = array("i"), array("i"), array("i"), array("f")

    def read(self, pieces: Iterator[tuple[int, pa.Array]]) -> Listed:
        for number, lines in self._with_section_chosen(pieces):
            self._read_piece(number, lines)
        if self._blocks < self._blocks_promised:
            example = f"{self._name}: {self._blocks:,} of {self._blocks_promised:,}"
            tally(
                self._notes.warnings,
                "with fewer predicates than the header says, so perhaps cut short",
                [example],
            )
        columns = (np.frombuffer(column, column.typecode) for column in self._columns)
        return Listed(type_pair_name(self._types), list(self._nodes), *columns)

    def _with_section_chosen(self, pieces: Iterator[tuple[int, pa.Array]]) -> Iterator[tuple[int, pa.Array]]:
        """Look ahead to the end of the first block that has sections."""
        ahead, headings = [], []
        for piece in itertools.islice(pieces, _MOST_PIECES_AHEAD):
            ahead.append(piece)
            marks = piece[1].filter(_is_mark(piece[1])).to_pylist()
            marks = marks if headings else list(itertools.dropwhile(_opens_block, marks))
            found = list(itertools.takewhile(lambda mark: not _opens_block(mark), marks))
            headings += found
            if len(found) < len(marks):
                break
        if headings:
            self._section = section_key(chosen := self._choose(headings))
            self._notes.sections.add(chosen)
        return itertools.chain(ahead, pieces)

    def _choose(self, headings: list[str]) -> str:
        asked, by_key = self._options.section, {section_key(heading): heading for heading in headings}
        wanted = [asked] if asked else [*_USUAL_SECTIONS, *(headings if len(by_key) == 1 else ())]
        for key in map(section_key, wanted):
            if key in by_key:
                return by_key[key]
        problem = f"has no section {asked!r}" if asked else "has several sections"
        present = ", ".join(repr(heading[:60]) for heading in list(by_key.values())[:20])
        raise NoSectionError(f"{self._name} {problem}. Give --section one of: {present}.")

    def _read_piece(self, number: int, lines: pa.Array) -> None:
        is_mark = _is_mark(lines)
        marks = np.flatnonzero(_array(is_mark))
        states = [self._state]
        for at, mark in zip(marks.tolist(), lines.take(marks).to_pylist(), strict=True):
            states.append(self._follow(mark, number + at))
        self._state = states[-1]
        premises = np.repeat(np.array(states, np.int32), np.diff(marks, prepend=0, append=len(lines)))
        is_count = pc.starts_with(lines, "num ")
        has_content = ~_array(pc.or_(pc.or_(is_mark, is_count), pc.equal(lines, "")))

        def refuse(places: np.ndarray, reason: str) -> None:
            self._refuse(
                [(number + at, lines[at].as_py()) for at in places[:EXAMPLES].tolist()], reason, len(places)
            )

        refuse(np.flatnonzero(has_content & (premises == _NO_SECTION)), "not under a predicate and a heading")
        refuse(np.flatnonzero(has_content & (premises == _NOT_A_NODE)), "under a predicate that was not read")
        places = np.flatnonzero(has_content & (premises >= _IDENTICAL))
        names, scores = _names_and_scores(lines.take(places))
        hypotheses = np.array([self._number(name) for name in names.dictionary.to_pylist()], np.int32)
        premises, hypotheses = premises[places], hypotheses[_array(names.indices)]
        sound = np.isfinite(scores) & (hypotheses != _NOT_A_NODE)
        refuse(places[~sound], f"not a predicate of {'#'.join(self._types)} and a score")
        self._keep(premises[sound], hypotheses[sound], scores[sound])

    def _follow(self, mark: str, line: int) -> int:
        """The premise of the lines after this one, or the reason why they have none."""
        if not _opens_block(mark):
            return self._premise if section_key(mark) == self._section else _OTHER_SECTION
        self._blocks += 1
        self._premise = self._number(mark.removeprefix(_BLOCK))
        if self._premise == _NOT_A_NODE:
            self._refuse([(line, mark)], f"not a predicate of {'#'.join(self._types)}", 1)
        return _NO_SECTION

    def _number(self, name: str) -> int:
        number = self._numbers.get(name)
        if number is None:
            node = node_of(name, self._types)
            if node is None:
                return _NOT_A_NODE
            is_empty = has_identical_slots(node.relation)
            number = _IDENTICAL if is_empty else self._nodes.setdefault(node, len(self._nodes))
            self._numbers[name] = number
        return number

    def _keep(self, premises: np.ndarray, hypotheses: np.ndarray, scores: np.ndarray) -> None:
        kept = np.ones(len(scores), bool)
        for reason, unwanted in (
            ("of a predicate with identical slots", (premises == _IDENTICAL) | (hypotheses == _IDENTICAL)),
            ("from a predicate to itself", premises == hypotheses),
            ("with a score of 0 or less", scores <= 0),
            ("below --min-score", scores < np.float32(self._options.min_score)),
        ):
            self._notes.dropped[reason] += int(np.count_nonzero(kept & unwanted))
            kept &= ~unwanted
        premises, hypotheses, scores = premises[kept], hypotheses[kept], scores[kept]
        starts = np.flatnonzero(np.diff(premises, prepend=-1))
        lengths = np.diff(starts, append=len(premises))
        if self._options.max_edges and len(starts):
            kept = strongest(lengths, hypotheses, scores, self._options.max_edges)
            self._notes.dropped[OVER_THE_LIMIT] += int(np.count_nonzero(~kept))
            lengths, hypotheses, scores = (
                np.add.reduceat(kept, starts, dtype=int),
                hypotheses[kept],
                scores[kept],
            )
        for column, values in zip(
            self._columns, (premises[starts], lengths, hypotheses, scores), strict=True
        ):
            column.frombytes(values.astype(column.typecode).tobytes())

    def _refuse(self, examples: list[tuple[int, str]], reason: str, count: int) -> None:
        places = [place(self._name, line, repr(text[:120])) for line, text in examples]
        if places and not self._options.skip_bad_lines:
            raise InputError(f"{places[0]} is {reason}. Repair the line, or pass --skip-bad-lines.")
        if places:
            tally(self._notes.set_aside, reason, places, count)


def _opens_block(line: str) -> bool:
    return line.startswith(_BLOCK)


def _is_mark(lines: pa.Array) -> pa.Array:
    """The lines that open a block or a section."""
    return pc.or_(
        pc.starts_with(lines, _BLOCK), pc.or_(pc.ends_with(lines, "sims"), pc.ends_with(lines, "sim"))
    )


def _names_and_scores(lines: pa.Array) -> tuple[pa.DictionaryArray, np.ndarray]:
    """Each line divided at its last white space. A score that is not a number is NaN."""
    parts = pc.ascii_split_whitespace(lines, max_splits=1, reverse=True)
    ends = _array(parts.offsets)
    names, written = parts.values.take(ends[:-1]), parts.values.take(ends[1:] - 1)
    try:
        scores = written.cast(pa.float32())
    except pa.ArrowInvalid:
        scores = pc.if_else(pc.match_substring_regex(written, _NUMBER), written, "nan").cast(pa.float32())
    return names.dictionary_encode(), _array(scores)


def _array(column: pa.Array) -> np.ndarray:
    return column.to_numpy(zero_copy_only=False)
