"""A question about one statement, as the rest of the query layer sees it."""

from typing import Literal, NamedTuple

from ...pipeline.statements.claims import Argument, Claim
from .fitting import fitted

GAP = "[MASK]"

ANYTHING = Argument("something", (), frozenset(), None)
"""The argument of a claim that is asked for."""

Asks = Literal["whether", "who", "what", "where", "when", "amount", "why", "how"]


class Question(NamedTuple):
    """
    Attributes:
        text: The question as it was typed.
        asks: The kind of answer. A cloze asks "what", unless its words show more.
        wordings: The statement that is asked about, best first, as whole sentences with `GAP` where the
            answer goes: "Volvo bought [MASK]." A yes/no question has no gap. An open preposition gives
            several: "Ada Lind was born in [MASK].", "Ada Lind was born on [MASK]."
        claim: The same as one relation, if it is one. The gap is `ANYTHING`, except that a question about
            the time of a relation ("When did Volvo buy Saab?") has both of its arguments and no gap.
        conditions: The words that `claim` leaves out, which the evidence must hold too.
        noun: The lemma of N in "which N", "what kind of N", "how many N" and "the [MASK] N".
        names: The names in the question, as typed. Where it has no capitals, those that seem to be names.
        present: Whether it asks how things are now: in the present tense, and not the perfect.
    """

    text: str
    asks: Asks
    wordings: tuple[str, ...]
    claim: Claim | None
    conditions: frozenset[str] = frozenset()
    noun: str | None = None
    names: tuple[str, ...] = ()
    present: bool = False


def filled(wording: str, answer: str) -> str:
    """A wording with an answer in its gap, and the words around the gap made to suit that answer.

    >>> filled("Ada Lind left in [MASK].", "Monday")
    'Ada Lind left on Monday.'
    """
    before, gap, after = wording.partition(GAP)
    if not gap:
        return wording
    text = fitted(before, answer.strip(), after)
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text
