"""Our own methods, as systems whose answers to a set of questions can be cached and scored."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..common import QueryError
from ..pipeline.stored import Build
from ..qa import Reasoner
from ..qa.inference import METHODS as REASONER_METHODS
from .question_files import Question
from .question_scores import Given
from .question_sets import QuestionSet, build_of, code_fingerprint

FACTS_ALONE, TRIPLES_ONLY, DEFAULT = "exact", "verified-triples", REASONER_METHODS[-1]
WITHOUT_A_VERIFIER = "smoothed"
METHODS = (*REASONER_METHODS[:-1], TRIPLES_ONLY, DEFAULT)
"""Weakest first. `verified-triples` is `verified` without the answers that come from whole sentences."""

_CODE_THAT_ANSWERS = ("eg/**/*", "smoothing/**/*", "pipeline/**/*", "qa/**/*", "datasets/question_methods.py")


def default_method(question_set: QuestionSet, options: Mapping[str, Any]) -> str:
    return DEFAULT if options.get("verifier") or question_set.language.verifier else WITHOUT_A_VERIFIER


@dataclass
class Method:
    """`options` are those of `Reasoner.open`."""

    name: str
    set: QuestionSet
    options: Mapping[str, Any]
    _reasoner: Reasoner | None = None

    @property
    def identity(self) -> object:
        graph, verifier = self.options.get("graph"), self.options.get("verifier")
        # What lies in a folder can change while its name stays.
        edges = graph and graph != "none" and Build.open(graph).manifest["files"]
        weights = verifier and [file.stat().st_mtime_ns for file in sorted(Path(verifier).glob("*"))]
        code = [code_fingerprint(*_CODE_THAT_ANSWERS), version("spacy")]
        return [self.name, self.set.corpus, repr(sorted(self.options.items())), edges, weights, code]

    def wording(self, question: Question) -> str:
        return question.text

    def answer(self, text: str) -> Given:
        if self._reasoner is None:
            triples_only = {"method": DEFAULT, "sentences": False}
            chosen = triples_only if self.name == TRIPLES_ONLY else {"method": self.name}
            self._reasoner = Reasoner.open(build_of(self.set), **{**self.options, **chosen})
        try:
            reply = self._reasoner.ask(text)
        except QueryError as error:
            return Given(error=str(error))
        if reply.verdict == "unknown" or not reply.answers:
            return Given(error=reply.error)
        top = reply.answers[0]
        return Given(top.text, float(top.score), [each.sentence for each in top.evidence], list(top.path))
