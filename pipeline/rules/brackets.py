"""Reads the brackets after a name in an encyclopaedia: dates and places of a life, other names, glosses."""

import re
from collections.abc import Iterator

from ...smoothing.lexicon import lexicon
from ..wordforms import FUNCTION_WORDS
from . import english
from .dates import DATE
from .given_names import PRONOUN_OF_NAME
from .masking import FOOTNOTE, Mask, Piece

_LONGEST_NAME = 120
_CAPITAL = r"[A-ZÀ-ÖØ-ÞĀ-ɏḀ-ỿ]"
_PARTICLE = "|".join(sorted(english.NAME_PARTICLES | english.PLACE_PARTICLES))
_WORD = rf"(?:(?:[dl]['’]|[ae]l-)?{_CAPITAL}(?:[\w'’-]*\w)?(?:(?<!\w{{4}})\.)?)"
_NAME = re.compile(rf"{_WORD}(?: (?:(?:{_PARTICLE}) ){{0,2}}{_WORD})*")
_NICKNAME = r"""(?:"|``|'|\()[\w .'-]{1,25}?(?:"|''|'|\))"""
_OPENING_NAME = re.compile(
    rf"(?:^|(?<=[a-z\d)]{{3}}[.!?] ))(?P<name>{_WORD}(?: (?:(?:{_PARTICLE}|{_NICKNAME}) ){{0,2}}{_WORD})*?"
    r"(?:,? [JS]r\b\.?)?)"
    r"(?:, \d+(?:st|nd|rd|th) [A-Z][\w ]{3,30})?(?:(?:,? (?![IVX]+\b)[A-Z]{2,5}[a-z]{0,2}\b)*),?$"
)
_BRACKET = r"\((?:[^()]|\([^()]{0,80}\)){0,300}\)"
_BRACKETS = re.compile(rf"{_BRACKET}(?: ?{_BRACKET}){{0,3}}|{FOOTNOTE}")
_SEGMENT = re.compile(r"(?:[^;()]|(?<=[\w,] )\([^()]*\)(?=[^()]*\)))+")
_FOREIGN = re.compile(r"[ɐ-ʸˈˌͰ-᷿⺀-퟿]|pronounced|pronunciation|IPA|^\([\W_]*\)|^\([A-Z][a-z]+: |^\[")
_EVENT = re.compile(
    r"(?:(?P<born>\b(?:[Bb]orn\b|b\.|n[ée]e\b)|\*)|(?P<died>\b[Dd]ied\b|(?<![\w.])d\.|†))[,:]? ?"
)
_DASH = re.compile(r" ?(?:--+|[–—−]) ?| - ?|(?<=\d)- ?|(?<=\d) to ")
_LINK = re.compile(r"[, ]*(?:(in|at|near|as|on) (?:the )?)?")
_ALIAS = re.compile(
    r"""(?:known (?:\w+ )?as|spel(?:led|t)|also called|abbreviated(?: as| to)?"""
    r"""|a\.?k\.?a\.?|or simply) (?:"|``)?"""
)
_COPULA = re.compile(r",? (?:is|was|are|were) ")


def bracket_masks(text: str) -> Iterator[Mask]:
    if "(" not in text and "[" not in text:
        return
    for brackets in _BRACKETS.finditer(text):
        start, end = brackets.span()
        start -= text[start - 1 : start] == " "
        if start == 0 or text[end : end + 1].isalnum():
            continue
        follows_name = not text[text.rfind(" ", 0, start) + 1 : start].islower()
        says_more = follows_name and not brackets[0][1:-1].isalpha()
        pieces = list(_pieces(text, start, end)) if says_more else []
        is_defined = follows_name and _COPULA.match(text, end)
        name = (
            _OPENING_NAME.search(text, max(start - _LONGEST_NAME, 0), start) if pieces or is_defined else None
        )
        if pieces or _FOREIGN.search(brackets[0]) or (name and not brackets[0].isupper()):
            if name and (whole := _without_titles(text, *name.span("name"))):
                yield Mask(whole.start, whole.end, [whole], "Robert")
                start = whole.end
            yield Mask(start, end + (text[end : end + 1] == "," and bool(is_defined and name)), pieces)


