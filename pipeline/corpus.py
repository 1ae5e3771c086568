"""From input files to a corpus: distinct articles with distinct ids, in Parquet shards of even size.

There are three steps. Workers copy records into scratch files (`read_task`). One process looks at only
their keys, and decides what to keep and where to cut (`plan_shards`). Workers write the shards
(`write_shard`). No step depends on the number of workers, so neither does the corpus. Its order is that of
the files' names and the lines, which a build stores, so adding to one gives the corpus of a single run.
"""

import copy
import hashlib
import itertools
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from ..common import InputError
from ..smoothing.languages import Language
from .arrow import pc
from .article import Article
from .fields import NoTextFieldError, as_text
from .files import join, open_file, read_table, write_json, write_table
from .inputs import InputFile
from .manifest import ARTICLES, EXAMPLES, Tally, place, tally
from .read_options import ReadOptions
from .reading import Found, read_file
from .records import Rejected

RECORDS = "records"
REPORT = "reading.json"
SET_ASIDE_TABLE = "set-aside.parquet"

ARTICLE_SCHEMA = pa.schema(
    [*((name, pa.string()) for name in (*Article._fields, "digest", "file")), ("line", pa.int64())]
)
RECORD_SCHEMA = pa.schema(
    [
        *ARTICLE_SCHEMA,
        ("size", pa.int64()),
        *((name, pa.string()) for name in ("reason", "detail", "unread_date")),
    ]
)
_KEYS = [name for name in RECORD_SCHEMA.names if name not in ("text", "title", "conllu")]
_IN_ORDER = [(name, "ascending") for name in ("file", "line", "part", "row")]
_NAMING = ["id", "digest", "date", "source"]
_UNREAD_DATE = "date not understood, so undated"

_TASK_BYTES = 8 << 20
_TASK_FILES = 1000
_RECORD_OVERHEAD = 50
# Sizes are in characters. Extraction takes a few seconds over the largest shard.
_LARGEST_SHARD = 1_000_000
_SMALLEST_SHARD = 20_000
_SHARDS_WANTED = 64


@dataclass
class TaskResult:
    """What became of a run of files. `parts` are the scratch files with its records, in order.

    `triples` are the shards of a file of triples. `stored` says that the records come from a build.
    """

    number: int
    parts: list[str] = field(default_factory=list)
    inputs: list[dict[str, Any]] = field(default_factory=list)
    without_text: dict[str, str] = field(default_factory=dict)
    triples: list[str] = field(default_factory=list)
    stored: bool = False


@dataclass
class ShardPlan:
    """The rows of each scratch file that make up a shard, and which of its articles need a new id."""

    name: str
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


def read_task(
    task: tuple[int, list[InputFile]], folder: str, options: ReadOptions, language: Language | None = None
) -> TaskResult:
    result = TaskResult(task[0])
    write_parts(_rows(task[1], options, language, result), result, folder)
    return result


def write_parts(rows: Iterator[dict[str, Any]], result: TaskResult, folder: str) -> None:
    while True:
        part, size = [], 0
        while size < _LARGEST_SHARD and (row := next(rows, None)):
            part.append(row)
            size += row["size"]
        if not part:
            return
        path = join(folder, RECORDS, f"{result.number:06d}-{len(result.parts):06d}.parquet")
        result.parts.append(write_table(pa.Table.from_pylist(part, RECORD_SCHEMA), path))


def _rows(
    files: list[InputFile], options: ReadOptions, language: Language | None, result: TaskResult
) -> Iterator[dict[str, Any]]:
    distinct: set[str] = set()
    for file in files:
        try:
            for item in read_file(file, options, language):
                if not isinstance(item, Found):
                    yield rejected_row(item, file)
                    continue
                where = {"file": file.name, "line": item.line}
                yield (
                    article_row(item.article, item.digest)
                    | where
                    | {"unread_date": (item.unread_date or "")[:80] or None}
                )
                if options.limit is not None:
                    distinct.add(item.digest)
                    if len(distinct) == options.limit:
                        result.inputs.append({"file": file.name, "bytes": file.size, "sha256": None})
                        return
        except NoTextFieldError as error:
            if file.named:
                raise
            result.without_text[file.name] = str(error)
        else:
            result.inputs.append(describe(file))


def describe(file: InputFile) -> dict[str, Any]:
    """A file's entry among the manifest's inputs."""
    digest = hashlib.sha256()
    with open_file(file.path) as stored:
        while block := stored.read(1 << 20):
            digest.update(block)
    return {"file": file.name, "bytes": file.size, "sha256": digest.hexdigest()}


