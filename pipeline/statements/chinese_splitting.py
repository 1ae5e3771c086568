"""Finds the two arguments of a simple Chinese sentence without a parser, which unknown names lead astray.

In the predicate that is left, `GAP` marks the place of the second argument: 与…合作.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...smoothing.dictionary import verb_glosses
from ...smoothing.languages import has_han
from ..rules.chinese import words
from ..rules.chinese.usage import usage_of
from .splitting import Parts

GAP = "…"

_LONGEST_SENTENCE, _LONGEST_VERB = 40, 4
_MARKERS = {*words.COVERBS, *words.OBJECT_MARKERS, *words.AGENT_MARKERS}
_BEFORE_A_VERB = {*words.NEGATIONS, *words.MODALS, *words.ADVERBS, *words.NEAR_MISSES}


def _any_of(choices: Iterable[str]) -> str:
    return "|".join(sorted(choices, key=lambda word: (-len(word), word)))


OPENING = f"(?:{_any_of(_BEFORE_A_VERB)}){{0,4}}"
"""A pattern for the negations, modals and adverbs before a verb or a coverb. A * would backtrack."""
_MARKER = _any_of(_MARKERS)
_VARIABLE = r"(?<![A-Za-z0-9])[ABCXYZ](?![A-Za-z0-9股轮型级])"
_WITH_VARIABLES = re.compile(rf"({_VARIABLE}) ?(.+?) ?({_VARIABLE}) ?(.*)")
_ROLE = re.compile(rf"(.+?)({OPENING}是)(.+)(的[^的]+)")
_TIME = re.compile(r"[今昨明前去][天年日]|\d+[年月日]|周[一二三四五六日]")
_OPENING = re.compile(f"(?:[在于]?(?:{_TIME.pattern})+)?{OPENING}")
_BEFORE_WITH_OBJECT = re.compile(rf"(.+?)({OPENING}(?:{_MARKER}))(.+?)({OPENING})")
_AFTER = re.compile(r"([于在给到为]?[了过着]?)(.*)")
_NOT_IN_ARGUMENTS = re.compile(
    r"[^\w ·.&《》-]|[了着是被把称让或的不没未将与和跟在对向给从]|(?<![小传学])说|(?<!大)使|"
    + _any_of(word for word in (*_BEFORE_A_VERB, *words.CONDITIONS, *words.VERBS) if len(word) > 1)
)
_SURE = 4.0
"""The score of a word that both the dictionary and the news have as a verb."""


def _split_at_variables(sentence: str) -> Parts | None:
    """Of a sentence that opens with a variable and has one other: "X与Y合作"."""
    found = _WITH_VARIABLES.fullmatch(_bare(sentence))
    if not found or re.search(_VARIABLE, found[4]) or not has_han(found[2]):
        return None
    return found[1], f"{found[2]}{GAP}{found[4]}", found[3]


def split_chinese(sentence: str, only_if_sure: bool = False) -> Parts | None:
    scores = _splits(sentence)
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and (scores[best] >= _SURE or not only_if_sure) else None


def split_chinese_pair(premise: str, hypothesis: str) -> tuple[Parts, Parts] | None:
    """Both sentences in three parts, if they have the same two arguments, in either order."""
    scores = {
        (first, second): one + other
        for first, one in _splits(premise).items()
        for second, other in _splits(hypothesis).items()
        if {first[0], first[2]} == {second[0], second[2]}
    }
    return max(scores, key=scores.__getitem__, default=None)


def with_gap(predicate: str) -> str:
    """A predicate as people or `extract` write it.

    >>> [with_gap(each) for each in ("收购", "与 签署 协议", "被收购", "是 创始人", "被 任命 为")]
    ['收购…', '与…签署协议', '被…收购', '是…的创始人', '被任命为…']
    """
    marked = re.sub(r"…+|\.{2,}|。{2,}", GAP, predicate).replace(" ", "")
    if GAP in marked:
        return marked
    if role := re.fullmatch(rf"({OPENING}是)的?(..+)", marked):
        return f"{role[1]}{GAP}的{role[2]}"
    opened = re.fullmatch(rf"({OPENING}(?:{_MARKER}))(.+)", marked)
    core = re.sub(rf"^{OPENING}|[了过着]$", "", marked)
    if opened and marked[-1] not in "为给到成于" and (" " in predicate or not _is_one_verb(core, opened[2])):
        return f"{opened[1]}{GAP}{opened[2]}"
    return marked + GAP


def chinese_sentence(parts: Parts) -> str:
    return f"{parts[0]}{with_gap(parts[1]).replace(GAP, parts[2], 1)}。"


def _is_one_verb(core: str, after_marker: str) -> bool:
    """对抗 and 到达 only begin as coverbs do."""
    return bool(verb_glosses(core)) or len(after_marker.rstrip("了过着")) < 2 or core[0] not in _MARKERS


def _bare(sentence: str) -> str:
    return sentence.rstrip("。.！! ")


@lru_cache(maxsize=1 << 15)
def _splits(sentence: str) -> dict[Parts, float]:
    """Each with a score for how much its verb looks like one."""
    text = _bare(sentence)
    if variables := _split_at_variables(text):
        return {variables: _SURE}
    if len(text) > _LONGEST_SENTENCE:
        return {}
    found = (
        [((role[1], f"{role[2]}{GAP}{role[4]}", role[3]), _SURE)] if (role := _ROLE.fullmatch(text)) else []
    )
    for start in range(1, len(text)):
        for end in range(start + 1, min(start + _LONGEST_VERB, len(text)) + 1):
            found += _around(text[:start], text[start:end], text[end:])
    return {
        (first.strip(), predicate, second.strip()): score
        for (first, predicate, second), score in found
        if _is_argument(first.strip()) and _is_argument(second.strip())
    }


def _around(before: str, verb: str, after: str) -> Iterator[tuple[Parts, float]]:
    ending = _AFTER.fullmatch(after)
    if not (ending and (score := _verb_score(verb))):
        return
    score += 2 * bool(ending[1])
    # The 会 of 议会 is no modal, but that of 谷歌会 is.
    for cut in range(1, len(before) + 1) if ending[2] else ():
        if _OPENING.fullmatch(before, cut):
            parts = before[:cut], f"{before[cut:]}{verb}{ending[1]}{GAP}", ending[2]
            yield parts, score + (len(before) - cut) / 10
    # What follows the verb may be its own object: 与Y签署了协议.
    if len(ending[2]) in (0, 2) and (marked := _BEFORE_WITH_OBJECT.fullmatch(before)):
        yield (marked[1], f"{marked[2]}{GAP}{marked[4]}{verb}{after}", marked[3]), score - len(ending[2]) / 2


@lru_cache(maxsize=1 << 16)
def _verb_score(word: str) -> float:
    usage = usage_of(word)
    if word in _BEFORE_A_VERB or usage == "name":
        return 0
    if usage == "verb" or verb_glosses(word):
        return (0.5 if len(word) == 1 else 3) + (usage == "verb") - (usage == "other") / 4
    # Two verbs make a compound that no dictionary lists: 冲毁.
    is_compound = len(word) == 2 and usage != "other" and all(map(verb_glosses, word))
    return 2 * (is_compound and not _NOT_IN_ARGUMENTS.search(word) and word[-1] not in "过到为于")


@lru_cache(maxsize=1 << 16)
def _is_argument(phrase: str) -> bool:
    """A noun phrase so plain that it can hide no clause, time or denial."""
    if (len(phrase) < 2 and not phrase.isascii()) or not phrase:
        return False
    pairs = (phrase[at : at + 2] for at in range(len(phrase) - 1))
    has_verb = len(phrase) > 2 and any(usage_of(pair) == "verb" for pair in pairs)
    return not (has_verb or _NOT_IN_ARGUMENTS.search(phrase) or _TIME.search(phrase))
