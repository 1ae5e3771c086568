"""From a stored file of any format to its records."""

import bz2
import contextlib
import gzip
import io
import itertools
import lzma
import zlib
from pathlib import PurePath
from typing import IO, Any, TextIO

import pyarrow as pa
import pyarrow.parquet as pq

from ..common import InputError
from .fields import NoTextFieldError, choose_fields
from .files import open_file
from .inputs import InputFile
from .json_records import json_records
from .read_options import MAX_ARTICLE_CHARACTERS, MAX_RECORD_CHARACTERS, ReadOptions
from .records import TOO_LONG, Record, Records, Rejected, numbered_lines, too_long
from .table_records import table_records


def read_records(file: InputFile, options: ReadOptions) -> Records:
    """Every record of a file, in order. A fault in one record rejects it; a fault in the file is an error."""
    try:
        with open_file(file.path) as stored, _decompressed(stored, file.compression) as binary:
            if file.format == "parquet":
                yield from _parquet(io.BytesIO(binary.read()) if file.compression else binary, file, options)
                return
            text = io.TextIOWrapper(binary, options.encoding)
            if file.format == "text":
                yield from _whole_text(text, file)
            elif file.format == "lines":
                yield from _text_lines(text)
            elif file.format in ("json", "jsonl"):
                yield from json_records(text, file, options)
            else:
                yield from table_records(text, file, options)
    except UnicodeError as error:
        nearby = ""
        if isinstance(error, UnicodeDecodeError):
            nearby = f" (see {error.object[max(error.start - 20, 0) : error.end + 20]!r})"
        raise InputError(
            f"{file.name} is not {options.encoding} text{nearby}. Name its encoding with --encoding: "
            "files from Windows are often cp1252 or utf-16."
        ) from error
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(f"{file.name} cannot be opened: {error.strerror}.") from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError, pa.ArrowInvalid) as error:
        raise InputError(
            f"{file.name} is damaged, or is not what its name says ({error}). Replace it or leave it out."
        ) from error


def _decompressed(stored: IO[bytes], compression: str | None) -> Any:
    if compression is None:
        return contextlib.nullcontext(stored)
    if compression in (".zst", ".zstd"):
        # Arrow's reader takes windows of up to 128 MiB, and reports a file that was cut short.
        return pa.CompressedInputStream(stored, "zstd")
    return {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}[compression](stored, "rb")


def _whole_text(text: TextIO, file: InputFile) -> Records:
    content = text.read(MAX_ARTICLE_CHARACTERS + 1)
    if len(content) > MAX_ARTICLE_CHARACTERS:
        advice = "if it has an article on each line, pass --format lines"
        yield Rejected(
            1,
            TOO_LONG,
            f"a text file is one article of at most {MAX_ARTICLE_CHARACTERS:,} characters; {advice}",
        )
    else:
        yield Record(1, {"text": content.removeprefix("\ufeff"), "id": PurePath(file.name).name})


def _text_lines(text: TextIO) -> Records:
    for number, line in numbered_lines(text):
        if line.strip():
            yield too_long(number) if len(line) > MAX_RECORD_CHARACTERS else Record(number, {"text": line})


def _parquet(binary: IO[bytes], file: InputFile, options: ReadOptions) -> Records:
    parquet = pq.ParquetFile(binary, page_checksum_verification=True)
    names = tuple(pa.Table.from_batches([], parquet.schema_arrow).flatten().column_names)
    fields = choose_fields(file.name, names, options.text_field)
    if "text" not in fields:
        raise NoTextFieldError.among(file.name, names, options.text_field)
    numbers = itertools.count(1)
    for batch in parquet.iter_batches(
        500, columns=[names[position] for position in fields.values()], use_threads=False
    ):
        table = pa.Table.from_batches([batch]).flatten()
        columns = [_python_values(table[names[position]], options) for position in fields.values()]
        for values in zip(*columns, strict=True):
            yield Record(next(numbers), dict(zip(fields, values, strict=True)))


def _python_values(column: pa.ChunkedArray, options: ReadOptions) -> list[Any]:
    if pa.types.is_timestamp(column.type):
        # Nanoseconds do not fit Python's datetime.
        column = column.cast(pa.string())
    return [
        value.decode(options.encoding) if isinstance(value, bytes) else value for value in column.to_pylist()
    ]
