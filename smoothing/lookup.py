"""A question about two relations, in the form that graphs and smoothing take."""

from typing import NamedTuple


class Lookup(NamedTuple):
    """
    Attributes:
        premise, hypothesis: Names such as `(beat.1,beat.2)`.
        types: The types of the premise's slots, if they are known.
        swapped: Whether the hypothesis takes the premise's arguments in the other order.
    """

    premise: str
    hypothesis: str
    types: tuple[str, str] | None
    swapped: bool

    @property
    def is_identity(self) -> bool:
        return self.premise == self.hypothesis and not self.swapped
