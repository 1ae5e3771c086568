"""What a question gets back."""

from dataclasses import dataclass, field
from typing import Literal

from .display import Result

Verdict = Literal["answered", "yes", "no", "disputed", "unknown"]
Status = Literal["seen", "denied", "disputed", "unseen"]


@dataclass(frozen=True, slots=True)
class Evidence(Result):
    """A sentence of the corpus, and the article that it stands in.

    Attributes:
        speaker: Who made the claim, if the article only reports it.
        marks: Where in the sentence the arguments stand: a start and an end for each, in characters.
    """

    sentence: str
    article: str
    date: str | None
    source: str | None
    speaker: str | None = None
    marks: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class Answer(Result):
    """
    Attributes:
        score: Its probability, from the independent reports for and against it.
        evidence: The sentences that it follows from, best first.
        path: The inference from the first of them, a step a line.
        against: The sentences that deny it, and speak of the same time.
        when: When it was so, if that is known. For a question in the present tense, the latest time.
        prose: The answer in whole sentences, each of which is a stored or an entailed fact.
    """

    text: str
    score: float
    evidence: list[Evidence]
    path: list[str]
    against: list[Evidence] = field(default_factory=list)
    when: str | None = None
    prose: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Removed:
    """A candidate that would be an answer but for a constraint.

    Attributes:
        undecided: Whether the evidence leaves the constraint open, and does not break it.
    """

    text: str
    constraint: str
    evidence: Evidence
    undecided: bool = False


@dataclass(frozen=True, slots=True)
class RelatedFact:
    """A fact about the question's subject that is not an answer to it."""

    text: str
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class Reply(Result):
    """
    Attributes:
        answers: Best first.
        notes: What the asker should know besides, such as that a surname has several bearers.
        error: Why the question was not understood, if it was not.
    """

    verdict: Verdict
    answers: list[Answer] = field(default_factory=list)
    method: str = "exact"
    removed: list[Removed] = field(default_factory=list)
    related: list[RelatedFact] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: str | None = None

    @property
    def prose(self) -> str:
        """The answers as a paragraph. Empty if there are none."""
        return " ".join(dict.fromkeys(sentence for answer in self.answers for sentence in answer.prose))


@dataclass(frozen=True, slots=True)
class Belief(Result):
    """What a build holds of one statement. One that was never met has no probability."""

    status: Status
    probability: float | None
    evidence: list[Evidence]
    against: list[Evidence]
    path: list[str]
    method: str

    @classmethod
    def of(cls, reply: Reply) -> "Belief":
        """From the reply to the statement as a yes/no question."""
        sides = {answer.text: answer for answer in reply.answers}
        yes, no = sides.get("yes"), sides.get("no")
        status = "disputed" if yes and no else "seen" if yes else "denied" if no else "unseen"
        probability = yes.score if yes else 1 - no.score if no else None
        path = [step for answer in reply.answers for step in answer.path]
        return cls(
            status, probability, yes.evidence if yes else [], no.evidence if no else [], path, reply.method
        )


@dataclass(frozen=True, slots=True)
class StatedFact(Result):
    """One thing that the articles say. `against` has the sentences that deny it, of the same time."""

    text: str
    probability: float
    evidence: list[Evidence]
    against: list[Evidence]


@dataclass(frozen=True, slots=True)
class Profile(Result):
    """
    Attributes:
        name: As the corpus spells it.
        count: How many facts there are about it, with repeats.
        facts: Those that nothing denies, the best attested first.
        bearers: The full names that it may mean, if there are several.
    """

    name: str
    count: int
    facts: list[StatedFact]
    disputes: list[StatedFact]
    bearers: list[str]
