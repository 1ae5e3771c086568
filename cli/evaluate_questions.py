"""The part of `postulate evaluate` that measures answers to questions."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..common import InputError
from ..datasets import question_peers
from ..datasets.metrics import Estimate
from ..datasets.question_evaluation import (
    BERT,
    PUBLISHED,
    READER,
    TUNED_READER,
    QuestionEvaluation,
    draw_for_labelling,
)
from ..datasets.question_methods import FACTS_ALONE
from ..datasets.question_scores import Given
from ..datasets.question_sets import XQUAD
from ..pipeline.printable import plain
from .output import print_table, say


def track(answers: Iterator[Given], title: str, size: int) -> Iterable[Given]:
    return tqdm(answers, title, size, leave=False, unit=" questions", disable=None)


def write_answers(results: Iterable[QuestionEvaluation], path: Path, draw: int | None) -> None:
    records: Iterable[dict[str, Any]] = (
        draw_for_labelling(results, draw) if draw else (each for one in results for each in one.records())
    )
    try:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(plain(json.dumps(record, ensure_ascii=False)) + "\n" for record in records)
    except OSError as error:
        raise InputError(
            f"{path} cannot be written: {error.strerror}. Give --answers another file."
        ) from error


def print_results(results: Mapping[str, QuestionEvaluation]) -> None:
    if parallel := [result for name, result in results.items() if name in XQUAD]:
        _print_languages(parallel)
    results = {name: result for name, result in results.items() if name not in XQUAD}
    for name, result in results.items():
        asked, total = len(result.run.questions), len(result.set.questions)
        say(
            f"{name}, {result.set.split}: {asked:,} of {total:,} questions, top answer, in percent", bold=True
        )
        _print_scores(result)
        _print_gains(result)
        say("F by group", bold=True)
        rows = [
            [group, len(run.questions), *(_shown(each.metrics["f1"]) for each in run.scores.values())]
            for group, run in result.run.groups.items()
        ]
        print_table(["", "questions", *result.run.answers], rows)
        say()
    _print_false_answers(results)
    peers = {name for result in results.values() for name in result.peers}
    if READER in peers:
        say(f"reader: BM25, then {question_peers.READER_MODEL} on three passages.", dim=True)
        say(f"{TUNED_READER} keeps silent below its best threshold on dev.", dim=True)
        say("reader-plain picks a span by the model's probability alone, whatever its BM25 score.", dim=True)
    if BERT in peers:
        say(f"bert: {question_peers.CLOZE_MODEL}, with no corpus.", dim=True)


def _print_languages(results: list[QuestionEvaluation]) -> None:
    first, last = results[0], results[-1]
    asked, total = len(first.run.questions), len(first.set.questions)
    say(f"xquad, {first.set.split}: {asked:,} of {total:,} questions, top answer, in percent", bold=True)
    rows = [
        [
            f"{result.set.language.name}, {method}",
            *map(_shown, (scores.metrics["precision"], scores.coverage, scores.metrics["recall"])),
            sum(given.error is not None for given in result.run.answers[method]) or "",
        ]
        for result in results
        for method, scores in result.run.scores.items()
    ]
    print_table(["", "precision", "coverage", "recall", "not understood"], rows)
    base, other = (result.run.scores[result.methods[-1]] for result in (first, last))
    if first is not last and base.right:
        precision = other.metrics["precision"].value / base.metrics["precision"].value
        say(
            f"{last.set.language.name} has {precision:.2f} of the {first.set.language.name} precision, and "
            f"{other.coverage.value / base.coverage.value:.2f} of its coverage."
        )
    say()


def _print_scores(result: QuestionEvaluation) -> None:
    rows = [
        [
            name,
            *map(_shown, scores.metrics.values()),
            sum(given.error is not None for given in result.run.answers[name]) or "",
        ]
        for name, scores in result.run.scores.items()
    ]
    print_table(["", "precision", "recall", "F", "not understood"], rows)


def _print_gains(result: QuestionEvaluation) -> None:
    for method in result.methods:
        for other, gain in result.gains(method).items():
            over = f"facts alone ({other})" if other == FACTS_ALONE else other
            say(f"Gain in F of {method} over {over}: {_shown(gain, '+')}")
    if published := PUBLISHED.get(result.set.name):
        bert, alone, both = (100 * value for value in published.values())
        say(
            f"Published F (Cheng, Hosseini and Steedman): BERT-large {bert:.1f}, facts alone {alone:.1f}, "
            f"facts and graph {both:.1f}, a gain of {both - alone:+.1f}."
        )
        say("Our corpus is the evidence sentences, which is easier than their whole Wikipedia.")


def _print_false_answers(results: Mapping[str, QuestionEvaluation]) -> None:
    rows = {
        f"{name}, {kind}": counts
        for name, result in results.items()
        for kind, counts in result.false_answers.items()
    }
    if not rows:
        return
    pooled: dict[str, Counter[str]] = {}
    for result in results.values():
        for kind, counts in result.false_answers.items():
            pooled.setdefault(f"all, {kind}", Counter()).update(counts)
    total = Counter[str]()
    for counts in pooled.values():
        total.update(counts)
    rows |= (pooled if len(results) > 1 else {}) | {"all": total}
    first = next(iter(results.values()))
    ours = first.methods[-1] if first.thresholds else None
    say("False answers to questions that have no right one", bold=True)
    print_table(
        ["", *total, f"{ours} / {READER}" if ours else ""],
        [
            [
                label,
                *counts.values(),
                f"{counts[ours] / counts[READER]:.2f}" if ours and counts[READER] else "",
            ]
            for label, counts in rows.items()
        ],
    )
    if ours:
        say(f"In each set a reader's threshold leaves it as many right answers as {ours} has above.")
    for name, result in results.items():
        for reader, threshold in result.thresholds.items():
            if threshold is None:
                say(f"{name}: {reader} is right less often even with no threshold, and is given none.")
    say()


def _shown(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (f"{100 * number:{sign}.1f}" for number in estimate)
    return f"{value} [{low} {high}]"
