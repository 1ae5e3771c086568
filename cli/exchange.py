"""The commands `import` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from ..pipeline.import_options import GLOBAL, LOCAL, ExportFormat, ImportOptions
from ..pipeline.stored import Build
from ..smoothing.languages import ENGLISH
from .build import Workers, report_build
from .output import JsonOption, counted, print_json, say
from .progress import progress_bar
from .reasoning import LangOption

MinScore = Annotated[float, typer.Option(metavar="SCORE", help="Leave out edges with a lower score.")]


def import_(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="PATH...",
            help="_sim.txt or _gsim.txt graphs, or a parsed corpus: files, folders, or tar or zip archives.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the build.")],
    section: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The scores to read, such as 'local' or 'cos'. By default global, BInc or the only ones.",
        ),
    ] = None,
    suffix: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help=f"How the files' names end. By default {GLOBAL}, or else {LOCAL}."),
    ] = None,
    max_edges: Annotated[
        int | None, typer.Option(metavar="N", help="Keep the N best edges of a premise in each type pair.")
    ] = None,
    min_score: MinScore = 0.0,
    threshold: Annotated[
        float | None,
        typer.Option(metavar="SCORE", help="The score from which an edge entails. By default 0.1."),
    ] = None,
    skip_bad_lines: Annotated[
        bool, typer.Option("--skip-bad-lines", help="Count the lines that cannot be read, and go on.")
    ] = False,
    replace: Annotated[bool, typer.Option("--replace", help="Replace an earlier build.")] = False,
    index: Annotated[
        bool, typer.Option(help="Embed a graph's predicates for smoothing now, not at the first query.")
    ] = True,
    workers: Workers = None,
    as_json: JsonOption = False,
) -> None:
    """Make a build from published graphs, or from a parsed corpus.

    \b
    postulate import typed-graphs/ -o imported
    """
    from ..pipeline.importing import import_published

    options = ImportOptions(section, suffix, max_edges, min_score, threshold, skip_bad_lines)
    with progress_bar() as bar:
        built = import_published(
            paths, output, options, replace=replace, index=index, workers=workers, progress=bar
        )
    report_build(built, f"Imported into {output}", as_json)


def export(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", metavar="PATH", help="A new file, or a new folder for sim and gsim."),
    ],
    build: Annotated[
        Path | None,
        typer.Option("--build", "-b", metavar="DIR", help="The build. By default, the starter graph."),
    ] = None,
    file_format: Annotated[
        ExportFormat | None,
        typer.Option("--format", help="By default what the suffix of PATH says, or sim if it has none."),
    ] = None,
    lang: LangOption = None,
    min_score: MinScore = 0.0,
    types: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PAIR", help="Only these graphs (repeatable): person#location, person, or untyped."
        ),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file if it exists.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Write a graph in a published format, or its edges as CSV, Parquet or GraphML.

    \b
    postulate export -b my-build -o edges.csv
    """
    from ..eg import Graph
    from ..pipeline.exporting import export_graph
    from ..qa.query_language import shared_language

    own = None if build is None else Build.open(build)
    language = shared_language(lang, own) or ENGLISH
    source = own or Graph.starter(language.code)
    with progress_bar() as bar:
        written = export_graph(
            source, output, file_format, min_score=min_score, types=types or (), replace=replace, progress=bar
        )
    if as_json:
        print_json(written._asdict())
        return
    say(f"Wrote {output}: {counted(written.edges, 'edge')} of {counted(written.graphs, 'graph')}")
    if written.section:
        suffix = GLOBAL if written.format == "gsim" else LOCAL
        say(
            f"For the published evaluator: the suffix is {suffix}, "
            f"and the section {written.section!r} has index {written.section_index}."
        )
