"""Time the methods beside NLI cross-encoders, run as sentence-transformers runs them by default.

    python benchmarks/query_speed.py [--data DIR] [--share 1.0]

The pairs are plain sentences drawn from the test splits of Levy/Holt and ANT. Every contender but the first
is a new process, so imports and loading count. Models are fetched and converted beforehand.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from postulate.datasets.readers import load
from postulate.eg import Graph

SMALL_PEER, LARGE_PEER = "cross-encoder/nli-MiniLM2-L6-H768", "FacebookAI/roberta-large-mnli"
KNOWN_PAIRS = 200_000

READ = """
import json, sys, time
pairs = [tuple(json.loads(line).values()) for line in open(sys.argv[1], encoding="utf-8")]
"""
PEER = f"""{READ}
from sentence_transformers import CrossEncoder
model = CrossEncoder(sys.argv[2], device="cpu")
start = time.perf_counter()
model.predict(pairs)
print(len(pairs) / (time.perf_counter() - start))
"""
LIBRARY = f"""{READ}
from postulate.qa import Reasoner
Reasoner.open().score(pairs, sys.argv[2])
"""
OPENING = """
import sys, time
start = time.perf_counter()
from postulate.eg import Graph
Graph.starter().score("(buy.1,buy.2)", "(own.1,own.2)")
print(time.perf_counter() - start)
assert not {"torch", "spacy", "apache_beam"} & set(sys.modules)
"""


def run(*arguments: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-P", *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stdout


def known_pairs_a_second() -> float:
    graph, chance = Graph.starter(), random.Random(0)
    common = sorted(graph.relations, key=graph.frequency)[-5000:]
    queries = [
        (*chance.sample(common, 2), ("person", "organization"), chance.random() < 0.3)
        for _ in range(KNOWN_PAIRS)
    ]
    start = time.perf_counter()
    graph.score_many(queries)
    return KNOWN_PAIRS / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", help="A local copy of the benchmarks.")
    parser.add_argument("--share", type=float, default=1.0, help="Scales the numbers of pairs.")
    options = parser.parse_args()
    rows = [pair for name in ("levy-holt", "ant") for pair in load(name, "test", data=options.data).pairs]
    pairs = sorted({(pair.premise.sentence, pair.hypothesis.sentence) for pair in rows})
    random.Random(0).shuffle(pairs)

    with tempfile.TemporaryDirectory() as folder:

        def saved(size: int) -> Path:
            path = Path(folder, f"{size}.jsonl")
            lines = (json.dumps({"premise": first, "hypothesis": second}) for first, second in pairs[:size])
            path.write_text("\n".join(lines), encoding="utf-8")
            return path

        run("-c", LIBRARY, saved(20), "verified")
        for method, peer, usual in (("smoothed", SMALL_PEER, 10_000), ("verified", LARGE_PEER, 2400)):
            run("-c", PEER, saved(1), peer)
            for size in (round(usual * options.share), 20):
                peer_seconds, rate = run("-c", PEER, saved(size), peer)
                command = run("-m", "postulate.cli", "score", saved(size), "--method", method, "--json")[0]
                library = run("-c", LIBRARY, saved(size), method)[0]
                print(
                    f"{method}, {size:,} pairs, times as fast as {peer}: "
                    f"command {peer_seconds / command:.1f}, Python {peer_seconds / library:.1f}",
                    flush=True,
                )
                if method == "smoothed" and size > 20:
                    ratio = known_pairs_a_second() / float(rate)
                    print(f"graph, known predicates, times as fast as {peer} once loaded: {ratio:,.0f}")
    print(f"Importing, opening the starter graph and one look-up: {float(run('-c', OPENING)[1]):.2f} s")


if __name__ == "__main__":
    main()
