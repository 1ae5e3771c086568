"""The work on one shard at each stage after reading: Parquet files in, the path of a Parquet file out."""

import hashlib
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..common import PostulateError
from ..eg import COUNTED_COLUMNS, GraphSettings, Triple, count_triples, triple_table
from .article import Article
from .extraction import Extraction, Extractor
from .files import base_name, create_file, join, open_file, read_table, write_table
from .manifest import TRIPLES

COUNTS, SCORES = "counts", "scores"

_NOTES = b"postulate"
_ARTICLES_PER_CALL = 100
_SHARDS_PER_COUNT = 16


def notes_of(path: str) -> Any:
    """What a stage wrote in the footer of its file. Counting this way needs no metrics from the runner."""
    with open_file(path) as file:
        return json.loads(pq.ParquetFile(file).schema_arrow.metadata[_NOTES])


def extract_shard(path: str, folder: str, parser: str, cache: bool) -> str:
    articles = [Article(**row) for row in read_table(path, Article._fields).to_pylist()]
    extractor = Extractor(parser, cache)
    failures: dict[str, Exception] = {}
    extractions = [
        extraction
        for start in range(0, len(articles), _ARTICLES_PER_CALL)
        for extraction in _extract(extractor, articles[start : start + _ARTICLES_PER_CALL], failures)
    ]
    if len(failures) > 1 and not extractions:
        raise next(iter(failures.values()))
    notes = {
        "sentences": sum(extraction.sentences for extraction in extractions),
        "triples": sum(len(extraction.triples) for extraction in extractions),
        "skipped": sum((extraction.skipped for extraction in extractions), Counter()),
        "failed": [f"article {name}: {error!r}"[:300] for name, error in failures.items()],
    }
    table = triple_table(triple for extraction in extractions for triple in extraction.triples)
    table = table.replace_schema_metadata({_NOTES: json.dumps(notes, sort_keys=True)})
    return write_table(table, join(folder, TRIPLES, base_name(path)))


def _extract(
    extractor: Extractor, articles: list[Article], failures: dict[str, Exception]
) -> list[Extraction]:
    """An article that trips up the parser or a rule is reported, and does not end hours of work."""
    try:
        return extractor.extract(articles)
    except (PostulateError, OSError, MemoryError, ImportError):
        raise
    except Exception as error:
        if len(articles) == 1:
            failures[articles[0].id] = error
            return []
    return [extraction for article in articles for extraction in _extract(extractor, [article], failures)]


def read_triples(path: str) -> Iterator[Triple]:
    columns = read_table(path, Triple._fields).columns
    return map(Triple._make, zip(*(column.to_pylist() for column in columns), strict=True))


def count_tasks(paths: Iterable[str]) -> list[list[str]]:
    paths = sorted(paths)
    return [paths[start : start + _SHARDS_PER_COUNT] for start in range(0, len(paths), _SHARDS_PER_COUNT)]


def count_shards(paths: list[str], folder: str, settings: GraphSettings) -> Iterator[str]:
    """One file with a row group for each type pair, rather than hundreds of small files."""
    counts = count_triples(pa.concat_tables(read_table(path, COUNTED_COLUMNS) for path in paths), settings)
    if not counts:
        return
    notes = json.dumps([[name, len(table)] for name, table in counts.items()])
    schema = next(iter(counts.values())).schema.with_metadata({_NOTES: notes})
    target = join(folder, COUNTS, _file_name(paths, settings))
    with create_file(target) as file, pq.ParquetWriter(file, schema, write_statistics=False) as writer:
        for table in counts.values():
            writer.write_table(table, row_group_size=len(table))
    yield target


@dataclass
class TypePair:
    """A graph to score, and the row group of each file that holds its counts."""

    name: str
    row_groups: dict[str, int]


def type_pairs(paths: Iterable[str]) -> list[TypePair]:
    """Largest first, so that dealing them out in turn spreads the work."""
    row_groups: dict[str, dict[str, int]] = defaultdict(dict)
    sizes: Counter[str] = Counter()
    for path in sorted(paths):
        for row_group, (name, rows) in enumerate(notes_of(path)):
            row_groups[name][path] = row_group
            sizes[name] += rows
    return [TypePair(name, row_groups[name]) for name, _ in sizes.most_common()]


def score_pair(pair: TypePair, folder: str, settings: GraphSettings) -> str:
    from ..eg import score_type_pair

    parts = []
    for path, row_group in pair.row_groups.items():
        with open_file(path) as file:
            parts.append(pq.ParquetFile(file).read_row_group(row_group, use_threads=False))
    subgraph = score_type_pair(pair.name, pa.concat_tables(parts), settings)
    target = join(folder, SCORES, _file_name([pair.name, *pair.row_groups], settings))
    with create_file(target) as file:
        subgraph.write(file)
    return target


def _file_name(sources: list[str], settings: GraphSettings) -> str:
    return hashlib.sha256(json.dumps([sources, settings.to_json()]).encode()).hexdigest()[:16] + ".parquet"
