"""Finds the published graphs among files, folders and archives, and reads those of one kind."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import IO, Any, NamedTuple

from ..common import InputError
from ..eg import UNTYPED
from ..eg.listed import Listed
from .companion import Companion
from .import_options import COMPANION_FILE, GLOBAL, LOCAL, UNTYPED_FILE, ImportOptions
from .manifest import EXAMPLES, Tally, tally
from .parsed_corpus import is_corpus_name
from .progress import OnProgress, Progress
from .sim_reader import NoSectionError, Notes, read_sim_file, section_key
from .streams import decompressed, is_archive, members, reading_errors, split_compression, utf8_name

_GLOBAL_SECTION = re.compile(r"local|global|iter \d+")


class _File(NamedTuple):
    path: Path
    named: bool


class _Kind:
    """The graphs whose files have one suffix. Local and global scores are never mixed."""

    def __init__(self, suffix: str) -> None:
        self.suffix, self.notes = suffix, Notes()
        self.names: list[str] = []
        self.graphs: dict[str, Listed] = {}
        self.sources: dict[str, str] = {}
        self.fault: NoSectionError | None = None


class PublishedFiles:
    """Reads its inputs once, since an archive cannot be listed without reading all of it.

    Attributes:
        graphs: By the name of the type pair.
        corpora: The files and archives that may hold a parsed corpus.
        inputs, ignored: As a build's manifest has them.
    """

    def __init__(self, paths: Sequence[str], options: ImportOptions, progress: OnProgress | None) -> None:
        self._options = options
        is_local = options.section and not _GLOBAL_SECTION.fullmatch(section_key(options.section))
        suffixes = [options.suffix] if options.suffix else [LOCAL, GLOBAL] if is_local else [GLOBAL, LOCAL]
        self._kinds = [_Kind(suffix) for suffix in suffixes]
        self._untyped = _Kind(UNTYPED_FILE)
        self.companion: Companion | None = None
        self.corpora: dict[Path, None] = {}
        self.inputs: list[dict[str, Any]] = []
        self.ignored: dict[str, Tally] = {}

        files = sorted(_files(paths), key=lambda file: (self._kind(*file) is not self._kinds[0], file.path))
        self._progress, self._done = progress or (lambda _: None), 0
        self._total = sum(file.path.stat().st_size for file in files)
        for file in files:
            self._read_file(file)
        chosen = next((kind for kind in self._kinds if kind.names), self._kinds[0])
        if chosen.fault:
            raise chosen.fault
        for kind in self._kinds:
            if kind is not chosen and kind.names:
                reason = f"{kind.suffix} beside {chosen.suffix} (--suffix chooses)"
                tally(self.ignored, reason, kind.names[:EXAMPLES], len(kind.names))
        self.suffix, self.notes, self.graphs = chosen.suffix, chosen.notes, chosen.graphs
        if self._untyped.graphs:
            self.graphs[UNTYPED] = self._untyped.graphs.popitem()[1]._replace(name=UNTYPED)
            self.notes.add(self._untyped.notes)
        if self.companion:
            self._restore(self.companion)
        if self.graphs and (named := [f.path for f in files if f.named and is_corpus_name(f.path.name)]):
            raise InputError(
                f"{named[0]} is a parsed corpus, and other inputs are graphs. Import one kind at a time."
            )

    def _restore(self, companion: Companion) -> None:
        """Give an export's graphs their own names, and bring back those that had no edges to write."""
        for name, written in companion.files.items():
            if written in self.graphs:
                self.graphs[name] = self.graphs.pop(written)._replace(name=name)
            else:
                tally(self.notes.warnings, f"listed in {COMPANION_FILE}, but not found", [written])
        for name in companion.frequencies.keys() - companion.files.keys() - self.graphs.keys():
            self.graphs[name] = Listed.without_edges(name)

    def _kind(self, path: PurePath, named: bool) -> _Kind | None:
        """A file that is named is a graph whatever it is called, unless it is known to be something else."""
        name = split_compression(path.name)[0].lower()
        for kind in (self._untyped, *self._kinds):
            if name.endswith(kind.suffix.lower()):
                return kind
        is_other = name.endswith((LOCAL, GLOBAL, "_rels.txt", COMPANION_FILE)) or is_corpus_name(name)
        return self._kinds[0] if named and not is_other else None

    def _read_file(self, file: _File) -> None:
        name, size = utf8_name(str(file.path)), file.path.stat().st_size
        with reading_errors(name), file.path.open("rb") as stored:
            self._stored = stored
            inside = file.named and is_archive(name)
            used = [
                self._read(member, content, file, named=file.named and not inside)
                for member, content in (members(stored, name) if inside else [(name, stored)])
                if not PurePath(member).name.startswith("._")
            ]
        self._done += size
        if any(used):
            self.inputs.append({"file": name, "bytes": size, "sha256": None})

    def _read(self, name: str, stored: IO[bytes], file: _File, named: bool) -> bool:
        path, compression = PurePath(name), split_compression(name)[1]
        if split_compression(path.name)[0] == COMPANION_FILE:
            if self.companion:
                raise InputError(f"{name} belongs to a second export. Import one at a time.")
            with decompressed(stored, compression) as binary:
                self.companion = Companion.parse(binary.read(), name)
            return True
        kind = self._kind(path, named)
        if kind is None:
            if is_corpus_name(name):
                self.corpora[file.path] = None
            tally(
                self.ignored, "an archive that was not named" if is_archive(name) else "not a graph", [name]
            )
            return False
        kind.names.append(name)
        is_second_choice = kind in self._kinds[1:]
        if kind.fault or (is_second_choice and self._kinds[0].names):
            return False
        if kind is self._kinds[0]:
            for other in self._kinds[1:]:
                other.graphs.clear()
        try:
            with decompressed(stored, compression) as binary:
                listed = read_sim_file(binary, name, self._options, kind.notes, self._report)
        except NoSectionError as error:
            if not is_second_choice:
                raise
            # The kind that has the section may come later in the archive.
            kind.fault = error
            return False
        if listed is None:
            tally(self.ignored, "empty", [name])
        elif listed.name in kind.graphs:
            raise InputError(
                f"{kind.sources[listed.name]} and {name} both hold the graph of {listed.name}. "
                "Leave one of them out."
            )
        else:
            kind.graphs[listed.name], kind.sources[listed.name] = listed, name
        return True

    def _report(self) -> None:
        self._progress(Progress("Reading", self._done + self._stored.tell(), self._total))


def _files(paths: Sequence[str]) -> Iterator[_File]:
    """Each file once. In a folder, hidden files are passed over."""
    found: dict[Path, _File] = {}
    for name in paths:
        path = Path(name).expanduser()
        if name and path.is_dir():
            for inner in _walk(path):
                found.setdefault(inner.resolve(), _File(inner, False))
        elif path.is_file():
            found[path.resolve()] = _File(path, True)
        elif name and path.exists():
            raise InputError(f"{name} is a pipe or a device. Save it as a file first.")
        else:
            raise InputError(f"There is no file or folder {name}. Check the path.")
    return iter(found.values())


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be listed: {error.strerror}.")

    for root, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(root, name) for name in names if not name.startswith(".")):
            if path.is_file():
                yield path
            elif not path.exists():
                raise InputError(f"{path} is a link to nothing. Repair it or remove it.")
