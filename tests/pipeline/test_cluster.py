"""Other runners and file systems: a real Dask scheduler and workers on loopback, and a bucket of our own."""

import contextlib
import ipaddress
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import quote

import psutil
import pytest

from postulate.common import BuildError, InputError
from postulate.pipeline import dask_executor
from postulate.pipeline.build import build

DASK = ["--runner", "DaskRunner"]
PLUGIN = "--beam_plugin=bucket_file_system"
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def bucket(tmp_path, monkeypatch):
    (tmp_path / "bucket").mkdir()
    monkeypatch.setenv("BUCKET", str(tmp_path / "bucket"))
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=os.pathsep)
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return tmp_path / "bucket"


@pytest.fixture
def cluster(tmp_path, bucket):
    """Starts a scheduler and some workers in another working directory, and gives Beam's flags for them."""
    processes, file = [], tmp_path / "scheduler.json"

    def dask(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *ON_LOOPBACK, "--scheduler-file", file]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
        processes.append(subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL))

    def start(workers):
        dask("scheduler", "--port", "0")
        while not (file.exists() and file.stat().st_size):
            assert processes[0].poll() is None
            time.sleep(0.05)
        for _ in range(workers):
            dask("worker", "--nthreads", "2", "--no-nanny")
        return [*DASK, f"--dask_scheduler_file={file}"]

    start.processes = processes
    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_a_cluster_with_a_bucket_gives_the_same_build_though_a_worker_dies(
    invented_news, plain_build, tmp_path, cluster, bucket, contents
):
    flags, out = [*cluster(2), PLUGIN], tmp_path / "out"
    options = {"cache": False, "work": "bucket://work", "beam_options": flags}
    build(invented_news / "b.jsonl", out, **options)
    seen = set()

    def kill_a_worker(state):
        if state.stage == "Extracting":
            cluster.processes[1].kill()
            seen.update(path.name for path in bucket.iterdir())

    build(invented_news / "a.jsonl", out, add=True, progress=kill_a_worker, **options)
    assert contents(out) == contents(plain_build.path)
    assert any("stored-triples" in name for name in seen) and not list(bucket.iterdir())

    (tmp_path / "bad.jsonl").write_text('{"story": "It rained."}')
    with pytest.raises(InputError, match="--text-field"):
        build(tmp_path / "bad.jsonl", tmp_path / "bad", **options)


def listening(processes):
    found = set()
    for process in processes:
        with contextlib.suppress(psutil.Error):
            found |= {each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN}
    return found


def test_with_no_scheduler_dask_runs_on_loopback_and_leaves_nothing(
    invented_news, plain_build, tmp_path, contents, capfd
):
    me, addresses, killed = psutil.Process(), set(), []
    before, others = listening([me]), set(me.children())

    def watch(state):
        workers = list(set(me.children()) - others)
        addresses.update(listening([me, *workers]) - before)
        if state.stage == "Scoring" and not killed:
            killed.append(workers[0].kill())

    build(invented_news, tmp_path / "out", workers=2, cache=False, beam_options=DASK, progress=watch)
    assert contents(tmp_path / "out") == contents(plain_build.path)
    assert len(addresses) >= 4 and all(ipaddress.ip_address(each.ip).is_loopback for each in addresses)
    assert (listening([me]), set(me.children())) == (before, others)
    assert capfd.readouterr() == ("", "")


def test_a_scheduler_that_is_not_there_is_named(invented_news, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        flags = [*DASK, f"--dask_client_address={address}", "--dask_connection_timeout=1"]
        with pytest.raises(InputError, match=f"{address} cannot be reached"):
            build(invented_news, tmp_path / "out", beam_options=flags)
    with pytest.raises(InputError, match="no scheduler file"):
        build(invented_news, tmp_path / "out", beam_options=[*DASK, f"--dask_scheduler_file={tmp_path}/none"])
    assert not list(tmp_path.iterdir())


def test_a_cluster_with_no_workers_or_a_dead_scheduler_is_no_hang(
    invented_news, tmp_path, cluster, monkeypatch
):
    flags = [*cluster(0), "--dask_connection_timeout=5"]
    with monkeypatch.context() as patch, pytest.raises(BuildError, match="has had no workers"):
        patch.setattr(dask_executor, "_SECONDS_WITHOUT_WORKERS", 1)
        build(invented_news, tmp_path / "out", beam_options=flags)
    looks = []

    def kill_the_scheduler(_):
        looks.append(cluster.processes[0].kill() if len(looks) == 3 else None)

    with pytest.raises(BuildError, match="has gone"):
        build(invented_news, tmp_path / "out", beam_options=flags, progress=kill_the_scheduler)


@pytest.mark.parametrize("runner", ["FnApiRunner", "BundleBasedDirectRunner"])
def test_inputs_and_the_temp_location_may_be_in_a_bucket(
    invented_news, plain_build, tmp_path, bucket, runner
):
    for path in invented_news.iterdir():
        (bucket / quote(f"bucket://news/{path.name}", safe="")).write_bytes(path.read_bytes())
    flags = [f"--runner={runner}", PLUGIN, "--temp_location=bucket://temp"]

    def stop(state):
        if state.stage == "Counting":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build("bucket://news/*.jsonl", tmp_path / "out", cache=False, beam_options=flags, progress=stop)
    states = []
    built = build("bucket://news/", tmp_path / "out", cache=False, beam_options=flags, progress=states.append)
    assert all(state.done == state.total for state in states if state.stage == "Extracting")
    assert built.manifest["graph"] == plain_build.manifest["graph"]
    assert built.triples().to_table() == plain_build.triples().to_table()
    assert len(list(bucket.iterdir())) == 2
