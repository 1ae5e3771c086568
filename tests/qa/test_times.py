from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postulate.qa.facts.times import answer_to_when, period_of, same_time

TUESDAY = "2019-03-12"


@pytest.mark.parametrize(
    ("time", "first", "last", "answer"),
    [
        ("in 2016", "2016-01-01", "2016-12-31", "2016"),
        ("on Sunday", "2019-03-10", "2019-03-10", "Sunday, 10 March 2019"),
        ("Tuesday night", "2019-03-12", "2019-03-12", "Tuesday, 12 March 2019"),
        ("last Tuesday", "2019-03-05", "2019-03-05", "Tuesday, 5 March 2019"),
        ("yesterday", "2019-03-11", "2019-03-11", "Monday, 11 March 2019"),
        ("last week", "2019-03-04", "2019-03-10", "the week of 4 March 2019"),
        ("last year", "2018-01-01", "2018-12-31", "2018"),
        ("earlier this year", "2019-01-01", "2019-03-12", "2019"),
        ("in December", "2018-12-01", "2018-12-31", "December 2018"),
        ("in January last year", "2018-01-01", "2018-01-31", "January 2018"),
        ("on Feb. 14", "2019-02-14", "2019-02-14", "14 February 2019"),
        ("three years ago", "2016-01-01", "2016-12-31", "2016"),
        ("on 28 February 1962 in Oslo", "1962-02-28", "1962-02-28", "28 February 1962"),
        ("on Sept. 3, 2001", "2001-09-03", "2001-09-03", "3 September 2001"),
        ("in the mid-1990s", "1990-01-01", "1999-12-31", "the 1990s"),
        ("since 2009", "2009-01-01", "2019-03-12", "since 2009"),
        ("from 1970 to 1977", "1970-01-01", "1977-12-31", "from 1970 to 1977"),
        ("in 1999-00", "1999-01-01", "2000-12-31", "from 1999 to 2000"),
        ("before 2012", None, "2011-12-31", "before 2012"),
        ("after the 2016 election", "2016-01-01", "2019-03-12", "after the 2016 election"),
    ],
)
def test_a_stated_time_is_placed_by_the_articles_date(time, first, last, answer):
    period = period_of(time, TUESDAY, past=True)
    assert period.stated
    assert (period.first and str(period.first), str(period.last)) == (first, last)
    assert answer_to_when(time, TUESDAY, past=True) == answer


@pytest.mark.parametrize(
    "time",
    [
        None,
        "for 20 years",
        "a week earlier",
        "then",
        "every day",
        "in her 20s",
        "for 2000 years",
        "years ago",
    ],
)
def test_what_names_no_time_leaves_only_the_tense(time):
    assert period_of(time, TUESDAY, past=True)[:3] == (None, date(2019, 3, 12), False)
    assert period_of(time, TUESDAY, past=False)[:3] == (date(2019, 3, 12), date(2019, 3, 12), False)
    assert answer_to_when(time, TUESDAY, past=True) is None


def test_an_undated_article_cannot_place_a_weekday():
    assert period_of("on Sunday", None, past=True)[:3] == (None, None, False)
    assert answer_to_when("on Sunday", None, past=True) == "Sunday"


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ((None, None, False), (None, None, False), True),
        ((None, "2019-03-08", False), (None, TUESDAY, False), True),
        ((None, "2012-01-01", True), (None, TUESDAY, True), True),
        ((None, "2010-05-01", True), ("in 2016", None, True), False),
        ((None, "2005-02-01", False), (None, TUESDAY, False), False),
        (("in 2010", None, True), ("in 2014", None, True), False),
        (("in 2010 and 2014", None, True), ("in 2012", None, True), False),
        (("on Sunday", TUESDAY, True), ("on Monday", TUESDAY, True), False),
        (("on Sunday", TUESDAY, True), ("on March 10", "2019-04-02", True), True),
        (("from 1970 to 1977", None, True), ("from 1977 to 1985", None, True), False),
        (("from 1970 to 1977", None, True), ("from 1975 to 1985", None, True), True),
        (("until 2009", TUESDAY, True), ("since 2009", TUESDAY, True), False),
    ],
)
def test_same_time(one, other, same):
    assert same_time(period_of(*one), period_of(*other)) is same
    assert same_time(period_of(*other), period_of(*one)) is same


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        ("from 1990 to 1999", True),
        ("in the 1990s", None),
        ("in 1995 and 2003", True),
        ("in 1990 and 1999", False),
    ],
)
def test_only_a_state_fills_its_bounds(time, expected):
    assert period_of(time, None, past=True).falls_in(date(1995, 1, 1), date(1995, 12, 31)) is expected


_PIECES = (
    "in on since until before after from to between and last next this the 0 1 30 999 1000 2016 2099 1990s"
)
_PIECES += " February May Sunday week year weekend summer ago years decades 0th 21st century - , 9999-99-99"


@given(
    st.lists(st.sampled_from(_PIECES.split()), max_size=6).map(" ".join),
    st.none() | st.dates(),
    st.booleans(),
)
def test_any_phrase_gives_ordered_bounds(time, day, past):
    period = period_of(time, day and day.isoformat(), past)
    assert (period.first or date.min) <= (period.last or date.max)
    assert same_time(period, period)
