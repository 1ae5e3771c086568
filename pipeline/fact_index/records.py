"""Each sentence with its triples, in small compressed blocks.

Reading one row of a Parquet shard takes as long as reading all of it, some 20 ms. A block takes 30 µs.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import zstandard

from ...eg import Triple
from ..arrow import pc

SENTENCES_PER_BLOCK = 32

# No UTF-8 text has these bytes, so nothing needs escaping.
_RECORD, _PART, _FIELD, _NULL = b"\xff", b"\xfe", b"\xfd", b"\xfc"
_OF_SENTENCE = ("sentence", "position", "article", "date", "source")
_OF_TRIPLE = [field for field in Triple._fields if field not in _OF_SENTENCE]
_FLAGS = [field for field, kind in Triple.__annotations__.items() if kind is bool]


class Record(NamedTuple):
    """A stored sentence. `names` are all that it mentions, in full; `packed` are its triples, unread."""

    text: str
    resolved: str
    article: str
    position: int
    date: str | None
    source: str | None
    names: list[str]
    packed: list[bytes]

    def triple(self, number: int) -> Triple:
        fields: dict[str, Any] = dict(zip(_OF_TRIPLE, _strings(self.packed[number]), strict=True))
        for flag in _FLAGS:
            fields[flag] = fields[flag] == "true"
        own = (self.text, self.position, self.article, self.date, self.source)
        return Triple(**fields, **dict[str, Any](zip(_OF_SENTENCE, own, strict=True)))


def blocks_of(sentences: pa.Table, triples: pa.Table, owners: np.ndarray) -> Iterator[bytes]:
    """`owners` has the row of each triple's sentence, and is in order."""
    starts = pa.array(owners.searchsorted(np.arange(len(sentences) + 1)), pa.int32())
    packed = pa.ListArray.from_arrays(starts, joined_fields(triples, _OF_TRIPLE))
    parts = (
        joined_fields(sentences, ["text", "resolved", "article", "position", "date", "source"]),
        pc.binary_join(sentences["names"].combine_chunks().cast(pa.list_(pa.binary())), _FIELD),
        pc.binary_join(packed, _PART),
    )
    records = pc.binary_join_element_wise(*parts, _PART).to_pylist()
    compressor = zstandard.ZstdCompressor(level=3, write_checksum=True)
    for start in range(0, len(records), SENTENCES_PER_BLOCK):
        yield compressor.compress(_RECORD.join(records[start : start + SENTENCES_PER_BLOCK]))


def record_in(block: bytes, number: int) -> Record:
    own, names, *packed = zstandard.decompress(block).split(_RECORD)[number].split(_PART)
    text, resolved, article, position, date, source = _strings(own)
    listed = _strings(names) if names else []
    return Record(
        text, resolved or text, article, int(position), date, source, listed, [*filter(None, packed)]
    )


def joined_fields(table: pa.Table, columns: list[str], separator: bytes = _FIELD) -> pa.Array:
    """Each row's values in these columns, as one string of bytes."""
    fields = (table[name].combine_chunks().cast(pa.string()).cast(pa.binary()) for name in columns)
    return pc.binary_join_element_wise(*(field.fill_null(_NULL) for field in fields), separator)


def _strings(packed: bytes) -> list[Any]:
    return [None if field == _NULL else field.decode() for field in packed.split(_FIELD)]
