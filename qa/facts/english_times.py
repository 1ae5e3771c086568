"""The stretch of the calendar that an English phrase names: "28 February 1962", "last year", "the 1990s"."""

import calendar
import re
from collections.abc import Callable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from .spans import Now, Relation, Span, Time, likeliest, likeliest_date

# Not the `calendar` module's names, which follow the locale.
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September", "October",
    "November", "December",
)  # fmt: skip
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen twenty"""
NUMBERS = {word: number for number, word in enumerate(_SMALL_NUMBERS.split())}
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(reversed(NUMBERS))})"

_MONTH = rf"(?P<month>{'|'.join(MONTHS)}|Sept|{'|'.join(month[:3] for month in MONTHS)})\b\.?"
_WEEKDAY = rf"(?P<weekday>{'|'.join(WEEKDAYS)})"
_DAY = r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!:)"
_YEAR = r"(?<![\d$£€])(?P<year>1\d{3}|20\d\d)\b(?! (?:years|days|hours|hrs|GMT|BST|UTC|BCE?\b|B\.C))"
_SEASON = "spring|summer|autumn|fall|winter"
_UNIT = r"(?P<unit>day|week|month|year|decade)"
_WHICH = r"(?<!the )(?<!his )(?<!her )(?<!its )(?<!their )\b(?P<which>last|this|next)"
_STEPS = {"last": -1, "this": 0, "next": 1}
_UNITS = {
    "day": relativedelta(days=1), "week": relativedelta(weeks=1), "month": relativedelta(months=1),
    "year": relativedelta(years=1), "decade": relativedelta(years=10),
}  # fmt: skip
_RELATIONS: dict[str, Relation] = {
    "since": "since", "from": "since", "until": "until", "till": "until", "through": "until", "to": "until",
    "before": "before", "prior to": "before", "ahead of": "before", "after": "after", "following": "after",
    "by": "by", "throughout": "throughout",
}  # fmt: skip
_RELATION = re.compile(rf"(?i)\b({'|'.join(_RELATIONS)}) (?P<between>(?:[\w'’-]+[ -]){{0,4}}?)$")
_LEADING = re.compile(r"(?i)^(?:in|on|at|during) ")
_ROUGHLY = re.compile(
    r"(?i)\b(?:about|around|circa|c\.|some|nearly|almost|roughly|over|than|least) (?:in )?$"
)
_RANGE = re.compile(
    r"(?i)(?:\b(?:from|in|during) )?(?P<start>.*?(?:\d|[a-z]{3}))"
    r"(?: (?:to|until|till|through) | ?[-–—] ?)(?P<end>.+)"
)
_BETWEEN = re.compile(r"(?i)\bbetween (?P<start>.+?) and (?P<end>.+)")
_NAMES_A_TIME = re.compile(
    rf"(?i)\b(?:{_WEEKDAY}|{_MONTH}|yesterday|today|tonight|(?:an?|{NUMBER}) \w+ ago|"
    rf"\d+ (?:BCE?|AD|CE)|{_WHICH} (?:night|morning|afternoon|evening|week|weekend|month|year|{_SEASON}))\b"
)


def number_of(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS.get(word.lower(), 1)


def day_name(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1]} {day.year}"


def names_a_time(phrase: str) -> str | None:
    """The phrase less its preposition, if it names a time that only the article's date could place."""
    return _LEADING.sub("", phrase) if _NAMES_A_TIME.search(phrase) else None


def read_time(phrase: str, today: date | None, past: bool) -> Time | None:
    """None for a duration, a frequency, and a time that depends on one that is not known."""
    now = Now(today, past) if today else None
    if whole := _range(phrase, now):
        return whole
    found = _find(phrase, now)
    if found is None:
        return None
    span, start, end = found
    if _ROUGHLY.search(phrase[:start]) and span.name.isdigit():
        span = _around(span.first.year)
    if marker := _RELATION.search(phrase[:start]):
        word = marker[1].lower()
        relation = _RELATIONS[word]
        if marker["between"] and relation in ("before", "after"):
            # What came after the 2016 election may have come in 2016, and so may what came before it.
            relation = "by" if relation == "before" else "after"
            span = span if relation == "by" else span._replace(last=span.first - timedelta(1))
            return Time(relation, (span,), phrase, phrase)
        return Time(relation, (span,), f"{word} {span.name}", f"{word} {span.name}")
    spans = [span]
    while (joint := re.match(r",? and (?:again )?|, ", phrase[end:])) and len(spans) < 20:
        phrase = phrase[end + joint.end() :]
        if not (found := _find(phrase, now)) or found[1] > len("in "):
            break
        spans.append(found[0])
        end = found[2]
    names = " and ".join(each.name for each in spans)
    return Time("within", tuple(spans), f"{span.preposition} {names}".strip(), names)


