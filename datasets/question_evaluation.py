"""Putting a set of questions to our methods and to the peers, and comparing their answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from ..common import InputError
from . import question_peers as peers
from .answer_cache import System, answers_of
from .metrics import Estimate
from .question_files import Question
from .question_methods import FACTS_ALONE, METHODS, Method, default_method
from .question_scores import Given, Scores, above, best_threshold, matching_threshold
from .question_sets import XQUAD, QuestionSet, digest, half_of, in_fair_order
from .unanswerable import KINDS, unanswerable

READER, TUNED_READER, PLAIN_READER, BERT = "reader", "reader-threshold", "reader-plain", "bert"
TUNING_QUESTIONS = 300
"""How many questions of dev the reader's threshold is chosen on."""

PUBLISHED = {
    "google-re": {"bert": 0.105, "facts_alone": 0.140, "facts_and_graph": 0.207},
    "t-rex": {"bert": 0.315, "facts_alone": 0.292, "facts_and_graph": 0.351},
}
"""F in Cheng, Hosseini and Steedman, whose facts were read from all of Wikipedia."""

Track = Callable[[Iterator[Given], str, int], Iterable[Given]]
"""Passes answers on as they come, given their title and their number: a place for a progress bar."""


@dataclass(frozen=True)
class Run:
    """Some questions, and each system's answers to them."""

    questions: Sequence[Question]
    answers: dict[str, list[Given]] = field(default_factory=dict)

    @cached_property
    def scores(self) -> dict[str, Scores]:
        return {name: Scores.of(self.questions, given) for name, given in self.answers.items()}

    @cached_property
    def groups(self) -> dict[str, "Run"]:
        places: dict[str, list[int]] = {}
        for place, question in enumerate(self.questions):
            places.setdefault(question.group, []).append(place)
        return {
            group: Run(
                [self.questions[place] for place in some],
                {name: [given[place] for place in some] for name, given in self.answers.items()},
            )
            for group, some in sorted(places.items())
        }


@dataclass(frozen=True)
class QuestionEvaluation:
    """`methods` names those of `run`'s systems that are ours, weakest first."""

    set: QuestionSet
    methods: Sequence[str]
    run: Run
    unanswerable: Run

    @property
    def peers(self) -> list[str]:
        return [name for name in self.run.answers if name not in self.methods]

    def gains(self, method: str) -> dict[str, Estimate]:
        """In F, over facts alone, and for the strongest method over each peer too."""
        others = [FACTS_ALONE, *(self.peers if method == self.methods[-1] else ())]
        scores = self.run.scores
        return {
            name: scores[method].gain_over(scores[name])
            for name in others
            if name in scores and name != method
        }

    @cached_property
    def thresholds(self) -> dict[str, float | None]:
        """At which each reader is right as often as our strongest method. None if it never is."""
        if not self.methods:
            return {}
        right = self.run.scores[self.methods[-1]].right
        return {
            name: matching_threshold(self.run.questions, self.run.answers[name], right)
            for name in self.unanswerable.answers
            if name in self.peers
        }

    @cached_property
    def false_answers(self) -> dict[str, dict[str, int]]:
        """For each kind of question with no right answer: `questions`, and each system's false answers."""

        def count(name: str, run: Run) -> int:
            threshold = self.thresholds.get(name)
            given = run.answers[name] if threshold is None else above(run.answers[name], threshold)
            return sum(map(Given.is_false, given, run.questions))

        return {
            kind: {"questions": len(run.questions)} | {name: count(name, run) for name in run.answers}
            for kind in KINDS
            if (run := self.unanswerable.groups.get(kind))
        }

    def records(self) -> Iterator[dict[str, Any]]:
        """One for each answer of each system, or for its silence."""
        for run in (self.run, self.unanswerable):
            for system, answers in run.answers.items():
                for question, given in zip(run.questions, answers, strict=True):
                    asked = {"set": self.set.name, "system": system, "group": question.group}
                    asked |= {"question": question.text, "gold": list(question.gold), "answer": given.text}
                    judged = (
                        {"right": given.is_right(question)}
                        if run is self.run
                        else {"false": given.is_false(question)}
                    )
                    yield (
                        asked | judged | {key: value for key, value in asdict(given).items() if key != "text"}
                    )

    def to_json(self) -> dict[str, Any]:
        def figures(run: Run, name: str) -> dict[str, Any]:
            scores = run.scores[name]
            estimates = scores.metrics | {"coverage": scores.coverage}
            return {metric: estimate.value for metric, estimate in estimates.items()} | {
                "intervals": {metric: estimate[1:] for metric, estimate in estimates.items()},
                "questions": len(run.questions),
                "answered": scores.answered,
                "right": scores.right,
                "not_understood": sum(given.error is not None for given in run.answers[name]),
            }

        def system(name: str) -> dict[str, Any]:
            groups = {group: figures(run, name) for group, run in self.run.groups.items()}
            return figures(self.run, name) | {"groups": groups}

        return {
            "split": self.set.split,
            "questions": len(self.run.questions),
            "as_published": self.set.as_published,
            "methods": {
                name: system(name)
                | {"gains": {over: gain._asdict() for over, gain in self.gains(name).items()}}
                for name in self.methods
            },
            "baselines": {
                name: system(name) | {"model": peers.CLOZE_MODEL if name == BERT else peers.READER_MODEL}
                for name in self.peers
            },
            "published": PUBLISHED.get(self.set.name),
            "false_answers": self.false_answers,
            "right_as_often": {name: value is not None for name, value in self.thresholds.items()},
        }


