from itertools import count

import numpy as np
import pytest

from postulate.eg import UNTYPED, Graph, GraphSettings, Subgraph, write_graph


@pytest.fixture
def graph_of(tmp_path):
    """Makes a graph from (premise, hypothesis, score[, swapped]). Hypotheses are commoner, unless given."""
    numbers = count()

    def make(edges, frequencies=None, name=UNTYPED, threshold=0.1):
        edges = sorted((*edge, False)[:4] for edge in edges)
        relations = sorted({relation for edge in edges for relation in edge[:2]} | {*(frequencies or ())})
        counts = {edge[0]: 20 for edge in edges} | {edge[1]: 200 for edge in edges} | (frequencies or {})
        subgraph = Subgraph(
            name,
            relations,
            np.zeros(len(relations), bool),
            np.array([counts[relation] for relation in relations]),
            np.cumsum([0, *(sum(edge[0] == relation for edge in edges) for relation in relations)]),
            np.array([relations.index(edge[1]) for edge in edges], np.int32),
            np.array([edge[3] for edge in edges], bool),
            np.array([edge[2] for edge in edges], np.float32),
        )
        folder = tmp_path / f"graph-{next(numbers)}"
        write_graph([subgraph], folder, GraphSettings(threshold=threshold, typed_weight=int(name != UNTYPED)))
        return Graph.open(folder)

    return make
