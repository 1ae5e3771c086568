"""The parts of a Chinese relation, and their order in a sentence."""

from functools import lru_cache
from typing import NamedTuple

from ..eg import slots_of
from .lexicon import word_set

_AFTER_THE_VERB = word_set("给 到 至 往 成 入 于 作")
_BECOMING = word_set("称 改 变 转 选 评 列 定 视 誉 更名 改名 命名 任命 当选 转变 升级 确定")
"""After these, 为 is "as". Before any other verb it is "for"."""
_MODALS = {"will": "将", "may": "可能"}


class Wording(NamedTuple):
    """
    Attributes:
        head: The verb or, if `is_role`, the noun of 是Y的创始人.
        noun: The verb's own object, where the second argument has a coverb: 协议 in 与Y签署协议.
    """

    head: str
    noun: str
    coverb: str
    is_passive: bool
    is_role: bool

    @property
    def around_object(self) -> tuple[str, str]:
        """What stands before the second argument, and after it."""
        head, noun, coverb, is_passive, is_role = self
        if is_role:
            return "是", f"的{head}"
        verb = "被" * is_passive + head
        if coverb == "的":
            return verb, f"的{noun}"
        is_after = coverb in _AFTER_THE_VERB or (coverb == "为" and (is_passive or head in _BECOMING))
        if not coverb or (is_after and not (noun and coverb == "给")):
            return verb + noun + coverb, ""
        return coverb, verb + noun


@lru_cache(maxsize=1 << 16)
def wording_of(relation: str) -> Wording:
    first, second = slots_of(relation)
    if first.words == second.words and len(first.words) > 1 and first.words[-1] == "的":
        return Wording("".join(first.words[:-1]), "", "", False, True)
    rest = second.words[len(first.words) :]
    return Wording("".join(first.words), "".join(rest[:-1]), "".join(rest[-1:]), first.role == "2", False)


def write_chinese(
    relation: str, subject: str, object: str, negated: bool, modal: str | None, past: bool
) -> str:
    """
    >>> write_chinese("(签署.1,签署.协议.与.2)", "X", "Y", True, None, True)
    'X没有与Y签署协议'
    """
    before, after = wording_of(relation).around_object
    if negated:
        negation = "没" if before == "有" else "没有" if past and before != "是" else "不"
        before = (
            f"{negation}会{before}" if modal == "will" else _MODALS.get(modal or "", "") + negation + before
        )
    else:
        before = (_MODALS.get(modal or "") or "已" * past) + before
    return subject + before + object + after
