"""The work on one shard at each stage after reading: Parquet files in, the path of a Parquet file out."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from ..common import BuildError, PostulateError
from ..eg import GraphSettings, Triple, triple_table
from .article import Article
from .extraction import Extraction, Extractor
from .files import base_name, create_file, join, open_file, read_table, write_table
from .manifest import SENTENCES, TRIPLES
from .resolved import sentence_table

COUNTS, SCORES = "counts", "scores"

_NOTES = b"postulate"
_ARTICLES_PER_CALL = 100
_FEWEST_TO_COUNT, _MOST_TO_COUNT = 50_000, 500_000
_COUNTS_WANTED = 8
_SCORINGS_WANTED = 32
_PAIRS_PER_SCORING = 32


def notes_of(path: str) -> Any:
    """What a stage wrote in the footer of its file. Counting this way needs no metrics from the runner."""
    with open_file(path) as file:
        return json.loads(pq.ParquetFile(file).schema_arrow.metadata[_NOTES])


def with_notes(table: pa.Table, notes: Any) -> pa.Table:
    return table.replace_schema_metadata({_NOTES: json.dumps(notes, sort_keys=True, separators=(",", ":"))})


def article_key(row: dict[str, Any]) -> str:
    """All that an article's triples depend on but its id, which may gain a suffix when a corpus grows."""
    return hashlib.blake2b(
        repr((row["digest"], row["date"], row["source"])).encode(), digest_size=12
    ).hexdigest()


class _Yield(NamedTuple):
    """What one article gave. A shard's footer lists these, so that single articles can be reused."""

    key: str
    triples: int
    sentences: int
    skipped: dict[str, int]
    failure: str | None


class Extracted(NamedTuple):
    """The files that a shard of articles gave. Only a build keeps the sentences."""

    triples: str
    sentences: str | None

    @classmethod
    def of(cls, shard: str, folder: str, with_sentences: bool) -> "Extracted":
        name = base_name(shard)
        return cls(join(folder, TRIPLES, name), join(folder, SENTENCES, name) if with_sentences else None)


_ByArticle = dict[str, tuple[_Yield, pa.Table, pa.Table | None]]


def extract_shard(
    path: str,
    folder: str,
    parser: str,
    cache: bool,
    sources: Sequence[Extracted] = (),
    fingerprint: str | None = None,
    with_sentences: bool = False,
) -> str:
    """Extract a shard of articles, except those whose triples are in the shards `sources`.

    `fingerprint` is the driver's extractor, where this process might have another.
    """
    extractor = Extractor(parser, cache)
    if fingerprint not in (None, extractor.fingerprint):
        raise BuildError(
            "A worker has another version of Postulate or of the parser. Install the same ones everywhere."
        )
    rows = read_table(path, [*Article._fields, "digest"]).to_pylist()
    keys = list(map(article_key, rows))
    known: _ByArticle = {}
    for source in sources:
        listed = map(_Yield._make, notes_of(source.triples)["articles"])
        sentences = read_table(source.sentences) if source.sentences else None
        known |= _by_article(listed, read_table(source.triples), sentences)
    new = {
        key: Article(*map(row.get, Article._fields))
        for key, row in zip(keys, rows, strict=True)
        if key not in known
    }
    known |= _extract_new(extractor, new, with_sentences, alone=not known)

    yields = [known[key][0] for key in keys]
    ids, target = [row["id"] for row in rows], Extracted.of(path, folder, with_sentences)
    if target.sentences:
        write_table(_under_ids([known[key][2] for key in keys], ids), target.sentences)
    table = _under_ids([known[key][1] for key in keys], ids)
    notes = {
        "shard": base_name(path),
        "articles": yields,
        "sentences": sum(each.sentences for each in yields),
        "triples": len(table),
        "skipped": sum((Counter(each.skipped) for each in yields), Counter()),
        "failed": [
            f"article {row['id']}: {each.failure}"
            for row, each in zip(rows, yields, strict=True)
            if each.failure
        ],
    }
    return write_table(with_notes(table, notes), target.triples)


def _under_ids(tables: list[Any], ids: list[str]) -> pa.Table:
    """The articles' tables as one, with the ids that the articles have now."""
    column = pa.array(ids, pa.string()).take(np.repeat(np.arange(len(ids)), list(map(len, tables))))
    table = pa.concat_tables(tables)
    return table.set_column(table.column_names.index("article"), "article", column)


def _by_article(yields: Iterable[_Yield], triples: pa.Table, sentences: pa.Table | None) -> _ByArticle:
    found, start, first = {}, 0, 0
    for each in yields:
        read = each.sentences - sum(each.skipped.values())
        own = None if sentences is None else sentences.slice(first, read)
        found[each.key] = each, triples.slice(start, each.triples), own
        start, first = start + each.triples, first + read
    return found


