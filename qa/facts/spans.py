"""The stretches of the calendar that a phrase in any language is read into."""

from datetime import date, timedelta
from typing import Literal, NamedTuple

Relation = Literal["within", "throughout", "since", "until", "before", "after", "by"]


class Span(NamedTuple):
    """
    Attributes:
        name: What it is called, whoever reads it and whenever: "2016", "Sunday, 10 March 2019".
        preposition: What stands before the name in a sentence.
    """

    first: date
    last: date
    name: str
    preposition: str = "in"

    def __str__(self) -> str:
        return f"{self.preposition} {self.name}".strip()


class Time(NamedTuple):
    """How something lies to one span or, for "in 2010 and 2014", to each of several."""

    relation: Relation
    spans: tuple[Span, ...]
    text: str
    answer: str


class Now(NamedTuple):
    today: date
    past: bool


def likeliest(options: list[Span], now: Now, which: str | None = None) -> Span:
    """Of a day or a month that comes round again, the one that is meant. `options` are in order."""
    which = (which or "").lower()
    if which == "next":
        return next(span for span in options if span.first > now.today)
    if which == "last":
        return [span for span in options if span.last < now.today][-1]
    if now.past:
        return [span for span in options if span.first <= now.today][-1]
    return min(options, key=lambda span: abs(span.first - now.today))


def likeliest_date(options: list[Span], now: Now) -> Span:
    """An article is often dated the day before the events of another time zone."""
    return likeliest(options, now._replace(today=now.today + timedelta(1)))
