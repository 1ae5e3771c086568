"""A question's statement while it is still words."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .question import Asks
from .words import MODALS, Word, Words, is_modifier, is_participle, is_simple_past


class Draft(NamedTuple):
    """
    Attributes:
        wordings: The statement, best first.
        group: Its verb, with any auxiliaries.
        timeless: The statement without its gap, where that is a time.
        description: What else the answer must be: "a Swedish firm".
        modifies: Whether the gap is only a part of a phrase: "[MASK] years old".
    """

    asks: Asks
    wordings: list[Words]
    group: Words
    noun: str | None = None
    timeless: Words | None = None
    description: Sequence[Word] = ()
    modifies: bool = False

    @property
    def subject(self) -> Words:
        words = self.wordings[0]
        verb = next((at for at, word in enumerate(words) if self.group and word is self.group[0]), 0)
        return words[:verb]

    @property
    def tense(self) -> Literal["past", "present"] | None:
        """A perfect counts as past, and a modal as neither."""
        verbs = [word for word in self.group if not is_modifier(word)]
        if not verbs or verbs[0].key in MODALS:
            return None
        first = verbs[0]
        if first.key in ("has", "have") and len(verbs) > 1 and is_participle(verbs[1]):
            return "past"
        is_past = first.key == "were" or (is_simple_past(first) and first.tag not in ("VBP", "VBZ"))
        return "past" if is_past or first.tag == "VBD" else "present"
