"""Compares graph settings on the dev splits, by learning a graph again from a build's triples for each.

    python benchmarks/graph_settings.py my-build [--data DIR] [--only WORD] [--pruned BYTES]

It prints two Markdown tables: the default with one thing changed at a time, and the default's precision
and recall at several thresholds. It never reads a test split. `--only global` gives the ablation of the
global constraints and of usage, whose rows all start from one set of local scores.
"""

import argparse
import sys
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from postulate.common import PostulateError
from postulate.datasets.metrics import Curve
from postulate.datasets.readers import Dataset, load
from postulate.eg import (
    COUNTED_COLUMNS,
    PRESETS,
    Graph,
    GraphSettings,
    Subgraph,
    count_triples,
    prune_graph,
    write_graph,
)
from postulate.eg.constraints import constrain
from postulate.eg.scoring import score_locally
from postulate.pipeline.stored import Build
from postulate.qa import Reasoner

DEFAULT = PRESETS["default"]
AFTER_SCORING = ("sharing", "paraphrases", "transitivity", "negation_power", "present_power", "typed_weight")
GLOBAL_CHANGES = [
    {"transitivity": 0.0},
    {"transitivity": 0.0, "sharing": 50.0},
    {"transitivity": 0.0, "paraphrases": 1.0},
    {"sharing": 50.0, "paraphrases": 1.0},
    {"negation_power": 0.0},
    {"present_power": 0.0},
    {"negation_power": 0.0, "present_power": 0.0},
]
CHANGES = [
    {"typed_weight": 0.0},
    {"typed_weight": 1.0},
    {"features": "pairs"},
    {"features": "slots"},
    {"named_only": True},
    {"asserted_only": True},
    {"count_copies": True},
    {"measure": "cosine"},
    {"measure": "lin"},
    {"measure": "weeds_precision"},
    {"min_predicates": 1},
    {"min_predicates": 3, "min_features": 3},
    {"pmi_shift": 0.0},
    {"min_pmi": 0.0},
    {"shrinkage": 0.0},
    {"discount_common": False},
    {"discount_reverse": False},
    {"discount_swapped": False},
    {"max_edges": 100},
    {"max_edges": 4000},
    {"edges_per_triple": 10},
    {"min_score": 0.02},
    {"max_work": DEFAULT.max_work // 20},
]
GLOBAL_VARIANTS, OTHER_VARIANTS = (
    {
        " ".join(f"{name}={value}".lower() for name, value in change.items()): replace(DEFAULT, **change)
        for change in changes
    }
    for changes in (GLOBAL_CHANGES, CHANGES)
)
VARIANTS = {"default": DEFAULT} | GLOBAL_VARIANTS | OTHER_VARIANTS | PRESETS
SETS = ("levy-holt", "levy-holt-directional", "ant", "ant-directional")
THRESHOLDS = (0.03, 0.05, 0.07, 0.1, 0.15)


def main() -> None:
    parser = argparse.ArgumentParser(description="Compare graph settings on the dev splits.")
    parser.add_argument("build", help="the build whose triples are used; it is not changed")
    parser.add_argument("--data", help="a local copy of the benchmarks")
    parser.add_argument("--only", default="", help="beside the default, run only variants with this word")
    parser.add_argument(
        "--pruned", type=int, metavar="BYTES", help="also report each graph pruned to this size"
    )
    options = parser.parse_args()
    datasets = [load(name, "dev", data=options.data) for name in SETS]
    triples = Build.open(options.build).triples().to_table(columns=list(COUNTED_COLUMNS))

    _row("Settings", "Levy/Holt area", *(f"{name} AP" for name in SETS), "Edges", "MB")
    _row(*["---"] * (len(SETS) + 4))
    _row("no graph (`exact`)", *_figures(_curves(Reasoner(), "exact", datasets)), "", "")
    curves = {}

    def report(name: str, folder: Path) -> None:
        graph = Graph.open(folder)
        curves[name] = _curves(Reasoner([graph]), "graph", datasets)
        size = sum(path.stat().st_size for path in folder.iterdir())
        _row(name, *_figures(curves[name]), f"{graph.edge_count:,}", f"{size / 1e6:.1f}")

    @lru_cache(maxsize=1)
    def local_graphs(settings: GraphSettings) -> list[Subgraph]:
        return [score_locally(*each, settings) for each in count_triples(triples, settings).items()]

    for name, settings in VARIANTS.items():
        is_wanted = name in GLOBAL_VARIANTS if options.only == "global" else options.only in name
        if name != "default" and not is_wanted:
            continue
        local = local_graphs(replace(settings, **{field: getattr(DEFAULT, field) for field in AFTER_SCORING}))
        with TemporaryDirectory() as scratch:
            whole, pruned = Path(scratch, "whole"), Path(scratch, "pruned")
            write_graph((constrain(graph, settings) for graph in local), whole, settings)
            report(f"`{name}`", whole)
            if options.pruned:
                prune_graph(whole, pruned, options.pruned)
                report(f"`{name}`, pruned", pruned)

    print()
    _row("Threshold", "Levy/Holt precision", "Levy/Holt recall")
    _row(*["---"] * 3)
    curve = curves["`default`"][0]
    for threshold in THRESHOLDS:
        last = np.count_nonzero(curve.scores >= threshold) - 1
        _row(str(threshold), f"{curve.precision[last]:.3f}", f"{curve.recall[last]:.3f}")


def _curves(reasoner: Reasoner, method: str, datasets: list[Dataset]) -> list[Curve]:
    curves = []
    for dataset in datasets:
        pairs = [(list(pair.premise), list(pair.hypothesis)) for pair in dataset.pairs]
        curves.append(Curve.of(dataset.labels, [result.score for result in reasoner.score(pairs, method)]))
    return curves


def _figures(curves: list[Curve]) -> list[str]:
    return [f"{value:.3f}" for value in (curves[0].area(), *(c.average_precision() for c in curves))]


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    try:
        main()
    except PostulateError as error:
        sys.exit(str(error))
