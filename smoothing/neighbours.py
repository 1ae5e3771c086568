"""The FAISS index of a graph's predicates, and its files."""

import gzip
import hashlib
import json
import zlib
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import faiss
import numpy as np

from ..common import BuildError, cache_home
from ..common.downloads import provide
from ..eg import THING
from .embedding import Embedder, Types, embedder_for
from .lookup import Lookup
from .settings import DEFAULT_ENCODER, SmoothingSettings

if TYPE_CHECKING:
    from ..eg import Graph

FORMAT = 1
VECTORS, DESCRIPTION = "neighbours.faiss", "neighbours.json.gz"

MOST_PREDICATES = 20_000
"""Rarer predicates have too few edges to lend."""
MOST_EXACT = 6_000
"""A larger index is searched approximately."""
_KEPT_IN_MEMORY = 500
"""So few predicates are embedded sooner than a file is worth writing."""
_LINKS, _BREADTH = 24, 128
"""Of the HNSW graph: each vector's links, and the candidates that a search keeps."""


class NeighbourIndex:
    """Finds the predicates that are nearest to any other."""

    def __init__(self, relations: list[str], stored: Any, embedder: Embedder, types: Types = None) -> None:
        """`stored` is a FAISS index of the relations' vectors, or None if there are no relations."""
        self.relations, self._stored, self._embedder, self._types = relations, stored, embedder, types
        self.is_exact = not isinstance(stored, faiss.IndexHNSW)

    @classmethod
    def of(
        cls, relations: list[str], embedder: Embedder, types: Types = None, most_exact: int = MOST_EXACT
    ) -> "NeighbourIndex":
        if not relations:
            return cls([], None, embedder)
        vectors = embedder.embed(relations, types)
        coding = "Flat" if embedder.is_published else "SQ8_direct_signed"
        is_exact = len(relations) <= most_exact or embedder.is_published
        stored = faiss.index_factory(vectors.shape[1], coding if is_exact else f"HNSW{_LINKS},{coding}")
        # With more threads, the links would differ from one build to the next.
        threads = faiss.omp_get_max_threads()
        faiss.omp_set_num_threads(1)
        try:
            stored.train(vectors)
            stored.add(vectors)
        finally:
            faiss.omp_set_num_threads(threads)
        return cls(relations, stored, embedder, types)

    @classmethod
    def read(cls, folder: Path, embedder: Embedder, types: Types = None) -> "NeighbourIndex | None":
        """None if the folder has no index for this embedder. Raises `BuildError` if it is damaged."""
        if not (folder / DESCRIPTION).exists() and not (folder / VECTORS).exists():
            return None
        try:
            description = json.loads(gzip.decompress((folder / DESCRIPTION).read_bytes()))
            if description["made_by"] != _maker(embedder, types):
                return None
            content = (folder / VECTORS).read_bytes()
            if zlib.crc32(content) != description["crc32"]:
                raise ValueError(f"{VECTORS} does not match its checksum")
            stored = faiss.deserialize_index(np.frombuffer(content, np.uint8))
            embedder.remember(description["sentences"], stored.reconstruct_n(0, stored.ntotal))
            return cls(description["relations"], stored, embedder, types)
        except (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, zlib.error) as error:
            raise BuildError(
                f"The neighbour index in {folder} is damaged: {error}. Restore it from a copy, or build "
                "the graph again. In the cache, delete that folder."
            ) from error

    def write(self, folder: Path) -> None:
        if not self.relations:
            return
        content = faiss.serialize_index(self._stored).tobytes()
        description = {
            "made_by": _maker(self._embedder, self._types),
            "crc32": zlib.crc32(content),
            "relations": self.relations,
            "sentences": [self._embedder.sentence(relation, self._types)[0] for relation in self.relations],
        }
        folder.mkdir(parents=True, exist_ok=True)
        (folder / VECTORS).write_bytes(content)
        (folder / DESCRIPTION).write_bytes(gzip.compress(json.dumps(description).encode(), mtime=0))

    def nearest(self, relations: Sequence[str], count: int) -> list[list[tuple[str, float]]]:
        """For each relation, the nearest indexed ones and how near they are. It may find itself."""
        if not (self.relations and relations):
            return [[] for _ in relations]
        places, nearness = self._search(relations, count)
        return [
            [(self.relations[place], near) for place, near in zip(*row, strict=True) if place >= 0]
            for row in zip(places.tolist(), nearness.tolist(), strict=True)
        ]

    def linked(
        self, graph: "Graph", lookups: Sequence[Lookup], reaches: Sequence[int], most: int
    ) -> list[list[tuple[str, float]]]:
        """Of each premise's nearest, those with an edge to the hypothesis in the indexed graph.

        Args:
            reaches: How many of the nearest are tried for each lookup.
            most: No reach is greater.
        """
        found: list[list[tuple[str, float]]] = [[] for _ in lookups]
        if not (self.relations and lookups):
            return found
        premises, own_rows = np.unique([lookup.premise for lookup in lookups], return_inverse=True)
        places, nearness = (table[own_rows] for table in self._search(premises.tolist(), most))
        rows, ranks = np.nonzero((np.arange(places.shape[1]) < np.array(reaches)[:, None]) & (places >= 0))
        has_edge = _have_edges(graph, self.relations, lookups, places[rows, ranks], rows)
        for row, rank in zip(rows[has_edge].tolist(), ranks[has_edge].tolist(), strict=True):
            found[row].append((self.relations[places[row, rank]], float(nearness[row, rank])))
        return found

    def _search(self, relations: Sequence[str], count: int) -> tuple[np.ndarray, np.ndarray]:
        vectors, count = self._embedder.embed(relations, self._types), min(count, len(self.relations))
        if self.is_exact:
            distances, places = faiss.knn(vectors, self._as_floats, count)
        else:
            breadth = faiss.SearchParametersHNSW()
            breadth.efSearch = max(_BREADTH, 2 * count)
            distances, places = self._stored.search(vectors, count, params=breadth)
        return places, self._embedder.nearness(distances, vectors.shape[1])

    @cached_property
    def _as_floats(self) -> np.ndarray:
        """A product of float matrices is several times faster than a scan of the stored bytes."""
        return self._stored.reconstruct_n(0, self._stored.ntotal)


