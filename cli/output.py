"""What the commands print with: results on stdout, everything else on stderr.

Articles, queries and file names are the user's text. Whatever goes through here is shown as it is, and is
never read as Rich markup or as a terminal's control codes.
"""

import json
import logging
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..pipeline.printable import never_a_formula, plain

if TYPE_CHECKING:
    from rich.console import Console

    from ..qa.display import Line

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on stdout.")]


def say(text: object = "", *, bold: bool = False, dim: bool = False, colour: str | None = None) -> None:
    """Print a line of the result. It is styled only on a terminal, and never wrapped."""
    typer.secho(plain(text), bold=bold or None, dim=dim or None, fg=colour)


def say_cells(*cells: object) -> None:
    """Print one line of a table with tabs between its cells, which is safe to open in a spreadsheet."""
    texts = (re.sub(r"[\t\n]", " ", str(cell)) for cell in cells)
    say("\t".join(map(never_a_formula, texts)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show(lines: Iterable["Line"]) -> None:
    for text, style, _ in lines:
        say(text, bold=style == "heading", dim=style == "aside", colour="yellow" if style == "note" else None)


def show_notices() -> None:
    """The library only logs a download. In a terminal, an unexplained wait would look like a hang."""
    logger = logging.getLogger("postulate")
    logger.addHandler(logging.StreamHandler())
    logger.setLevel(logging.INFO)
    logger.propagate = False


def warn(text: object) -> None:
    """Print a line on stderr."""
    typer.echo(plain(text), err=True)


def print_json(value: Any, *, indent: int | None = None) -> None:
    """Print one JSON value, by default on one line."""
    # `plain` spells a control code the way JSON does, so the value stays the same.
    typer.echo(plain(json.dumps(value, ensure_ascii=False, allow_nan=False, indent=indent)))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns. No cell is cut short to fit the terminal."""
    from rich.cells import cell_len, set_cell_size

    lines = [[plain(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        say("  ".join(map(set_cell_size, line, widths)).rstrip(), bold=number == 0)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console with markup off, for progress bars. Pass the user's text through `plain` first."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)
