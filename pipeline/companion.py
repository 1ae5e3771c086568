"""The file beside exported graphs that makes an import of them give the same scores."""

import json
from pathlib import Path
from typing import NamedTuple

from ..common import InputError
from ..eg import GraphSettings
from ..eg.listed import Node

_FORMAT = 1


class Companion(NamedTuple):
    """`frequencies` has every predicate of each graph that was exported, even those without edges."""

    settings: GraphSettings
    frequencies: dict[str, dict[Node, int]]

    def write(self, path: Path) -> None:
        predicates = {
            name: [[*node, count] for node, count in counts.items()]
            for name, counts in self.frequencies.items()
        }
        content = {"product": "postulate", "format": _FORMAT, "settings": self.settings.to_json()}
        path.write_text(json.dumps(content | {"predicates": predicates}) + "\n", encoding="utf-8")

    @classmethod
    def parse(cls, text: bytes, file: str) -> "Companion":
        try:
            content = json.loads(text)
            if (content["product"], content["format"]) != ("postulate", _FORMAT):
                raise ValueError("it has another format")
            frequencies = {name: dict(map(_entry, rows)) for name, rows in content["predicates"].items()}
            return cls(GraphSettings.from_json(content["settings"]), frequencies)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError, InputError) as error:
            raise InputError(
                f"{file} is not as `postulate export` writes it ({error}). Export the graph again, "
                "or move that file away to read the rest as published graphs."
            ) from error


def _entry(row: object) -> tuple[Node, int]:
    match row:
        case [str(relation), bool(turned), int(count)] if "(" in relation and 0 <= count < 1 << 48:
            return Node(relation, turned), count
    raise ValueError(f"{row!r:.80} is not a predicate with its frequency")
