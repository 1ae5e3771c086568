"""Runs of nouns as single tokens, but for a title, which stays between its owner and its bearer."""

from itertools import groupby, pairwise, takewhile

from ....eg import THING
from ..names import NAME_TYPES
from . import words
from .tokens import Token, is_title, joined, looks_personal
from .usage import usage_of

_LONGEST_ENDING = max(map(len, words.TYPE_OF_ENDING))
_NAMED_BY_ENDING = ("organization", "government_agency", "military", "location", "building", "event")
_LONGEST_PERSON = 4


def with_compounds(tokens: list[Token], text: str) -> list[Token]:
    for token, following in pairwise(tokens):
        # 前 and 副 are a part of a title, and an adjective between nouns is a part of their compound.
        if (token.text in words.FORMER or token.text in ("副", "首席", "常务", "执行")) and is_title(
            following.text
        ):
            token.kind = "n"
    for at, token in enumerate(tokens):
        nouns = (
            takewhile(lambda each: each.kind == "n", tokens[at + 1 :]) if token.text in words.FORMER else ()
        )
        if (at == 0 or tokens[at - 1].kind not in "nvtq") and any(is_title(noun.text) for noun in nouns):
            token.kind, token.entity = "n", ""
    for before, token, following in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if token.kind == "j" and before.kind == following.kind == "n" and token.role == "part":
            token.kind = "n"
    found: list[Token] = []
    for is_run, run in groupby(tokens, lambda token: token.kind == "n" and token.entity != "PRONOUN"):
        parts = list(run)
        parts = _compound(parts, text) if is_run else parts
        if is_run and found and found[-1].kind == "j" and not parts[0].entity:
            parts[0] = joined([found.pop(), parts[0]], text, "n")
        if is_run and len(found) > 1 and _is_one_body(found[-2], found[-1], parts[0]):
            found[-2:], parts[0] = [], joined([*found[-2:], parts[0]], text, "n", "NAME")
        found += parts
    return found


def _is_one_body(first: Token, link: Token, second: Token) -> bool:
    """文化和旅游局 is one, but 文化部和旅游局 and 李明和旅游局 are two."""
    if link.text not in ("和", "与") or link.kind != "c" or first.kind != "n" or second.entity == "TITLE":
        return False
    is_whole = first.entity in ("PERSON", "PRONOUN", "TITLE") or usage_of(first.head) in (None, "name")
    is_open = not is_whole and type_of_noun(first.head) == THING
    return is_open and type_of_noun(second.head) in ("government_agency", "organization", "event")


def _compound(run: list[Token], text: str) -> list[Token]:
    if len(run) > 1 and run[-1].text in words.HONORIFICS and run[-2].is_name:
        run[-2].entity, run[-1].kind = "PERSON", "."
        return [*_compound(run[:-1], text), run[-1]]
    if len(run) > 1 and all(token.entity == "WORK_OF_ART" for token in run):
        return run
    at = next((at for at in reversed(range(len(run))) if is_title(run[at].text)), None)
    bearer = [] if at is None else run[at + 1 :]
    if at is None or (bearer and not _may_be_a_person(bearer)):
        # In 小说《家》 the title is what is meant.
        is_described = len(run) > 1 and run[-1].entity == "WORK_OF_ART"
        return [_whole(run[:-1], text), run[-1]] if is_described else [_whole(run, text)]
    if not bearer and at and run[at - 1].entity == "PERSON" and not run[at].text.endswith(words.KIN):
        # 李明教授 is 李明.
        run[at].kind = "."
        return [*_compound(run[:at], text), run[at]]
    owned = max((place + 1 for place in range(at) if _ends_an_owner(run[: place + 1])), default=0)
    title = joined(run[owned : at + 1], text, "n", "TITLE")
    title.head = title.text
    if run[0].text in words.FORMER and at:
        # 时任美国总统 is a 前总统 of 美国.
        title.head = "前" + "".join(token.text for token in run[max(owned, 1) : at + 1])
        run, owned = run[1:], max(owned - 1, 0)
    owner = [_whole(run[:owned], text)] if owned else []
    return [*owner, title, *([joined(bearer, text, "n", "PERSON")] if bearer else [])]


def _may_be_a_person(parts: list[Token]) -> bool:
    text = "".join(part.text for part in parts)
    is_known = any(part.entity == "PERSON" or usage_of(part.text) == "name" for part in parts)
    is_short = len(parts) == 1 or len(text) <= _LONGEST_PERSON
    is_rare = len(text) <= 3 and all(usage_of(part.text) is None or len(part.text) == 1 for part in parts)
    return looks_personal(text) or (is_known and is_short) or (is_rare and len(text) > 1 and text.isalpha())


def _ends_an_owner(parts: list[Token]) -> bool:
    last = parts[-1]
    is_body = type_of_noun(last.text) in _NAMED_BY_ENDING
    return last.is_name or is_body or (usage_of(last.text) is None and len(last.text) > 1)


def _whole(run: list[Token], text: str) -> Token:
    """上海申花 and 星河科技 are names, but 上海的天气 and 科技公司 are not."""
    last = run[-1]
    if len(run) == 1:
        is_unknown = not last.entity and usage_of(last.text) is None and last.text.isalpha()
        last.entity = (
            "NAME" if is_unknown and len(last.text) > 1 and type_of_noun(last.text) == THING else last.entity
        )
        return last
    is_rare = any(token.is_name or (usage_of(token.text) is None and token.text.isalpha()) for token in run)
    is_closed = last.is_name or usage_of(last.text) is None or type_of_noun(last.text) in _NAMED_BY_ENDING
    is_one_kind = last.entity in NAME_TYPES and all(token.entity == last.entity for token in run)
    is_pair = len(run) == 2 and run[0].is_name
    entity = last.entity if is_one_kind else "NAME" if (is_rare and is_closed) or is_pair else ""
    return joined(run, text, "n", entity)


def type_of_noun(word: str) -> str:
    if is_title(word):
        return "person"
    endings = (word[-size:] for size in range(min(_LONGEST_ENDING, len(word)), 0, -1))
    return next((words.TYPE_OF_ENDING[each] for each in endings if each in words.TYPE_OF_ENDING), THING)


def type_of_name(name: str, entity: str) -> str:
    """The entity recogniser takes many a village and many a firm for a person. A long ending knows better."""
    by_ending = type_of_noun(name)
    is_telling = by_ending in _NAMED_BY_ENDING and len(name) > (3 if entity == "PERSON" else 2)
    if is_telling and entity != "WORK_OF_ART" and "·" not in name:
        # 山东泰山 ends as a mountain does, but two place names make no third.
        return THING if entity == "NAME" and name[-1] in "山河江湖海" else by_ending
    return NAME_TYPES.get(entity, THING)


def short_forms(name: str) -> set[str]:
    """联想 for 联想集团, and 马克龙 for 埃马纽埃尔·马克龙."""
    forms = {name.removesuffix(ending) for ending in words.COMPANY_ENDINGS} | {name.rpartition("·")[2]}
    return {form for form in forms if 1 < len(form) < len(name)}
