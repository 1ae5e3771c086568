"""Saving what took long to make: the place is checked before the work, and filled whole or not at all."""

import contextlib
import os
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from ..common import InputError
from ..pipeline.saving import draft_of, full_path, require_outside_builds, require_replaceable


def require_writable(name: str | PathLike[str]) -> None:
    """Refuse a place before the work that would fill it is done."""
    with _writing(name):
        require_outside_builds(name)
        path = full_path(name)
        above = next((each for each in path.parents if each.exists()), path)
        if not (above.is_dir() and os.access(above, os.W_OK)):
            raise OSError(f"{above} is not a folder that you can write to")


def require_vacant(name: str | PathLike[str]) -> None:
    """As `require_writable`, for a folder that must be new or empty."""
    with _writing(name):
        path = full_path(name)
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise InputError(f"{name} exists, and is never replaced. Name a new or empty folder.")
        require_replaceable(name)
    require_writable(name)


@contextlib.contextmanager
def drafted(name: str | PathLike[str], *errors: type[Exception]) -> Iterator[Path]:
    """As `draft_of`, but a failure to write is reported as the user's to mend.

    Args:
        errors: What a failure to write may raise, besides `OSError`.
    """
    with _writing(name, *errors), draft_of(name) as draft:
        yield draft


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
