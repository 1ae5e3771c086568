"""The files of a stored graph. No other module knows their names."""

import json
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from ..common import BuildError

FORMAT = 1
"""The version of the stored format. It goes up when older code would misread a newer graph."""

_MANIFEST = "graph.json"
_RELATIONS = "relations.json"
_ARRAYS = ("nodes", "frequencies", "edge_offsets", "edge_targets", "edge_scores", "source_offsets", "sources")
_FILES = (_RELATIONS, *(f"{name}.npy" for name in _ARRAYS))

_CHECKED_ON_OPENING = 16 << 20
"""Bytes. A larger file has its checksum verified when it is first used, so that opening stays quick."""


def write_files(
    folder: Path, description: Mapping[str, Any], relations: list[str], arrays: Mapping[str, np.ndarray]
) -> None:
    """Write a graph into a new or empty folder. The manifest comes last, so a part is never opened."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BuildError(f"{folder} is not empty. Write the graph into a new folder.")
        (folder / _RELATIONS).write_text(json.dumps(relations, separators=(",", ":")), encoding="utf-8")
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", arrays[name], allow_pickle=False)
        files = {
            name: {"bytes": (folder / name).stat().st_size, "crc32": _checksum(folder / name)}
            for name in _FILES
        }
        manifest = {"format": FORMAT, **description, "files": files}
        manifest["crc32"] = _manifest_checksum(manifest)
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    except OSError as error:
        raise BuildError(f"The graph cannot be written to {folder}: {error.strerror or error}.") from error


class GraphFiles:
    """A stored graph's files, checked and memory-mapped.

    All are mapped on opening, so a graph that is in use outlives a build that replaces its folder.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.manifest = self._read_manifest()
        self._bytes = {name: self._map(name) for name in _FILES}
        self._unchecked = set(_FILES)
        for name, content in self._bytes.items():
            if len(content) <= _CHECKED_ON_OPENING:
                self._checked(name)

    def relations(self) -> list[str]:
        return json.loads(self._checked(_RELATIONS).tobytes())

    def array(self, name: str) -> np.ndarray:
        content = self._checked(f"{name}.npy")
        header = BytesIO(content[:4096].tobytes())
        np.lib.format.read_magic(header)
        _, _, dtype = np.lib.format.read_array_header_1_0(header)
        return np.frombuffer(content, dtype, offset=header.tell())

    def _read_manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads((self._folder / _MANIFEST).read_bytes())
        except OSError as error:
            raise self._unreadable(_MANIFEST, error) from error
        except ValueError as error:
            raise self._damaged(f"{_MANIFEST} is not valid JSON") from error
        if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
            raise self._damaged(f"{_MANIFEST} gives no format version")
        if manifest["format"] > FORMAT:
            raise BuildError(
                f"The graph in {self._folder} has format {manifest['format']}, which is newer than "
                f"this version of Postulate reads ({FORMAT}). Upgrade Postulate, or build the graph again."
            )
        if manifest.pop("crc32", None) != _manifest_checksum(manifest):
            raise self._damaged(f"{_MANIFEST} does not match its checksum")
        return manifest

    def _map(self, name: str) -> np.ndarray:
        path, expected = self._folder / name, self.manifest["files"][name]["bytes"]
        try:
            size = path.stat().st_size
            if size != expected:
                fault = "truncated" if size < expected else "too long"
                raise self._damaged(f"{name} is {fault} ({size:,} bytes instead of {expected:,})")
            return np.memmap(path, mode="r")
        except OSError as error:
            raise self._unreadable(name, error) from error

    def _checked(self, name: str) -> np.ndarray:
        if name in self._unchecked:
            if zlib.crc32(self._bytes[name].data) != self.manifest["files"][name]["crc32"]:
                raise self._damaged(f"{name} does not match its checksum")
            self._unchecked.discard(name)
        return self._bytes[name]

    def _unreadable(self, name: str, error: OSError) -> BuildError:
        if not self._folder.is_dir():
            return BuildError(f"There is no graph at {self._folder}: it is not a folder. Check the path.")
        if isinstance(error, FileNotFoundError):
            return self._damaged(f"{name} is missing")
        return BuildError(f"{self._folder / name} cannot be read: {error.strerror}.")

    def _damaged(self, cause: str) -> BuildError:
        return BuildError(
            f"The graph in {self._folder} is damaged: {cause}. Restore it from a copy, or build it again."
        )


def _checksum(path: Path) -> int:
    return zlib.crc32(np.memmap(path, mode="r").data)


def _manifest_checksum(manifest: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())
