"""The last step of a build: the index in which smoothing finds a predicate's neighbours."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..common import DownloadError
from .progress import OnProgress, Progress
from .stored import Build

if TYPE_CHECKING:
    from ..eg import Graph


def index_graph(
    graph: "Graph", report: dict[str, Any], progress: OnProgress | None, earlier: Build | None = None
) -> None:
    """Write the index into the graph's folder, and note its encoder in the content of the manifest."""
    from ..smoothing.neighbours import write_index
    from ..smoothing.settings import DEFAULT_ENCODER

    if progress:
        progress(Progress("Indexing", 0, None))
    earlier_graph = Path(earlier.path, earlier.manifest["graph"]) if earlier else None
    try:
        indexed = write_index(graph, graph.folder, earlier=earlier_graph)
    except DownloadError as error:
        # The facts and the graph are whole without it, and a query that needs it makes it in the cache.
        report["not_indexed"], indexed = str(error), 0
    report["models"]["encoder"] = DEFAULT_ENCODER if indexed else None
