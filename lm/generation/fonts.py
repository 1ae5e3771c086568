"""How wide words are in a font, and what it takes to fill a line."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path

from ...common import InputError

EM = 2048
"""The width of a line is given in these parts of an em, whatever the font's own units."""
MOST_LINES = 20
WIDEST_LINE = 50 * EM


@dataclass(frozen=True)
class Font:
    """Each character's advance width, at `units` to the em. There is no kerning."""

    name: str
    units: int
    widths: Mapping[str, int] = field(repr=False)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> "Font":
        """A TrueType or OpenType file, or the first font of a collection."""
        from fontTools.ttLib import TTFont

        try:
            with Path(path).expanduser().open("rb") as file:
                font = TTFont(file, fontNumber=0)
                glyphs = font.getBestCmap() or {}
                widths = {chr(code): font["hmtx"][glyph][0] for code, glyph in glyphs.items()}
                units = font["head"].unitsPerEm  # pyright: ignore[reportAttributeAccessIssue]
        except Exception as error:  # A damaged table fails in its own way.
            raise InputError(
                f"{path} cannot be read as a font: {error}. Name a .ttf or .otf file."
            ) from error
        if not widths.get(" "):
            raise InputError(f"The font {path} has no space. Name a font for text.")
        return cls(Path(path).name, units, widths)

    def width(self, word: str) -> int:
        return sum(self.widths[letter] for letter in word)


@cache
def times() -> Font:
    """The Latin, Greek and Cyrillic letters of Liberation Serif, which has the widths of Times."""
    return Font("Times", **json.loads((files(__package__ or "") / "data" / "times.json").read_bytes()))


@dataclass(frozen=True)
class Lines:
    """The sentence breaks into `count` lines, each of which fills `width` once its spaces are stretched.

    Attributes:
        stretch: The least and the most by which a space is multiplied.
    """

    count: int
    width: int
    stretch: tuple[float, float] = (0.8, 1.25)
    font: Font = field(default_factory=times)

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MOST_LINES:
            raise InputError(f"--lines is from 1 to {MOST_LINES}, not {self.count}.")
        if not 1 <= self.width <= WIDEST_LINE:
            raise InputError(f"--line-width is from 1 to {WIDEST_LINE:,}, at {EM:,} to the em.")
        if not 0.1 <= self.stretch[0] <= self.stretch[1] <= 10:
            raise InputError("--stretch is a range between 0.1 and 10, such as 0.8-1.25.")

    def __str__(self) -> str:
        return f"{self.count} line{'s' * (self.count > 1)} of width {self.width:,} in {self.font.name}"
