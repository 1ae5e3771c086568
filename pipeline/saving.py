"""Writing a user's file or folder whole or not at all, and saying why that failed."""

import contextlib
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..common import BuildError, InputError
from .manifest import is_build


def full_path(name: str | os.PathLike[str]) -> Path:
    """With `~` and links followed, so that a link is written through and not replaced."""
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (it leaves an unknown ~user be)


def require_outside_builds(name: str | os.PathLike[str]) -> None:
    path = full_path(name)
    if build := next(filter(is_build, (path, *path.parents)), None):
        raise InputError(f"{build} is a build, and nothing else is kept in a build. Choose another place.")


def require_replaceable(name: str | os.PathLike[str]) -> None:
    """Of an empty folder. A shell would be left in one that is gone, and a mount point cannot be removed."""
    path = full_path(name)
    if path == Path.cwd() or path.is_mount():
        raise InputError(f"{name} is the current folder or a mount point. Name a new folder inside it.")


@contextlib.contextmanager
def draft_of(name: str | os.PathLike[str]) -> Iterator[Path]:
    """Where to make a file or folder. If all goes well, it then takes the place of `name`."""
    path = full_path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
        yield (draft := Path(scratch, "draft"))
        if draft.is_dir() and path.is_dir():
            path.rmdir()
        draft.replace(path)


@contextlib.contextmanager
def reporting_disk_errors(what: str, but: Sequence[OSError] = ()) -> Iterator[None]:
    """`but` holds the errors that are the caller's own, such as a closed pipe."""
    try:
        yield
    except OSError as error:
        if error in but:
            raise
        raise BuildError(
            f"{what}: {error.strerror or error}. Check the free space and permissions, and run this again."
        ) from error
