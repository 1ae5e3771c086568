"""Finds the titles of works in a paragraph, before it is parsed, and the year that goes with each."""

import re
from collections.abc import Iterator

from ...smoothing.lexicon import lexicon
from ..wordforms import FUNCTION_WORDS
from . import english
from .masking import Mask, Piece

_STAND_IN = "Hamlet"
_LONGEST = 20
_WORKS = "|".join(sorted(english.WORKS))
_MADE = "|".join(sorted(set(english.MAKING.values()) - {"made", "created", "produced", "issued"}))
# Each form begins with its mark, so that the search can skip to it.
_QUOTED = re.compile(
    r"""(?:"(?<![^ (\[].)([A-Z\dÀ-Þ¡¿.'][^"]{0,150})"|``([^`]{1,150}?)''"""
    r"""|'(?<![^ (\[].)([A-ZÀ-Þ](?:[^'"]|'(?=\w)){0,150})')(?!\w)"""
)
_WORD = re.compile(r"[^\W_]+(?:['.-]+\w+)*")
_SPEECH = (
    r"(?:sa(?:id|ys?|ying)|ask(?:ed|s)|t(?:old|ells)|add(?:ed|s)|repli(?:ed|es)|(?:shout|chant|tweet)\w*)"
)
_SPEECH_BEFORE = re.compile(rf"(?:\b{_SPEECH},?|:) $")
_SPEECH_AFTER = re.compile(rf" (?:[\w.]+ ){{0,3}}(?:{_SPEECH}|wrote)\b")
_ANNOUNCED = re.compile(rf"\b(?:(?:{_WORKS})s?|(?:en)?titled) $")
_YEAR = re.compile(r" \((\d{4})\)|,? in (\d{4})(?=[,;.]| and |$)")
_DESCRIBED = re.compile(
    rf" (?:is|was) (?:(?:an?|the) (?:[\w'-]+ ){{0,7}}?(?:{_WORKS})\b(?! [a-z]+(?:er|or|ist)s?\b)"
    rf"|(?:first )?(?:{_MADE}) (?:by|in)\b)"
)
_SENTENCE_START = re.compile(r"""(?<=[a-z\d)"]{3}[.!?] )(?<!Mrs\. )|(?<=[a-z]"\. )""")
_TRAILING_BRACKET = re.compile(r" \([^()]*\)$")


def title_masks(text: str) -> Iterator[Mask]:
    if '"' in text or "``" in text or " '" in text or text.startswith("'"):
        yield from _quoted(text)
    for copula in (" is ", " was "):
        end = text.find(copula)
        while end > 0:
            # Most subjects have no capital near their end, and can be passed over at once.
            if not text[max(end - 25, 0) : end].islower() and _DESCRIBED.match(text, end):
                if mask := _opening_title(text, end):
                    yield mask
            end = text.find(copula, end + 1)


def _is_in_title_case(words: list[str]) -> bool:
    return 0 < len(words) <= _LONGEST and all(
        not word.islower()
        or word[0].isdigit()
        or word in english.SMALL_IN_TITLES
        or word in FUNCTION_WORDS
        or not lexicon().is_common_word(word)
        for word in words
    )


def _quoted(text: str) -> Iterator[Mask]:
    titles = [match for match in _QUOTED.finditer(text) if _is_title(text, match)]
    for match in titles:
        (start, end), (first, last) = match.span(), match.span(match.lastindex or 0)
        is_last = end == len(text) or (text[end] == " " and text[end + 1 : end + 2].isupper())
        mark = text[last - 1]
        is_outside = mark in ",;" or (mark == "." and is_last and text[last - 3 : last - 2] != ".")
        piece = Piece(first, last - is_outside, "WORK_OF_ART")
        if is_outside:
            # The mark is the sentence's, so the parser must see it.
            yield Mask(start, last - 1, [piece], _STAND_IN)
            yield Mask(last, end)
        else:
            yield Mask(start, end, [piece], _STAND_IN)
        year = _YEAR.match(text, end)
        if year and (year[1] or len(titles) > 1):
            role = "year" if year[1] else "time"
            yield Mask(*year.span(), [Piece(*year.span(year.lastindex or 0), "DATE", role)])


def _is_title(text: str, match: re.Match[str]) -> bool:
    inside, (start, end) = match[match.lastindex or 0], match.span()
    if inside.count(" ") >= _LONGEST or inside[-1] == " " or not (words := _WORD.findall(inside)):
        return False
    before = text[max(start - 25, 0) : start]
    if _SPEECH_BEFORE.search(before) and not before.endswith(("told ", "tells ")):
        return False
    is_told = _ANNOUNCED.search(before) or _DESCRIBED.match(text, end)
    if is_told or (
        _YEAR.match(text, end) and (before.endswith(("wrote ", "published ")) or "(" in text[end : end + 2])
    ):
        return True
    is_whole = (start == 0 or before.endswith((". ", '" ', "? ", "! "))) and inside[-1] in ".,!?"
    if text.startswith(", which ", end):
        return _is_in_title_case(words)
    if is_whole and (_SPEECH_AFTER.match(text, end) or not text[end + 1 : end + 2].islower()):
        return False
    # William "Bill" Lind
    is_nickname = before.rstrip().rpartition(" ")[2].istitle() and before[-2:-1].isalpha()
    is_nickname = is_nickname and text[end + 1 : end + 2].isupper() and inside[-1].isalpha()
    capitals = sum(not word.islower() for word in words)
    return (
        not is_nickname
        and _is_in_title_case(words)
        and (not words[-1].islower() or 2 * capitals > len(words) + 1)
        and (3 * capitals > len(words))
    )


def _opening_title(text: str, end: int) -> Mask | None:
    """The subject of "Of Rivers and Men is a novel", where the parser might not take it for one name."""
    earliest = max(end - 150, 0)
    start = max((match.start() for match in _SENTENCE_START.finditer(text, earliest, end)), default=0)
    title = _TRAILING_BRACKET.sub("", text[start:end]) if start >= earliest else ""
    words = _WORD.findall(title)
    if (
        not _is_in_title_case(words)
        or words[0].islower()
        or words[-1] in FUNCTION_WORDS
        or set('"`();') & set(title)
    ):
        return None
    opening = words[0].lower()
    if title.endswith(",") or opening in english.CONNECTIVES or opening in ("but", "and"):
        return None
    if len(words) == 1 and opening in FUNCTION_WORDS:
        return None
    # "In Norway, Winter Harbour is a film" and "Ada Lind's Winter Harbour is a novel" say more than a title.
    if "," in title and (
        opening in FUNCTION_WORDS - {"the", "a"} or (lexicon().has(opening, "r") and len(words) > 2)
    ):
        return None
    if re.search(r"\w \w+'s [A-Z]", title) and opening not in FUNCTION_WORDS:
        return None
    if re.search(r" (?:by|is|was|that|which|who|it|this|there|he|she)(?: |$)", title):
        return None
    return Mask(start, start + len(title), [Piece(start, start + len(title), "WORK_OF_ART")], _STAND_IN)
