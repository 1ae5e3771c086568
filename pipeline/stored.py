"""A finished build, opened for reading. Nothing here writes, or imports Beam or spaCy."""

import hashlib
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common import BuildError
from .manifest import ARTICLES, SENTENCES, SET_ASIDE, TRIPLES, damaged, read_manifest

if TYPE_CHECKING:
    from pyarrow.dataset import Dataset

    from ..eg import Graph


class Build:
    """The facts of one corpus and the graph learned from it."""

    def __init__(self, path: Path, manifest: dict[str, Any]) -> None:
        self.path, self.manifest = path, manifest

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Build":
        """Open a build, checking that each of its files is there and has its size."""
        folder = Path(path).expanduser()
        while True:
            build = cls(folder.absolute(), read_manifest(folder))
            try:
                build._check_sizes()
            except BuildError:
                if not build._was_replaced():
                    raise
            else:
                return build

    @property
    def counts(self) -> dict[str, int]:
        """The numbers of records, articles, sentences, triples, predicates and edges."""
        return self.manifest["counts"]

    @property
    def lang(self) -> str:
        """The code of its language."""
        return self.manifest["settings"]["lang"]

    @property
    def size(self) -> int:
        """In bytes."""
        return self.size_of("")

    def size_of(self, folder: str) -> int:
        return sum(file["bytes"] for name, file in self.manifest["files"].items() if name.startswith(folder))

    @property
    def is_from_triples(self) -> bool:
        """Whether it was given its triples, and so has no articles."""
        return not self.counts["articles"]

    @property
    def is_imported(self) -> bool:
        """Whether it is a graph that was read from published files, and so has no facts."""
        return "imported" in self.manifest

    def files(self, table: str) -> list[str]:
        """The paths of a table's Parquet files, in order."""
        return [str(self.path / name) for name in self._check_sizes(table)]

    @cached_property
    def graph(self) -> "Graph":
        from ..eg import Graph

        self._check_sizes(self.manifest["graph"])
        return Graph.open(self.path / self.manifest["graph"])

    def triples(self) -> "Dataset":
        """A row for each triple, with the fields of `Triple`, in the order of the corpus."""
        return self._dataset(TRIPLES)

    def sentences(self) -> "Dataset":
        """The `article`, `position`, `text`, `resolved`, `names`, `date` and `source` of each sentence."""
        return self._dataset(SENTENCES)

    def fact_index(self) -> Path:
        """The folder of the index in which facts and sentences are looked up."""
        self._require_facts()
        if "index" not in self.manifest:
            raise BuildError(f"The build in {self.path} has no index of its facts. Build it again.")
        names = self._check_sizes("index-")
        return self.path / names[0].partition("/")[0]

    def articles(self) -> "Dataset":
        """A row for each article, with the fields of `Article`, and its `file`, `line` and `digest`."""
        return self._dataset(ARTICLES)

    def set_aside(self) -> "Dataset":
        """The `file`, `line`, `reason` and `detail` of each record that was dropped; a copy's `digest`."""
        return self._dataset(SET_ASIDE)

    def verify(self, folder: str = "") -> None:
        """Read every file, or those of one folder, and raise `BuildError` unless it is as it was written."""
        for name in self._check_sizes(folder):
            expected = self.manifest["files"][name]
            try:
                with (self.path / name).open("rb") as file:
                    digest = hashlib.file_digest(file, "sha256").hexdigest()
            except OSError as error:
                raise self._fault(f"{name} cannot be read ({error.strerror})") from error
            if digest != expected["sha256"]:
                raise self._fault(f"{name} does not match its checksum")

    def _require_facts(self) -> None:
        if self.is_imported:
            raise BuildError(
                f"{self.path} is an imported graph, and has no facts or articles. "
                "Name a build of articles with -b, and this one with --graph."
            )

    def _dataset(self, table: str) -> "Dataset":
        import pyarrow as pa
        import pyarrow.dataset as ds

        self._require_facts()
        paths = self.files(table)
        checked = ds.ParquetFragmentScanOptions(page_checksum_verification=True)
        try:
            return ds.dataset(paths, format=ds.ParquetFileFormat(default_fragment_scan_options=checked))
        except (OSError, pa.ArrowException) as error:
            raise self._fault(f"its {table} cannot be read ({error})") from error

    def _check_sizes(self, folder: str = "") -> list[str]:
        files = {name: file for name, file in self.manifest["files"].items() if name.startswith(folder)}
        for name, expected in files.items():
            try:
                size = (self.path / name).stat().st_size
            except FileNotFoundError:
                raise self._fault(f"{name} is missing") from None
            except OSError as error:
                raise self._fault(f"{name} cannot be read ({error.strerror})") from error
            if size != expected["bytes"]:
                raise self._fault(f"{name} has {size:,} bytes instead of {expected['bytes']:,}")
        return list(files)

    def _was_replaced(self) -> bool:
        return read_manifest(self.path) != self.manifest

    def _fault(self, cause: str) -> BuildError:
        if self._was_replaced():
            return BuildError(f"The build in {self.path} was replaced after it was opened. Open it again.")
        return damaged(self.path, cause)
