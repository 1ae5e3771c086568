"""A graph out: as published files, or as a table or network of its edges."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, get_args

from ..common import InputError
from ..eg import UNTYPED, Graph
from ..eg.stored_pairs import StoredPair, stored_pairs
from .edge_writers import write_csv, write_graphml, write_parquet
from .import_options import EXPORT_SUFFIXES, ExportFormat, check_min_score
from .progress import OnProgress, Progress
from .read_options import COMPRESSIONS
from .saving import draft_of, reporting_disk_errors, require_outside_builds, require_replaceable
from .sim_writer import headings_of, write_sim_files
from .stored import Build

_WRITERS = {"csv": write_csv, "parquet": write_parquet, "graphml": write_graphml}


class Exported(NamedTuple):
    """What was written. The published evaluator finds `section` by its `section_index`."""

    format: ExportFormat
    graphs: int
    edges: int
    section: str | None = None
    section_index: int | None = None


def export_graph(
    source: Build | Graph,
    output: str | os.PathLike[str],
    file_format: ExportFormat | None = None,
    *,
    min_score: float = 0.0,
    types: Iterable[str] = (),
    replace: bool = False,
    progress: OnProgress | None = None,
) -> Exported:
    """Write the stored edges of a graph. The output appears whole or not at all.

    Args:
        output: A new or empty folder for "sim" and "gsim", and otherwise a file.
        file_format: By default what the suffix of `output` says, or "sim" if it has none.
        types: Keep only these graphs: "person#location", "untyped", or "person" for all with that type.
        replace: Overwrite a file that exists. A folder is never overwritten.
    """
    path = Path(output).expanduser()
    file_format = _format_of(path, file_format)
    check_min_score(min_score)
    _check_output(path, file_format not in _WRITERS, replace)
    graph = source.graph if isinstance(source, Build) else source
    pairs, filters = stored_pairs(graph), [types] if isinstance(types, str) else list(types)
    typed = any(pair.lengths.any() for pair in pairs if pair.name != UNTYPED)
    if not typed and set(filters) - {UNTYPED}:
        raise InputError("This graph has no edges for particular types. Leave out --types.")
    pairs = _chosen(pairs, filters)
    graphs = sum(bool(pair.lengths.any()) for pair in pairs)
    total, done = sum(int(pair.lengths.sum()) for pair in pairs), 0

    def in_turn() -> Iterator[StoredPair]:
        nonlocal done
        for pair in pairs:
            if progress:
                progress(Progress("Writing", done, total))
            yield pair
            done += int(pair.lengths.sum())

    with reporting_disk_errors(f"{path} cannot be written"), draft_of(path) as draft:
        if file_format in _WRITERS:
            return Exported(file_format, graphs, _WRITERS[file_format](graph, in_turn(), draft, min_score))
        imported = source.manifest.get("imported") if isinstance(source, Build) else None
        headings = headings_of(graph, file_format == "gsim", imported["sections"] if imported else [])
        edges = write_sim_files(graph, in_turn(), draft, min_score, headings, typed)
        return Exported(file_format, graphs, edges, headings[-1], len(headings) - 1)


def _format_of(path: Path, asked: ExportFormat | None) -> ExportFormat:
    choices, suffix = ", ".join(get_args(ExportFormat)), path.suffix.lower()
    told = EXPORT_SUFFIXES.get(suffix)
    if asked is not None and asked not in get_args(ExportFormat):
        raise InputError(f"--format is one of {choices}, not {asked!r}.")
    if suffix in (*COMPRESSIONS, ".tar", ".tgz", ".zip"):
        raise InputError(f"An export is not compressed or packed. Name it without {suffix}.")
    if asked and told and asked != told:
        raise InputError(f"{path} is named as {told}, but --format is {asked}. Change one of them.")
    if suffix and not (asked or told or path.is_dir()):
        raise InputError(f"The format of {path} is not known from its name. Give --format one of: {choices}.")
    return asked or told or "sim"


def _check_output(path: Path, is_folder: bool, replace: bool) -> None:
    require_outside_builds(path)
    if is_folder and path.exists() and not (path.is_dir() and not any(path.iterdir())):
        raise InputError(
            f"{path} exists. These graphs are a file for each type pair: name a new or empty folder."
        )
    if not is_folder and path.exists() and not (replace and path.is_file()):
        remedy = ", or pass --replace to overwrite it" if path.is_file() else ""
        raise InputError(f"{path} exists. Name a new file{remedy}.")
    if is_folder:
        require_replaceable(path)


def _chosen(pairs: list[StoredPair], filters: list[str]) -> list[StoredPair]:
    names = set() if filters else {pair.name for pair in pairs}
    for written in filters:
        wanted = sorted(part.strip() for part in written.replace(",", "#").split("#"))
        kinds = {pair.name: pair.name.split("#") for pair in pairs}
        found = {name for name, own in kinds.items() if own == wanted or wanted in ([own[0]], [own[-1]])}
        if not found:
            known = ", ".join(sorted({kind for own in kinds.values() for kind in own} - {UNTYPED}))
            raise InputError(
                f"There is no graph for --types {written}. Give a pair such as person#location, one type, "
                f"or '{UNTYPED}'. The types are: {known or 'none'}."
            )
        names |= found
    return [pair for pair in pairs if pair.name in names]
