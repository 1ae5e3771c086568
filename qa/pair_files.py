"""Premises and hypotheses from JSON Lines or a table."""

import csv
import json
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from ..common import InputError, QueryError
from .reader import Query

Pair = tuple[Query, Query]

_FIELDS = ("premise", "hypothesis")
_HEADER_WITHIN_LINES = 30


def read_pairs(lines: Iterable[str], name: str) -> Iterator[Pair | QueryError]:
    """A pair, or what is wrong with it, for each record. Empty lines are not records."""
    rest = iter(lines)
    head = list(islice(rest, _HEADER_WITHIN_LINES))
    text = "".join(head).strip()
    if not text:
        return
    if text.startswith("[") and text[1:].lstrip().startswith("{"):
        yield from map(_pair, _array("".join([*head, *rest]), name))
        return
    for above, line in enumerate(head):
        if line.lstrip().startswith("{"):
            yield from (_json_line(line) for line in chain(head, rest) if line.strip())
            return
        for delimiter in "\t,;|":
            header = [
                cell.strip().lower() for cell in next(csv.reader([line[:10_000]], delimiter=delimiter), [])
            ]
            if set(_FIELDS) <= set(header):
                yield from _rows(chain(head[above + 1 :], rest), delimiter, header)
                return
    # Without a header the order of the columns would be a guess: Levy/Holt's files put the hypothesis first.
    raise InputError(
        f"{name} has no fields named premise and hypothesis. Give JSON Lines with those fields, or a table "
        "with a header that names them."
    )


def _array(text: str, name: str) -> list[Any]:
    try:
        return json.loads(text)
    except ValueError as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error


def _json_line(line: str) -> Pair | QueryError:
    try:
        return _pair(json.loads(line))
    except (ValueError, RecursionError) as error:
        return QueryError(f"The line is not JSON: {error}.")


def _pair(record: Any) -> Pair | QueryError:
    fields = {key.strip().lower(): value for key, value in record.items()} if isinstance(record, dict) else {}
    if missing := [name for name in _FIELDS if name not in fields]:
        return QueryError(f"The record has no {' and no '.join(missing)}.")
    return fields["premise"], fields["hypothesis"]


def _rows(lines: Iterator[str], delimiter: str, header: list[str]) -> Iterator[Pair | QueryError]:
    # A statement has no line breaks, so each line is read alone, and a stray quote cannot swallow the next.
    for line in lines:
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error as error:
            yield QueryError(f"The row cannot be read: {error}.")
            continue
        if any(cell.strip() for cell in cells[len(header) :]):
            yield QueryError(f"The row has {len(cells)} cells, and the header has {len(header)}.")
        elif any(cell.strip() for cell in cells):
            yield _pair(dict(zip(header, cells, strict=False)))
