"""The time and memory that `import` and `export` take on an invented global graph.

    python benchmarks/exchange.py FOLDER --edges 4000000

The graph is one `_gsim.txt` file with two sections and 200 edges a premise, which is the worst case for
memory: nothing is freed between type pairs. FOLDER must be new, and is left with the files.
"""

import argparse
import os
import random
import subprocess
import sys
from pathlib import Path

EDGES_A_PREMISE = 200


def write_graph(path: Path, edges: int) -> None:
    chance, size = random.Random(0), edges // EDGES_A_PREMISE
    endings = ("#person#location", "#location#person")
    names = [f"(verb{number}.1,verb{number}.with.2){endings[number % 2]}" for number in range(size)]
    scores = [f" {chance.random():.7f}\n" for _ in range(10_000)]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"person#location  type propagation num preds: {size}\n")
        for name in names:
            best_first = sorted(chance.choices(scores, k=EDGES_A_PREMISE), reverse=True)
            lines = "".join(map(str.__add__, chance.sample(names, EDGES_A_PREMISE), best_first))
            file.write(f"predicate: {name}\nnum max neighbors: {EDGES_A_PREMISE}\n\n")
            file.write(f"local sims\n{lines}\nglobal sims\n{lines}\n")


def measure(folder: Path, command: str) -> None:
    arguments = [sys.executable, "-m", "postulate.cli", *command.split()]
    process = subprocess.Popen(arguments, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"postulate {command} failed")
    print(
        f"{command}: {usage.ru_utime + usage.ru_stime:.1f} CPU-s, {usage.ru_maxrss / 1024:,.0f} MiB",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--edges", type=int, default=4_000_000)
    parser.add_argument("--formats", nargs="*", default=["sim", "csv", "parquet", "graphml"])
    options = parser.parse_args()
    options.folder.mkdir(parents=True)
    source = options.folder / "person#location_gsim.txt"
    write_graph(source, options.edges)
    print(f"{options.edges:,} edges in {source.stat().st_size / 1e6:,.0f} MB")
    measure(options.folder, f"import {source.name} -o build --no-index")
    measure(options.folder, f"import {source.name} -o small --no-index --max-edges 20")
    for name in options.formats:
        measure(options.folder, f"export -b build -o edges-{name} --format {name}")


if __name__ == "__main__":
    main()
