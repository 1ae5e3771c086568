"""The progress bar of the long commands."""

import contextlib
import datetime
import sys
from collections.abc import Iterator

from ..pipeline.progress import OnProgress, Progress
from .output import console


@contextlib.contextmanager
def progress_bar(wanted: bool = True) -> Iterator[OnProgress | None]:
    """A bar for the current stage, with the time left, if stderr is a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    from rich import progress

    columns = (*progress.Progress.get_default_columns()[:3], progress.TimeElapsedColumn())
    left = progress.TextColumn("{task.fields[left]}")
    bar = progress.Progress(
        *columns, left, console=console(stderr=True), transient=True, redirect_stdout=False
    )
    current: tuple[str, int] | None = None
    finish = 0.0

    def show(state: Progress) -> None:
        nonlocal current, finish
        if current is None or current[0] != state.stage:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(state.stage, total=state.total, left="")
            bar.start()
        task = bar.tasks[0]
        elapsed, remaining = task.elapsed or 0.0, ""
        if state.done and state.total:
            # Pieces finish seconds apart, so estimate when one does, and count down in between.
            finish = finish if current == state[:2] else elapsed * state.total / state.done
            remaining = f"about {datetime.timedelta(seconds=round(max(finish - elapsed, 0)))} left"
        current = state[:2]
        bar.update(task.id, completed=state.done, left=remaining)

    try:
        yield show
    finally:
        bar.stop()
