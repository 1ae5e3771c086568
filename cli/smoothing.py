"""`postulate evaluate-smoothing`."""

from typing import TYPE_CHECKING

from .evaluate import DataOption, FigureOption, SplitOption, print_credits, warn_of_other_copy
from .output import JsonOption, print_json, print_table, say, warn
from .reasoning import BuildOption, GraphOption, SmoothingOption, WordNetOption

if TYPE_CHECKING:
    from ..datasets.smoothing_study import Study


def evaluate_smoothing(
    build: BuildOption = None,
    graph: GraphOption = None,
    split: SplitOption = "dev",
    data: DataOption = None,
    smoothing: SmoothingOption = "default",
    wordnet: WordNetOption = True,
    figure: FigureOption = None,
    as_json: JsonOption = False,
) -> None:
    """Compare smoothing the premise with smoothing the hypothesis, on the directional benchmarks.

    \b
    postulate evaluate-smoothing
    """
    from dataclasses import replace

    from ..datasets import curves, smoothing_curves
    from ..datasets.smoothing_study import study_smoothing
    from ..qa import Reasoner
    from ..smoothing import SmoothingSettings

    # Unlike a query, the study compares WordNet's stand-ins even under a preset that has none.
    settings = replace(SmoothingSettings.named(smoothing), wordnet=wordnet)
    if figure:
        curves.check_destination(figure)
    studies = study_smoothing(Reasoner.open(build, graph=graph, smoothing=settings), split=split, data=data)
    for name, study in studies.items():
        if not study.dataset.as_published:
            warn_of_other_copy(name)
    if as_json:
        print_json({name: study.to_json() for name, study in studies.items()})
    else:
        for name, study in studies.items():
            _print_study(name, study)
        say("Only pairs with a path through the graph count. Chance is a precision of 0.5.", dim=True)
        print_credits(study.dataset.benchmark.source for study in studies.values())
    if figure:
        curves.write(smoothing_curves.draw(studies), figure)
        warn(f"The precision-recall curves are in {figure}")


def _print_study(name: str, study: "Study") -> None:
    say(f"{name}, {study.dataset.split}: {len(study.dataset.pairs):,} pairs", bold=True)
    columns = {
        "max recall": "{max_recall:.3f}",
        "gain": "{recall_gain:+.3f}",
        "precision": "{precision:.3f}",
        "AP": "{average_precision:.3f}",
        "AP gain": "{average_precision_gain:+.3f}",
        "pairs added": "{added:,}",
    }
    rows = []
    for variant in study.outcomes:
        figures = study.figures(variant)
        of_added = f"{figures['added_precision']:.3f}" if figures["added"] else ""
        rows.append([variant, *(cell.format(**figures) for cell in columns.values()), of_added])
    print_table(["", *columns, "their precision"], rows)
    say()
