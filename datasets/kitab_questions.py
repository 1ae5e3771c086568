"""Questions of one and two conditions about a generated catalogue, each with its right list."""

from collections.abc import Callable, Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from .kitab_catalogues import Book, Catalogue, forms

KINDS = ("starts with", "ends with", "word count", "person's name", "city's name", "word", "years", "with")
_ADVERBIAL = ("years", "with")
_NEGATED, _PAIRED = 0.3, 0.35
_SPELLED = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")


class ListQuestion(NamedTuple):
    """
    Attributes:
        kinds: That of each condition, from `KINDS`.
        negated: Whether any of them is.
    """

    text: str
    kinds: tuple[str, ...]
    negated: bool
    relevant: tuple[str, ...]
    right: tuple[str, ...]

    @property
    def excluded(self) -> float:
        """The share of the author's books that the conditions rule out: KITAB's constrainedness."""
        return 1 - len(self.right) / len(self.relevant)


class _Condition(NamedTuple):
    kind: str
    wording: str
    negated: bool
    right: frozenset[Book]


def generate_questions(
    catalogues: list[Catalogue], split: str, each: int, seed: int = 0
) -> list[ListQuestion]:
    """`each` questions an author, with the kinds in turn. As in KITAB, every one has a right answer."""
    random, kinds = Random(f"questions {split} {seed}"), cycle(KINDS)
    return [_question(catalogue, kinds, random) for catalogue in catalogues for _ in range(each)]


def _question(catalogue: Catalogue, turns: Iterator[str], random: Random) -> ListQuestion:
    while True:
        kinds = [next(turns)]
        if random.random() < _PAIRED:
            kinds.append(random.choice([kind for kind in KINDS if kind != kinds[0]]))
        # A catalogue may have no title with a city in it. The next kind then takes the turn.
        for _ in range(10):
            conditions = [_condition(kind, catalogue.books, random) for kind in kinds]
            right = [book.title for book in catalogue.books if all(book in each.right for each in conditions)]
            if right:
                return ListQuestion(
                    _text(catalogue.author, conditions, random),
                    tuple(kinds),
                    any(each.negated for each in conditions),
                    tuple(book.title for book in catalogue.books),
                    tuple(right),
                )


def _condition(kind: str, books: list[Book], random: Random) -> _Condition:
    name, values, test = _drawn(kind, random.choice(books), random)
    negated = random.random() < _NEGATED
    wording = random.choice(forms("wordings", name)).format(*values)
    return _Condition(kind, wording, negated, frozenset(book for book in books if test(book) != negated))


def _drawn(kind: str, model: Book, random: Random) -> tuple[str, list[object], Callable[[Book], bool]]:
    """A condition that `model` is likely to meet: its wordings' name, what fills them, and its test."""
    match kind:
        case "starts with":
            first = random.choice(_initials(model))
            return "starts", [random.choice([first, first.lower()])], lambda book: first in _initials(book)
        case "ends with":
            last = model.words[-1][-1]
            return "ends", [last], lambda book: book.words[-1][-1] == last
        case "word count":
            count = max(len(model.words), 2)
            written = random.choice([count, _SPELLED[count]])
            return random.choice(
                [
                    ("exactly", [written], lambda book: len(book.words) == count),
                    ("at_least", [written], lambda book: len(book.words) >= count),
                    ("fewer", [written], lambda book: len(book.words) < count),
                ]
            )
        case "person's name":
            return "person", [], lambda book: book.has_person
        case "city's name":
            return "city", [], lambda book: book.has_city
        case "word":
            word = random.choice([word for word in _bare_words(model) if word.isalpha()])
            return "word", [word], lambda book: word in _bare_words(book)
        case "years":
            start, end = model.year - random.randrange(12), model.year + random.randrange(1, 12)
            return random.choice(
                [
                    ("between", [start, end], lambda book: start <= book.year <= end),
                    ("before", [end], lambda book: book.year < end),
                    ("after", [start], lambda book: book.year > start),
                    ("decade", [model.year // 10 * 10], lambda book: book.year // 10 == model.year // 10),
                ]
            )
    helped = random.random() < 0.5
    return "with" if helped else "without", [], lambda book: book.ghostwritten is helped


def _initials(book: Book) -> list[str]:
    """KITAB takes either the first word or the one after an article."""
    return [word[0] for word in book.words[: 2 if book.words[0] in ("The", "A") else 1]]


def _bare_words(book: Book) -> list[str]:
    return [word.lower().removesuffix("'s") for word in book.words]


def _text(author: str, conditions: list[_Condition], random: Random) -> str:
    phrases = [each for each in conditions if each.kind in _ADVERBIAL]
    clauses = [each for each in conditions if each.kind not in _ADVERBIAL]
    phrase = " and ".join("not " * each.negated + each.wording for each in phrases)
    one, many = (" and ".join(_inflected(each, plural) for each in clauses) for plural in (False, True))
    if not phrases:
        return random.choice(forms("questions", "frames")).format(author=author, one=one, many=many)
    frame = random.choice(forms("questions", "adverbial_frames"))
    if clauses:
        phrase += f" that {many if 'books' in frame else one}"
    return frame.format(author=author, phrase=phrase)


def _inflected(condition: _Condition, plural: bool) -> str:
    singular, bare = condition.wording.split("|")
    if condition.negated:
        return f"{'do' if plural else 'does'} not {bare}"
    return bare if plural else f"{singular} {bare.partition(' ')[2]}"
