"""Telling Beam's own flags from the inputs on a command line."""

import argparse
import importlib
from collections.abc import Sequence

from ..common import InputError, MissingExtraError
from .workers import import_beam


def split_beam_flags(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """The inputs, and Beam's flags with their values. A misspelt flag, which Beam ignores, is an error."""
    if not any(map(_is_flag, words)):
        return list(words), []
    import_beam()
    from apache_beam.options import pipeline_options

    if any(word.startswith("--dask_") for word in words):
        import_dask_runner()
    parser = pipeline_options._BeamArgumentParser(allow_abbrev=False, add_help=False, exit_on_error=False)
    for group in {
        group.__name__: group for group in pipeline_options.PipelineOptions.__subclasses__()
    }.values():
        group._add_argparse_args(parser)
    try:
        _, inputs = parser.parse_known_args(words)
    except argparse.ArgumentError as error:
        raise InputError(f"Beam's {error}.") from error
    if unknown := next(filter(_is_flag, inputs), None):
        raise InputError(f"There is no option {unknown.partition('=')[0]}, here or in Beam. See --help.")
    flags = list(words)
    for name in inputs:
        flags.remove(name)
    return inputs, flags


def import_dask_runner() -> None:
    """Beam knows the runner's flags only once this is done."""
    try:
        importlib.import_module("distributed")
        importlib.import_module("apache_beam.runners.dask.dask_runner")
    except ImportError as error:
        raise MissingExtraError("DaskRunner needs Dask", "dask") from error


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word != "-"
