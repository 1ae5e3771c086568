"""Fit the ranker of answers from whole sentences on the dev halves of Google-RE, T-REx and QAMR.

    python tools/fit_answers.py [--data FOLDER] [--held-out]

Run it after changing the candidates, their features, the parser or the default verifier. With `--held-out` it
writes nothing, and prints how the ranker does on relations that it was not fitted on.
"""

import argparse
import json
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from postulate.common import QueryError
from postulate.datasets.question_files import SUBJECT
from postulate.datasets.question_sets import build_of, is_right, read_question_set, words_of
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.sentence_reader import SentenceReader
from postulate.pipeline.stored import Build
from postulate.qa.facts.store import Facts
from postulate.qa.questions.reading import QuestionReader
from postulate.qa.sentences.guards import Link
from postulate.qa.sentences.proposals import Found, find, options_of, propose
from postulate.qa.sentences.ranker import WEIGHT_UNIT, WEIGHTS, Ranker, signals
from postulate.smoothing.settings import DEFAULT_VERIFIER
from postulate.smoothing.verifier import load_verifier

QUESTIONS = {"google-re": 1000, "t-rex": 2500, "qamr": 6500}
WORDINGS, REWORDED = Path(__file__).with_name("answer_wordings.toml"), 0.5
VERIFIED = 250
"""Further questions of each set, on which the ranker's chance and the verifier's odds are weighed."""
UNITS, EPOCHS, BATCH, RATE, DECAY, DROPPED, LEAST_COUNT = 48, 12, 64, 0.01, 0.2, 0.1, 25
SPARE_WORD = 0.8
"""What each word beyond the gold label's leaves of an answer's worth."""
FOLDS = 3


class Case(NamedTuple):
    group: str
    gold: tuple[str, ...]
    found: list[Found]


class Example(NamedTuple):
    """The candidates of one sentence: the numbers of their features in a row, and what each is worth."""

    features: np.ndarray
    lengths: np.ndarray
    worth: np.ndarray


def read_cases(name: str, start: int, stop: int, data: Path | None) -> Iterator[Case]:
    question_set = read_question_set(name, "dev", data)
    facts, parser = Facts(Build.open(build_of(question_set))), SentenceReader(DEFAULT_PARSER)
    reader, random = QuestionReader(parser, facts.knows), Random(0)
    wordings = tomllib.loads(WORDINGS.read_text())
    for question in question_set.questions[start:stop]:
        text = question.text
        if question.group in wordings and random.random() < REWORDED:
            text = random.choice(wordings[question.group]).replace(SUBJECT, question.subject)
        try:
            found = find(reader.read(text), facts, parser)
        except QueryError:
            found = []
        yield Case(f"{name} {question.group}", question.gold, found)


def worth(answer: str, gold: Sequence[str]) -> float:
    def length(text: str) -> int:
        return sum(word not in ("a", "an", "the") for word in words_of(text))

    spare = [max(length(answer) - length(label), 0) for label in gold if is_right(answer, [label])]
    return SPARE_WORD ** min(spare) if spare else 0.0


def examples_of(case: Case, numbers: dict[str, int]) -> list[Example]:
    return [
        Example(
            np.array(
                [numbers.setdefault(f, len(numbers)) for each in options for f in each.features], np.int16
            ),
            np.array([len(each.features) for each in options]),
            np.array([worth(each.candidate.text, case.gold) for each in options], np.float32),
        )
        for rank, found in enumerate(case.found)
        if (options := options_of(found, rank))
    ]


