"""The day that a record's date field means, however it is written."""

import datetime
import functools
import re

from dateutil import parser as date_parser

from ..common import InputError
from .read_options import DateOrder

_DAY_AND_MONTH_AS_NUMBERS = re.compile(r"(?<![\d:./-])(\d\d?)[ ./-]+(\d\d?)[ ./-]+(?:\d\d){1,2}(?![\d:])")
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
_CHINESE_DIGITS = "〇一二三四五六七八九"
_CHINESE_DATE = re.compile(
    "(N{4}) ?年 ?(N{1,2}) ?月 ?(N{1,3}) ?[日号號]".replace("N", rf"[\d零○十{_CHINESE_DIGITS}]")
)
_AS_DIGITS = str.maketrans(f"{_CHINESE_DIGITS}零○", "012345678900")
_LONGEST_DATE = 80


class AmbiguousDateError(ValueError):
    """A date such as 01/02/2024, when nothing says whether the day or the month is first."""

    def at(self, file: str, line: int) -> InputError:
        return InputError(
            f"{file}, line {line}: the date {self.args[0]!r} could have the day or the month first. "
            "Pass --date-order dmy or --date-order mdy."
        )


@functools.lru_cache(maxsize=4096)
def iso_date(written: str, order: DateOrder | None = None) -> str | None:
    """The day as YYYY-MM-DD, or None if the text does not give a year, a month and a day.

    A time zone is ignored: an article belongs to the day on which its outlet dated it.

    >>> iso_date("Tue, 5 Mar 2024 23:10:00 -0500"), iso_date("01/02/2024", "dmy"), iso_date("March 2024")
    ('2024-03-05', '2024-02-01', None)
    """
    if len(written) > _LONGEST_DATE:
        return None
    if chinese := _CHINESE_DATE.search(written):
        try:
            return datetime.date(*map(_chinese_number, chinese.groups())).isoformat()
        except ValueError:
            return None
    if seconds := _UNIX_TIME.fullmatch(written):
        return datetime.datetime.fromtimestamp(int(seconds[1]), datetime.UTC).date().isoformat()
    if written.isdigit() and len(written) not in (8, 14):
        return None
    numbers = _DAY_AND_MONTH_AS_NUMBERS.search(written)
    if numbers and order is None:
        first, second = int(numbers[1]), int(numbers[2])
        if first != second and 1 <= first <= 12 and 1 <= second <= 12:
            raise AmbiguousDateError(written)
    # dateutil takes whatever is missing from its default, so two defaults agree only on a whole date.
    # It would also apply `dayfirst` to 2024/01/02.
    day_first = numbers is not None and order == "dmy"
    try:
        days = {
            date_parser.parse(written, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 3))
        }
    except (ValueError, ArithmeticError):
        return None
    return days.pop().isoformat() if len(days) == 1 else None


def _chinese_number(written: str) -> int:
    tens, ten, units = written.translate(_AS_DIGITS).partition("十")
    return int(tens or 1) * 10 + int(units or 0) if ten else int(tens)
