"""Reads a premise or hypothesis in any of its forms."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from ..common import InputError, QueryError
from ..eg import Predicate
from ..pipeline.statements.claims import Argument, Claim, Statement, words_of
from ..pipeline.statements.part_reader import PartReader
from ..pipeline.statements.sentence_reader import SentenceReader
from ..pipeline.wordforms import AUXILIARIES, PAST_IS_BASE, verb_likelihood
from ..smoothing.lexicon import lexicon, word_set

Query = str | Sequence[str]
"""A sentence, a list of subject, predicate and object, or a predicate in the published notation."""

LONGEST_QUERY = 2000
"""In characters."""

_VARIABLES = list("ABCXYZ")
_STAND_INS = word_set("Brennan Castillo Johnson Martinez Nakamura Peterson Robertson Sullivan Thompson")
_VARIABLE = re.compile(r"(?<![\w.&'-])[ABCXYZ](?![\w&-]|\.\w)")
_NOTATION_WITH_ARGUMENTS = re.compile(r"(\S*\(\S+\)) (.+?)::(\S+) (.+?)::(\S+)")
_LIST_OPENING = re.compile(r"""\s*\[\s*["']""")
_NOTATION_OPENING = re.compile(r"\S*\([^\s.]+\.\S*[1-3],")
_FORMS = 'Give a sentence with a subject and an object, such as "Google bought YouTube" or "X bought Y".'


class NoRelationError(QueryError):
    """A valid statement in which no relation was found. A model that reads text can still judge it."""


class ReadPair(NamedTuple):
    """A premise and a hypothesis, each as a statement or as the reason why it has none.

    Attributes:
        texts: The two as plain sentences, for a model that reads text. None if either is invalid.
    """

    premise: Statement | QueryError
    hypothesis: Statement | QueryError
    texts: tuple[str, str] | None


class Reader:
    def __init__(self, parser: str) -> None:
        self.sentences = SentenceReader(parser)
        self._parts = PartReader(self.sentences)

    def read_pairs(self, pairs: Sequence[Sequence[Query]]) -> list[ReadPair]:
        """Each premise and hypothesis, read in the light of each other but of no other pair."""
        queries = [side for pair in pairs for side in pair]
        forms, read = [_form(query) for query in queries], self.read(queries)
        return [_paired(forms[at : at + 2], *read[at : at + 2]) for at in range(0, len(read), 2)]

    def read(self, queries: Sequence[Query]) -> list[Statement | QueryError]:
        """Each query's statement, or the reason why it has none. A repeated query is read once."""
        forms = [_form(query) for query in queries]
        read: dict[str | tuple[str, str, str], Statement | QueryError] = {}
        sentences, parts = {}, {}
        for form in forms:
            if isinstance(form, tuple):
                parts[form] = {part: part for part in form[::2] if part in _VARIABLES}
            elif isinstance(form, str) and form not in read and form not in sentences:
                if (statement := _from_notation(form)) is None:
                    sentences[form] = _with_stand_ins(form)
                else:
                    read[form] = statement
        for (form, (_, variables)), statement in zip(
            sentences.items(), self.sentences.read([text for text, _ in sentences.values()]), strict=True
        ):
            read[form] = _finished(statement, variables, form)
        for form, statement in zip(parts, self._parts.read(list(parts)), strict=True):
            read[form] = _finished(statement, parts[form], " ".join(form))
        return [form if isinstance(form, QueryError) else read[form] for form in forms]


def _paired(
    forms: Sequence[object], premise: Statement | QueryError, hypothesis: Statement | QueryError
) -> ReadPair:
    if isinstance(premise, Statement) and isinstance(hypothesis, Statement):
        premise, hypothesis = premise.beside(hypothesis), hypothesis.beside(premise)
    sides = (premise, hypothesis)
    if any(isinstance(side, QueryError) and not isinstance(side, NoRelationError) for side in sides):
        return ReadPair(premise, hypothesis, None)
    letters: dict[Argument, str] = {}
    first, second = (_text(form, side, letters) for form, side in zip(forms, sides, strict=True))
    return ReadPair(premise, hypothesis, (first, second))


def _text(form: object, statement: Statement | QueryError, letters: dict[Argument, str]) -> str:
    """`letters` keeps "Person A" the same person on both sides of a pair."""
    if isinstance(form, tuple):
        text = " ".join(form)
        return text if text.endswith((".", "!", "?")) else f"{text}."
    if isinstance(statement, QueryError) or not _is_notation(str(form)):
        return str(form)

    def shown(argument: Argument) -> Argument:
        if (
            argument.named
            or not argument.type
            or argument.text not in ("X", "Y", _shown("".join(argument.head)))
        ):
            return argument
        if argument.text not in ("X", "Y") and not argument.head[0].startswith(argument.type):
            return argument
        letter = letters.setdefault(argument, "ABCD"[len(letters) % 4])
        return argument._replace(text=f"{argument.type.replace('_', ' ').title()} {letter}")

    [claim] = statement.claims
    return f"{claim._replace(subject=shown(claim.subject), object=shown(claim.object))}."


def _is_notation(text: str) -> bool:
    return bool(
        _NOTATION_WITH_ARGUMENTS.fullmatch(text)
        or Predicate.is_notation(text)
        or _NOTATION_OPENING.match(text)
    )


def _form(query: object) -> str | tuple[str, str, str] | QueryError:
    if isinstance(query, str) and _LIST_OPENING.match(query):
        try:
            query = json.loads(query)
        except (ValueError, RecursionError):
            return QueryError(
                f'{query!r} is not a JSON list, with double quotes: ["Google", "bought", "YouTube"].'
            )
    parts = [query] if isinstance(query, str) else list(query) if isinstance(query, list | tuple) else []
    if len(parts) != (1 if isinstance(query, str) else 3) or not all(isinstance(part, str) for part in parts):
        return QueryError(
            "A statement is a sentence, or a list of three strings: subject, predicate, object."
        )
    if sum(map(len, parts)) > LONGEST_QUERY:
        return QueryError(f"A statement may have at most {LONGEST_QUERY:,} characters. Give one sentence.")
    parts = [" ".join(part.split()) for part in parts]
    if not all(any(letter.isalnum() for letter in part) for part in parts):
        return QueryError(f"A statement, or a part of it, is empty. {_FORMS}")
    return parts[0] if len(parts) == 1 else (parts[0], parts[1], parts[2])


def _from_notation(text: str) -> Statement | QueryError | None:
    if not _is_notation(text):
        return None
    row = _NOTATION_WITH_ARGUMENTS.fullmatch(text)
    try:
        predicate = Predicate.parse(row[1] if row else text)
    except InputError as error:
        return QueryError(str(error))
    if row:
        names = [name.replace("_", " ") for name in (row[2], row[4])]
        arguments = [
            Argument.of(name, name, kind, named=True)
            for name, kind in zip(names, (row[3], row[5]), strict=True)
        ]
    elif predicate.types and predicate.variables and len(set(predicate.variables)) == 2:
        # The type names are the variables, and they are already in the order of the normalised slots.
        pairs = zip(predicate.variables, predicate.types, strict=True)
        arguments = [Argument(_shown(name), (name,), frozenset([name]), kind) for name, kind in pairs]
        arguments = arguments[::-1] if predicate.reordered else arguments
    else:
        kinds = (predicate.types or (None, None))[:: -1 if predicate.reordered else 1]
        arguments = [Argument.of(name, name, kind) for name, kind in zip("XY", kinds, strict=True)]
    first, second = arguments[::-1] if predicate.reordered else arguments
    return Statement([Claim(first, predicate.relation, second, predicate.negated)], schematic=not row)


def _shown(variable: str) -> str:
    return re.sub(r" ([12])$", lambda number: " " + "AB"[int(number[1]) - 1], variable.replace("_", " "))


def _with_stand_ins(text: str) -> tuple[str, dict[str, str]]:
    """The parser knows what to do with a name, but not with X."""
    variables = {}
    unused = [name for name in sorted(_STAND_INS) if name.lower() not in text.lower()]
    names = dict(zip(_VARIABLES, unused, strict=False))

    def stand_in(match: re.Match[str]) -> str:
        before = text[: match.start()].split()[-1:]
        after = "".join(text[match.end() :].split()[:1]).lower()
        is_article = match[0] == "A" and not before and not _is_finite_verb(after)
        is_part_of_name = (
            match[0] != "A" and before and before[0][0].isupper() and before[0] not in _VARIABLES
        )
        if is_article or (is_part_of_name and not text.istitle() and not text.isupper()):
            return match[0]
        name = names.get(match[0], match[0])
        variables[name] = match[0]
        return name

    if re.fullmatch(r"x .+ y\.?|y .+ x\.?", text):
        text = re.sub(r"\b[xy]\b", lambda letter: letter[0].upper(), text)
    return _VARIABLE.sub(stand_in, text), variables


def _is_finite_verb(word: str) -> bool:
    is_inflected = lexicon().lemma(word, "v") != word and not word.endswith("ing")
    return word in AUXILIARIES or (verb_likelihood(word) > 0.5 and (is_inflected or word in PAST_IS_BASE))


def _finished(statement: Statement, variables: dict[str, str], text: str) -> Statement | QueryError:
    if not statement.required:
        return NoRelationError(f"No relation between two things was found in {text!r}. {_FORMS}")

    def restored(argument: Argument) -> Argument:
        shown = argument.text
        for stand_in, letter in variables.items():
            shown = shown.replace(stand_in, letter)
        if shown in variables.values():
            return Argument(shown, words_of(shown), frozenset(words_of(shown)), None)
        return (
            argument if shown == argument.text else Argument.of(shown, shown, argument.type, argument.named)
        )

    claims = [c._replace(subject=restored(c.subject), object=restored(c.object)) for c in statement.claims]
    return statement._replace(claims=claims)
