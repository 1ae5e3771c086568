"""Saving a file or a folder so that it appears whole or not at all."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ..common import InputError
from ..pipeline.manifest import is_build


def full_path(name: str | PathLike[str]) -> Path:
    """With `~` and links followed, so that a link is written through and not replaced."""
    return Path(os.path.realpath(os.path.expanduser(name)))  # noqa: PTH111 (it leaves an unknown ~user be)


def require_writable(name: str | PathLike[str]) -> None:
    """Refuse a place before the work that would fill it is done."""
    with _writing(name):
        path = full_path(name)
        if any(map(is_build, (path, *path.parents))):
            raise InputError(f"{name} is in a build, which holds only its own files. Choose another place.")
        above = next((each for each in path.parents if each.exists()), path)
        if not (above.is_dir() and os.access(above, os.W_OK)):
            raise OSError(f"{above} is not a folder that you can write to")


def require_vacant(name: str | PathLike[str]) -> None:
    """As `require_writable`, for a folder that must be new or empty."""
    with _writing(name):
        path = full_path(name)
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{name} exists, and is never replaced. Name a new or empty folder.")
        if path == Path.cwd() or path.is_mount():
            raise InputError(f"{name} is the current folder or a mount point. Name a new folder inside it.")
    require_writable(name)


@contextlib.contextmanager
def drafted(name: str | PathLike[str], *errors: type[Exception]) -> Iterator[Path]:
    """Where to make the file or folder. If all goes well, it then takes the place of `name`.

    Args:
        errors: What a failure to write may raise, besides `OSError`.
    """
    with _writing(name, *errors):
        path = full_path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as scratch:
            yield (draft := Path(scratch, "draft"))
            if path.is_dir():
                path.rmdir()
            draft.replace(path)


@contextlib.contextmanager
def new_folder(name: str | PathLike[str], *errors: type[Exception]) -> Iterator[Path]:
    """An empty folder to fill, as a draft of `name`, which must be vacant."""
    require_vacant(name)
    with drafted(name, *errors) as draft:
        draft.mkdir()
        yield draft


@contextlib.contextmanager
def _writing(name: str | PathLike[str], *errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (OSError, *errors) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name} cannot be written: {cause}. Choose another place.") from error
