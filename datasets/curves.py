"""The figure of precision-recall curves."""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..common import InputError
from .evaluation import Evaluation, Result
from .metrics import PRECISION_FLOOR

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")
_COLUMNS = 2


def check_destination(path: Path) -> None:
    """Refuse a figure's name before the work of scoring is done."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            f"A figure cannot be saved as {path}. End its name with one of: {', '.join(FORMATS)}."
        )
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for the figure. Create it, or choose another.")


def draw(evaluations: Mapping[str, Evaluation]) -> "Figure":
    """A panel for each set, with a line for each method and a dashed one for each baseline."""
    # Without pyplot, so that no window system is looked for.
    from matplotlib.figure import Figure

    columns, rows = min(len(evaluations), _COLUMNS), math.ceil(len(evaluations) / _COLUMNS)
    figure = Figure(figsize=(5.5 * columns, 5 * rows), layout="constrained")
    for number, (name, evaluation) in enumerate(evaluations.items(), 1):
        axes = figure.add_subplot(rows, columns, number)
        axes.axhline(PRECISION_FLOOR, color="0.85", linewidth=0.8)
        for label, result in evaluation.methods.items():
            _plot(axes, label, result, linewidth=2, zorder=3)
        for label, result in evaluation.baselines.items():
            _plot(axes, label, result, linewidth=1, linestyle="--")
        # The name may be that of a user's file, in which dollar signs are not mathematics.
        axes.set_title(f"{name}, {evaluation.dataset.split}", parse_math=False)
        axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=2, fontsize="small", frameon=False)
    return figure


def save(evaluations: Mapping[str, Evaluation], path: Path) -> None:
    write(draw(evaluations), path)


def write(figure: "Figure", path: Path) -> None:
    check_destination(path)
    try:
        figure.savefig(path, dpi=150)
    except OSError as error:
        raise InputError(
            f"The figure cannot be written to {path}: {error.strerror}. Choose another place."
        ) from error


def _plot(axes: "Axes", label: str, result: Result, **style: float | str) -> None:
    # Steps, each reaching back to the recall before it, outline exactly the area that is reported.
    curve = result.curve
    recall, precision = [0.0, *curve.recall], [curve.precision[0], *curve.precision]
    (line,) = axes.step(recall, precision, where="pre", label=f"{label} (area {curve.area():.3f})")
    line.set(**style)