def _range(phrase: str, now: Now | None) -> Time | None:
    between = _BETWEEN.search(phrase)
    parts = between or _RANGE.match(phrase)
    if not parts or re.search(r"\d{4}-\d\d-\d\d", phrase):
        return None
    opening, closing = parts["start"], parts["end"]
    if re.search(r"\d{4}$", opening) and re.match(r"\d\d\b(?! \w+ \d{4})", closing):
        # "1970-77", "1999-00".
        closing = str(int(opening[-4:-2]) + (closing[:2] < opening[-2:] and closing[0] == "0")) + closing
    end = _find(closing, now)
    # "from March to May 2010": the first half takes its year from the second.
    start = end and _find(opening, Now(end[0].last, True) if re.search(r"\d{4}", closing) else now)
    if not start or not end or start[0].first > end[0].last:
        return None
    text = ("between {} and {}" if between else "from {} to {}").format(start[0].name, end[0].name)
    return Time("within" if between else "throughout", (Span(start[0].first, end[0].last, text),), text, text)


def _find(phrase: str, now: Now | None) -> tuple[Span, int, int] | None:
    """The most exact time that the phrase names, and where it stands."""
    try:
        for pattern, absolute in _ABSOLUTE:
            if match := pattern.search(phrase):
                return absolute(match), *match.span()
        for pattern, relative in _RELATIVE if now else ():
            if now and (match := pattern.search(phrase)):
                return relative(match, now), *match.span()
    except (ValueError, OverflowError):  # No such day, as 30 February.
        pass
    return None


def _day(day: date, weekday: bool = False) -> Span:
    return Span(day, day, f"{WEEKDAYS[day.weekday()]}, {day_name(day)}" if weekday else day_name(day), "on")


def _month(year: int, month: int) -> Span:
    last = calendar.monthrange(year, month)[1]
    return Span(date(year, month, 1), date(year, month, last), f"{MONTHS[month - 1]} {year}")


def _years(first: int, count: int = 1, name: str | None = None) -> Span:
    return Span(date(first, 1, 1), date(first + count - 1, 12, 31), name or str(first))


def _around(year: int, margin: int = 1) -> Span:
    return _years(year - margin, 2 * margin + 1, f"about {year}")


def _month_number(match: re.Match[str]) -> int:
    return [month[:3] for month in MONTHS].index(match["month"][:3].title()) + 1


def _full_date(match: re.Match[str]) -> Span:
    return _day(date(int(match["year"]), _month_number(match), int(match["day"])))


def _decade(match: re.Match[str]) -> Span:
    first = int(match[1]) + (1900 if len(match[1]) == 2 else 0)
    return _years(first, 10, f"the {first}s")


def _century(match: re.Match[str]) -> Span:
    return _years((int(match[1]) - 1) * 100, 101, f"the {match[1]}{match[2]} century")


def _day_of_month(match: re.Match[str], now: Now) -> Span:
    month, day = _month_number(match), int(match["day"])
    years = [
        y for y in range(now.today.year - 4, now.today.year + 5) if day <= calendar.monthrange(y, month)[1]
    ]
    if not years:
        raise ValueError("no such day")
    return likeliest_date([_day(date(year, month, day)) for year in years], now)


def _named_month(match: re.Match[str], now: Now) -> Span:
    if match["year_before"]:
        return _month(now.today.year - 1, _month_number(match))
    options = [_month(now.today.year + step, _month_number(match)) for step in (-1, 0, 1)]
    return likeliest(options, now, match["which"])


def _weekday(match: re.Match[str], now: Now) -> Span:
    days = (now.today + timedelta(step) for step in range(-7, 8))
    options = [_day(day, True) for day in days if WEEKDAYS[day.weekday()] == match["weekday"].title()]
    return likeliest(options, now, match["which"])


