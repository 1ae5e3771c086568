"""Whether a sentence with a question's words says what it asks: as a fact, and the same way round."""

import re
from collections.abc import Iterator
from typing import Literal

from ...pipeline.fact_index.spelling import is_place
from ...pipeline.rules.chinese import words
from ...pipeline.rules.chinese.tokens import BREAKS, Token
from ..facts.chinese_times import times_in
from ..facts.names import may_mean
from .asked import COPULAS, LINKING, Asked
from .candidates import Candidate
from .matching import Match, Span
from .passage import Passage, end_of

Role = Literal["doer", "done to", "partner", "other", None]

_POINTS_BACK = re.compile("[他她它其该这]")
_ORDINAL = re.compile(r"第[一二三四五六七八九十\d]+")
_SCHEDULED = re.compile("原定|原计划|定于|将于|即将|有望")
_LEAST_COVERAGE = 0.5
_RUMOURS = ("据传", "据说", "传闻", "传言", "网传", "有传")
_UNDONE = ("失败", "未果", "告吹", "未遂", "不实", "谣言", "传闻", "传言", "否认", "辟谣", "搁浅", "落空")
_IDLE_MODALS = ("可", "可以", "能", "能够", "会", "如何", "怎样")
"""In 叶绿体会分裂 or 可以追溯到, these state a general truth. A long question may leave them out."""


def holds_content(match: Match) -> bool:
    """A word may be missing if the article has been speaking of it, or if the question has many others."""
    asked, missing = match.asked, match.missing
    ordinals, said = (set(_ORDINAL.findall(each.text)) for each in (asked.passage, match.passage))
    if (said and ordinals - said) or any(_has_rival(match, token) for token in missing):
        return False
    if asked.asks == "whether":
        return match.coverage == 1 and len(match.names) == len(set(asked.reading.names))
    if not asked.is_long:
        # 他 or 该公司 may stand for what is missing.
        points_back = bool(_POINTS_BACK.search(match.passage.text)) and len(missing) < len(asked.content)
        is_hidden = any(
            name in match.passage.text and name not in match.names for name in asked.reading.names
        )
        return not (is_hidden and asked.has_verb) and not match.unexplained and (points_back or not missing)
    text = match.context + match.passage.text
    lacks_a_name = any(
        name not in match.names and name[-2:] not in text and name[:2] not in text
        for name in asked.reading.names
    )
    lacks_a_number = any(
        token.kind in "tq" and any(map(str.isdigit, token.text)) for token in match.unexplained
    )
    return match.coverage >= _LEAST_COVERAGE and not (lacks_a_name or lacks_a_number)


def _has_rival(match: Match, missing: Token) -> bool:
    """Whether the sentence has another name or date where the question has this one."""
    asked, others = match.asked, [token for token in match.passage.tokens if token.start not in match.taken]
    if missing.kind == "t":
        return (
            asked.asks != "when"
            and bool(times_in(missing.text))
            and any(times_in(token.text) for token in others)
        )
    rivals = (
        token for token in _in_place_of(match, missing) if token.is_name and token.start not in match.taken
    )
    # "NAME" is only a guess that a rare word is one.
    return asked.is_name(missing) and any(token.entity != "NAME" or not asked.is_long for token in rivals)


def _in_place_of(match: Match, missing: Token) -> Iterator[Token]:
    """What the sentence has next to the words that are next to this one in the question."""
    following = min((place for place in match.place_of if place >= end_of(missing)), default=None)
    preceding = max((place for place in match.place_of if place < missing.start), default=None)
    for place, step in ((following, -1), (preceding, 1)):
        if place is None or min(place, missing.start) < match.asked.gap[0] < max(place, missing.start):
            continue
        edge = match.place_of[place] + step
        while match.passage.at(edge).kind in "dsamtebp":
            edge += step
        yield match.passage.at(edge)


def allows_a_near_key(asked: Asked) -> bool:
    """Between two parties, a verb that is only near may be the converse. That is for the graph to judge."""
    if not (asked.is_long and asked.key and asked.has_verb):
        return asked.is_long and asked.key is not None and asked.key.entity != "TITLE"
    sides = {token.start < asked.key.start for token in asked.content if asked.is_name(token)}
    return asked.asks != "who" and len(sides) < 2


def bearing(match: Match) -> Literal["states", "denies", None]:
    """None for a plan, a possibility, a condition, an opinion or a query, unless the question is one too."""
    asked, passage = match.asked, match.passage
    is_long = asked.is_long
    said = _marks(passage, match.key, is_long)
    own = marks_of(asked)
    rest = passage.text[match.key[1] :]
    is_undone = any(word in rest and word not in asked.passage.text for word in _UNDONE)
    if is_undone or rest.rstrip("”").endswith(("？", "?", "吗")) or said - {"not"} != own - {"not"}:
        return None
    return "states" if said == own else "denies"


def marks_of(asked: Asked) -> set[str]:
    return _marks(asked.passage, (asked.key.start, end_of(asked.key)), asked.is_long) if asked.key else set()