def size_of(text: str, title: str | None) -> int:
    return len(text) + len(title or "") + _RECORD_OVERHEAD


def article_row(article: Article, digest: str) -> dict[str, Any]:
    return {**article._asdict(), "digest": digest, "size": size_of(article.text, article.title)}


def rejected_row(rejected: Rejected, file: InputFile) -> dict[str, Any]:
    # The detail quotes the record, which may have what Parquet cannot hold.
    return rejected._asdict() | {
        "detail": as_text(rejected.detail),
        "file": file.name,
        "size": _RECORD_OVERHEAD,
    }


def id_suffix(digest: str) -> str:
    """What tells an article from an earlier one with the same id."""
    return f"~{digest[:12]}"


def plan_shards(
    results: Iterable[TaskResult], folder: str, ignored: dict[str, str], earlier: dict[str, Any] | None = None
) -> list[ShardPlan]:
    """Choose the articles, and write the report and the table of records that are set aside.

    `earlier` is the manifest of the build that is added to, whose records are among the results.
    """
    results = sorted(results, key=lambda result: (not result.stored, result.number))
    without_text = {file: why for result in results for file, why in result.without_text.items()}
    keys = record_keys(results)
    keys = keys.filter(~pc.field("file").isin(pa.array(list(without_text), pa.string())) | pc.field("stored"))
    if earlier:
        keys = _without_rereadings(keys)
    kept, copies = _without_copies(keys.filter(pc.field("reason").is_null()))
    set_aside = pa.concat_tables([keys.filter(pc.field("reason").is_valid()), copies])
    report = {"counts": {"records": len(keys), "articles": len(kept)}}
    report |= write_set_aside(set_aside, results, folder, ignored, earlier)
    if not len(kept):
        raise empty_corpus(report, without_text, "articles")

    warnings: dict[str, Any] = report["warnings"]
    if earlier and (entry := earlier["warnings"].get(_UNREAD_DATE)):
        tally(warnings, _UNREAD_DATE, entry["examples"], entry["count"])
    if len(undated := keys.filter(pc.field("unread_date").is_valid())):
        tally(warnings, _UNREAD_DATE, _places(undated, "unread_date"), len(undated))
    renamed = _first_of_its_kind(kept["id"]) != np.arange(len(kept))
    if renamed.any():
        tally(
            warnings,
            "repeated id, so given a suffix",
            _places(kept.filter(renamed), "id"),
            int(renamed.sum()),
        )
    write_json(report, join(folder, REPORT))
    return list(_cut(kept, [part for result in results for part in result.parts], renamed))


def record_keys(results: Sequence[TaskResult]) -> pa.Table:
    """Each record without its text, and where that is: the number of its `part`, and its `row`.

    The faults of a file that was read again are those of that reading, so a repaired record is none.
    """
    parts = [(part, result.stored) for result in results for part in result.parts]
    tables = [read_table(part, _KEYS) for part, _ in parts] or [RECORD_SCHEMA.empty_table().select(_KEYS)]
    lengths = [len(table) for table in tables]
    keys = pa.concat_tables(tables)
    for name, values in (
        ("part", np.repeat(np.arange(len(tables)), lengths)),
        ("row", np.concatenate([np.arange(length) for length in lengths])),
        ("stored", np.repeat([stored for _, stored in parts] or [False], lengths)),
    ):
        keys = keys.append_column(name, pa.array(values))
    read = [file["file"] for result in results for file in result.inputs if file["sha256"]]
    is_read = pc.field("file").isin(pa.array(read, pa.string()))
    return keys.filter(~(pc.field("stored") & pc.field("reason").is_valid() & is_read))


def _without_rereadings(keys: pa.Table) -> pa.Table:
    """Drop what a build has already, from the same file and line, so that adding twice changes nothing."""
    columns = [keys[name].cast(pa.string()).fill_null("") for name in ("file", "line", "digest", "reason")]
    first = _first_of_its_kind(pc.binary_join_element_wise(*columns, "\0"))
    stored = keys["stored"].to_numpy()
    return keys.filter(stored | ~stored[first])


