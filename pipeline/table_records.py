"""The records of CSV and TSV files, as spreadsheets and scripts save them."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator
from typing import TextIO

from .fields import Layout, choose_fields
from .inputs import InputFile
from .read_options import MAX_RECORD_CHARACTERS
from .records import Record, Records, Rejected, numbered_lines, too_long

_HEADER_WITHIN_LINES = 30
_LONGEST_HEADER = 100_000


def table_records(text: TextIO, file: InputFile, layout: Layout) -> Records:
    """The rows below the header. Empty rows and repeats of the header are not records."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_RECORD_CHARACTERS))
    lines = numbered_lines(text)
    head = list(itertools.islice(lines, _HEADER_WITHIN_LINES))
    if not any(line.strip() for _, line in head):
        return
    above, delimiter, header = _find_header([line for _, line in head], file, layout)
    fields = choose_fields(file.name, tuple(header), layout)
    last_required = max(fields[part] for part in layout.required)
    for row in _rows(itertools.chain(head[above + 1 :], lines), delimiter, len(header)):
        if isinstance(row, Rejected):
            yield row
            continue
        line, cells = row
        if cells == header or not any(cell.strip() for cell in cells):
            continue
        if len(header) == 1:
            # A list of texts under one heading is seldom quoted.
            cells = [delimiter.join(cells)]
        if len(cells) <= last_required or any(cell.strip() for cell in cells[len(header) :]):
            yield Rejected(line, "wrong number of cells", f"{len(cells)}, and the header has {len(header)}")
        else:
            yield Record(
                line, {part: cells[position] for part, position in fields.items() if position < len(cells)}
            )


def _find_header(lines: list[str], file: InputFile, layout: Layout) -> tuple[int, str, list[str]]:
    """The line and delimiter that give the most known column names: a title may stand above the header."""
    delimiters = "\t,;|" if file.format == "tsv" else ",;\t|"
    readings = {
        (index, delimiter): next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
        for index, line in enumerate(lines)
        if line.strip() and len(line) <= _LONGEST_HEADER
        for delimiter in delimiters
    }
    known = {key: layout.matching(cells) for key, cells in readings.items()}
    if not readings:
        raise layout.not_found(file.name, lines[:1])
    index, delimiter = best = max(readings, key=lambda key: (len(known[key]), layout.suffices(known[key])))
    # A row with "article" in a column of kinds is no header. It shows by the full row above it.
    above = readings.get((index - 1, delimiter), [])
    if len(known[best]) == 1 and all(above) and len(above) == len(readings[best]) > 1:
        index -= 1
    elif layout.suffices(known[best]):
        return index, delimiter, readings[best]
    names = max((readings[index, delimiter] for delimiter in delimiters), key=len)
    raise layout.not_found(file.name, names)


def _rows(
    lines: Iterator[tuple[int, str]], delimiter: str, width: int
) -> Iterator[tuple[int, list[str]] | Rejected]:
    """Parse rows. After a broken one, go on from its second line, so that a stray quote loses one row."""
    again: deque[tuple[int, str]] = deque()
    taken: list[tuple[int, str]] = []

    def one_row() -> Iterator[str]:
        size = 0
        while size <= MAX_RECORD_CHARACTERS and (item := again.popleft() if again else next(lines, None)):
            taken.append(item)
            size += len(item[1])
            yield item[1]

    while True:
        taken.clear()
        try:
            cells = next(
                csv.reader(one_row(), delimiter=delimiter, skipinitialspace=width > 1, strict=True), None
            )
            problem = None
        except csv.Error as error:
            cells, problem = None, str(error)
        if not taken:
            return
        number, first = taken[0]
        if len(first) > MAX_RECORD_CHARACTERS:
            yield too_long(number)
        elif cells is not None:
            yield number, cells
            continue
        elif width == 1 or (delimiter == "\t" and first.count("\t") == width - 1):
            # Much TSV is written without quoting, and then a text may open with a quotation.
            yield number, first.rstrip("\n").split(delimiter)
        else:
            yield Rejected(number, "broken quoting", f"{problem}: {first.strip()[:80]}")
        again.extendleft(reversed(taken[1:]))
