"""Writes the index, in one pass over the shards. docs/facts.md lists its files."""

import contextlib
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa

from ...smoothing.languages import has_han
from ..arrow import pc
from .arrays import ListWriter, Numbering, distinct, save
from .records import SENTENCES_PER_BLOCK, blocks_of, joined_fields
from .spelling import name_keys, noun_keys, read_name, terms_of

COUNT_BITS = 2
"""The low bits of a term's entry say how often the sentence has it, less one."""

_LISTS = ("argument-facts", "argument-sentences", "relation-facts", "term-sentences", "key-arguments")
_COLUMNS = [
    *(f"fact-{name}" for name in ("subjects", "objects", "relations", "negated", "dates", "sources")),
    *("fact-sentences", "fact-places", "sentence-articles", "sentence-lengths"),
]
_IN_A_KEY = b"\xff"
"""Divides the parts of a key. No UTF-8 text has this byte."""
_TYPE_BITS, _TYPING_BITS = 16, 44
_ARGUMENTS_AT_ONCE = 100_000
_MOST_TOKENS_REMEMBERED = 1_000_000


def write_fact_index(shards: Iterable[tuple[pa.Table, pa.Table | None]], folder: Path) -> None:
    """Each shard is a table of triples and one of sentences, which triples that were given do not have."""
    folder.mkdir(parents=True)
    with contextlib.ExitStack() as stack:
        lists = {name: stack.enter_context(contextlib.closing(ListWriter(folder, name))) for name in _LISTS}
        writer = _Writer(folder, lists, stack.enter_context((folder / "records.zst").open("wb")))
        for triples, sentences in shards:
            sentences = _sentences_in(triples) if sentences is None else sentences
            if len(sentences):
                writer.add(triples, sentences)
        writer.finish()


def _sentences_in(triples: pa.Table) -> pa.Table:
    columns = ["sentence", "article", "position", "date", "source"]
    _, first = np.unique(_encoded(_key(triples, columns))[0], return_index=True)
    table = triples.select(columns).take(first).rename_columns(["text", *columns[1:]])
    table = table.append_column("resolved", pa.nulls(len(table), pa.string()))
    return table.append_column("names", pa.array([[]] * len(table), pa.list_(pa.string())))


def _key(table: pa.Table, columns: list[str]) -> pa.Array:
    return joined_fields(table, columns, _IN_A_KEY)


def _encoded(values: Any) -> tuple[np.ndarray, list]:
    values = values.combine_chunks() if isinstance(values, pa.ChunkedArray) else values
    encoded = values.dictionary_encode(null_encoding="encode")
    return encoded.indices.to_numpy(), encoded.dictionary.to_pylist()


def _numbered(values: Any, numbering: Numbering) -> np.ndarray:
    codes, dictionary = _encoded(values)
    return numbering.of(dictionary)[codes]


