"""The manifest, which says what a build holds and how it was made. A folder is a build when it has one."""

import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from ..common import BuildError

FORMAT = 1
"""The version of a build's layout. It goes up when older code would misread a newer build."""

MANIFEST = "manifest.json"
WORK = ".postulate-work"
"""The folder inside a build where the next one is prepared."""
KEPT = "kept"
"""The folder inside a run's scratch folder with finished work, which a later run may take up."""

ARTICLES, SENTENCES, TRIPLES, SET_ASIDE = "articles", "sentences", "triples", "set-aside"
EXAMPLES = 5

_OWN_FILE = re.compile(rf"({ARTICLES}|{SENTENCES}|{TRIPLES}|{SET_ASIDE}|(graph|index)-[0-9a-f]+)/\w[\w.-]*")


class Tally(TypedDict):
    """How often something happened, and where it first did."""

    count: int
    examples: list[str]


def tally(tallies: dict[str, Tally], reason: str, examples: Iterable[str], count: int = 1) -> None:
    entry = tallies.setdefault(reason, {"count": 0, "examples": []})
    entry["count"] += count
    entry["examples"] = [*entry["examples"], *examples][:EXAMPLES]


def place(file: str, line: int, detail: str | None = None) -> str:
    return f"{file}, line {line}" + (f": {detail}" if detail else "")


def is_own_file(name: object) -> bool:
    """Whether a build could have a file of this name. Names from a manifest are opened and deleted."""
    return isinstance(name, str) and _OWN_FILE.fullmatch(name) is not None


def is_build(folder: Path) -> bool:
    """Whether the folder's manifest is ours, be it sound or damaged. Other programs use that name too."""
    try:
        with (folder / MANIFEST).open("rb") as file:
            return b'"product": "postulate"' in file.read(100)
    except OSError:
        return False


def damaged(folder: Path, cause: str) -> BuildError:
    return BuildError(
        f"The build in {folder} is damaged: {cause}. Restore it from a copy, or build it again."
    )


def manifest_text(content: dict[str, Any]) -> str:
    manifest = {"product": "postulate", "format": FORMAT, **content}
    return json.dumps({**manifest, "checksum": _checksum(manifest)}, indent=1) + "\n"


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise _absent(folder) from None
    except OSError as error:
        raise BuildError(f"{folder / MANIFEST} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise damaged(folder, f"{MANIFEST} is not valid JSON") from error
    if not isinstance(manifest, dict) or manifest.get("product") != "postulate":
        raise BuildError(f"{folder} is not a build, or is damaged: its {MANIFEST} is not Postulate's.")
    if manifest.get("format") != FORMAT:
        raise BuildError(
            f"The build in {folder} has format {manifest.get('format')}, and this version of Postulate reads "
            f"format {FORMAT}. Use the version that made it, or build it again in a new folder."
        )
    if manifest.pop("checksum", None) != _checksum(manifest):
        raise damaged(folder, f"{MANIFEST} does not match its checksum")
    if not all(map(is_own_file, [*manifest["files"], f"{manifest['graph']}/any"])):
        raise damaged(folder, f"{MANIFEST} names a file outside the build")
    return manifest


def _absent(folder: Path) -> BuildError:
    if (folder / WORK).is_dir():
        return BuildError(f"The build in {folder} has not finished. If it is not running, run it again.")
    if (folder / TRIPLES).is_dir():
        return damaged(folder, f"{MANIFEST} is missing")
    cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
    return BuildError(f"{folder} is not a build: {cause}. Make one with `postulate build INPUT -o DIR`.")


def _checksum(manifest: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()
