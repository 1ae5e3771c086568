"""From a corpus and constraints to checked sentences, ranked by a language model."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ...common import InputError
from ...pipeline.progress import OnProgress, Progress
from ...pipeline.read_options import ReadOptions
from .checker import Checker, break_lines
from .constraints import Constraints
from .corpus import MOST_WORDS, Corpus
from .solutions import MOST_ARCS, NoSolutionError, Solutions

if TYPE_CHECKING:
    from ...pipeline.inputs import Inputs
    from ..models import LanguageModel

MODEL = "openai-community/gpt2"
MOST_SENTENCES = 10_000
MOST_CANDIDATES = 100_000
USUALLY_SHARED = 6

_CANDIDATES_A_SENTENCE = 8
_FEWEST_CANDIDATES = 128


class Sentence(NamedTuple):
    """`perplexity` is of `text` as it stands, per token, with the first scored too.

    Attributes:
        copied: A sentence of the corpus has all these words in a row.
        lines: How the text breaks, where that was asked for.
    """

    text: str
    perplexity: float
    copied: bool
    lines: list[str] | None


@dataclass(frozen=True)
class Generation:
    """The sentences, from the lowest perplexity up, and all the solutions that they were chosen from."""

    sentences: list[Sentence]
    solutions: Solutions


@dataclass(frozen=True)
class Choice:
    """Which of the solutions to give.

    Attributes:
        new: Leave out those that are copied.
        most_shared: The most words in a row that two may share. By default 6, unless too few are left.
        candidates: How many the search keeps. By default 8 for each that is wanted, and at least 128.
        seed: Draw them at random, the likelier more often, in place of taking the best.
    """

    limit: int = 20
    new: bool = False
    most_shared: int | None = None
    candidates: int | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.limit <= MOST_SENTENCES:
            raise InputError(f"--limit is a number of sentences from 1 to {MOST_SENTENCES:,}.")
        if self.candidates is not None and not self.limit <= self.candidates <= MOST_CANDIDATES:
            raise InputError(f"--candidates is at least --limit, and at most {MOST_CANDIDATES:,}.")
        if self.most_shared is not None and self.most_shared < 1:
            raise InputError("--max-shared is at least 1.")


def generate(
    inputs: "Inputs | Corpus",
    constraints: Constraints | None = None,
    choice: Choice | None = None,
    *,
    model: "str | PathLike[str] | LanguageModel" = MODEL,
    device: str | None = None,
    order: int | None = None,
    reading: ReadOptions | None = None,
    most_words: int = MOST_WORDS,
    most_arcs: int = MOST_ARCS,
    progress: OnProgress | None = None,
) -> Generation:
    """Raises `NoSolutionError`, which names the constraint at fault, before any model is loaded.

    >>> generate("news/", PRESETS["mnread"], Choice(limit=5)).sentences[0].text  # doctest: +SKIP
    'I want you to know that I am not going to run for president'
    """
    if not isinstance(inputs, Corpus):
        inputs = Corpus.read(inputs, reading=reading, most_words=most_words, progress=progress)
    solutions = Solutions.compile(
        inputs, constraints or Constraints(), order=order, most_arcs=most_arcs, progress=progress
    )
    from ..models import LanguageModel

    judge = LanguageModel.open(model, device=device, kinds=["causal"])
    return Generation(choose(solutions, judge, choice or Choice(), progress), solutions)


def choose(
    solutions: Solutions, model: "LanguageModel", choice: Choice, progress: OnProgress | None = None
) -> list[Sentence]:
    """Search the solutions, and pass each sentence that is chosen through the checker."""
    from .search import Search

    corpus, lines = solutions.corpus, solutions.constraints.lines
    width = choice.candidates or max(_CANDIDATES_A_SENTENCE * choice.limit, _FEWEST_CANDIDATES)
    shared = choice.most_shared or USUALLY_SHARED
    found = Search(solutions, model, shared).run(width, choice.seed, progress)
    merits = np.array([each.merit for each in found])
    if choice.seed is not None:
        # The best under this noise are a draw without replacement, in proportion to exp(merit).
        merits += np.random.default_rng(choice.seed).gumbel(size=len(found))
    ranked = [solutions.text(found[place].words) for place in np.argsort(-merits, kind="stable")]
    if choice.new and not (ranked := [text for text in ranked if not corpus.has(text)]):
        raise NoSolutionError(
            f"There is no sentence: --new removed all {len(found):,} that were found, as copies of the "
            "corpus. Leave it out, lower --order, or give more text."
        )
    texts = unlike(ranked, shared)
    texts = list(dict.fromkeys(texts if choice.most_shared else texts + ranked))[: choice.limit]

    checker = Checker(corpus, solutions.constraints)
    for text in texts:
        if faults := checker.faults(text, solutions.order):
            raise RuntimeError(f"The diagram gave {text!r}, which breaks: {', '.join(faults)}.")
    on_done = progress and (lambda done: progress(Progress("Ranking", done, len(texts))))
    sentences = [
        Sentence(text, perplexity, corpus.has(text), lines and break_lines(text, lines))
        for text, perplexity in zip(texts, model.perplexities(texts, on_done), strict=True)
    ]
    return sorted(sentences, key=lambda sentence: sentence.perplexity)


def unlike(texts: Iterable[str], most_shared: int) -> list[str]:
    """Each text that shares no more words in a row than that with one already taken."""
    from .search import runs_of

    taken, seen = [], set()
    for text in texts:
        runs = runs_of(text.lower().split(), most_shared + 1)
        if seen.isdisjoint(runs):
            seen |= runs
            taken.append(text)
    return taken
