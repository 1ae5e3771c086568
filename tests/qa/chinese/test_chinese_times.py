import pytest

from postulate.qa.facts.times import answer_to_when, period_of, same_time

MONDAY = "2023-03-20"


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("2021年3月1日", "2021-03-01", "2021-03-01"),
        ("二〇二一年十月", "2021-10-01", "2021-10-31"),
        ("２０２１年", "2021-01-01", "2021-12-31"),
        ("去年12月", "2022-12-01", "2022-12-31"),
        ("11月", "2022-11-01", "2022-11-30"),
        ("当地时间15日", "2023-03-15", "2023-03-15"),
        ("28日", "2023-02-28", "2023-02-28"),
        ("周六", "2023-03-18", "2023-03-18"),
        ("上周五", "2023-03-17", "2023-03-17"),
        ("昨晚", "2023-03-19", "2023-03-19"),
        ("三年前", "2020-01-01", "2020-12-31"),
        ("上世纪90年代", "1990-01-01", "1999-12-31"),
        ("3月1日至5日", "2023-03-01", "2023-03-05"),
        ("自2009年以来", "2009-01-01", MONDAY),
        ("2010年前", "None", "2009-12-31"),
    ],
)
def test_a_phrase_is_placed_by_its_articles_date(phrase, first, last):
    period = period_of(phrase, MONDAY, past=True)
    assert (str(period.first), str(period.last), period.stated) == (first, last, True)


@pytest.mark.parametrize("phrase", ["三天", "5年", "2月30日", "公元前221年", "30日内"])
def test_a_duration_or_an_impossible_day_is_no_period(phrase):
    assert not period_of(phrase, MONDAY, past=True).stated


def test_an_undated_article_gives_the_words_as_they_are():
    assert answer_to_when("在周六", None, past=True) == "周六"


def test_two_ways_to_name_a_day_can_dispute_each_other():
    saturday = period_of("周六", MONDAY, past=True)
    assert same_time(saturday, period_of("18日", "2023-03-19", past=True))
    assert not same_time(saturday, period_of("周六", "2023-03-27", past=True))
