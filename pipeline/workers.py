"""Local worker processes that serve one Beam pipeline after another.

A new process spends seconds on importing Beam and loading a parser, so the stages of a build share theirs.
Beam is not imported here: the workers start up while the driver imports it.
"""

import contextlib
import importlib
import json
import logging
import os
import queue
import signal
import subprocess
import sys
import threading

from ..common import BuildError

LOOPBACK = "127.0.0.1"

# Ctrl-C reaches every process of a terminal. Only the driver acts on it, and stops the workers.
_PROGRAM = f"import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); import {__name__} as w; w.serve()"
_THREAD_COUNTS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "BLIS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def import_beam() -> None:
    """Import Beam without its warning about BigQuery, which would also set up the root logger."""
    root, silence = logging.getLogger(), logging.NullHandler()
    root.addHandler(silence)
    try:
        importlib.import_module("apache_beam")
    finally:
        root.removeHandler(silence)


class WorkerDiedError(BuildError):
    """A local worker ended without a word, so its tasks are worth another attempt."""


class Workers:
    """A pool of processes. None outlives the driver, however the driver ends."""

    def __init__(self) -> None:
        self.processes: list[subprocess.Popen[bytes]] = []

    def start(self, count: int) -> None:
        """Start processes until there are `count`."""
        environment = {
            **os.environ,
            **dict.fromkeys(_THREAD_COUNTS, "1"),
            # Workers find the modules that the driver finds, a user's own included, and no others.
            "PYTHONPATH": os.pathsep.join(folder or os.curdir for folder in sys.path),
            # gRPC would send even loopback traffic through $http_proxy.
            "no_grpc_proxy": "127.0.0.1,localhost",
            "GRPC_VERBOSITY": "NONE",
        }
        while len(self.processes) < count:
            command = [sys.executable, "-P", "-c", _PROGRAM]
            self.processes.append(subprocess.Popen(command, stdin=subprocess.PIPE, env=environment))

    def assign(self, index: int, job: dict[str, str]) -> None:
        """Have a process serve one pipeline. `job` is the environment that Beam's worker would be given."""
        self.start(index + 1)
        pipe = self.processes[index].stdin
        assert pipe is not None
        # A worker that has died is reported by `check`.
        with contextlib.suppress(OSError):
            pipe.write(json.dumps(job).encode() + b"\n")
            pipe.flush()

    def warm(self, parser: str | None) -> None:
        """Have each process load a parser, or else the code that scores, before its next job."""
        for index in range(len(self.processes)):
            self.assign(index, {"parser": parser or ""})

    def join_dask(self, scheduler: str, folder: str) -> None:
        """Make each process a worker of a Dask scheduler, for the rest of its life."""
        for index in range(len(self.processes)):
            self.assign(index, {"scheduler": scheduler, "folder": folder})

    def check(self) -> None:
        """Raise if a process has ended."""
        for process in self.processes:
            if (status := process.poll()) is not None:
                how = (
                    f"signal {-status}, {signal.strsignal(-status)}"
                    if status < 0
                    else f"exit status {status}"
                )
                raise WorkerDiedError(
                    f"A worker process died ({how}). If the machine ran out of memory, use fewer --workers."
                )

    def stop(self) -> None:
        """End every process now. They hold nothing that needs saving."""
        processes, self.processes = self.processes, []
        for process in processes:
            process.kill()
        for process in processes:
            with contextlib.suppress(OSError):
                process.communicate()


def serve() -> None:
    """A worker's main program: serve the pipelines that arrive on stdin, and end when it closes."""
    jobs: queue.SimpleQueue[dict[str, str]] = queue.SimpleQueue()

    def listen() -> None:
        for line in os.fdopen(os.dup(0), "rb"):
            jobs.put(json.loads(line))
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    # Beam logs and prints every error with its traceback, besides sending it to the driver, which reports it.
    handler = logging.StreamHandler()
    handler.setLevel(logging.WARNING)
    handler.addFilter(lambda record: "apache_beam" not in record.pathname)
    logging.getLogger().addHandler(handler)
    threading.excepthook = lambda _: None
    import_beam()

    import grpc
    from apache_beam.runners.worker import sdk_worker
    from apache_beam.runners.worker.sdk_worker_main import create_harness

    sdk_worker.print = lambda *_, **__: None  # pyright: ignore[reportAttributeAccessIssue]
    while True:
        job = jobs.get()
        if "parser" in job:
            _warm(job["parser"])
        elif "scheduler" in job:
            import asyncio

            asyncio.run(_serve_dask(job["scheduler"], job["folder"]))
            os._exit(1)
        else:
            _, harness, _ = create_harness(job)  # pyright: ignore[reportGeneralTypeIssues]
            try:
                harness.run()
            except grpc.RpcError:
                os._exit(1)
            sys.stdout.flush()


def _warm(parser: str) -> None:
    # The first task meets the same error, and can report it.
    with contextlib.suppress(Exception):
        if parser:
            from .extraction import Extractor
            from .spacy_import import allow_spacy_without_torch

            allow_spacy_without_torch()
            Extractor(parser).warm()
        else:
            importlib.import_module("..eg.scoring", __package__)


async def _serve_dask(scheduler: str, folder: str) -> None:
    from distributed import Worker

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    # Without a dashboard, a worker still has an HTTP port.
    ports = {"host": LOOPBACK, "dashboard": False, "dashboard_address": f"{LOOPBACK}:0"}
    async with Worker(scheduler, nthreads=1, memory_limit=0, local_directory=folder, **ports) as worker:
        await worker.finished()
