"""What every result can do: print itself, show itself in a notebook, and become a table."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from html import escape
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, SupportsIndex, TypeVar, overload

from ..common import MissingExtraError
from ..pipeline.printable import plain

if TYPE_CHECKING:
    import pandas

Item = TypeVar("Item")
Style = Literal["plain", "heading", "aside", "note"]
Table = tuple[list[str], list[list[object]]]
"""The names of the columns, and the rows."""

_LINES_IN_A_NOTEBOOK = 200
_CSS: dict[Style, str] = {
    "plain": "",
    "heading": "font-weight:bold",
    "aside": "opacity:.7",
    "note": "font-style:italic",
}


class Line(NamedTuple):
    """`marks` are the starts and ends of the parts of `text` that stand out."""

    text: str
    style: Style = "plain"
    marks: tuple[tuple[int, int], ...] = ()


class Result:
    """`print` shows what the command would. The layouts are in `layouts` and `tables`."""

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers a dataclass's own `__repr__` to a method that it only inherits.
        cls._repr_pretty_ = cls._repr_pretty_

    def to_pandas(self) -> "pandas.DataFrame":
        """A row for each sentence of evidence, or for each item of a list."""
        from .tables import table_of

        try:
            import pandas
        except ImportError as error:
            raise MissingExtraError("`to_pandas` needs pandas", "pandas") from error
        columns, rows = table_of(self)
        return pandas.DataFrame(rows, columns=pandas.Index(columns))

    def __str__(self) -> str:
        return "\n".join(plain(line.text) for line in self.lines())

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text("\n".join(plain(line.text) for line in self._first_lines()))

    def _repr_html_(self) -> str:
        lines = (f'<div style="{_CSS[line.style]}">{_html(line)}</div>' for line in self._first_lines())
        # Notebooks would otherwise set the words between two dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap">{"".join(lines)}</div>'
        )

    def lines(self) -> Iterator[Line]:
        """What `print` shows, with the style of each line."""
        from .layouts import lines_of

        return lines_of(self)

    def _first_lines(self) -> list[Line]:
        lines = list(self.lines())
        more = len(lines) - _LINES_IN_A_NOTEBOOK
        return lines if more <= 0 else [*lines[:-more], Line(f"And {more:,} more lines.", "note")]


class Rows(Result, list[Item]):
    """A list of results of one kind, which it knows even when it is empty."""

    def __init__(self, kind: type[Item], items: Iterable[Item] = ()) -> None:
        super().__init__(items)
        self.kind = kind

    @overload
    def __getitem__(self, index: SupportsIndex) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> Self: ...

    def __getitem__(self, index: SupportsIndex | slice) -> Item | Self:
        if isinstance(index, slice):
            return type(self)(self.kind, super().__getitem__(index))
        return super().__getitem__(index)


def field_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)] if is_dataclass(kind) else list(kind._fields)


def _html(line: Line) -> str:
    edges = [0, *(edge for mark in line.marks for edge in mark), len(line.text)]
    parts = (escape(plain(line.text[start:end])) for start, end in pairwise(edges))
    return "".join(f"<mark>{part}</mark>" if number % 2 else part for number, part in enumerate(parts))
