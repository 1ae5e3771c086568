"""Times the lookup of facts and sentences in a build, in processor time, and gives its size and memory.

python benchmarks/fact_lookup.py BUILD
"""

import random
import resource
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable

import pyarrow.parquet as pq

from postulate.pipeline import Build
from postulate.pipeline.fact_index.spelling import read_name
from postulate.qa.facts.store import Facts
from postulate.smoothing.lexicon import lexicon

NAMES = 300


def milliseconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def timings(facts: Facts, name: str, word: str) -> dict[str, float]:
    return {
        "about().relations()": milliseconds(lambda: facts.about(name).relations()),
        "read(50, each=3)": milliseconds(lambda: facts.about(name).read(50, each=3)),
        "20 sentences": milliseconds(lambda: facts.sentences([name], [word], 20)),
    }


def main(build: Build) -> None:
    for folder in ("sentences", "index"):
        print(f"{folder}: {build.size_of(folder) / 1e6:,.0f} MB of {build.size / 1e6:,.0f} MB")
    lexicon()
    print(f"Opening: {milliseconds(lambda: Facts(build)):.0f} ms")
    facts, chance, asked = Facts(build), random.Random(0), []
    for path in chance.choices(build.files("triples"), k=10):
        rows = pq.ParquetFile(path).read(["subject", "subject_named", "predicate"]).to_pylist()
        asked += [(row["subject"], row["predicate"]) for row in rows if row["subject_named"]]
    predicates = dict(asked)
    [(commonest, _)] = Counter(name for name, _ in asked).most_common(1)
    # A surname finds more than the full name does.
    commonest = commonest.split()[-1] if read_name(commonest).surnames else commonest
    for step, spent in timings(facts, commonest, "say").items():
        print(f"{commonest}, with {len(facts.about(commonest)):,} facts, {step}: {spent:.0f} ms")
    usual = defaultdict(list)
    for name in chance.sample(sorted(predicates), min(NAMES, len(predicates))):
        for step, spent in timings(facts, name, predicates[name]).items():
            usual[step].append(spent)
    for step, times in usual.items():
        print(
            f"{len(times)} names, {step}: median {statistics.median(times):.1f} ms, most {max(times):.0f} ms"
        )
    print(f"Peak resident memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10:,} MiB")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Build.open(sys.argv[1]))
