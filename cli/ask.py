"""The commands `ask` and `lookup`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common import InputError, QueryError
from .output import JsonOption, print_json, say, say_cells, show
from .query import EncodingOption, LimitOption, StatementArgument, record_of, text_file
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
    from ..qa import Reply

_CHINESE_HEADINGS = {"unknown": "文章中没有答案。", "disputed": "各篇文章说法不一。"}
# In a cloze, "1." may be part of a name.
_LIST_MARKER = re.compile(r"^(?:(?:\d+[.)]|[-*•])\s+|\d+[、．）]\s*)(?!.*\[MASK\])")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")+)"[,;]*|“([^“”]+)”')

RulesOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A rule file to reason by.")]
SentencesOption = Annotated[
    bool, typer.Option(help="Whether the default method also answers from whole sentences.")
]


def ask(
    question: Annotated[str | None, typer.Argument(help='A question, such as "Who bought YouTube?".')] = None,
    build: BuildOption = None,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="A question a line; - is stdin.")
    ] = None,
    where: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help='Such as "starts with W" or "after 2012". May be repeated.'),
    ] = None,
    rules: RulesOption = None,
    prose: Annotated[bool, typer.Option("--prose", help="Answer in whole sentences.")] = False,
    graph: GraphOption = None,
    method: MethodOption = None,
    limit: LimitOption = 20,
    sentences: SentencesOption = True,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    parser: ParserOption = None,
    encoding: EncodingOption = "utf-8",
    as_json: JsonOption = False,
) -> None:
    """Answer a question from a build's articles, with the evidence.

    \b
    postulate ask "Who owns YouTube?" -b my-build
    postulate ask "Who visited Paris?" -b my-build --where "after 2012"
    postulate ask --file questions.txt -b my-build --json
    """
    from ..qa import Reply
    from ..qa.constraints.reading import read_constraint
    from ..qa.layouts import reply_lines

    if (question is None) == (file is None):
        raise InputError("Give either a question, in quotes, or --file with a question a line.")
    constraints = [read_constraint(text) for text in where or ()]
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, rules, sentences)
    if file is None:
        reply = reasoner.ask(question or "", constraints=constraints)
        if as_json:
            print_json(record_of(reply))
        elif prose:
            say(_paragraph(reply, limit, reasoner.language.code))
        else:
            show(reply_lines(reply, limit))
        return
    with text_file(file, encoding) as lines:
        for line in filter(str.strip, lines):
            try:
                reply = reasoner.ask(_question_on(line), constraints=constraints)
            except QueryError as error:
                reply = Reply("unknown", method=reasoner.method, error=str(error))
            if as_json:
                print_json(record_of(reply))
            else:
                answers = "; ".join(answer.text for answer in reply.answers[:limit])
                answers = _paragraph(reply, limit, reasoner.language.code) if prose else answers
                say_cells(reply.verdict, reply.error or answers, _question_on(line))


def lookup(
    statement: StatementArgument,
    build: BuildOption = None,
    rules: RulesOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    sentences: SentencesOption = True,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    verifier: VerifierOption = None,
    parser: ParserOption = None,
    as_json: JsonOption = False,
) -> None:
    """Say whether a statement has been seen, denied or never met, and how likely it is.

    \b
    postulate lookup "Google owns YouTube" -b my-build
    """
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, rules, sentences)
    belief = reasoner.lookup(statement)
    if as_json:
        print_json(asdict(belief))
    else:
        show(belief.lines())


def _question_on(line: str) -> str:
    """Without a list's bullet or number, or the quotation marks that a spreadsheet puts around a cell."""
    text = _LIST_MARKER.sub("", line.strip())
    cell = _QUOTED_CELL.fullmatch(text)
    return (cell[1] or cell[2]).replace('""', '"') if cell else text


def _paragraph(reply: "Reply", limit: int, lang: str) -> str:
    from ..qa.layouts import HEADINGS

    space, headings = ("", _CHINESE_HEADINGS) if lang == "zh" else (" ", HEADINGS)
    sentences = (sentence for answer in reply.answers[:limit] for sentence in answer.prose)
    return space.join(dict.fromkeys(filter(None, [headings.get(reply.verdict), *sentences])))
