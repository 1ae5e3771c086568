"""The `postulate` command: its sub-commands, and how it ends."""

import io
import sys
from typing import Annotated

import typer

from ..common import PostulateError
from ..pipeline.spacy_import import allow_spacy_without_torch
from . import ask, build, check, demo, download, evaluate, exchange, expand, lm, query, serve, smoothing
from .output import say, show_notices, warn

app = typer.Typer(
    help="Learn which relations entail which from news, and answer questions with evidence.",
    no_args_is_help=True,
    # Plain help starts in half the time of Rich's, and a crash must not print local variables.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

# In the order of the help page.
app.command()(demo.demo)
app.command(context_settings=build.PASS_THROUGH)(build.extract)
app.command(context_settings=build.PASS_THROUGH)(build.build)
app.command()(build.info)
app.command()(query.entails)
app.command()(query.score)
app.command()(query.consequences)
app.command()(query.premises)
app.command()(expand.expand)
app.command()(ask.ask)
app.command()(ask.lookup)
app.command()(serve.serve)
app.command()(check.check)
app.command()(evaluate.evaluate)
app.command("evaluate-smoothing")(smoothing.evaluate_smoothing)
app.command("import")(exchange.import_)
app.command()(exchange.export)
app.command()(download.download)
app.add_typer(lm.app, name="lm")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"postulate {version('postulate')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command line. Typer itself ends quietly on Ctrl-C (status 130) and on a closed pipe."""
    # Files and pipes get UTF-8 whatever the locale, as JSON requires.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    allow_spacy_without_torch()
    show_notices()
    try:
        app(prog_name="postulate")
    except PostulateError as error:
        warn(f"Error: {error}")
        sys.exit(1)