def write_set_aside(
    records: pa.Table,
    results: Sequence[TaskResult],
    folder: str,
    ignored: dict[str, str],
    earlier: dict[str, Any] | None,
) -> dict[str, Any]:
    """Write the table of these records, and return the manifest's account of the inputs."""
    records = records.sort_by(_IN_ORDER)
    write_table(records.select(["file", "line", "reason", "detail", "digest"]), join(folder, SET_ASIDE_TABLE))
    known = {(file["file"], file["sha256"]): file for file in earlier["inputs"]} if earlier else {}
    distinct = known | {(file["file"], file["sha256"]): file for result in results for file in result.inputs}
    unread: dict[str, Tally] = copy.deepcopy(earlier["ignored_files"]) if earlier else {}
    files = [(reason, file) for file, reason in ignored.items()]
    files += [("no text field", message) for result in results for message in result.without_text.values()]
    has_new_inputs = not earlier or len(distinct) > len(known)
    for reason, example in files if has_new_inputs else []:
        if example not in unread.get(reason, {}).get("examples", []):
            tally(unread, reason, [example])
    return {
        "set_aside": _by_reason(records),
        "warnings": {},
        "ignored_files": unread,
        "inputs": sorted(distinct.values(), key=lambda file: file["file"]),
    }


def _first_of_its_kind(values: pa.ChunkedArray) -> np.ndarray:
    """For each value, the position at which it first occurs."""
    values = values.cast(pa.large_string())
    return pc.index_in(values, value_set=values).to_numpy()


def _without_copies(articles: pa.Table) -> tuple[pa.Table, pa.Table]:
    """The originals and the copies. The original has the earliest date, and failing that comes first."""
    by_date = articles.sort_by([("date", "ascending"), *_IN_ORDER])
    originals = _first_of_its_kind(by_date["digest"])
    is_copy = originals != np.arange(len(by_date))
    copies, sources = by_date.filter(is_copy), by_date.select(["file", "line"]).take(originals[is_copy])
    details = [f"the same as {place(**source)}" for source in sources.to_pylist()]
    for name, values in ("reason", ["exact duplicate"] * len(copies)), ("detail", details):
        copies = copies.set_column(_KEYS.index(name), name, pa.array(values, pa.string()))
    return by_date.filter(~is_copy).sort_by(_IN_ORDER), copies


def _by_reason(set_aside: pa.Table) -> dict[str, Tally]:
    tallies: dict[str, Tally] = {}
    for reason in sorted(set_aside["reason"].unique().to_pylist()):
        rows = set_aside.filter(pc.field("reason") == reason)
        tally(tallies, reason, _places(rows, "detail"), len(rows))
    return tallies


def _places(rows: pa.Table, detail: str) -> list[str]:
    return [place(row["file"], row["line"], row[detail]) for row in rows.slice(0, EXAMPLES).to_pylist()]


def empty_corpus(report: dict[str, Any], without_text: dict[str, str], wanted: str) -> InputError:
    causes = [
        f"Set aside as {reason!r}: {entry['count']:,} ({entry['examples'][0]})."
        for reason, entry in report["set_aside"].items()
    ]
    causes += list(without_text.values())[:1]
    if not causes:
        others = ", nor in the other files" if len(report["inputs"]) > 1 else ""
        causes = [f"There are no records in {report['inputs'][0]['file']}{others}."]
    return InputError(f"The corpus is empty: no {wanted} were found. {' '.join(causes)}")


def _cut(kept: pa.Table, parts: list[str], renamed: np.ndarray) -> Iterator[ShardPlan]:
    """Shards of equal size, and enough of them that no worker waits long for another's last."""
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
        some = kept.slice(members[0], len(members)).select(_NAMING).to_pylist()
        yield ShardPlan(
            f"{number:06d}-{_shard_name(_rename(some, renamed[members]))}", rows, renamed[members].tolist()
        )


def write_shard(plan: ShardPlan, folder: str) -> str:
    pieces = [read_table(part, ARTICLE_SCHEMA.names).take(rows) for part, rows in plan.rows.items()]
    rows = _rename(pa.concat_tables(pieces).sort_by(_IN_ORDER[:2]).to_pylist(), plan.renamed)
    return write_articles(rows, folder, plan.name)


def write_articles(rows: list[dict[str, Any]], folder: str, name: str | None = None) -> str:
    """Write a shard under a name that its content gives."""
    return write_table(
        pa.Table.from_pylist(rows, ARTICLE_SCHEMA), join(folder, ARTICLES, name or _shard_name(rows))
    )


def _rename(rows: list[dict[str, Any]], renamed: Iterable[bool]) -> list[dict[str, Any]]:
    for row in itertools.compress(rows, renamed):
        row["id"] += id_suffix(row["digest"])
    return rows


def _shard_name(rows: list[dict[str, Any]]) -> str:
    content = json.dumps([[row[key] for key in _NAMING] for row in rows])
    return f"{hashlib.sha256(content.encode()).hexdigest()[:16]}.parquet"
