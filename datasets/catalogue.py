"""The benchmarks by name: where each is published, and where its files are on this machine."""

import os
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..common import DownloadError, InputError
from ..common.downloads import fetch

SPLITS = ("dev", "test")
CARB = "carb"
"""The one benchmark of extraction. It is a source, with no sets of pairs in it."""
KITAB = "kitab"
"""Its catalogues and questions are generated, so it has no files."""
QUESTION_SETS = {
    "lama": ("google-re", "t-rex"),
    "google-re": ("google-re",),
    "t-rex": ("t-rex",),
    "qamr": ("qamr",),
    "xquad": ("xquad-en", "xquad-zh"),
}
"""The names of the benchmarks of question answering, with the sets that each stands for."""
INVENTED_ZH = "invented-zh"
"""The Chinese pairs that come with the package."""
_DIRECTIONAL = "-directional"


@dataclass(frozen=True, eq=False)
class Source:
    """A folder of its authors' repository, at one commit. `data/catalogue.toml` explains `excerpts`."""

    name: str
    url: str
    credit: str
    licence: str
    sha256: Mapping[str, str]
    excerpts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def attribution(self) -> str:
        return f"{self.credit}. Licence: {self.licence}."

    def locate(self, file: str, data: Path | None = None) -> Path:
        """The file in the local copy `data`, or else in the cache, where it is downloaded on first use."""
        if data is not None:
            path = data / self.name / file
            if not path.is_file() and (packed := path.with_name(f"{path.name}.gz")).is_file():
                return packed
            if not path.is_file():
                raise InputError(
                    f"There is no file {path}. Give --data the folder that holds {self.name}/{file}."
                )
            return path
        published, trim = file, None
        if excerpt := self.excerpts.get(file):
            published, trim = excerpt["of"], partial(_lines_named_in, self.locate(excerpt["named_in"]))
        try:
            return fetch(self.url + published, self.sha256[file], Path("benchmarks", self.name, file), trim)
        except DownloadError as error:
            raise DownloadError(
                f"{error} For this set the command is `postulate download {self.name}`. If you have a copy "
                f"already, run `postulate evaluate` with --data DIR, where DIR holds {self.name}/{file}."
            ) from error

    def download(self) -> list[Path]:
        return [self.locate(file) for file in self.sha256]


@dataclass(frozen=True)
class Benchmark:
    """A set that can be evaluated. `data/catalogue.toml` explains the fields.

    Attributes:
        is_local: Whether `stem` is the path of one file in Levy/Holt's layout, which nobody has published.
        is_one_way: Whether only those of its pairs count whose reverse is there with the other label.
    """

    name: str
    source: Source
    stem: str
    labels: Sequence[str] | None = None
    directional: str | None = None
    is_local: bool = False
    is_one_way: bool = False


def _lines_named_in(table: Path, content: bytes) -> bytes:
    """The lines whose first cell is one of the table's, in the order in which it first names them."""
    lines = {line.partition(b"\t")[0]: line for line in content.splitlines(keepends=True)}
    names = dict.fromkeys(line.partition(b"\t")[0] for line in table.read_bytes().splitlines())
    return b"".join(lines.get(name, b"") for name in names)


def _entries(table: str) -> dict[str, Any]:
    text = (Path(__file__).parent / "data" / "catalogue.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)[table]


@cache
def sources() -> dict[str, Source]:
    return {name: Source(name, **fields) for name, fields in _entries("sources").items()}


@cache
def catalogue() -> dict[str, Benchmark]:
    return {
        name: Benchmark(name, **fields | {"source": sources()[fields["source"]]})
        for name, fields in _entries("sets").items()
    }


def check_split(split: str) -> None:
    if split not in SPLITS:
        raise InputError(f"There is no split called {split!r}. Choose from: {', '.join(SPLITS)}.")


def find(name: str) -> Benchmark:
    if name == CARB:
        raise InputError("carb measures extraction, and has no pairs. Run `postulate evaluate carb`.")
    if name == KITAB or name in QUESTION_SETS:
        raise InputError(f"{name} holds questions, and has no pairs. Run `postulate evaluate {name}`.")
    if found := catalogue().get(name) or _local(name) or _local(name.removesuffix(_DIRECTIONAL), name):
        return found
    names = ", ".join([*catalogue(), INVENTED_ZH, CARB, *QUESTION_SETS, KITAB])
    raise InputError(
        f"There is no benchmark called {name!r}. Choose from: {names}. Or name a file in Levy/Holt's layout."
    )


def _local(name: str, subset: str | None = None) -> Benchmark | None:
    if name == INVENTED_ZH:
        source = Source(name, "", "invented and model-labelled for Postulate", "Apache-2.0", {})
        stem, directional = str(Path(__file__).parent / "data" / name / "{split}.txt"), name + _DIRECTIONAL
    elif os.path.isfile(name):  # noqa: PTH113 (it does not raise for a name that is too long)
        source, stem, directional = Source(name, "", "your own file", "yours", {}), name, None
    else:
        return None
    return Benchmark(subset or name, source, stem, None, None if subset else directional, True, bool(subset))


def with_directional(names: Iterable[str]) -> list[str]:
    """Each name, followed by that of its directional subset if it has one."""
    return [each for name in names for each in (name, find(name).directional) if each]
