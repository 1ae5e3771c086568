"""The figure of the smoothing study."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from .smoothing_study import DEFAULT, NEIGHBOURS, NONE, WORDNET, Outcome, Study

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_PANELS = {"neighbours": (NONE, *NEIGHBOURS, DEFAULT), "WordNet": (NONE, *WORDNET)}
# Blue is the premise and orange the hypothesis. A dashed line turns the inference round.
_STYLES: dict[str, str] = dict(
    zip(
        (NONE, DEFAULT, *NEIGHBOURS, *WORDNET),
        ("k-", "C2-", "C0-", "C1--", "C4--", "C0-", "C0--", "C1--", "C1-"),
        strict=True,
    )
)


def draw(studies: Mapping[str, Study]) -> "Figure":
    """A row for each set, with a panel for neighbours and one for WordNet."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 5.2 * len(studies)), layout="constrained")
    rows = figure.subplots(len(studies), len(_PANELS), squeeze=False)
    for row, (name, study) in zip(rows, studies.items(), strict=True):
        for axes, (kind, variants) in zip(row, _PANELS.items(), strict=True):
            axes.axhline(0.5, color="0.7", linewidth=0.8)
            for variant in variants:
                if variant in study.outcomes:
                    _plot(axes, variant, study.outcomes[variant])
            title = f"{name}, {study.dataset.split}: {kind}"
            axes.set(title=title, xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0.3, 1.0))
            axes.legend(fontsize="small", frameon=False, loc="upper right")
    return figure


def _plot(axes: "Axes", variant: str, outcome: Outcome) -> None:
    """A curve ends, with a dot, at the last pair that has a path."""
    curve = outcome.curve
    has_path = curve.scores > 0
    label = f"{variant} (AP {curve.average_precision():.3f})"
    ends = [-1] if has_path.any() else []
    recall, precision = curve.recall[has_path], curve.precision[has_path]
    axes.plot(recall, precision, _STYLES[variant], label=label, linewidth=1.3, marker="o", markevery=ends)
