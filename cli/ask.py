"""The commands `ask` and `lookup`."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common import InputError, QueryError
from .output import JsonOption, print_json, say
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
    from ..qa import Evidence, Reply

_SENTENCES_SHOWN = 3
_HEADINGS = {"unknown": "The articles do not tell.", "disputed": "The articles disagree."}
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
    """Answer a question from a build's articles, with the evidence."""
    from ..qa import Reply
    from ..qa.constraints.reading import read_constraint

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
            _show_reply(reply, limit)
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
                say(f"{reply.verdict}\t{reply.error or answers}")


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
    """Say whether a statement has been seen, denied or never met, and how likely it is."""
    reasoner = open_reasoner(build, graph, method, smoothing, wordnet, verifier, parser, rules, sentences)
    belief = reasoner.lookup(statement)
    if as_json:
        print_json(asdict(belief))
        return
    chance = "" if belief.probability is None else f"probability {belief.probability:.2f}, "
    say(f"{belief.status}  ({chance}method {belief.method})", bold=True)
    show_evidence(belief.evidence, "For: ")
    show_evidence(belief.against, "Against: ")
    for step in belief.path:
        say(f"  {step}", dim=True)


def _question_on(line: str) -> str:
    """Without a list's bullet or number, or the quotation marks that a spreadsheet puts around a cell."""
    text = _LIST_MARKER.sub("", line.strip())
    cell = _QUOTED_CELL.fullmatch(text)
    return (cell[1] or cell[2]).replace('""', '"') if cell else text


def _paragraph(reply: "Reply", limit: int, lang: str) -> str:
    space, headings = ("", _CHINESE_HEADINGS) if lang == "zh" else (" ", _HEADINGS)
    sentences = (sentence for answer in reply.answers[:limit] for sentence in answer.prose)
    return space.join(dict.fromkeys(filter(None, [headings.get(reply.verdict), *sentences])))


def _show_reply(reply: "Reply", limit: int) -> None:
    if reply.verdict in _HEADINGS:
        say(_HEADINGS[reply.verdict])
    for answer in reply.answers[:limit]:
        details = [f"probability {answer.score:.2f}", answer.when, f"method {reply.method}"]
        say(f"{answer.text}  ({', '.join(filter(None, details))})", bold=True)
        show_evidence(answer.evidence)
        for step in answer.path:
            say(f"  {step}", dim=True)
    for removed in reply.removed[:limit]:
        reason = "the text does not show that it meets" if removed.undecided else "it fails"
        say(f'Removed {removed.text}: {reason} "{removed.constraint}"', dim=True)
    if more := sum(max(len(items) - limit, 0) for items in (reply.answers, reply.removed)):
        say(f"And {more} more: raise --limit to see them.")
    if reply.related:
        say("Related facts, which are not answers:")
    for fact in reply.related:
        say(f"  {fact.text}  [{_origin(fact.evidence)}]")
    for note in reply.notes:
        say(note, colour="yellow")


def show_evidence(evidence: Sequence["Evidence"], label: str = "") -> None:
    for each in evidence[:_SENTENCES_SHOWN]:
        say(f"  {label}{each.sentence}  [{_origin(each)}]")


def _origin(evidence: "Evidence") -> str:
    speaker = evidence.speaker and f"said by {evidence.speaker}"
    return ", ".join(filter(None, [speaker, evidence.source, evidence.date, evidence.article]))
