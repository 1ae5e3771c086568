"""The file beside exported graphs that makes an import of them give the same scores."""

import json
from pathlib import Path
from typing import NamedTuple

from ..common import InputError
from ..eg import UNTYPED, GraphSettings
from ..eg.listed import Node
from ..eg.subgraph import type_pair_name

_FORMAT = 1


class Companion(NamedTuple):
    """
    Attributes:
        frequencies: Every predicate of each graph that was exported, even those without edges.
        files: For each graph that has edges, and so a file, the name under which it was written.
    """

    settings: GraphSettings
    frequencies: dict[str, dict[Node, int]]
    files: dict[str, str]

    def write(self, path: Path) -> None:
        predicates = {
            name: [[*node, count] for node, count in counts.items()]
            for name, counts in self.frequencies.items()
        }
        content = {"product": "postulate", "format": _FORMAT, "settings": self.settings.to_json()}
        path.write_text(
            json.dumps(content | {"files": self.files, "predicates": predicates}) + "\n", encoding="utf-8"
        )

    @classmethod
    def parse(cls, text: bytes, file: str) -> "Companion":
        try:
            content = json.loads(text)
            if (content["product"], content["format"]) != ("postulate", _FORMAT):
                raise ValueError("it has another format")
            frequencies = {name: dict(map(_entry, rows)) for name, rows in content["predicates"].items()}
            files = {name: str(written) for name, written in content["files"].items()}
            for name in {*frequencies, *files} - {UNTYPED}:
                first, second = name.split("#")
                if name != type_pair_name((first, second)):
                    raise ValueError(f"{name!r:.80} is not a type pair")
            return cls(GraphSettings.from_json(content["settings"]), frequencies, files)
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
