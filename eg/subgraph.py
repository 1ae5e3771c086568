"""The graph of one type pair, as it passes from scoring to storage."""

from dataclasses import dataclass
from typing import IO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..common import BuildError, InputError

UNTYPED = "untyped"
"""The name of the graph that ignores types. Every other graph is named like `location#person`."""


def type_pair_name(types: tuple[str, str]) -> str:
    """The name of the graph that holds predicates with these types, in either order."""
    for name in types:
        if not name or "#" in name:
            raise InputError(f"{name!r} cannot be a type. Use a name without '#', such as 'person'.")
    return "#".join(sorted(types))


def is_mirrored(name: str) -> bool:
    """Whether a graph's two types are the same, so that each predicate has a node for each order."""
    return len(set(name.split("#"))) == 1


class Examples(NamedTuple):
    """The argument pairs that predicates have in common, with which an edge can be illustrated.

    Attributes:
        arguments: Names and single nouns.
        pairs: The numbers of each pair's two arguments, one after the other. The best examples come first.
        offsets: Where each predicate's sightings start, and where the last ends.
        sightings: Twice a pair's number, plus 1 if the predicate has it in the other order. They are sorted
            within each predicate.
    """

    arguments: list[str]
    pairs: np.ndarray
    offsets: np.ndarray
    sightings: np.ndarray


@dataclass(frozen=True, eq=False)
class Subgraph:
    """Predicates and the edges between them, in compressed sparse rows.

    Where the two types are the same, an edge and its mirror image have one score, and are held once.

    Attributes:
        name: The type pair, or `UNTYPED`.
        relations: The relation of each predicate.
        flipped: Whether its slots have the types in the opposite order to `name`.
        frequencies: How many triples it was seen in.
        offsets: The edges from predicate `i` are those from `offsets[i]` up to `offsets[i + 1]`.
        hypotheses: The predicate that each edge leads to.
        swapped: Whether that predicate takes the premise's arguments in the other order.
        scores: The score of each edge, above 0 and at most 1.
        examples, usage: Only a learned untyped graph has them. `usage` is as `usage_of` gives it.
    """

    name: str
    relations: list[str]
    flipped: np.ndarray
    frequencies: np.ndarray
    offsets: np.ndarray
    hypotheses: np.ndarray
    swapped: np.ndarray
    scores: np.ndarray
    examples: Examples | None = None
    usage: np.ndarray | None = None

    def write(self, file: IO[bytes]) -> None:
        """Write Parquet, with a row for each predicate. The file needs only a `write` method."""
        columns = {
            "relation": pa.array(self.relations, pa.string()),
            "flipped": self.flipped,
            "frequency": self.frequencies,
        }
        for name in ("hypotheses", "swapped", "scores"):
            columns[name] = pa.LargeListArray.from_arrays(self.offsets, getattr(self, name))
        if self.usage is not None:
            columns["negation"], columns["present"] = self.usage.T.astype(np.float32, order="C")
        for name, values in self.examples._asdict().items() if self.examples else ():
            # Each lies whole in the first row.
            ends = np.append(0, np.full(len(self.relations), len(values)))
            items = pa.array(values, pa.string() if isinstance(values, list) else None)
            columns[f"example_{name}"] = pa.LargeListArray.from_arrays(ends, items)
        buffer = pa.BufferOutputStream()
        table = pa.table(columns, metadata={"name": self.name})
        # Scores hardly compress. Small row groups bound the memory that writing takes.
        pq.write_table(
            table,
            buffer,
            10_000,
            use_dictionary=False,
            compression="none",
            write_statistics=False,
            write_page_checksum=True,
        )
        file.write(buffer.getvalue())

    @classmethod
    def read(cls, file: IO[bytes]) -> "Subgraph":
        """Read what `write` wrote."""
        content = pa.BufferReader(file.read())
        try:
            table = pq.ParquetFile(content, page_checksum_verification=True).read()
            edges = [table[name].combine_chunks() for name in ("hypotheses", "swapped", "scores")]
            examples = usage = None
            if "negation" in table.column_names:
                usage = np.column_stack([table["negation"], table["present"]]).astype(np.float16)
            if "example_pairs" in table.column_names:
                arguments, *arrays = (table[f"example_{name}"][0].values for name in Examples._fields)
                examples = Examples(arguments.to_pylist(), *(np.array(values) for values in arrays))
            return cls(
                table.schema.metadata[b"name"].decode(),
                table["relation"].to_pylist(),
                table["flipped"].to_numpy(),
                table["frequency"].to_numpy(),
                np.concatenate([[0], np.cumsum(edges[0].value_lengths().to_numpy(), dtype=np.int64)]),
                *(column.flatten().to_numpy(zero_copy_only=False) for column in edges),
                examples=examples,
                usage=usage,
            )
        except (pa.ArrowException, OSError, KeyError) as error:
            raise BuildError(f"A type pair's scores are damaged ({error}). Run the build again.") from error
