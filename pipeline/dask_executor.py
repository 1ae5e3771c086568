"""Beam's DaskRunner, with what it leaves to its user.

Beam does not know the runner by its short name. Given no scheduler, it starts a cluster for every pipeline,
with a dashboard, and it never closes its client. It puts 128 elements in one partition. It waits for good
when a cluster has no workers, or when a scheduler file is missing.
"""

import contextlib
import logging
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import dask.config
import distributed
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.dask.dask_runner import DaskOptions, DaskRunner

from ..common import BuildError, InputError
from .executor import Executor, Watch, as_our_error
from .tasks import Task
from .workers import LOOPBACK, Workers

_CONNECT_SECONDS = 5
_SECONDS_WITHOUT_WORKERS = 40
_SECONDS_TO_ANSWER = 40
_POLL_SECONDS = 0.1


class DaskExecutor(Executor):
    """Uses the scheduler that is named, or else starts one on loopback, for the processes of the pool."""

    def __init__(self, flags: Sequence[str], pool: Workers, scratch: Path) -> None:
        super().__init__(flags, pool, scratch)
        options: Any = PipelineOptions(list(flags)).view_as(DaskOptions)
        address, file = options.address, options.scheduler_file
        if file and not Path(file).is_file():
            raise InputError(f"There is no scheduler file {file}. Start the Dask scheduler first.")
        address = address or (None if file else dask.config.get("scheduler-address", None))
        self.is_local = not (address or file)
        self._timeout = options.timeout if isinstance(options.timeout, int) else _CONNECT_SECONDS
        self._added = [f"--dask_connection_timeout={self._timeout}"]
        if not (options.npartitions or options.partition_size):
            self._added.append("--dask_partition_size=1")
        self._joined: list[object] = []
        with contextlib.ExitStack() as stack:
            # Dask logs, with tracebacks, every fault that is reported here.
            logger = logging.getLogger("distributed")
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
            if self.is_local:
                address = stack.enter_context(self._local_cluster()).scheduler_address
                self._added.append(f"--dask_client_address={address}")
            self._name = address or file
            try:
                self._client: Any = stack.enter_context(
                    distributed.Client(
                        address, timeout=self._timeout, scheduler_file=file, set_as_default=False
                    )
                )
            except (OSError, ValueError) as error:
                raise InputError(
                    f"The Dask scheduler at {self._name} cannot be reached ({error}). Check the address and "
                    "that it is running, or allow more seconds with --dask_connection_timeout."
                ) from error
            self._resources = stack.pop_all()

    def close(self) -> None:
        super().close()
        self._resources.close()

    def _local_cluster(self) -> Any:
        # The scheduler has an HTTP port even without a dashboard, by default on every interface.
        return distributed.LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            protocol="tcp://",
            dashboard_address=f"{LOOPBACK}:0",
            silence_logs=logging.CRITICAL,
            scheduler_kwargs={"dashboard": False},
        )

    def _run(self, tasks: list[Task], watch: Watch) -> None:
        if self.is_local:
            self._pool.start(self._workers)
            if self._joined != self._pool.processes:
                self._pool.join_dask(self._name, str(self._scratch))
                self._joined = list(self._pool.processes)
        try:
            result: Any = self._pipeline(tasks, [*self._flags, *self._added], DaskRunner()).run()
        except OSError as error:
            raise self._lost() from error
        with contextlib.closing(result.client):
            self._wait(result.futures, watch)
            try:
                result.wait_until_finish()
            except distributed.KilledWorker as error:
                raise BuildError(
                    "Several Dask workers died on the same task. If they ran out of memory, give each more."
                ) from error
            except Exception as error:
                self._has_workers()
                raise as_our_error(error) from error.__cause__

    def _wait(self, futures: Sequence[Any], watch: Watch) -> None:
        last_seen = time.monotonic()
        while not all(future.done() for future in futures):
            self._pool.check()
            watch()
            if self._has_workers():
                last_seen = time.monotonic()
            elif time.monotonic() - last_seen > _SECONDS_WITHOUT_WORKERS:
                raise BuildError(
                    f"The Dask scheduler at {self._name} has had no workers for {_SECONDS_WITHOUT_WORKERS} "
                    "seconds. Start some, and run this again."
                )
            time.sleep(_POLL_SECONDS)

    def _has_workers(self) -> bool:
        try:
            return bool(self._client.nthreads(callback_timeout=_SECONDS_TO_ANSWER))
        except Exception as error:
            raise self._lost() from error

    def _lost(self) -> BuildError:
        return BuildError(f"The Dask scheduler at {self._name} has gone. Start it, and run this again.")
