"""The options that the commands which reason have in common."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from ..qa import Reasoner
    from ..smoothing.settings import SmoothingSettings

BuildOption = Annotated[
    Path | None, typer.Option("--build", "-b", metavar="DIR", help="The build to consult.")
]
GraphOption = Annotated[
    str | None,
    typer.Option(
        metavar="DIR", help="A graph in the starter graph's place, or 'none' for the build's alone."
    ),
]
MethodOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="exact, graph, smoothed or verified (the default if there is a verifier).",
        autocompletion=lambda: ["exact", "graph", "smoothed", "verified"],
    ),
]
SmoothingOption = Annotated[
    str, typer.Option(metavar="default|published", help="How the gaps in the graph are smoothed.")
]
WordNetOption = Annotated[bool, typer.Option(help="Whether WordNet's links and antonyms are used.")]
VerifierOption = Annotated[
    str | None, typer.Option(metavar="MODEL", help="An NLI cross-encoder: a Hugging Face id, or a folder.")
]
ParserOption = Annotated[
    str | None, typer.Option(metavar="MODEL", help="The model that reads queries. By default the build's.")
]
LangOption = Annotated[
    str | None, typer.Option(metavar="CODE", help="en or zh. By default the build's language, or else en.")
]


def smoothing_settings(name: str, wordnet: bool) -> "SmoothingSettings":
    from ..smoothing.settings import SmoothingSettings

    settings = SmoothingSettings.named(name)
    return replace(settings, wordnet=settings.wordnet and wordnet)


def open_reasoner(
    build: Path | None,
    graph: str | None,
    method: str | None,
    smoothing: str,
    wordnet: bool,
    verifier: str | None,
    parser: str | None = None,
    rules: Path | None = None,
    sentences: bool = True,
    *,
    lang: str | None = None,
) -> "Reasoner":
    from ..qa import Reasoner

    settings = smoothing_settings(smoothing, wordnet)
    return Reasoner.open(
        build,
        graph=graph,
        method=method,
        lang=lang,
        smoothing=settings,
        verifier=verifier,
        parser=parser,
        rules=rules,
        sentences=sentences,
    )
