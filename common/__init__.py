"""The exceptions, the cache and checked downloads."""

from .cache import cache_home
from .errors import BuildError, DownloadError, InputError, MissingExtraError, PostulateError, QueryError

__all__ = [
    "BuildError",
    "DownloadError",
    "InputError",
    "MissingExtraError",
    "PostulateError",
    "QueryError",
    "cache_home",
]
