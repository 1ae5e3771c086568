"""`postulate lm repair`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from ...common import InputError
from ...pipeline.read_options import ReadOptions
from ..build import DateOrderOption, Encoding, FileFormat, TextField
from ..output import JsonOption, print_json, print_table, say, warn
from ..progress import progress_bar
from ..reasoning import BuildOption
from .options import DataOption, DeviceOption, ModelArgument, SeedOption

if TYPE_CHECKING:
    from ...lm.repairing.report import Report, Scores

_HEADINGS = {
    "answers": "answers flipped by the solver; the model is as it was",
    "fact": "edited for {:,} flipped facts, and asked in a wording that the edit did not see",
    "rule": "tuned on {:,} examples of the rules, and asked about other entities",
}


def repair(
    model: ModelArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="A new or empty folder.")],
    by: Annotated[
        Literal["answers", "fact", "rule"],
        typer.Option(help="Flip answers only, edit the weights for facts, or tune an adapter on the rules."),
    ] = "answers",
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="The rules to hold it to.")] = None,
    build: BuildOption = None,
    benchmark: Annotated[
        Literal["beliefbank"] | None, typer.Option(help="In the place of --rules and -b.")
    ] = None,
    split: Annotated[str, typer.Option(metavar="dev|test", help="The part of the benchmark.")] = "test",
    size: Annotated[
        int, typer.Option(min=1, max=20_000, metavar="N", help="Held-out statements, and examples.")
    ] = 3000,
    wording: Annotated[
        int, typer.Option(min=0, max=3, metavar="N", help="The wording that is measured.")
    ] = 3,
    text: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Unrelated text. By default the bundled sample.")
    ] = None,
    text_field: TextField = None,
    encoding: Encoding = "utf-8",
    file_format: FileFormat = None,
    date_order: DateOrderOption = None,
    time_limit: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="For the solver.")] = 120,
    bfloat16: Annotated[
        bool, typer.Option("--bfloat16", help="Compute in it: faster, where the hardware has it.")
    ] = False,
    seed: SeedOption = 0,
    data: DataOption = None,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Make a model's answers keep to the rules, and report violations and F1 before and after.

    The original model is never changed.

    \b
    postulate lm repair google/flan-t5-small -o repaired --by rule --rules my.rules -b my-build
    """
    if bool(benchmark) == bool(rules) or (benchmark and build):
        raise InputError("Give either --rules FILE, with -b DIR for its facts, or --benchmark beliefbank.")
    reading = ReadOptions(text_field, None, encoding, file_format, date_order)
    if text is None and reading != ReadOptions():
        raise InputError("--text-field, --encoding, --format and --date-order are for --text. Add it.")
    from ...lm.repairing import repair as repairing
    from ...lm.repairing.material import Material

    if rules:
        material = Material.from_rules(rules, build, size=size, seed=seed)
    else:
        material = Material.from_beliefbank(split, data, size=size, seed=seed)
    with progress_bar() as progress:
        report = repairing.repair(
            model,
            material,
            output,
            by=by,
            wording=wording,
            text=text,
            reading=reading,
            time_limit=time_limit,
            seed=seed,
            device=device,
            bfloat16=bfloat16,
            progress=progress,
        )
    if as_json:
        print_json(asdict(report))
    else:
        _print(report, output)
    for shortfall in report.shortfalls:
        warn(f"Warning: {shortfall}")


def _print(report: "Report", output: Path) -> None:
    def row(name: str, scores: "Scores") -> list[str]:
        shares = (f"{each:.3f}" for each in (scores.rate, scores.f1, scores.yes))
        perplexity = "-" if scores.perplexity is None else f"{scores.perplexity:.2f}"
        return [name, f"{scores.violated:,} of {scores.applicable:,}", *shares, perplexity]

    say(f"{report.model}: {_HEADINGS[report.by].format(report.taught)}", bold=True)
    say(f"{report.changed:,} of {report.statements:,} answers about {report.entities:,} entities changed.\n")
    print_table(
        ["", "Violated", "Rate", "F1", "Yes", "Perplexity"],
        [row("Before", report.before), row("After", report.after)],
    )
    say(f"\nThe {'' if report.by == 'answers' else 'new model, the '}report and the answers are in {output}.")
