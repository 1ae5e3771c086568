"""Compares Chinese phrases, which come without spaces and cannot be segmented without a model."""

import re
import unicodedata

from ...smoothing.languages import HAN
from ..rules.chinese import words

_DETERMINER = re.compile(
    r"^(?:[这那该某]?一|[这那该某])(?:[个位名家辆台本部条项种座场份所只张件些])(?=.)|^该(?=..)"
)
_GRAMMATICAL = frozenset("的之了过着被把")
_PIECE = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_UNIVERSAL = re.compile("所有|全部|全体|每|多数|唯一")
_NOT_NARROWING = re.compile("^[前原副准非]|假|伪|冒|虚构|所谓|前任|候选|潜在|未来|极少|很少|一半|部分")
_NAME_ENDING = re.compile(f"(?<=..)(?:{'|'.join(words.COMPANY_ENDINGS)}|队|市|省)$")
_PAST = re.compile(r"了(?!解)|已|曾|(?<![通超经不错度难])过(?![去程])")


def chinese_words(text: str) -> tuple[str, ...]:
    """What stands between a phrase's 的s, without "a" or "this".

    >>> chinese_words("这家公司的一辆红色汽车")
    ('公司', '红色汽车')
    """
    plain = re.sub(r"(?<=\d)\.(?=\d)", "点", unicodedata.normalize("NFKC", text).casefold())
    parts = (re.sub(r"[^\w%]|_", "", part) for part in re.split("(?<=.)的(?=.)", plain))
    return tuple(_DETERMINER.sub("", part) for part in parts if part)


def chinese_content(text: str) -> frozenset[str]:
    """Its characters, numbers and Latin words, which are the same however it is segmented."""
    return frozenset(_PIECE.findall(unicodedata.normalize("NFKC", text).casefold())) - _GRAMMATICAL


def is_past_in_chinese(predicate: str) -> bool:
    return _PAST.search(predicate) is not None


def is_same_name(one: str, other: str) -> bool:
    """联想 is 联想集团, but 北京队 is not 北京市."""
    first, second = ("".join(chinese_words(name)) for name in (one, other))
    return first in (second, _NAME_ENDING.sub("", second)) or second == _NAME_ENDING.sub("", first)


def narrows(phrase: str, general: str) -> bool:
    """Whether words before a noun phrase leave it what it was: 红色汽车 is a 汽车, and 假钞票 is no 钞票."""
    own, theirs = ("".join(chinese_words(text)) for text in (phrase, general))
    if not own.endswith(theirs) or _UNIVERSAL.search(theirs):
        return own == theirs
    added = own.removesuffix(theirs)
    # 十三辆 ends in 三辆.
    cuts_a_number = all(end.isnumeric() for end in (added[-1:], theirs[:1]))
    return not (cuts_a_number or _NOT_NARROWING.search(added) or added.endswith(tuple("前原副准非")))
