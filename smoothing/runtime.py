"""Runs a Hugging Face model without torch, whose import alone takes longer than most queries.

The first use of a model converts it to ONNX with 8-bit weights, and keeps that in the cache.
"""

import hashlib
import json
import logging
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..common import DownloadError, InputError, cache_home
from ..common.downloads import provide, unreachable

if TYPE_CHECKING:
    from onnxruntime import InferenceSession
    from tokenizers import Encoding, Tokenizer

# Otherwise ONNX Runtime stores a device id and queues a report on import, before its API can stop it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

Role = Literal["encoder", "verifier"]

NETWORK, TOKENIZER, DESCRIPTION = "network.onnx", "tokenizer.json", "description.json"
UNSUITABLE, UNAVAILABLE = 3, 4
"""The exit statuses of a conversion that failed. Its last line says why."""

_CONVERSION = 2
"""Goes up when a model would be converted differently."""
_TOKENS_A_BATCH = 512
"""Enough for efficient products, and few enough for a layer's activations to stay in a core's cache."""


class Network:
    """A converted model. A text's result does not depend on the others in its batch.

    Attributes:
        description: `most_tokens`; an encoder's `dimensions`; a verifier's `labels`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            self.description: dict[str, Any] = json.loads((folder / DESCRIPTION).read_bytes())
        except (OSError, ValueError) as error:
            raise self._damaged(error) from error

    def tokenize(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> list["Encoding"]:
        """What is past the model's limit is cut off, and left in an encoding's `overflowing`."""
        return self._tokenizer.encode_batch(
            [_encodable(text) if isinstance(text, str) else tuple(map(_encodable, text)) for text in texts]
        )

    def run(self, encodings: Sequence["Encoding"], output: str) -> Iterator[tuple[list[int], np.ndarray]]:
        """Batches of results, each with the places of its texts. Texts of one length need no padding."""
        by_length: dict[int, list[int]] = {}
        for place, encoding in enumerate(encodings):
            by_length.setdefault(len(encoding), []).append(place)
        batches = [
            places[start : start + size]
            for length, places in sorted(by_length.items(), reverse=True)
            for size in [max(1, _TOKENS_A_BATCH // length)]
            for start in range(0, len(places), size)
        ]
        if not batches:
            return
        session = self._session
        wanted = {given.name for given in session.get_inputs()}

        def compute(places: list[int]) -> np.ndarray:
            inputs = {
                name: np.array([getattr(encodings[place], name) for place in places], np.int64)
                for name in wanted
            }
            return np.asarray(session.run([output], inputs)[0])

        # A batch for each core is faster than all cores on each batch.
        threads = ThreadPoolExecutor(thread_count())
        try:
            yield from zip(batches, threads.map(compute, batches), strict=True)
        finally:
            threads.shutdown(cancel_futures=True)

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(str(self.folder / TOKENIZER))
        except Exception as error:  # The library raises nothing narrower.
            raise self._damaged(error) from error
        tokenizer.no_padding()
        tokenizer.enable_truncation(self.description["most_tokens"])
        # A user's "[SEP]" is text.
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def _session(self) -> "InferenceSession":
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        # The further optimisations take longer than they save.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        try:
            return onnxruntime.InferenceSession(self.folder / NETWORK, options, ["CPUExecutionProvider"])
        except Exception as error:  # Its errors have no common base.
            raise self._damaged(error) from error

    def _damaged(self, error: Exception) -> DownloadError:
        return DownloadError(f"The model in {self.folder} is damaged ({error}). Delete that folder.")


def load_network(name: str, role: Role) -> Network:
    """A model by its Hugging Face id or its folder, fetched and converted if the cache lacks it."""
    folder = Path(name).expanduser()
    files = sorted(file for file in folder.rglob("*") if file.is_file()) if _is_model(folder) else []
    identity = [name] + [
        (str(file.resolve()), file.stat().st_size, file.stat().st_mtime_ns) for file in files
    ]
    digest = hashlib.sha256(repr((identity, role, _CONVERSION)).encode()).hexdigest()[:12]
    label = re.sub(r"[^\w.-]", "-", folder.name)[-80:]
    target = cache_home() / "models" / f"{label}-{digest}"
    source = str(folder.resolve()) if files else name
    return _network(provide(target, target.is_dir, lambda draft: _convert(source, role, draft)))


_network = cache(Network)


def _is_model(folder: Path) -> bool:
    return (folder / "config.json").is_file() or (folder / "modules.json").is_file()


def _convert(name: str, role: Role, folder: Path) -> None:
    if not _is_model(Path(name)) and not re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", name):
        raise InputError(f"There is no model at {name!r}. Give a Hugging Face id, or a model's folder.")
    logging.getLogger(__name__).info("Fetching and preparing %s. This is done once.", name)
    # A process of its own gives torch's memory back. With -P, no module is taken from the user's folder.
    command = [sys.executable, "-P", "-m", f"{__package__}.conversion", role, name, str(folder)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode == 0:
        return
    cause = "".join(done.stderr.strip().splitlines()[-1:]).rstrip(".")
    if done.returncode == UNAVAILABLE:
        raise unreachable(name, cause)
    if done.returncode == UNSUITABLE:
        raise InputError(f"{name} cannot be the {role}: {cause}. Name another model.")
    raise DownloadError(
        f"Preparing {name} stopped with status {done.returncode} ({cause or 'memory may have run out'}). "
        "Try again, or name a smaller model."
    )


def _encodable(text: str) -> str:
    """JSON and command lines can hold lone surrogates, which the tokenizer refuses."""
    return text.encode(errors="replace").decode()


def thread_count() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(available, int(limit)) if limit.isdigit() and int(limit) else available
