"""Triples as input: the output of `extract`, or a table from another extractor.

Rows pass as Arrow columns, and Python sees each distinct value of a batch once.
"""

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator
from operator import attrgetter
from pathlib import PurePath
from typing import Any, get_args

import numpy as np
import pyarrow as pa

from ..common import InputError
from ..eg import THING, Predicate, Stance, Triple, triple_table
from .arrow import pc
from .fields import Layout, NoTextFieldError, TripleLayout, as_text
from .formats import parquet_batches, read_records
from .inputs import InputFile
from .iso_dates import AmbiguousDateError, iso_date
from .parsed_corpus import NameTypes
from .read_options import ReadOptions
from .records import TOO_LONG, Record, Rejected
from .spacy_parser import DEFAULT_PARSER
from .triple_parts import LONGEST_PART, Predicates, argument_parts, truth, type_name

_SCHEMA = triple_table([]).schema
_PARQUET_ROWS = 100_000
_TEXT_ROWS = 20_000
_RECORDS_LOOKED_AT = 100
_FLAGS = ("negated", "asserted", "subject_named", "object_named")
_KEYS = ("subject_key", "object_key")
_OPTIONAL = ("time", "speaker", "date", "source")


def holds_triples(file: InputFile, options: ReadOptions) -> bool:
    """Whether a file has fields for a subject, a predicate and an object, and none for an article's text."""
    if file.format == "parsed":
        return True
    if options.text_field is not None or file.format not in ("jsonl", "json", "csv", "tsv", "parquet"):
        return False
    # A file that cannot be read is left to the reader of articles, which says why.
    with contextlib.suppress(InputError):
        if records := list(itertools.islice(read_records(file, options, TripleLayout()), _RECORDS_LOOKED_AT)):
            return any(isinstance(record, Record) for record in records)
        # A header without rows shows its kind by being refused as one of articles. An empty file has none.
        try:
            next(read_records(file, options, Layout()), None)
        except NoTextFieldError:
            return True
    return False


def read_triple_tables(
    file: InputFile, options: ReadOptions, parser: str = DEFAULT_PARSER
) -> Iterator[pa.Table | Rejected]:
    """A file's triples in order, in batches with the schema of `triple_table`, and its bad rows.

    A row with all that `extract` gives is kept as it is. Any other has its predicate normalised, for which
    `parser` is loaded unless it is in the published notation, and the rest filled in.
    """
    for batch in _batches(file, options, parser):
        if isinstance(batch, Rejected):
            yield batch
            continue
        rows = _Rows(batch)
        rows.check()
        is_complete = _is_complete(rows.table)
        complete, rows.table = rows.table.filter(is_complete), rows.table.filter(pc.invert(is_complete))
        parts = [_typed(complete)]
        if len(rows.table):
            parts.append(_typed(_completed(rows, file, parser)))
        table = pa.concat_tables(parts)
        table = table.sort_by("line") if all(map(len, parts)) and len(parts) > 1 else table
        yield from sorted(rows.rejected)
        if len(table):
            yield _with_iso_dates(table, file, options).drop_columns("line")


def _batches(file: InputFile, options: ReadOptions, parser: str) -> Iterator[pa.Table | Rejected]:
    """Tables with every field of a triple as text or null, and the `line`."""
    if file.format == "parquet":
        start = 1
        for table in parquet_batches(file, options, TripleLayout(), _PARQUET_ROWS):
            absent = pa.nulls(len(table), pa.string())
            columns = {
                name: _texts(table[name]) if name in table.column_names else absent for name in Triple._fields
            }
            columns |= _with_empty_keys(columns, table.column_names)
            yield pa.table(columns | {"line": np.arange(start, start + len(table))})
            start += len(table)
        return
    items, name_types = read_records(file, options, TripleLayout()), NameTypes(parser)
    while batch := list(itertools.islice(items, _TEXT_ROWS)):
        yield from (item for item in batch if isinstance(item, Rejected))
        records = [item for item in batch if isinstance(item, Record)]
        if file.format == "parsed":
            name_types.fill_in(records)
        columns = {
            name: pa.array([as_text(record.parts.get(name)) for record in records], pa.string())
            for name in Triple._fields
        }
        columns |= _with_empty_keys(columns, [key for key in _KEYS if any(key in r.parts for r in records)])
        yield pa.table(columns | {"line": pa.array([record.line for record in records], pa.int64())})