def _without_titles(text: str, start: int, end: int) -> Piece | None:
    words = text[start:end].lower().split()
    if words[0] in FUNCTION_WORDS and words[0] != "the":
        return None
    titles = [
        place
        for place, word in enumerate(words[:-2])
        if word not in PRONOUN_OF_NAME
        and (
            word.rstrip(".") in english.TITLES | english.STYLES or lexicon().noun_types.get(word) == "person"
        )
    ]
    # Later in the name, such a word is more often a middle name.
    skipped = titles[-1] + 1 if titles and (titles[0] == 0 or words[0] == "the") else int(words[0] == "the")
    if skipped == len(words):
        return None
    return Piece(end - len(text[start:end].split(" ", skipped)[-1]), end, "")


def _pieces(text: str, start: int, end: int) -> Iterator[Piece]:
    for segment in _SEGMENT.finditer(text, start, end):
        first, last = segment.span()
        events = [
            (event.start(), event.end(), event.lastgroup or "")
            for event in _EVENT.finditer(text, first, last)
        ]
        dates = list(DATE.finditer(text, first, last))
        # "whose son was born in 1950" is not about the name.
        if (
            events
            and re.search(r"[a-z]{2} $", text[first : events[0][0]])
            and not (dates and dates[0].end() < events[0][0])
        ):
            continue
        dash = _DASH.search(text, dates[0].end(), dates[1].start()) if len(dates) == 2 else None
        if dash and not any(kind == "died" for *_, kind in events):
            is_marked = bool(events)
            if not is_marked:
                is_placed = text[dash.end() : dates[1].start()].strip() and ":" not in segment[0]
                if re.search(r"\b[a-z]+\.? $", text[first : dates[0].start()]):
                    # "reigned 1509-1547"
                    continue
                events = [(first, first if is_placed else dates[0].start(), "born?")]
            events.append((dash.start(), dash.end(), "died" if is_marked else "died?"))
        elif len(dates) == 1 and not events and not text[first : dates[0].start()].strip(", "):
            # A whole date with a place, or with a dash and nothing more.
            if not dates[0][0].isdigit() and text[dates[0].end() : last].strip():
                events = [(first, first, "born?")]
        head = events[0][0] if events else last
        if (alias := _ALIAS.search(text, first, head)) and (name := _NAME.match(text, alias.end(), head)):
            if not text[name.end() : head].strip("\"', "):
                yield Piece(*name.span(), "", "alias")
        for (_, after, kind), (before, *_) in zip(events, [*events[1:], (last,)], strict=False):
            yield from _event(text, after, before, kind)


def _event(text: str, start: int, end: int, kind: str) -> Iterator[Piece]:
    """The date, the places and the name in "Bo Lind on 2 May 1950 in Oslo, Norway"."""
    is_dated = is_placed = follows_place = False
    while (link := _LINK.match(text, start, end)) and link.end() < end:
        if date := DATE.match(text, link.end(), end):
            if is_dated:
                return
            yield Piece(*date.span(), "DATE", kind)
            start, is_dated, follows_place = date.end(), True, False
            continue
        following = DATE.search(text, link.end(), end)
        name = _NAME.match(text, link.end(), following.start() if following else end)
        if not name or text[name.end() : name.end() + 1] == ":":
            return
        start, known = name.end(), lexicon().name_types.get(name[0].lower()) == "location"
        has_region = (
            text[start : start + 2] == ", " and not DATE.match(text, start + 2, end) and start + 2 < end
        )
        if follows_place and link[1] in (None, "in"):
            yield Piece(*name.span(), "GPE", "region")
        elif link[1] == "as" or not (link[1] or is_dated or known or has_region or kind != "born"):
            if " " in name[0]:
                yield Piece(*name.span(), "PERSON", "alias")
            follows_place = False
        elif is_placed:
            return
        else:
            yield Piece(*name.span(), "GPE", f"{kind} {'near' if link[1] == 'near' else 'in'}")
            is_placed = follows_place = True
