"""Draws a neighbourhood as SVG.

The statements stand in two columns, and the arrows run in the channel between them, so that none crosses a
box at any width.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

if TYPE_CHECKING:
    from .neighbourhood import Neighbourhood, Related

WIDTH = 720

_LARGE, _SMALL = 14, 11
"""Font sizes."""
_PADDING, _GAP, _REACH = 7, 8, 36
"""`_REACH` is the room for the arrows above and below the middle."""
_INK, _FAINT, _LINE = "#1c2330", "#4d5768", "#5b6b86"
_GENERAL, _SPECIFIC, _MIDDLE = "#e4eefb", "#e8f4e6", "#fdf1d2"
_NOT_XML = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_PIECE = re.compile(r"(?:[\u2e80-\uffff]|[^\s\u2e80-\uffff]{1,16})\s*")


class _Box(NamedTuple):
    """`lines` have their font sizes."""

    statement: str
    lines: list[tuple[str, int]]
    width: float

    @property
    def height(self) -> float:
        return 2 * _PADDING + sum(size + 4 for _, size in self.lines)


def draw(around: "Neighbourhood", width: int) -> str:
    channel, middle = max(44, width // 6), width / 2
    column, wide = min((width - channel) / 2 - 1, 290), min(width - 2, 340)
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "system-ui, sans-serif"})
    SubElement(svg, "title").text = _NOT_XML.sub(" ", around.text)
    sizes = {"viewBox": "0 0 8 8", "refX": "7", "refY": "4", "markerWidth": "6", "markerHeight": "6"}
    head = SubElement(SubElement(svg, "defs"), "marker", {"id": "entails", "orient": "auto", **sizes})
    SubElement(head, "path", d="M0 0L8 4L0 8z", fill=_LINE)

    def add_rows(
        rows: Sequence[Sequence["Related"]], top: float, fill: str
    ) -> tuple[float, list[tuple[float, float]]]:
        """Where they end, and the middle of each box's inner side."""
        ends = []
        for row in rows:
            boxes = [_box(each.text, each, column) for each in row]
            for box, side in zip(boxes, (-1, 1), strict=False):
                inner = middle + side * channel / 2
                _add_box(svg, box, inner - column * (side < 0), top, fill)
                ends.append((inner, top + box.height / 2))
            top += max(box.height for box in boxes) + _GAP
        return top + _REACH * bool(rows), ends

    # The best stand nearest to the middle.
    top, above = add_rows(_in_twos(around.general)[::-1], 1, _GENERAL)
    for x, y in above:
        _add_arrow(svg, f"M{middle} {top}Q{middle} {y} {x} {y}")
    centre = _box(around.text, None, wide)
    for box in (centre, *(_box(f"⇔ {each.text}", each, wide) for each in around.equivalent)):
        _add_box(svg, box, middle - wide / 2, top, _MIDDLE, is_centre=box is centre)
        top += box.height
    bottom, below = add_rows(_in_twos(around.specific), top + _GAP + _REACH, _SPECIFIC)
    for x, y in below:
        _add_arrow(svg, f"M{x} {y}Q{middle} {y} {middle} {top + 1}")
    height = (bottom - _REACH if below else top) + 2
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    return tostring(svg, encoding="unicode")


def _in_twos(items: Sequence["Related"]) -> list[Sequence["Related"]]:
    return [items[start : start + 2] for start in range(0, len(items), 2)]


def _box(label: str, edge: "Related | None", width: float) -> _Box:
    lines = _wrapped(label, _LARGE, width)
    if edge:
        shared = "; ".join(" – ".join(pair) for pair in edge.shared[:2])
        lines += _wrapped(" · ".join(filter(None, [f"{edge.score:.2f}", shared])), _SMALL, width)
    return _Box(_NOT_XML.sub(" ", edge.text if edge else label), lines, width)


def _wrapped(text: str, size: int, width: float) -> list[tuple[str, int]]:
    """SVG does not wrap text, and the viewer's font is unknown, so the widths are generous guesses."""
    lines = [""]
    for piece in _PIECE.findall(_NOT_XML.sub(" ", text)):
        ems = sum(1 if east_asian_width(letter) in "WF" else 0.58 for letter in lines[-1] + piece.rstrip())
        if lines[-1] and ems * size > width - 2 * _PADDING:
            lines.append("")
        lines[-1] += piece
    return [(line, size) for line in lines]


def _add_box(svg: Element, box: _Box, left: float, top: float, fill: str, is_centre: bool = False) -> None:
    group = SubElement(svg, "g", {"data-centre" if is_centre else "data-statement": box.statement})
    frame = {"x": left, "y": top, "width": box.width, "height": box.height, "rx": 5}
    SubElement(group, "rect", {name: str(value) for name, value in frame.items()}, fill=fill, stroke=_LINE)
    baseline = top + _PADDING - 4
    for line, size in box.lines:
        baseline += size + 4
        style = {
            "font-size": str(size),
            "text-anchor": "middle",
            "font-weight": "700" if is_centre else "400",
        }
        place = {
            "x": str(left + box.width / 2),
            "y": str(baseline),
            "fill": _INK if size == _LARGE else _FAINT,
        }
        SubElement(group, "text", style | place).text = line


def _add_arrow(svg: Element, path: str) -> None:
    SubElement(
        svg, "path", {"marker-end": "url(#entails)", "stroke-width": "1.4"}, d=path, fill="none", stroke=_LINE
    )
