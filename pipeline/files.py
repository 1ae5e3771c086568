"""Reading and writing through Beam's file systems, so that a path may also be gs://, s3:// or hdfs://."""

import contextlib
import glob
import uuid
from collections.abc import Iterator, Sequence
from typing import BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq
from apache_beam.io.filesystem import CompressionTypes
from apache_beam.io.filesystems import FileSystems

join = FileSystems.join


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


def read_table(path: str, columns: Sequence[str] | None = None) -> pa.Table:
    with open_file(path) as file:
        return pq.ParquetFile(file).read(columns, use_threads=False)


def write_table(table: pa.Table, path: str) -> str:
    with create_file(path) as file:
        pq.write_table(table, file, compression="zstd", write_page_checksum=True)
    return path


def list_tables(folder: str, stage: str) -> list[str]:
    """The finished files of a stage, in order."""
    found = FileSystems.match([join(glob.escape(folder), stage, "*.parquet")])[0]
    return sorted(file.path for file in found.metadata_list)
