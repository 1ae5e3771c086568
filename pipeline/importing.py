"""Published graphs, or a parsed corpus, in; a build out."""

import dataclasses
import os
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..common import BuildError, InputError
from ..eg import PRESETS, UNTYPED, Graph, GraphSettings, Subgraph, write_graph
from ..eg.listed import subgraph_of
from ..smoothing.languages import ENGLISH, language_of
from .build import build
from .destination import Destination
from .import_options import ImportOptions
from .indexing import index_graph
from .manifest import tally
from .progress import OnProgress, Progress
from .published_files import PublishedFiles
from .read_options import ReadOptions
from .saving import reporting_disk_errors
from .stored import Build
from .workers import import_beam

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def import_published(
    paths: Paths,
    output: str | os.PathLike[str],
    options: ImportOptions | None = None,
    *,
    replace: bool = False,
    index: bool = True,
    workers: int | None = None,
    progress: OnProgress | None = None,
) -> Build:
    """Make a build from `_sim.txt` or `_gsim.txt` graphs, or from a corpus like `news_gen.json`.

    Args:
        paths: Local files, folders and archives.
        output: A new or empty folder or, with `replace`, an earlier build.
        index: Whether to embed a graph's predicates now. Otherwise the first query that smooths does it.
        workers: The number of processes that learn a corpus's graph.
    """
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    folder, options = Path(output).expanduser(), options or ImportOptions()
    with (
        reporting_disk_errors(f"The build cannot be written to {folder}"),
        Destination.claim(folder) as destination,
    ):
        if destination.earlier_manifest() and not replace:
            raise BuildError(
                f"{folder} holds a build. Pass --replace to discard it, or choose another folder."
            )
        files = PublishedFiles(names, options, progress)
        if files.graphs or (files.companion and not files.companion.files):
            _publish(files, options, index, destination, progress or (lambda _: None))
            return Build.open(folder)
    if not files.corpora:
        unread = [example for entry in files.ignored.values() for example in entry["examples"]]
        raise InputError(
            f"No graph was found in {', '.join(names)}"
            + (f" ({unread[0]} is {next(iter(files.ignored))})" if unread else "")
            + ". Name files like person#location_sim.txt or _gsim.txt, their folder or archive, or a parsed "
            "corpus in .json. If the graphs' names end otherwise, pass --suffix."
        )
    if options != ImportOptions():
        raise InputError(
            "These options are for graphs, and this is a parsed corpus. Leave them out, or choose how its "
            "graph is learned with `postulate build --format parsed`."
        )
    import_beam()
    from .inputs import find_files
    from .wrong_language import language_of_triples

    reading = ReadOptions(format="parsed")
    lang = language_of_triples(find_files(files.corpora, reading.format).files, reading).code
    return build(
        files.corpora, folder, workers=workers, reading=reading, lang=lang, replace=replace, progress=progress
    )


def _publish(
    files: PublishedFiles, options: ImportOptions, index: bool, destination: Destination, progress: OnProgress
) -> None:
    settings, notes, folder = _settings(files, options), files.notes, destination.scratch / "graph"
    if len(notes.sections) > 1:
        tally(notes.warnings, "read under different headings (--section chooses one)", sorted(notes.sections))
    progress(Progress("Storing", 0, None))
    write_graph(_subgraphs(files, options), folder, settings, wide=True)
    graph = Graph.open(folder)
    counts = dict.fromkeys(["records", "articles", "sentences", "triples"], 0)
    counts |= {"predicates": graph.predicate_count, "edges": graph.edge_count}
    lang = (language_of(" ".join(graph.relations)) or ENGLISH).code
    content: dict[str, Any] = {
        "version": version("postulate"),
        "settings": {"lang": lang, "parser": None, "reading": {}, "graph": settings.to_json()},
        "imported": {
            "options": dataclasses.asdict(options),
            "sections": sorted(notes.sections),
            "dropped_edges": dict(+notes.dropped),
            "warnings": notes.warnings,
        },
        "models": {"parser": None, "extractor": None},
        "inputs": files.inputs,
        "counts": counts,
        "set_aside": notes.set_aside,
        "warnings": {},
        "ignored_files": files.ignored,
        "skipped_sentences": {},
    }
    if index:
        index_graph(graph, content, progress, lang=lang)
    del graph
    destination.publish(content, {}, folder)


def _settings(files: PublishedFiles, options: ImportOptions) -> GraphSettings:
    if files.companion:
        settings = files.companion.settings
    else:
        settings = dataclasses.replace(PRESETS["published"], plain_back_off=True)
    return dataclasses.replace(
        settings,
        typed_weight=settings.typed_weight if UNTYPED in files.graphs else 1.0,
        threshold=options.threshold or settings.threshold,
    )


def _subgraphs(files: PublishedFiles, options: ImportOptions) -> Iterator[Subgraph]:
    """Each graph is let go of as it is passed on."""
    while files.graphs:
        name = next(iter(files.graphs))
        frequencies = files.companion.frequencies.get(name) if files.companion else None
        yield subgraph_of(files.graphs.pop(name), frequencies, options.max_edges, files.notes.dropped)
