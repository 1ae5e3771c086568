"""`postulate download`."""

from typing import Annotated

import typer

from ..common import cache_home
from .output import say
from .reasoning import VerifierOption


def download(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SET]...", help="Benchmarks to fetch too: levy-holt, ant, carb, lama, qamr, xquad."
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="The language of the models: en (the default) or zh.")
    ] = None,
    parser: Annotated[
        str | None, typer.Option(metavar="NAME", help="A parser to fetch in place of the default.")
    ] = None,
    verifier: VerifierOption = None,
) -> None:
    """Fetch the models ahead of time, for work offline.

    \b
    postulate download
    postulate download levy-holt ant
    """
    from ..datasets.catalogue import find, sources
    from ..pipeline.extraction import Extractor
    from ..pipeline.parsers import choose_parser, find_model
    from ..smoothing.runtime import load_network

    wanted = dict.fromkeys(sources().get(name) or find(name).source for name in sets or [])
    parser, language = choose_parser(parser, lang)
    say(f"{parser} is in {find_model(parser).folder}")
    # The first parse compiles the parser's loops.
    Extractor(parser).warm()
    say(f"{language.encoder} is in {load_network(language.encoder, 'encoder').folder}")
    if verifier := verifier or language.verifier:
        say(f"{verifier} is in {load_network(verifier, 'verifier').folder}")
    for source in wanted:
        files = source.download()
        say(f"{source.name} is ready: {len(files)} files. {source.attribution}")
    say(f"For a machine with no network, copy {cache_home()} there and point POSTULATE_HOME at the copy.")
