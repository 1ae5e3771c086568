"""`postulate demo`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..common import cache_home
from ..datasets.sample import PAIRS, QUESTIONS, SAMPLE
from .output import say
from .progress import progress_bar

if TYPE_CHECKING:
    from ..qa import Reasoner


def demo(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Keep the build here, not in the cache."),
    ] = None,
) -> None:
    """Build a small sample of invented news, then query it.

    \b
    postulate demo
    """
    from ..pipeline.build import build
    from ..qa import Reasoner

    folder = output or cache_home() / "demo"
    say("Reading a small sample of invented news", bold=True)
    with progress_bar() as bar:
        # The cache may hold the build of an older sample. A folder that the user names keeps its articles.
        counts = build([SAMPLE], folder, replace=output is None, progress=bar).counts
    say(
        "  {articles} articles and {sentences} sentences gave {triples} triples. "
        "From those alone, the graph learned {edges} edges.".format(**counts)
    )
    news = Reasoner.open(folder, graph="none", method="graph")

    say("\nWhat follows from what, in both directions", bold=True)
    for first, second in PAIRS:
        for premise, hypothesis in ((first, second), (second, first)):
            result = news.entails(premise, hypothesis)
            say(f"  {'yes' if result.entails else 'no':3}  {result.score:.2f}  {premise} -> {hypothesis}")
        say()

    say("Questions that the articles answer in other words, or leave open", bold=True)
    for question in QUESTIONS:
        _ask(news, question)

    build_option = f"-b {shlex.quote(str(folder))}"
    say("Try next", bold=True)
    say(f'  postulate ask "Who beat Quarley Town?" {build_option}')
    say(f'  postulate consequences "X thrashed Y" {build_option}')
    say(f"  postulate extract {shlex.quote(str(SAMPLE))} --limit 2")
    say("  postulate build YOUR-ARTICLES.jsonl -o my-build")
    say(
        "\nThe sample repeats itself on purpose. Real news takes many thousands of articles to teach as much."
    )
    say("By default, queries also draw on the starter graph and an NLI model, which is a download of 0.9 GB.")


def _ask(news: "Reasoner", question: str) -> None:
    reply = news.ask(question)
    say(f"  {question}")
    if not reply.answers:
        say(f"    {reply.verdict}: no fact in the articles settles it", colour="yellow")
    for answer in reply.answers:
        evidence = answer.evidence[0]
        say(f"    {answer.text} ({answer.score:.2f})", colour="green")
        say(f'      "{evidence.sentence}" ({evidence.article}, {evidence.date})')
        for step in answer.path:
            say(f"      {step}", dim=True)
    say()
