"""Puts together what answers the questions of one build by one method."""

from typing import TYPE_CHECKING

from ...pipeline.statements.sentence_reader import SentenceReader
from ..facts.store import Facts
from ..inference import Judge
from ..questions.reading import QuestionReader
from .answerer import Answerer
from .from_facts import FactRoute
from .gathering import Gatherer

if TYPE_CHECKING:
    from ..rules.rules import Rules
    from ..verified import VerifiedJudge


def assemble(
    facts: Facts,
    reader: SentenceReader,
    judge: Judge,
    verified: "VerifiedJudge | None",
    *,
    verifier: str | None,
    rules: "Rules | None",
    sentences: bool,
) -> Answerer:
    whole = None
    if verified and verifier and sentences:
        from ..sentences.route import SentenceRoute

        whole = SentenceRoute(facts, reader, verifier)
    gatherer = Gatherer(facts, FactRoute(facts, judge, verified), rules, whole)
    return Answerer(facts, QuestionReader(reader, facts.knows), gatherer, (verified or judge).method)