def _marks(passage: Passage, key: Span, is_long: bool) -> set[str]:
    """What stands over the key and keeps it from being a plain fact."""
    start, marks = passage.clause(key[0])[0], set()
    # A clause with no subject of its own goes on with the plan of the one before it.
    scope = start
    while scope and not any(token.kind == "n" for token in passage.within(scope, key[0])):
        scope = passage.clause(scope - 1)[0]
    for token in passage.within(0, key[0]):
        gloss = words.VERBS.get(token.text) if token.kind == "v" else None
        is_own = token.start >= start and not any(
            t.kind == "d" for t in passage.within(token.start, key[0])[1:2]
        )
        if token.text in words.CONDITIONS or token.text in _RUMOURS:
            marks.add("if")
        elif gloss == "think" and not (is_long and token.text == "认为"):
            marks.add("think")
        elif gloss in ("urge", "refuse") and token.start >= scope:
            marks.add(gloss)
        elif token.kind == "m" and (token.text in words.NEGATIONS or token.text in words.NEAR_MISSES):
            marks ^= {"not"} if is_own else set()
        elif token.kind == "m" and token.start >= scope and not (is_long and token.text in _IDLE_MODALS):
            marks.add(words.MODALS.get(token.text, token.text))
    # The segmenter may leave a negation or a modal on the word before or after it.
    before = passage.text[start : key[0]]
    if passage.at(key[0] - 1).kind != "m" and before.endswith(
        ("不", "没", "未", "没有", "拟", "欲", "计划", "打算")
    ):
        marks.add("not" if before[-1] in "不没未有" else "should")
    return marks | ({"will"} if _SCHEDULED.search(passage.text, scope, key[0]) else set())


def role_of(passage: Passage, span: Span, verb: Span) -> Role:
    """None where the order of the words does not tell, as for the noun that a relative clause describes."""
    first, last = passage.clause(verb[0])
    if span[0] >= verb[1]:
        between = [token.kind for token in passage.within(verb[1], span[0]) if token.kind != "s"]
        if between[:1] == ["d"] or span[0] > last:
            return None
        return "other" if "p" in between else "done to"
    lead = next(
        (t for t in reversed(passage.within(passage.clause(span[0])[0], span[0])) if t.kind not in "ndjq"),
        None,
    )
    if lead and (lead.kind == "p" or (lead.kind == "c" and lead.text in words.COVERBS)):
        return "partner" if words.COVERBS.get(lead.text) == "与" else "other"
    marker = next((t for t in reversed(passage.within(first, verb[0])) if t.kind in "eb"), None)
    if marker:
        return "doer" if (marker.kind == "e") == (span[0] > marker.start) else "done to"
    is_cleft = "是" in passage.text[span[1] : verb[0]] and "的" in passage.text[verb[1] : last]
    return None if is_cleft else "doer"


def _clashes(one: Role, other: Role) -> bool:
    return {one, other} in ({"doer", "done to"}, {"doer", "other"})


def _is_argument(match: Match, span: Span) -> bool:
    """Whether the phrase belongs to the key verb itself, and neither to another verb nor to a noun."""
    passage, (start, end) = match.passage, match.key
    following = passage.within(span[1], span[1] + 2)
    if (
        len(following) > 1
        and following[0].kind == "d"
        and following[1].kind == "n"
        and following[1].start not in match.taken
    ):
        return False
    if span[0] >= end:
        between = passage.within(end, span[0])
        return not any(token.text in BREAKS for token in between) and not any(_other_verbs(match, between))
    between = passage.within(span[1], start)
    if passage.at(span[0] - 1).kind in "vs" and any(token.text in BREAKS for token in between):
        return False
    return not any(_other_subjects(match, between))


def _other_verbs(match: Match, tokens: list[Token]) -> Iterator[Token]:
    """Those that are not in a relative clause, which 的 closes."""
    closed = max((token.start for token in tokens if token.kind == "d"), default=-1)
    return (
        t
        for t in tokens
        if t.kind == "v" and t.start > closed and t.start not in match.taken and t.text not in LINKING
    )


def _other_subjects(match: Match, tokens: list[Token]) -> Iterator[Token]:
    passage = match.passage
    for token in tokens:
        before, after = passage.at(token.start - 1), passage.at(end_of(token))
        is_loose = (
            before.text in BREAKS
            or words.VERBS.get(before.text) in ("say", "know", "think")
            or before.kind in "at"
        )
        if (
            token.kind == "n"
            and token.start not in match.taken
            and is_loose
            and after.kind not in "dlq"
            and token.entity != "PRONOUN"
        ):
            yield token


