"""The score of a match, which the parser would take for a part of the loser's name."""

import re
from collections.abc import Iterator

from .masking import Mask

_SET = r"\d{1,3}[-–]\d{1,3}(?: ?\(\d\d?(?:[-–]\d\d?)?\))?"
# In "beat Italy 2-0 and Brazil beat Peru" it is the score that keeps the two names from being a list.
_AFTER = r"[.;]|$|(?:,|,? and) (?!and )[a-z]| (?:on|in|at|to|after|with|last|yesterday)\b"
_SCORE = re.compile(rf" {_SET}(?:,? {_SET}){{0,6}}(?={_AFTER})")
# Without the verb, "May 3-5" and "Boeing 737-800" look just the same.
_RESULT = re.compile(
    r"\b(?:beat(?:s|en|ing)?|(?:defeat|thrash|crush|trounc|edg|rout|down|outclass)(?:s|es|ed|ing)|stunned|upset"
    r"|overcame|(?:lost|loses|losing) to|(?:drew|draws|drawn) with|(?:beaten|defeated) by)"
    r"(?: (?!(?:in|on|at|from|of|between|during|by) )[^\W\d][\w.'-]*){0,4} [A-Z][\w.'-]*$"
)
_LONGEST_RESULT = 80


def score_masks(text: str) -> Iterator[Mask]:
    """As in "Ada Lind beat Bo Holm 6-4, 7-5 on Sunday"."""
    for score in _SCORE.finditer(text):
        if _RESULT.search(text, max(score.start() - _LONGEST_RESULT, 0), score.start()):
            yield Mask(*score.span())
