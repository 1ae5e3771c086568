"""`postulate lm probe`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...common import InputError
from ..output import JsonOption, print_json, print_table, say
from ..progress import progress_bar
from ..query import EncodingOption
from .options import DataOption, DeviceOption, ModelArgument, SeedOption

if TYPE_CHECKING:
    from ...datasets.metrics import Estimate
    from ...lm.probing import Prediction, Study


def _file(description: str, *names: str) -> Any:
    return typer.Option(*names, metavar="FILE", help=description)


def probe(
    model: ModelArgument,
    facts: Annotated[Path | None, _file("Rows of prompt, subject and answer, in place of LAMA.")] = None,
    encoding: EncodingOption = "utf-8",
    data: DataOption = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="Use a sample of the facts.")] = None,
    weights: Annotated[
        bool, typer.Option("--weights", help="Learn from bare attention weights, not contributions.")
    ] = False,
    save: Annotated[Path | None, _file("Write the fitted probe, as JSON.")] = None,
    figure: Annotated[Path | None, _file("Draw the attention by layer: .png, .svg or .pdf.")] = None,
    saved: Annotated[Path | None, _file("Apply this saved probe to --prompt.", "--probe")] = None,
    prompt: Annotated[str | None, typer.Option(metavar="TEXT", help="For the model to complete.")] = None,
    constraint: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Words of the prompt that the reply must fit. May be repeated."),
    ] = None,
    seed: SeedOption = 0,
    device: DeviceOption = None,
    as_json: JsonOption = False,
) -> None:
    """Predict a model's factual errors from its attention: fit and measure a probe, or apply one.

    \b
    postulate lm probe openai-community/gpt2 --limit 2000 --save probe.json
    """
    applying = saved or prompt is not None or constraint
    if applying and not (saved and prompt and constraint):
        raise InputError("To apply a probe, give --probe FILE, --prompt TEXT and at least one --constraint.")
    if applying and (facts or data or limit or weights or save or figure):
        raise InputError("--probe applies a saved probe. Leave out the options that fit one.")
    if facts and data:
        raise InputError("--data is a copy of LAMA, and --facts takes LAMA's place. Give one of them.")
    from ...datasets import curves
    from ...lm.probing import Probe, lama_facts, read_facts, study_errors
    from ...lm.probing.probe import check_destination

    if saved and prompt and constraint:
        _show_prediction(Probe.load(saved).predict(model, prompt, constraint, device=device), as_json)
        return
    if save:
        check_destination(save)
    if figure:
        curves.check_destination(figure)
    if save and figure and save.resolve() == figure.resolve():
        raise InputError("--save and --figure name the same file. Give each its own.")
    given = read_facts(facts, encoding) if facts else lama_facts(data)
    feature = "weight" if weights else "contribution"
    with progress_bar() as progress:
        study = study_errors(
            model, given, feature=feature, limit=limit, seed=seed, device=device, progress=progress
        )
    # The figures come first, so that a file that cannot be written does not lose them.
    if as_json:
        print_json(_record(study))
    else:
        _show_study(study)
    if save:
        study.probe.save(save)
    if figure:
        from ...lm.probing.figure import draw_layers

        draw_layers(study, figure)


def _record(study: "Study") -> dict[str, Any]:
    return asdict(study) | {
        "probe": {"model": study.probe.model, "feature": study.probe.feature, **_heads(study)},
        "auroc": {
            view: {method: estimate._asdict() for method, estimate in methods.items()}
            for view, methods in study.auroc.items()
        },
        "by_layer": {name: [each._asdict() for each in means] for name, means in study.by_layer.items()},
    }


def _heads(study: "Study") -> dict[str, int]:
    weights = study.probe.attention.weights
    return {"heads": len(weights), "heads_used": sum(map(bool, weights))}


def _show_study(study: "Study") -> None:
    held_out, heads = study.held_out, _heads(study)
    say(
        f"{study.probe.model} is right on {held_out.right:,} of {held_out.facts:,} held-out facts. "
        f"The probe was fitted on {study.training.facts:,} others, "
        f"and uses {heads['heads_used']} of {heads['heads']} heads.\n"
    )
    if not study.auroc["all"]:
        say("AUROC needs both right and wrong replies among the held-out facts. Give more facts.")
        return
    print_table(
        ["AUROC (95% interval)", *(view.replace("_", " ") for view in study.auroc)],
        [[name, *(_cell(view.get(name)) for view in study.auroc.values())] for name in study.auroc["all"]],
    )
    if len(study.relations) > 1:
        say()
        rows = [[name, tally.facts, tally.right] for name, tally in study.relations.items()]
        print_table(["relation", "facts", "right"], rows)


def _cell(estimate: "Estimate | None") -> str:
    return "{:.3f} ({:.3f} to {:.3f})".format(*estimate) if estimate else "-"


def _show_prediction(prediction: "Prediction", as_json: bool) -> None:
    if as_json:
        print_json(asdict(prediction))
        return
    say(f"Reply: {' '.join(prediction.reply.split())}  (confidence {prediction.confidence:.2f})", bold=True)
    print_table(
        ["constraint", "risk by the probe", "with confidence"],
        [[each.constraint, f"{each.probe:.2f}", f"{each.combined:.2f}"] for each in prediction.constraints],
    )
