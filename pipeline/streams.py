"""The bytes inside compressed files and archives, and the errors of reading them. Beam is not needed."""

import bz2
import contextlib
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import PurePath
from typing import IO, Any

import pyarrow as pa

from ..common import InputError
from .read_options import COMPRESSIONS

_ARCHIVE = re.compile(r"\.(tar|tgz|zip)$", re.IGNORECASE)


def split_compression(name: str) -> tuple[str, str | None]:
    """
    >>> split_compression("news.json.gz"), split_compression("graphs.tgz")
    (('news.json', '.gz'), ('graphs.tar', '.gz'))
    """
    suffix = PurePath(name).suffix.lower()
    if suffix == ".tgz":
        return f"{name[:-4]}.tar", ".gz"
    return (name[: -len(suffix)], suffix) if suffix in COMPRESSIONS else (name, None)


def is_archive(name: str) -> bool:
    return _ARCHIVE.search(split_compression(name)[0]) is not None


def decompressed(stored: IO[bytes], compression: str | None) -> Any:
    if compression is None:
        return contextlib.nullcontext(stored)
    if compression in (".zst", ".zstd"):
        # Arrow's reader takes windows of up to 128 MiB, and reports a file that was cut short.
        return pa.CompressedInputStream(stored, "zstd")
    return {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}[compression](stored, "rb")


def members(stored: IO[bytes], name: str) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and stored bytes of each file in an archive, to be read in turn. Nothing is unpacked."""
    plain_name, compression = split_compression(name)
    with decompressed(stored, compression) as binary:
        if plain_name.lower().endswith(".zip"):
            with zipfile.ZipFile(binary) as zipped:
                for entry in zipped.infolist():
                    if not entry.is_dir():
                        with zipped.open(entry) as content:
                            yield f"{name}/{entry.filename}", content
            return
        with tarfile.open(fileobj=binary, mode="r|", bufsize=1 << 16) as archive:
            for member in archive:
                if member.isfile() and (content := archive.extractfile(member)):
                    yield (
                        utf8_name(f"{name}/{member.name.removeprefix('./')}"),
                        io.BufferedReader(_Forward(content)),
                    )
        # A compressed file's checksum comes after the end of the archive.
        while binary.read(1 << 16):
            pass


class _Forward(io.RawIOBase):
    """A member of a streamed tar archive, which itself fails when it is asked whether it can seek."""

    def __init__(self, member: Any) -> None:
        self._member = member

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._member.readinto(buffer)


def utf8_name(path: str) -> str:
    """A file's name need not be valid UTF-8, but JSON and Parquet must be."""
    return path.encode("utf-8", "backslashreplace").decode("utf-8")


@contextlib.contextmanager
def reading_errors(name: str) -> Iterator[None]:
    """What goes wrong while a file's bytes are read becomes an error that names it."""
    try:
        yield
    except (PermissionError, FileNotFoundError) as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}.") from error
    except (
        OSError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        pa.ArrowInvalid,
        tarfile.TarError,
        zipfile.BadZipFile,
    ) as error:
        raise InputError(
            f"{name} is damaged, or is not what its name says ({error}). Replace it or leave it out."
        ) from error
