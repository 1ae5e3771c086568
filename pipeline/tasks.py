"""A piece of a stage's work, and what a worker does with one on any runner."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions, SetupOptions


@dataclass(frozen=True)
class Task:
    """A call whose last act is to create the file `target`, so that the file says whether it is done."""

    target: str
    call: Callable[[], object]


def run_task(task: Task, flags: tuple[str, ...]) -> None:
    use_file_systems(flags)
    task.call()


def take_tasks(_worker: int, tasks: Sequence[Task], claims: str, flags: tuple[str, ...]) -> Iterator[str]:
    """Do each task that no other process has claimed in the local folder `claims`.

    Beam's local runner deals out elements once, so the worker with the lighter share would sit idle.
    """
    for number, task in enumerate(tasks):
        try:
            Path(claims, str(number)).touch(exist_ok=False)
        except FileExistsError:
            continue
        run_task(task, flags)
        yield task.target


@functools.lru_cache(maxsize=1)
def use_file_systems(flags: tuple[str, ...]) -> None:
    """Import the plugins and pass on the options of file systems. DaskRunner does neither."""
    options = PipelineOptions(list(flags))
    if plugins := options.view_as(SetupOptions).beam_plugins:
        from apache_beam.runners.worker.sdk_worker_main import _import_beam_plugins

        _import_beam_plugins(plugins)
    FileSystems.set_options(options)
