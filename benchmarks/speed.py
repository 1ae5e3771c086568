"""Time text to triples beside stock spaCy, on the same articles and cores, and compare the triples.

    python benchmarks/speed.py NEWS.jsonl [ARTICLES ...]

NEWS.jsonl has a `text` on each line. For each number of articles (by default 100 and 1,000), every contender
starts as a new process with an empty parse cache, so imports and loading count. spaCy only parses, at the
best of several batch sizes, both on whole articles and on their paragraphs, which suit it better.
Postulate also reads the file, runs its rules, fills its cache and writes the
triples. Needs Linux, to hold a process to its cores.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import islice
from pathlib import Path

import psutil

from postulate.common import cache_home
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.spacy_parser import locate_model

BATCH_SIZES = {"articles": (1, 4, 16, 64), "paragraphs": (16, 64, 256, 1024)}
COMPARED_ARTICLES = 300

STOCK = """
import json, sys
sys.modules["torch"] = None  # spaCy would import it, only because Postulate has installed it.
import spacy
model, path, unit, batch_size, part, parts = sys.argv[1:]
texts = [json.loads(line)["text"] for line in open(path, encoding="utf-8")][int(part) :: int(parts)]
if unit == "paragraphs":
    texts = [line for text in texts for line in text.splitlines() if line]
for _ in spacy.load(model).pipe(texts, batch_size=int(batch_size)):
    pass
"""
LIBRARY = """
import json, sys
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
articles = [Article("", json.loads(line)["text"]) for line in open(sys.argv[1], encoding="utf-8")]
for start in range(0, len(articles), 100):
    Extractor().extract(articles[start : start + 100])
"""


def run(commands: list[list[object]], cores: int) -> tuple[float, float]:
    """The seconds that the commands take together, and the most gigabytes that any one process held."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "models").symlink_to(cache_home() / "models")
        start, peak = time.perf_counter(), 0
        running = [
            psutil.Popen(
                [sys.executable, *map(str, command)],
                cwd=home,
                env=os.environ | {"POSTULATE_HOME": home},
                stderr=subprocess.DEVNULL,
                preexec_fn=lambda: os.sched_setaffinity(0, allowed),
            )
            for command in commands
        ]
        while psutil.wait_procs(running, timeout=0.5)[1]:
            for process in psutil.Process().children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    peak = max(peak, process.memory_info().rss)
        seconds = time.perf_counter() - start
    if any(process.returncode for process in running):
        sys.exit(f"This failed: {commands}")
    return seconds, peak / 1e9


def stock(path: Path, unit: str, batch_size: int, cores: int) -> float:
    """A process a core, each with its share of the texts, which is faster than spaCy's own `n_process`."""
    start = ["-c", STOCK, locate_model(), path, unit, batch_size]
    return run([[*start, part, cores] for part in range(cores)], cores)[0]


def command(path: Path, cores: int) -> tuple[float, float]:
    return run([["-m", "postulate.cli", "extract", path, "--workers", cores, "-o", "triples.jsonl"]], cores)


def agreement(texts: list[str]) -> None:
    articles = [Article(str(number), text) for number, text in enumerate(texts)]
    fast, slow = (
        Counter(
            triple for one in Extractor(cache=False, fast=fast).extract(articles) for triple in one.triples
        )
        for fast in (True, False)
    )
    print(f"Triples equal in every field: {(fast & slow).total():,} of {(fast | slow).total():,}")


def main() -> None:
    sizes = [int(size) for size in sys.argv[2:]] or [100, 1000]
    with Path(sys.argv[1]).open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, max(sizes))]
    # This also compiles the parser, which is done once for an installation.
    agreement(texts[:COMPARED_ARTICLES])
    with tempfile.TemporaryDirectory() as folder:

        def saved(size: int) -> Path:
            path = Path(folder, f"{size}.jsonl")
            path.write_text(
                "".join(json.dumps({"text": text}) + "\n" for text in texts[:size]), encoding="utf-8"
            )
            return path

        best = {
            unit: min(choices, key=lambda size: stock(saved(50), unit, size, 1))
            for unit, choices in BATCH_SIZES.items()
        }
        print(f"spaCy's best batch sizes: {best}")
        for size in sizes:
            path, words = saved(size), sum(len(text.split()) for text in texts[:size])
            peers = {cores: [stock(path, unit, best[unit], cores) for unit in best] for cores in (1, 2)}
            ours = {cores: command(path, cores) for cores in (1, 2)}
            print(f"\n{size:,} articles, {words:,} words. Times as fast as spaCy on {' and on '.join(best)}:")
            for name, cores, (seconds, peak) in [
                ("Python", 1, run([["-c", LIBRARY, path]], 1)),
                *(("command", cores, result) for cores, result in ours.items()),
            ]:
                ratios = ", ".join(f"{peer / seconds:.1f}" for peer in peers[cores])
                print(f"  {name}, {cores} core(s): {ratios}; at most {peak:.1f} GB a process")
            print(f"  two workers against one: {ours[1][0] / ours[2][0]:.2f}")


if __name__ == "__main__":
    main()
