"""The conditions that an answer can be held to. Code checks each exactly; no model is asked."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from datetime import date
from typing import ClassVar, Literal, Self

from ...common import QueryError
from ..facts.times import period_of
from ..support import Support
from .accompaniment import was_with
from .proper_names import NameKind, kinds_of_name_in
from .titles import ARTICLES, counted_words, folded_words, title_of

VOWELS = tuple("aeiou")
CONSONANTS = tuple("bcdfghjklmnpqrstvwxyz")
DIGITS = tuple("0123456789")
CLASSES = {"vowel": VOWELS, "consonant": CONSONANTS, "digit": DIGITS}

Side = Literal["start", "end"]


@dataclass(frozen=True)
class Constraint(ABC):
    """`str()` gives it in English that `read_constraint` reads back."""

    negated: bool = field(default=False, kw_only=True)
    is_about_time: ClassVar[bool] = False

    @abstractmethod
    def holds(self, support: Support) -> bool:
        """Whether this answer, on this evidence, meets the condition."""

    def holds_of(self, text: str) -> bool:
        """Whether a name or a title meets it. Raises `QueryError` where that takes evidence."""
        raise QueryError(f"The text alone cannot tell whether it is {self}. Ask a question of a build.")

    def is_open(self, support: Support) -> bool:
        """Whether it fails only because the evidence does not tell."""
        return False

    def opposite(self) -> Self:
        return replace(self, negated=not self.negated)


@dataclass(frozen=True)
class TextConstraint(Constraint):
    """One that the answer's own spelling decides, so that either it or its negation holds."""

    def holds(self, support: Support) -> bool:
        return self.holds_of(title_of(support))

    def holds_of(self, text: str) -> bool:
        return self._matches(text) != self.negated

    def __str__(self) -> str:
        verb, rest = self._wording()
        if self.negated:
            return f"does not {verb} {rest}"
        return f"{'has' if verb == 'have' else verb + 's'} {rest}"

    @abstractmethod
    def _matches(self, text: str) -> bool: ...

    @abstractmethod
    def _wording(self) -> tuple[str, str]:
        """A bare verb, and what follows it."""


@dataclass(frozen=True)
class Letters(TextConstraint):
    """Holds one of these letters, or runs of them: at one end, or anywhere.

    "The Salt Road" starts with S as well as with T.
    """

    side: Side | None
    letters: tuple[str, ...]

    def _matches(self, text: str) -> bool:
        if self.side is None:
            return any(letter in word for word in folded_words(text) for letter in self.letters)
        if self.side == "end":
            return "".join(folded_words(text)).endswith(self.letters)
        return any(words[0].startswith(self.letters) for words in _with_and_without_article(text))

    def _wording(self) -> tuple[str, str]:
        listed = f"the letter{'s' * (len(self.letters[0]) > 1)} {' or '.join(map(str.upper, self.letters))}"
        letters = next((f"a {name}" for name, members in CLASSES.items() if members == self.letters), listed)
        return (self.side, f"with {letters}") if self.side else ("contain", letters)


@dataclass(frozen=True)
class Words(TextConstraint):
    """Holds these whole words in a row: at one end, or anywhere."""

    side: Side | None
    words: tuple[str, ...]

    def _matches(self, text: str) -> bool:
        if self.side == "start":
            return any(words[: len(self.words)] == self.words for words in _with_and_without_article(text))
        words, length = tuple(folded_words(text)), len(self.words)
        if self.side == "end":
            return words[-length:] == self.words
        return any(words[at : at + length] == self.words for at in range(len(words)))

    def _wording(self) -> tuple[str, str]:
        phrase = " ".join(self.words).replace(" 's", "'s")
        words = f'the word{"s" * (" " in phrase)} "{phrase}"'
        return (self.side, f"with {words}") if self.side else ("contain", words)


@dataclass(frozen=True)
class WordCount(TextConstraint):
    """Has from `least` to `most` words, articles included."""

    least: int
    most: int | None

    def _matches(self, text: str) -> bool:
        count = len(counted_words(text))
        return self.least <= count and (self.most is None or count <= self.most)

    def _wording(self) -> tuple[str, str]:
        if self.most is None:
            amount = f"at least {self.least}"
        elif self.least == self.most:
            amount = f"exactly {self.most}"
        else:
            amount = f"between {self.least} and {self.most}" if self.least else f"at most {self.most}"
        return "have", f"{amount} word{'s' * (not amount.endswith(' 1'))}"


@dataclass(frozen=True)
class HoldsName(TextConstraint):
    kind: NameKind

    def _matches(self, text: str) -> bool:
        return self.kind in kinds_of_name_in(text)

    def _wording(self) -> tuple[str, str]:
        return "contain", f"a {self.kind}'s name"


@dataclass(frozen=True)
class InPeriod(Constraint):
    """Was so at some time from `first` to `last`. An unknown time meets neither this nor its negation.

    Attributes:
        wording: Such as "after 2012".
    """

    first: date | None
    last: date | None
    wording: str = field(compare=False)
    is_about_time: ClassVar[bool] = True

    def holds(self, support: Support) -> bool:
        return self._falls_in(support) is (not self.negated)

    def is_open(self, support: Support) -> bool:
        return self._falls_in(support) is None

    def __str__(self) -> str:
        return "not " * self.negated + self.wording

    def _falls_in(self, support: Support) -> bool | None:
        return period_of(support.time, support.date, support.past).falls_in(self.first, self.last)


@dataclass(frozen=True)
class Accompanied(Constraint):
    """The sentence says "with" the thing, or if `lacking`, "without" it.

    Silence meets neither, and so it meets the negation of each: "not with a piano".
    """

    thing: str
    lacking: bool = False

    def holds(self, support: Support) -> bool:
        return (was_with(support, self.thing) is (not self.lacking)) != self.negated

    def is_open(self, support: Support) -> bool:
        return not self.negated and was_with(support, self.thing) is None

    def __str__(self) -> str:
        return f"{'not ' * self.negated}{'without' if self.lacking else 'with'} {self.thing}"


def _with_and_without_article(text: str) -> list[tuple[str, ...]]:
    words = tuple(folded_words(text))
    # "A.I." and "A-List" begin with no article.
    if len(words) > 1 and folded_words(counted_words(text)[0]) in ([article] for article in ARTICLES):
        return [words, words[1:]]
    return [words] if words else []
