"""Rebuilds a starter graph in eg/data, with its neighbour index.

    python tools/build_starter.py NEWS_FOLDER [--lang zh] [--keep BUILD]
    python tools/build_starter.py BUILD

It builds the files of a folder of news, or learns from the triples of a finished build. Either way it leaves
out reuters21578, whose terms allow research only. The earlier starter stays until the new one is whole.
After either starter has changed, run `tools/fit_bridge.py`.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow.dataset as ds

from postulate.common import InputError, PostulateError
from postulate.eg import COUNTED_COLUMNS, Graph, GraphSettings, learn_graph, prune_graph
from postulate.eg.graph import starter_folder
from postulate.pipeline.build import build
from postulate.pipeline.manifest import MANIFEST
from postulate.pipeline.stored import Build
from postulate.qa.query_language import shared_language
from postulate.smoothing.languages import ENGLISH
from postulate.smoothing.neighbours import write_index

LEFT_OUT = "reuters21578"


class Budget(NamedTuple):
    graph_bytes: int
    all_bytes: int
    indexed_relations: int


# With the dictionary and the English vectors that its smoothing needs, Chinese takes under 5 MB.
BUDGETS = {"en": Budget(12_500_000, 15_000_000, 5_700), "zh": Budget(1_500_000, 2_800_000, 3_000)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the starter graph.")
    parser.add_argument("source", type=Path, help="a folder of news files, or a finished build")
    parser.add_argument("--keep", type=Path, metavar="BUILD", help="where to keep the build of the news")
    parser.add_argument("--lang", help="that of the news; by default a build's own, or else en")
    parser.add_argument("--output", type=Path, help="a starter to replace, or a new folder")
    options = parser.parse_args()
    source = Build.open(options.source) if (options.source / MANIFEST).exists() else None
    language = shared_language(options.lang, source) or ENGLISH
    budget, options.output = BUDGETS[language.code], options.output or starter_folder(language.code)
    if options.output.exists() and not (options.output / "edge_scores.packed").exists():
        raise InputError(f"{options.output} is not a pruned graph, so it is not replaced. Name a new folder.")
    with TemporaryDirectory() as scratch:
        if source:
            whole = _learned_again(source, Path(scratch, "whole"))
        else:
            whole = _built(options.source, options.keep or Path(scratch, "build"), language.code)
        starter = Path(scratch, "starter")
        prune_graph(whole, starter, budget.graph_bytes)
        graph = Graph.open(starter)
        indexed = write_index(
            graph, starter, most=budget.indexed_relations, earlier=whole, encoder=language.encoder
        )
        size = sum(path.stat().st_size for path in starter.iterdir())
        if size > budget.all_bytes:
            raise InputError(
                f"The starter takes {size:,} bytes, not {budget.all_bytes:,}. Index fewer relations."
            )
        _put(starter, options.output)
    counts = f"{len(graph.relations):,} relations ({indexed:,} indexed), {graph.edge_count:,} edges"
    print(f"{options.output}: {counts}, {size:,} bytes")


def _built(news: Path, folder: Path, lang: str) -> Path:
    if not news.is_dir():
        raise InputError(f"{news} is not a folder. Name a folder of news files, or a build.")
    files = [path for path in sorted(news.rglob("*")) if path.is_file()]
    wanted = [path for path in files if LEFT_OUT not in str(path.relative_to(news))]
    return build(wanted, folder, lang=lang).graph.folder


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
