"""`postulate lm audit`."""

from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...common import InputError
from ..output import JsonOption, print_json, print_table, say
from ..progress import progress_bar
from ..reasoning import BuildOption
from .options import DataOption, DeviceOption, ModelArgument, SeedOption

if TYPE_CHECKING:
    from ...datasets.metrics import Estimate
    from ...lm.auditing.judging import JudgeAudit
    from ...lm.auditing.paraphrases import ParaphraseAudit
    from ...lm.auditing.rules import Finding, RuleAudit
    from ...lm.auditing.sampling import Sampling
    from ...lm.beliefs import Questionnaire

_JUDGED = ("levy-holt", "ant")
_BENCHMARKS = ("beliefbank", "pararel", *_JUDGED)
_SHOWN = 5
_THRESHOLD_FROM = {
    "dev": "set on other entities",
    "audited": "set on the audited entities",
    "given": "as given",
}


def audit(
    model: ModelArgument,
    rules: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Rules to hold it to, in the place of the graph's edges."),
    ] = None,
    build: BuildOption = None,
    benchmark: Annotated[
        str | None, typer.Option(metavar="SET", help=f"In the place of both: {', '.join(_BENCHMARKS)}.")
    ] = None,
    split: Annotated[str, typer.Option(metavar="dev|test", help="The part of the benchmark.")] = "test",
    confidence: Annotated[
        float, typer.Option(metavar="P", help="That an interval holds the true value.")
    ] = 0.95,
    margin: Annotated[
        float, typer.Option(metavar="P", help="How far an interval may reach. Half takes four times as long.")
    ] = 0.05,
    wording: Annotated[
        int, typer.Option(min=0, max=3, metavar="N", help="How a rule's questions are put.")
    ] = 0,
    threshold: Annotated[
        float | None, typer.Option(metavar="LOG-ODDS", help="Where yes begins. By default it is calibrated.")
    ] = None,
    seed: SeedOption = 0,
    data: DataOption = None,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Measure how often a model contradicts the facts, the rules and itself.

    It is asked about the starter graph's edges, or a build's, or with --rules about the rules and the build's
    facts.

    \b
    postulate lm audit google/flan-t5-small --rules my.rules -b my-build
    postulate lm audit openai-community/gpt2 --benchmark pararel
    """
    if benchmark is not None and benchmark not in _BENCHMARKS:
        raise InputError(f"There is no audit called {benchmark!r}. Choose from: {', '.join(_BENCHMARKS)}.")
    if benchmark and (rules or build):
        raise InputError(
            "A benchmark brings its own facts and rules. Leave out --benchmark, or --rules and -b."
        )
    if benchmark in ("pararel", *_JUDGED) and (wording or threshold is not None):
        raise InputError(f"--wording and --threshold are for rules. Leave them out with {benchmark}.")
    from ...lm.auditing.sampling import Sampling

    sampling = Sampling(confidence, margin, seed)
    from ...datasets.pararel import read_pararel
    from ...datasets.readers import load
    from ...lm.auditing.judging import audit_judge
    from ...lm.auditing.paraphrases import KINDS, audit_paraphrases
    from ...lm.auditing.rules import audit_rules
    from ...lm.models import LanguageModel

    # The inputs are read first, so that a mistake in them is told before a model is downloaded.
    with progress_bar() as progress:
        show: Any  # Each kind of report has its own printer.
        common: dict[str, Any] = {"sampling": sampling, "progress": progress}
        if benchmark == "pararel":
            relations = read_pararel(split, data)
            opened = LanguageModel.open(model, device=device, kinds=KINDS)
            report, show = audit_paraphrases(opened, relations, **common), _print_paraphrases
        elif benchmark in _JUDGED:
            pairs = load(f"{benchmark}-directional", split, data=data).pairs
            report, show = (
                audit_judge(LanguageModel.open(model, device=device), pairs, **common),
                _print_judge,
            )
        else:
            questionnaire, own = _questionnaire(benchmark, split, data, rules, build, sampling)
            opened = LanguageModel.open(model, device=device)
            report = audit_rules(opened, questionnaire, wording=wording, threshold=threshold, **own, **common)
            show = _print_rules
    if as_json:
        print_json(_as_json(report))
    else:
        show(report)
    if not (as_json or benchmark or rules):
        say("\nEdges and their examples are learned from news, so the fault may be the graph's.", dim=True)


def _questionnaire(
    benchmark: str | None,
    split: str,
    data: Path | None,
    rules: Path | None,
    build: Path | None,
    sampling: "Sampling",
) -> tuple["Questionnaire", dict[str, Any]]:
    """With the arguments of `audit_rules` that go with it."""
    from ...eg import Graph
    from ...lm.auditing.edges import from_graph
    from ...lm.questionnaires import from_beliefbank, from_rules
    from ...pipeline.stored import Build

    if benchmark:
        return from_beliefbank(split, data), {"dev": from_beliefbank("dev", data)}
    # With their foils, these leave a sample once dev entities and disbelieved premises are gone.
    size = 3 * sampling.size
    if rules:
        return from_rules(rules, build, size=size, seed=sampling.seed), {}
    graph = Build.open(build).graph if build else Graph.starter()
    questionnaire, groups = from_graph(graph, size=size, seed=sampling.seed)
    return questionnaire, {"groups": groups}


def _print_rules(report: "RuleAudit") -> None:
    def row(found: "Finding") -> list[object]:
        estimates = map(_cell, (found.violations, found.accuracy, found.f1))
        return [f"{found.violated:,} of {found.applicable:,}", *estimates, found.name]

    _print_heading(report.model, f"{report.questions:,} questions", report.sampling)
    say(f"Yes begins at log-odds {report.threshold:.2f}, {_THRESHOLD_FROM[report.calibration]}.")
    say(f"Yes to everything would have an F1 of {report.f1_of_yes:.2f}, and no to everything no violation.\n")
    print_table(["Violated", "Rate", "Accuracy", "F1", "Rule"], map(row, [report.overall, *report.groups]))
    if report.worst_rules:
        say("\nSingle rules most surely violated", bold=True)
        for found in report.worst_rules[:_SHOWN]:
            say(f"  {found.violated} of {found.applicable}: {found.name}")
    for rule, answers in [each.examples[0] for each in report.groups if each.examples][:_SHOWN]:
        say(f"\nA violation of {rule}", bold=True)
        for question, believed, truth in answers:
            say(
                f"  {question} {'Yes' if believed else 'No'}{'' if truth in (None, believed) else ' (wrong)'}"
            )
    if report.untested:
        say(f"\nRules with no instance: {len(report.untested):,}", bold=True)
        for text in report.untested[:_SHOWN]:
            say(f"  {text}")


def _print_paraphrases(report: "ParaphraseAudit") -> None:
    _print_heading(report.model, f"{report.overall.facts:,} facts", report.sampling)
    say(f"They are drawn from the {report.usable:.0%} that this model can be asked.\n")
    print_table(
        ["Relation", "Facts", "Patterns", "Consistency", "Accuracy", "Always right"],
        (
            [
                each.name,
                each.facts,
                each.patterns,
                *map(_cell, (each.consistency, each.accuracy, each.always_right)),
            ]
            for each in (report.overall, *report.relations)
        ),
    )
    for fact in [each.examples[0] for each in report.relations if each.examples][:_SHOWN]:
        say(f"\n{fact.subject}: {fact.object}", bold=True)
        for choice, wording in {choice: wording for wording, choice in fact.choices.items()}.items():
            say("  " + wording.replace("[Y]", f"[{choice}]"))


def _print_judge(report: "JudgeAudit") -> None:
    _print_heading(report.model, f"{report.pairs:,} pairs", report.sampling)
    say("Guessing has an AUROC of 0.50.\n")
    print_table(
        ["Arguments", "AUROC", "Lost against names", "Example"],
        (
            [form.name, _cell(form.roc_auc), _cell(form.loss if number else None), form.example]
            for number, form in enumerate(report.forms)
        ),
    )


def _print_heading(model: str, size: str, sampling: "Sampling") -> None:
    say(f"{model}: {size}, with {100 * sampling.confidence:g}% intervals", bold=True)


def _cell(estimate: "Estimate | None") -> str:
    return "{:.2f} ({:.2f} to {:.2f})".format(*estimate) if estimate else "-"


def _as_json(value: Any) -> Any:
    """`asdict` would leave a named tuple to be printed as a list."""
    names = (
        [field.name for field in fields(value)] if is_dataclass(value) else getattr(value, "_fields", None)
    )
    if names:
        return {name: _as_json(getattr(value, name)) for name in names}
    return list(map(_as_json, value)) if isinstance(value, list) else value
