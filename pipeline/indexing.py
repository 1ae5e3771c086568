"""The last steps of a build: the indexes of its facts, and of its predicates' neighbours."""

import hashlib
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common import DownloadError
from ..smoothing.languages import language_named
from .manifest import SENTENCES, TRIPLES
from .progress import OnProgress, Progress
from .stored import Build

if TYPE_CHECKING:
    import pyarrow as pa

    from ..eg import Graph


def index_facts(
    tables: dict[str, list[str]],
    folder: Path,
    report: dict[str, Any],
    progress: OnProgress | None,
    earlier: Build | None = None,
) -> Path:
    """Write the index of facts into `folder`, unless the earlier build has the same. Returns where it is."""
    from .extraction import rules_fingerprint
    from .fact_index import writer
    from .files import read_table

    # Names are read with the rules' word lists.
    digest = hashlib.sha256(rules_fingerprint().encode())
    for path in [*sorted(Path(writer.__file__).parent.glob("*.py")), *tables[TRIPLES], *tables[SENTENCES]]:
        digest.update(Path(path).read_bytes())
    report["models"]["index"] = fingerprint = digest.hexdigest()[:16]
    if earlier and earlier.manifest["models"].get("index") == fingerprint:
        return earlier.fact_index()

    def shards() -> Iterator[tuple["pa.Table", "pa.Table | None"]]:
        for done, (triples, sentences) in enumerate(zip_longest(tables[TRIPLES], tables[SENTENCES])):
            yield read_table(triples), read_table(sentences) if sentences else None
            if progress:
                progress(Progress("Indexing", done + 1, len(tables[TRIPLES])))

    writer.write_fact_index(shards(), folder)
    return folder


def index_graph(
    graph: "Graph",
    report: dict[str, Any],
    progress: OnProgress | None,
    earlier: Build | None = None,
    *,
    lang: str,
) -> None:
    """Write the index into the graph's folder, and note its encoder in the content of the manifest."""
    from ..smoothing.neighbours import write_index

    language = language_named(lang)
    if progress:
        progress(Progress("Indexing", 0, None))
    earlier_graph = Path(earlier.path, earlier.manifest["graph"]) if earlier else None
    try:
        indexed = write_index(graph, graph.folder, earlier=earlier_graph, encoder=language.encoder)
    except DownloadError as error:
        # The facts and the graph are whole without it, and a query that needs it makes it in the cache.
        report["not_indexed"], indexed = str(error), 0
    report["models"]["encoder"] = language.encoder if indexed else None
