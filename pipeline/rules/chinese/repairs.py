"""Mends the tagger's commonest slips, by what stands around a word and how it is mostly used."""

from collections.abc import Iterator
from itertools import pairwise

from . import words
from .tokens import BREAKS, Token, is_title, looks_personal
from .usage import usage_of

_SHORT = 8
"""In tokens. With so little context, one unknown name can make the tagger misread everything."""


def stretches(texts: list[str]) -> Iterator[tuple[int, int]]:
    """The first token of each clause, and the mark that ends it."""
    first = 0
    for at, text in enumerate([*texts, "。"]):
        if text in BREAKS:
            if at > first:
                yield first, at
            first = at + 1


def repair(tokens: list[Token]) -> None:
    for first, end in stretches([token.text for token in tokens]):
        clause = tokens[first:end]
        for at in range(len(clause)):
            _mend_function_word(clause, at)
        _find_missed_verb(clause)
        if len(clause) <= _SHORT and (verb := _surest_verb(clause)):
            _find_missed_names(clause, verb)
        for at in range(len(clause)):
            _find_missed_noun(clause, at)


def _mend_function_word(clause: list[Token], at: int) -> None:
    token, kinds = clause[at], "".join(each.kind for each in clause[at + 1 :])
    text, before = token.text, clause[at - 1].kind if at else ""
    if at and token.kind in "vjax" and is_title(clause[at - 1].text) and looks_personal(text):
        token.kind, token.entity = "n", "PERSON"
    elif token.kind in "njv" and len(text) > 1 and kinds[:1] == "a" and clause[at + 1].text == "地":
        token.kind, token.entity = "a", ""
    elif text == "将" and kinds[:1] in ("n", "q", "j") and "v" in kinds:
        token.kind = "b"
    elif text in ("没有", "需要", "会", "要", "请", "同意", "申请") and "v" not in kinds:
        token.kind = (
            "v" if kinds.strip(".") and text not in ("没有", "会") else "x" if text == "没有" else "n"
        )
    elif token.kind == "m" and text in words.MODALS and len(text) > 1:
        # 行动计划 and 未来的城市
        is_noun = before in ("d", "q") or kinds[:1] == "d" or not kinds.strip(".")
        token.kind = "n" if is_noun and (at or kinds) else "m"
    elif token.kind == "e" and "v" not in kinds and text.startswith("遭"):
        token.kind = "v"
    elif token.kind == "v" and text in words.COVERBS and text not in words.GOING and before != "v":
        token.kind = "p" if "v" in kinds else "v"
    elif words.VERBS.get(text) == "be" and text != "还是" and token.kind == "a":
        token.kind = "v"


def _find_missed_verb(clause: list[Token]) -> None:
    """A word before 了 is a verb, unless that 了 ends the clause."""
    for token, following in pairwise(clause):
        if following.text == "了" and token.kind in "nj" and following is not clause[-1]:
            token.kind, token.entity = "v", ""


def _surest_verb(clause: list[Token]) -> Token | None:
    """Of a short clause, whatever it was tagged as."""
    kinds = "".join(token.kind for token in clause)

    def sureness(at: int) -> float:
        token, usage = clause[at], usage_of(clause[at].text)
        is_marked = kinds[at + 1 : at + 2] == "s" or kinds[at - 1 : at] == "m"
        has_place = 0 < at < len(clause) - 1 or (at > 1 and not set(kinds[:at]).isdisjoint("pbec"))
        is_possible = token.kind == "v" or (
            usage in ("verb", "either") and token.kind in "nj" and "d" not in kinds
        )
        if not (has_place and is_possible) or (token.kind != "v" and token.is_name):
            return 0
        is_known = usage == "verb" or token.text in words.VERBS or token.text in words.RECIPROCAL
        return (
            2 * is_known
            + 2 * is_marked
            + (usage == "either")
            + (token.kind == "v")
            + (token.role == "root") / 2
        )

    best = max(range(len(clause)), key=sureness)
    has_other = any(token.kind == "v" and usage_of(token.text) == "verb" for token in clause)
    is_enough = sureness(best) >= (1 if clause[best].kind == "v" or clause[0].is_name else 2)
    return clause[best] if is_enough and (clause[best].kind == "v" or not has_other) else None


def _find_missed_names(clause: list[Token], verb: Token) -> None:
    """Beside a surer verb, what is not commonly a verb, an adjective or an adverb is a part of a name."""
    verb.kind, verb.entity, verb.role = "v", "", "root"
    for at, token in enumerate(clause):
        usage, following = usage_of(token.text), clause[at + 1].kind if at + 1 < len(clause) else "."
        if token is verb or following == "s" or token.text in words.VERBS:
            continue
        if len(token.text) == 1:
            # The segmenter has cut a name: 武汉 三 镇, 拜 仁慕尼黑.
            is_inside = token.kind == "q" and at > 0 and clause[at - 1].is_name and following == "n"
            is_first = token.kind == "v" and following == "n" and usage_of(clause[at + 1].text) is None
            if is_inside or (
                is_first and at > 0 and clause[at - 1] is verb and token.text not in words.RESULTS
            ):
                token.kind, token.entity = "n", "NAME"
            continue
        usage = None if token.text[0] in words.SURNAMES and token.kind in "ax" else usage
        is_alone = at == 0 and following in "vmpbec"
        if (
            (token.kind == "v" and usage != "verb" and not (following == "n" and token.start > verb.start))
            or (token.kind in "ax" and usage in (None, "name") and is_alone)
            or (
                token.kind == "j"
                and (following == "d" and at > 0 and clause[at - 1] is verb)
                and verb.text == "是"
            )
        ):
            token.kind, token.entity, token.role = "n", "NAME", ""


def _find_missed_noun(clause: list[Token], at: int) -> None:
    """Beside a known verb, a word that is seldom or never one is its subject, agent or object."""
    token, usage = clause[at], usage_of(clause[at].text)
    following = clause[at + 1].kind if at + 1 < len(clause) else "."
    # A foreign name of several characters may be taken for a verb every time.
    usage = None if usage == "verb" and len(token.text) > 3 and at and clause[at - 1].kind == "v" else usage
    if token.kind not in "vj" or usage == "verb" or len(token.text) < 2 or following == "s":
        return
    before = clause[at - 1] if at else None
    verbs = [each for each in clause if each is not token and each.kind == "v" and usage_of(each.text)]
    is_marked = (
        before is not None
        and before.kind in "pbe"
        and any(each.start > token.start and each.text != "为" for each in verbs)
    )
    is_last = following == "." and before is not None and before.kind in "vsdnc" and bool(verbs)
    is_bearer = before is not None and is_title(before.text) and usage is None
    if token.kind == "j" and (following in "nd" or (usage and not is_marked and not is_last)):
        return
    if (
        (usage != "either" and (is_marked or (verbs and (usage is None or not at))))
        or is_last
        or (is_bearer and verbs)
    ):
        token.kind, token.entity = "n", "NAME" if usage is None else ""
