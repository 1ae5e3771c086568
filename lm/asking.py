"""A model's answers to yes-or-no questions."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from ..common import InputError
from .beliefs import Questionnaire
from .models import Gap, Kind, LanguageModel, Row

# What stands before and after the question, what follows the answer, and the two answers.
_PROMPTS: dict[Kind, tuple[str, str, str, tuple[str, str]]] = {
    "causal": ("Q: ", "\nA:", "", (" Yes", " No")),
    "masked": ("", "", ".", (" Yes", " No")),
    "seq2seq": ("", "", "", ("yes", "no")),
}


def answer_rows(model: LanguageModel, questions: Sequence[str]) -> list[Row]:
    """For each question in turn, the row of "yes" and the row of "no". The two share one pass."""
    opening, closing, after, answers = _PROMPTS[model.kind]
    gaps = [Gap(opening + question + closing, after) for question in questions for _ in answers]
    rows = model.rows(gaps, answers * len(questions))
    if rows and rows[0].targets == rows[1].targets:
        raise InputError(f"{model.name} has no words for yes and no. Name a model that knows English.")
    return rows


def log_odds(
    model: LanguageModel, questions: Sequence[str], on_done: Callable[[int], None] | None = None
) -> Tensor:
    """Of "yes" against "no", with gradients. `on_done` is told how many questions are finished."""
    scores = model.scores(answer_rows(model, questions), on_done and (lambda rows: on_done(rows // 2)))
    return scores[0::2] - scores[1::2]


def answers(
    model: LanguageModel, questions: Sequence[str], on_done: Callable[[int], None] | None = None
) -> list[float]:
    """`log_odds` as plain numbers."""
    with torch.inference_mode():
        return log_odds(model, questions, on_done).tolist()


def threshold(dev: Questionnaire, odds: Sequence[float]) -> float:
    """The log-odds above which a statement is believed, from the answers to `dev` in one wording.

    A small model says yes to nearly everything, or no. This makes it say yes as often as yes is right. The
    threshold of best F1 would not do: for a weak model that is again yes to everything.
    """
    known = [
        (own, each.truth) for own, each in zip(odds, dev.statements, strict=True) if each.truth is not None
    ]
    false = sum(not truth for _, truth in known)
    if not 0 < false < len(known):
        raise InputError(
            "There are too few facts to find where the model's yes begins: that takes true and false "
            "statements. Use a build with more facts that the rules apply to."
        )
    ranked = sorted(own for own, _ in known)
    return (ranked[false - 1] + ranked[false]) / 2
