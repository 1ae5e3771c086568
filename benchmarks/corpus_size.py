"""Shows how the graph improves with the amount of text, from the triples of one build.

    python benchmarks/corpus_size.py my-build [--data DIR] [--figure corpus-size.svg]

It learns a graph from each of several random shares of the build's articles, each inside the next, and
prints its figures on Levy/Holt dev. Nothing is parsed again, and no test split is read.
"""

import argparse
import sys
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow.compute as pc
from matplotlib.figure import Figure

from postulate.common import PostulateError
from postulate.datasets.metrics import Curve
from postulate.datasets.readers import load
from postulate.eg import COUNTED_COLUMNS, Graph, GraphSettings, learn_graph
from postulate.pipeline.spacy_parser import DEFAULT_PARSER
from postulate.pipeline.statements.claims import Statement
from postulate.pipeline.stored import Build
from postulate.qa.inference import Judge
from postulate.qa.reader import Reader

SHARES = [1 / 2**halvings for halvings in range(6, -1, -1)]


class DevPairs:
    """Levy/Holt dev, read once for all the graphs. A pair that is not understood scores 0."""

    def __init__(self, data: str | None) -> None:
        dataset = load("levy-holt", "dev", data=data)
        sides = [list(side) for pair in dataset.pairs for side in (pair.premise, pair.hypothesis)]
        read = Reader(DEFAULT_PARSER).read(sides)
        self._labels = dataset.labels
        self._pairs = {
            number: (premise, hypothesis)
            for number, (premise, hypothesis) in enumerate(zip(read[::2], read[1::2], strict=True))
            if isinstance(premise, Statement) and isinstance(hypothesis, Statement)
        }

    def curve(self, judge: Judge) -> Curve:
        scores = np.zeros(len(self._labels))
        scores[list(self._pairs)] = [result.score for result in judge.judge(list(self._pairs.values()))]
        return Curve.of(self._labels, scores.tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description="Plot Levy/Holt dev area against the size of the corpus.")
    parser.add_argument("build", help="the build whose triples and settings are used; it is not changed")
    parser.add_argument("--data", help="a local copy of the benchmarks")
    parser.add_argument("--figure", default="corpus-size.svg", help="an .svg, .png or .pdf file to write")
    parser.add_argument("--seed", type=int, default=0, help="decides which articles are in each share")
    options = parser.parse_args()
    build, dev = Build.open(options.build), DevPairs(options.data)
    settings = GraphSettings.from_json(build.manifest["settings"]["graph"])
    triples = build.triples().to_table(columns=[*COUNTED_COLUMNS, "article"])
    articles = pc.unique(triples["article"]).sort()
    ranks = np.random.default_rng(options.seed).permutation(len(articles))
    rank_of_triple = ranks[pc.index_in(triples["article"], articles).to_numpy()]

    exact = dev.curve(Judge("exact", []))
    print("| Share | Sentences | Triples | Edges | Area | Average precision |\n" + "| --- " * 6 + "|")
    print(f"| no graph | 0 | 0 | 0 | {exact.area():.3f} | {exact.average_precision():.3f} |")
    sizes, curves = [], []
    for share in SHARES:
        chosen = triples.filter(rank_of_triple < share * len(articles))
        with TemporaryDirectory() as folder:
            learn_graph(chosen, folder, settings)
            graph = Graph.open(folder)
            curves.append(curve := dev.curve(Judge("graph", [graph])))
        # A build has no count of each article's sentences, so they are shared out as the triples are.
        sizes.append(round(build.manifest["counts"]["sentences"] * len(chosen) / len(triples)))
        counts = " | ".join(f"{count:,}" for count in (sizes[-1], len(chosen), graph.edge_count))
        print(
            f"| {share:.1%} | {counts} | {curve.area():.3f} | {curve.average_precision():.3f} |", flush=True
        )
    _draw(sizes, curves, exact, options.figure)


def _draw(sizes: list[int], curves: list[Curve], exact: Curve, path: str) -> None:
    figure = Figure(figsize=(8, 3.2), layout="constrained")
    measures = {"Area at precision 0.5 and above": Curve.area, "Average precision": Curve.average_precision}
    for axes, (name, measure) in zip(figure.subplots(1, 2), measures.items(), strict=True):
        axes.semilogx(sizes, [measure(curve) for curve in curves], marker="o", label="graph")
        axes.axhline(measure(exact), color="grey", linestyle="--", label="no graph")
        axes.set(xlabel="Sentences", ylabel=name, title="Levy/Holt dev")
        axes.legend(frameon=False)
    figure.savefig(path)


if __name__ == "__main__":
    try:
        main()
    except PostulateError as error:
        sys.exit(str(error))