def _have_edges(
    graph: "Graph", premises: list[str], lookups: Sequence[Lookup], places: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Whether each of the premises at `places` has an edge to the hypothesis of the lookup at `rows`.

    These are too many questions to put to the graph one by one, so they are put to its arrays.
    """
    stored, number = graph.stored, graph.number
    # A graph that was imported may have no untyped part.
    is_typed = graph.settings.typed_weight == 1
    typings = np.array([stored.typing(*each.types) if is_typed and each.types else 0 for each in lookups])
    targets = np.array([number(each.hypothesis) * 2 + each.swapped for each in lookups])
    nodes = stored.nodes(np.array([number(premise) for premise in premises])[places], typings[rows])
    return stored.scores(nodes, targets[rows]) > 0


def write_index(
    graph: "Graph",
    folder: str | PathLike[str],
    *,
    most: int = MOST_PREDICATES,
    earlier: Path | None = None,
    encoder: str = DEFAULT_ENCODER,
) -> int:
    """Index a graph's commonest premises in `folder`, which should be its own, and say how many they are.

    Args:
        most: Each takes about 400 bytes, and 200 more in an index of over `MOST_EXACT`. 5,700 fit in 2.3 MB.
        earlier: The folder of another graph, whose vectors need not be computed again.
    """
    embedder = embedder_for(encoder, SmoothingSettings().embedding)
    if earlier:
        with suppress(BuildError):
            NeighbourIndex.read(earlier, embedder)
    index = NeighbourIndex.of(indexed_relations(graph, most), embedder)
    index.write(Path(folder))
    return len(index.relations)


def indexed_relations(graph: "Graph", most: int, types: Types = None) -> list[str]:
    """The commonest relations that have edges to lend, and no modifier such as `try__`."""
    relations, typings, edges = graph.stored.all_nodes()
    wanted = edges > 0
    if types:
        wanted &= typings == graph.stored.typing(*types)
    weights = np.bincount(relations[wanted], graph.stored.frequencies[wanted] + 1.0)
    ranked = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    return [name for number in ranked.tolist() if "__" not in (name := graph.relations[number])][:most]


_opened: "WeakKeyDictionary[Graph, dict[tuple[Embedder, Types], NeighbourIndex]]" = WeakKeyDictionary()


def index_of(graph: "Graph", embedder: Embedder, types: Types = None) -> NeighbourIndex:
    """The index beside the graph, or else one in the cache, which is made when it is first needed."""
    opened = _opened.setdefault(graph, {})
    if (embedder, types) not in opened:
        own = NeighbourIndex.read(graph.folder, embedder, types)
        opened[embedder, types] = own or _made(graph, embedder, types)
    return opened[embedder, types]


def _made(graph: "Graph", embedder: Embedder, types: Types) -> NeighbourIndex:
    relations = indexed_relations(graph, MOST_EXACT, types)
    if types and not relations:
        return index_of(graph, embedder, None if types == (THING, THING) else (THING, THING))
    if len(relations) <= _KEPT_IN_MEMORY:
        return NeighbourIndex.of(relations, embedder, types)
    digest = hashlib.sha256(json.dumps([_maker(embedder, types), relations]).encode()).hexdigest()
    folder = cache_home() / "neighbours" / digest[:16]
    provide(folder, folder.is_dir, lambda draft: NeighbourIndex.of(relations, embedder, types).write(draft))
    return NeighbourIndex.read(folder, embedder, types) or NeighbourIndex.of(relations, embedder, types)


def _maker(embedder: Embedder, types: Types) -> list[object]:
    return [FORMAT, embedder.encoder, embedder.embedding, types and list(types)]
