"""An article's text as paragraphs: no markup, no datelines, and wrapped lines joined."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from .wordforms import FUNCTION_WORDS, verb_likelihood

LONGEST_PARAGRAPH = 5000
"""Characters handed to the parser at once. Longer paragraphs are cut, between sentences where possible."""

_WIDEST_WRAP = 100
_NARROWEST_WRAP = 55
_ENTITY = re.compile(r"&#?\w{2,8};")
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|li|h[1-6])(?: [^<>]{0,300})?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|u|em|strong|span|img)(?: [^<>]{0,300})?/?>")
_TICKER = re.compile(r" ?<[A-Z][A-Za-z.]{0,9}>")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u2060\ufeff\ud800-\udfff]")
_SENTENCE_END = re.compile(r"""[.!?:]["'”’)\]]*$""")
_ABBREVIATION_END = re.compile(r"\b(?:Mr|Mrs|Ms|Dr|St|Sen|Rep|Gov|Gen|Prof|[A-Z](?:\.[A-Z])*)\.$")
_AFTER_MILLIONS = re.compile(r""" (?<=\dm\. )(?=["“]?[A-Z])""")
_BYLINE = re.compile(r"By [A-Z]")
_BETWEEN_SENTENCES = re.compile(r"""(?<=[a-z]{3}[.!?]) (?=[A-Z"“])""")

_PLACE = r"[A-Z][\w.'’-]*(?:[ /][A-Z][\w.'’-]*){0,3}"
_PLACE_IN_CAPITALS = r"[A-Z][A-Z.'’-]{2,}(?:[ /][A-Z][A-Z.'’-]+){0,3}"
_REGION_OR_DATE = r"(?:, ?[A-Z\d][\w.]*(?: [\w.]+){0,2}){0,3}"
_AGENCY = r"(?:\([A-Z][\w .&/-]{1,30}\)|/[A-Z][\w/ -]{1,40}/)"
_DASH = r"(?:--+|[–—―]|- |: )"
_DATELINE_FORMS = [
    rf"(?:{_PLACE}{_REGION_OR_DATE} ?)?{_AGENCY} ?{_DASH}",  # Paris, May 3 (AFP) -
    rf"{_PLACE_IN_CAPITALS}{_REGION_OR_DATE} ?(?:{_AGENCY}|{_DASH})",  # PARIS -
    rf"(?:{_PLACE}{_REGION_OR_DATE} )?\([A-Z]{{2,6}}\)",  # Paris (CNN)
]
_DATELINE = re.compile(rf"""(?:{"|".join(_DATELINE_FORMS)}) ?(?=[A-Z"“‘'\d])""")


def without_markup(text: str) -> str:
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "<" in text:
        text = _TICKER.sub("", _INLINE_TAG.sub("", _BLOCK_TAG.sub("\n\n", text)))
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def paragraphs_of(text: str) -> list[str]:
    return [
        piece
        for block in _blocks(without_markup(text))
        for paragraph in _unwrap(block)
        for piece in _cut(_without_dateline(paragraph))
    ]


def cut_after_millions(paragraph: str) -> list[str]:
    """The parser seldom ends a sentence at "£9m.", so it is given the next one apart."""
    return _AFTER_MILLIONS.split(paragraph)


def _blocks(text: str) -> Iterator[list[str]]:
    """Runs of lines between empty ones."""
    block: list[str] = []
    for line in [*text.splitlines(), ""]:
        if line := " ".join(line.split()):
            block.append(line)
        elif block:
            yield block
            block = []


def _unwrap(lines: list[str]) -> list[str]:
    """A line break may end a paragraph or only a line, and a headline has no full stop to tell which."""
    width = max(map(len, lines))
    wrapped = width <= _WIDEST_WRAP and (
        width >= _NARROWEST_WRAP or any(_runs_on(line, following) for line, following in pairwise(lines))
    )
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        # A wrapped line ends where the next word would not have fitted.
        full = wrapped and len(line) + len(following.partition(" ")[0]) >= width * 0.85
        unfinished = not _SENTENCE_END.search(line[-6:]) or _ABBREVIATION_END.search(line[-12:])
        may_go_on = unfinished and not _BYLINE.match(following)
        if may_go_on and (_runs_on(line, following) or (full and not line.istitle())):
            paragraphs[-1].append(following)
        else:
            paragraphs.append([following])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _runs_on(line: str, following: str) -> bool:
    last = line.rpartition(" ")[2]
    if following.partition(" ")[0].islower() or last.endswith(",") or last in FUNCTION_WORDS:
        return True
    return last.endswith("ed") and verb_likelihood(last) > 0.5 and len(following) <= _WIDEST_WRAP


def _without_dateline(paragraph: str) -> str:
    dateline = _DATELINE.match(paragraph[:150])
    return paragraph[dateline.end() :] if dateline else paragraph


def _cut(paragraph: str) -> list[str]:
    if len(paragraph) <= LONGEST_PARAGRAPH:
        return [paragraph]
    pieces = [""]
    for sentence in _BETWEEN_SENTENCES.split(paragraph):
        if len(pieces[-1]) + len(sentence) < LONGEST_PARAGRAPH:
            pieces[-1] = f"{pieces[-1]} {sentence}".lstrip()
        else:
            pieces += textwrap.wrap(sentence, LONGEST_PARAGRAPH, break_on_hyphens=False)
    return [piece for piece in pieces if piece]
