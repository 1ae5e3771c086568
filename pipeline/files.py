"""Reading and writing through Beam's file systems, so that a path may also be gs://, s3:// or hdfs://."""

import contextlib
import glob
import json
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq
from apache_beam.io.filesystem import BeamIOError, CompressionTypes
from apache_beam.io.filesystems import FileSystems

from ..common import InputError

join = FileSystems.join


def is_remote(path: str) -> bool:
    return "://" in path


def location(folder: str | os.PathLike[str]) -> str:
    """A folder's name as any worker can use it."""
    name = os.fspath(folder)
    name = name if is_remote(name) else str(Path(name).expanduser().absolute())
    try:
        name.encode()
        FileSystems.get_filesystem(name)
    except UnicodeEncodeError:
        raise InputError(
            f"Beam cannot pass on the path {name!r}, which this locale does not decode. "
            "Set PYTHONUTF8=1, or choose a folder with a plain name."
        ) from None
    except (ValueError, BeamIOError) as error:
        raise InputError(f"Beam has no file system for {name}: {error}") from error
    return name


def base_name(path: str) -> str:
    return FileSystems.split(path)[1]


def open_file(path: str) -> BinaryIO:
    """The file's bytes as they are stored, whatever its extension."""
    return FileSystems.open(path, compression_type=CompressionTypes.UNCOMPRESSED)


@contextlib.contextmanager
def create_file(path: str) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all, even if a runner does the same work twice at once."""
    partial = join(FileSystems.split(path)[0], f".{uuid.uuid4().hex}.partial")
    with FileSystems.create(partial, compression_type=CompressionTypes.UNCOMPRESSED) as file:
        yield file
    FileSystems.rename([partial], [path])


def copy_file(source: str, target: str) -> str:
    with open_file(source) as original, create_file(target) as copy:
        shutil.copyfileobj(original, copy)
    return target


def read_json(path: str) -> Any:
    with open_file(path) as file:
        return json.loads(file.read())


def write_json(content: Any, path: str) -> None:
    with create_file(path) as file:
        file.write(json.dumps(content).encode())


def read_table(path: str, columns: Sequence[str] | None = None) -> pa.Table:
    with open_file(path) as file:
        return pq.ParquetFile(file).read(columns, use_threads=False)


def write_parquet(table: pa.Table, file: BinaryIO) -> None:
    """The bytes depend on the rows alone, and not on the pieces that the table was joined from."""
    pq.write_table(table.combine_chunks(), file, compression="zstd", write_page_checksum=True)


def write_table(table: pa.Table, path: str) -> str:
    with create_file(path) as file:
        write_parquet(table, file)
    return path


def list_tables(folder: str, stage: str) -> list[str]:
    """The finished files of a stage, in order."""
    return sorted(path for path in _list(join(folder, stage)) if path.endswith(".parquet"))


def existing(paths: Sequence[str]) -> set[str]:
    """Those of one folder's files that are there, found with a single listing."""
    return set(_list(FileSystems.split(paths[0])[0])).intersection(paths) if paths else set()


def _list(folder: str) -> list[str]:
    if not is_remote(folder):
        return [str(path) for path in Path(folder).glob("*")]
    return [file.path for file in FileSystems.match([join(glob.escape(folder), "*")])[0].metadata_list]


def remove(folder: str) -> None:
    """Delete a working folder, if it is there."""
    if not is_remote(folder):
        shutil.rmtree(folder, ignore_errors=True)
        return
    with contextlib.suppress(BeamIOError):
        FileSystems.delete([join(folder, "")])
