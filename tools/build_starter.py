"""Rebuilds the starter graph in eg/data/starter-en, with its neighbour index.

    python tools/build_starter.py NEWS_FOLDER [--keep BUILD]
    python tools/build_starter.py BUILD

It builds the files of a folder of news, or learns from the triples of a finished build. Either way it leaves
out reuters21578, whose terms allow research only. The earlier starter stays until the new one is whole.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.dataset as ds

from postulate.common import InputError, PostulateError
from postulate.eg import COUNTED_COLUMNS, Graph, GraphSettings, learn_graph, prune_graph
from postulate.eg.graph import starter_folder
from postulate.pipeline.build import build
from postulate.pipeline.manifest import MANIFEST
from postulate.pipeline.stored import Build
from postulate.smoothing.neighbours import write_index

LEFT_OUT = "reuters21578"
GRAPH_BYTES, ALL_BYTES = 12_500_000, 15_000_000
INDEXED_RELATIONS = 5_700


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the starter graph.")
    parser.add_argument("source", type=Path, help="a folder of news files, or a finished build")
    parser.add_argument("--keep", type=Path, metavar="BUILD", help="where to keep the build of the news")
    parser.add_argument(
        "--output", type=Path, default=starter_folder("en"), help="a starter to replace, or a new folder"
    )
    options = parser.parse_args()
    if options.output.exists() and not (options.output / "edge_scores.packed").exists():
        raise InputError(f"{options.output} is not a pruned graph, so it is not replaced. Name a new folder.")
    with TemporaryDirectory() as scratch:
        if (options.source / MANIFEST).exists():
            whole = _learned_again(Build.open(options.source), Path(scratch, "whole"))
        else:
            whole = _built(options.source, options.keep or Path(scratch, "build"))
        starter = Path(scratch, "starter")
        prune_graph(whole, starter, GRAPH_BYTES)
        graph = Graph.open(starter)
        indexed = write_index(graph, starter, most=INDEXED_RELATIONS, earlier=whole)
        size = sum(path.stat().st_size for path in starter.iterdir())
        if size > ALL_BYTES:
            raise InputError(f"The starter takes {size:,} bytes, not {ALL_BYTES:,}. Index fewer relations.")
        _put(starter, options.output)
    counts = f"{len(graph.relations):,} relations ({indexed:,} indexed), {graph.edge_count:,} edges"
    print(f"{options.output}: {counts}, {size:,} bytes")


def _built(news: Path, folder: Path) -> Path:
    if not news.is_dir():
        raise InputError(f"{news} is not a folder. Name a folder of news files, or a build.")
    files = [path for path in sorted(news.rglob("*")) if path.is_file()]
    return build([path for path in files if LEFT_OUT not in str(path.relative_to(news))], folder).graph.folder


def _learned_again(source: Build, folder: Path) -> Path:
    """The build's own graph may have other settings, or have seen the articles that are left out."""
    articles = source.articles().to_table(columns=["id", "file"]).to_pylist()
    unwanted = [article["id"] for article in articles if LEFT_OUT in article["file"]]
    wanted = ~ds.field("article").isin(unwanted) if unwanted else None
    triples = source.triples().to_table(columns=list(COUNTED_COLUMNS), filter=wanted)
    learn_graph(triples, folder, GraphSettings())
    return folder


def _put(starter: Path, output: Path) -> None:
    """It is first copied to the output's own disk, so that two renames do the rest."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=output.parent) as beside:
        new = Path(shutil.copytree(starter, Path(beside, "new")))
        if output.exists():
            output.rename(Path(beside, "old"))
        new.rename(output)


if __name__ == "__main__":
    try:
        main()
    except PostulateError as error:
        sys.exit(str(error))
