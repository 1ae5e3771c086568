"""Running a stage's tasks as one Beam pipeline, on the runner that Beam's flags name."""

import contextlib
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

import apache_beam as beam
from apache_beam.options.pipeline_options import PipelineOptions, StandardOptions
from apache_beam.runners.runner import PipelineState, create_runner

from ..common import BuildError, InputError, PostulateError
from .beam_flags import import_dask_runner
from .files import existing
from .runner import LocalRunner
from .tasks import Task, run_task, take_tasks, use_file_systems
from .workers import WorkerDiedError, Workers

Watch = Callable[[], None]

# DirectRunner would download Prism, or else fall back on FnApiRunner as it comes.
_LOCAL_RUNNERS = ("", "fnapi", "direct", "switchingdirect")
_SECONDS_BETWEEN_LOOKS = 0.25
_ATTEMPTS = 3


class Executor:
    """Runs tasks on any of Beam's runners.

    Args:
        pool: Local worker processes, which may be starting already. The caller stops them.
        scratch: A local folder.

    Attributes:
        is_local: Whether the workers are the processes of the pool.
    """

    is_local = False

    def __init__(self, flags: Sequence[str], pool: Workers, scratch: Path) -> None:
        self._flags, self._pool, self._scratch = tuple(flags), pool, scratch
        self._workers = 1
        use_file_systems(self._flags)

    @property
    def is_default(self) -> bool:
        """Whether the user has left it to us how the tasks are run."""
        return not self._flags

    def start(self, workers: int) -> None:
        """Start this many local workers, if any are used. With 0, this process does the tasks itself."""
        self._workers = workers
        if self.is_local and workers:
            self._pool.start(workers)
        else:
            self._pool.stop()

    def warm(self, parser: str | None) -> None:
        """Have the local workers load this parser now, or with none, the code that scores."""
        self._pool.warm(parser)

    def close(self) -> None:
        self._pool.stop()

    def run(self, tasks: Sequence[Task], on_look: Callable[[set[str]], None]) -> None:
        """Do the tasks that are not done yet. `on_look` gets the finished targets a few times a second."""
        targets, next_look = [task.target for task in tasks], 0.0

        def look() -> list[Task]:
            on_look(finished := existing(targets))
            return [task for task in tasks if task.target not in finished]

        def look_now_and_then() -> None:
            nonlocal next_look
            if (start := time.monotonic()) >= next_look:
                look()
                # Listing a great many shards must not take a core from the workers.
                next_look = start + max(_SECONDS_BETWEEN_LOOKS, 20 * (time.monotonic() - start))

        pending, fruitless = look(), 0
        while pending:
            try:
                self._run(pending, look_now_and_then)
            except WorkerDiedError as error:
                self._pool.stop()
                before, pending = len(pending), look()
                fruitless = fruitless + 1 if len(pending) == before else 0
                if fruitless == _ATTEMPTS:
                    raise BuildError(f"After {_ATTEMPTS} attempts: {error}") from error
                continue
            if pending := look():
                raise BuildError(
                    f"The workers finished, but {pending[0].target} is not there. "
                    "Give --work a folder that they share with this machine."
                )

    def _run(self, tasks: list[Task], watch: Watch) -> None:
        pipeline = self._pipeline(tasks, self._flags)
        started: Future[Any] = Future()
        ended: Future[str] = Future()

        # Some runners block in `run`, and some in `wait_until_finish`.
        def run_to_the_end() -> None:
            try:
                started.set_result(pipeline.run())
                ended.set_result(started.result().wait_until_finish())
            except Exception as error:
                ended.set_exception(error)

        threading.Thread(target=run_to_the_end, daemon=True).start()
        try:
            while not wait([ended], _SECONDS_BETWEEN_LOOKS).done:
                watch()
        except BaseException:
            with contextlib.suppress(Exception):
                started.result(timeout=0).cancel()
            raise
        if error := ended.exception():
            raise as_our_error(error)
        if ended.result() in (PipelineState.FAILED, PipelineState.CANCELLED):
            raise BuildError(f"The runner's job ended as {ended.result()}. Its logs have the cause.")

    def _pipeline(self, tasks: list[Task], flags: Sequence[str], runner: Any = None) -> beam.Pipeline:
        """A straight line whose results are files, because some runners get anything more wrong."""
        try:
            pipeline = beam.Pipeline(runner, PipelineOptions(list(flags)))
        except ValueError as error:
            raise InputError(f"Beam cannot use these options: {error}") from error
        _ = pipeline | beam.Create(tasks).with_output_types(Any) | beam.Map(run_task, self._flags)
        return pipeline


class LocalExecutor(Executor):
    is_local = True

    def _run(self, tasks: list[Task], watch: Watch) -> None:
        if not self._workers:
            for task in tasks:
                task.call()
                watch()
            return
        runner = LocalRunner(min(self._workers, len(tasks)), pool=self._pool)
        runner.watch = watch
        with tempfile.TemporaryDirectory(dir=self._scratch) as claims:
            pipeline = beam.Pipeline(runner, PipelineOptions(list(self._flags)))
            workers = pipeline | beam.Create(range(runner.workers))
            _ = workers | beam.FlatMap(take_tasks, tasks, claims, self._flags)
            pipeline.run().wait_until_finish()


def executor_for(flags: Sequence[str], pool: Workers, scratch: Path) -> Executor:
    runner = PipelineOptions(list(flags)).view_as(StandardOptions).runner or ""
    kind = runner.rpartition(".")[2].lower().removesuffix("runner")
    if kind == "dask":
        import_dask_runner()
        from .dask_executor import DaskExecutor

        return DaskExecutor(flags, pool, scratch)
    if any(flag.startswith("--dask_") for flag in flags):
        raise InputError("The --dask_ options do nothing without --runner DaskRunner. Add that.")
    if kind in _LOCAL_RUNNERS:
        return LocalExecutor(flags, pool, scratch)
    try:
        create_runner(runner)
    except (ValueError, ImportError) as error:
        raise InputError(f"Beam cannot use --runner {runner}: {error}") from error
    return Executor(flags, pool, scratch)


def as_our_error(error: BaseException) -> PostulateError:
    """What a remote worker or its runner raised, as an error for the user."""
    if isinstance(error, PostulateError):
        return error
    advice = " Every worker needs the inputs and the working folder, with free space." * isinstance(
        error, OSError
    )
    ours = BuildError(f"The runner failed: {type(error).__name__}: {error}.{advice}")
    ours.__cause__ = error
    return ours
