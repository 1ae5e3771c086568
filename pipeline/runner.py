"""Beam's multi-process FnApiRunner, made fit for a user's own machine.

As it comes, that runner listens without credentials on every interface, starts its workers through a shell
and anew for each pipeline, hangs when one dies, and reports an error only when every worker has finished.
It has no options for any of this, so this module reaches into it. The tests of the runner show whether a
new version of Beam still allows that.
"""

import contextlib
import re
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Self

import grpc
from apache_beam.options.pipeline_options import DirectOptions, PipelineOptions
from apache_beam.portability import python_urns
from apache_beam.portability.api import beam_fn_api_pb2, endpoints_pb2
from apache_beam.runners.portability.fn_api_runner import fn_runner, worker_handlers
from google.protobuf import json_format, text_format

from ..common import BuildError, PostulateError, errors
from .workers import LOOPBACK, Workers, usable_cores

_POLL_SECONDS = 0.05
_WIND_DOWN_SECONDS = 10
_RAISED = re.compile(r"^([\w.]+): (.*) \[while running '", re.MULTILINE | re.DOTALL)


class LocalRunner(fn_runner.FnApiRunner):
    """Runs Beam pipelines in local worker processes, on loopback, with no download.

    Use it as `beam.Pipeline(runner=LocalRunner(2))`. Inside `with LocalRunner(2) as runner:`, several
    pipelines share the same processes and the models that those have loaded.

    Args:
        workers: The number of processes; by default one for each core.
        pool: Processes that are already starting. The caller stops them.

    Attributes:
        watch: Called several times a second while a pipeline runs. If it raises, the pipeline stops.
    """

    def __init__(self, workers: int | None = None, *, pool: Workers | None = None) -> None:
        super().__init__()
        self.workers = workers or usable_cores()
        self.watch: Callable[[], None] = lambda: None
        self._pool = pool or Workers()
        self._keep_pool = pool is not None

    def __enter__(self) -> Self:
        self._keep_pool = True
        return self

    def __exit__(self, *_: object) -> None:
        self._keep_pool = False
        self._pool.stop()

    def run_pipeline(self, pipeline: Any, options: PipelineOptions) -> fn_runner.RunnerResult:
        direct = options.view_as(DirectOptions)
        direct.direct_running_mode = "multi_processing"
        direct.direct_num_workers = self.workers
        run_in_beam = super().run_pipeline
        run = _Run(lambda: run_in_beam(pipeline, options), self._pool)
        try:
            self._pool.start(self.workers)
            run.start()
            while not run.finished.wait(_POLL_SECONDS):
                run.check()
                self.watch()
            run.check()
        except BaseException:
            run.abandon()
            raise
        finally:
            if not self._keep_pool:
                self._pool.stop()
        assert run.result is not None
        return run.result

    def run_via_runner_api(self, pipeline_proto: Any, options: PipelineOptions) -> fn_runner.RunnerResult:
        for environment in pipeline_proto.components.environments.values():
            if environment.urn == python_urns.SUBPROCESS_SDK:
                environment.urn = _PooledWorker.URN
        return super().run_via_runner_api(pipeline_proto, options)


class _Run(threading.Thread):
    """One pipeline. Beam waits in this thread, so that the caller's is free to notice what goes wrong."""

    def __init__(self, job: Callable[[], fn_runner.RunnerResult], pool: Workers) -> None:
        super().__init__(daemon=True)
        self.job, self.pool = job, pool
        self.handlers: list[_PooledWorker] = []
        self.finished = threading.Event()
        self.abandoned = False
        self.assigning = threading.Lock()
        self.result: fn_runner.RunnerResult | None = None
        self.error: Exception | None = None
        self.worker_traceback: str | None = None

    def run(self) -> None:
        try:
            self.result = self.job()
        except Exception as error:
            self.error = error
        finally:
            self.finished.set()

    def check(self) -> None:
        if self.worker_traceback:
            raise worker_error(self.worker_traceback) from RuntimeError(self.worker_traceback)
        self.pool.check()
        if self.error:
            raise self.error

    def abandon(self) -> None:
        """Stop the workers, and answer in their place until Beam has closed its servers."""
        with self.assigning:
            self.abandoned = True
            self.pool.stop()
        for _ in range(int(_WIND_DOWN_SECONDS / _POLL_SECONDS) if self.ident else 0):
            for handler in self.handlers:
                handler.fail_requests()
            if self.finished.wait(_POLL_SECONDS):
                return


