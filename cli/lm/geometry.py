"""`postulate lm geometry`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ...common import InputError
from ..output import JsonOption, print_json, print_table, say, warn
from ..progress import progress_bar
from ..reasoning import LangOption
from .options import SeedOption

if TYPE_CHECKING:
    from ...lm.geometry import Learned

_EXAMPLE = 'postulate lm geometry --load DIR "X bought Y" "X owns Y"'


def geometry(
    statements: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PREMISE HYPOTHESIS]...", help="Pairs to score, with --load."),
    ] = None,
    load: Annotated[Path | None, typer.Option(metavar="DIR", help="A saved geometry to score with.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="DIR", help="A new folder to save it in.")
    ] = None,
    build: Annotated[
        Path | None,
        typer.Option("--build", "-b", metavar="DIR", help="Learn from its graph, not the starter."),
    ] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Rules to learn besides.")] = None,
    hold_out: Annotated[
        str | None, typer.Option(metavar="dev|test|none", help="The tenth that is measured. By default dev.")
    ] = None,
    predicates: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Use the graph's N commonest. By default 20,000.")
    ] = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Of training. By default 2,000.")
    ] = None,
    lang: LangOption = None,
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Learn regions in which containment is entailment, or score pairs with them.

    \b
    postulate lm geometry -o my-geometry
    postulate lm geometry --load my-geometry "X bought Y" "X owns Y"
    """
    options = {"build": build, "rules": rules, "hold_out": hold_out, "predicates": predicates}
    options |= {"steps": steps, "lang": lang, "seed": seed or None}
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if load is None and not statements:
        _learn(output, given, as_json)
    elif given or output:
        option = next(iter(given), "output").replace("_", "-")
        raise InputError(f"--{option} is for learning. Learn with -o DIR first, then run: {_EXAMPLE}")
    elif load is None or not statements or len(statements) % 2:
        raise InputError(f"Scoring takes a saved geometry, and statements in pairs: {_EXAMPLE}")
    else:
        _score(load, list(zip(statements[::2], statements[1::2], strict=True)), as_json)


def _score(folder: Path, pairs: list[tuple[str, str]], as_json: bool) -> None:
    from ...lm.geometry import Geometry

    header = ("premise", "hypothesis", "score", "reverse")
    scored = list(zip(pairs, Geometry.open(folder).score(pairs), strict=True))
    if as_json:
        print_json([dict(zip(header, (*pair, *scores), strict=True)) for pair, scores in scored])
    else:
        print_table(header, [(*pair, *(f"{each:.2f}" for each in scores)) for pair, scores in scored])


def _learn(output: Path | None, options: dict[str, Any], as_json: bool) -> None:
    from ...lm.geometry import learn_geometry
    from ...lm.saving import require_vacant

    if output:
        require_vacant(output)
    with progress_bar() as progress:
        learned = learn_geometry(**options, progress=progress)
    if output:
        learned.geometry.save(output)
    if "rules" in options and not learned.rule_pairs:
        warn("No rule says that one thing implies another, so only the graph was learned.")
    if not learned.comparisons and options.get("hold_out") != "none":
        warn("Too few edges were held out to measure. With --hold-out none, they are learned too.")
    if as_json:
        print_json(_record(learned), indent=2)
        return
    _show(learned)
    say(f"Saved in {output}" if output else "Nothing was saved. To keep it, add -o DIR.", dim=not output)


def _record(learned: "Learned") -> dict[str, Any]:
    counts = {name: value for name, value in vars(learned).items() if isinstance(value, int)}
    comparisons = [
        each._asdict()
        | {"average_precision": {name: ap._asdict() for name, ap in each.average_precision.items()}}
        for each in learned.comparisons
    ]
    return counts | {"comparisons": comparisons}


def _show(learned: "Learned") -> None:
    say(f"Learned from {learned.edges:,} edges among {learned.predicates:,} predicates.", bold=True)
    if learned.rule_pairs:
        say(f"Of the rules' {learned.rule_pairs:,} pairs, {learned.rule_pairs_kept:,} score at least 0.5.")
    if learned.comparisons:
        say("Average precision on held-out edges, with 95% intervals. Chance is 0.5.")
        rows = [
            (group, against, f"{edges:,}", *("{:.3f} [{:.3f}, {:.3f}]".format(*ap) for ap in found.values()))
            for group, against, edges, found in learned.comparisons
        ]
        print_table(("held out", "against", "edges", *learned.comparisons[0].average_precision), rows)