def evaluate_questions(
    question_set: QuestionSet,
    methods: Sequence[str] = METHODS,
    *,
    limit: int | None = None,
    with_peers: bool = True,
    with_unanswerable: bool = True,
    options: Mapping[str, Any] | None = None,
    track: Track = lambda answers, title, size: answers,
) -> QuestionEvaluation:
    """Ask the first `limit` questions, and at most as many that have no right answer.

    `options` are those of `Reasoner.open`. XQuAD compares languages, so it has neither peers nor altered
    questions, and the language's default method stands for all of `METHODS`.
    """
    if unknown := [name for name in methods if name not in METHODS]:
        raise InputError(f"There is no method {unknown[0]!r}. Choose from: {', '.join(METHODS)}.")
    if limit is not None and limit < 1:
        raise InputError(f"--limit is a number of questions, at least 1, not {limit}.")
    methods = [name for name in METHODS if name in methods]
    if question_set.name in XQUAD:
        if not methods:
            raise InputError("The peers read only English, so xquad has none. Leave out --peers-alone.")
        with_peers = with_unanswerable = False
        methods = [default_method(question_set, options or {})] if methods == list(METHODS) else methods

    def ask(name: str, system: System, asked: QuestionSet) -> list[Given]:
        questions = asked.questions[:limit]
        return list(track(answers_of(system, questions), f"{asked.name}, {name}", len(questions)))

    def run_of(asked: QuestionSet, ours: Sequence[str]) -> Run:
        answers = {name: ask(name, Method(name, asked, options or {}), asked) for name in ours}
        if with_peers:
            retrieval = peers.Retrieval(asked)
            for name in (READER, PLAIN_READER):
                answers[name] = ask(name, peers.Reader(retrieval, plain=name == PLAIN_READER), asked)
        return Run(asked.questions[:limit], answers)

    run = run_of(question_set, methods)
    if with_peers:
        dev = in_fair_order(each for each in question_set.both_halves if half_of(each.subject) == "dev")
        tuning = replace(question_set, questions=dev[:TUNING_QUESTIONS][:limit])
        tuned = ask("reader on dev", peers.Reader(peers.Retrieval(tuning)), tuning)
        run.answers[TUNED_READER] = above(run.answers[READER], best_threshold(tuning.questions, tuned))
        if question_set.questions[0].cloze:
            run.answers[BERT] = ask(BERT, peers.Cloze(), question_set)
    altered = run_of(unanswerable(question_set), methods[-1:]) if with_unanswerable else Run([])
    return QuestionEvaluation(question_set, methods, run, altered)


def draw_for_labelling(results: Iterable[QuestionEvaluation], size: int) -> list[dict[str, Any]]:
    """A seeded sample of the strongest method's answers. The gold would sway whoever labels them."""
    records = [
        {key: record[key] for key in ("set", "question", "answer", "evidence", "path")}
        for result in results
        for record in result.records()
        if record["system"] in result.methods[-1:] and record["answer"] is not None and "right" in record
    ]
    return sorted(records, key=lambda record: digest(["labelling", record["question"]]))[:size]
