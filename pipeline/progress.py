"""How a run tells its caller where it is."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """`done` of a stage's `total` pieces are finished. `total` is None where it is not known ahead."""

    stage: str
    done: int
    total: int | None


OnProgress = Callable[[Progress], None]
