"""The stretch of the calendar that a Chinese phrase names: 2023年3月1日, 去年, 周六, 15日."""

import calendar
import re
import unicodedata
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from .spans import Now, Relation, Span, Time, likeliest, likeliest_date

_DIGITS = {digit: value for value, digit in enumerate("〇一二三四五六七八九")} | {"零": 0, "两": 2}
_WEEKDAYS = "一二三四五六日"
_YEARS = {"前年": -2, "去年": -1, "今年": 0, "本年": 0, "明年": 1, "后年": 2}
_DAYS = {"前": -2, "昨": -1, "今": 0, "明": 1, "后": 2}
_STEPS = {"上": -1, "本": 0, "这": 0, "下": 1}
_UNITS = {"年": "years", "个月": "months", "周": "weeks", "天": "days"}

_NUMBER = r"(?:(?<![\d.])\d\d?|[一二两三四五六七八九十]{1,3})"
_YEAR = (
    rf"(?:(?<![\d.,])(?P<year>\d{{3,4}}|[〇零一二三四五六七八九]{{4}})年|(?P<near_year>{'|'.join(_YEARS)}))"
)
_MONTH = rf"(?:(?P<month>{_NUMBER})月份?|(?P<near_month>[上本这下])个?月)"
_DAY = rf"(?P<day>{_NUMBER})(?:日(?![内元])|(?<=\d)号(?![线楼馆]))"
_DECADE = rf"(?:(?P<century>{_NUMBER}|上个?|本)世纪(?:(?P<decade>{_NUMBER})年代)?|(?P<tens>\d{{3}}0)年代)"
_WEEK = "(?:(?P<week>[上本这下])个?(?:周|星期|礼拜)|(?:周|星期|礼拜)(?=[一二三四五六日天]))"
_TIME = re.compile(
    rf"{_DECADE}|(?P<count>{_NUMBER})(?P<unit>{'|'.join(_UNITS)})[以之]?前"
    rf"|(?P<near_day>[昨今明][天日晚]|今[早晨]|[前后]天)|{_WEEK}(?P<weekday>[一二三四五六日天])?"
    rf"|(?=.){_YEAR}?{_MONTH}?(?:{_DAY})?"
)
_PART = "(?:[年月]?[初末底]|中旬|[上下]旬|[上下]半[年叶]|[早中晚末初]期|[春夏秋冬][天季]"
_PART += "|[上中下]午|晚[上间]?|凌晨)?"
_RANGE = re.compile(rf"{_PART}(?:一?直?到|至|[-–—~])")
_AFTER: dict[str, Relation] = {
    "以来|起(?!义)|开始|至今": "since", "[之以]?前(?![往夕来任])": "before", "[之以]?后": "after",
    "为止": "until",
}  # fmt: skip
_BEFORE: dict[str, Relation] = {"截[至止]到?": "by", "直[到至]": "until", "自从?": "since"}
_WORDINGS = {"since": "{}以来", "before": "{}之前", "after": "{}之后", "until": "直到{}", "by": "截至{}"}


def times_in(text: str) -> list[tuple[int, int]]:
    """Where the text names a time, whether or not it takes an article's date to place it."""
    return [
        (found.start(), re.compile(_PART).match(text, found.end()).end())  # pyright: ignore[reportOptionalMemberAccess]
        for found in _TIME.finditer(text)
        if found[0]
    ]


def names_a_time(phrase: str) -> str | None:
    return phrase.lstrip("在于") if times_in(phrase) else None


def read_time(phrase: str, today: date | None, past: bool) -> Time | None:
    """None for a duration, a frequency, and a time that depends on one that is not known."""
    phrase = unicodedata.normalize("NFKC", phrase).replace(" ", "")
    first, second, *_ = [*(each for each in _TIME.finditer(phrase) if each[0]), None, None]
    now = Now(today, past) if today else None
    if not first or "公元前" in phrase or not (span := _span(first, now)):
        return None
    before, after = phrase[: first.start()], phrase[first.end() :]
    if second and _RANGE.fullmatch(phrase, first.end(), second.start()):
        # The second half of 3月1日至5日 takes its month from the first.
        end = _span(second, now if second["near_year"] else Now(span.last, False))
        if end and span.first <= end.last:
            text = f"{span.name}至{end.name}"
            return Time("throughout", (Span(span.first, end.last, text, ""),), text, text)
    marked = [each for mark, each in _AFTER.items() if re.match(f"{_PART}(?:{mark})", after)]
    marked += [each for mark, each in _BEFORE.items() if re.search(f"(?:{mark})$", before)]
    text = _WORDINGS[marked[0]].format(span.name) if marked else span.name
    return Time(marked[0] if marked else "within", (span,), text, text)  # pyright: ignore[reportArgumentType]