class _Writer:
    """A fact is an asserted triple with two keys. An argument is a spelling: a name's, or a noun's."""

    def __init__(self, folder: Path, lists: dict[str, ListWriter], records: BinaryIO) -> None:
        self._folder, self._lists, self._records = folder, lists, records
        self._arguments, self._relations, self._terms = Numbering(), Numbering(), Numbering()
        self._articles, self._sources, self._types = Numbering(), Numbering(), Numbering()
        self._terms_of_token: dict[str, list[int]] = {}
        self._columns: dict[str, list[np.ndarray]] = defaultdict(list)
        self._typings: list[np.ndarray] = []
        self._blocks = [(0, 0)]
        self._sentences = self._facts = 0

    def add(self, triples: pa.Table, sentences: pa.Table) -> None:
        place = ["article", "position", "date", "source"]
        owners = pc.index_in(
            _key(triples, [*place, "sentence"]), _key(sentences, [*place, "text"])
        ).to_numpy()
        order = np.argsort(owners, kind="stable")
        triples, owners = triples.take(order), owners[order].astype(np.int64)
        end = self._sentences + len(sentences)
        for block in blocks_of(sentences, triples, owners):
            self._records.write(block)
            self._blocks.append((min(self._blocks[-1][0] + SENTENCES_PER_BLOCK, end), self._records.tell()))
        self._add_terms(sentences)
        self._add_facts(triples, owners, sentences)
        self._columns["sentence-articles"].append(_numbered(sentences["article"], self._articles))
        self._sentences = end

    def _add_terms(self, sentences: pa.Table) -> None:
        """Those of the resolved text. Python sees each distinct token once, and Arrow does the rest."""
        tokens = pc.utf8_split_whitespace(
            pc.coalesce(sentences["resolved"], sentences["text"]).combine_chunks()
        )
        codes, dictionary = _encoded(tokens.flatten())
        known = self._terms_of_token
        if len(known) > _MOST_TOKENS_REMEMBERED:
            known.clear()
        listed = []
        for token in dictionary:
            if (numbers := known.get(token)) is None:
                numbers = [self._terms[term] for term in terms_of(token)]
                # Chinese has no spaces, so its token is a whole sentence, which will not come again.
                if not has_han(token):
                    known[token] = numbers
            listed.append(numbers)
        terms = pa.array(listed, pa.list_(pa.int64())).take(codes)
        rows = tokens.value_parent_indices().to_numpy()[terms.value_parent_indices().to_numpy()]
        pairs, counts = np.unique(rows << 32 | terms.flatten().to_numpy(), return_counts=True)
        entries = ((pairs >> 32) + self._sentences) << COUNT_BITS | np.minimum(counts, 1 << COUNT_BITS) - 1
        self._lists["term-sentences"].add(pairs & 0xFFFFFFFF, entries)
        lengths = np.bincount(rows, minlength=len(sentences))
        self._columns["sentence-lengths"].append(np.minimum(lengths, 255).astype(np.uint8))

    def _add_facts(self, triples: pa.Table, owners: np.ndarray, sentences: pa.Table) -> None:
        keyed = {side: pc.not_equal(triples[f"{side}_key"], "").to_numpy() for side in ("subject", "object")}
        rows = np.flatnonzero(triples["asserted"].to_numpy() & keyed["subject"] & keyed["object"])
        facts = self._facts + np.arange(len(rows))
        self._facts += len(rows)
        names = sentences["names"].combine_chunks()
        mentioned = _numbered(
            pc.binary_join_element_wise(names.flatten().cast(pa.binary()), b"", _IN_A_KEY), self._arguments
        )
        mentions = [names.value_parent_indices().to_numpy() << 32 | mentioned]
        articles, typings = _encoded(sentences["article"])[0].astype(np.int64), []
        for is_subject, side in enumerate(("object", "subject")):
            named = triples[f"{side}_named"].to_numpy()
            kept = np.flatnonzero(keyed[side])
            heads = pc.if_else(triples[f"{side}_named"], "", triples[f"{side}_key"])
            spellings = _key(pa.table({"name": triples[side], "head": heads}).take(kept), ["name", "head"])
            arguments = np.zeros(len(triples), np.int64)
            arguments[kept] = _numbered(spellings, self._arguments)
            types = _numbered(triples[f"{side}_type"].take(kept), self._types)
            typings.append(articles[owners[kept]] << _TYPING_BITS | arguments[kept] << _TYPE_BITS | types)
            mentions.append((owners << 32 | arguments)[named & keyed[side]])
            self._lists["argument-facts"].add(arguments[rows], 2 * facts + is_subject)
            self._columns[f"fact-{side}s"].append(arguments[rows].astype(np.int32))
        # An article agrees on a name's type, so its mentions are one opinion.
        self._typings.append(distinct(np.concatenate(typings)) & (1 << _TYPING_BITS) - 1)
        pairs = distinct(np.concatenate(mentions))
        self._lists["argument-sentences"].add(pairs & 0xFFFFFFFF, (pairs >> 32) + self._sentences)

        stated = triples.select(["relation", "negated", "date", "source"]).take(rows)
        relations = _numbered(stated["relation"], self._relations)
        self._lists["relation-facts"].add(relations, facts)
        codes, dates = _encoded(stated["date"])
        days = np.array([int("".join(filter(str.isdecimal, date or ""))[:8].ljust(8, "0")) for date in dates])
        for name, column in {
            "relations": relations,
            "negated": stated["negated"].to_numpy(),
            "dates": days[codes].astype(np.int32),
            "sources": _numbered(stated["source"], self._sources),
            "sentences": (owners[rows] + self._sentences).astype(np.int32),
            "places": rows - owners.searchsorted(owners[rows]),
        }.items():
            self._columns[f"fact-{name}"].append(column)

    def finish(self) -> None:
        folder = self._folder
        for name in _COLUMNS:
            column = np.concatenate(self._columns.pop(name, [np.zeros(0, np.uint8)]))
            save(folder, name, column.astype(np.min_scalar_type(int(column.max(initial=0)))))
        save(folder, "blocks", np.array(self._blocks, np.int64).T.copy())
        self._terms_of_token.clear()
        self._terms.save(folder, "term")
        self._relations.save(folder, "relation")
        _write_table(
            pa.table({"relation": pa.array(self._relations, pa.large_string())}), folder / "relations.arrow"
        )
        sizes = {"relation-facts": len(self._relations), "term-sentences": len(self._terms)}
        sizes |= dict.fromkeys(["argument-facts", "argument-sentences"], len(self._arguments))
        self._save_types()
        sizes["key-arguments"] = self._save_arguments()
        self._arguments.clear()
        for name, size in sizes.items():
            self._lists[name].save(size)

    def _save_types(self) -> None:
        """A row for each argument and type, with the number of articles that give it that type."""
        typings = np.concatenate([np.zeros(0, np.int64), *self._typings])
        self._typings.clear()
        pairs, counts = np.unique(typings, return_counts=True)
        save(self._folder, "typing-arguments", (pairs >> _TYPE_BITS).astype(np.int32))
        save(self._folder, "typing-types", (pairs & (1 << _TYPE_BITS) - 1).astype(np.uint16))
        save(self._folder, "typing-counts", counts.astype(np.int32))
        _write_table(
            pa.table({"type": pa.array(self._types, pa.large_string())}), self._folder / "types.arrow"
        )

    def _save_arguments(self) -> int:
        keys, names, spellings = Numbering(), [pa.array([], pa.large_string())], iter(self._arguments)
        for start in range(0, len(self._arguments), _ARGUMENTS_AT_ONCE):
            batch = [
                [*map(bytes.decode, each.split(_IN_A_KEY))] for each in islice(spellings, _ARGUMENTS_AT_ONCE)
            ]
            listed = [noun_keys(name, head) if head else name_keys(read_name(name)) for name, head in batch]
            numbers = np.repeat(start + np.arange(len(batch)), list(map(len, listed)))
            self._lists["key-arguments"].add(keys.of(chain.from_iterable(listed)), numbers)
            names.append(pa.array([name for name, _ in batch], pa.large_string()))
        keys.save(self._folder, "key")
        _write_table(pa.table({"name": pa.concat_arrays(names)}), self._folder / "arguments.arrow")
        return len(keys)


def _write_table(table: pa.Table, path: Path) -> None:
    with path.open("wb") as file, pa.ipc.new_file(file, table.schema) as writer:
        writer.write_table(table)
