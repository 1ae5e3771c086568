"""List questions with conditions, put to a build of generated catalogues and scored as KITAB scores them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..common import QueryError
from ..qa import Reasoner
from .catalogue import KITAB, check_split
from .kitab import KitabScores, ListAnswer, kitab_scores
from .kitab_catalogues import generate_catalogues
from .kitab_questions import KINDS, ListQuestion, generate_questions
from .question_sets import build_of_articles

AUTHORS = 25
QUESTIONS_AN_AUTHOR = 16
NOTICE = "The catalogues and questions are generated. They have KITAB's form, but are not its data."

_EXCLUDED = {"under 25%": 0.25, "25% to 50%": 0.5, "50% to 75%": 0.75, "75% or more": 1.0}
"""Each band's upper bound. Every question has a right answer, so none excludes everything."""


@dataclass(frozen=True)
class KitabEvaluation:
    split: str
    method: str
    questions: Sequence[ListQuestion]
    given: Sequence[list[str]]

    def scores(self, wanted: Callable[[ListQuestion], bool] = lambda _: True) -> KitabScores | None:
        answers = [
            ListAnswer(given, question.relevant, question.right)
            for question, given in zip(self.questions, self.given, strict=True)
            if wanted(question)
        ]
        return kitab_scores(answers) if answers else None

    def tables(self) -> dict[str, dict[str, KitabScores]]:
        """A question of two conditions counts under both of their kinds."""
        tables = {
            "overall": {"all": self.scores()},
            "by_kind": {kind: self.scores(lambda each, kind=kind: kind in each.kinds) for kind in KINDS},
            "by_form": {
                "one condition": self.scores(lambda each: len(each.kinds) == 1),
                "two conditions": self.scores(lambda each: len(each.kinds) == 2),
                "with a negation": self.scores(lambda each: each.negated),
            },
            "by_share_excluded": {
                band: self.scores(lambda each, band=band: _band(each) == band) for band in _EXCLUDED
            },
        }
        return {
            name: {row: scores for row, scores in rows.items() if scores} for name, rows in tables.items()
        }

    def to_json(self) -> dict[str, Any]:
        tables = self.tables()
        overall = tables.pop("overall")["all"]._asdict()
        rows = {name: {row: each._asdict() for row, each in rows.items()} for name, rows in tables.items()}
        return {"split": self.split, "generated": True, **overall, **rows}


def evaluate(
    split: str = "dev",
    method: str | None = None,
    *,
    limit: int | None = None,
    options: Mapping[str, Any] | None = None,
    track: Callable[[Sequence[ListQuestion]], Iterable[ListQuestion]] = iter,
) -> KitabEvaluation:
    """`limit` asks only the first questions, of the same build. `options` are those of `Reasoner.open`."""
    check_split(split)
    catalogues = generate_catalogues(split, AUTHORS)
    questions = generate_questions(catalogues, split, QUESTIONS_AN_AUTHOR)[:limit]
    build = build_of_articles(KITAB, [article for each in catalogues for article in each.articles])
    reasoner = Reasoner.open(build, method=method, **(options or {}))
    given = [_listed(reasoner, question.text) for question in track(questions)]
    return KitabEvaluation(split, reasoner.method, questions, given)


def _listed(reasoner: Reasoner, question: str) -> list[str]:
    try:
        return [answer.text for answer in reasoner.ask(question).answers]
    except QueryError:
        return []


def _band(question: ListQuestion) -> str:
    return next(band for band, bound in _EXCLUDED.items() if question.excluded < bound)
