"""The local runner: where it listens, and how it ends when something goes wrong."""

import errno
import ipaddress
import os
import signal
import subprocess
import sys
import time
import uuid

import apache_beam as beam
import psutil
import pytest

from postulate.common import BuildError, InputError
from postulate.pipeline import LocalRunner


def run(runner, function):
    with beam.Pipeline(runner) as pipeline:
        pipeline | beam.Create(range(6)) | beam.Map(function)


def workers_of(process):
    return [
        child for child in process.children() if "postulate.pipeline.workers" in " ".join(child.cmdline())
    ]


def listening(processes):
    connections = (connection for process in processes for connection in process.net_connections("tcp"))
    return {connection.laddr for connection in connections if connection.status == psutil.CONN_LISTEN}


def test_workers_share_the_work_on_loopback_and_serve_several_pipelines(tmp_path, monkeypatch, server):
    monkeypatch.setenv("http_proxy", server.url)
    monkeypatch.delenv("no_proxy")
    monkeypatch.delenv("NO_PROXY")
    me, addresses = psutil.Process(), set()
    before = listening([me])

    def note(_):
        time.sleep(0.1)
        (tmp_path / f"{os.getpid()} {os.environ['OPENBLAS_NUM_THREADS']} {uuid.uuid4()}").touch()

    with LocalRunner(2) as runner:
        runner.watch = lambda: addresses.update(listening([me, *workers_of(me)]) - before)
        run(runner, note)
        run(runner, note)
    notes = [path.name.split() for path in tmp_path.iterdir()]
    pids = [pid for pid, _, _ in notes]
    assert [pids.count(pid) for pid in set(pids)] == [6, 6]
    assert {threads for _, threads, _ in notes} == {"1"}
    assert len(addresses) >= 4
    for address in (ipaddress.ip_address(address.ip) for address in addresses):
        assert (getattr(address, "ipv4_mapped", None) or address).is_loopback
    assert not workers_of(me)
    assert listening([me]) == before


@pytest.mark.parametrize(
    ("fault", "kind", "message"),
    [
        ("ours", InputError, r"^A reason,\nand advice\.$"),
        ("other", BuildError, "^A worker failed: ZeroDivisionError: division by zero$"),
        ("disk", BuildError, "could not use a file: No space left on device"),
        ("killed", BuildError, "worker process died.*signal 9"),
    ],
)
def test_a_fault_in_one_worker_stops_the_others(fault, kind, message, capfd):
    def work(number):
        if number % 2 == 0:
            time.sleep(3600)
        if fault == "ours":
            raise InputError("A reason,\nand advice.")
        if fault == "disk":
            raise OSError(errno.ENOSPC, "No space left on device")
        if fault == "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        return 1 / 0

    before = listening([psutil.Process()])
    with pytest.raises(kind, match=message):
        run(LocalRunner(2), work)
    assert not workers_of(psutil.Process())
    assert listening([psutil.Process()]) == before
    assert capfd.readouterr().err == ""


def test_a_worker_that_cannot_start_is_reported(monkeypatch):
    monkeypatch.setattr(sys, "executable", "false")
    with pytest.raises(BuildError, match=r"worker process died.*exit status 1"):
        run(LocalRunner(2), print)


SCRIPT = """
import time
from postulate.pipeline import LocalRunner
import apache_beam as beam

def work(_):
    print("working", flush=True)
    time.sleep(3600)

try:
    with beam.Pipeline(LocalRunner(2)) as pipeline:
        pipeline | beam.Create(range(2)) | beam.Map(work)
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize("ending", ["Ctrl-C", "kill"])
def test_no_worker_outlives_a_script_with_no_main_guard_and_no_path(tmp_path, ending):
    (tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen(
        [sys.executable, tmp_path / "script.py"],
        env=os.environ | {"PATH": ""},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell has its background jobs ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as script:
        assert script.stdout.readline().startswith(b"working")
        assert len(workers_of(psutil.Process(script.pid))) == 2
        os.killpg(script.pid, signal.SIGINT) if ending == "Ctrl-C" else script.kill()
        # The workers hold these pipes too, so they close only when every process has ended.
        _, errors = script.communicate(timeout=60)
    assert errors == b""
