"""The files of a stored graph. No other module knows how they are written."""

import json
import zlib
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from ..common import BuildError
from .packing import pack, unpack

FORMAT = 2
"""The version of the stored format. It goes up when older code would misread a newer graph."""

_MANIFEST = "graph.json"
_RISING = ("nodes", "edge_offsets", "edge_targets", "sighting_offsets", "sightings")
"""The arrays that are packed as differences."""
_MANIFEST_ROOM = 4096
"""Bytes that a manifest takes at most, beyond its description."""

_CHECKED_ON_OPENING = 16 << 20
"""Bytes. A larger file has its checksum verified when it is first used, so that opening stays quick."""

Contents = Mapping[str, np.ndarray | list[str]]
"""A graph's arrays and lists of names, by what their files are called."""


def write_files(
    folder: Path, description: Mapping[str, Any], contents: Contents, packed: bool = False
) -> None:
    """Write a graph into a new or empty folder. The manifest comes last, so a part is never opened."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BuildError(f"{folder} is not empty. Write the graph into a new folder.")
        files = {}
        for name, values in contents.items():
            path = folder / _file_name(name, values, packed)
            if packed:
                path.write_bytes(_packed(name, values))
            elif isinstance(values, list):
                path.write_bytes(_as_json(values))
            else:
                np.save(path, values, allow_pickle=False)
            files[path.name] = {"bytes": path.stat().st_size, "crc32": _checksum(path)}
        manifest = {"format": FORMAT, **description, "files": files}
        manifest["crc32"] = _manifest_checksum(manifest)
        (folder / _MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")
    except OSError as error:
        raise BuildError(f"The graph cannot be written to {folder}: {error.strerror or error}.") from error


def packed_size(description: Mapping[str, Any], contents: Contents) -> int:
    """A close upper bound on the bytes that `write_files` would write for a packed graph."""
    manifest = len(json.dumps(description, indent=1)) + _MANIFEST_ROOM
    return manifest + sum(len(_packed(name, values)) for name, values in contents.items())


def _file_name(name: str, values: np.ndarray | list[str], packed: bool) -> str:
    if isinstance(values, list):
        return f"{name}.json.zlib" if packed else f"{name}.json"
    return f"{name}.packed" if packed else f"{name}.npy"


def _packed(name: str, values: np.ndarray | list[str]) -> bytes:
    return zlib.compress(_as_json(values), 9) if isinstance(values, list) else pack(values, name in _RISING)


def _as_json(names: list[str]) -> bytes:
    return json.dumps(names, separators=(",", ":")).encode()


class GraphFiles:
    """A stored graph's files, checked and memory-mapped.

    All are mapped on opening, so a graph that is in use outlives a build that replaces its folder.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = self._read_manifest()
        self._bytes = {file: self._map(file) for file in self.manifest["files"]}
        self._file_of = {file.partition(".")[0]: file for file in self._bytes}
        self._unchecked = set(self._bytes)
        for file, content in self._bytes.items():
            if len(content) <= _CHECKED_ON_OPENING:
                self._checked(file)

    def __contains__(self, name: str) -> bool:
        return name in self._file_of

    def names(self, name: str) -> list[str]:
        file = self._file_of[name]
        content = self._checked(file).tobytes()
        return json.loads(zlib.decompress(content) if file.endswith(".zlib") else content)

    def array(self, name: str) -> np.ndarray:
        """A packed array is unpacked at each call."""
        file = self._file_of[name]
        content = self._checked(file)
        if file.endswith(".packed"):
            return unpack(content.tobytes(), name in _RISING)
        header = BytesIO(content[:4096].tobytes())
        np.lib.format.read_magic(header)
        _, _, dtype = np.lib.format.read_array_header_1_0(header)
        return np.frombuffer(content, dtype, offset=header.tell())

    def _read_manifest(self) -> dict[str, Any]:
        try:
            manifest = json.loads((self.folder / _MANIFEST).read_bytes())
        except OSError as error:
            raise self._unreadable(_MANIFEST, error) from error
        except ValueError as error:
            raise self._damaged(f"{_MANIFEST} is not valid JSON") from error
        if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
            raise self._damaged(f"{_MANIFEST} gives no format version")
        if manifest["format"] > FORMAT:
            raise BuildError(
                f"The graph in {self.folder} has format {manifest['format']}, which is newer than "
                f"this version of Postulate reads ({FORMAT}). Upgrade Postulate, or build the graph again."
            )
        if manifest.pop("crc32", None) != _manifest_checksum(manifest):
            raise self._damaged(f"{_MANIFEST} does not match its checksum")
        return manifest

    def _map(self, name: str) -> np.ndarray:
        path, expected = self.folder / name, self.manifest["files"][name]["bytes"]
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
        if not self.folder.is_dir():
            return BuildError(f"There is no graph at {self.folder}: it is not a folder. Check the path.")
        if isinstance(error, FileNotFoundError):
            return self._damaged(f"{name} is missing")
        return BuildError(f"{self.folder / name} cannot be read: {error.strerror}.")

    def _damaged(self, cause: str) -> BuildError:
        return BuildError(
            f"The graph in {self.folder} is damaged: {cause}. Restore it from a copy, or build it again."
        )


def _checksum(path: Path) -> int:
    return zlib.crc32(np.memmap(path, mode="r").data)


def _manifest_checksum(manifest: Mapping[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest, sort_keys=True).encode())
