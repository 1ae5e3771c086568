"""The languages that Postulate reads, and the models that serve each."""

import re
from typing import NamedTuple

from ..common import InputError
from .settings import DEFAULT_ENCODER, DEFAULT_VERIFIER

HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
"""For a character class of a regular expression."""


class Language(NamedTuple):
    """
    Attributes:
        word: Finds what counts as one word of its script, in telling a text's language.
        verifier: None if it has no NLI model by default.
    """

    code: str
    name: str
    word: re.Pattern[str]
    parser: str
    encoder: str
    verifier: str | None


ENGLISH = Language(
    "en", "English", re.compile("[A-Za-z]+"), "en_core_web_sm", DEFAULT_ENCODER, DEFAULT_VERIFIER
)
CHINESE = Language(
    "zh",
    "Chinese",
    re.compile(f"[{HAN}]"),
    "zh_core_web_sm",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    None,
)
LANGUAGES = {language.code: language for language in (ENGLISH, CHINESE)}


def language_named(code: str) -> Language:
    """A region or a script after the code makes no difference: `zh-CN`, `en_GB`."""
    found = LANGUAGES.get(re.split("[-_]", str(code).strip().lower())[0])
    if found is None:
        choices = ", ".join(f"{each.code} ({each.name})" for each in LANGUAGES.values())
        raise InputError(f"--lang {code} is not supported. Choose from: {choices}.")
    return found


def language_of(text: str) -> Language | None:
    """The one in whose script most of the words are. None if the text has no word in any."""
    counts = {language: len(language.word.findall(text)) for language in LANGUAGES.values()}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def has_han(text: str) -> bool:
    return not text.isascii() and CHINESE.word.search(text) is not None
