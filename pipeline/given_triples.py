"""Triples as the input of a build, in place of articles."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from typing import Any

import pyarrow as pa

from ..common import InputError
from . import corpus
from .files import create_file, join, write_parquet
from .inputs import InputFile, Listing
from .manifest import TRIPLES
from .read_options import ReadOptions
from .records import Rejected
from .shards import notes_of, with_notes
from .triple_records import holds_triples, read_triple_tables


def articles_or_triples(listing: Listing, options: ReadOptions) -> tuple[Listing, bool]:
    """The files to read, and whether they hold triples. Beside their articles, triples would count twice."""
    triples = {file.name: file for file in listing.files if holds_triples(file, options)}
    others = [file for file in listing.files if file.name not in triples]
    if triples and not others:
        if options.limit:
            raise InputError("--limit counts articles, and these inputs hold triples. Leave it out.")
        return listing, True
    if named := [file for file in triples.values() if file.named or all(other.named for other in others)]:
        raise InputError(
            f"{named[0].name} holds triples and {others[0].name} does not. A build is made from articles "
            "or from triples: name the files of one kind."
        )
    return Listing(others, listing.ignored | dict.fromkeys(triples, "triples among articles")), False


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
                result.triples.append(_write(item, file, folder, f"{number:06d}-{len(result.triples):06d}"))

    corpus.write_parts(rejected(), result, folder)
    return result


def _write(table: pa.Table, file: InputFile, folder: str, prefix: str) -> str:
    """The name has the content's hash, so that counts of it are reused only when they may be."""
    content = io.BytesIO()
    write_parquet(with_notes(table, {"file": file.name, "triples": len(table)}), content)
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
    kept, ignored = [], dict(ignored)
    for result in results:
        for file in result.inputs:
            if file["sha256"] in seen:
                if seen[file["sha256"]] != file["file"]:
                    ignored[file["file"]] = "a copy of another file"
                break
            seen[file["sha256"]] = file["file"]
        else:
            kept.append(result)
    notes = {path: notes_of(path) for path in [*stored, *(p for result in kept for p in result.triples)]}
    records = corpus.record_keys(kept)
    report = corpus.write_set_aside(records, kept, folder, ignored, earlier, any(r.inputs for r in kept))
    if not notes:
        raise corpus.empty_corpus(report, {}, "triples")
    triples = sum(note["triples"] for note in notes.values())
    counts = {"records": triples + len(records), "articles": 0, "sentences": 0, "triples": triples}
    return sorted(notes, key=lambda path: notes[path]["file"]), report | {"counts": counts}
