"""Time text to triples beside stock spaCy, on the same articles and cores, and compare the triples.

    python benchmarks/speed.py NEWS.jsonl [ARTICLES ...] [--lang zh] [--cpu-time]

NEWS.jsonl has a `text` on each line. For each number of articles (by default 100 and 1,000), every contender
starts as a new process with an empty parse cache, so imports and loading count. spaCy only parses, at the
best of several batch sizes, both on whole articles and on their paragraphs, which suit it better.
Postulate also reads the file, runs its rules, fills its cache and writes the
triples. Needs Linux, to hold a process to its cores.
"""

import argparse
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
from typing import NamedTuple

import psutil

from postulate.common import cache_home
from postulate.pipeline.article import Article
from postulate.pipeline.extraction import Extractor
from postulate.pipeline.spacy_parser import locate_model
from postulate.smoothing.languages import LANGUAGES, Language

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
    Extractor(sys.argv[2]).extract(articles[start : start + 100])
"""


class Contest(NamedTuple):
    language: Language
    counts_cpu_time: bool

    def clock(self) -> float:
        times = os.times()
        return times.children_user + times.children_system if self.counts_cpu_time else time.perf_counter()


def run(contest: Contest, commands: list[list[object]], cores: int) -> tuple[float, float]:
    """The seconds that the commands take together, and the most gigabytes that any one process held."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with tempfile.TemporaryDirectory() as home:
        Path(home, "models").symlink_to(cache_home() / "models")
        start, peak = contest.clock(), 0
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
        seconds = contest.clock() - start
    if any(process.returncode for process in running):
        sys.exit(f"This failed: {commands}")
    return seconds, peak / 1e9


def stock(contest: Contest, path: Path, unit: str, batch_size: int, cores: int) -> float:
    """A process a core, each with its share of the texts, which is faster than spaCy's own `n_process`."""
    start = ["-c", STOCK, locate_model(contest.language.parser), path, unit, batch_size]
    return run(contest, [[*start, part, cores] for part in range(cores)], cores)[0]


def command(contest: Contest, path: Path, cores: int) -> tuple[float, float]:
    options = ["--lang", contest.language.code, "--workers", cores, "-o", "triples.jsonl"]
    return run(contest, [["-m", "postulate.cli", "extract", path, *options]], cores)


def agreement(parser: str, texts: list[str]) -> None:
    articles = [Article(str(number), text) for number, text in enumerate(texts)]
    fast, slow = (
        Counter(
            triple
            for one in Extractor(parser, cache=False, fast=fast).extract(articles)
            for triple in one.triples
        )
        for fast in (True, False)
    )
    print(f"Triples equal in every field: {(fast & slow).total():,} of {(fast | slow).total():,}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("news", type=Path)
    options.add_argument("articles", type=int, nargs="*", default=[100, 1000])
    options.add_argument("--lang", choices=LANGUAGES, default="en")
    options.add_argument("--cpu-time", action="store_true", help="for a busy machine; one core only")
    given = options.parse_args()
    contest, sizes = Contest(LANGUAGES[given.lang], given.cpu_time), given.articles
    core_counts = (1,) if given.cpu_time else (1, 2)
    with given.news.open(encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in islice(lines, max(sizes))]
    # This also compiles the parser, which is done once for an installation.
    agreement(contest.language.parser, texts[:COMPARED_ARTICLES])
    with tempfile.TemporaryDirectory() as folder:

        def saved(size: int) -> Path:
            path = Path(folder, f"{size}.jsonl")
            path.write_text(
                "".join(json.dumps({"text": text}) + "\n" for text in texts[:size]), encoding="utf-8"
            )
            return path

        best = {
            unit: min(choices, key=lambda size: stock(contest, saved(50), unit, size, 1))
            for unit, choices in BATCH_SIZES.items()
        }
        print(f"spaCy's best batch sizes: {best}")
        for size in sizes:
            path, length = saved(size), sum(map(len, texts[:size]))
            peers = {
                cores: [stock(contest, path, unit, best[unit], cores) for unit in best]
                for cores in core_counts
            }
            ours = {cores: command(contest, path, cores) for cores in core_counts}
            print(f"\n{size:,} articles, {length:,} characters")
            print(f"spaCy on one core: {', '.join(f'{peer:.1f} s' for peer in peers[1])}")
            print(f"Times as fast as spaCy on {' and on '.join(best)}:")
            for name, cores, (seconds, peak) in [
                ("Python", 1, run(contest, [["-c", LIBRARY, path, contest.language.parser]], 1)),
                *(("command", cores, result) for cores, result in ours.items()),
            ]:
                ratios = ", ".join(f"{peer / seconds:.1f}" for peer in peers[cores])
                print(f"  {name}, {cores} core(s): {ratios}; at most {peak:.1f} GB a process")
            if 2 in ours:
                print(f"  two workers against one: {ours[1][0] / ours[2][0]:.2f}")


if __name__ == "__main__":
    main()