def _with_empty_keys(columns: dict[str, pa.Array], present: list[str]) -> dict[str, pa.Array]:
    """The `present` keys, with "" for what names nothing, such as a clause, and null for what is not given.

    A table cannot tell these apart, so an empty cell is "" where the row has the other key or its `_named`.
    """
    keys = {}
    for key, other in (_KEYS, _KEYS[::-1]):
        if key in present:
            is_meant = pc.or_(columns[other].is_valid(), columns[key.replace("key", "named")].is_valid())
            keys[key] = pc.if_else(is_meant, columns[key].fill_null(""), columns[key])
    return keys


def _texts(column: pa.ChunkedArray) -> pa.Array:
    if pa.types.is_nested(column.type) or pa.types.is_floating(column.type):
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    texts = pc.utf8_trim_whitespace(column.cast(pa.string()).combine_chunks())
    is_empty = pc.equal(texts, "")
    return pc.if_else(is_empty, None, texts) if pc.any(is_empty).as_py() else texts


class _Rows:
    """A batch that loses its bad rows."""

    def __init__(self, table: pa.Table) -> None:
        self.table = table
        self.rejected: list[Rejected] = []

    def check(self) -> None:
        for part in TripleLayout.required:
            self.reject(self.table[part].is_null(), TripleLayout.lacking, f"the {part} is empty")
        for name in _FLAGS:
            flags = _each(self.table[name], truth, pa.bool_())
            unread = pc.and_(flags.is_null(), self.table[name].is_valid())
            written = self.table[name]
            self.table = _replaced(self.table, name, flags)
            self.reject(unread, "not true or false", name, written)

    def reject(self, bad: Any, reason: str, detail: str, values: Any = None) -> None:
        lines = self.table["line"].filter(bad).to_pylist()
        if not lines:
            return
        shown = [""] * len(lines) if values is None else [f": {v!s:.80}" for v in values.filter(bad)]
        self.rejected += [
            Rejected(line, reason, detail + value) for line, value in zip(lines, shown, strict=True)
        ]
        self.table = self.table.filter(pc.invert(bad))


def _is_complete(table: pa.Table) -> Any:
    """The rows that have what only an extractor can give, and in its form."""
    tests = [
        *(table[name].is_valid() for name in (*_FLAGS, *_KEYS)),
        *(_each(table[f"{side}_type"], _is_type, pa.bool_()) for side in ("subject", "object")),
        pc.is_in(table["stance"], pa.array(get_args(Stance))),
        _each(table["relation"], Predicate.is_notation, pa.bool_()),
    ]
    return functools.reduce(pc.and_, tests).fill_null(False)


def _is_type(written: str) -> bool:
    return type_name(written) == written


