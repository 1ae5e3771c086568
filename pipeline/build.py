"""The whole job from Python: articles in, and a build or a stream of triples out."""

import contextlib
import dataclasses
import functools
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common import InputError
from ..eg import PRESETS, GraphSettings, Triple
from ..smoothing.languages import Language, language_named
from .destination import Destination
from .indexing import index_facts, index_graph
from .parsers import choose_parser
from .progress import OnProgress
from .read_options import ReadOptions
from .saving import reporting_disk_errors
from .stored import Build
from .workers import Workers, import_beam, usable_cores

if TYPE_CHECKING:
    from .inputs import Inputs
    from .stages import Stages


def build(
    inputs: "Inputs",
    output: str | os.PathLike[str],
    *,
    workers: int | None = None,
    reading: ReadOptions | None = None,
    lang: str | None = None,
    parser: str | None = None,
    cache: bool = True,
    settings: GraphSettings | None = None,
    add: bool = False,
    replace: bool = False,
    work: str | os.PathLike[str] | None = None,
    beam_options: Sequence[str] = (),
    progress: OnProgress | None = None,
) -> Build:
    """Read a corpus, extract its triples, learn its graph, and store them all in the folder `output`.

    A run that was stopped leaves its finished work, and the next one takes it up.

    Args:
        inputs: One or more files, folders or globs, of articles or of triples.
        output: A new or empty folder, or an earlier build, which stays readable until this one is whole.
        workers: The number of local processes. By default it suits the input and the machine, and a
            small input is done in this process.
        lang: "en" or "zh". By default the parser's language, and English if none is named.
        parser: By default the language's own.
        settings: Like `lang` and `parser`, with `add` they are the earlier build's unless they are given.
        cache: Whether to keep parses and triples outside the build, and reuse them.
        add: Keep the articles of an earlier build, whose files need not exist any more.
        replace: Replace an earlier build even if it has articles that `inputs` lack.
        work: A folder that remote workers share with this machine, on any of Beam's file systems.
        beam_options: Beam's own flags, such as `["--runner=FlinkRunner"]`.
        progress: Called a few times a second, in the caller's thread. If it raises, the build stops.
    """
    _check_workers(workers)
    chosen, language = choose_parser(parser, lang)
    if "://" in os.fspath(output):
        raise InputError(f"A build is written to a local folder, not to {output}. Copy it there afterwards.")
    if add and replace:
        raise InputError("--add keeps the stored articles and --replace discards them. Pass only one.")
    folder, reading = Path(output).expanduser(), reading or ReadOptions()
    with (
        reporting_disk_errors(f"The build cannot be written to {folder}{f' or {work}' if work else ''}"),
        Destination.claim(folder) as destination,
        _pool(workers) as pool,
    ):
        from ..eg import Graph
        from .earlier import open_earlier, refuse_to_lose

        earlier = open_earlier(folder, replace) if destination.earlier_manifest() else None
        usual = earlier.manifest["settings"] if earlier and add else {}
        if earlier and add:
            chosen, language = _parser_for_adding(earlier, parser, lang)
        settings = settings or (GraphSettings.from_json(usual["graph"]) if usual else PRESETS["default"])
        with _stages(destination.scratch, work, pool, beam_options, resumable=True) as make_stages:
            stages = make_stages(chosen, cache, progress, earlier)
            processes = _workers_asked_for(workers, beam_options)
            stages.read(inputs, reading, processes, add, lang_named=bool(lang))
            if earlier and not (add or replace):
                refuse_to_lose(earlier, stages.articles, stages.triples, stages.report["inputs"])
            stages.extract(with_sentences=True)
            graph_folder = destination.scratch / "graph"
            stages.learn(settings, graph_folder)
            graph = Graph.open(graph_folder)
            stages.report["counts"] |= {"predicates": graph.predicate_count, "edges": graph.edge_count}
            index_graph(graph, stages.report, progress, earlier, lang=language.code)
            del graph
            tables = stages.local_tables()
            index = index_facts(tables, destination.scratch / "index", stages.report, progress, earlier)
            how = {
                "lang": language.code,
                "parser": chosen,
                "reading": dataclasses.asdict(reading),
                "graph": settings.to_json(),
            }
            content = {"version": version("postulate"), "settings": how}
            destination.publish(content | stages.report, tables, graph_folder, index)
        return Build.open(folder)


