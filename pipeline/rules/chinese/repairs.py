"""Mends the tagger's commonest slips, by what stands around a word and how it is mostly used."""

from collections.abc import Iterator

from . import words
from .tokens import BREAKS, Token, is_title
from .usage import usage_of

_SHORT = 6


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
        for at in range(len(clause)):
            _find_missed_noun(clause, at)


def _mend_function_word(clause: list[Token], at: int) -> None:
    token, kinds = clause[at], "".join(each.kind for each in clause[at + 1 :])
    text, before = token.text, clause[at - 1].kind if at else ""
    if text == "将" and kinds[:1] in ("n", "q", "j") and "v" in kinds:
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
    """A word before 了 is a verb. So is a usual verb between nouns, in a clause that has no other."""
    for token, following in zip(clause, clause[1:], strict=False):
        if following.text == "了" and token.kind in "nj" and following is not clause[-1]:
            token.kind, token.entity = "v", ""
    if not any(token.kind == "v" and usage_of(token.text) in ("verb", "either") for token in clause):
        missed = [each for each in clause[1:] if each.kind in "nj" and usage_of(each.text) == "verb"]
        if len(missed) == 1 and len(clause) <= _SHORT and not any(each.kind == "d" for each in clause):
            missed[0].kind, missed[0].entity, missed[0].role = "v", "", "root"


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
