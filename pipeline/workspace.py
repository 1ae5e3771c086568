"""Where a run keeps the files that pass between its stages, and which of them outlast a failure."""

import contextlib
import hashlib
import socket
import uuid
from collections.abc import Iterator
from pathlib import Path

from .files import join, location, remove
from .manifest import KEPT


class Workspace:
    """Folders for one run.

    Args:
        scratch: A local folder that no other run is using.
        shared: A folder on any of Beam's file systems, for workers that cannot see `scratch`.

    Attributes:
        local: For the driver alone.
        run: For this run alone. Its name is new, since tasks of a killed run may still be writing.
        kept: For finished work.
    """

    def __init__(self, scratch: Path, shared: str | None) -> None:
        self.is_apart = shared is not None
        self.local = scratch / "local"
        self._root = location(scratch)
        if shared is not None:
            owner = hashlib.sha256(f"{socket.gethostname()}:{scratch.resolve()}".encode()).hexdigest()[:16]
            self._root = join(location(shared), f"postulate-{owner}")
        self.run, self.kept = join(self._root, "runs", uuid.uuid4().hex[:12]), join(self._root, KEPT)

    @contextlib.contextmanager
    def in_use(self, resumable: bool) -> Iterator[None]:
        runs = join(self._root, "runs")
        remove(runs)
        self.local.mkdir(exist_ok=True)
        try:
            yield
            resumable = False
        finally:
            remove(self._root if self.is_apart and not resumable else runs)
