"""The commands `extract`, `build` and `info`."""

import contextlib
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..common import InputError
from ..eg import PRESETS, GraphSettings, Triple
from ..pipeline.beam_flags import split_beam_flags
from ..pipeline.manifest import is_build, place, read_manifest
from ..pipeline.read_options import COMPRESSIONS, FORMATS, DateOrder, Format, ReadOptions
from ..pipeline.stored import Build
from .output import JsonOption, counted, print_json, say, warn
from .progress import progress_bar

PASS_THROUGH = {"ignore_unknown_options": True}
"""The context settings of `extract` and `build`, with which Beam's flags arrive among the inputs."""

_VERIFIED_BYTES = 200 << 20

Inputs = Annotated[
    list[str],
    typer.Argument(
        metavar="INPUT...",
        help="Files, folders or globs: JSON Lines, JSON, CSV, TSV, Parquet, text, HTML, WARC or CoNLL-U.",
    ),
]
TextField = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The field with the text, if not text, content, body or article."),
]
Limit = Annotated[int | None, typer.Option(metavar="N", help="Read only the first N articles.")]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of the inputs.")]
FileFormat = Annotated[
    Format | None,
    typer.Option(
        "--format",
        help="The format, whatever the extension. 'lines' is text with an article a line, "
        "and 'parsed' is a corpus like news_gen.json.",
    ),
]
DateOrderOption = Annotated[
    DateOrder | None, typer.Option(help="Whether 01/02/2024 has the day or the month first.")
]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Local processes. By default up to one a core, and at most 8.")
]
Lang = Annotated[
    str | None, typer.Option(metavar="CODE", help="The language of the articles: en (the default) or zh.")
]
Parser = Annotated[
    str | None,
    typer.Option(metavar="MODEL", help="A spaCy model's name or folder, stanza, or stanza:FOLDER."),
]
NoCache = Annotated[bool, typer.Option("--no-cache", help="Neither keep nor reuse anything in the cache.")]
Work = Annotated[
    str | None,
    typer.Option(
        metavar="FOLDER", help="A working folder or URL that remote workers share with this machine."
    ),
]


def extract(
    inputs: Inputs,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write JSON Lines to this new file.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite that file if it exists.")] = False,
    text_field: TextField = None,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    file_format: FileFormat = None,
    date_order: DateOrderOption = None,
    workers: Workers = None,
    lang: Lang = None,
    parser: Parser = None,
    no_cache: NoCache = False,
    work: Work = None,
    as_json: JsonOption = False,
) -> None:
    """Print the triples of some articles. Beam's own options pass through.

    \b
    postulate extract articles.jsonl --json
    """
    from ..pipeline import build as jobs

    reading = ReadOptions(text_field, limit, encoding, file_format, date_order)
    inputs, beam_options = split_beam_flags(inputs)
    if output:
        _check_output(output, inputs, replace)
    # A bar would be torn by triples on the same terminal, where they show the progress themselves.
    with (
        _triple_sink(output, as_json) as sink,
        progress_bar(bool(output) or not sys.stdout.isatty()) as bar,
    ):
        report = jobs.extract(
            inputs,
            sink,
            workers=workers,
            reading=reading,
            lang=lang,
            parser=parser,
            cache=not no_cache,
            work=work,
            beam_options=beam_options,
            progress=bar,
        )
    for line in (_counts(report), *_losses(report)):
        warn(line)