def fit_network(examples: list[Example], numbers: dict[str, int]) -> dict[str, Any]:
    """Each sentence chooses among its candidates and none. Any right candidate will do."""
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    counts = Counter(number for example in examples for number in np.unique(example.features).tolist())
    is_kept = np.array([counts[number] >= LEAST_COUNT for number in range(len(numbers))])
    table = torch.nn.Parameter(torch.randn(len(numbers), UNITS + 1) * 0.03)
    output = torch.nn.Parameter(torch.tensor([0.3, -0.3] * (UNITS // 2)))
    optimiser = torch.optim.AdamW([table, output], RATE, weight_decay=DECAY)
    steps = EPOCHS * -(-len(examples) // BATCH)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, steps)
    for _ in range(EPOCHS):
        order = random.permutation(len(examples))
        for start in range(0, len(order), BATCH):
            batch = [examples[place] for place in order[start : start + BATCH]]
            features, lengths, worths = (np.concatenate(column) for column in zip(*batch, strict=True))
            # A feature is dropped for a whole batch, so that no relation can lean on one alone.
            scale = is_kept * (random.random(len(numbers)) >= DROPPED) / (1 - DROPPED)
            sums = _Sums.apply(table * torch.tensor(scale, dtype=torch.float32)[:, None], features, lengths)
            loss = _loss(
                sums[:, 1:].relu() @ output + sums[:, 0], worths, [len(each.worth) for each in batch]
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    rows = (table.detach().numpy() / WEIGHT_UNIT).round().astype(int).tolist()
    return {
        "verdict": [0, 1, 0, 0],
        "output": [round(weight, 3) for weight in output.tolist()],
        "features": {feature: rows[number] for feature, number in sorted(numbers.items()) if is_kept[number]},
    }


class _Sums(torch.autograd.Function):
    """Each candidate's sum of rows. SciPy's sparse product is several times faster than torch's own."""

    @staticmethod
    def forward(ctx: Any, table: torch.Tensor, features: np.ndarray, lengths: np.ndarray) -> torch.Tensor:
        from scipy.sparse import csr_array

        parts = (np.ones(len(features), np.float32), features.astype(np.int32), np.cumsum([0, *lengths]))
        ctx.present = csr_array(parts, (len(lengths), len(table)))
        return torch.from_numpy(ctx.present @ table.detach().numpy())

    @staticmethod
    def backward(ctx: Any, *gradients: torch.Tensor) -> tuple[torch.Tensor, None, None]:
        return torch.from_numpy(ctx.present.T @ gradients[0].numpy()), None, None


def _loss(scores: torch.Tensor, worths: np.ndarray, sizes: list[int]) -> torch.Tensor:
    sentence = torch.from_numpy(np.repeat(np.arange(len(sizes)), sizes))
    weights = scores.clamp(-30, 30).exp()
    right = torch.zeros(len(sizes)).index_add(0, sentence, weights * torch.from_numpy(worths))
    everything = torch.ones(len(sizes)).index_add(0, sentence, weights)
    return (everything.log() - torch.where(right > 0, right, 1).log()).mean()


def fit_verdict(cases: list[Case], ranker: Ranker) -> list[float]:
    trials = [
        (case, proposal)
        for case in cases
        for proposal in propose(case.found, ranker)[:2]
        if Link(proposal.match, proposal.candidate).bearing == "states"
    ]
    odds = load_verifier(DEFAULT_VERIFIER).log_odds([(p.sentence.resolved, p.statement) for _, p in trials])
    rows = [signals(p.chance, p.echo, each) for (_, p), each in zip(trials, np.nan_to_num(odds), strict=True)]
    labels = [is_right(proposal.answer, case.gold) for case, proposal in trials]
    return LogisticRegression(fit_intercept=False).fit(rows, labels).coef_[0].round(3).tolist()


def report_held_out(examples: dict[str, list[list[Example]]], numbers: dict[str, int]) -> None:
    """For each relation, how often the ranker's first choice is right, with and without it in the fit."""
    names, groups = list(numbers), sorted(examples)
    relations = [group for group in groups if not group.startswith("qamr")]

    def fitted(chosen: list[str]) -> Ranker:
        halves = [each for group in chosen for own in examples[group][::2] for each in own]
        return Ranker(fit_network(halves, numbers))

    def accuracy(ranker: Ranker, group: str) -> float:
        right = []
        for own in examples[group][1::2]:
            best = (0.0, False)
            for example in own:
                rows = np.split(example.features, np.cumsum(example.lengths)[:-1])
                chances = ranker.chances([[names[number] for number in row.tolist()] for row in rows])
                best = max(best, (chances.max(), example.worth[chances.argmax()] > 0))
            right.append(best[1])
        return float(np.mean(right))

    whole = fitted(groups)
    for fold in range(FOLDS):
        without = fitted([group for group in groups if group not in relations[fold::FOLDS]])
        for group in relations[fold::FOLDS]:
            print(f"{group:28} seen {accuracy(whole, group):.2f}  unseen {accuracy(without, group):.2f}")


def write(weights: dict[str, Any]) -> None:
    WEIGHTS.write_text(json.dumps(weights, separators=(",", ":")).replace('],"', '],\n"') + "\n")
    print(f"{WEIGHTS}: {len(weights['features']):,} features, {WEIGHTS.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="a local copy of the benchmarks")
    parser.add_argument("--held-out", action="store_true")
    options = parser.parse_args()
    numbers: dict[str, int] = {}
    examples: dict[str, list[list[Example]]] = {}
    for name, count in QUESTIONS.items():
        for case in read_cases(name, VERIFIED, VERIFIED + count, options.data):
            examples.setdefault(case.group, []).append(examples_of(case, numbers))
    if options.held_out:
        return report_held_out(examples, numbers)
    weights = fit_network([each for group in examples.values() for own in group for each in own], numbers)
    cases = [case for name in QUESTIONS for case in read_cases(name, 0, VERIFIED, options.data)]
    write(weights | {"verdict": fit_verdict(cases, Ranker(weights))})


if __name__ == "__main__":
    main()
