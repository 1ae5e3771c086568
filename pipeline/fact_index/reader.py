"""The index of a build, open for reading. Nothing is loaded: the arrays are mapped."""

import contextlib
import mmap
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import pyarrow as pa

from ...common import BuildError
from ..stored import Build
from .arrays import Keys, Lists, load
from .records import Record, record_in

_BYTES_CHECKED_ON_OPENING = 64 << 20
_BLOCKS_KEPT_MAPPED = 1000


class FactIndex:
    """Facts, sentences, arguments, relations and terms are known by their numbers.

    Attributes:
        argument_facts: Twice the fact's number, and one more where the argument is its subject.
        argument_sentences: Those that mention a name, also by a pronoun or a short form.
        term_sentences: In order. The sentence's number is shifted left by `COUNT_BITS`.
        fact_places: Which of its sentence's triples a fact is.
        fact_dates: As YYYYMMDD, or 0.
    """

    def __init__(self, build: Build) -> None:
        self._build = build
        self._folder = folder = build.fact_index()
        if build.size_of(folder.name) <= _BYTES_CHECKED_ON_OPENING:
            build.verify(folder.name)
        with self.reading():
            self.terms, self.relations = Keys(folder, "term"), Keys(folder, "relation")
            self._keys, self._key_arguments = Keys(folder, "key"), Lists(folder, "key-arguments")
            self.argument_facts = Lists(folder, "argument-facts")
            self.argument_sentences = Lists(folder, "argument-sentences")
            self.relation_facts = Lists(folder, "relation-facts")
            self.term_sentences = Lists(folder, "term-sentences")
            self.fact_subjects, self.fact_objects = (
                load(folder, "fact-subjects"),
                load(folder, "fact-objects"),
            )
            self.fact_relations, self.fact_negated = (
                load(folder, "fact-relations"),
                load(folder, "fact-negated"),
            )
            self.fact_dates, self.fact_sources = load(folder, "fact-dates"), load(folder, "fact-sources")
            self.fact_sentences, self.fact_places = (
                load(folder, "fact-sentences"),
                load(folder, "fact-places"),
            )
            self.sentence_articles = load(folder, "sentence-articles")
            self.sentence_lengths = load(folder, "sentence-lengths")
            self._block_sentences, self._block_bytes = load(folder, "blocks")
            self._typings = [load(folder, f"typing-{name}") for name in ("arguments", "types", "counts")]
            self._names, self._relation_names = self._strings("arguments"), self._strings("relations")
            self._types = self._strings("types").to_pylist()
            self._records, self._blocks_read = None, 0
            if len(self.sentence_lengths):
                with (folder / "records.zst").open("rb") as file:
                    self._records = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    @contextlib.contextmanager
    def reading(self) -> Iterator[None]:
        """Where reading fails, the checksums tell a damaged file from a fault in the code."""
        try:
            yield
        except OSError as error:
            self._build.verify(self._folder.name)
            raise BuildError(f"The facts of {self._build.path} cannot be read: {error}") from error
        except Exception:
            self._build.verify(self._folder.name)
            raise

    @cached_property
    def mean_length(self) -> float:
        return max(float(self.sentence_lengths.sum()) / max(len(self.sentence_lengths), 1), 1.0)

    @cached_property
    def article_count(self) -> int:
        return int(self.sentence_articles.max(initial=0)) + 1

    def arguments(self, keys: Iterable[str]) -> np.ndarray:
        """Those that are listed under any of these keys, in order."""
        return np.unique(self._key_arguments.joined(self._keys.numbers(keys)))

    def names(self, arguments: np.ndarray) -> list[str]:
        return _strings(self._names, arguments)

    def relation_names(self, relations: np.ndarray) -> list[str]:
        return _strings(self._relation_names, relations)

    def types(self, arguments: np.ndarray) -> list[Counter[str]]:
        """In how many articles each argument has each type."""
        owners, types, counts = self._typings
        wanted = arguments.astype(owners.dtype)
        spans = zip(
            owners.searchsorted(wanted).tolist(), owners.searchsorted(wanted, "right").tolist(), strict=True
        )
        return [
            Counter({self._types[types[row]]: int(counts[row]) for row in range(*span)}) for span in spans
        ]

    def record(self, sentence: int) -> Record:
        if self._records is None or not 0 <= sentence < len(self.sentence_lengths):
            raise IndexError(f"The build has no sentence {sentence}.")
        block = self._block_sentences.searchsorted(sentence, "right") - 1
        content = self._records[self._block_bytes[block] : self._block_bytes[block + 1]]
        self._blocks_read += 1
        # Otherwise the whole file would come to count as this process's memory.
        if self._blocks_read % _BLOCKS_KEPT_MAPPED == 0 and hasattr(mmap, "MADV_DONTNEED"):
            self._records.madvise(mmap.MADV_DONTNEED)
        return record_in(content, sentence - self._block_sentences[block])

    def _strings(self, name: str) -> pa.Array:
        table = pa.ipc.open_file(pa.memory_map(str(self._folder / f"{name}.arrow"))).read_all()
        column = table.column(0)
        # Arrow trusts its offsets, so a damaged one must be found before it is followed.
        column.validate(full=True)
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def _strings(column: pa.ChunkedArray, places: np.ndarray) -> list[str]:
    # Given a NumPy array, Arrow would import pandas, which takes longer than most questions.
    buffer = pa.py_buffer(np.ascontiguousarray(places, np.int64))
    return column.take(pa.Array.from_buffers(pa.int64(), len(places), [None, buffer])).to_pylist()
