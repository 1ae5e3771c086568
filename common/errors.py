"""Errors that a user can put right. Each message names the cause and the next step."""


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
