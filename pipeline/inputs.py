"""From the files, folders and globs that a user names to a list of files to read."""

import functools
import glob
import os
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath

from apache_beam.io.filesystem import BeamIOError
from apache_beam.io.filesystems import FileSystems

from ..common import InputError
from .files import is_remote
from .manifest import is_build
from .read_options import COMPRESSIONS, FORMATS, Format
from .streams import utf8_name

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_FORMAT_ADVICE = (
    "Postulate reads .jsonl, .json, .csv, .tsv, .parquet, .txt, .html, .warc and .conllu files, "
    "also as .gz, .bz2, .xz or .zst. For one of these under another name, pass --format."
)
_CONVERSIONS = {
    (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"): 'Save a spreadsheet as "CSV UTF-8" first.',
    (".docx", ".doc", ".odt", ".rtf", ".pages", ".pdf"): "Save each document as plain text (.txt) first.",
    (".zip", ".tar", ".tgz", ".tar.gz", ".7z", ".rar"): "Unpack an archive first, and name its folder.",
    (".mhtml", ".mht", ".webarchive"): 'Save a web page as "HTML only" instead.',
}
# What browsers add to a page's name for the folder of its images, scripts and advertisements.
_PAGE_FOLDER_ENDINGS = ("_files", ".files", "-Dateien", "_fichiers", "_archivos", "_arquivos", "_bestanden")
_ABOUT_THE_DATA = re.compile(
    r"(readme|licen[cs]e|copying|notice|changelog|requirements)(\.\w+)*", re.IGNORECASE
)


@dataclass(frozen=True)
class InputFile:
    """A file to read.

    Attributes:
        path: Where it is, from any working directory.
        name: What messages and the build call it: the path as the user wrote it.
        named: Whether the user named this very file, rather than a folder or a glob.
    """

    path: str
    name: str
    size: int
    format: Format
    compression: str | None
    named: bool


@dataclass(frozen=True)
class Listing:
    """The files to read in the order of their paths, and the names of those passed over, with the reason."""

    files: list[InputFile]
    ignored: dict[str, str]


def find_files(inputs: Inputs, file_format: Format | None = None) -> Listing:
    """List a corpus. A file that is named twice is read once, and an input without files is an error."""
    names = [os.fspath(name) for name in ([inputs] if isinstance(inputs, str | os.PathLike) else inputs)]
    if not names or not all(names):
        raise InputError("An input is missing or empty. Name a file, a folder or a glob.")
    files: dict[str, InputFile] = {}
    ignored: dict[str, str] = {}
    for name in sorted(names):
        passed_over: dict[str, str] = {}
        try:
            found = list(_files_of(name, file_format, passed_over))
        except (BeamIOError, ValueError) as error:
            raise InputError(f"{name} cannot be listed: {error}") from error
        if not found:
            raise InputError(f"{name} holds no file of articles. {_format_advice(passed_over)}")
        ignored |= passed_over
        files.update({file.path: file for file in found if file.named or file.path not in files})
    for file in files.values():
        ignored.pop(file.name, None)
    for file in _parts_of_pages(list(files.values())):
        ignored[files.pop(file.path).name] = "part of a saved page"
    return Listing([files[path] for path in sorted(files)], dict(sorted(ignored.items())))


def _format_advice(names: Collection[str]) -> str:
    for suffixes, conversion in _CONVERSIONS.items():
        if any(name.lower().endswith(suffixes) for name in names):
            return f"{conversion} {_FORMAT_ADVICE}"
    return _FORMAT_ADVICE


def _parts_of_pages(files: list[InputFile]) -> list[InputFile]:
    """What a browser saved beside one of these pages. Its frames would pass for articles."""
    pages = [PurePath(file.path) for file in files if file.format == "html"]
    folders = {page.with_name(page.stem + ending) for page in pages for ending in _PAGE_FOLDER_ENDINGS}
    if not folders:
        return []
    return [file for file in files if not file.named and not folders.isdisjoint(PurePath(file.path).parents)]


def _files_of(name: str, file_format: Format | None, ignored: dict[str, str]) -> Iterator[InputFile]:
    local = not is_remote(name)
    location = os.path.expanduser(name) if local else name  # noqa: PTH111
    if Path(location).is_file() if local else _is_remote_file(name):
        file = _describe(location, _match(glob.escape(location))[location], file_format, named=True)
        if file is None:
            raise InputError(f"The format of {name} is not known from its name. {_format_advice([name])}")
        yield file
        return
    if local and (name == "-" or (Path(location).exists() and not Path(location).is_dir())):
        raise InputError(
            f"{name} is a pipe or a device, which workers cannot share. Save it as a file first."
        )

    root, pattern = _split_glob(location, local)
    # To Beam, `**/` is at least one folder. To a shell it may be none.
    patterns = {pattern, pattern.replace("**/", ""), f"{pattern}/**"} if pattern else {"**"}
    sizes = {path: size for each in patterns for path, size in _match(glob.escape(root) + each).items()}
    if not sizes and pattern:
        problem = "No file matches" if glob.has_magic(pattern) else "There is no file or folder"
        raise InputError(f"{problem} {name}. Check the path.")

    @functools.cache
    def in_build(folders: tuple[str, ...]) -> bool:
        return is_build(Path(root, *folders)) or (bool(folders) and in_build(folders[:-1]))

    for path, size in sizes.items():
        parts = PurePath(path[len(root) :]).parts
        if any(part.startswith((".", "~$")) for part in parts) or (local and in_build(parts[:-1])):
            continue
        if _ABOUT_THE_DATA.fullmatch(parts[-1]):
            ignored[utf8_name(path)] = "describes the data"
        elif file := _describe(path, size, file_format, named=False):
            yield file
        else:
            ignored[utf8_name(path)] = "unknown format"


def _is_remote_file(url: str) -> bool:
    return not url.endswith("/") and FileSystems.exists(url)


def _split_glob(location: str, local: bool) -> tuple[str, str]:
    """The folder to search, with its separator, and the pattern below it.

    A folder that exists is taken as it is spelled, even "news [2024]".
    """
    if Path(location).is_dir() if local else not glob.has_magic(location):
        return FileSystems.join(location, ""), ""
    for separator in reversed(list(re.finditer(f"[/{re.escape(os.sep)}]", location))):
        root = location[: separator.end()]
        if Path(root).is_dir() if local else not glob.has_magic(root):
            return root, location[separator.end() :].rstrip("/")
    return "", location.rstrip("/")


def _match(pattern: str) -> dict[str, int]:
    return {file.path: file.size_in_bytes for file in FileSystems.match([pattern])[0].metadata_list}


def _describe(path: str, size: int, file_format: Format | None, *, named: bool) -> InputFile | None:
    suffixes = [suffix.lower() for suffix in PurePath(path).suffixes]
    compression = suffixes.pop() if suffixes and suffixes[-1] in COMPRESSIONS else None
    file_format = file_format or FORMATS.get(suffixes[-1] if suffixes else "")
    if file_format is None:
        return None
    absolute = path if is_remote(path) else str(Path(path).resolve())
    return InputFile(absolute, utf8_name(path), size, file_format, compression, named)
