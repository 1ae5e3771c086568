"""The choice among parsers. A parser's name says its library, its language and where its model is."""

import re
from pathlib import Path

from ..common import InputError
from ..smoothing.languages import ENGLISH, LANGUAGES, Language, language_named
from . import spacy_parser, stanza_models
from .parse import Parser
from .spacy_parser import Model

NO_PARSER = "none: the input was CoNLL-U"
"""What a manifest has in place of a model."""

_USUAL = {language.parser for language in LANGUAGES.values()}
_STANZA = re.compile(r"stanza(?:-([a-z]{2}))?(?::(.*))?", re.DOTALL)
_PUBLISHED_BY_SPACY = re.compile(r"(en|zh)_core_web_\w+")


def choose_parser(parser: str | None = None, lang: str | None = None) -> tuple[str, Language]:
    """The parser's full name and its language, from whichever a user named. Nothing is downloaded.

    >>> choose_parser(lang="zh-CN")[0], choose_parser("zh_core_web_sm")[1].code
    ('zh_core_web_sm', 'zh')
    """
    wanted = language_named(lang) if lang else None
    if not parser:
        return (wanted or ENGLISH).parser, wanted or ENGLISH
    if stanza := _stanza(parser, wanted):
        language, folder = stanza
        name = f"stanza-{language.code}" + (f":{folder}" if folder else "")
    else:
        published = None if Path(parser).exists() else _PUBLISHED_BY_SPACY.fullmatch(parser)
        name, language = parser, language_named(published[1] if published else find_model(parser).lang)
    if wanted and wanted != language:
        raise InputError(
            f"--parser {parser} reads {language.name}, but the language is {wanted.name}. "
            f"Name a parser for {wanted.name}, or use --lang {language.code} and a build in it."
        )
    return name, language


def no_parser(language: Language) -> str:
    """The name to use where every article comes with its parse, so that no model is fetched."""
    return f"conllu-{language.code}"


def find_model(name: str) -> Model:
    """The model on disk, which is downloaded if need be."""
    if name in _WITHOUT_MODEL:
        return Model(Path(), NO_PARSER, name, _WITHOUT_MODEL[name].code, "universal")
    if stanza := _stanza(name):
        return stanza_models.find_stanza_model(*stanza)
    return spacy_parser.find_model(name)


def load_parser(name: str, fast: bool = True) -> Parser:
    """Each is loaded once a process. `fast` is for spaCy alone."""
    if _stanza(name):
        from .stanza_parser import load_stanza

        return load_stanza(find_model(name))
    return spacy_parser.load_parser(name, fast)


def _stanza(name: str, wanted: Language | None = None) -> tuple[Language, Path | None] | None:
    """The language and the folder, if the name is one of Stanza's or of a folder with its models."""
    named = _STANZA.fullmatch(name)
    if not named and name not in _USUAL and stanza_models.holds_stanza_models(Path(name).expanduser()):
        named = _STANZA.fullmatch(f"stanza:{name}")
    if not named:
        return None
    folder = Path(named[2]).expanduser().resolve() if named[2] else None
    if named[1]:
        return language_named(named[1]), folder
    held = stanza_models.languages_in(folder) if folder else []
    return (wanted if wanted in held else next(iter(held), wanted)) or ENGLISH, folder


_WITHOUT_MODEL = {no_parser(language): language for language in LANGUAGES.values()}
