"""Reading XQuAD: the same paragraphs and questions in English and in Chinese."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from ..smoothing.languages import ENGLISH, HAN
from .question_files import Contents, Question, published_bytes, question_word

_WIDE = f"{HAN}\u3000-\u303f\uff00-\uffef“”"
_STRAY_SPACE = re.compile(rf"\s+(?=[{_WIDE}])|(?<=[{_WIDE}])\s+|\ufeff")


def read_xquad(files: Mapping[str, Path], lang: str) -> Contents:
    """A question's subject and group are the English one's, so both languages have the same halves."""
    english = {
        asked["id"]: (question_word(asked["question"]), title)
        for title, paragraph in _paragraphs(files, ENGLISH.code)
        for asked in paragraph["qas"]
    }
    questions, texts = [], []
    for _, paragraph in _paragraphs(files, lang):
        texts.append(text := _unmarked(paragraph["context"]))
        for asked in paragraph["qas"]:
            gold = tuple(_unmarked(answer["text"]) for answer in asked["answers"])
            group, subject = english[asked["id"]]
            wording = _unmarked(asked["question"])
            questions.append(Question(wording, gold, group, subject, (text,), id=asked["id"], lang=lang))
    return questions, texts


def _paragraphs(files: Mapping[str, Path], lang: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for article in json.loads(published_bytes(files[f"xquad.{lang}.json"]))["data"]:
        yield from ((article["title"], paragraph) for paragraph in article["paragraphs"])


def _unmarked(text: str) -> str:
    """The translators left spaces around the answers, which in Chinese would give them away."""
    return " ".join(_STRAY_SPACE.sub("", text).split()) if re.search(f"[{HAN}]", text) else text.strip()
