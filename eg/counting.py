"""From triples to counts. Any slice of a corpus can be counted alone, and the counts added later."""

from hashlib import blake2b

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..common import InputError
from .settings import GraphSettings
from .subgraph import UNTYPED, type_pair_name

COUNTED_COLUMNS = (
    "relation",
    "subject_key",
    "object_key",
    "subject_type",
    "object_type",
    "subject_named",
    "object_named",
    "negated",
    "asserted",
)
"""The columns of a table of triples that counting reads."""

_KEY = ["relation", "flipped", "first", "second"]


def count_triples(triples: pa.Table, settings: GraphSettings) -> dict[str, pa.Table]:
    """Partial counts for each graph that the triples touch, by the graph's name.

    A row says how often `relation` was seen with the arguments `first` and `second`, which are in the
    order of the graph's types. `flipped` is true where that is not the order of the relation's slots.
    """
    _check(triples)
    triples = triples.select(COUNTED_COLUMNS).filter(_is_evidence(settings))
    if not triples.num_rows:
        return {}
    relations = triples["relation"].cast(pa.string()).combine_chunks()
    subjects, objects = _fingerprints(triples["subject_key"]), _fingerprints(triples["object_key"])
    counts = {UNTYPED: _count(relations, subjects, objects, flipped=False)}

    numbered = triples.select(["subject_type", "object_type"]).append_column(
        "row", pa.array(np.arange(triples.num_rows))
    )
    groups = numbered.group_by(["subject_type", "object_type"], use_threads=False).aggregate(
        [("row", "list")]
    )
    for subject_type, object_type, members in zip(*groups.columns, strict=True):
        types, rows = (subject_type.as_py(), object_type.as_py()), members.values.to_numpy()
        name = type_pair_name(types)
        part = _count(relations.take(rows), subjects[rows], objects[rows], flipped=types[0] > types[1])
        counts[name] = pa.concat_tables([counts[name], part]) if name in counts else part
    return counts


def _check(triples: pa.Table) -> None:
    for column in COUNTED_COLUMNS:
        if column not in triples.column_names:
            raise InputError(f"The triples have no column {column!r}, which the graph needs.")
        if triples[column].null_count:
            raise InputError(f"Some triples have no {column!r}. Fill it in, or leave those triples out.")


def _is_evidence(settings: GraphSettings) -> pc.Expression:
    # An argument with no key, such as a clause, would be a feature that unrelated predicates share.
    wanted = ~pc.field("negated") & (pc.field("subject_key") != "") & (pc.field("object_key") != "")
    if settings.named_only:
        wanted &= pc.field("subject_named") | pc.field("object_named")
    if settings.asserted_only:
        wanted &= pc.field("asserted")
    return wanted


def _fingerprints(arguments: pa.ChunkedArray) -> np.ndarray:
    """Arguments as 64-bit hashes: every worker numbers them alike, with no shared vocabulary."""
    encoded = arguments.cast(pa.string()).combine_chunks().dictionary_encode()
    digests = (blake2b(text.encode(), digest_size=8).digest() for text in encoded.dictionary.to_pylist())
    return np.frombuffer(b"".join(digests), "<i8")[encoded.indices.to_numpy()]


def _count(relations: pa.Array, subjects: np.ndarray, objects: np.ndarray, *, flipped: bool) -> pa.Table:
    first, second = (objects, subjects) if flipped else (subjects, objects)
    rows = pa.table([relations, np.full(len(first), flipped), first, second], names=_KEY)
    counted = rows.group_by(_KEY, use_threads=False).aggregate([([], "count_all")])
    return counted.select(_KEY).append_column("count", counted["count_all"].cast(pa.int32()))
