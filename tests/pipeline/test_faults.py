"""Builds that are killed, interrupted or out of space, with real signals and limits."""

import contextlib
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

from postulate.common import BuildError
from postulate.pipeline import Build, Extractor
from postulate.pipeline.build import build
from postulate.pipeline.manifest import WORK


def start(*arguments, limit=None):
    def prepare():
        # A shell has its background jobs ignore Ctrl-C.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if limit:
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    command = [sys.executable, "-m", "postulate.cli", "build", "--workers", "2", *map(str, arguments)]
    # Under the limit, Python would leave truncated bytecode in the installation.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return psutil.Popen(command, start_new_session=True, preexec_fn=prepare, env=environment, **pipes)


def wait_for(process, folder, pattern, count):
    """Until the run has made that many such files. They are counted, since time would differ by machine."""
    while process.poll() is None:
        with contextlib.suppress(OSError):
            if len(list(folder.glob(pattern))) >= count:
                return
        time.sleep(0.002)


def finished_shards(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.glob(f"{WORK}/**/kept/*/triples/*.parquet")}


def were_kept(shards, folder):
    return set(shards.values()) <= {path.stat().st_mtime_ns for path in folder.glob("triples/*")}


SHARD = f"{WORK}/scratch/kept/*/triples/*.parquet"


@pytest.mark.parametrize(("seed", "cache"), [(1, ["--no-cache"]), (2, [])])
def test_the_same_command_resumes_after_kills(
    invented_news, plain_build, tmp_path, fresh_cache, contents, seed, cache
):
    out, chance = tmp_path / "out", random.Random(seed)
    moments = [
        (f"{WORK}/scratch/runs/*/*/*.parquet", chance.randint(1, 9)),
        (SHARD, chance.randint(1, 9)),
        (f"{WORK}/scratch/kept/*/[cs][oc]*/*.parquet", chance.randint(1, 3)),
        ("articles/*", chance.randint(1, 9)),
    ]
    finished = {}
    for pattern, count in moments:
        with start(invented_news, "-o", out, *cache) as process:
            wait_for(process, out, pattern, count)
            with contextlib.suppress(ProcessLookupError):
                chance.choice([os.kill, os.killpg])(process.pid, signal.SIGKILL)
            # The workers hold these pipes too, so they close only when every process has ended.
            process.communicate(timeout=60)
        finished = finished_shards(out) | finished
    build(invented_news, out, cache=not cache)
    assert contents(out) == contents(plain_build.path)
    assert finished and (were_kept(finished, out) or process.returncode == 0)


def test_ctrl_c_keeps_work_that_changed_inputs_cannot_misuse(invented_news, plain_build, tmp_path, contents):
    news, out = shutil.copytree(invented_news, tmp_path / "news"), tmp_path / "out"
    with start(news, "-o", out, "--no-cache", "--set", "measure=lin") as process:
        wait_for(process, out, f"{WORK}/scratch/kept/*/counts/*.parquet", 1)
        workers = process.children()
        with pytest.raises(BuildError, match="Another build"):
            build(news, out)
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert (process.returncode, errors.strip()) == (130, "")
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)
    finished = finished_shards(out)

    # The same size and time, as after an edit that a check of those would miss.
    before = (news / "a.jsonl").stat()
    (news / "a.jsonl").write_text((news / "a.jsonl").read_text().replace("bought", "rented", 9))
    os.utime(news / "a.jsonl", ns=(before.st_atime_ns, before.st_mtime_ns))
    resumed = build(news, out, cache=False, workers=1)
    assert were_kept(dict(sorted(finished.items())[1:]), out) and len(finished) > 8
    assert resumed.triples().to_table()["predicate"].to_pylist().count("rent") == 9
    assert contents(out) == contents(build(news, tmp_path / "fresh").path)


def test_a_killed_worker_is_replaced(invented_news, plain_build, tmp_path, contents):
    out = tmp_path / "out"
    with start(invented_news, "-o", out, "--no-cache") as process:
        wait_for(process, out, SHARD, 3)
        finished = finished_shards(out)
        process.children()[0].kill()
        _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (0, "")
    assert contents(out) == contents(plain_build.path) and were_kept(finished, out)


def test_workers_that_keep_dying_end_in_an_error(invented_news, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(BuildError, match=r"After 3 attempts.*died \(exit status 1\)"):
        build(invented_news, tmp_path / "out", cache=False, workers=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("limit", "who"), [(1000, "build cannot be written"), (6000, "worker could not use")]
)
def test_no_room_is_reported_and_the_earlier_build_stays(plain_build, tmp_path, contents, limit, who):
    out = shutil.copytree(plain_build.path, tmp_path / "out")
    (tmp_path / "new.txt").write_text("Ada Lind sold a farm.")
    with start(tmp_path / "new.txt", "-o", out, "--replace", "--no-cache", limit=limit) as process:
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 1 and errors.count("\n") == 1
    assert who in errors and "File too large" in errors and "free space" in errors
    Build.open(out).verify()
    assert contents(out) == contents(plain_build.path)


def test_a_local_worker_with_other_rules_stops_the_build(invented_news, tmp_path, fresh_cache, monkeypatch):
    monkeypatch.setattr(Extractor, "fingerprint", "rules-before-an-upgrade")
    with pytest.raises(BuildError, match="another version"):
        build(invented_news, tmp_path / "out", workers=1)
    assert not (fresh_cache / "triples").exists()
