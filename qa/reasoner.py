"""The query layer's one entry point."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING

from ..common import InputError, QueryError
from ..pipeline.spacy_parser import DEFAULT_PARSER
from ..pipeline.statements.claims import Statement
from ..pipeline.stored import Build
from ..smoothing.settings import SmoothingSettings
from .answers import Reply, answer
from .facts import Facts
from .inference import METHODS, Entailment, Judge
from .questions import read_question
from .reader import Query, Reader

if TYPE_CHECKING:
    from ..eg import Graph

_PAIRS_A_BATCH = 5000


@dataclass(frozen=True, slots=True)
class Related:
    """A statement at the other end of an edge. `relation` is its predicate in the published notation."""

    text: str
    score: float
    entails: bool
    method: str
    relation: str


class Reasoner:
    """Tests entailments and answers questions.

    >>> news = Reasoner.open("my-build")  # doctest: +SKIP
    >>> news.entails("Google bought YouTube", "Google owns YouTube").entails  # doctest: +SKIP
    True

    A statement is a sentence, a list `[subject, predicate, object]`, or a predicate in the published
    notation.
    """

    def __init__(
        self,
        graphs: Sequence["Graph"] = (),
        build: Build | None = None,
        *,
        method: str | None = None,
        parser: str = DEFAULT_PARSER,
        smoothing: SmoothingSettings | None = None,
    ) -> None:
        self.graphs, self.build = list(graphs), build
        self.smoothing = smoothing or SmoothingSettings()
        self._judges: dict[str, Judge] = {}
        self.method = "graph" if graphs else "exact"
        self.method = self._judge(method).method
        self._reader = Reader(parser)

    @classmethod
    def open(
        cls,
        build: str | PathLike[str] | None = None,
        *,
        graph: str | PathLike[str] | None = None,
        method: str | None = None,
        parser: str | None = None,
        smoothing: SmoothingSettings | None = None,
    ) -> "Reasoner":
        """
        Args:
            build: The build whose facts and graph are used.
            graph: Another build, whose graph is used as well, or "none".
            method: One of `METHODS`. By default, the last that the graphs allow.
            parser: The spaCy model that reads queries.
            smoothing: The settings of `smoothed`.
        """
        own = None if build is None else Build.open(build)
        other = None if graph is None or graph == "none" else Build.open(graph)
        graphs = [opened.graph for opened in (own, other) if opened]
        return cls(graphs, own, method=method, parser=parser or DEFAULT_PARSER, smoothing=smoothing)

    def entails(self, premise: Query, hypothesis: Query, method: str | None = None) -> Entailment:
        """Whether the hypothesis follows from the premise. Raises `QueryError` if one is not understood."""
        [result] = self.score([(premise, hypothesis)], method)
        if result.error:
            raise QueryError(result.error)
        return result

    def score(self, pairs: Iterable[Sequence[Query]], method: str | None = None) -> list[Entailment]:
        """`entails` for each (premise, hypothesis), in order. One that is not understood has an `error`."""
        judge, results, remaining = self._judge(method), [], iter(pairs)
        while batch := list(islice(remaining, _PAIRS_A_BATCH)):
            if any(
                isinstance(pair, str | dict) or not isinstance(pair, Sized) or len(pair) != 2
                for pair in batch
            ):
                raise InputError("Each pair must be (premise, hypothesis).")
            sides = [pair[:2] for pair in self._reader.read_pairs(batch)]
            understood = [(p, h) for p, h in sides if isinstance(p, Statement) and isinstance(h, Statement)]
            judged = iter(judge.judge(understood))
            for pair in sides:
                error = next((side for side in pair if isinstance(side, QueryError)), None)
                results.append(
                    Entailment(0.0, False, judge.method, error=str(error)) if error else next(judged)
                )
        return results

    def consequences(self, statement: Query, limit: int = 20) -> list[Related]:
        """What follows from a statement, best first."""
        return self._related(statement, limit, forward=True)

    def premises(self, statement: Query, limit: int = 20) -> list[Related]:
        """What a statement follows from, best first."""
        return self._related(statement, limit, forward=False)

    def ask(self, question: str, method: str | None = None) -> Reply:
        """Answer from the build's facts. Raises `QueryError` if the question is not understood."""
        judge, facts = self._judge(method), self._facts
        return answer(read_question(question, self._reader.sentences), facts, judge)

    @cached_property
    def _facts(self) -> Facts:
        if self.build is None:
            raise InputError("Questions are answered from a build's facts. Name a build with -b DIR.")
        return Facts(self.build)

    def _judge(self, method: str | None) -> Judge:
        method = method or self.method
        if method not in METHODS:
            raise InputError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
        if method != "exact" and not self.graphs:
            raise InputError(
                "There is no graph to consult. Learn one with `postulate build FILES -o DIR`, "
                "and name it with -b DIR."
            )
        if method not in self._judges:
            self._judges[method] = Judge(method, self.graphs, self.smoothing)
        return self._judges[method]

    def _related(self, query: Query, limit: int, forward: bool) -> list[Related]:
        judge = self._judge("graph" if self.method in ("exact", "graph") else "smoothed")
        [statement] = self._reader.read([query])
        if isinstance(statement, QueryError):
            raise statement
        claim = statement.required[0]._replace(qualifiers=frozenset())
        candidates = judge.candidates(claim, forward, limit)
        given, others = Statement([claim]), [Statement([other]) for other in candidates]
        pairs = [(given, other) if forward else (other, given) for other in others]
        related = [
            Related(str(other), result.score, result.entails, result.method, other.relation)
            for other, result in zip(candidates, judge.judge(pairs), strict=True)
            if result.score
        ]
        return sorted(related, key=lambda item: -item.score)[:limit]
