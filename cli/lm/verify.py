"""`postulate lm verify`."""

import os
from collections import Counter
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from ...common import InputError
from ..ask import RulesOption
from ..output import JsonOption, print_json, say, show
from ..progress import progress_bar
from ..query import EncodingOption, text_file
from ..reasoning import BuildOption, GraphOption, MethodOption, ParserOption, VerifierOption, open_reasoner

if TYPE_CHECKING:
    from ...lm.verifying import CheckedClaim, ListReport

_COLOURS = {"supported": "green", "satisfied": "green", "contradicted": "red", "unsatisfied": "red"}


def verify(
    text: Annotated[str | None, typer.Argument(help="A model's answer, or any text; - is stdin.")] = None,
    build: BuildOption = None,
    file: Annotated[
        str | None, typer.Option("--file", metavar="FILE", help="Read the text from here.")
    ] = None,
    question: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Score the text as a list that answers this.")
    ] = None,
    where: Annotated[
        list[str] | None, typer.Option(metavar="CONDITION", help="A further condition on the question.")
    ] = None,
    rules: RulesOption = None,
    graph: GraphOption = None,
    method: MethodOption = None,
    verifier: VerifierOption = None,
    parser: ParserOption = None,
    encoding: EncodingOption = "utf-8",
    as_json: JsonOption = False,
) -> None:
    """Mark each claim of a text as supported, contradicted or unseen, with the evidence.

    \b
    postulate lm verify "Google owns YouTube and Twitter." -b my-build
    postulate lm verify "Wolf Light, Emma" --question "Which books by Lind start with W?" -b my-build
    """
    from ...lm import verifying
    from ...lm.verifying.markdown import LONGEST_TEXT

    if (text is None) == (file is None):
        raise InputError("Give either a text, in quotes, or --file with the text.")
    if question is not None and not question.strip():
        raise InputError("--question is empty. Give the question that the list answers, or leave it out.")
    if where and not question:
        raise InputError("--where is a condition on a question. Add --question.")
    if text is None or text == "-":
        with text_file(file or "-", encoding) as source:
            text = source.read(LONGEST_TEXT + 1)
    elif os.path.isfile(text):  # noqa: PTH113 (it does not raise for a name that is too long)
        raise InputError(f"{text} is a file. To check what it says, give --file {text}.")
    reasoner = open_reasoner(build, graph, method, "default", True, verifier, parser, rules)
    if question:
        report = verifying.verify_list(text, question, reasoner, constraints=where or ())
        if as_json:
            print_json({**asdict(report), "scores": report.scores._asdict()})
        else:
            _show_list(report)
        return
    with progress_bar() as bar:
        claims = verifying.verify(text, reasoner, progress=bar)
    if as_json:
        print_json([asdict(claim) for claim in claims])
    else:
        _show_claims(claims)


def _show_claims(claims: list["CheckedClaim"]) -> None:
    from ...qa.layouts import evidence_lines

    for each in claims:
        say(f"{each.verdict}: {each.claim}", bold=True, colour=_COLOURS.get(each.verdict))
        show(evidence_lines(each.evidence))
        show(evidence_lines(each.otherwise, "But: "))
        if each.error:
            say(f"  {each.error}", dim=True)
    counts = Counter(each.verdict for each in claims)
    summary = ", ".join(f"{counts[verdict]} {verdict}" for verdict in ("supported", "contradicted", "unseen"))
    say(f"{summary} (method {claims[0].method})" if claims else "The text claims nothing.")


def _show_list(report: "ListReport") -> None:
    from ...qa.layouts import evidence_lines

    for item in report.items:
        failed = f"  (not shown to meet: {'; '.join(item.failed)})" if item.failed else ""
        say(f"{item.verdict}: {item.text}{failed}", bold=True, colour=_COLOURS.get(item.verdict))
        show(evidence_lines(item.evidence[:1]))
    for name in report.missing:
        say(f"missing: {name}", bold=True)
    shares = {name: share for name, share in report.scores._asdict().items() if name != "questions"}
    say(
        ", ".join(
            f"{name.replace('_', ' ')} {'-' if n is None else f'{n:.2f}'}" for name, n in shares.items()
        )
    )
    for note in report.notes:
        say(note, colour="yellow")
