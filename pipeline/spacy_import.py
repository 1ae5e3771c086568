"""Imports spaCy without torch, which spaCy loads whenever it is installed: a second and 200 MB a process."""

import sys
import threading
from pathlib import Path

_ALLOWED = threading.Event()


def allow_spacy_without_torch() -> None:
    """For processes that run only Postulate. In a user's own, it would disable their transformer models."""
    _ALLOWED.set()


def import_spacy_for(model: Path) -> None:
    if (
        not _ALLOWED.is_set()
        or "torch" in sys.modules
        or b"transformer" in (model / "config.cfg").read_bytes()
    ):
        return
    sys.modules["torch"] = None  # pyright: ignore[reportArgumentType]
    try:
        import spacy  # noqa: F401
    finally:
        del sys.modules["torch"]
