"""Predicates, triples and the entailment graph.

To query a graph, begin with `Graph`. To see how one is learned, begin with `learn_graph`: `counting` turns
triples into counts, `scoring` turns each type pair's counts into edges, `constraints` lets the edges inform
each other, and `assembly` joins the type pairs into the files that `storage` writes.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .predicate import THING, Predicate, Slot, relation_name, slots_of
from .settings import PRESETS, GraphSettings
from .triple import Stance, Triple, triple_table

if TYPE_CHECKING:
    from .assembly import learn_graph, write_graph
    from .counting import COUNTED_COLUMNS, count_triples
    from .graph import Edge, Graph, Neighbour, Usage
    from .pruning import prune_graph
    from .scoring import score_type_pair
    from .subgraph import UNTYPED, Subgraph

# These need numpy, pyarrow or scipy, so each is imported when it is first asked for.
_MODULE_OF = {
    "COUNTED_COLUMNS": "counting",
    "UNTYPED": "subgraph",
    "Edge": "graph",
    "Graph": "graph",
    "Neighbour": "graph",
    "Subgraph": "subgraph",
    "Usage": "graph",
    "count_triples": "counting",
    "learn_graph": "assembly",
    "prune_graph": "pruning",
    "score_type_pair": "scoring",
    "write_graph": "assembly",
}

__all__ = [
    "COUNTED_COLUMNS",
    "PRESETS",
    "THING",
    "UNTYPED",
    "Edge",
    "Graph",
    "GraphSettings",
    "Neighbour",
    "Predicate",
    "Slot",
    "Stance",
    "Subgraph",
    "Triple",
    "Usage",
    "count_triples",
    "learn_graph",
    "prune_graph",
    "relation_name",
    "score_type_pair",
    "slots_of",
    "triple_table",
    "write_graph",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