def _number(text: str) -> int:
    if text.isdecimal():
        return int(text)
    tens, ten, units = text.partition("十")
    if ten:
        return 10 * _DIGITS.get(tens, 1) + _DIGITS.get(units, 0)
    return int("".join(str(_DIGITS[digit]) for digit in text))


def _span(found: re.Match[str], now: Now | None) -> Span | None:
    try:
        if found["century"] or found["tens"]:
            return _era(found, now)
        if found["year"]:
            return _in_year(_number(found["year"]), found)
        return _relative(found, now) if now else None
    except (ValueError, OverflowError, IndexError):  # No such day, as 2月30日.
        return None


def _era(found: re.Match[str], now: Now | None) -> Span | None:
    if found["tens"]:
        first = int(found["tens"])
    elif (step := _STEPS.get(found["century"][0])) is None:
        first = 100 * (_number(found["century"]) - 1)
    elif now:
        first = 100 * (now.today.year // 100 + step)
    else:
        return None
    first += _number(found["decade"] or "0")
    years = 10 if found["tens"] or found["decade"] else 100
    name = found[0] if found["tens"] else f"{first // 100 + 1}世纪" + f"{first % 100:02}年代" * (years == 10)
    return Span(date(max(first, 1), 1, 1), date(first + years - 1, 12, 31), name, "")


def _in_year(year: int, found: re.Match[str]) -> Span:
    if not found["month"]:
        return _year(year)
    return _in_month(date(year, _number(found["month"]), 1), found["day"])


def _relative(found: re.Match[str], now: Now) -> Span:
    today = now.today
    if found["near_year"]:
        return _in_year(today.year + _YEARS[found["near_year"]], found)
    if found["near_month"]:
        return _in_month(today + relativedelta(months=_STEPS[found["near_month"]]), found["day"])
    if found["near_day"]:
        return _day(today + timedelta(_DAYS[found["near_day"][0]]))
    if unit := found["unit"]:
        then = today - relativedelta(**{_UNITS[unit]: _number(found["count"])})  # pyright: ignore[reportArgumentType]
        return {"年": _year(then.year), "个月": _in_month(then), "周": _week(then)}.get(unit) or _day(then)
    if found["week"] or found["weekday"]:
        return _in_week(found, now)
    months = [today + relativedelta(months=step) for step in range(-12, 13)]
    options = [
        _in_month(month, found["day"])
        for month in months
        if not found["month"] or month.month == _number(found["month"])
        if _number(found["day"] or "1") <= calendar.monthrange(month.year, month.month)[1]
    ]
    return likeliest_date(options, now)


def _in_week(found: re.Match[str], now: Now) -> Span:
    week = _week(now.today + timedelta(weeks=_STEPS.get(found["week"], 0)))
    if not found["weekday"]:
        return week
    day = week.first + timedelta(_WEEKDAYS.index(found["weekday"].replace("天", "日")))
    options = [_day(day + timedelta(weeks=step), weekday=True) for step in (-1, 0, 1)]
    return options[1] if found["week"] else likeliest(options, now)


def _year(year: int) -> Span:
    return Span(date(year, 1, 1), date(year, 12, 31), f"{year}年", "")


def _in_month(some_day: date, day: str | None = None) -> Span:
    if day:
        return _day(some_day.replace(day=_number(day)))
    last = some_day + relativedelta(day=31)
    return Span(some_day.replace(day=1), last, f"{last.year}年{last.month}月", "")


def _week(some_day: date) -> Span:
    monday = some_day - timedelta(some_day.weekday())
    return Span(monday, monday + timedelta(6), f"{_day(monday).name}起的一周", "")


def _day(day: date, weekday: bool = False) -> Span:
    name = f"{day.year}年{day.month}月{day.day}日" + f"（周{_WEEKDAYS[day.weekday()]}）" * weekday
    return Span(day, day, name, "")
