"""Which language queries are read in, and the message for one that is written in another."""

import re
from os import PathLike
from pathlib import Path

from ..common import InputError, QueryError
from ..pipeline.stored import Build
from ..smoothing.languages import CHINESE, ENGLISH, Language, has_han, language_named

_ENGLISH_WORD = re.compile(r"(?:^|\s)[a-z]{2,}\s")


def language_of_build(build: Build) -> Language:
    return language_named(build.manifest["settings"].get("lang") or ENGLISH.code)


def shared_language(lang: str | None, *builds: Build | None) -> Language | None:
    """The one that `lang` and the builds agree on. None if none of them is given."""
    language, reason = (language_named(lang), f"--lang is {lang}") if lang else (None, "")
    for build in filter(None, builds):
        own = language_of_build(build)
        if language not in (None, own):
            advice = "Leave out --lang" if lang else "Name a graph in the build's language"
            raise InputError(f"{build.path} is in {own.name}, but {reason}. {advice}.")
        language, reason = own, f"{build.path} is in {own.name}"
    return language


def parser_of_build(build: Build | None) -> str | None:
    """None if it was made without one, or with one in a folder that this machine lacks."""
    parser: str | PathLike[str] | None = build.manifest["settings"].get("parser") if build else None
    return None if not parser or (len(Path(parser).parts) > 1 and not Path(parser).exists()) else str(parser)


def parser_for(build: Build | None, parser: str | None) -> str:
    """The one that reads what is said about a build, unless another is named."""
    return parser or parser_of_build(build) or (language_of_build(build) if build else ENGLISH).parser


def wrong_language(text: str, language: Language, has_build: bool) -> QueryError | None:
    """Names say little, so "Google收购了YouTube" is Chinese, and "张伟 visited 北京" English."""
    if has_han(text):
        written = language if _ENGLISH_WORD.search(f"{text} ") else CHINESE
    else:
        written = ENGLISH if ENGLISH.word.search(text) else language
    if written is language:
        return None
    if has_build:
        return QueryError(
            f"This is {written.name}, but the build is in {language.name}. Write in {language.name}, or name "
            f"a build that was made with --lang {written.code}."
        )
    return QueryError(
        f"This is {written.name}, but {language.name} is being read. Give --lang {written.code}."
    )
