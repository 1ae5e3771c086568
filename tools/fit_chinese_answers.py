"""Fit the ranker of answers from whole Chinese sentences on the dev half of XQuAD.

    python tools/fit_chinese_answers.py [--data FOLDER]

Run it after changing the candidates, their features, the Chinese rules or the parser. It also prints how the
ranker does on articles that it was not fitted on, which is what to choose `LEAST_CHANCE` by.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from postulate.common import QueryError
from postulate.datasets.question_files import Question
from postulate.datasets.question_sets import build_of, is_right, read_question_set
from postulate.pipeline.statements.sentence_reader import SentenceReader
from postulate.pipeline.stored import Build
from postulate.qa.chinese.reading import ChineseQuestionReader
from postulate.qa.chinese.route import WEIGHTS, ChineseSentenceRoute, Found, chosen
from postulate.qa.facts.store import Facts
from postulate.qa.sentences.ranker import WEIGHT_UNIT, Ranker
from postulate.smoothing.languages import CHINESE

DECAY, LEAST_COUNT, FOLDS = 2.5, 5, 6
SPARE_CHARACTER = 0.85
"""What each character beyond the gold label's leaves of an answer's worth."""


class Case(NamedTuple):
    question: Question
    found: list[Found]


def read_cases(data: Path | None) -> Iterator[Case]:
    asked = read_question_set("xquad-zh", "dev", data)
    facts, sentences = Facts(Build.open(build_of(asked))), SentenceReader(CHINESE.parser)
    reader = ChineseQuestionReader(sentences, facts)
    route = ChineseSentenceRoute(facts, sentences, reader)
    for question in asked.questions:
        try:
            found = route.find(reader.read(question.text))
        except QueryError:
            found = []
        yield Case(question, [each for each in found if each.options and not each.denies])


def worth(answer: str, question: Question) -> float:
    spare = max(len(answer) - len(question.gold[0]), 0)
    return SPARE_CHARACTER**spare * is_right(answer, question.gold, question.lang)


def fit(cases: Sequence[Case]) -> dict[str, Any]:
    """In each sentence, the right candidates compete with the others and with having no answer."""
    sentences = [(case.question, found.options) for case in cases for found in case.found]
    counts = Counter(name for _, options in sentences for name in {f for _, own in options for f in own})
    columns = {
        name: at for at, name in enumerate(sorted(name for name in counts if counts[name] >= LEAST_COUNT))
    }
    rows = [
        [columns[name] for name in own if name in columns] for _, options in sentences for _, own in options
    ]
    offsets = np.cumsum([0, *map(len, rows)])
    table = csr_array((np.ones(offsets[-1]), np.concatenate(rows), offsets), (len(rows), len(columns)))
    owner = np.repeat(np.arange(len(sentences)), [len(options) for _, options in sentences])
    worths = np.array([worth(each.text, question) for question, options in sentences for each, _ in options])
    has_none = np.bincount(owner, worths) == 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(table @ weights)
        total, right = 1 + np.bincount(owner, odds), has_none + np.bincount(owner, odds * worths)
        slope = table.T @ (odds / total[owner] - odds * worths / right[owner])
        return np.log(total / right).sum() + DECAY * weights @ weights / 2, slope + DECAY * weights

    weights = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x
    features = {name: [round(weights[at] / WEIGHT_UNIT)] for name, at in columns.items()}
    return {"features": features, "output": [], "verdict": []}


def held_out(cases: Sequence[Case]) -> Iterator[tuple[Case, str, float]]:
    """The top answer to each question, by a ranker that has not seen its article."""
    subjects = sorted({case.question.subject for case in cases})
    for fold in range(FOLDS):
        unseen = subjects[fold::FOLDS]
        ranker = Ranker(fit([case for case in cases if case.question.subject not in unseen]))
        for case in cases:
            if case.question.subject in unseen and case.found:
                candidate, chance = max(
                    (chosen(each, ranker) for each in case.found), key=lambda each: each[1]
                )
                yield case, candidate.text, chance


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    cases = list(read_cases(parser.parse_args().data))
    judged = [(chance, worth(answer, case.question) > 0) for case, answer, chance in held_out(cases)]
    for least in (0, 0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.6):
        kept = [right for chance, right in judged if chance >= least]
        print(f"from {least}: precision {np.mean(kept):.2f}, coverage {len(kept) / len(cases):.2f}")
    WEIGHTS.write_text(
        json.dumps(fit(cases), ensure_ascii=False, indent=0).replace("[\n", "[").replace("\n]", "]") + "\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
