"""`postulate expand`."""

from dataclasses import asdict
from typing import Annotated

import typer

from .output import JsonOption, print_json, print_table, say
from .query import LimitOption
from .reasoning import (
    BuildOption,
    GraphOption,
    LangOption,
    MethodOption,
    ParserOption,
    SmoothingOption,
    VerifierOption,
    WordNetOption,
    open_reasoner,
)


def expand(
    relation: Annotated[str, typer.Argument(help='A relation ("play against") or a statement ("X owns Y").')],
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    query: Annotated[bool, typer.Option("--query", help="Print only the OR query.")] = False,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """List the wordings that entail a relation, for a search engine.

    \b
    postulate expand "play against" --query
    """
    wordings = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, lang=lang).expand(
        relation, limit
    )
    if as_json:
        listed = {} if query else {"wordings": [asdict(wording) for wording in wordings]}
        print_json({**listed, "query": wordings.query})
        return
    if not query:
        rows = [[f"{each.score:.2f}", each.text, ", ".join(each.forms)] for each in wordings]
        print_table(["score", "wording", "forms"], rows)
        say()
    say(wordings.query)
