"""Print a seeded sample of a build's asserted triples as JSON Lines, for labelling.

    python benchmarks/sample_triples.py BUILD [--size 100] [--seed 0] [--counted]

Set each line's `follows` to whether the triple follows from its sentence.
"""

import argparse
import json
import random
from pathlib import Path

import pyarrow.dataset as ds

from postulate.pipeline.stored import Build

SHOWN = ["subject", "predicate", "object", "negated", "rule", "sentence", "article"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a sample of a build's asserted triples.")
    parser.add_argument("build", type=Path)
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--counted", action="store_true", help="only triples whose arguments both have keys")
    options = parser.parse_args()

    wanted = ds.field("asserted")
    if options.counted:
        wanted &= (ds.field("subject_key") != "") & (ds.field("object_key") != "")
    triples = Build.open(options.build).triples().scanner(columns=SHOWN, filter=wanted)
    total = triples.count_rows()
    rows = random.Random(options.seed).sample(range(total), min(options.size, total))
    for triple in triples.take(rows).to_pylist() if rows else []:
        print(json.dumps({"follows": None, **triple}, ensure_ascii=False))


if __name__ == "__main__":
    main()
