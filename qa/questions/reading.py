"""Reads a question by turning it into the statement that it asks about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...common import QueryError
from ...eg import slots_of
from ...pipeline.statements.claims import Argument, Claim, Statement, content_words, words_of
from ...pipeline.statements.sentence_reader import SentenceReader
from ...pipeline.wordforms import AUXILIARIES, DETERMINERS, verb_likelihood
from ...smoothing.sentences import PREPOSITIONS, third_person
from ..reader import LONGEST_QUERY

_GAP = "Quigley"
_ASKING = ("who", "whom", "what", "where")
_COPULAS = ("is", "are", "was", "were", "isn't", "aren't", "wasn't", "weren't")
_PARTICLES = ("up", "down", "out", "off", "over", "back", "away")
_LONGEST_SUBJECT = 10
_FORMS = (
    "Questions begin with who, what or where, or can be answered with yes or no. "
    'Ask, for example, "Who bought YouTube?", "What does Google own?", "Who did Chelsea lose to?", '
    '"Where was Ada Lind born?" or "Did Google buy YouTube?".'
)

ANYTHING = Argument("something", (), frozenset(), None)


class Question(NamedTuple):
    """
    Attributes:
        claim: What is asked. The argument that is asked for is `ANYTHING`.
        word: "who", "what" or "where", or None for a yes/no question.
        conditions: The question's other words, which the evidence must hold too.
    """

    claim: Claim
    word: str | None
    conditions: frozenset[str]


def read_question(text: str, reader: SentenceReader) -> Question:
    if not isinstance(text, str) or len(text) > LONGEST_QUERY:
        raise QueryError(f"A question is a string of at most {LONGEST_QUERY:,} characters.")
    text = re.sub(r'^["“](.*\?)["”]$', r"\1", text.strip())
    spelled_out = re.sub(r"(?i)^(who|what|where)'s\b", r"\1 is", text.replace("’", "'"))
    # "Didn't it?" expects the same yes as "Did it?".
    spelled_out = re.sub(r"(?i)^(did|does|do|is|are|was|were|has|have)n't\b", r"\1", spelled_out)
    words = spelled_out.rstrip("?.! ").split()
    if text.isupper():
        words = [word.lower() for word in words]
    word = next((word.lower() for word in (*words[:2], *words[-1:]) if word.lower() in _ASKING), None)
    sentences = [" ".join(statement) + "." for statement in _statements(words)]
    # In lower case throughout, a sentence has its names found for it.
    if text.isupper() or text[1:].islower():
        sentences = [sentence.lower() for sentence in sentences]
    readings = [_question(statement, word) for statement in reader.read(sentences)]
    understood = [question for question in readings if question]
    if not understood:
        raise QueryError(f"The question {text!r} was not understood. {_FORMS}")
    question = min(understood, key=lambda question: len(question.conditions))
    # One wording of a question with "did" is in the present.
    if "did" in (word.lower() for word in words[:3]):
        question = question._replace(claim=question.claim._replace(past=True))
    sides = (question.claim.subject, question.claim.object)
    if all(side.type is None for side in sides):
        raise QueryError(f"The question {text!r} names nothing to look for. {_FORMS}")
    return question


def _statements(words: list[str]) -> Iterator[list[str]]:
    """The ways to put a question's words in a statement's order. Only parsing them tells which is right."""
    if len(words) < 3:
        return
    first, second = words[0].lower(), words[1].lower()
    if first in AUXILIARIES:
        yield from (statement for statement, _ in _uninverted(words))
    elif first in PREPOSITIONS and second in _ASKING and words[2].lower() in AUXILIARIES:
        yield from ([*statement, first, _GAP] for statement, _ in _uninverted(words[2:]))
    elif first == "where":
        for statement, verb in _uninverted(words[1:]) if second in AUXILIARIES else ():
            is_stranded = words[-1].lower() in PREPOSITIONS
            yield (
                [*statement, _GAP]
                if is_stranded
                else [*statement[: verb + 1], "in", _GAP, *statement[verb + 1 :]]
            )
    elif first in _ASKING:
        if second in _COPULAS and all(word[0].isupper() for word in words[2:]):
            yield [*words[2:], second, _GAP]
        for statement, verb in _uninverted(words[1:]) if second in AUXILIARIES else ():
            after = statement[verb + 1 :]
            if after and after[-1].lower() in PREPOSITIONS:
                yield [*statement, _GAP]
            elif second not in _COPULAS or statement[verb].endswith("ing"):
                place = verb + 1 + (bool(after) and after[0] in _PARTICLES)
                yield [*statement[:place], _GAP, *statement[place:]]
        is_inverted = second in ("do", "does", "did") and words[2].lower() not in ("not", "never")
        if not is_inverted and words[-1].lower() not in PREPOSITIONS:
            yield [_GAP, *words[1:]]
    elif words[-1].lower() in ("who", "whom", "what"):
        yield [*words[:-1], _GAP]


def _uninverted(words: list[str]) -> Iterator[tuple[list[str], int]]:
    """The auxiliary after each run of words that could be the subject, and the place of the word after it."""
    auxiliary, rest = words[0].lower(), words[1:]
    if rest and rest[0].lower() in ("not", "never"):
        return
    for split in range(1, min(len(rest), _LONGEST_SUBJECT)):
        verb = split
        while verb < len(rest) - 1 and (
            rest[verb] in ("not", "never", "ever", "been", "be", "have", "still")
        ):
            verb += 1
        if rest[split - 1].lower() in DETERMINERS | PREPOSITIONS | {"not", "never", "ever", "been"}:
            continue
        if rest[split - 1][0].isupper() and rest[split][0].isupper() and split < len(rest) - 1:
            continue
        if verb_likelihood(rest[verb].lower()) > 0 or rest[verb] in ("have", "do") or auxiliary in _COPULAS:
            subject = [rest[0][0].upper() + rest[0][1:], *rest[1:split]]
            yield [*subject, auxiliary, *rest[split:]], verb + 1
            if auxiliary in ("do", "does", "did") and verb == split:
                # In "Kenya does export tea" the parser may take "does" for the verb. Tense is not compared.
                yield [*subject, third_person(rest[verb]), *rest[verb + 1 :]], verb


def _question(statement: Statement, word: str | None) -> Question | None:
    gap = words_of(_GAP)
    claims = statement.required
    if word:
        claims = [
            claim for claim in statement.claims if (claim.subject.head == gap) != (claim.object.head == gap)
        ]
    if not claims:
        return None
    claim = max(claims, key=lambda claim: claim.required)
    said = content_words(f"{claim.subject.text} {claim.object.text} {_GAP}")
    others = [other for other in statement.required if other is not claim]
    conditions = statement.remainder | claim.qualifiers
    for other in others:
        conditions |= content_words(f"{other.subject.text} {other.object.text}") - said
        # "with a piano" is not "without a piano".
        conditions |= PREPOSITIONS.intersection(slots_of(other.relation)[1].words[-1:])
    subject, direct = (
        ANYTHING if word and side.head == gap else side for side in (claim.subject, claim.object)
    )
    asked = claim._replace(
        subject=subject, object=direct, qualifiers=claim.qualifiers & conditions, required=True
    )
    return Question(asked, "who" if word == "whom" else word, conditions)
