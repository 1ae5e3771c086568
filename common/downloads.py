"""Downloads into the cache: checked by hash, renamed into place, and safe from several processes at once.

Whatever is already in the cache is used without touching the network.
"""

import hashlib
import logging
import tempfile
from collections.abc import Callable
from pathlib import Path

from .cache import cache_home
from .errors import DownloadError

# Seconds of silence after which a server counts as unreachable.
TIMEOUT = 15


def fetch(
    url: str, sha256: str, relative_path: str | Path, trim: Callable[[bytes], bytes] | None = None
) -> Path:
    """The file at `relative_path` in the cache, downloaded from `url` if it is missing or damaged.

    `trim` picks the part of the download that is checked and kept.
    """
    target = cache_home() / relative_path
    return provide(
        target,
        is_ready=lambda: target.is_file() and file_sha256(target) == sha256,
        make=lambda draft: _download(url, sha256, draft, target.name, trim),
    )


def conda_package(name: str, version: str, *, channel: str = "conda-forge") -> Path:
    """The folder that holds a platform-independent conda package, unpacked, without its dependencies."""

    def unpack(draft: Path) -> None:
        from rattler.package_streaming import extract

        url, sha256 = _look_up(name, version, channel, draft.parent / "index")
        # The archive's format is read from its name.
        archive = draft.with_name(url.rpartition("/")[2])
        _download(url, sha256, archive, f"{name} {version}")
        extract(archive, draft)

    target = cache_home() / "models" / f"{name}-{version}"
    return provide(target, is_ready=target.is_dir, make=unpack)


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def provide(target: Path, is_ready: Callable[[], bool], make: Callable[[Path], None]) -> Path:
    """Have `make` write a draft, and rename that to `target`, unless it is there already."""
    # Looking before taking the lock lets a filled cache be read-only.
    if is_ready():
        return target
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if not is_ready():
                with tempfile.TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
                    draft = Path(scratch, "draft")
                    make(draft)
                    draft.replace(target)
    except OSError as error:
        raise DownloadError(
            f"Cannot write {target}: {error.strerror or error}. "
            "Set POSTULATE_HOME to a folder that you can write to and that has free space."
        ) from error
    return target


def _look_up(name: str, version: str, channel: str, index_cache: Path) -> tuple[str, str]:
    """The address and SHA-256 that the channel's index gives for the package's latest build."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    from rattler import Gateway
    from rattler.exceptions import GatewayError, InvalidMatchSpecError
    from rattler.networking import Client

    gateway = Gateway(cache_dir=index_cache, client=Client(timeout=TIMEOUT))
    query = gateway.query([channel], ["noarch"], [f"{name} =={version}"], recursive=False)
    try:
        # A thread of its own, because a notebook already runs an event loop in this one.
        with ThreadPoolExecutor(1) as thread:
            found = thread.submit(asyncio.run, query).result()
    except InvalidMatchSpecError:
        found = []
    except GatewayError as error:
        raise unreachable(f"{name} {version}", f"the index of {channel} cannot be reached") from error
    builds = [
        (record.build_number, record.url, record.sha256.hex())
        for records in found
        for record in records
        if record.sha256
    ]
    if not builds:
        raise DownloadError(f"{channel} has no package {name} {version}. Check the name and the version.")
    return max(builds)[1:]


def _download(
    url: str, sha256: str, path: Path, label: str, trim: Callable[[bytes], bytes] | None = None
) -> None:
    import requests
    from tqdm import tqdm

    logger = logging.getLogger(__name__)
    # With None, tqdm draws only on a terminal.
    quiet = None if logger.isEnabledFor(logging.INFO) else True
    try:
        with requests.get(url, stream=True, timeout=TIMEOUT) as response, path.open("wb") as file:
            response.raise_for_status()
            logger.info("Downloading %s", label)
            size = int(response.headers.get("Content-Length", 0)) or None
            with tqdm(total=size, unit="B", unit_scale=True, leave=False, disable=quiet) as bar:
                for chunk in response.iter_content(1 << 16):
                    bar.update(file.write(chunk))
    except requests.HTTPError as error:
        raise unreachable(label, str(error)) from error
    except requests.RequestException as error:
        raise unreachable(label, f"the connection to {url} failed") from error
    if trim:
        path.write_bytes(trim(path.read_bytes()))
    if file_sha256(path) != sha256:
        raise DownloadError(
            f"The download of {label} from {url} does not have the expected SHA-256, so it was not kept. "
            "Try again, and check whether a proxy alters downloads."
        )


def unreachable(label: str, cause: str) -> DownloadError:
    return DownloadError(
        f"{label} is not in the cache ({cache_home()}) and could not be downloaded: {cause}. "
        "Try again when online. Or run `postulate download` on a connected machine, copy its cache folder "
        "here, and point POSTULATE_HOME at the copy."
    )
