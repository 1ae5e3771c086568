"""Parses kept on disk by paragraph and model, so that text is parsed once.

A row takes about nine bytes a word. The words are not in it, since whoever looks it up has the paragraph. It
has 16-bit numbers: the count of sentences, and where each ends; then for every word its start, its head, and
the number of its *kind*, which is its part of speech, tag, label and entity mark together. After those come
the lemmas, a line each, left empty where the lemma is the word.
"""

import hashlib
import sqlite3
import struct
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import accumulate, chain, pairwise

from ..common import BuildError, cache_home
from .parse import Parse, Parser

_LAYOUT = 2
_KEYS_A_QUERY = 500
_TABLES = """
    CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse BLOB);
    CREATE TABLE IF NOT EXISTS kinds (
        number INTEGER PRIMARY KEY, pos TEXT, tag TEXT, label TEXT, entity TEXT,
        UNIQUE (pos, tag, label, entity)
    );
"""

_Kind = tuple[str, str, str, str]


class CachedParser:
    """A parser that looks in the cache first. The model is loaded only if something is missing."""

    def __init__(self, load: Callable[[], Parser], fingerprint: str) -> None:
        self._load = load
        self._path = cache_home() / "parses" / f"{fingerprint}-{_LAYOUT}.sqlite"

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        keys = {text: hashlib.blake2b(text.encode(), digest_size=16).digest() for text in paragraphs}
        parses = self._read(keys)
        if missing := [text for text in keys if text not in parses]:
            fresh = self._load().parse(missing)
            self._write([keys[text] for text in missing], fresh)
            parses.update(zip(missing, fresh, strict=True))
        return [parses[text] for text in paragraphs]

    def _read(self, keys: dict[str, bytes]) -> dict[str, list[Parse]]:
        wanted, rows = list(keys.values()), {}
        with self._database() as database:
            for start in range(0, len(wanted), _KEYS_A_QUERY):
                some = wanted[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, parse FROM parses WHERE key IN ({','.join('?' * len(some))})"
                rows.update(database.execute(query, some))
            # Read after the rows, the table has the kinds of all of them.
            kinds = _kinds(database) if rows else {}
            return {text: _decode(rows[key], text, kinds) for text, key in keys.items() if key in rows}

    def _write(self, keys: list[bytes], parses: list[list[Parse]]) -> None:
        kinds = [
            [
                kind
                for one in sentences
                for kind in zip(one.pos, one.tags, one.labels, one.entities, strict=True)
            ]
            for sentences in parses
        ]
        with self._database() as database, database:
            distinct = set(chain.from_iterable(kinds))
            database.executemany("INSERT OR IGNORE INTO kinds VALUES (NULL, ?, ?, ?, ?)", distinct)
            numbers = {kind: number for number, kind in _kinds(database).items()}
            rows = [
                (key, _encode(sentences, map(numbers.__getitem__, its_kinds)))
                for key, sentences, its_kinds in zip(keys, parses, kinds, strict=True)
            ]
            database.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=600)) as database:
                database.executescript(_TABLES)
                yield database
        except (sqlite3.Error, OSError, struct.error, KeyError, ValueError) as error:
            raise BuildError(
                f"The parse cache {self._path} cannot be used: {error}. If it is damaged, delete it; "
                "otherwise move it with POSTULATE_HOME, or pass --no-cache."
            ) from error


def _kinds(database: sqlite3.Connection) -> dict[int, _Kind]:
    return {row[0]: row[1:] for row in database.execute("SELECT * FROM kinds")}


def _encode(sentences: list[Parse], kinds: Iterator[int]) -> bytes:
    numbers = [
        len(sentences),
        *accumulate([len(one.words) for one in sentences]),
        *chain.from_iterable([one.starts for one in sentences]),
        *chain.from_iterable([one.heads for one in sentences]),
        *kinds,
    ]
    lemmas = [
        "" if lemma == word else lemma
        for one in sentences
        for word, lemma in zip(one.words, one.lemmas, strict=True)
    ]
    return struct.pack(f"<{len(numbers)}H", *numbers) + "\n".join(lemmas).encode()


def _decode(row: bytes, text: str, kinds: dict[int, _Kind]) -> list[Parse]:
    [sentences] = struct.unpack_from("<H", row)
    ends = struct.unpack_from(f"<{sentences}H", row, 2)
    size, offset = ends[-1], 2 + 2 * sentences
    numbers = list(struct.unpack_from(f"<{3 * size}H", row, offset))
    starts, heads = numbers[:size], numbers[size : 2 * size]
    words = [text[start:stop].rstrip(" ") for start, stop in pairwise([*starts, len(text)])]
    lemmas = [
        lemma or word
        for word, lemma in zip(words, row[offset + 6 * size :].decode().split("\n"), strict=True)
    ]
    pos, tags, labels, entities = map(list, zip(*map(kinds.__getitem__, numbers[2 * size :]), strict=True))
    return [
        Parse(starts[s], words[s], lemmas[s], pos[s], tags[s], heads[s], labels[s], entities[s])
        for s in map(slice, (0, *ends), ends)
    ]