def worker_error(traceback: str) -> PostulateError:
    """The error that a worker's traceback ends in: as it was raised, if it is one of ours."""
    raised = _RAISED.search(traceback.rpartition("Traceback (most recent call last):")[2])
    if raised is None:
        return BuildError(f"A worker failed: {traceback.strip().splitlines()[-1]}")
    kind, message = raised.groups()
    if kind.startswith("postulate."):
        return getattr(errors, kind.rpartition(".")[2], errors.InputError)(message)
    # Beam wraps an error that has a number, as those of the operating system do.
    if kind == "RuntimeError" and (system := re.fullmatch(r"\w+Error: \[Errno \d+\] (.*)", message)):
        return BuildError(
            f"A worker could not use a file: {system[1]}. "
            "Check the free space and permissions of the output folder and the cache."
        )
    return BuildError(f"A worker failed: {kind}: {message}")


class _PooledWorker(worker_handlers.GrpcWorkerHandler):
    """Beam's handle on one process of the pool, for one pipeline."""

    URN = "postulate:env:pooled_worker:v1"

    def __init__(self, _payload: bytes, state: Any, provision_info: Any, grpc_server: Any) -> None:
        super().__init__(state, provision_info, grpc_server)
        run = threading.current_thread()
        assert isinstance(run, _Run), "Beam made its servers in another thread, so they are not on loopback"
        self._run = run
        set_responses, set_data = self.control_conn.set_input, self.data_conn.set_inputs
        self.control_conn.set_input = lambda input: set_responses(self._noting_errors(_until_closed(input)))
        self.data_conn.set_inputs = lambda elements_iterator: set_data(_until_closed(elements_iterator))

    def host_from_worker(self) -> str:
        return LOOPBACK

    def start_worker(self) -> None:
        control = endpoints_pb2.ApiServiceDescriptor(url=self.control_address)
        job = {
            "WORKER_ID": self.worker_id,
            "CONTROL_API_SERVICE_DESCRIPTOR": text_format.MessageToString(control),
            "PIPELINE_OPTIONS": json_format.MessageToJson(
                self.provision_info.provision_info.pipeline_options
            ),
        }
        with self._run.assigning:
            if not self._run.abandoned:
                self._run.pool.assign(len(self._run.handlers), job)
            self._run.handlers.append(self)

    def stop_worker(self) -> None:
        """The process stays for the next pipeline."""

    def fail_requests(self) -> None:
        for future in list(self.control_conn._futures_by_id.values()):
            future.set(beam_fn_api_pb2.InstructionResponse(error="The pipeline was stopped."))

    def _noting_errors(self, responses: Iterable[Any]) -> Iterator[Any]:
        for response in responses:
            if response.error and not self._run.worker_traceback:
                self._run.worker_traceback = response.error
            yield response


def _until_closed(messages: Iterable[Any]) -> Iterator[Any]:
    """A worker's stream, ending quietly if the worker dies. Beam's threads would print a traceback."""
    with contextlib.suppress(grpc.RpcError):
        yield from messages


class _LoopbackGrpc:
    """Stands in for `grpc` where Beam makes its servers. Runners other than ours get what they always did."""

    def __getattr__(self, name: str) -> Any:
        return getattr(grpc, name)

    def server(self, *args: Any, **kwargs: Any) -> grpc.Server:
        server = grpc.server(*args, **kwargs)
        if isinstance(threading.current_thread(), _Run):
            bind = server.add_insecure_port
            server.add_insecure_port = lambda address: bind(f"{LOOPBACK}:{address.rpartition(':')[2]}")
        return server


worker_handlers.WorkerHandler.register_environment(_PooledWorker.URN, bytes)(_PooledWorker)
worker_handlers.grpc = _LoopbackGrpc()  # pyright: ignore[reportPrivateImportUsage]
