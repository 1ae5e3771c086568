"""The words of a Chinese question that a sentence must hold, and the one on which the answer hangs."""

import re
from collections.abc import Iterator
from copy import copy

from ...pipeline.rules.chinese import words
from ...pipeline.rules.chinese.tokens import Token
from ...smoothing.lexicon import word_set
from .passage import end_of
from .reading import Reading

COPULAS = word_set(
    "是 为 叫 叫做 叫作 名为 名叫 称 称为 称作 称之为 作为 即 就是 指 指的是 被称 算 认为 成为"
)
LINKING = COPULAS | word_set("有 还有 共有 具有 位于 在 地处 坐落 坐落于 处于 达 达到 约 属于 发生 存在")
"""These verbs say little, so another wording may have none of them."""
_LIGHT = word_set(
    "进行 使用 用 用来 做 做出 作出 完成 造成 达成 包括 包含 得到 受到 变得 出现 提供 来 来自 说 使 让 有关"
)
"""So do these, where the question has many other words."""
_EMPTY = word_set(
    """名字 名称 意思 东西 事情 事 时候 时间 地方 类型 种类 人 人们 之一 数量 方面 期间
    现任 现在 目前 如今 今天 当时 后来 最初"""
)
_EXCEPTION = re.compile("除了?[^，,]*?(?:[之以]?外|[，,])")
_FEW_WORDS, _FEW_CHARACTERS = 3, 7
"""Of so few, none can be spared. The characters of names are not counted."""


class Asked:
    """
    Attributes:
        gap: Where the question word stands, with its noun.
        places: Those of the characters of `content`.
        key: The verb of which the answer is an argument. In 谁是X的创始人 it is the noun.
    """

    def __init__(self, reading: Reading) -> None:
        self.reading, self.passage, self.asks = reading, reading.passage, reading.form.asks
        start, end = reading.gap
        self.gap = (start, end + len(reading.noun))
        # The noun of 哪家公司 is a kind, which the sentence need not name.
        optional = {*range(start, end), *(() if self.asks == "amount" else range(*self.gap)[-2:])}
        optional.update(
            place for found in _EXCEPTION.finditer(self.passage.text) for place in range(*found.span())
        )
        telling = [
            token
            for token in self.passage.tokens
            if self._is_telling(token) and not optional.issuperset(range(token.start, end_of(token)))
        ]
        plain = "".join(token.text for token in telling if not self.is_name(token))
        self.is_long = (len(telling) > _FEW_WORDS or len(plain) > _FEW_CHARACTERS) and self.asks != "whether"
        self.content = [token for token in telling if not (self.is_long and token.text in _LIGHT)]
        self.places = {
            place
            for token in self.content
            for place in range(token.start, end_of(token))
            if place not in optional and self.passage.text[place].isalnum()
        }
        self.key = self._key()
        self.has_verb = self.key is not None and self.key.kind == "v"

    def _is_telling(self, token: Token) -> bool:
        if token.kind == "q":
            return token.text[0] in "第首" or any(map(str.isdigit, token.text)) or self.asks == "whether"
        is_complement = token.text in words.AFTER_A_VERB and self.passage.at(token.start - 1).kind == "v"
        is_linking = token.text in (COPULAS if self.asks in ("who", "whether") else LINKING)
        is_empty = token.text in _EMPTY or token.entity == "PRONOUN"
        return token.kind in "ntjvx" and not (is_complement or is_linking or is_empty)

    def is_name(self, token: Token) -> bool:
        return token.is_name or token.text in self.reading.names

    def by_other_keys(self) -> Iterator["Asked"]:
        """A long description may be found by another of its nouns, unless it ends in an office."""
        if self.is_long and self.key and not self.has_verb and self.key.entity != "TITLE":
            nouns = [
                token
                for token in self.content
                if token.kind == "n" and token is not self.key and not self.is_in_gap(token)
            ]
            for noun in sorted(nouns, key=lambda token: abs(token.start - self.gap[0]))[:2]:
                other = copy(self)
                other.key = noun
                yield other

    def is_in_gap(self, token: Token) -> bool:
        return self.gap[0] <= token.start < self.gap[1]

    def _key(self) -> Token | None:
        passage, (start, end) = self.passage, self.gap
        first, last = passage.clause(start) if self.asks != "whether" else (0, len(passage.text))
        verbs = [
            token for token in passage.within(first, last) if token.kind == "v" and not self.is_in_gap(token)
        ]
        after = [verb for verb in verbs if verb.start >= end]
        before = [verb for verb in reversed(verbs) if verb.start < start]
        is_object = bool(before) and all(
            token.kind in "spv" for token in passage.within(before[0].start, start)
        )
        # In 是在哪里出生的 and 被认为是…, the verb that says something comes later.
        ordered = (
            [*before[:2], *after] if is_object and before[0].text not in ("在", "是") else [*after, *before]
        )
        telling = [verb for verb in ordered if verb in self.content]
        nouns = [token for token in self.content if token.kind == "n" and not self.is_in_gap(token)]
        nouns = [noun for noun in nouns if first <= noun.start < last] or nouns
        if ordered and ordered[0].text in COPULAS and self.asks not in ("when", "where") and nouns:
            return ([verb for verb in telling if verb.start > nouns[-1].start] or nouns)[-1]
        return next(iter(telling), None) or next(reversed(nouns or self.content), None)
