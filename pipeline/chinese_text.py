"""Chinese articles as sentences, without datelines and credits, and each sentence as one tree."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from ..smoothing.languages import HAN
from ..smoothing.simplified import simplified
from .article import Article
from .cleaning import without_markup
from .parse import LONGEST_SENTENCE, Parse, Parser
from .rules.chinese import prepare_chinese
from .rules.tree import Tree

_LONGEST_TEXT = 3 * LONGEST_SENTENCE
_BRACKETED = r"[(（][^()（）]{0,40}[)）]"
_DATELINE = re.compile(
    rf"^(?:\w{{2,16}}?\d{{1,2}}月\d{{1,2}}日[电讯]|本报讯|本台消息)\s?(?:题[:：]|{_BRACKETED}\s?)?"
)
_CREDIT = re.compile(
    r"[(（]完[)）]|[【\[(（](?:责任编辑|编辑|责编|来源|作者|本报记者|记者|总台记者)[^()（）【】\[\]]{0,80}[】\])）]"
    r"|^(?:责任编辑|编辑|来源|作者|记者|本报记者)[:： ][^。]{0,40}$"
)
_SPACE_BETWEEN_WORDS = re.compile(rf"(?<=[{HAN}，。、；：]) (?=[{HAN}，。、；：])")
_ENDS_A_LINE = re.compile(r"[。！？!?…:：][”’」』）)\"]*$")
_WRAPPED_WIDTH = 30
_SENTENCE = re.compile(
    rf"(?:《[^《》]{{1,60}}》|[^。！？!?｡．]|．(?<![{HAN}]．))+[。！？!?｡．…]*[”’」』）)]*"
)
_CLAUSE = re.compile(
    r"(?:《[^《》]{1,60}》|[(（][^()（）]{1,60}[)）]|\d,\d|[^，,；;：]|(?<=\d)：)+[，,；;：]*"
)


def sentences_of(text: str) -> list[str]:
    return [
        sentence
        for line in _lines(without_markup(text))
        for found in _SENTENCE.findall(_CREDIT.sub("", _DATELINE.sub("", line)))
        if (sentence := found.strip()) and any(map(str.isalnum, sentence))
    ]


def _lines(text: str) -> Iterator[str]:
    """Lines of one width that stop in mid-sentence were wrapped."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    width, held = max(map(len, lines), default=0), ""
    for line in [*lines, ""]:
        if _WRAPPED_WIDTH <= width <= min(len(line) + 2, 4 * _WRAPPED_WIDTH) and not _ENDS_A_LINE.search(
            line
        ):
            held += line
        elif whole := held + line:
            # A headline's two halves have a space between them, and segmented text has one after every word.
            is_segmented = whole.count(" ") * 5 > len(whole)
            yield from [_SPACE_BETWEEN_WORDS.sub("", whole)] if is_segmented else _halves(whole)
            held = ""


def _halves(line: str) -> list[str]:
    return [line] if _ENDS_A_LINE.search(line) or "。" in line else _SPACE_BETWEEN_WORDS.split(line)


def clauses_of(sentence: str) -> list[tuple[int, str]]:
    """Each with its start. A parser reads these better one by one, and the rules join them again."""
    found = ((each.start(), each[0]) for each in _CLAUSE.finditer(sentence))
    return [(start + len(text) - len(text.lstrip()), text.strip()) for start, text in found if text.strip()]


def sentences_of_article(article: Article) -> list[str]:
    body = sentences_of(article.text)
    return [line for line in sentences_of(article.title or "") if line not in body[:3]] + body


def chinese_trees(
    articles: Sequence[Article], parser: Parser, scheme: str
) -> Iterator[tuple[list[Tree], Counter[str]]]:
    written = [
        [
            (text, clauses_of(simplified(text)) if len(text) <= _LONGEST_TEXT else [])
            for text in sentences_of_article(each)
        ]
        for each in articles
    ]
    parses = iter(parser.parse([text for one in written for _, clauses in one for _, text in clauses]))
    for sentences in written:
        trees, skipped = [], Counter[str]()
        for text, clauses in sentences:
            parts = zip(clauses, islice(parses, len(clauses)), strict=True)
            parse = _joined([(start, part) for (start, _), own in parts for part in own])
            if 0 < len(parse.words) <= LONGEST_SENTENCE:
                trees.append(prepare_chinese(parse, text, scheme))
            else:
                skipped["sentence too long"] += 1
        yield trees, skipped


def _joined(parts: list[tuple[int, Parse]]) -> Parse:
    """One parse, in which each part keeps its root."""
    whole = Parse([], [], [], [], [], [], [], [])
    for (start, part), first in zip(
        parts, accumulate((len(p.words) for _, p in parts), initial=0), strict=False
    ):
        moved = part._replace(
            starts=[start + each for each in part.starts], heads=[first + h for h in part.heads]
        )
        for column, more in zip(whole, moved, strict=True):
            column += more  # pyright: ignore[reportOperatorIssue]
    return whole