def has_same_roles(match: Match) -> bool:
    """Whether the question's nearest noun on each side of its key has the same part in the sentence."""
    asked, key = match.asked, match.asked.key
    if key is None:
        return False
    nouns = [t for t in asked.content if t.kind == "n" and t is not key and not asked.is_in_gap(t)]
    first, last = asked.passage.clause(key.start)
    before = [each for each in nouns if first <= each.start < key.start]
    if not asked.has_verb:
        span = match.span_of(before[-1]) if before and before[-1].is_name else None
        return span is None or (_describes(match, span) and not _is_in_another_name(match, before[-1], span))
    verb = (key.start, end_of(key))
    own = [
        each
        for each in nouns
        if first <= each.start < last and asked.passage.at(end_of(each)).kind not in "dl"
    ]
    by_role: dict[Role, Token] = {
        role_of(asked.passage, (each.start, end_of(each)), verb): each
        for each in sorted(own, key=lambda t: -abs(t.start - key.start))
    }
    has_one_argument = len(by_role.keys() & {"doer", "done to"}) < 2 and asked.asks in (
        "when",
        "where",
        "amount",
    )
    for role, noun in by_role.items():
        if role is None or not (span := match.span_of(noun)):
            continue
        if _is_in_another_name(match, noun, span):
            return False
        # 市场开放 and 开放市场 say the same.
        if _clashes(role, role_of(match.passage, span, match.key)) and (noun.is_name or not has_one_argument):
            return False
        if (
            role != "other"
            and (not asked.is_long or (noun.is_name and asked.asks == "who"))
            and not _is_argument(match, span)
        ):
            return False
    return True


def _is_in_another_name(match: Match, noun: Token, span: Span) -> bool:
    """北京 is not 北京国安."""
    holder = match.passage.at(span[0])
    is_meant = (
        noun.text in match.names
        or holder.text in match.asked.passage.text
        or may_mean(noun.text, holder.text)
    )
    return (
        holder.is_name
        and noun.text in holder.text
        and not is_meant
        and (is_place(noun.text) or not match.asked.is_long)
    )


def _describes(match: Match, span: Span) -> bool:
    """As 星河科技 does in 星河科技的创始人, with no other name between."""
    if span[0] > match.key[0]:
        return not any(_other_verbs(match, match.passage.within(match.key[1], span[0])))
    between = match.passage.within(span[1], match.key[0])
    return not any(token.is_name and token.start not in match.taken for token in between)


def gap_role(match: Match) -> Role:
    asked, key = match.asked, match.asked.key
    if key is None or not asked.has_verb or asked.asks in ("when", "where", "amount"):
        return None
    is_owner = (
        asked.passage.at(asked.gap[1]).kind == "d"
        and end_of(asked.passage.at(asked.gap[1])) < len(asked.passage.text) - 1
    )
    return None if is_owner else role_of(asked.passage, asked.gap, (key.start, end_of(key)))


def stands_in_gap(match: Match, candidate: Candidate) -> bool:
    asks, span = match.asked.asks, candidate[:2]
    between = match.between(span)
    is_later = span[0] > match.key[0] and any(token.text in BREAKS for token in between)
    role, own = role_of(match.passage, span, match.key), gap_role(match)
    if asks == "when":
        return _dates_the_key(match, span) and not (is_later and any(_other_subjects(match, between)))
    if asks == "where":
        is_marked = role != "doer" or match.passage.at(span[0] - 1).text in LINKING
        return is_marked and not (is_later and match.asked.has_verb)
    if asks == "amount":
        return _counts_the_same(match, span) and not any(_other_subjects(match, between))
    if not match.asked.has_verb:
        return _is_equated(match, span)
    is_argument = _is_argument(match, span) if role else not is_later
    return own is None or (is_argument and not _clashes(own, role))


def _dates_the_key(match: Match, span: Span) -> bool:
    """Not if a nearer time does, nor if it is another verb's: 他1980年出生，毕业于清华."""
    passage, between = match.passage, match.between(span)
    if span[0] < match.key[0] and any(times_in(t.text) and t.start not in match.taken for t in between):
        return False
    first, last = passage.clause(span[0])
    if match.asked.is_long or first <= match.key[0] < last or span[0] == first:
        return True
    return not any(_other_verbs(match, passage.within(first, last)))


def _counts_the_same(match: Match, span: Span) -> bool:
    """In 12人死亡，35人受伤, the clause that has what follows 多少 has the number."""
    asked = match.asked
    following = (
        match.place_of.get(token.start)
        for token in asked.content
        if token.kind == "v" and token.start >= asked.gap[1]
    )
    place = next(following, None)
    first, last = match.passage.clause(span[0])
    return place is None or first <= place < last


def _is_equated(match: Match, span: Span) -> bool:
    """Whether only 是, a comma or the like stands between the phrase and the noun that is the key."""
    passage, between = match.passage, match.between(span)
    # A clause that opens with 是 is about the sentence's subject.
    if span[0] == 0 and passage.at(passage.clause(match.key[0])[0]).text in COPULAS:
        return not any(_other_subjects(match, between))
    ends = (token for token in between[:1] + between[-1:] if token.start not in match.taken)
    is_apart = any(token.kind in "pce" and token.text not in LINKING | {"被"} for token in ends)
    return not (is_apart or any(_other_verbs(match, between)))
