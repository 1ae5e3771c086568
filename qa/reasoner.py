"""The query layer's one entry point."""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import replace
from functools import cached_property
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, cast

from ..common import InputError, QueryError
from ..pipeline.extraction import without_garbage_collection
from ..pipeline.parsers import choose_parser
from ..pipeline.statements.claims import Statement
from ..pipeline.stored import Build
from ..smoothing.languages import CHINESE, ENGLISH, Language
from ..smoothing.settings import SmoothingSettings
from ..smoothing.simplified import simplified
from .answers import Belief, Profile, Reply
from .display import Rows
from .inference import METHODS, Entailment, Judge
from .neighbourhood import Neighbourhood, Related
from .query_language import parser_of_build, shared_language, wrong_language
from .reader import NoRelationError, Query, Reader, ReadPair
from .relatives import Relatives

if TYPE_CHECKING:
    from ..eg import Graph
    from .answering.answerer import Answerer
    from .constraints.kinds import Constraint
    from .expansion import Expansion
    from .facts.store import Facts
    from .same_question import Match, QuestionMatcher
    from .verified import VerifiedJudge

_PAIRS_A_BATCH = 5000
_NO_GRAPH = "There is no graph to consult. Leave out `--graph none`, or name a build with -b DIR."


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
        lang: str | None = None,
        parser: str | None = None,
        smoothing: SmoothingSettings | None = None,
        verifier: str | None = None,
        rules: str | PathLike[str] | None = None,
        sentences: bool = True,
    ) -> None:
        if isinstance(graphs, str | PathLike):
            raise InputError(f"To open a build by its folder, call Reasoner.open({str(graphs)!r}).")
        self.graphs, self.build = list(graphs), build
        parser, self.language = _with_parser(shared_language(lang, build), parser)
        self.parser = parser or parser_of_build(build) or self.language.parser
        self.verifier = verifier or self.language.verifier
        self.smoothing = _in_language(smoothing or SmoothingSettings(), self.language)
        self._judges: dict[str, Judge] = {}
        self.method = self._checked(method or self.methods[-1])
        self._reader = Reader(self.parser, self.language, has_build=build is not None)
        self.sentences, self.rules = sentences, None
        self._answerers: dict[str, Answerer] = {}
        if rules is not None:
            from .rules.file import read_rules

            self.rules = read_rules(rules, self._reader)

    @classmethod
    def open(
        cls,
        build: str | PathLike[str] | None = None,
        *,
        graph: str | PathLike[str] | None = None,
        method: str | None = None,
        lang: str | None = None,
        parser: str | None = None,
        smoothing: SmoothingSettings | None = None,
        verifier: str | PathLike[str] | None = None,
        rules: str | PathLike[str] | None = None,
        sentences: bool = True,
    ) -> "Reasoner":
        """No model is loaded until a query needs it.

        Args:
            build: The build whose facts and graph are used.
            graph: Another build, whose graph takes the place of the starter graph, or "none".
            method: One of `METHODS`. By default `verified`, or `smoothed` if there is no verifier.
            lang: The language of queries and of the starter graph. By default the build's, or else "en".
            parser: The model that reads queries. By default the build's, or else the language's.
            smoothing: The settings of `smoothed`.
            verifier: The NLI cross-encoder of `verified`, by its Hugging Face id or its folder. Only
                English has one by default.
            rules: A rule file, by which `ask` also reasons.
            sentences: Whether `verified` also answers from whole sentences, and not from triples alone.
        """
        from ..eg import Graph

        own = None if build is None else Build.open(build)
        other = None if graph is None or graph == "none" else Build.open(graph)
        _, language = _with_parser(shared_language(lang, own, other), parser)
        graphs = [each.graph for each in (own, other) if each]
        if graph is None and Graph.has_starter(language.code):
            graphs.append(Graph.starter(language.code))
        return cls(
            graphs,
            own,
            method=method,
            lang=language.code,
            parser=parser,
            smoothing=smoothing,
            verifier=None if verifier is None else str(verifier),
            rules=rules,
            sentences=sentences,
        )

    @property
    def methods(self) -> list[str]:
        """Those of `METHODS` for which there is what they need: a graph, a verifier."""
        # Chinese is smoothed through English, with or without a graph of its own.
        cannot_smooth = not self.graphs and self.language is ENGLISH
        lacking = {"graph": not self.graphs, "smoothed": cannot_smooth, "verified": not self.verifier}
        return [method for method in METHODS if not lacking.get(method)]

    def entails(self, premise: Query, hypothesis: Query, method: str | None = None) -> Entailment:
        """Whether the hypothesis follows from the premise. Raises `QueryError` if one is not understood."""
        [result] = self.score([(premise, hypothesis)], method)
        if result.error:
            raise QueryError(result.error)
        return result

    def score(self, pairs: Iterable[Sequence[Query]], method: str | None = None) -> Rows[Entailment]:
        """`entails` for each (premise, hypothesis), in order. One that is not understood has an `error`."""
        method, results, remaining = self._checked(method or self.method), Rows(Entailment), iter(pairs)
        while batch := list(islice(remaining, _PAIRS_A_BATCH)):
            if any(
                isinstance(pair, str | dict) or not isinstance(pair, Sized) or len(pair) != 2
                for pair in batch
            ):
                raise InputError("Each pair must be (premise, hypothesis).")
            with without_garbage_collection():
                results += self._verdicts(self._reader.read_pairs(batch), method)
        return results

    def verifier_alone(self, pairs: Sequence[Sequence[Query]]) -> list[float]:
        """The NLI model's own probability for each pair, for comparison. 0 where it gives none."""
        return self._verified_judge.unaided([pair.texts for pair in self._reader.read_pairs(pairs)])

    def consequences(self, statement: Query, limit: int = 20, method: str | None = None) -> Rows[Related]:
        """What follows from a statement, best first."""
        return self._related(statement, limit, forward=True, method=method)

    def premises(self, statement: Query, limit: int = 20, method: str | None = None) -> Rows[Related]:
        """What a statement follows from, best first."""
        return self._related(statement, limit, forward=False, method=method)

    def neighbourhood(self, relation: Query, limit: int = 8, method: str | None = None) -> Neighbourhood:
        """What a relation ("beat") or a statement entails, and what entails it: `limit` of each at most."""
        from .expansion import read_relation

        method = self._checked(method or self.method)
        frequency = self._plain_judge(method).smoother.edges.frequency
        return self._relatives(method).around(read_relation(relation, self._reader, frequency), limit)

    def about(self, name: str, limit: int = 20) -> Profile:
        """What the build's articles say of a person, place or other entity, and what they dispute."""
        from .profile import profile_of

        return profile_of(simplified(name) if self.language is CHINESE else name, self.facts, limit)

    def ask(
        self, question: str, method: str | None = None, *, constraints: "Iterable[str | Constraint]" = ()
    ) -> Reply:
        """Answer from the build's facts. Raises `QueryError` if the question is not understood.

        Args:
            constraints: Conditions besides those in the question's own words, such as "starts with W".
        """
        from .constraints.kinds import Constraint
        from .constraints.reading import read_constraint

        answerer = self._answerer(self._checked(method or self.method))
        if error := wrong_language(str(question), self.language, has_build=True):
            raise error
        if self.language is CHINESE and isinstance(question, str):
            question = simplified(question)
        given = [constraints] if isinstance(constraints, str) else constraints
        options = [each if isinstance(each, Constraint) else read_constraint(str(each)) for each in given]
        with without_garbage_collection():
            return answerer.answer(question, options)

    def expand(self, relation: Query, limit: int = 20, method: str | None = None) -> "Expansion":
        """The wordings that entail a relation ("own") or a statement, with a `.query` for a search engine."""
        from .expansion import expand

        method = self._checked(method or self.method)
        frequency = self._plain_judge(method).smoother.edges.frequency
        return expand(relation, limit, self._reader, self._relatives, method, frequency)

    def same_question(self, question: str, stored: Iterable[str], method: str | None = None) -> "Rows[Match]":
        """The stored questions that ask the same, best first. One that is not understood is passed over."""
        from .same_question import Match

        return Rows(Match, self._matcher.matches(question, stored, self._judge(method).judge))

    @cached_property
    def _matcher(self) -> "QuestionMatcher":
        from .questions.reading import QuestionReader
        from .same_question import QuestionMatcher

        return QuestionMatcher(QuestionReader(self._reader.sentences))

    def lookup(self, statement: Query, method: str | None = None) -> Belief:
        """Whether a statement has been seen, denied or never met, and how likely it is."""
        sentence = self._reader.as_sentence(statement).rstrip(".!? 。！？")
        try:
            reply = self.ask(sentence + ("吗？" if self.language is CHINESE else "?"), method)
        except QueryError as error:
            advice = 'Give a statement of at most 100 words, such as "Google bought YouTube".'
            raise QueryError(f"The statement {sentence!r} was not understood. {advice}") from error
        if any(answer.text not in ("yes", "no") for answer in reply.answers):
            raise QueryError(f"{statement!r} is a question. Give a statement, or use `ask`.")
        return Belief.of(reply)

    @cached_property
    def facts(self) -> "Facts":
        """The build's facts and sentences, to be looked up by name."""
        from .facts.store import Facts

        if self.build is None:
            raise InputError("Questions are answered from a build's facts. Name a build with -b DIR.")
        return Facts(self.build)

    def _answerer(self, method: str) -> "Answerer":
        if method not in self._answerers:
            from .answering.assembly import assemble

            self._answerers[method] = assemble(
                self.facts,
                self._reader.sentences,
                self._plain_judge(method),
                self._verified_judge if method == "verified" else None,
                verifier=self.verifier,
                rules=self.rules,
                sentences=self.sentences,
            )
        return self._answerers[method]

    def _checked(self, method: str) -> str:
        if method not in METHODS:
            raise InputError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
        if method in ("graph", "smoothed") and method not in self.methods:
            raise InputError(_NO_GRAPH)
        if method == "verified":
            self._required_verifier()
        return method

    def _required_verifier(self) -> str:
        if not self.verifier:
            raise InputError(
                f"{self.language.name} has no verifier by default. Name an NLI model with --verifier MODEL, "
                "or choose another method."
            )
        return self.verifier

    def _plain_judge(self, method: str) -> Judge:
        """`verified` builds on the judge of `smoothed`."""
        method = "smoothed" if method == "verified" else method
        if method not in self._judges:
            self._judges[method] = Judge(method, self.graphs, self.smoothing, self.language)
        return self._judges[method]

    @cached_property
    def _verified_judge(self) -> "VerifiedJudge":
        from .verified import VerifiedJudge

        return VerifiedJudge(self._plain_judge("verified"), self._required_verifier())

    def _judge(self, method: str | None) -> "Judge | VerifiedJudge":
        method = self._checked(method or self.method)
        return self._verified_judge if method == "verified" else self._plain_judge(method)

    def _verdicts(self, pairs: list[ReadPair], method: str) -> list[Entailment]:
        errors = [_error(pair, needs_relations=method != "verified") for pair in pairs]
        valid = [pair for pair, error in zip(pairs, errors, strict=True) if error is None]
        if method == "verified":
            judged = iter(self._verified_judge.judge_read(valid))
        else:
            statements = cast("list[tuple[Statement, Statement]]", [pair[:2] for pair in valid])
            judged = iter(self._plain_judge(method).judge(statements))
        return [
            Entailment(0.0, False, method, error=str(error)) if error else next(judged) for error in errors
        ]

    def _relatives(self, method: str | None) -> Relatives:
        method = self._checked(method or self.method)
        if method == "exact":
            raise InputError("`exact` relates a statement only to itself. Choose another method.")
        if not self.graphs:
            raise InputError(_NO_GRAPH)
        verified = self._verified_judge if method == "verified" else None
        return Relatives(self.graphs, self._plain_judge(method), verified)

    def _related(self, query: Query, limit: int, forward: bool, method: str | None) -> Rows[Related]:
        relatives, [statement] = self._relatives(method), self._reader.read([query])
        if isinstance(statement, QueryError):
            raise statement
        claim = statement.required[0]._replace(qualifiers=frozenset())
        return Rows(Related, relatives.of(claim, forward, limit))


def _with_parser(given: Language | None, parser: str | None) -> tuple[str | None, Language]:
    """The parser's full name, if one is named, and the language."""
    name, language = choose_parser(parser, given.code if given else None)
    return name if parser else None, language


def _in_language(settings: SmoothingSettings, language: Language) -> SmoothingSettings:
    if language is not ENGLISH and settings.embedding == "published":
        raise InputError("The published smoothing is for English. Leave out --smoothing.")
    return replace(settings, encoder=language.encoder) if settings.encoder == ENGLISH.encoder else settings


def _error(pair: ReadPair, needs_relations: bool) -> QueryError | None:
    errors = [side for side in pair[:2] if isinstance(side, QueryError)]
    return next((each for each in errors if needs_relations or not isinstance(each, NoRelationError)), None)
