"""Where a sentence has a question's key: as it is written, or as a word that means the same."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from ...pipeline.rules.chinese import words
from ...pipeline.rules.chinese.tokens import Token
from ...smoothing.dictionary import verb_glosses
from ...smoothing.encoder import Encoder
from ...smoothing.languages import CHINESE
from .asked import Asked
from .passage import Passage, end_of

_GLOSSES_COMPARED = 2
_COMPLEMENTS = "掉下出到成完好了着过于给为"
_NEAR = 0.7
"""The least cosine of two words that are taken for one."""
_OPPOSITES = """胜败 胜负 赢输 赢败 进出 入出 增减 买卖 购售 收售 升降 涨跌 上下 开关 开闭 来去 生死 正副
    前后 高低 大小 始终"""


class Key(NamedTuple):
    start: int
    end: int
    how: Literal["written", "dictionary", "encoder", "another"]


def written_keys(asked: Asked, passage: Passage) -> Iterator[Key]:
    if asked.key is None:
        return
    word = asked.key.text.strip("“”《》")
    if not asked.has_verb:
        # The longest ending of a compound: 单位 for 基本单位.
        endings = (word[start:] for start in range(max(len(word) - 1, 1)))
        ending = next((each for each in endings if any(True for _ in passage.places_of(each))), word)
        yield from (Key(start, start + len(ending), "written") for start in passage.places_of(ending))
        return
    stem = word[:-1] if len(word) > 2 and word[-1] in words.AFTER_A_VERB else word
    for start in passage.places_of(stem):
        token = passage.at(start)
        # 收购案 tells of no purchase, and 遭到 of no arrival.
        is_in_a_noun = token.kind == "n" and token.start == start and len(token.text) > len(stem)
        if stem in (token.text, token.text.rstrip(_COMPLEMENTS)) or (len(stem) > 1 and not is_in_a_noun):
            yield Key(start, start + len(stem), "written")
    senses = set(verb_glosses(word)[:_GLOSSES_COMPARED])
    for token in passage.tokens:
        if (
            token.kind == "v"
            and stem not in token.text
            and senses.intersection(verb_glosses(token.text)[:_GLOSSES_COMPARED])
        ):
            yield Key(token.start, end_of(token), "dictionary")


def near_keys(asked: Asked, passage: Passage) -> Iterator[Key]:
    """The encoder shows no direction, so this is only for questions that say much else."""
    if asked.key is None:
        return
    word = _core(asked.key)
    for token in passage.tokens:
        if token.kind in "vn" and not token.is_name and token.text not in asked.passage.text:
            other = _core(token)
            if not _are_opposed(word, other) and _vector(word) @ _vector(other) >= _NEAR:
                yield Key(end_of(token) - len(other), end_of(token), "encoder")


def _core(token: Token) -> str:
    return token.head if token.text.endswith(token.head) else token.text


def _are_opposed(word: str, other: str) -> bool:
    pairs = (pair for each in _OPPOSITES.split() for pair in (each, each[::-1]))
    return any(one in word and two in other for one, two in pairs) or (word[-1] in "给于") != (
        other[-1] in "给于"
    )


@lru_cache(maxsize=1 << 13)
def _vector(word: str) -> np.ndarray:
    [vector] = _encoder().embed([word])
    return vector / np.linalg.norm(vector)


@cache
def _encoder() -> Encoder:
    return Encoder(CHINESE.encoder)
