"""When a fact was so, from its sentence's words, its tense and its article's date."""

import datetime
from functools import lru_cache
from types import ModuleType
from typing import NamedTuple

from ...smoothing.languages import has_han
from . import chinese_times, english_times
from .english_times import day_name
from .spans import Time

Day = datetime.date

_DAY = datetime.timedelta(1)
_ONE_STORY = datetime.timedelta(7)
"""Articles that are no further apart than this speak of the same present."""
_LONGEST_PHRASE = 200


class Period(NamedTuple):
    """The bounds within which something was so. None is no bound.

    Attributes:
        stated: Whether the bounds come from the sentence's words, and not from the article's date alone.
        text: How to show it: "in 2016", "as of 10 March 2019".
        throughout: Whether it was so all the way between the bounds, and not only at some time there.
        occasions: Stretches in each of which it was surely so at some time, where the bounds do not tell:
            the two years of "in 2010 and 2014", or the 2009 of "since 2009".
    """

    first: Day | None
    last: Day | None
    stated: bool
    text: str | None
    throughout: bool = False
    occasions: tuple[tuple[Day, Day], ...] = ()

    def falls_in(self, first: Day | None, last: Day | None) -> bool | None:
        """Whether it was so at some time from `first` to `last`. None if the text does not tell."""
        first, last = first or Day.min, last or Day.max
        if not any(start <= last and first <= end for start, end in self._stretches()):
            return False
        if self.throughout and self.first and self.last:
            return True
        sure = (*self.occasions, (self.first or Day.min, self.last or Day.max))
        return True if any(first <= start and end <= last for start, end in sure) else None

    def _stretches(self) -> tuple[tuple[Day, Day], ...]:
        """Where it may have been so."""
        if self.occasions and not self.throughout:
            return self.occasions
        return ((self.first or Day.min, self.last or Day.max),)


@lru_cache(maxsize=1 << 14)
def period_of(time: str | None, date: str | None, past: bool) -> Period:
    """A present tense holds at the article's date, and a past tense with no time lies before it.

    >>> period_of("on Sunday", "2019-03-12", past=True).text
    'on Sunday, 10 March 2019'
    """
    today = _day(date)
    read = _read(time, today, past)
    if read is None:
        written = time if time and _words(time).names_a_time(time) else None
        if past or today is None:
            return Period(None, today, False, written)
        return Period(today, today, False, f"as of {day_name(today)}")
    first, last = min(span.first for span in read.spans), max(span.last for span in read.spans)
    # Today, unless the sentence speaks of something later: a reprint may carry the wrong date.
    latest = today if today and today >= first else None
    match read.relation:
        case "since":
            return Period(first, latest, True, read.text, True, ((first, last),))
        case "until":
            start = today if today and not past and today <= last else None
            return Period(start, last, True, read.text, True, ((first, last),))
        case "before":
            return Period(None, max(first, Day.min + _DAY) - _DAY, True, read.text)
        case "after":
            end = today if past and today and today > last else None
            return Period(min(last, Day.max - _DAY) + _DAY, end, True, read.text)
        case "by":
            return Period(None, last, True, read.text)
    occasions = tuple((span.first, span.last) for span in read.spans) if len(read.spans) > 1 else ()
    last = min(last, latest) if past and latest else last
    return Period(first, last, True, read.text, read.relation == "throughout", occasions)


def same_time(a: Period, b: Period) -> bool:
    """Whether the two could speak of one time, so that they can dispute each other."""
    if _follows(a, b) or _follows(b, a):
        return False
    slack = datetime.timedelta(0) if a.stated and b.stated else _ONE_STORY
    return any(
        max(one[0], other[0]) - min(one[1], other[1]) <= slack
        for one in a._stretches()
        for other in b._stretches()
    )


def answer_to_when(time: str | None, date: str | None, past: bool) -> str | None:
    """The time in words that need no article: "2016", "Sunday, 10 March 2019", "since 2009".

    An undated article's "on Sunday" can only give "Sunday". A duration, or "a week earlier", gives None.
    """
    if read := _read(time, _day(date), past):
        return read.answer
    return _words(time).names_a_time(time) if time and len(time) <= _LONGEST_PHRASE else None


def _follows(earlier: Period, later: Period) -> bool:
    """One term that ends in 1977 and another that begins in 1977 do not overlap."""
    if not (earlier.throughout and later.throughout and earlier.last and later.first):
        return False
    begins_sooner = earlier.first is None or earlier.first.year < later.first.year
    ends_later = later.last is None or later.last.year > earlier.last.year
    return earlier.last.year == later.first.year and begins_sooner and ends_later


def _read(time: str | None, today: Day | None, past: bool) -> Time | None:
    return _words(time).read_time(" ".join(time.split())[:_LONGEST_PHRASE], today, past) if time else None


def _words(time: str) -> ModuleType:
    """What reads the phrase's language."""
    return chinese_times if has_han(time) else english_times


def _day(date: str | None) -> Day | None:
    return Day.fromisoformat(date) if date else None
