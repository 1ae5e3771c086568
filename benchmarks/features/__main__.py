"""Time every feature through the command, Python and HTTP, beside its peer where it has one.

    python benchmarks/features NEWS.jsonl [FEATURE ...] [--seed N] [--keep DIR]

NEWS.jsonl has a `text` on each line, and at least 1,100 lines. All inputs are drawn from it by the seed.
Cold is a new process with an empty parse cache, from its start to its last result. Warm is a process that has
just done the other size, on other items. Models are fetched and converted beforehand.
"""

import argparse
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from feature_list import FEATURES, Feature
from inputs import SIZES, Job, prepare

COMMAND = [sys.executable, "-m", "postulate.cli"]
Times = dict[tuple[str, str], float]
"""Seconds, by "cold" or "warm" and by size."""


@contextlib.contextmanager
def fresh_process(arguments: list[object], **options: int) -> Iterator[subprocess.Popen[str]]:
    from postulate.common import cache_home

    with tempfile.TemporaryDirectory() as home, Path(home, "errors").open("w+") as errors:
        Path(home, "models").symlink_to(cache_home() / "models")
        environment = os.environ | {"POSTULATE_HOME": home}
        streams = {"stdout": subprocess.PIPE, "stderr": errors} | options
        with subprocess.Popen(
            map(str, arguments), cwd=home, env=environment, text=True, **streams
        ) as process:
            yield process
        # `check` ends with 3 if it finds violations, and a server is ended by a signal.
        if process.returncode not in (0, 3, 128 + signal.SIGTERM):
            errors.seek(0)
            sys.exit(f"This failed: {arguments}\n{errors.read()}")


def seconds_of(arguments: list[object]) -> float:
    start = time.perf_counter()
    with fresh_process(arguments) as process:
        process.communicate()
        return time.perf_counter() - start


def by_command(feature: Feature, folder: Path) -> Times:
    return {("cold", size): seconds_of([*COMMAND, *feature.command(Job(folder, size))]) for size in SIZES}


def in_python(feature: Feature, folder: Path, way: str) -> Times:
    times = {}
    for first, second in SIZES, SIZES[::-1]:
        start = time.perf_counter()
        with fresh_process(
            [sys.executable, __file__, "--work", feature.name, way, folder, first, second]
        ) as p:
            p.stdout.readline()
            times["cold", first] = time.perf_counter() - start
            times["warm", second] = float(p.stdout.readline() or "nan")
    return times


def work(name: str, way: str, folder: str, *sizes: str) -> None:
    """The other end of `in_python`."""
    for size in sizes:
        start = time.perf_counter()
        getattr(FEATURES[name], way)(Job(Path(folder), size))
        print(time.perf_counter() - start, flush=True)


def by_http(feature: Feature, folder: Path) -> Times:
    import requests

    times = {}
    for sizes in SIZES, SIZES[::-1]:
        start, serve = time.perf_counter(), ["serve", "-b", Job(folder, "large").build, "--port", 0]
        with (
            fresh_process([*COMMAND, *serve], stderr=subprocess.PIPE) as server,
            requests.Session() as client,
        ):
            try:
                address, client.trust_env = re.search(r"http://\S+", server.stderr.readline())[0], False
                for state, size in zip(("cold", "warm"), sizes, strict=True):
                    for route, values in feature.http(Job(folder, size)):
                        verb, place = ("POST", "json") if route == "score" else ("GET", "params")
                        reply = client.request(verb, f"{address}api/{route}", **{place: values})
                        # A question that is not understood counts, as it does in the other ways.
                        if reply.status_code != 400:
                            reply.raise_for_status()
                    times[state, size], start = time.perf_counter() - start, time.perf_counter()
            finally:
                server.terminate()
    return times


def row(label: str, times: Times, peer: Times) -> str:
    def cell(key: tuple[str, str]) -> str:
        if key not in times:
            return ""
        return f"{times[key]:.{1 if times[key] > 1 else 3}f}" + (
            f" ({peer[key] / times[key]:.1f}×)" if key in peer else ""
        )

    cells = (cell((state, size)) for size in SIZES for state in ("cold", "warm"))
    return f"| {label} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("news", type=Path)
    parser.add_argument("features", nargs="*", help=f"by default all: {', '.join(FEATURES)}")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the inputs for another run")
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.features) - set(FEATURES):
        parser.error(f"There is no feature {json.dumps(min(unknown))}.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = prepare(options.news, (options.keep or Path(scratch)).resolve(), options.seed)
        yardstick = min(seconds_of([sys.executable, "-c", "import sentence_transformers"]) for _ in "12")
        print(f"Importing sentence-transformers takes {yardstick:.1f} s.\n")
        print("Seconds, and times the speed of the peer.\n")
        print("| Feature: small, large | Through | Small, cold | Small, warm | Large, cold | Large, warm |")
        print("|---" * 6 + "|")
        for feature in (FEATURES[name] for name in options.features or FEATURES):
            peer = in_python(feature, folder, "peer") if feature.peer and not options.no_peers else {}
            ways = {
                "command": feature.command and by_command(feature, folder),
                "Python": feature.python and in_python(feature, folder, "python"),
                "HTTP": feature.http and by_http(feature, folder),
            }
            label = f"`{feature.name}`: {feature.sizes}"
            for way, times in ways.items():
                if times:
                    print(row(f"{label} | {way}", times, peer), flush=True)
                    label = ""


if __name__ == "__main__":
    work(*sys.argv[2:]) if sys.argv[1:2] == ["--work"] else main()
