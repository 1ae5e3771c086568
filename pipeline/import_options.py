"""The options of import and export, and the names of the files that hold published graphs."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from ..common import InputError

ExportFormat = Literal["sim", "gsim", "csv", "parquet", "graphml"]
EXPORT_SUFFIXES: dict[str, ExportFormat] = {
    ".csv": "csv",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".graphml": "graphml",
}

LOCAL, GLOBAL = "_sim.txt", "_gsim.txt"

# The published evaluator reads only the files with its suffix, so it passes over these two.
UNTYPED_FILE = "postulate-untyped.txt"
COMPANION_FILE = "postulate.json"
"""The settings and frequencies of an exported graph, for which the published format has no place."""

ANY = "any"
"""What stands for both types in `UNTYPED_FILE`."""


@dataclass(frozen=True)
class ImportOptions:
    """
    Attributes:
        section: The heading of the scores to read, in any case, with or without "sims". By default the
            global scores, or else BInc, or else the only section.
        suffix: How the names of the graphs' files end, if not with `_gsim.txt` or `_sim.txt`.
        max_edges: Keep only this many of a premise's best edges in each type pair.
        min_score: Keep no edge with a lower score.
        threshold: The score from which a premise is said to entail a hypothesis.
        skip_bad_lines: Count the lines that cannot be read, and go on.
    """

    section: str | None = None
    suffix: str | None = None
    max_edges: int | None = None
    min_score: float = 0.0
    threshold: float | None = None
    skip_bad_lines: bool = False

    def __post_init__(self) -> None:
        if self.max_edges is not None and self.max_edges < 1:
            raise InputError(f"--max-edges is a number of edges, at least 1, not {self.max_edges}.")
        check_min_score(self.min_score)
        if self.threshold is not None and not 0 < self.threshold <= 1:
            raise InputError(f"--threshold is a score above 0 and at most 1, not {self.threshold}.")


def check_min_score(score: float) -> None:
    if not 0 <= score < inf:
        raise InputError(f"--min-score is a score from 0 up, not {score}.")
