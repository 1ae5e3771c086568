"""From triples to counts. Any slice of a corpus can be counted alone, and the counts added later."""

from hashlib import blake2b

import numpy as np
import pyarrow as pa

from ..common import InputError
from .copies import pc, sentence_ends
from .features import numbered
from .settings import GraphSettings
from .subgraph import UNTYPED, type_pair_name
from .usage import NEGATED, uses

COUNTED_COLUMNS = (
    "relation",
    "subject",
    "object",
    "subject_key",
    "object_key",
    "subject_type",
    "object_type",
    "subject_named",
    "object_named",
    "negated",
    "asserted",
    "predicate_text",
    "sentence",
)
"""The columns of a table of triples that counting reads."""

_MOST_LETTERS, _MOST_WORDS = 40, 4
"""Of an argument that a graph may keep as an example."""


def count_triples(triples: pa.Table, settings: GraphSettings) -> dict[str, pa.Table]:
    """Partial counts for each graph that the triples touch, by the graph's name.

    A row is one sighting of `relation` with the arguments `first` and `second`, which are in the order of
    the graph's types. `flipped` is true where that is not the order of the relation's slots. The rows are
    not added up, because only the whole corpus shows which are copies, by their `opening` and `ending`.
    The untyped graph's rows also spell their arguments, and only it has those whose `use` is `NEGATED`.
    """
    _check(triples)
    triples = triples.select(COUNTED_COLUMNS).filter(_is_evidence(triples, settings))
    if not triples.num_rows:
        return {}
    relations = _encoded(triples["relation"])
    subjects, objects = _fingerprints(triples["subject_key"]), _fingerprints(triples["object_key"])
    openings, endings = sentence_ends(triples["sentence"])
    use = uses(triples)

    def sightings(rows: np.ndarray, flipped: np.ndarray, spellings: list[pa.Array]) -> pa.Table:
        # Each graph's dictionary has only its own relations.
        own = relations.indices.take(rows).dictionary_encode()
        columns = {
            "relation": pa.DictionaryArray.from_arrays(
                own.indices, relations.dictionary.take(own.dictionary)
            ),
            "flipped": flipped,
            "first": np.where(flipped, objects[rows], subjects[rows]),
            "second": np.where(flipped, subjects[rows], objects[rows]),
            "opening": openings[rows],
            "ending": endings[rows],
            "use": use[rows],
            "first_spelling": spellings[0],
            "second_spelling": spellings[1],
        }
        return pa.table(columns)

    spellings = [_spellings(triples, side) for side in ("subject", "object")]
    counts = {UNTYPED: sightings(np.arange(len(triples)), np.zeros(len(triples), bool), spellings)}
    sides = [triples[name].cast(pa.string()) for name in ("subject_type", "object_type")]
    types, numbers = numbered(pa.chunked_array(sides[0].chunks + sides[1].chunks))
    first, second = numbers.astype(np.int64).reshape(2, -1)
    graphs = np.minimum(first, second) * len(types) + np.maximum(first, second)
    order = graphs.argsort(kind="stable")
    order = order[use[order] != NEGATED]
    for rows in np.split(order, np.flatnonzero(np.diff(graphs[order])) + 1) if len(order) else ():
        name = type_pair_name((types[first[rows[0]]].as_py(), types[second[rows[0]]].as_py()))
        counts[name] = sightings(
            rows, first[rows] > second[rows], [pa.nulls(len(rows), spellings[0].type)] * 2
        )
    return counts


def _check(triples: pa.Table) -> None:
    for column in COUNTED_COLUMNS:
        if column not in triples.column_names:
            raise InputError(f"The triples have no column {column!r}, which the graph needs.")
        if triples[column].null_count and column not in ("sentence", "predicate_text"):
            raise InputError(f"Some triples have no {column!r}. Fill it in, or leave those triples out.")


def _is_evidence(triples: pa.Table, settings: GraphSettings) -> np.ndarray:
    wanted = np.ones(len(triples), bool)
    # An argument with no key, such as a clause, would be a feature that unrelated predicates share.
    for key in ("subject_key", "object_key"):
        wanted &= pc.not_equal(triples[key], "").to_numpy()
    if settings.named_only:
        wanted &= triples["subject_named"].to_numpy() | triples["object_named"].to_numpy()
    if settings.asserted_only:
        wanted &= triples["asserted"].to_numpy()
    return wanted


def _encoded(texts: pa.ChunkedArray) -> pa.DictionaryArray:
    return texts.cast(pa.string()).dictionary_encode().combine_chunks()


def _spellings(triples: pa.Table, side: str) -> pa.Array:
    """Each key with the capitals that the text gave it.

    It is empty for a key that could be a piece of prose, or that stands for a class, as `<money>` does.
    """
    keys, written = (triples[name].cast(pa.string()) for name in (f"{side}_key", side))
    spellings = pc.if_else(pc.equal(pc.utf8_lower(written), keys), written, keys)
    is_too_long = pc.greater(pc.utf8_length(keys), _MOST_LETTERS)
    has_many_words = pc.greater_equal(pc.count_substring(keys, " "), _MOST_WORDS)
    is_unfit = pc.or_(pc.or_(is_too_long, has_many_words), pc.starts_with(keys, "<"))
    return _encoded(pc.if_else(is_unfit, "", spellings))


def _fingerprints(arguments: pa.ChunkedArray) -> np.ndarray:
    """Arguments as 64-bit hashes: every worker numbers them alike, with no shared vocabulary."""
    encoded = _encoded(arguments)
    digests = (blake2b(text.encode(), digest_size=8).digest() for text in encoded.dictionary.to_pylist())
    return np.frombuffer(b"".join(digests), "<i8")[encoded.indices.to_numpy()]