def _completed(rows: _Rows, file: InputFile, parser: str) -> pa.Table:
    for part in TripleLayout.required:
        too_long = pc.greater(pc.utf8_length(rows.table[part]), LONGEST_PART)
        rows.reject(too_long, TOO_LONG, f"the {part} may have {LONGEST_PART:,} characters")
    written = rows.table["predicate"].unique()
    found = _predicates(parser).read(written.to_pylist())
    understood = written.filter(pa.array([parts is not None for parts in found], pa.bool_()))
    unread = pc.invert(pc.is_in(rows.table["predicate"], understood))
    rows.reject(unread, "predicate not understood", "predicate", rows.table["predicate"])
    table = rows.table
    if not len(table):
        return table
    predicate = _columns([parts for parts in found if parts], pc.index_in(table["predicate"], understood))

    columns = {name: table[name] for name in table.column_names}
    sides = [_argument(table, side) for side in ("subject", "object")]
    for side, slot, own, other in (("subject", "first", *sides), ("object", "second", *sides[::-1])):
        argument = {name: pc.if_else(predicate["swapped"], other[name], own[name]) for name in own}
        kinds = (argument.pop("_type"), predicate[f"{slot}_type"].cast(pa.string()), argument.pop("guess"))
        columns |= {side + ending: values for ending, values in argument.items()}
        columns[f"{side}_type"] = _each(pc.coalesce(*kinds), type_name, pa.string()).fill_null(THING)

    is_fact = pc.equal(predicate["stance"], "fact")
    stated = pc.coalesce(_each(table["stance"], _stance, pa.string()), predicate["stance"])
    asserted = pc.and_(is_fact, pc.coalesce(table["asserted"], pc.equal(stated, "fact")))
    reason = pc.if_else(is_fact, stated, predicate["stance"])
    place = pc.binary_join_element_wise(PurePath(file.name).name, table["line"].cast(pa.string()), ":")
    columns |= {
        "predicate": predicate["phrase"],
        "relation": predicate["relation"],
        "predicate_text": pc.coalesce(table["predicate_text"], table["predicate"]),
        "negated": pc.or_(table["negated"].fill_null(False), predicate["negated"]),
        "asserted": asserted,
        "stance": pc.if_else(asserted, "fact", pc.if_else(pc.equal(reason, "fact"), "possible", reason)),
        "rule": table["rule"].fill_null("table"),
        "article": pc.coalesce(table["article"], place),
    }
    return pa.table(columns)


@functools.cache
def _predicates(parser: str) -> Predicates:
    return Predicates(parser)


def _stance(written: str) -> str | None:
    return written.lower() if written.lower() in get_args(Stance) else None


def _argument(table: pa.Table, side: str) -> dict[str, Any]:
    """One side's columns, by the ending of their names, and a `guess` at its type."""
    encoded = table[side].combine_chunks().dictionary_encode()
    read = _columns([argument_parts(phrase) for phrase in encoded.dictionary.to_pylist()], encoded.indices)
    return {
        "": table[side],
        "_text": pc.coalesce(table[f"{side}_text"], table[side]),
        "_key": pc.coalesce(table[f"{side}_key"], read["key"]),
        "_named": pc.coalesce(table[f"{side}_named"], read["named"]),
        "_type": table[f"{side}_type"],
        "guess": read["type"],
    }


def _typed(table: pa.Table) -> pa.Table:
    """The table with the types of a triple's fields, and with nulls only where a triple may have them."""
    columns = {name: table[name] for name in table.column_names}
    columns["position"] = _each(table["position"], _position, pa.int32()).fill_null(0)
    for field in _SCHEMA:
        if field.type == pa.string() and field.name not in _OPTIONAL:
            columns[field.name] = columns[field.name].fill_null("")
    return pa.table(columns, schema=_SCHEMA.append(pa.field("line", pa.int64())))


def _position(written: str) -> int | None:
    return int(written) if written.isdecimal() and len(written) < 10 else None


def _with_iso_dates(table: pa.Table, file: InputFile, options: ReadOptions) -> pa.Table:
    try:
        dates = _each(table["date"], lambda written: iso_date(written, options.date_order), pa.string())
    except AmbiguousDateError as error:
        line = table["line"][pc.index(table["date"], error.args[0]).as_py()].as_py()
        raise error.at(file.name, line) from None
    return _replaced(table, "date", dates)


def _each(column: Any, function: Callable[[str], Any], kind: pa.DataType) -> pa.Array:
    """The function of each value, worked out once for each distinct one. Nulls stay."""
    distinct = column.unique().drop_null()
    results = pa.array([function(value) for value in distinct.to_pylist()], kind)
    return results.take(pc.index_in(column, distinct))


def _columns(distinct: list[Any], places: Any) -> dict[str, Any]:
    """Named tuples as columns, with a row for each of the places among them."""
    fields = distinct[0]._fields
    return {name: pa.array(list(map(attrgetter(name), distinct))).take(places) for name in fields}


def _replaced(table: pa.Table, name: str, column: Any) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, column)
