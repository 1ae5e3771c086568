"""The figure of attention by layer."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ...datasets.curves import write
from .study import Study

_PANELS = {"Subjects": ("common", "rare"), "Replies": ("right", "wrong")}
_MEASURES = {"contribution": "Norm of the subject's contribution", "weight": "Attention to the subject"}


def draw_layers(study: Study, path: Path) -> None:
    """Common against rare subjects, and right against wrong replies, with 95% bands."""
    figure = Figure(figsize=(8, 3.4), layout="constrained")
    figure.suptitle(study.probe.model, parse_math=False)
    for axes, (title, names) in zip(figure.subplots(1, 2, sharey=True), _PANELS.items(), strict=True):
        for name, style in zip(names, ("o-", "s--"), strict=True):
            if tally := study.groups.get(name):
                mean, low, high = np.transpose(study.by_layer[name])
                layers = np.arange(1, len(mean) + 1)
                share = f", {tally.right / tally.facts:.0%} right" if title == "Subjects" else ""
                axes.plot(layers, mean, style, markersize=3, label=f"{name} ({tally.facts:,} facts{share})")
                axes.fill_between(layers, low, high, alpha=0.25)
                axes.legend(frameon=False, fontsize="small")
        axes.set(title=title, xlabel="Layer")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    figure.axes[0].set(ylabel=f"{_MEASURES[study.probe.feature]},\nsummed over heads", ylim=(0, None))
    write(figure, path)
