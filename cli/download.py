"""`postulate download`."""

from typing import Annotated

import typer

from ..common import cache_home
from .output import say


def download(
    sets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SET]...", help="Benchmarks to fetch too: levy-holt, ant, carb."),
    ] = None,
    parser: Annotated[
        str | None, typer.Option(metavar="NAME", help="A spaCy model to fetch in place of the default.")
    ] = None,
) -> None:
    """Fetch the models ahead of time, for work offline."""
    from ..datasets.catalogue import find, sources
    from ..pipeline.extraction import Extractor
    from ..pipeline.spacy_parser import DEFAULT_PARSER, locate_model

    wanted = dict.fromkeys(sources().get(name) or find(name).source for name in sets or [])
    parser = parser or DEFAULT_PARSER
    say(f"{parser} is in {locate_model(parser)}")
    # The first parse compiles the parser's loops.
    Extractor(parser).warm()
    for source in wanted:
        files = source.download()
        say(f"{source.name} is ready: {len(files)} files. {source.credit}. Licence: {source.licence}.")
    say(f"For a machine with no network, copy {cache_home()} there and point POSTULATE_HOME at the copy.")
