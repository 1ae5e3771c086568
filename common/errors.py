"""Errors that a user can put right. Each message names the cause and the next step."""

import sys


class PostulateError(Exception):
    """The base of the family. The command line prints these without a traceback."""


class InputError(PostulateError):
    """A file, record or option cannot be used."""


class BuildError(PostulateError):
    """A build cannot be opened or written."""


class DownloadError(PostulateError):
    """A model or data set is not on this machine and could not be fetched."""


class QueryError(PostulateError):
    """A statement or question was not understood."""


class MissingExtraError(InputError):
    """A feature needs libraries that a plain install leaves out."""

    def __init__(self, need: str, extra: str) -> None:
        super().__init__(need, extra)

    def __str__(self) -> str:
        need, extra = self.args
        # With Postulate installed, from wherever, pip adds the extra and leaves the package itself alone.
        # The `pip` on the PATH may be another environment's, which would look for the name on PyPI.
        command = f'"{sys.executable}" -m pip install "postulate[{extra}]"'
        return f"{need}. Install the extra `{extra}` with: {command}"
