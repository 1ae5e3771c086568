"""The `postulate` command: its sub-commands, and how it ends."""

import atexit
import functools
import gc
import io
import sys
from typing import Annotated

import typer

from ..common import PostulateError
from ..pipeline.spacy_import import allow_spacy_without_torch
from . import ask, build, check, demo, download, evaluate, exchange, expand, lm, query, serve, smoothing
from .command import Command
from .output import say, show_notices, warn

_OBJECTS_BETWEEN_COLLECTIONS = 100_000

app = typer.Typer(
    help="Learn which relations entail which from news, and answer questions with evidence.",
    epilog="Begin with `postulate demo`. For your own articles, use `build` and then `ask` or `serve`.",
    no_args_is_help=True,
    # Plain help starts in half the time of Rich's, and a crash must not print local variables.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_command = functools.partial(app.command, cls=Command)

# In the order of the help page.
_command()(demo.demo)
_command(context_settings=build.PASS_THROUGH)(build.extract)
_command(context_settings=build.PASS_THROUGH)(build.build)
_command()(build.info)
_command()(ask.ask)
_command()(ask.lookup)
_command()(serve.serve)
_command()(query.entails)
_command()(query.score)
_command()(query.consequences)
_command()(query.premises)
_command()(expand.expand)
_command()(check.check)
_command()(evaluate.evaluate)
_command("evaluate-smoothing")(smoothing.evaluate_smoothing)
_command("import")(exchange.import_)
_command()(exchange.export)
_command()(download.download)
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
    # Searching the libraries' lasting objects for cycles, often and again on exit, would slow every command.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    allow_spacy_without_torch()
    show_notices()
    try:
        app(prog_name="postulate")
    except PostulateError as error:
        warn(f"Error: {error}")
        sys.exit(1)
