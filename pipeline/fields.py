"""Which field of a record is which part of an article, and its value as text."""

import functools
import math
import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from ..common import InputError
from ..eg import Triple

# In order of preference. Case, spaces and punctuation do not count: "Published At" is "publishedat".
_ENGLISH_NAMES = {
    "text": ("text", "content", "body", "article", "articletext", "articlebody", "fulltext", "maintext"),
    "id": ("id", "articleid", "docid", "documentid", "uuid", "guid", "url", "link"),
    "title": ("title", "headline", "heading"),
    "date": (
        "date",
        "published",
        "publishedat",
        "publisheddate",
        "publishdate",
        "publicationdate",
        "datepublished",
        "datepublish",
        "pubdate",
        "datetime",
        "timestamp",
    ),
    "source": ("source", "sourcename", "outlet", "publisher", "publication", "sourcedomain", "newspaper"),
}
_CHINESE_NAMES = {
    "text": "正文 内容 內容 內文 文本 全文 正文内容 新闻正文 新闻内容 文章内容",
    "id": "编号 編號 链接 連結 网址 網址",
    "title": "标题 標題 题目 新闻标题 文章标题",
    "date": "日期 发布日期 發布日期 发布时间 發布時間 发表时间 时间 時間",
    "source": "来源 來源 新闻来源 文章来源 媒体 媒體",
}
USUAL_NAMES = {part: (*names, *_CHINESE_NAMES[part].split()) for part, names in _ENGLISH_NAMES.items()}
_TRIPLE_NAMES = {name: (name.replace("_", ""),) for name in Triple._fields} | {
    "article": ("article", "articleid", "docid", "documentid", "url"),
    "date": USUAL_NAMES["date"],
    "source": USUAL_NAMES["source"],
}


class NoTextFieldError(InputError):
    """A file has no field that holds articles. In a folder, that may only mean that it is unrelated."""


@dataclass(frozen=True)
class Layout:
    """How to find the parts of an article among a record's fields."""

    text_field: str | None = None

    required: ClassVar[tuple[str, ...]] = ("text",)
    lacking: ClassVar[str] = "no text field"
    """The reason for which a record without the required parts is set aside."""

    def matching(self, names: Iterable[str]) -> dict[str, list[int]]:
        """For each part that is there, the positions of the fields that may hold it, best first."""
        names = list(names)
        folded = [_folded(name) for name in names]
        found = _positions(folded, USUAL_NAMES)
        if self.text_field in names:
            found["text"] = [position for position, name in enumerate(names) if name == self.text_field]
        elif self.text_field is not None:
            found |= _positions(folded, {"text": (_folded(self.text_field),)})
        elif {"subject", "predicate", "object"} <= set(folded):
            # These are triples, perhaps written by `extract` beside their corpus. Their `article` is an id.
            found["text"] = [position for position in found["text"] if folded[position] != "article"]
        elif "text" in folded:
            found["text"] = found["text"][: folded.count("text")]
        # With `--text-field title`, the headline must not be read twice.
        found["title"] = [position for position in found["title"] if position not in found["text"]]
        return {part: positions for part, positions in found.items() if positions}

    def suffices(self, parts: Container[str]) -> bool:
        return all(part in parts for part in self.required)

    def not_found(self, file: str, names: Iterable[str]) -> NoTextFieldError:
        wanted = repr(self.text_field) if self.text_field else "for the text (text, content, body or article)"
        names = list(names)
        present = ", ".join(repr(name[:40]) for name in names[:40])
        advice = "Name one with --text-field."
        if len(set(TripleLayout.required) & set(map(_folded, names))) == 2:
            advice += " A table of triples needs the fields subject, predicate and object."
        if "rels" in names:
            advice = "If it is a parsed corpus, read it with `postulate import`."
        return NoTextFieldError(f"{file} has no field {wanted}. Its fields are {present}. {advice}")


class TripleLayout(Layout):
    """How to find the parts of a triple. A record with the text of an article is not a triple."""

    required = ("subject", "predicate", "object")
    lacking = "no subject, predicate or object"

    def matching(self, names: Iterable[str]) -> dict[str, list[int]]:
        names = list(names)
        found = _positions([_folded(name) for name in names], _TRIPLE_NAMES)
        if not all(found[part] for part in self.required) or "text" in super().matching(names):
            return {}
        return {part: positions for part, positions in found.items() if positions}


def _folded(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def _positions(folded: list[str], usual_names: dict[str, tuple[str, ...]]) -> dict[str, list[int]]:
    return {
        part: [position for usual in usuals for position, name in enumerate(folded) if name == usual]
        for part, usuals in usual_names.items()
    }


@functools.lru_cache(maxsize=256)
def choose_fields(file: str, names: tuple[str, ...], layout: Layout) -> dict[str, int]:
    """The position of each part that is there. Two candidates for the text are an error."""
    found = layout.matching(names)
    if len(found.get("text", ())) > 1:
        rivals = [names[position] for position in found["text"]]
        remedy = "Choose one with --text-field" if len(set(rivals)) > 1 else "Rename one of them"
        raise InputError(f"In {file}, the text could be in {' or '.join(map(repr, rivals))}. {remedy}.")
    return {part: positions[0] for part, positions in found.items()}


def as_text(value: Any) -> str | None:
    """A field's value as trimmed text with Unix line ends, or None if it is empty or not a plain value."""
    if isinstance(value, float):
        # Data frames turn a missing value into NaN, and the whole numbers beside it into floats.
        value = None if math.isnan(value) else int(value) if value.is_integer() else value
    elif isinstance(value, list) and all(isinstance(paragraph, str) for paragraph in value):
        value = "\n".join(value)
    if value is None or isinstance(value, dict | list | bytes):
        return None
    # JSON can spell half of a surrogate pair, which UTF-8, and so Parquet, cannot hold.
    text = str(value).encode("utf-8", "replace").decode("utf-8")
    return text.replace("\r\n", "\n").replace("\r", "\n").strip() or None
