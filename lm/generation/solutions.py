"""Compiling a corpus and constraints into the diagram of all the sentences that meet them."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from ...common import InputError
from ...pipeline.progress import OnProgress, Progress
from ...qa.constraints.kinds import Letters, WordCount, Words
from .automata import Anything, LineBreaker, counting, finding, meeting
from .chain import Chain
from .constraints import MOST_CHARACTERS, Constraints, caseless, has_name_capital, word_filters
from .corpus import Corpus
from .diagram import Automaton, Diagram, Graph, TooLargeError

MOST_ARCS = 60_000_000
ORDERS = range(2, 9)

_USUAL_ORDERS = (4, 3, 2)
_ENOUGH_TO_CHOOSE_FROM = 500
_HIGHEST_LIMIT = 1 << 28


class NoSolutionError(InputError):
    """No sentence meets the constraints. The message names the one that removed the last."""


@dataclass(eq=False)
class Solutions:
    """Every sentence whose runs of `order` words are all in the corpus, and that meets the constraints.

    The first such run opens a sentence of the corpus, and the last one ends a sentence.
    """

    corpus: Corpus
    constraints: Constraints
    order: int
    chain: Chain
    diagram: Diagram

    @classmethod
    def compile(
        cls,
        corpus: Corpus,
        constraints: Constraints,
        *,
        order: int | None = None,
        most_arcs: int = MOST_ARCS,
        progress: OnProgress | None = None,
    ) -> "Solutions":
        """Without an `order`, it is the first of 4, 3 and 2 that leaves enough sentences to choose from."""
        if order is not None and order not in ORDERS:
            raise InputError(f"--order is from {ORDERS[0]} to {ORDERS[-1]}, not {order}.")
        if not 1 <= most_arcs <= _HIGHEST_LIMIT:
            raise InputError(f"--max-arcs is from 1 to {_HIGHEST_LIMIT:,}.")
        filters = word_filters(corpus, constraints)
        _refuse_missing_words(corpus, constraints, filters)
        found, failure = None, None
        for size in [order] if order else _USUAL_ORDERS:
            report = partial(_report, progress, f"Compiling {size}-grams")
            report(0, None)
            chain = Chain.of(corpus, size)
            try:
                graph = _graph(corpus, constraints, size, chain, filters)
                diagram = _diagram(corpus, constraints, graph, most_arcs, report)
            except NoSolutionError as error:
                failure = str(error)
                continue
            except TooLargeError:
                if not (found or failure):
                    raise
                failure = f"{failure} With {size}-grams the diagram passes --max-arcs."
                break
            found = cls(corpus, constraints, size, chain, diagram)
            if found.count >= _ENOUGH_TO_CHOOSE_FROM:
                break
        if found is None:
            raise NoSolutionError(failure)
        return found

    @property
    def count(self) -> int:
        return self.diagram.count

    def __iter__(self) -> Iterator[str]:
        return (self.text(self.diagram.path(number)) for number in range(self.count))

    def draw(self, count: int, seed: int = 0) -> list[str]:
        """Uniformly, with replacement, and without a language model."""
        return [self.text(path) for path in itertools.islice(self.diagram.draws(seed), count)]

    def text(self, words: Sequence[int]) -> str:
        return " ".join(self.corpus.words[word] for word in words)


def _report(progress: OnProgress | None, stage: str, done: int, total: int | None) -> None:
    if progress:
        progress(Progress(stage, done, total))


def _refuse_missing_words(corpus: Corpus, constraints: Constraints, filters: dict[str, np.ndarray]) -> None:
    plain = np.array([caseless(word) for word in corpus.words], object) if constraints.required else None
    for word in constraints.required:
        spellings, opening = plain == caseless(word), f"There is no sentence: the required word {word!r}"
        if not np.any(spellings):
            raise NoSolutionError(f"{opening} is not in the corpus. Require another, or give more text.")
        for name, passes in filters.items():
            if not np.any(spellings := spellings & passes):
                raise NoSolutionError(f"{opening} is ruled out by {name}. Relax one of the two.")


def _graph(
    corpus: Corpus, constraints: Constraints, order: int, chain: Chain, filters: dict[str, np.ndarray]
) -> Graph:
    allowed = {name: passes[chain.words] for name, passes in filters.items()}
    if not constraints.names:
        capitals = np.array([has_name_capital(word) for word in corpus.words])
        allowed["no names (--names)"] &= chain.opening | ~capitals[chain.words]
    everything = np.ones(len(chain.words), bool)
    graph = chain.graph(np.all([everything, *allowed.values()], axis=0))
    if len(graph.links):
        return graph
    if not len(chain.graph(everything).links):
        raise NoSolutionError(
            f"There is no sentence: the corpus's runs of {order} words lead from no opening to an end. "
            "Give more text, with full stops or a sentence on each line."
        )
    so_far = itertools.accumulate(allowed.values(), np.logical_and)
    raise _emptied(
        next(name for name, links in zip(allowed, so_far, strict=True) if not len(chain.graph(links).links))
    )


def _diagram(
    corpus: Corpus, constraints: Constraints, graph: Graph, most_arcs: int, report: Callable[[int, int], None]
) -> Diagram:
    used = np.bincount(graph.word_of[graph.links], minlength=len(corpus.words)) > 0
    words = [word if is_used else "" for word, is_used in zip(corpus.words, used, strict=True)]
    ones = np.ones(len(words), np.int64)
    steps: dict[str, Callable[[Diagram], Automaton]] = {}
    word_span = constraints.word_span or (1, MOST_CHARACTERS)
    if constraints.characters:
        # Each word is counted with a space, which the last one lacks.
        lengths = np.array([len(word) + 1 for word in words])
        span = (constraints.characters[0] + 1, constraints.characters[1] + 1)
        first = _length(constraints.characters, "characters")
        if constraints.words:
            least, most = word_span
            steps[_length(word_span, "words")] = lambda _: counting(
                ones, lambda n: least <= n <= most, most + 1
            )
    else:
        lengths, span, first = ones, word_span, _length(word_span, "words")
    for condition in constraints.where:
        assert isinstance(condition, Letters | Words | WordCount)
        steps[f'the condition "{condition}" (--where)'] = partial(_condition, condition, words, ones)
    for word in constraints.required:
        steps[f"the required word {word!r} (--require)"] = partial(_required, word, words)
    if lines := constraints.lines:
        steps[f"{lines} (--lines)"] = partial(LineBreaker, lines, words)

    diagram = graph.unrolled(lengths, span, Anything(), most_arcs)
    if not len(diagram.links):
        raise _emptied(first)
    for done, (name, automaton) in enumerate(steps.items(), 1):
        report(done, len(steps) + 1)
        narrowed = diagram.unrolled(lengths, span, automaton(diagram), most_arcs)
        if not len(narrowed.links):
            raise _emptied(name, diagram.count)
        diagram = narrowed
    return diagram


def _condition(
    condition: Letters | Words | WordCount, words: list[str], ones: np.ndarray, _: Diagram
) -> Automaton:
    if isinstance(condition, WordCount):
        most = min((condition.most or condition.least) + 1, MOST_CHARACTERS)
        return counting(ones, lambda count: condition.holds_of("word " * count), most)
    return meeting(condition, words)


def _required(word: str, words: list[str], _: Diagram) -> Automaton:
    return finding([(caseless(each),) for each in words], (caseless(word),), None, False)


def _length(span: tuple[int, int], unit: str) -> str:
    return f"the length of {' to '.join(map(str, sorted(set(span))))} {unit} (--{unit})"


def _emptied(constraint: str, before: int | None = None) -> NoSolutionError:
    left = f"the {before:,} that met the constraints before it" if before else "all that were left"
    return NoSolutionError(
        f"There is no sentence: {constraint} removed {left}. Relax that constraint, or give more text."
    )
