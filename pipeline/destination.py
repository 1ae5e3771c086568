"""The folder that a build is written to: claiming it, and putting the build in place in one step.

Every file of a build is named after its content, so new files can be moved in beside an earlier build's.
Replacing the manifest then switches from one to the other. Only files that a manifest listed are deleted.
"""

import contextlib
import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ..common import BuildError
from .manifest import KEPT, MANIFEST, SENTENCES, WORK, is_build, is_own_file, manifest_text, read_manifest

# Left by file browsers and file systems. They are no reason to refuse a folder, and are never deleted.
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini", "lost+found")


class Destination:
    """A folder that is new, empty, or holds an earlier build and nothing else.

    Attributes:
        scratch: Where to prepare the build. It is on the same file system. At the end it is removed, except
            for the finished work of a run that published nothing.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.scratch = folder.absolute() / WORK / "scratch"
        # Lists the files of both builds while one replaces the other, in case the process is killed then.
        self._journal = folder / WORK / "journal.json"
        self._published = False

    @classmethod
    @contextlib.contextmanager
    def claim(cls, folder: Path) -> Iterator["Destination"]:
        """Keep other builds out of the folder. If no work is finished, it is left as it was found."""
        destination, work = cls(folder), folder / WORK
        destination._refuse_other_content()
        created = [path for path in (folder, *folder.parents) if not path.exists()]
        lock = FileLock(work / "lock", timeout=0)
        try:
            work.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            raise BuildError(
                f"Another build is writing to {folder}. Wait for it to finish, or choose another folder."
            ) from None
        try:
            destination._tidy()
            destination.scratch.mkdir(exist_ok=True)
            yield destination
        finally:
            try:
                destination._tidy()
                with contextlib.suppress(OSError):
                    (work / "lock").unlink()
            finally:
                lock.release()
            for path in (work, *created):
                with contextlib.suppress(OSError):
                    path.rmdir()

    def earlier_manifest(self) -> dict[str, Any] | None:
        return read_manifest(self.folder) if (self.folder / MANIFEST).exists() else None

    def publish(
        self, content: dict[str, Any], tables: dict[str, list[str]], graph: Path, index: Path | None = None
    ) -> None:
        """Make the files of these tables, this graph and this index of facts the folder's build."""
        sources: dict[str, Path] = {}
        files: dict[str, dict[str, Any]] = {}
        for table, paths in tables.items():
            for number, path in enumerate(map(Path, paths)):
                facts = _seal(path)
                name = f"{table}/{number:06d}-{facts['sha256'][:16]}.parquet"
                sources[name], files[name] = path, facts
        folders = {}
        for kind, folder in ({"graph": graph} | ({"index": index} if index else {})).items():
            parts = {path.name: _seal(path) for path in sorted(folder.iterdir()) if path.name not in _CLUTTER}
            folders[kind] = name = f"{kind}-{hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]}"
            for part, facts in parts.items():
                sources[f"{name}/{part}"], files[f"{name}/{part}"] = folder / part, facts

        self._write(self._journal, json.dumps([*self._listed(), *files]))
        for name, source in sources.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            self._place(source, self.folder / name)
        self._write(self.folder / MANIFEST, manifest_text({**content, **folders, "files": files}))
        self._published = True

    def _place(self, source: Path, target: Path) -> None:
        """The source stays: it is finished work, or a file of the earlier build."""
        draft = self.scratch / f"{uuid.uuid4().hex}.partial"
        try:
            draft.hardlink_to(source)
        except OSError:
            shutil.copyfile(source, draft)
            _seal(draft)
        draft.replace(target)

    def _write(self, path: Path, text: str) -> None:
        draft = self.scratch / path.name
        draft.write_text(text, encoding="utf-8")
        _seal(draft)
        draft.replace(path)

    def _listed(self) -> list[str]:
        manifest = self.earlier_manifest()
        return list(manifest["files"]) if manifest else []

    def _journalled(self) -> list[str]:
        try:
            return list(filter(is_own_file, json.loads(self._journal.read_bytes())))
        except (FileNotFoundError, ValueError):
            return []

    def _tidy(self) -> None:
        """Remove what is left of a build that was replaced or never finished."""
        for name in set(self._journalled()).difference(self._listed()):
            (self.folder / name).unlink(missing_ok=True)
            with contextlib.suppress(OSError):
                (self.folder / name).parent.rmdir()
        self._journal.unlink(missing_ok=True)
        # A shard's sentences are of no use until its triples follow them.
        finished = (
            path for path in (self.scratch / KEPT).rglob("*.parquet") if path.parent.name != SENTENCES
        )
        if self._published or not any(finished):
            shutil.rmtree(self.scratch, ignore_errors=True)
        for path in set(self.scratch.glob("*")) - {self.scratch / KEPT}:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()

    def _refuse_other_content(self) -> None:
        if not self.folder.exists():
            return
        if not self.folder.is_dir():
            raise BuildError(f"{self.folder} is a file. A build is a folder: give -o a new or empty one.")
        ours = {WORK, *self._journalled()}
        if earlier := is_build(self.folder):
            try:
                ours |= {MANIFEST, *self._listed()}
            except BuildError as error:
                raise BuildError(
                    f"{error} Its files cannot be told from yours, so delete the folder or choose another."
                ) from error
        folders = {name.rpartition("/")[0] for name in ours}
        present = [
            path.relative_to(self.folder).as_posix()
            for entry in self.folder.iterdir()
            for path in (entry.iterdir() if entry.name in folders and not entry.is_symlink() else [entry])
            if path.name not in _CLUTTER
        ]
        if others := sorted(set(present) - ours):
            listed = ", ".join(others[:3]) + (f" and {len(others) - 3:,} more" if len(others) > 3 else "")
            what = "files that are not part of its build" if earlier else "something other than a build"
            raise BuildError(
                f"{self.folder} holds {what} ({listed}). Nothing was changed. "
                "Move that away, or give -o a new or empty folder."
            )


def _seal(path: Path) -> dict[str, Any]:
    """Flush a file to the disk, so that no manifest outlives it in a power cut, and describe it."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())
        return {"bytes": path.stat().st_size, "sha256": hashlib.file_digest(file, "sha256").hexdigest()}