def build(
    inputs: Inputs,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the build.")],
    add: Annotated[
        bool,
        typer.Option("--add", help="Add to an earlier build, keeping its articles, language and settings."),
    ] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace an earlier build even if articles would be lost.")
    ] = False,
    text_field: TextField = None,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    file_format: FileFormat = None,
    date_order: DateOrderOption = None,
    workers: Workers = None,
    lang: Lang = None,
    parser: Parser = None,
    no_cache: NoCache = False,
    work: Work = None,
    preset: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"Graph settings: {' or '.join(PRESETS)}.")
    ] = None,
    changes: Annotated[
        list[str] | None,
        typer.Option(
            "--set",
            metavar="NAME=VALUE",
            help=f"Change a graph setting (repeatable): {', '.join(PRESETS['default'].to_json())}.",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Store the facts of articles or triples, and learn their graph. Beam's own options pass through.

    \b
    postulate build articles/ -o my-build
    postulate build news.csv -o my-build --text-field body --workers 4
    """
    from ..pipeline import build as jobs

    reading = ReadOptions(text_field, limit, encoding, file_format, date_order)
    settings = _graph_settings(preset, changes or [], output.expanduser() if add else None)
    inputs, beam_options = split_beam_flags(inputs)
    with progress_bar() as bar:
        built = jobs.build(
            inputs,
            output,
            workers=workers,
            reading=reading,
            lang=lang,
            parser=parser,
            cache=not no_cache,
            settings=settings,
            add=add,
            replace=replace,
            work=work,
            beam_options=beam_options,
            progress=bar,
        )
    report_build(built, f"Built {output}", as_json)


def report_build(built: Build, opening: str, as_json: bool) -> None:
    if as_json:
        print_json(_summary(built))
    else:
        say(f"{opening}: {_counts(built.manifest)}")
    for line in _losses(built.manifest):
        warn(line)


def info(
    folder: Annotated[Path, typer.Option("--build", "-b", metavar="DIR", help="The build.")],
    set_aside: Annotated[
        bool, typer.Option("--set-aside", help="List every record that was dropped.")
    ] = False,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check every file's checksum, as is always done up to 200 MB.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show what a build holds, and how it was made.

    \b
    postulate info -b my-build
    """
    built = Build.open(folder)
    manifest = built.manifest
    if verify or built.size <= _VERIFIED_BYTES:
        built.verify()
    if set_aside and built.is_imported:
        raise InputError("An imported graph keeps only examples of what was dropped. Leave out --set-aside.")
    if set_aside:
        for row in (row for batch in built.set_aside().to_batches() for row in batch.to_pylist()):
            why = row["reason"] + (f" ({row['detail']})" if row["detail"] else "")
            print_json(row) if as_json else say(place(row["file"], row["line"], why))
        if not manifest["set_aside"]:
            warn("No record was set aside.")
        for line in _tallies(manifest["ignored_files"], "Files not read"):
            warn(line)
    elif as_json:
        print_json(_summary(built))
    else:
        say(f"{folder}: {_counts(manifest)}", bold=True)
        say(f"Format {manifest['format']}, {built.size:,} bytes, by Postulate {manifest['version']}")
        names = sorted({file["file"] for file in manifest["inputs"]})
        say(f"Inputs: {', '.join(names[:5])}" + (f" and {len(names) - 5:,} more" if len(names) > 5 else ""))
        settings = manifest["settings"]["graph"]
        if built.is_imported:
            # The other settings say how a graph is learned, which published files do not tell.
            settings = {name: settings[name] for name in ("typed_weight", "plain_back_off", "threshold")}
        else:
            say(f"Language: {built.lang}")
            say(f"Parser: {manifest['models']['parser']}")
            say(f"Typed predicates: {built.counts['predicates']:,}")
        say("Graph settings: " + " ".join(f"{name}={value}" for name, value in settings.items()))
        for line in _losses(manifest):
            say(line)


def _graph_settings(preset: str | None, changes: list[str], added_to: Path | None) -> GraphSettings:
    if preset is not None and preset not in PRESETS:
        raise InputError(f"There is no --preset {preset!r}. Choose from: {', '.join(PRESETS)}.")
    values = PRESETS[preset or "default"].to_json()
    if preset is None and added_to and is_build(added_to):
        values |= read_manifest(added_to)["settings"]["graph"]
    for change in changes:
        name, _, written = change.partition("=")
        try:
            value = json.loads(written.lower())
        except ValueError:
            value = written
        name = name.replace("-", "_")
        usual = values.get(name, value)
        if type(value) is not type(usual) and (type(value), type(usual)) != (int, float):
            raise InputError(f"--set {change} needs a value like {name}={json.dumps(usual).strip(chr(34))}.")
        values[name] = value
    return GraphSettings.from_json(values)


def _check_output(output: Path, inputs: list[str], replace: bool) -> None:
    from ..pipeline.saving import full_path, require_outside_builds

    require_outside_builds(output)
    path = full_path(output)
    if path.is_file() and path in map(full_path, inputs):
        raise InputError(f"{output} is an input, and its articles would be lost. Name a new file.")
    if path.exists() and not (replace and path.is_file()):
        remedy = "pass --replace to overwrite it" if path.is_file() else "leave out -o to print the triples"
        raise InputError(f"{output} exists. Name a new file, or {remedy}.")
    suffix = output.suffix.lower()
    if suffix in COMPRESSIONS or FORMATS.get(suffix) in ("csv", "tsv", "parquet"):
        raise InputError(f"-o writes plain JSON Lines, not {suffix}. Name a file that ends in .jsonl.")


@contextlib.contextmanager
def _triple_sink(output: Path | None, as_json: bool) -> Iterator[Callable[[Triple], object]]:
    """Where triples go. A file appears only when it is whole."""
    if output is None:
        yield (
            (lambda triple: print_json(triple._asdict()))
            if as_json
            else (lambda triple: say(_readable(triple)))
        )
        return
    from ..pipeline.saving import draft_of

    try:
        with draft_of(output) as draft, draft.open("x", encoding="utf-8") as file:
            yield lambda triple: file.write(json.dumps(triple._asdict(), ensure_ascii=False) + "\n")
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror or error}.") from error


def _readable(triple: Triple) -> str:
    predicate = f"not {triple.predicate}" if triple.negated else triple.predicate
    stance = "" if triple.asserted else f"  ({triple.stance})"
    line = f"{triple.subject} | {predicate} | {triple.object}{stance}  [{triple.article}]"
    return line.replace("\n", " ")


def _summary(built: Build) -> dict[str, Any]:
    shown = (
        "format",
        "set_aside",
        "skipped_sentences",
        "warnings",
        "ignored_files",
        "settings",
        "models",
        "inputs",
        *["imported"] * built.is_imported,
    )
    return {**built.counts, "bytes": built.size, **{name: built.manifest[name] for name in shown}}


def _counts(report: dict[str, Any]) -> str:
    # A learned graph counts only its typed predicates, which beside all its edges would mislead.
    nouns = {"articles": "article", "sentences": "sentence", "triples": "triple", "edges": "graph edge"}
    sources = []
    if "imported" in report:
        nouns = {"predicates": "predicate", "edges": "edge"}
        sources = [f"from {section!r}" for section in report["imported"]["sections"]]
    counts = report["counts"]
    listed = [counted(counts[name], noun) for name, noun in nouns.items() if name in counts]
    return ", ".join(listed + sources)


def _tallies(by_reason: dict[str, Any], heading: str) -> Iterator[str]:
    for reason, entry in by_reason.items():
        yield f"{heading}, {reason}: {entry['count']:,}"
        yield from (f"  {example}" for example in entry["examples"])


def _losses(report: dict[str, Any]) -> Iterator[str]:
    """Everything that was dropped or changed, by reason, with the first places."""
    imported = report.get("imported", {})
    for reason, count in imported.get("dropped_edges", {}).items():
        yield f"Edges left out, {reason}: {count:,}"
    for tallies, heading in (
        (report["set_aside"], "Records set aside"),
        (report["warnings"], "Articles kept"),
        (imported.get("warnings", {}), "Graphs"),
        (report["ignored_files"], "Files not read"),
    ):
        yield from _tallies(tallies, heading)
    for reason, count in report["skipped_sentences"].items():
        yield f"Sentences not read, {reason}: {count:,}"
    if "not_indexed" in report:
        yield f"The neighbour index is left for the first query to make: {report['not_indexed']}"
