"""The choice among parsers. A parser's name says its library, its language and where its model is."""

import re
from pathlib import Path

from ..common import InputError
from ..smoothing.languages import ENGLISH, Language, language_named
from . import spacy_parser
from .parse import Parser
from .spacy_parser import Model

_PUBLISHED_BY_SPACY = re.compile(r"(en|zh)_core_web_\w+")


def choose_parser(parser: str | None = None, lang: str | None = None) -> tuple[str, Language]:
    """The parser's full name and its language, from whichever a user named. Nothing is downloaded.

    >>> choose_parser(lang="zh-CN")[0], choose_parser("zh_core_web_sm")[1].code
    ('zh_core_web_sm', 'zh')
    """
    wanted = language_named(lang) if lang else None
    if not parser:
        return (wanted or ENGLISH).parser, wanted or ENGLISH
    published = None if Path(parser).exists() else _PUBLISHED_BY_SPACY.fullmatch(parser)
    language = language_named(published[1] if published else find_model(parser).lang)
    if wanted and wanted != language:
        raise InputError(
            f"--parser {parser} reads {language.name}, and this build's --lang is {lang}. "
            f"Name a parser for {wanted.name}, or make a new build with --lang {language.code}."
        )
    return parser, language


def find_model(name: str) -> Model:
    """The model on disk, which is downloaded if need be."""
    return spacy_parser.find_model(name)


def load_parser(name: str, fast: bool = True) -> Parser:
    return spacy_parser.load_parser(name, fast)
