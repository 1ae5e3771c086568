"""Time a first build beside the rebuilds that should be far quicker.

    python benchmarks/rebuild.py NEWS.jsonl... [--articles N] [--workers N]

Each run is the `postulate build` command in a new process, and the first has an empty cache. A change of
rules is staged by taking away every stored triple, which leaves what such a change leaves: the parses.
"""

import argparse
import filecmp
import os
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

from postulate.common import cache_home


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("inputs", nargs="+", type=Path, help="JSON Lines, with an article on each line")
    parser.add_argument("--articles", type=int, help="use only this many")
    parser.add_argument("--workers", default="2")
    options = parser.parse_args()
    every_line = (line for path in options.inputs for line in path.read_bytes().splitlines())
    lines = list(islice(every_line, options.articles))
    added = max(1, len(lines) // 101)

    with tempfile.TemporaryDirectory() as name:
        folder, home = Path(name), Path(name, "home")
        home.mkdir()
        (home / "models").symlink_to(cache_home() / "models")
        (folder / "news.jsonl").write_bytes(b"\n".join(lines[added:]))
        (folder / "more.jsonl").write_bytes(b"\n".join(lines[:added]))
        times: list[float] = []

        def run(label: str, arguments: str) -> None:
            command = [sys.executable, "-m", "postulate.cli", "build", "--workers", options.workers]
            environment = os.environ | {"POSTULATE_HOME": str(home)}
            start = time.perf_counter()
            done = subprocess.run(
                [*command, *arguments.split()], cwd=folder, env=environment, capture_output=True
            )
            times.append(time.perf_counter() - start)
            if done.returncode:
                sys.exit(done.stderr.decode())
            print(f"{label:36}{times[-1]:8.1f} s{times[0] / times[-1]:7.1f} times as fast", flush=True)

        print(f"{len(lines) - added:,} articles, {options.workers} workers")
        run("first run", "news.jsonl -o build")
        run("settings changed", "news.jsonl -o build --set measure=lin")
        run("settings changed, another folder", "news.jsonl -o other --set measure=lin")
        run(f"--add of {added:,}, --no-cache", "more.jsonl -o build --add --no-cache")
        shutil.rmtree(home / "triples")
        run("rules changed", "news.jsonl more.jsonl -o whole --set measure=lin")
        same = filecmp.cmp(folder / "build/manifest.json", folder / "whole/manifest.json", shallow=False)
        print(f"--add gave the checksums of a single run: {'yes' if same else 'NO'}")


if __name__ == "__main__":
    main()
