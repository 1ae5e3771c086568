"""Parses kept on disk by paragraph and model, so that text is parsed once."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager

from ..common import BuildError, cache_home
from .parse import Parse, Parser

# A paragraph is too short to teach the compressor these.
_COMMON_STRINGS = " ".join(
    [
        '"SCONJ","CCONJ","PART","PRON","NUM","ADV","AUX","ADJ","DET","ADP","VERB","PROPN","PUNCT","NOUN",',
        '"PRP$","VBG","VBZ","VBP","VBN","VBD","PRP","NNS","NNP","CC","CD","RB","JJ","DT","IN","NN","VB","TO",',
        '"nsubjpass","auxpass","npadvmod","nummod","relcl","xcomp","ccomp","advcl","acomp","appos","attr",',
        '"mark","poss","case","conj","advmod","aux","ROOT","dobj","amod","compound","nsubj","punct","prep",',
        '"det","pobj","B-CARDINAL","B-NORP","B-DATE","I-DATE","B-GPE","B-ORG","I-ORG","B-PERSON","I-PERSON",',
        '"","","","the","of","to","and","in","that","said","say","be","have","for","with",",","."],["',
    ]
).encode()
_LAYOUT = 1
_KEYS_A_QUERY = 500


class CachedParser:
    """A parser that looks in the cache first. The model is loaded only if something is missing."""

    def __init__(self, load: Callable[[], Parser], fingerprint: str) -> None:
        self._load = load
        self._path = cache_home() / "parses" / f"{fingerprint}-{_LAYOUT}.sqlite"

    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        keys = {text: hashlib.blake2b(text.encode(), digest_size=16).digest() for text in paragraphs}
        stored = self._read(list(keys.values()))
        parses = {text: _decode(stored[key]) for text, key in keys.items() if key in stored}
        if missing := [text for text in keys if text not in parses]:
            parses.update(zip(missing, self._load().parse(missing), strict=True))
            self._write([(keys[text], _encode(parses[text])) for text in missing])
        return [parses[text] for text in paragraphs]

    def _read(self, keys: list[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        with self._database() as database:
            for start in range(0, len(keys), _KEYS_A_QUERY):
                some = keys[start : start + _KEYS_A_QUERY]
                query = f"SELECT key, parse FROM parses WHERE key IN ({','.join('?' * len(some))})"
                found.update(database.execute(query, some))
        return found

    def _write(self, rows: list[tuple[bytes, bytes]]) -> None:
        with self._database() as database, database:
            database.executemany("INSERT OR IGNORE INTO parses VALUES (?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=600)) as database:
                database.execute("CREATE TABLE IF NOT EXISTS parses (key BLOB PRIMARY KEY, parse BLOB)")
                yield database
        except (sqlite3.Error, OSError) as error:
            raise BuildError(
                f"The parse cache {self._path} cannot be used: {error}. If it is damaged, delete it; "
                "otherwise move it with POSTULATE_HOME, or pass --no-cache."
            ) from error


def _encode(sentences: list[Parse]) -> bytes:
    compressor = zlib.compressobj(wbits=-15, zdict=_COMMON_STRINGS)
    return compressor.compress(json.dumps(sentences, separators=(",", ":")).encode()) + compressor.flush()


def _decode(stored: bytes) -> list[Parse]:
    text = zlib.decompressobj(wbits=-15, zdict=_COMMON_STRINGS).decompress(stored)
    return [Parse(*sentence) for sentence in json.loads(text)]
