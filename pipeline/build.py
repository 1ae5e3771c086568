"""The whole job from Python: articles in, and a build or a stream of triples out."""

import contextlib
import dataclasses
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common import BuildError, InputError
from ..eg import PRESETS, GraphSettings, Triple
from .destination import Destination
from .manifest import ARTICLES, SET_ASIDE, TRIPLES
from .progress import OnProgress
from .read_options import ReadOptions
from .spacy_parser import DEFAULT_PARSER
from .stored import Build
from .workers import Workers, import_beam

if TYPE_CHECKING:
    from .inputs import Inputs
    from .stages import Stages

LANGUAGES = ("en",)


def build(
    inputs: "Inputs",
    output: str | os.PathLike[str],
    *,
    workers: int | None = None,
    reading: ReadOptions | None = None,
    lang: str = "en",
    parser: str = DEFAULT_PARSER,
    cache: bool = True,
    settings: GraphSettings = PRESETS["default"],
    replace: bool = False,
    beam_options: Sequence[str] = (),
    progress: OnProgress | None = None,
) -> Build:
    """Read a corpus, extract its triples, learn its graph, and store them all in the folder `output`.

    Args:
        inputs: One or more files, folders or globs.
        output: A new or empty folder, or an earlier build, which stays readable until this one is whole.
        workers: The number of local processes. By default it suits the size of the input and the machine.
        cache: Whether to keep parses, and reuse them.
        replace: Replace an earlier build even if it has articles that `inputs` lack.
        beam_options: Beam's own flags, such as `["--runner=FlinkRunner"]`.
        progress: Called a few times a second, in the caller's thread. If it raises, the build stops.
    """
    _check(workers, lang)
    if "://" in os.fspath(output):
        raise InputError(f"A build is written to a local folder, not to {output}. Copy it there afterwards.")
    folder, reading = Path(output).expanduser(), reading or ReadOptions()
    with (
        _reporting_disk_errors(folder),
        Destination.claim(folder) as destination,
        _stages(destination.scratch, workers, beam_options, progress) as stages,
    ):
        from ..eg import Graph
        from .corpus import SET_ASIDE_TABLE

        stages.read(inputs, reading, parser)
        if not replace and destination.earlier_manifest():
            _refuse_to_lose_articles(folder, stages.tables(ARTICLES))
        stages.extract(parser, cache)
        graph_folder = destination.scratch / "graph"
        stages.learn(settings, graph_folder)
        graph = Graph.open(graph_folder)
        stages.report["counts"] |= {"predicates": graph.predicate_count, "edges": graph.edge_count}
        del graph
        how = {
            "lang": lang,
            "parser": parser,
            "reading": dataclasses.asdict(reading),
            "graph": settings.to_json(),
        }
        content = {"version": version("postulate"), "settings": how}
        tables = {
            ARTICLES: stages.tables(ARTICLES),
            TRIPLES: stages.tables(TRIPLES),
            SET_ASIDE: [str(destination.scratch / SET_ASIDE_TABLE)],
        }
        destination.publish(content | stages.report, tables, graph_folder)
        return Build.open(folder)


def extract(
    inputs: "Inputs",
    on_triple: Callable[[Triple], object],
    *,
    workers: int | None = None,
    reading: ReadOptions | None = None,
    lang: str = "en",
    parser: str = DEFAULT_PARSER,
    cache: bool = True,
    beam_options: Sequence[str] = (),
    progress: OnProgress | None = None,
) -> dict[str, Any]:
    """Pass each triple of a corpus to `on_triple`, in order, while the rest are being extracted.

    The options are those of `build`. Returns the counts, in the form that a build's manifest has them.
    """
    _check(workers, lang)
    with (
        tempfile.TemporaryDirectory(prefix="postulate-") as scratch,
        _stages(Path(scratch), workers, beam_options, progress) as stages,
    ):
        from .shards import read_triples

        def deliver(path: str) -> None:
            for triple in read_triples(path):
                on_triple(triple)

        stages.read(inputs, reading or ReadOptions(), parser)
        stages.extract(parser, cache, deliver)
        return stages.report


def _check(workers: int | None, lang: str) -> None:
    if workers is not None and workers < 1:
        raise InputError(f"--workers is a number of processes, at least 1, not {workers}.")
    if lang not in LANGUAGES:
        raise InputError(f"--lang {lang} is not supported. Postulate reads English: use --lang en.")


@contextlib.contextmanager
def _stages(
    scratch: Path, workers: int | None, beam_options: Sequence[str], progress: OnProgress | None
) -> Iterator["Stages"]:
    pool = Workers()
    try:
        pool.start(workers or 1)
        import_beam()
        from .stages import Stages

        yield Stages(scratch, pool, workers, beam_options, progress)
    finally:
        pool.stop()


@contextlib.contextmanager
def _reporting_disk_errors(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BuildError(f"The build cannot be written to {folder}: {error.strerror or error}.") from error


def _refuse_to_lose_articles(folder: Path, shards: list[str]) -> None:
    import pyarrow as pa
    import pyarrow.dataset as ds

    try:
        stored = Build.open(folder).articles().to_table(columns=["digest"])
    except (BuildError, OSError, pa.ArrowException) as error:
        raise BuildError(f"{error} To discard what is left of {folder}, pass --replace.") from error
    digests = ds.dataset(shards).to_table(columns=["digest"])
    if lost := len(stored.join(digests, "digest", join_type="left anti")):
        raise BuildError(
            f"{lost:,} of the {len(stored):,} articles in {folder} would be lost: these inputs lack them. "
            "Nothing was changed. Name the earlier inputs too, pass --replace, or choose another folder."
        )
