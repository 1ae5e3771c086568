"""Builds the graph of invented triples as many as NewsSpike's, and shows how time and memory grow.

    python benchmarks/scale.py [--share 0.1] [--folder DIR]

The whole is 29 million triples over 326,000 typed predicates, and needs about 8 GB of disk. Predicates,
types and arguments follow Zipf's law. Each run is `postulate build` on two workers, from a Parquet table
such as another extractor would give, and its memory is the peak of the sum over all its processes.
"""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

TRIPLES, PREDICATES, RELATIONS, NAMES = 29_000_000, 326_000, 100_000, 3_000_000
TYPES = 27
"""This many give 378 pairs of types. The published graphs have 363."""
COMMON_SHARE = 0.3
"""In the runs with a very common argument, the share of triples that have it on each side."""
MOST_SECONDS, MOST_GIGABYTES = 600, 8
_ROWS_A_FILE = 1_000_000


class Run(NamedTuple):
    seconds: float
    cpu: float
    gigabytes: float
    counts: dict[str, int]


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure a build of many invented triples.")
    parser.add_argument("--share", type=float, default=1.0, help="the largest run's share of the whole")
    parser.add_argument("--folder", help="where the temporary files go")
    options = parser.parse_args()
    share = options.share
    # A common argument costs the square of its predicates, so those runs have more than their share of them.
    plan = {
        "a tenth": (share / 10, share / 10, False),
        "the whole": (share, share, False),
        "a very common argument, half the predicates": (share / 10, share / 2, True),
        "a very common argument, all the predicates": (share / 5, share, True),
    }
    print(
        "| Run | Triples | Typed predicates kept | Edges | Seconds | CPU seconds | GB |\n"
        + "| --- " * 7
        + "|"
    )
    runs = []
    for name, shape in plan.items():
        with TemporaryDirectory(dir=options.folder) as folder:
            generate(Path(folder, "triples"), *shape)
            runs.append(run := measure(Path(folder, "triples"), Path(folder, "build")))
        counts = " | ".join(f"{run.counts[key]:,}" for key in ("triples", "predicates", "edges"))
        print(f"| {name} | {counts} | {run.seconds:.0f} | {run.cpu:.0f} | {run.gigabytes:.1f} |", flush=True)

    tenth, whole, common, twice = runs
    print(
        f"\nTen times the triples: {whole.seconds / tenth.seconds:.1f} times the time, "
        f"{whole.gigabytes / tenth.gigabytes:.1f} times the memory.\n"
        "Twice the triples and predicates, with a very common argument: "
        f"{twice.seconds / common.seconds:.1f} times the time. A quadratic product would give 4."
    )
    if share == 1:
        print(
            f"The whole took {whole.seconds / MOST_SECONDS:.0%} of {MOST_SECONDS} s "
            f"and {whole.gigabytes / MOST_GIGABYTES:.0%} of {MOST_GIGABYTES} GB."
        )


def generate(folder: Path, of_triples: float, of_predicates: float, common: bool) -> None:
    """Write a table with these shares of the whole's triples and predicates."""
    triples, names = round(of_triples * TRIPLES), round(of_triples * NAMES)
    predicates, relations = round(of_predicates * PREDICATES), round(of_predicates * RELATIONS)
    random = np.random.default_rng(0)
    drawn = np.stack([_zipf(random, size, 5 * predicates) for size in (relations, TYPES, TYPES)], axis=1)
    # In the order of their first draw, frequent predicates tend to have frequent relations and types.
    typed = drawn[np.sort(np.unique(drawn, axis=0, return_index=True)[1])[:predicates]]
    assert len(typed) == predicates
    folder.mkdir()
    for start in range(0, triples, _ROWS_A_FILE):
        rows = np.arange(start, min(start + _ROWS_A_FILE, triples))
        # Every predicate is there at least once.
        relation, *types = typed[np.where(rows < predicates, rows, _zipf(random, predicates, len(rows)))].T
        subjects, objects = (kind + TYPES * _zipf(random, names // TYPES, len(rows)) for kind in types)
        if common:
            subjects[random.random(len(rows)) < COMMON_SHARE] = names
            objects[random.random(len(rows)) < COMMON_SHARE] = names + 1
        columns = {
            "subject": _joined("Name", subjects),
            "predicate": _joined("(verb", relation, ".1,verb", relation, ".2)"),
            "object": _joined("Name", objects),
            "subject_type": _joined("type", types[0]),
            "object_type": _joined("type", types[1]),
            "sentence": _joined("Invented sentence ", rows // 2, " stands in for one that was in the news."),
            "article": _joined("article", rows // 50),
        }
        pq.write_table(pa.table(columns), folder / f"{start:09d}.parquet")


def _zipf(random: np.random.Generator, ranks: int, draws: int) -> np.ndarray:
    cumulative = np.cumsum(1 / np.arange(1, ranks + 1))
    return np.searchsorted(cumulative, random.random(draws) * cumulative[-1])


def _joined(*pieces: str | np.ndarray) -> pa.Array:
    texts = [piece if isinstance(piece, str) else pa.array(piece).cast(pa.string()) for piece in pieces]
    return pc.binary_join_element_wise(*texts, "")


def measure(corpus: Path, build: Path) -> Run:
    command = [sys.executable, "-m", "postulate.cli", "build", corpus, "-o", build, "--workers", "2"]
    start, cpu, peak = time.perf_counter(), _cpu_of_children(), 0
    with TemporaryFile("w+") as log:
        process = psutil.Popen(command, stdout=log, stderr=subprocess.STDOUT)
        while process.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read())
    seconds = time.perf_counter() - start
    return Run(
        seconds,
        _cpu_of_children() - cpu,
        peak / 1e9,
        json.loads((build / "manifest.json").read_bytes())["counts"],
    )


def _cpu_of_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    main()
