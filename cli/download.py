"""`postulate download`."""

from typing import Annotated

import typer

from ..common import cache_home
from .output import say
from .reasoning import VerifierOption


def download(
    sets: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SET]...", help="Benchmarks to fetch too: levy-holt, ant, carb, lama, qamr."),
    ] = None,
    parser: Annotated[
        str | None, typer.Option(metavar="NAME", help="A spaCy model to fetch in place of the default.")
    ] = None,
    verifier: VerifierOption = None,
) -> None:
    """Fetch the models ahead of time, for work offline."""
    from ..datasets.catalogue import find, sources
    from ..pipeline.extraction import Extractor
    from ..pipeline.spacy_parser import DEFAULT_PARSER, locate_model
    from ..smoothing.runtime import load_network
    from ..smoothing.settings import DEFAULT_ENCODER, DEFAULT_VERIFIER

    wanted = dict.fromkeys(sources().get(name) or find(name).source for name in sets or [])
    parser = parser or DEFAULT_PARSER
    say(f"{parser} is in {locate_model(parser)}")
    # The first parse compiles the parser's loops.
    Extractor(parser).warm()
    say(f"{DEFAULT_ENCODER} is in {load_network(DEFAULT_ENCODER, 'encoder').folder}")
    verifier = verifier or DEFAULT_VERIFIER
    say(f"{verifier} is in {load_network(verifier, 'verifier').folder}")
    for source in wanted:
        files = source.download()
        say(f"{source.name} is ready: {len(files)} files. {source.credit}. Licence: {source.licence}.")
    say(f"For a machine with no network, copy {cache_home()} there and point POSTULATE_HOME at the copy.")
