"""Our own methods, as systems whose answers to a set of questions can be cached and scored."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ..common import QueryError
from ..common.downloads import file_sha256
from ..pipeline.stored import Build
from ..qa import Reasoner
from ..qa.inference import METHODS as REASONER_METHODS
from .question_files import Question
from .question_scores import Given
from .question_sets import QuestionSet, build_of, digest

FACTS_ALONE, TRIPLES_ONLY, DEFAULT = "exact", "verified-triples", REASONER_METHODS[-1]
METHODS = (*REASONER_METHODS[:-1], TRIPLES_ONLY, DEFAULT)
"""Weakest first. `verified-triples` is `verified` without the answers that come from whole sentences."""

_FOLDERS_THAT_ANSWER = ("eg", "smoothing", "pipeline", "qa")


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
        return [self.name, self.set.corpus, repr(sorted(self.options.items())), edges, weights, _code()]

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


@cache
def _code() -> str:
    root = Path(__file__).parent.parent
    files = sorted(
        file
        for folder in _FOLDERS_THAT_ANSWER
        for file in (root / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    )
    return digest([version("spacy"), *map(file_sha256, [Path(__file__), *files])])
