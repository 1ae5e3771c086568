"""From input files to a corpus: distinct articles with distinct ids, in Parquet shards of even size.

There are three steps. Workers copy records into scratch files (`read_task`). One worker looks at only
their keys, and decides what to keep and where to cut (`plan_shards`). Workers write the shards
(`write_shard`). No step depends on the number of workers, so neither does the corpus.
"""

import hashlib
import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..common import InputError
from .article import Article
from .fields import NoTextFieldError
from .files import create_file, join, open_file, read_table, write_table
from .inputs import InputFile
from .manifest import ARTICLES, EXAMPLES, Tally, place, tally
from .read_options import ReadOptions
from .reading import Found, read_file

REPORT = "reading.json"
SET_ASIDE_TABLE = "set-aside.parquet"

ARTICLE_SCHEMA = pa.schema(
    [*((name, pa.string()) for name in (*Article._fields, "digest", "file")), ("line", pa.int64())]
)
_RECORD_SCHEMA = pa.schema(
    [*ARTICLE_SCHEMA, ("size", pa.int64()), ("reason", pa.string()), ("detail", pa.string())]
)
_KEYS = ["id", "date", "digest", "file", "line", "size", "reason", "detail"]

_TASK_BYTES = 8 << 20
_TASK_FILES = 1000
_RECORD_OVERHEAD = 50
# Sizes are in characters. The parser takes about half a minute over the largest shard.
_LARGEST_SHARD = 1_000_000
_SMALLEST_SHARD = 20_000
_SHARDS_WANTED = 64


@dataclass
class TaskResult:
    """What became of a run of files. `parts` are the scratch files with its records, in order."""

    number: int
    parts: list[str] = field(default_factory=list)
    inputs: list[dict[str, Any]] = field(default_factory=list)
    without_text: dict[str, str] = field(default_factory=dict)
    warnings: dict[str, Tally] = field(default_factory=dict)


@dataclass
class ShardPlan:
    """The rows of each scratch file that make up a shard, and which of its articles need a new id."""

    number: int
    rows: dict[str, list[int]]
    renamed: list[bool]


def read_tasks(files: Sequence[InputFile], options: ReadOptions) -> list[tuple[int, list[InputFile]]]:
    """Numbered runs of files. Under a limit there is one, because only it can know when to stop."""
    tasks: list[list[InputFile]] = [[]]
    size = 0
    for file in files:
        if options.limit is None and (size >= _TASK_BYTES or len(tasks[-1]) >= _TASK_FILES):
            tasks.append([])
            size = 0
        tasks[-1].append(file)
        size += file.size
    return list(enumerate(tasks))


def read_task(task: tuple[int, list[InputFile]], folder: str, options: ReadOptions) -> TaskResult:
    result = TaskResult(task[0])
    rows = _rows(task[1], options, result)
    while True:
        part, size = [], 0
        while size < _LARGEST_SHARD and (row := next(rows, None)):
            part.append(row)
            size += row["size"]
        if not part:
            return result
        path = join(folder, "records", f"{result.number:06d}-{len(result.parts):06d}.parquet")
        result.parts.append(write_table(pa.Table.from_pylist(part, _RECORD_SCHEMA), path))


def _rows(files: list[InputFile], options: ReadOptions, result: TaskResult) -> Iterator[dict[str, Any]]:
    distinct: set[str] = set()
    for file in files:
        fingerprint = {"file": file.name, "bytes": file.size, "sha256": None}
        result.inputs.append(fingerprint)
        try:
            for item in read_file(file, options):
                if not isinstance(item, Found):
                    yield {**item._asdict(), "file": file.name, "size": _RECORD_OVERHEAD}
                    continue
                if item.unread_date:
                    example = place(file.name, item.line, item.unread_date[:80])
                    tally(result.warnings, "date not understood, so left out", [example])
                yield {**article_row(item.article, item.digest), "file": file.name, "line": item.line}
                if options.limit is not None:
                    distinct.add(item.digest)
                    if len(distinct) == options.limit:
                        return
        except NoTextFieldError as error:
            if file.named:
                raise
            result.without_text[file.name] = str(error)
            result.inputs.pop()
        else:
            with open_file(file.path) as stored:
                digest = hashlib.sha256()
                while block := stored.read(1 << 20):
                    digest.update(block)
            fingerprint["sha256"] = digest.hexdigest()


def article_row(article: Article, digest: str) -> dict[str, Any]:
    size = len(article.text) + len(article.title or "") + _RECORD_OVERHEAD
    return {**article._asdict(), "digest": digest, "size": size}


