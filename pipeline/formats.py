"""From a stored file of any format to its records."""

import contextlib
import dataclasses
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from ..common import InputError, MissingExtraError
from .conllu import conllu_records
from .fields import Layout, choose_fields
from .files import open_file
from .inputs import InputFile
from .json_records import json_records
from .parsed_corpus import parsed_records
from .read_options import ReadOptions
from .records import Record, Records
from .streams import decompressed, reading_errors
from .table_records import table_records
from .text_records import line_records, whole_text_records

# Two characters in a row. In European encodings such bytes stand alone among ASCII letters.
_CHINESE_BYTES = re.compile(rb"(?:[\xb0-\xf7][\xa1-\xfe]){2}|(?:[\xa4-\xc6][\x40-\x7e\xa1-\xfe]){4}")


def read_records(file: InputFile, options: ReadOptions, layout: Layout) -> Records:
    """Every record of a file, in order. A fault in one record rejects it; a fault in the file is an error."""
    if file.format == "parquet":
        yield from _parquet_records(file, options, layout)
        return
    if file.format == "parsed":
        with _opened(dataclasses.replace(file, compression=None), options) as stored:
            yield from parsed_records(stored, file.name, options.encoding)
        return
    with _opened(file, options) as binary:
        if file.format in ("html", "warc"):
            yield from _web_records(binary, file)
            return
        text = io.TextIOWrapper(binary, options.encoding)
        if file.format == "text":
            yield from whole_text_records(text, file)
        elif file.format == "lines":
            yield from line_records(text)
        elif file.format == "conllu":
            yield from conllu_records(text, file.name)
        elif file.format in ("json", "jsonl"):
            yield from json_records(text, file, layout)
        else:
            yield from table_records(text, file, layout)


def parquet_batches(file: InputFile, options: ReadOptions, layout: Layout, rows: int) -> Iterator[pa.Table]:
    """The rows of a Parquet file, with a column for each part that it has."""
    with _opened(file, options) as binary:
        seekable = io.BytesIO(binary.read()) if file.compression else binary
        parquet = pq.ParquetFile(seekable, page_checksum_verification=True)
        names = tuple(pa.Table.from_batches([], parquet.schema_arrow).flatten().column_names)
        fields = choose_fields(file.name, names, layout)
        if not layout.suffices(fields):
            raise layout.not_found(file.name, names)
        columns = [names[position] for position in fields.values()]
        for batch in parquet.iter_batches(rows, columns=columns, use_threads=False):
            table = pa.Table.from_batches([batch]).flatten()
            yield pa.table([_plain(table[name], options) for name in columns], names=list(fields))


@contextlib.contextmanager
def _opened(file: InputFile, options: ReadOptions) -> Iterator[IO[bytes]]:
    """The file's bytes, decompressed. What goes wrong while they are read becomes an error that names it."""
    try:
        with (
            reading_errors(file.name),
            open_file(file.path) as stored,
            decompressed(stored, file.compression) as binary,
        ):
            yield binary
    except UnicodeError as error:
        nearby, advice = "", "files from Windows are often cp1252 or utf-16"
        if isinstance(error, UnicodeDecodeError):
            nearby = f" (see {error.object[max(error.start - 20, 0) : error.end + 20]!r})"
            if _CHINESE_BYTES.search(error.object, max(error.start - 4, 0), error.end + 40):
                advice = "for Chinese, try --encoding gb18030, or else big5"
        raise InputError(
            f"{file.name} is not {options.encoding} text{nearby}. "
            f"Name its encoding with --encoding: {advice}."
        ) from error


def _web_records(binary: IO[bytes], file: InputFile) -> Records:
    try:
        from .web_records import html_records, warc_records
    except ImportError as error:
        raise MissingExtraError(f"{file.name} needs the libraries for web pages ({error})", "web") from error
    return html_records(binary, file) if file.format == "html" else warc_records(binary)


def _parquet_records(file: InputFile, options: ReadOptions, layout: Layout) -> Records:
    rows = (row for table in parquet_batches(file, options, layout, 500) for row in table.to_pylist())
    return itertools.starmap(Record, enumerate(rows, 1))


def _plain(column: pa.ChunkedArray, options: ReadOptions) -> pa.ChunkedArray | pa.Array:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_timestamp(column.type):
        # Nanoseconds do not fit Python's datetime.
        return column.cast(pa.string())
    if column.type in (pa.binary(), pa.large_binary(), pa.binary_view()):
        texts = [value if value is None else value.decode(options.encoding) for value in column.to_pylist()]
        return pa.array(texts, pa.large_string())
    return column
