"""The benchmarks' files as labelled pairs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..common import InputError
from ..common.downloads import file_sha256
from .catalogue import SPLITS, Benchmark, find

REPLACE = "Replace it with the published file, or leave out --data to download that."
_LEVY_HOLT_LABELS = {"True": True, "False": False}
_ANT_LABELS = {
    "directional_entailment": True,
    "paraphrase": True,
    "directional_non-entailment": False,
    "antonym": False,
}


class Statement(NamedTuple):
    """One side of a pair, as written."""

    subject: str
    predicate: str
    object: str

    @property
    def sentence(self) -> str:
        return " ".join(self) + "."


@dataclass(frozen=True)
class Pair:
    """A premise, a hypothesis, and whether the first entails the second.

    Attributes:
        original: Levy/Holt's premise and hypothesis as they were labelled, with a class word such as "city"
            in place of one argument. The published lemma baseline reads these.
        parses: Levy/Holt's premise and hypothesis in the published notation. A failed parse is empty.
    """

    premise: Statement
    hypothesis: Statement
    entails: bool
    original: tuple[Statement, Statement] | None = None
    parses: tuple[str, str] | None = None


@dataclass(frozen=True)
class Dataset:
    """One split of a benchmark. `as_published` is false if a file's hash is not the catalogue's."""

    benchmark: Benchmark
    split: str
    pairs: list[Pair]
    as_published: bool

    @property
    def labels(self) -> list[bool]:
        return [pair.entails for pair in self.pairs]


def load(name: str, split: str = "dev", *, data: str | Path | None = None) -> Dataset:
    """Read a benchmark from the local copy `data`, or else from the cache, downloading it on first use."""
    benchmark = find(name)
    if split not in SPLITS:
        raise InputError(f"There is no split called {split!r}. Choose from: {', '.join(SPLITS)}.")
    source = benchmark.source
    read, endings = _FORMATS[source.name]
    files = [benchmark.stem.format(split=split) + ending for ending in endings]
    paths = {file: source.locate(file, None if data is None else Path(data)) for file in files}
    pairs = read(benchmark, *paths.values())
    if len({pair.entails for pair in pairs}) < 2:
        raise InputError(f"{paths[files[0]]} does not hold both true and false pairs of {name}. {REPLACE}")
    as_published = all(file_sha256(path) == source.sha256[file] for file, path in paths.items())
    return Dataset(benchmark, split, pairs, as_published)


def lines_of(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read: {error}. {REPLACE}") from error


class _Row(NamedTuple):
    place: str
    first: str
    second: str
    label: str

    def statements(self) -> tuple[Statement, Statement]:
        return self._statement(self.first), self._statement(self.second)

    def _statement(self, text: str) -> Statement:
        # The formats have no quoting, so a comma inside an argument would leave the parts in doubt.
        parts = [part.strip() for part in text.split(",")]
        if len(parts) != 3:
            raise InputError(f"{self.place}: {text!r} is not three parts with two commas. {REPLACE}")
        return Statement(*parts)


def _rows(path: Path, labels: Mapping[str, bool]) -> list[_Row]:
    rows = []
    for number, line in enumerate(lines_of(path), 1):
        if not line:
            continue
        # The line is not stripped, because a failed parse is an empty first column.
        place, columns = f"{path}, line {number}", line.split("\t")
        if len(columns) != 3 or columns[2] not in labels:
            raise InputError(
                f"{place}: expected two statements and a label ({', '.join(labels)}), with tabs between. "
                + REPLACE
            )
        rows.append(_Row(place, *columns))
    return rows


def _read_levy_holt(_: Benchmark, *paths: Path) -> list[Pair]:
    """Three line-aligned files. In each the HYPOTHESIS comes first."""
    files = [_rows(path, _LEVY_HOLT_LABELS) for path in paths]
    for path, rows in zip(paths, files, strict=True):
        if [row.label for row in rows] != [row.label for row in files[0]]:
            raise InputError(f"{path} does not match {paths[0]} line for line. {REPLACE}")
    pairs = []
    for written, original, parsed in zip(*files, strict=True):
        hypothesis, premise = written.statements()
        entails = _LEVY_HOLT_LABELS[written.label]
        pairs.append(
            Pair(premise, hypothesis, entails, original.statements()[::-1], (parsed.second, parsed.first))
        )
    return pairs


def _read_ant(benchmark: Benchmark, path: Path) -> list[Pair]:
    """One file, in which the PREMISE comes first."""
    kept = benchmark.labels or _ANT_LABELS
    return [
        Pair(*row.statements(), _ANT_LABELS[row.label])
        for row in _rows(path, _ANT_LABELS)
        if row.label in kept
    ]


# Each source's reader, and the endings of the files that it takes.
_FORMATS: dict[str, tuple[Callable[..., list[Pair]], tuple[str, ...]]] = {
    "levy-holt": (_read_levy_holt, ("_s.txt", ".txt", "_rels.txt")),
    "ant": (_read_ant, (".txt",)),
}