def plan_shards(results: Iterable[TaskResult], folder: str, ignored: dict[str, str]) -> list[ShardPlan]:
    """Choose the articles, and write the report and the table of records that are set aside."""
    results = sorted(results, key=lambda result: result.number)
    parts = [part for result in results for part in result.parts]
    without_text = {file: why for result in results for file, why in result.without_text.items()}
    keys = _keys(parts)
    keys = keys.filter(~pc.field("file").isin(pa.array(list(without_text), pa.string())))
    kept, copies = _without_copies(keys.filter(pc.field("reason").is_null()))
    rejected = keys.filter(pc.field("reason").is_valid())
    set_aside = pa.concat_tables([rejected, copies]).sort_by([("part", "ascending"), ("row", "ascending")])
    renamed = _first_of_its_kind(kept["id"]) != np.arange(len(kept))

    report: dict[str, Any] = {
        "counts": {"records": len(keys), "articles": len(kept)},
        "set_aside": _by_reason(set_aside),
        "warnings": {},
        "ignored_files": {},
        "inputs": [fingerprint for result in results for fingerprint in result.inputs],
    }
    if not len(kept):
        raise _empty_corpus(report, without_text)
    for reason, entry in itertools.chain.from_iterable(result.warnings.items() for result in results):
        tally(report["warnings"], reason, entry["examples"], entry["count"])
    if renamed.any():
        examples = _places(kept.filter(renamed), "id")
        tally(report["warnings"], "repeated id, so given a suffix", examples, int(renamed.sum()))
    for file, reason in ignored.items():
        tally(report["ignored_files"], reason, [file])
    for message in without_text.values():
        tally(report["ignored_files"], "no text field", [message])
    write_table(set_aside.select(["file", "line", "reason", "detail"]), join(folder, SET_ASIDE_TABLE))
    with create_file(join(folder, REPORT)) as file:
        file.write(json.dumps(report).encode())
    return list(_cut(kept, parts, renamed))


def _keys(parts: list[str]) -> pa.Table:
    tables = [read_table(part, _KEYS) for part in parts] or [_RECORD_SCHEMA.empty_table().select(_KEYS)]
    lengths = [len(table) for table in tables]
    keys = pa.concat_tables(tables).append_column(
        "part", pa.array(np.repeat(np.arange(len(tables)), lengths))
    )
    return keys.append_column("row", pa.array(np.concatenate([np.arange(length) for length in lengths])))


def _first_of_its_kind(values: pa.ChunkedArray) -> np.ndarray:
    """For each value, the position at which it first occurs."""
    values = values.cast(pa.large_string())
    return pc.index_in(values, value_set=values).to_numpy()  # pyright: ignore[reportAttributeAccessIssue]


def _without_copies(articles: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The originals and the copies. The original has the earliest date, and failing that comes first."""
    by_date = articles.sort_by([("date", "ascending"), ("part", "ascending"), ("row", "ascending")])
    originals = _first_of_its_kind(by_date["digest"])
    is_copy = originals != np.arange(len(by_date))
    copies, sources = by_date.filter(is_copy), by_date.select(["file", "line"]).take(originals[is_copy])
    details = [f"the same as {place(**source)}" for source in sources.to_pylist()]
    for name, values in ("reason", ["exact duplicate"] * len(copies)), ("detail", details):
        copies = copies.set_column(_KEYS.index(name), name, pa.array(values, pa.string()))
    return by_date.filter(~is_copy).sort_by([("part", "ascending"), ("row", "ascending")]), copies


def _by_reason(set_aside: pa.Table) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for reason in sorted(set_aside["reason"].unique().to_pylist()):
        rows = set_aside.filter(pc.field("reason") == reason)
        tally(tallies, reason, _places(rows, "detail"), len(rows))
    return tallies


def _places(rows: pa.Table, detail: str) -> list[str]:
    return [place(row["file"], row["line"], row[detail]) for row in rows.slice(0, EXAMPLES).to_pylist()]


def _empty_corpus(report: dict[str, Any], without_text: dict[str, str]) -> InputError:
    causes = [
        f"Set aside as {reason!r}: {entry['count']:,} ({entry['examples'][0]})."
        for reason, entry in report["set_aside"].items()
    ]
    causes += list(without_text.values())[:1]
    if not causes:
        others = ", nor in the other files" if len(report["inputs"]) > 1 else ""
        causes = [f"There are no records in {report['inputs'][0]['file']}{others}."]
    return InputError(f"The corpus is empty: no articles were found. {' '.join(causes)}")


def _cut(kept: pa.Table, parts: list[str], renamed: np.ndarray) -> Iterator[ShardPlan]:
    """Shards of equal size, since the local runner deals them out to its workers in turn, once."""
    sizes = kept["size"].to_numpy()
    total = int(sizes.sum())
    count = max(-(-total // _LARGEST_SHARD), min(total // _SMALLEST_SHARD, _SHARDS_WANTED))
    shard_of = ((np.cumsum(sizes) - sizes) * (count / total)).astype(np.int64)
    part_of, row_of = kept["part"].to_numpy(), kept["row"].to_numpy()
    for number, members in enumerate(np.split(np.arange(len(kept)), np.flatnonzero(np.diff(shard_of)) + 1)):
        rows = {
            parts[part]: row_of[members[part_of[members] == part]].tolist()
            for part in np.unique(part_of[members])
        }
        yield ShardPlan(number, rows, renamed[members].tolist())


def write_shard(plan: ShardPlan, folder: str) -> str:
    pieces = [read_table(part, ARTICLE_SCHEMA.names).take(rows) for part, rows in plan.rows.items()]
    rows = pa.concat_tables(pieces).to_pylist()
    for row in itertools.compress(rows, plan.renamed):
        row["id"] += f"~{row['digest'][:12]}"
    return write_articles(rows, folder, f"{plan.number:06d}-")


def write_articles(rows: list[dict[str, Any]], folder: str, prefix: str = "") -> str:
    """Write a shard under a name that its content gives."""
    content = json.dumps([[row[key] for key in ("id", "digest", "date", "source")] for row in rows])
    name = f"{prefix}{hashlib.sha256(content.encode()).hexdigest()[:16]}.parquet"
    return write_table(pa.Table.from_pylist(rows, ARTICLE_SCHEMA), join(folder, ARTICLES, name))
