"""The graph around one predicate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from ..common import InputError
from ..pipeline.saving import draft_of, reporting_disk_errors
from .display import Result
from .drawing import WIDTH, draw

if TYPE_CHECKING:
    import networkx

_MOST_EQUIVALENT = 4


@dataclass(frozen=True, slots=True)
class Related(Result):
    """A statement at the other end of an edge.

    Attributes:
        relation: Its predicate in the published notation.
        shared: Arguments that the corpus has with both predicates, in the order of the premise.
    """

    text: str
    score: float
    entails: bool
    method: str
    relation: str
    shared: list[tuple[str, str]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Neighbourhood(Result):
    """
    Attributes:
        text: The statement in the middle.
        general: What it entails, best first.
        specific: What entails it.
        equivalent: What it entails and is entailed by.
    """

    text: str
    method: str
    general: list[Related]
    specific: list[Related]
    equivalent: list[Related]

    @classmethod
    def of(
        cls, text: str, method: str, above: Sequence[Related], below: Sequence[Related], limit: int
    ) -> "Neighbourhood":
        """Only what reaches the method's threshold is kept."""
        ups, downs = (
            {each.text: each for each in side if each.entails and each.text != text}
            for side in (sorted(side, key=lambda each: -each.score) for side in (above, below))
        )
        return cls(
            text,
            method,
            [each for each in ups.values() if each.text not in downs][:limit],
            [each for each in downs.values() if each.text not in ups][:limit],
            [
                min(each, downs[each.text], key=lambda way: way.score)
                for each in ups.values()
                if each.text in downs
            ][: min(limit, _MOST_EQUIVALENT)],
        )

    def edges(self) -> Iterator[tuple[str, str, Related]]:
        """Each premise and hypothesis. Equivalents have both edges, with the score of the weaker."""
        for each in (*self.general, *self.equivalent):
            yield self.text, each.text, each
        for each in (*self.specific, *self.equivalent):
            yield each.text, self.text, each

    def to_networkx(self) -> "networkx.DiGraph":
        """Its nodes are sentences. An edge runs from premise to hypothesis, and has `score` and `shared`."""
        import networkx

        graph = networkx.DiGraph(centre=self.text, method=self.method)
        graph.add_node(self.text)
        for premise, hypothesis, each in self.edges():
            graph.add_edge(
                premise, hypothesis, score=each.score, shared="; ".join(map(", ".join, each.shared))
            )
        return graph

    def to_svg(self, width: int = WIDTH) -> str:
        """A drawing, with the general above the specific."""
        return draw(self, width)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the drawing to an .svg file."""
        if Path(path).suffix.lower() != ".svg":
            raise InputError(f"The drawing is SVG. Give a name that ends in .svg, and not {str(path)!r}.")
        with reporting_disk_errors(f"{path} cannot be written"), draft_of(path) as draft:
            draft.write_text(self.to_svg(), encoding="utf-8")

    def _repr_html_(self) -> str:
        return self.to_svg()
