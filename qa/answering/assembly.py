"""Puts together what answers the questions of one build by one method."""

from typing import TYPE_CHECKING

from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.languages import CHINESE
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
    route, method = FactRoute(facts, judge, verified), (verified or judge).method
    if judge.language is CHINESE:
        from ..chinese.kinds import ChineseKinds
        from ..chinese.reading import ChineseQuestionReader
        from ..chinese.route import ChineseSentenceRoute

        questions = ChineseQuestionReader(reader, facts)
        is_wanted = sentences and method in ("smoothed", "verified")
        plain = ChineseSentenceRoute(facts, reader, questions) if is_wanted else None
        return Answerer(facts, questions, Gatherer(facts, route, rules, plain, ChineseKinds), method)
    whole = None
    if verified and verifier and sentences:
        from ..sentences.route import SentenceRoute

        whole = SentenceRoute(facts, reader, verifier)
    gatherer = Gatherer(facts, route, rules, whole)
    return Answerer(facts, QuestionReader(reader, facts.knows), gatherer, method)
