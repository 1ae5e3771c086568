"""The phrases of a Chinese sentence that are of the kind that a question asks for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...eg import THING
from ...pipeline.fact_index.chinese import looks_personal
from ...pipeline.rules.chinese.nouns import type_of_name, type_of_noun
from ...pipeline.rules.chinese.tokens import BREAKS
from ...pipeline.rules.chinese.usage import usage_of
from ..answering.kinds import BODIES
from ..facts.chinese_times import times_in
from .asked import LINKING
from .forms import MEASURES
from .matching import Match
from .passage import Passage, end_of

_LONGEST, _MOST_TOKENS = 30, 7
_YEAR = re.compile(r"(?<![\d,.])(?:1\d{3}|20\d\d)(?![\d,.年])|(?:公元前)?\d[\d.,]*[万亿]?多?年前?")
_RANGE = re.compile("[到至–—~-]")
_AMOUNT = re.compile(
    r"(?<![第\d.,a-zA-Z])(?:百分之)?(?:\d+(?:[.,]\d+)*(?:[-–~至到]\d+(?:[.,]\d+)*)?|[一二两三四五六七八九十百千半][一二两三四五六七八九十百千万亿零]*(?:分之.)?)"
    r"[多余]?[百千万亿]*[多余]?"
    rf"(?:[%％]|°[CF]?|摄氏度|[美欧日港]?元|英[镑里尺寸亩]|(?:平方|立方)?(?:公里|[千厘毫]?米)|公[斤顷]|千克|个月|小时|分钟|周?岁|[{MEASURES}人年天倍吨磅度秒周])?"
)
_HEDGES = ("大约", "超过", "将近", "至少", "不到", "约", "近", "逾")
_ASKS_A_SHARE = re.compile("百分|比[例率重]|率")
_UNIT_OF_TIME = re.compile("世纪|年代|[年月日]")


class Candidate(NamedTuple):
    start: int
    end: int
    text: str
    type: str
    named: bool = False


def candidates(match: Match) -> list[Candidate]:
    asks = match.asked.asks
    found = _times(match) if asks == "when" else _amounts(match) if asks == "amount" else _phrases(match)
    return [
        each for each in dict.fromkeys(found) if not match.taken.issuperset(_telling(each, match.passage))
    ]


def _telling(candidate: Candidate, passage: Passage) -> list[int]:
    """An answer must say something that the question does not."""
    places = range(candidate.start, candidate.end)
    digits = [place for place in places if passage.text[place].isdigit() and candidate.type == "time"]
    return digits or [
        place for place in places if passage.at(place).kind in "ntqjvx" and passage.text[place].isalnum()
    ]


def _times(match: Match) -> Iterator[Candidate]:
    text = match.passage.text
    spans = times_in(text)
    spans += [
        each.span() for each in _YEAR.finditer(text) if not any(a <= each.start() < b for a, b in spans)
    ]
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        is_continued = joined and (start <= joined[-1][1] or _RANGE.fullmatch(text, joined[-1][1], start))
        joined.append((joined.pop()[0] if is_continued else start, end))
    for start, end in joined:
        start = _roughly(text, start - 3 * text.endswith("公元前", 0, start))
        yield Candidate(start, end, text[start:end], "time")


def _amounts(match: Match) -> Iterator[Candidate]:
    text = match.passage.text
    dates = {place for start, end in times_in(text) for place in range(start, end)}
    for found in _AMOUNT.finditer(text):
        is_a_word = (
            not found[0][0].isdigit() and match.passage.at(found.start()).kind != "q" and len(found[0]) < 2
        )
        if found.start() not in dates and not is_a_word:
            start, last = _roughly(text, found.start()), match.passage.at(found.end() - 1)
            end = max(found.end(), end_of(last)) if last.kind == "q" else found.end()
            yield Candidate(start, end, text[start:end], THING)


def _roughly(text: str, start: int) -> int:
    """Where 大约 or 超过 begins, without which the number would say too much."""
    return start - next((len(word) for word in _HEDGES if text.endswith(word, 0, start)), 0)


def _phrases(match: Match) -> Iterator[Candidate]:
    passage, asks = match.passage, match.asked.asks
    tokens, word = passage.tokens, match.asked.reading.form.word
    last_kinds = "nvx" if asks != "what" else "njvx" if word[0] == "哪" and word[-1] != "个" else "ntqjvx"
    cuts = {place for chunk in match.chunks for place in (chunk.start, chunk.end)} | set(match.key)
    starts = sorted({token.start for token in tokens} | cuts)
    ends = sorted({*map(end_of, tokens)} | cuts)
    for start in starts:
        if passage.at(start).kind not in "ntqjvx" or passage.at(start).text in LINKING:
            continue
        for end in (end for end in ends if start + 1 < end <= start + _LONGEST):
            inside = passage.within(start + 1, end)
            if len(inside) >= _MOST_TOKENS or any(token.text in BREAKS for token in inside):
                break
            if start <= match.key[0] < end and (match.asked.has_verb or end > match.key[1]):
                break
            last = passage.at(end - 1)
            if last.kind in last_kinds and _is_whole(passage, start, end):
                text = passage.text[start:end]
                named = last.is_name and not any(token.kind in "dv" for token in inside)
                kind = type_of_name(text, last.entity) if last.is_name else type_of_noun(text)
                if _is_of_kind(candidate := Candidate(start, end, text, kind, named), asks, last.kind):
                    yield candidate


def _is_whole(passage: Passage, start: int, end: int) -> bool:
    """Whether it is a phrase that can stand alone. A rare word that is tagged as a verb is often a name."""
    first, last, text = passage.at(start), passage.at(end - 1), passage.text[start:end]
    tokens = [first, *passage.within(start + 1, end)]
    # What stands before the last 的 may be a relative clause.
    closed = max((token.start for token in tokens if token.kind == "d"), default=-1)
    is_clause = any(
        token.kind == "s"
        or (
            token.start > closed
            and (token.kind in "eb" or (token.kind == "v" and usage_of(token.text) == "verb"))
        )
        for token in tokens
    )
    cuts_a_word = any(
        token.text == token.head
        for token, is_cut in ((first, first.start < start), (last, end_of(last) > end))
        if is_cut
    )
    is_balanced = all(
        text.count(opening) == text.count(closing) for opening, closing in ("《》", "“”", "（）", "()")
    )
    points_elsewhere = last.entity == "PRONOUN" or text[0] in "这该那此"
    return is_balanced and not (is_clause or cuts_a_word or points_elsewhere)


def _is_of_kind(candidate: Candidate, asks: str, last_kind: str) -> bool:
    kind, is_personal = candidate.type, looks_personal(candidate.text)
    if asks == "who":
        return is_personal or (
            last_kind == "n" and (kind in BODIES or kind == "person" or (candidate.named and kind != "art"))
        )
    if asks == "where":
        return last_kind == "n" and kind not in ("art", "time") and not (kind == "person" and is_personal)
    return True


def fits_unit(candidate: Candidate, match: Match) -> bool | None:
    """Whether it is in the unit of 哪个世纪, 多少岁 or 比例是多少. None if the question names none."""
    form, question = match.asked.reading.form, match.asked.passage.text
    written = match.passage.text[candidate.start : candidate.end + 3]
    if form.asks == "when":
        unit = _UNIT_OF_TIME.search(form.word)
        return unit and (unit[0] in candidate.text or (unit[0] == "年" and candidate.text.isdigit()))
    if form.word in ("多久", "多长时间"):
        return candidate.text.endswith(("年", "月", "天", "周", "小时", "分钟", "秒"))
    if _ASKS_A_SHARE.search(form.word + question):
        return bool(re.search("[%％]|分之|半", candidate.text))
    unit = (form.word.removeprefix("多少").removeprefix("几") or form.after)[:1]
    return unit in written if unit else None
