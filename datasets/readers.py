"""The benchmarks' files as labelled pairs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..common import InputError
from ..common.downloads import file_sha256
from ..pipeline.statements.chinese_splitting import chinese_sentence
from ..smoothing.languages import ENGLISH, Language, has_han, language_of
from .catalogue import Benchmark, check_split, find

REPLACE = "Replace it with the published file, or leave out --data to download that."
_LAYOUT = "A line has the hypothesis, the premise and the label: Ada,owns,Acme<tab>Ada,bought,Acme<tab>True"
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
        if has_han(self.predicate):
            return chinese_sentence(self)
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

    @property
    def language(self) -> Language:
        return language_of(" ".join(pair.premise.predicate for pair in self.pairs)) or ENGLISH


def load(name: str, split: str = "dev", *, data: str | Path | None = None) -> Dataset:
    """Read a benchmark from the local copy `data`, or else from the cache, downloading it on first use."""
    benchmark = find(name)
    check_split(split)
    if benchmark.is_local:
        return Dataset(benchmark, split, _read_local(benchmark, split), as_published=True)
    source = benchmark.source
    read, endings = _FORMATS[source.name]
    files = [benchmark.stem.format(split=split) + ending for ending in endings]
    paths = {file: source.locate(file, None if data is None else Path(data)) for file in files}
    pairs = read(benchmark, *paths.values())
    if len({pair.entails for pair in pairs}) < 2:
        raise InputError(f"{paths[files[0]]} does not hold both true and false pairs of {name}. {REPLACE}")
    as_published = all(file_sha256(path) == source.sha256[file] for file, path in paths.items())
    return Dataset(benchmark, split, pairs, as_published)


def lines_of(path: Path, advice: str = REPLACE) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read: {error}. {advice}") from error


class _Row(NamedTuple):
    place: str
    first: str
    second: str
    label: str
    advice: str

    def statements(self) -> tuple[Statement, Statement]:
        return self._statement(self.first), self._statement(self.second)

    def _statement(self, text: str) -> Statement:
        # The formats have no quoting, so a comma inside an argument would leave the parts in doubt.
        parts = [part.strip() for part in text.split("," if "," in text else "，")]
        if len(parts) != 3:
            raise InputError(f"{self.place}: {text!r} is not three parts with two commas. {self.advice}")
        return Statement(*parts)


def _rows(path: Path, labels: Mapping[str, bool], advice: str = REPLACE) -> list[_Row]:
    rows = []
    for number, line in enumerate(lines_of(path, advice), 1):
        if not line:
            continue
        # The line is not stripped, because a failed parse is an empty first column.
        place, columns = f"{path}, line {number}", line.split("\t")
        if len(columns) != 3 or columns[2] not in labels:
            raise InputError(
                f"{place}: expected two statements and a label ({', '.join(labels)}), with tabs between. "
                + advice
            )
        rows.append(_Row(place, columns[0], columns[1], columns[2], advice))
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


def _read_local(benchmark: Benchmark, split: str) -> list[Pair]:
    """One file, in which the HYPOTHESIS comes first."""
    path = Path(benchmark.stem.replace("{split}", split))
    rows = _rows(path, _LEVY_HOLT_LABELS, f"Save it as UTF-8. {_LAYOUT}")
    pairs = [Pair(*row.statements()[::-1], entails=_LEVY_HOLT_LABELS[row.label]) for row in rows]
    if benchmark.is_one_way:
        whole = set(pairs)
        pairs = [pair for pair in pairs if Pair(pair.hypothesis, pair.premise, not pair.entails) in whole]
        if not pairs:
            raise InputError(f"{path} has no pair whose reverse has the other label. Name the file itself.")
    if len({pair.entails for pair in pairs}) < 2:
        raise InputError(f"{path} does not hold both true and false pairs. {_LAYOUT}")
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