def _extract_new(
    extractor: Extractor, articles: dict[str, Article], with_sentences: bool, alone: bool
) -> _ByArticle:
    """`alone` says that the shard has no other articles. If all of those fail, the fault is not theirs."""
    listed = list(articles.values())
    results = [
        result
        for start in range(0, len(listed), _ARTICLES_PER_CALL)
        for result in _extract(extractor, listed[start : start + _ARTICLES_PER_CALL], with_sentences)
    ]
    failures = [result for result in results if isinstance(result, Exception)]
    if alone and len(failures) == len(results) > 1:
        raise failures[0]
    yields = [
        _Yield(key, 0, 0, {}, repr(result)[:300])
        if isinstance(result, Exception)
        else _Yield(key, len(result.triples), result.sentences, result.skipped, None)
        for key, result in zip(articles, results, strict=True)
    ]
    triples = (triple for result in results if isinstance(result, Extraction) for triple in result.triples)
    read = [(a, r.resolved) for a, r in zip(listed, results, strict=True) if isinstance(r, Extraction)]
    return _by_article(yields, triple_table(triples), sentence_table(read) if with_sentences else None)


def _extract(
    extractor: Extractor, articles: list[Article], with_sentences: bool
) -> Sequence[Extraction | Exception]:
    """An article that trips up the parser or a rule is reported, and does not end hours of work."""
    try:
        return extractor.extract(articles, with_sentences)
    except (PostulateError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        if len(articles) == 1:
            return [error]
    return [result for article in articles for result in _extract(extractor, [article], with_sentences)]


def read_triples(path: str) -> Iterator[Triple]:
    columns = read_table(path, Triple._fields).columns
    return map(Triple._make, zip(*(column.to_pylist() for column in columns), strict=True))


def count_tasks(paths: Iterable[str]) -> list[list[str]]:
    """Runs of shards that are small enough to count in memory, and to share among the workers."""
    sizes = {}
    for path in sorted(paths, key=base_name):
        with open_file(path) as file:
            sizes[path] = pq.ParquetFile(file).metadata.num_rows
    enough = min(max(sum(sizes.values()) // _COUNTS_WANTED, _FEWEST_TO_COUNT), _MOST_TO_COUNT)
    tasks: list[list[str]] = []
    size = enough
    for path, rows in sizes.items():
        if size >= enough:
            tasks.append([])
            size = 0
        tasks[-1].append(path)
        size += rows
    return tasks


def counts_file(paths: list[str], folder: str, settings: GraphSettings) -> str:
    return join(folder, COUNTS, _file_name(list(map(base_name, paths)), settings))


def count_shards(paths: list[str], folder: str, settings: GraphSettings) -> str:
    """One file with a row group for each type pair, rather than hundreds of small files."""
    from ..eg import COUNTED_COLUMNS, count_triples

    counts = count_triples(pa.concat_tables(read_table(path, COUNTED_COLUMNS) for path in paths), settings)
    notes = [[name, len(table)] for name, table in counts.items()]
    schema = with_notes(next(iter(counts.values()), pa.table({})), notes).schema
    target = counts_file(paths, folder, settings)
    with create_file(target) as file, pq.ParquetWriter(file, schema, write_statistics=False) as writer:
        for table in counts.values():
            writer.write_table(table, row_group_size=len(table))
    return target


@dataclass
class TypePair:
    """A graph to score, and the row group of each file that holds its counts."""

    name: str
    row_groups: dict[str, int]


def score_tasks(paths: Iterable[str]) -> list[list[TypePair]]:
    """Largest first, so that no worker is left with a long task at the end.

    Small graphs go together, because opening every file of counts would take longer than scoring one.
    """
    row_groups: dict[str, dict[str, int]] = defaultdict(dict)
    sizes: Counter[str] = Counter()
    for path in sorted(paths):
        for row_group, (name, rows) in enumerate(notes_of(path)):
            row_groups[name][path] = row_group
            sizes[name] += rows
    tasks: list[list[TypePair]] = []
    size = enough = sizes.total() // _SCORINGS_WANTED
    for name, rows in sizes.most_common():
        if size >= enough or len(tasks[-1]) == _PAIRS_PER_SCORING:
            tasks.append([])
            size = 0
        tasks[-1].append(TypePair(name, row_groups[name]))
        size += rows
    return tasks


def scores_file(pair: TypePair, folder: str, settings: GraphSettings) -> str:
    return join(folder, SCORES, _file_name([pair.name, *map(base_name, pair.row_groups)], settings))


def score_pairs(pairs: list[TypePair], folder: str, settings: GraphSettings) -> list[str]:
    """A file for each pair, written in their order."""
    from ..eg import score_type_pair

    parts: dict[str, list[pa.Table]] = defaultdict(list)
    for path in sorted({path for pair in pairs for path in pair.row_groups}):
        with open_file(path) as file:
            counts = pq.ParquetFile(file)
            for pair in (pair for pair in pairs if path in pair.row_groups):
                parts[pair.name].append(counts.read_row_group(pair.row_groups[path], use_threads=False))
    targets = [scores_file(pair, folder, settings) for pair in pairs]
    for pair, target in zip(pairs, targets, strict=True):
        subgraph = score_type_pair(pair.name, pa.concat_tables(parts.pop(pair.name)), settings)
        with create_file(target) as file:
            subgraph.write(file)
    return targets


def _file_name(sources: list[str], settings: GraphSettings) -> str:
    return hashlib.sha256(json.dumps([sources, settings.to_json()]).encode()).hexdigest()[:16] + ".parquet"