def _weekend(match: re.Match[str], now: Now) -> Span:
    saturday = now.today + timedelta(5 - now.today.weekday())
    days = [saturday + timedelta(weeks=step) for step in (-1, 0, 1)]
    options = [Span(day, day + timedelta(1), f"the weekend of {day_name(day)}", "on") for day in days]
    return likeliest(options, now, match["which"])


def _season(match: re.Match[str], now: Now) -> Span:
    """The hemisphere is not known, so a season is only somewhere in the twelve months on that side."""
    step = _STEPS[match["which"].lower()]
    centre = now.today + relativedelta(months=7) * step
    margin = relativedelta(months=7)
    return Span(centre - margin, centre + margin, f"{match[0].lower()}, as of {day_name(now.today)}", "")


def _unit_at(unit: str, steps: int, today: date) -> Span:
    day = today + _UNITS[unit] * steps
    if unit == "day":
        return _day(day, True)
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return Span(monday, monday + timedelta(6), f"the week of {day_name(monday)}")
    if unit == "month":
        return _month(day.year, day.month)
    return _years(day.year) if unit == "year" else _around(day.year, 2)


def _ago(match: re.Match[str], now: Now) -> Span:
    return _unit_at(match["unit"].lower(), -number_of(match["count"]), now.today)


def _step(match: re.Match[str], now: Now) -> Span:
    return _unit_at(match["unit"].lower(), _STEPS[match["which"].lower()], now.today)


def _days_off(days: int) -> Callable[[re.Match[str], Now], Span]:
    return lambda _, now: _unit_at("day", days, now.today)


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_ABSOLUTE: list[tuple[re.Pattern[str], Callable[[re.Match[str]], Span]]] = [
    (_pattern(r"\b\d{4}-\d\d-\d\d\b"), lambda match: _day(date.fromisoformat(match[0]))),
    (_pattern(rf"(?:{_WEEKDAY},? )?{_DAY} (?:of )?{_MONTH} ?,? ?{_YEAR}"), _full_date),
    (_pattern(rf"(?:{_WEEKDAY},? )?\b{_MONTH} {_DAY} ?,? ?{_YEAR}"), _full_date),
    (_pattern(rf"\b{_MONTH},? (?:of )?{_YEAR}"), lambda m: _month(int(m["year"]), _month_number(m))),
    (_pattern(r"\b(?:the )?(1\d\d0|20\d0)['’]?s\b"), _decade),
    (_pattern(r"\bthe (?:early |late |mid[ -])?['’]?([2-9]0)s\b"), _decade),
    (_pattern(r"\b(?:the )?(\d\d?)(st|nd|rd|th)[ -]century\b(?! B\.?C)"), _century),
    (_pattern(_YEAR), lambda match: _years(int(match["year"]))),
    (_pattern(r"(?:(?<=^in )|(?<=\bAD ))(\d{3})(?: AD| CE)?$"), lambda match: _years(int(match[1]))),
]
_RELATIVE: list[tuple[re.Pattern[str], Callable[[re.Match[str], Now], Span]]] = [
    (_pattern(rf"(?<![\w-])(?<!half )(?<!hundred )(?P<count>an?|{NUMBER}) {_UNIT}s? ago\b"), _ago),
    (_pattern(rf"(?:{_WEEKDAY},? )?\b{_MONTH} {_DAY}"), _day_of_month),
    (_pattern(rf"(?:{_WEEKDAY},? )?{_DAY} (?:of )?{_MONTH}"), _day_of_month),
    (_pattern(rf"(?:{_WHICH} )?(?<!that )(?<!following )(?<!previous )\b{_WEEKDAY}\b"), _weekday),
    (
        _pattern(rf"(?:{_WHICH} )?(?<!that )(?<!following )\b{_MONTH}(?P<year_before> (?:of )?last year)?"),
        _named_month,
    ),
    (_pattern(r"\b(?:yesterday|last night)\b"), _days_off(-1)),
    (_pattern(r"\b(?:today|tonight|this (?:morning|afternoon|evening))\b"), _days_off(0)),
    (_pattern(r"\btomorrow\b"), _days_off(1)),
    (_pattern(rf"(?:{_WHICH}|\bthe) weekend\b"), _weekend),
    (_pattern(rf"{_WHICH} (?P<unit>week|month|year)\b"), _step),
    (_pattern(rf"{_WHICH} (?:{_SEASON})\b"), _season),
]
