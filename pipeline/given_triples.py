"""Triples as the input of a build, in place of articles."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from ..common import InputError
from . import corpus
from .fields import Layout, NoTextFieldError
from .files import base_name, create_file, join, read_table, write_parquet
from .formats import read_records
from .inputs import InputFile, Listing
from .manifest import TRIPLES
from .read_options import ReadOptions
from .records import Record, Rejected
from .repeated_triples import rows_lacking
from .shards import notes_of, with_notes
from .triple_records import holds_triples, read_triple_tables


def articles_or_triples(listing: Listing, options: ReadOptions) -> tuple[Listing, bool]:
    """The files to read, and whether they hold triples. Beside their articles, triples would count twice."""
    triples = {file.name: file for file in listing.files if holds_triples(file, options)}
    others = [file for file in listing.files if file.name not in triples]
    if not triples:
        return listing, False
    unrelated: dict[str, str] = {}
    rival = next((file for file in others if _rules_out_triples(file, options, unrelated)), None)
    if rival is None:
        if options.limit:
            raise InputError("--limit counts articles, and these inputs hold triples. Leave it out.")
        files = [file for file in listing.files if file.name not in unrelated]
        return Listing(files, listing.ignored | unrelated), True
    all_named = all(file.named for file in others)
    if named := [file for file in triples.values() if file.named or all_named]:
        raise InputError(
            f"{named[0].name} holds triples and {rival.name} does not. A build is made from articles "
            "or from triples: name the files of one kind."
        )
    return Listing(others, listing.ignored | dict.fromkeys(triples, "triples among articles")), False


def _rules_out_triples(file: InputFile, options: ReadOptions, unrelated: dict[str, str]) -> bool:
    """An empty file does not, and nor does an `unrelated` one in a folder, which is noted."""
    try:
        return any(isinstance(item, Record) for item in read_records(file, options, Layout()))
    except NoTextFieldError:
        unrelated[file.name] = "no text field"
        return file.named


def read_task(
    number: int, file: InputFile, folder: str, options: ReadOptions, parser: str
) -> corpus.TaskResult:
    """Write one file's triples as shards, and its bad rows as records."""
    result = corpus.TaskResult(number, inputs=[corpus.describe(file)])

    def rejected() -> Iterator[dict[str, Any]]:
        for item in read_triple_tables(file, options, parser):
            if isinstance(item, Rejected):
                yield corpus.rejected_row(item, file)
            else:
                prefix = f"{number:06d}-{len(result.triples):06d}"
                result.triples.append(_write(item, file.name, folder, prefix))

    corpus.write_parts(rejected(), result, folder)
    return result


def _write(table: pa.Table, file: str, folder: str, prefix: str) -> str:
    """The name has the content's hash, so that counts of it are reused only when they may be."""
    content = io.BytesIO()
    write_parquet(with_notes(table, {"file": file, "triples": len(table)}), content)
    target = join(folder, TRIPLES, f"{prefix}-{hashlib.sha256(content.getbuffer()).hexdigest()[:16]}.parquet")
    with create_file(target) as shard:
        shard.write(content.getvalue())
    return target


def gather(
    results: Sequence[corpus.TaskResult],
    folder: str,
    ignored: dict[str, str],
    earlier: dict[str, Any] | None,
    stored: list[str],
) -> tuple[list[str], dict[str, Any]]:
    """The shards in order, with those `stored` by a build that is added to, and the report."""
    seen = {file["sha256"]: file["file"] for file in earlier["inputs"]} if earlier else {}
    kept, ignored, had = [], dict(ignored), set(seen.values())
    for result in results:
        for file in result.inputs:
            if file["sha256"] in seen:
                if seen[file["sha256"]] != file["file"]:
                    ignored[file["file"]] = "a copy of another file"
                break
            seen[file["sha256"]] = file["file"]
        else:
            kept.append(result)
    by_file: dict[str, list[str]] = {}
    for path in stored:
        by_file.setdefault(notes_of(path)["file"], []).append(path)
    for result in kept:
        for name in (file["file"] for file in result.inputs):
            former = _not_repeated(by_file.get(name, []), result.triples, name, folder)
            by_file[name] = [*former, *result.triples]
            if earlier and not former and name in had:
                earlier = earlier | {"inputs": [file for file in earlier["inputs"] if file["file"] != name]}
    shards = [path for name in sorted(by_file) for path in by_file[name]]
    records = corpus.record_keys(kept)
    report = corpus.write_set_aside(records, kept, folder, ignored, earlier)
    if not shards:
        raise corpus.empty_corpus(report, {}, "triples")
    triples = sum(notes_of(path)["triples"] for path in shards)
    counts = {"records": triples + len(records), "articles": 0, "sentences": 0, "triples": triples}
    return shards, report | {"counts": counts}


def _not_repeated(stored: list[str], shards: list[str], file: str, folder: str) -> list[str]:
    """What is stored of a file that has changed, less the rows that its new `shards` have again."""
    if not stored:
        return []
    return [
        path if rows.all() else _write(read_table(path).filter(rows), file, folder, base_name(path)[:6])
        for path, rows in rows_lacking(stored, shards).items()
        if rows.any()
    ]
