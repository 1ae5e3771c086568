"""The tables of `postulate evaluate` for entailment pairs and for extraction."""

from ..datasets.carb import CarbEvaluation
from ..datasets.evaluation import Evaluation
from ..datasets.metrics import METRICS, Estimate
from .output import print_table, say

_SHORT = {"area": "area", "average_precision": "AP", "calibration_error": "calib. error"}


def print_pairs(results: dict[str, Evaluation]) -> None:
    for name, result in results.items():
        _print_result(name, result)
    _print_summary(results)


def print_carb(result: CarbEvaluation) -> None:
    size = "{sentences:,} sentences, {gold:,} gold tuples, {predicted:,} triples".format(**result.to_json())
    say(f"carb, dev: {size}", bold=True)
    rows = [[name, f"{estimate.value:.3f}", _interval(estimate)] for name, estimate in result.metrics.items()]
    print_table(["", "extract", ""], rows)
    say()


def _print_result(name: str, result: Evaluation) -> None:
    dataset = result.dataset
    size = f"{len(dataset.pairs):,} pairs, {sum(dataset.labels):,} true"
    say(f"{name}, {dataset.split}: {size}, read as {result.form}", bold=True)
    # An interval goes under its value, to keep the table narrow.
    for scorers in (result.methods, result.baselines):
        rows = []
        for metric in METRICS:
            rows += _rows(metric, [scorer.metrics[metric] for scorer in scorers.values()])
        print_table(["", *scorers], rows)
    for method, scorer in result.methods.items():
        if scorer.at_threshold:
            say(
                "{}: `entails` has precision {precision:.3f} and recall {recall:.3f}.".format(
                    method, **scorer.at_threshold
                )
            )
        if scorer.not_understood:
            say(f"{method}: {scorer.not_understood:,} pairs were not understood, and score 0.")
    say()


def _print_summary(results: dict[str, Evaluation]) -> None:
    columns = {name: (name, "area" if name == "levy-holt" else "average_precision") for name in results} | {
        "": (next(iter(results)), "calibration_error")
    }
    first = next(iter(results.values()))
    say(f"Summary, {first.dataset.split}", bold=True)
    rows = []
    for label in first.methods | first.ablations:
        found = [(results[name].methods | results[name].ablations)[label] for name, _ in columns.values()]
        rows += _rows(
            label,
            [scorer.metrics.get(metric) for scorer, (_, metric) in zip(found, columns.values(), strict=True)],
        )
    titles = [name.replace("-directional", " dir.") for name, _ in columns.values()]
    rows.insert(0, ["", *(_SHORT[metric] for _, metric in columns.values())])
    print_table(["", *titles], rows)
    if "verified" in first.methods or first.dataset.language.code == "en":
        say(
            "`verified` was fitted to the labels of the dev splits, and its verifier to those of NLI data.",
            dim=True,
        )
    if first.dataset.language.code == "en":
        say("`graph` and `smoothed` learn from no labels, but their settings were chosen on dev.", dim=True)
    else:
        say("In Chinese, `smoothed` was fitted to the labels of invented-zh's dev split.", dim=True)
    say()


def _rows(label: str, estimates: list[Estimate | None]) -> list[list[str]]:
    return [
        [label, *(f"{estimate.value:.3f}" if estimate else "" for estimate in estimates)],
        ["", *(_interval(estimate) if estimate else "" for estimate in estimates)],
    ]


def _interval(estimate: Estimate) -> str:
    return f"[{estimate.low:.3f} {estimate.high:.3f}]".replace("0.", ".")
