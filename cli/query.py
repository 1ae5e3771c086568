"""The commands `entails`, `score`, `consequences` and `premises`."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from ..common import InputError, QueryError
from .output import JsonOption, print_json, say_cells, show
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

if TYPE_CHECKING:
    from ..qa import Entailment, Related, Reply, Rows

_PAIRS_A_BATCH = 5000
_STATEMENT = 'A sentence, a list ["subject", "predicate", "object"], or (visit.1,visit.2)#person#location.'

EncodingOption = Annotated[str, typer.Option(metavar="NAME", help="The encoding of the file.")]
LimitOption = Annotated[int, typer.Option(metavar="N", min=1, help="How many to show.")]
StatementArgument = Annotated[str, typer.Argument(help=_STATEMENT)]


def entails(
    premise: StatementArgument,
    hypothesis: StatementArgument,
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether HYPOTHESIS follows from PREMISE, and why.

    \b
    postulate entails "Google bought YouTube" "Google owns YouTube"
    postulate entails "X thrashed Y" "X beat Y" --method graph --json
    """
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, lang=lang)
    result = reasoner.entails(premise, hypothesis)
    if as_json:
        print_json(record_of(result))
    else:
        show(result.lines())


def score(
    file: Annotated[
        str, typer.Argument(help="JSON Lines or a table, with premise and hypothesis; - is stdin.")
    ],
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
    encoding: EncodingOption = "utf-8",
    as_json: JsonOption = False,
) -> None:
    """Score many pairs, and print a line for each, in order.

    \b
    postulate score pairs.csv --json
    """
    from ..qa import Entailment
    from ..qa.pair_files import read_pairs

    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, lang=lang)
    with text_file(file, encoding) as lines:
        records = read_pairs(lines, "The input" if file == "-" else file)
        while batch := list(islice(records, _PAIRS_A_BATCH)):
            scored = iter(reasoner.score(pair for pair in batch if not isinstance(pair, QueryError)))
            for pair in batch:
                is_broken = isinstance(pair, QueryError)
                result = (
                    Entailment(0.0, False, reasoner.method, error=str(pair)) if is_broken else next(scored)
                )
                if as_json:
                    print_json(record_of(result))
                else:
                    reason = result.error or "; ".join(result.path)
                    say_cells(f"{result.score:.3f}", "yes" if result.entails else "no", reason)


def consequences(
    text: StatementArgument,
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what follows from a statement.

    \b
    postulate consequences "X bought Y"
    """
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, lang=lang)
    _show_related(reasoner.consequences(text, limit), as_json)


def premises(
    text: StatementArgument,
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    lang: LangOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what a statement follows from.

    \b
    postulate premises "X played against Y" --limit 10
    """
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, lang=lang)
    _show_related(reasoner.premises(text, limit), as_json)


def record_of(result: "Entailment | Reply") -> dict[str, object]:
    return {name: value for name, value in asdict(result).items() if name != "error" or value}


@contextlib.contextmanager
def text_file(name: str, encoding: str) -> Iterator[TextIO]:
    source = sys.stdin.fileno() if name == "-" else name
    try:
        file = open(source, encoding="utf-8-sig" if encoding == "utf-8" else encoding, closefd=name != "-")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}.") from error
    except LookupError as error:
        raise InputError(f"There is no encoding named {encoding!r}.") from error
    try:
        with file:
            yield file
    except UnicodeError as error:
        raise InputError(f"{name} is not {encoding} text. Name its encoding with --encoding.") from error


def _show_related(related: "Rows[Related]", as_json: bool) -> None:
    if as_json:
        print_json([asdict(item) for item in related])
    else:
        show(related.lines())