def extract(
    inputs: "Inputs",
    on_triple: Callable[[Triple], object],
    *,
    workers: int | None = None,
    reading: ReadOptions | None = None,
    lang: str | None = None,
    parser: str | None = None,
    cache: bool = True,
    work: str | os.PathLike[str] | None = None,
    beam_options: Sequence[str] = (),
    progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Pass each triple of a corpus to `on_triple`, in order, while the rest are being extracted.

    The options are those of `build`. Returns the counts, in the form that a build's manifest has them.
    """
    _check_workers(workers)
    parser, _ = choose_parser(parser, lang)
    callers_errors: list[OSError] = []
    with (
        reporting_disk_errors(
            f"Temporary files cannot be written to {work or tempfile.gettempdir()}", callers_errors
        ),
        tempfile.TemporaryDirectory(prefix="postulate-") as scratch,
        _pool(workers) as pool,
        _stages(Path(scratch), work, pool, beam_options, resumable=False) as make_stages,
    ):
        from .shards import read_triples

        def deliver(path: str) -> None:
            for triple in read_triples(path):
                try:
                    on_triple(triple)
                except OSError as error:
                    callers_errors.append(error)
                    raise

        stages = make_stages(parser, cache, progress)
        processes = _workers_asked_for(workers, beam_options)
        stages.read(inputs, reading or ReadOptions(), processes, lang_named=bool(lang))
        stages.extract(deliver)
        return stages.report


def _check_workers(workers: int | None) -> None:
    if workers is not None and workers < 1:
        raise InputError(f"--workers is a number of processes, at least 1, not {workers}.")


def _parser_for_adding(earlier: Build, parser: str | None, lang: str | None) -> tuple[str, Language]:
    own = language_named(earlier.lang)
    if lang and language_named(lang) != own:
        raise InputError(
            f"{earlier.path} is in {own.name}, and --add cannot mix languages. "
            f"Leave out --lang, or build with --lang {lang} in another folder."
        )
    return choose_parser(parser or earlier.manifest["settings"]["parser"], own.code)


@contextlib.contextmanager
def _pool(workers: int | None) -> Iterator[Workers]:
    """Workers that start up while this process imports Beam."""
    pool = Workers()
    try:
        pool.start(workers or 1)
        import_beam()
        yield pool
    finally:
        pool.stop()


def _workers_asked_for(workers: int | None, flags: Sequence[str]) -> int | None:
    from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions

    if workers is None and any(flag.startswith("--direct_num_workers") for flag in flags):
        return PipelineOptions(list(flags)).view_as(DirectOptions).direct_num_workers or usable_cores()
    return workers


@contextlib.contextmanager
def _stages(
    scratch: Path, work: str | os.PathLike[str] | None, pool: Workers, flags: Sequence[str], resumable: bool
) -> Iterator[Callable[..., "Stages"]]:
    """Gives `Stages` with its folders and its runner filled in."""
    from apache_beam.options.pipeline_options import GoogleCloudOptions, PipelineOptions

    from .executor import executor_for
    from .stages import Stages
    from .workspace import Workspace

    shared = (
        os.fspath(work) if work else PipelineOptions(list(flags)).view_as(GoogleCloudOptions).temp_location
    )
    with contextlib.closing(executor_for(flags, pool, scratch)) as executor:
        space = Workspace(scratch, shared)
        # The workers are stopped before their folders are removed.
        with space.in_use(resumable), contextlib.closing(executor):
            yield functools.partial(Stages, space, executor)
