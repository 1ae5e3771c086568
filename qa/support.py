"""One sentence's word for or against one answer."""

from typing import NamedTuple

from ..eg import Triple
from .links import ONLY_FOR_NOW


class Support(NamedTuple):
    """
    Attributes:
        answer: What fills the question's gap. Empty for a yes/no question.
        type, named: The answer's type, and whether it is a name.
        score: The chance that the sentence says so, by a method that gives one; otherwise a rank.
        denies: Whether the sentence says that it is not so.
        path: The inference, in English, a step a line.
        time: When it was so, as the sentence writes it.
        past: Whether the sentence tells it in a past or a perfect tense.
        speaker: Who said it, if the article only reports it.
        fact: The triple that it follows from. None if it follows from the sentence as a whole.
        ends: Whether it denies by telling of a later event, as "sold" denies "owns".
        also: What else it rests on, where a rule or a chain joins several facts.
        by_rule: Whether it follows by the user's rules, of which the verifier knows nothing.
        names: Those of the question, where there is no `fact` to say what the sentence is about.
    """

    answer: str
    type: str | None
    named: bool
    score: float
    denies: bool
    path: list[str]
    sentence: str
    article: str
    date: str | None
    source: str | None
    time: str | None = None
    past: bool = False
    speaker: str | None = None
    fact: Triple | None = None
    also: tuple["Support", ...] = ()
    by_rule: bool = False
    ends: bool = False
    names: tuple[str, ...] = ()

    @property
    def is_ending(self) -> bool:
        """Whether it denies only that the thing is so now: "no longer", "not yet"."""
        words = self.fact.predicate_text if self.fact else self.sentence
        return self.denies and (self.ends or bool(ONLY_FOR_NOW.search(words)))
