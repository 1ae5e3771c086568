"""The commands `entails`, `score`, `consequences`, `premises` and `ask`."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

from ..common import InputError, QueryError
from .output import JsonOption, print_json, say
from .reasoning import (
    BuildOption,
    GraphOption,
    MethodOption,
    ParserOption,
    SmoothingOption,
    VerifierOption,
    WordNetOption,
    open_reasoner,
)

if TYPE_CHECKING:
    from ..qa import Entailment, Related, Reply

_PAIRS_A_BATCH = 5000
_SENTENCES_SHOWN = 3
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
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether HYPOTHESIS follows from PREMISE, and why."""
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser)
    result = reasoner.entails(premise, hypothesis)
    if as_json:
        print_json(_record(result))
        return
    say(f"{'yes' if result.entails else 'no'}  (score {result.score:.2f}, method {result.method})", bold=True)
    for step in result.path:
        say(f"  {step}")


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
    parser: ParserOption = None,
    encoding: EncodingOption = "utf-8",
    as_json: JsonOption = False,
) -> None:
    """Score many pairs, and print a line for each, in order."""
    from ..qa import Entailment
    from ..qa.pair_files import read_pairs

    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser)
    with _text_file(file, encoding) as lines:
        records = read_pairs(lines, "The input" if file == "-" else file)
        while batch := list(islice(records, _PAIRS_A_BATCH)):
            scored = iter(reasoner.score(pair for pair in batch if not isinstance(pair, QueryError)))
            for pair in batch:
                is_broken = isinstance(pair, QueryError)
                result = (
                    Entailment(0.0, False, reasoner.method, error=str(pair)) if is_broken else next(scored)
                )
                if as_json:
                    print_json(_record(result))
                else:
                    reason = result.error or "; ".join(result.path)
                    say(f"{result.score:.3f}\t{'yes' if result.entails else 'no'}\t{reason}")


def consequences(
    text: StatementArgument,
    build: BuildOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what follows from a statement."""
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser)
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
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """List what a statement follows from."""
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser)
    _show_related(reasoner.premises(text, limit), as_json)


def ask(
    question: Annotated[str | None, typer.Argument(help="A who, what, where or yes/no question.")] = None,
    build: BuildOption = None,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="A question a line; - is stdin.")
    ] = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    parser: ParserOption = None,
    encoding: EncodingOption = "utf-8",
    as_json: JsonOption = False,
) -> None:
    """Answer a question from a build's articles, with the evidence."""
    from ..qa import Reply

    if (question is None) == (file is None):
        raise InputError("Give either a question, in quotes, or --file with a question a line.")
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser)
    if file is None:
        reply = reasoner.ask(question or "")
        print_json(_record(reply)) if as_json else _show_reply(reply, limit)
        return
    with _text_file(file, encoding) as lines:
        for line in filter(str.strip, lines):
            try:
                reply = reasoner.ask(line.strip())
            except QueryError as error:
                reply = Reply("unknown", method=reasoner.method, error=str(error))
            if as_json:
                print_json(_record(reply))
            else:
                answers = "; ".join(answer.text for answer in reply.answers[:limit])
                say(f"{reply.verdict}\t{reply.error or answers}")


def _record(result: "Entailment | Reply") -> dict[str, object]:
    return {name: value for name, value in asdict(result).items() if name != "error" or value}


@contextlib.contextmanager
def _text_file(name: str, encoding: str) -> Iterator[TextIO]:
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


def _show_related(related: list["Related"], as_json: bool) -> None:
    if as_json:
        print_json([asdict(item) for item in related])
        return
    for item in related:
        say(f"{item.score:.2f}  {item.text}{'' if item.entails else '  (weak)'}", dim=not item.entails)
    if not related:
        say("The graph has no edges for this relation.")


def _show_reply(reply: "Reply", limit: int) -> None:
    if reply.verdict in ("unknown", "disputed"):
        say("The articles do not tell." if reply.verdict == "unknown" else "The articles disagree.")
    for answer in reply.answers[:limit]:
        say(f"{answer.text}  (score {answer.score:.2f}, method {reply.method})", bold=True)
        for evidence in answer.evidence[:_SENTENCES_SHOWN]:
            origin = ", ".join(filter(None, [evidence.source, evidence.date, evidence.article]))
            say(f"  {evidence.sentence}  [{origin}]")
        for step in answer.path:
            say(f"  {step}", dim=True)
    if len(reply.answers) > limit:
        say(f"And {len(reply.answers) - limit} more: raise --limit to see them.")
