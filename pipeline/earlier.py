"""The build that a folder already holds: what a new one may not lose, and what `--add` takes from it."""

import dataclasses
import os
from pathlib import Path, PurePath

import pyarrow as pa

from ..common import BuildError
from . import corpus
from .arrow import pc
from .files import join, read_table, write_table
from .inputs import Listing
from .manifest import TRIPLES
from .repeated_triples import rows_lacking
from .shards import notes_of
from .stored import Build

_ADVICE = "Nothing was changed. Pass --add to keep them, --replace to discard them, or choose another folder."


def open_earlier(folder: Path, replace: bool) -> Build | None:
    """The build, checked in full because its triples may be reused. None if it is damaged and may go."""
    try:
        build = Build.open(folder)
        build.verify()
    except BuildError as error:
        if replace:
            return None
        raise BuildError(f"{error} To discard what is left of {folder}, pass --replace.") from error
    if build.is_imported and not replace:
        raise BuildError(
            f"{folder} holds an imported graph. Pass --replace to discard it, or choose another folder."
        )
    return None if build.is_imported else build


def under_stored_names(listing: Listing, build: Build) -> Listing:
    """A file that the build has under another path, or from before a move, is called what it was then."""
    stored = {file["file"] for file in build.manifest["inputs"]}
    free = stored - {file.name for file in listing.files}
    inputs = [
        (PurePath(file["file"]).name, file) for file in build.manifest["inputs"] if file["file"] in free
    ]
    by_place = {(base, os.path.realpath(file["file"])): file["file"] for base, file in inputs}
    by_content = {(base, file["sha256"]): file["file"] for base, file in inputs}
    sizes = {(base, file["bytes"]) for base, file in inputs}
    files = []
    for file in listing.files:
        base, name = PurePath(file.name).name, None
        if file.name not in stored:
            name = by_place.get((base, file.path))
            if name is None and (base, file.size) in sizes:
                name = by_content.get((base, corpus.describe(file)["sha256"]))
        files.append(dataclasses.replace(file, name=name) if name in free else file)
        free.discard(name)
    return Listing(files, listing.ignored)


def refuse_to_lose(build: Build, articles: list[str], triples: list[str], inputs: list[dict]) -> None:
    """Raise unless these shards of articles, or of given triples from these inputs, cover the build."""
    if build.is_from_triples:
        if {file["sha256"] for file in build.manifest["inputs"]} <= {file["sha256"] for file in inputs}:
            return
        masks = {
            path: rows for path, rows in rows_lacking(build.files(TRIPLES), triples).items() if rows.any()
        }
        if count := sum(rows.sum() for rows in masks.values()):
            raise BuildError(
                f"{count:,} of the {build.counts['triples']:,} triples in "
                f"{build.path} would be lost: these inputs lack them. "
                f"The first came from {notes_of(min(masks))['file']}. {_ADVICE}"
            )
        return
    stored = build.articles().to_table(columns=["digest"])
    digests = pa.concat_tables([stored.slice(0, 0), *(read_table(path, ["digest"]) for path in articles)])
    if lost := len(stored.join(digests, "digest", join_type="left anti")):
        raise BuildError(
            f"{lost:,} of the {len(stored):,} articles in {build.path} would be lost: "
            f"these inputs lack them. {_ADVICE}"
        )


def restore_records(number: int, path: str, folder: str) -> corpus.TaskResult:
    """A stored table of articles, or of what was set aside, as the records that it was made from."""
    table = read_table(path)
    if "text" in table.column_names:
        rows = [row | {"size": corpus.size_of(row["text"], row["title"])} for row in table.to_pylist()]
        for row in rows:
            row["id"] = row["id"].removesuffix(corpus.id_suffix(row["digest"]))
        table = pa.Table.from_pylist(rows, corpus.RECORD_SCHEMA)
    elif "digest" in table.column_names:
        # A copy is compared again, since its original may change. With no date, it cannot become that itself.
        copies = table.filter(pc.field("digest").is_valid()).select(["file", "line", "digest"])
        table = pa.concat_tables(
            [table.filter(pc.field("digest").is_null()), copies], promote_options="default"
        )
    table = pa.concat_tables([corpus.RECORD_SCHEMA.empty_table(), table], promote_options="default")
    part = write_table(table, join(folder, corpus.RECORDS, f"stored-{number:06d}.parquet"))
    return corpus.TaskResult(number, [part], stored=True)
