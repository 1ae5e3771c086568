"""Invented catalogues in KITAB's form, told as articles.

What is true of a title is recorded as it is put together, and never found by examining it afterwards. So
the gold owes nothing to the code that checks conditions.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ..pipeline.article import Article
from .kitab import title_key

BOOKS_AN_AUTHOR = range(6, 13)
YEARS = range(1971, 2020)
_DISTRACTORS = 3
_SENTENCES_AN_ARTICLE = 3
_KINDS_OF_TITLE = {"plain": 10, "city": 4, "person": 4, "both": 1}
_QUOTES = {'"{}"': 6, "“{}”": 3, "‘{}’": 1}
_HOW = {None: "", True: " with a ghostwriter", False: " without a ghostwriter"}


class Book(NamedTuple):
    """
    Attributes:
        words: Those of the title, without the punctuation around them.
        ghostwritten: None where the catalogue does not say.
    """

    title: str
    words: tuple[str, ...]
    has_city: bool
    has_person: bool
    year: int
    ghostwritten: bool | None = None


class Catalogue(NamedTuple):
    author: str
    books: list[Book]
    articles: list[Article]


def generate_catalogues(split: str, authors: int, seed: int = 0) -> list[Catalogue]:
    """The same arguments give the same catalogues. No two books share a title."""
    random, taken = Random(f"catalogues {split} {seed}"), set()
    names = [
        f"{given} {surname}" for given in _words("given_name", split) for surname in _words("surname", split)
    ]
    return [_catalogue(author, split, random, taken) for author in random.sample(names, authors)]


def forms(section: str, name: str) -> list[str]:
    return _table()[section][name]


def _catalogue(author: str, split: str, random: Random, taken: set[tuple[str, ...]]) -> Catalogue:
    books, sentences = [], []
    for _ in range(random.choice(BOOKS_AN_AUTHOR)):
        form, book = random.choice(forms("sentences", "wrote")), _book(split, random, taken)
        if "{how}" in form:
            book = book._replace(ghostwritten=random.choice([None, None, None, True, False]))
        books.append(book)
        sentences.append(_sentence(form, author, book, random))
    for form in random.sample(forms("sentences", "other"), _DISTRACTORS):
        sentences.append(_sentence(form, author, _book(split, random, taken), random))
    random.shuffle(sentences)
    articles = [
        Article(f"{author} {at}", " ".join(sentences[at : at + _SENTENCES_AN_ARTICLE]))
        for at in range(0, len(sentences), _SENTENCES_AN_ARTICLE)
    ]
    return Catalogue(author, books, articles)


def _book(split: str, random: Random, taken: set[tuple[str, ...]]) -> Book:
    while True:
        [kind] = random.choices(list(_KINDS_OF_TITLE), list(_KINDS_OF_TITLE.values()))
        form = random.choice(forms("titles", kind))
        title = re.sub(r"\{(\w+)\}", lambda slot: random.choice(_words(slot[1], split)), form)
        if title_key(title) not in taken:
            taken.add(title_key(title))
            words = tuple(word.strip(",:?!") for word in title.split())
            return Book(
                title, words, kind in ("city", "both"), kind in ("person", "both"), random.choice(YEARS)
            )


def _sentence(form: str, author: str, book: Book, random: Random) -> str:
    [quotes] = random.choices(list(_QUOTES), list(_QUOTES.values()))
    return form.format(
        author=author, title=quotes.format(book.title), year=book.year, how=_HOW[book.ghostwritten]
    )


def _words(name: str, split: str) -> list[str]:
    words = _table()["words"][f"{name}_test" if split == "test" else name]
    return [word.replace("_", " ") for word in words.split()]


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "data" / "kitab.toml").read_text(encoding="utf-8"))
