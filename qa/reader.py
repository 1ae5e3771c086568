"""Reads a premise or hypothesis in any of its forms."""

import json
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ..common import QueryError
from ..pipeline.extraction import without_garbage_collection
from ..pipeline.statements.chinese_parts import ChinesePartReader
from ..pipeline.statements.chinese_splitting import chinese_sentence, split_chinese, split_chinese_pair
from ..pipeline.statements.claims import Argument, Statement
from ..pipeline.statements.part_reader import PartReader
from ..pipeline.statements.sentence_reader import SentenceReader, statement_of
from ..pipeline.statements.splitting import Parts, split_pair
from ..smoothing.languages import CHINESE, Language, has_han
from ..smoothing.simplified import simplified
from .notation import as_sentence, is_notation, read_notation
from .query_language import wrong_language
from .variables import with_stand_ins, with_variables

Query = str | Sequence[str]
"""A sentence, a list of subject, predicate and object, or a predicate in the published notation."""

_Form = str | Parts | QueryError

LONGEST_QUERY = 2000
"""In characters."""

_LETTER = re.compile(r"[^\W_]")
_LIST_OPENING = re.compile(r"""\s*\[\s*["']""")
_FORMS = 'Give a sentence with a subject and an object, such as "Google bought YouTube" or "X bought Y".'
_CHINESE_FORMS = 'Give a sentence with a subject and an object, such as "X收购了Y" or "X与Y合作".'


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
    """With a `language`, a query in another is refused, by advice that depends on `has_build`."""

    def __init__(self, parser: str, language: Language | None = None, has_build: bool = False) -> None:
        self._language, self._has_build = language, has_build
        self.sentences = SentenceReader(parser)

    @cached_property
    def _is_chinese(self) -> bool:
        return (self._language or self.sentences.language) is CHINESE

    @cached_property
    def _parts(self) -> PartReader | ChinesePartReader:
        return (ChinesePartReader if self._is_chinese else PartReader)(self.sentences)

    def read_pairs(self, pairs: Sequence[Sequence[Query]]) -> list[ReadPair]:
        """Each premise and hypothesis, read in the light of each other but of no other pair."""
        with without_garbage_collection():
            given = [(self._form(premise), self._form(hypothesis)) for premise, hypothesis in pairs]
            forms = [self._split(*pair) or pair for pair in given]
            read = self._read([side for pair in forms for side in pair])
            return [_paired(pair, read[2 * at], read[2 * at + 1]) for at, pair in enumerate(given)]

    def read(self, queries: Sequence[Query]) -> list[Statement | QueryError]:
        """Each query's statement, or the reason why it has none. A repeated query is read once."""
        return self._read([self._form(query) for query in queries])

    def as_sentence(self, query: Query) -> str:
        form = self._form(query)
        if isinstance(form, QueryError):
            raise form
        statement = read_notation(form) if isinstance(form, str) and is_notation(form) else QueryError()
        return _text(form, statement, {})

    def _form(self, query: Query) -> _Form:
        form = _form(query)
        if isinstance(form, QueryError) or self._language is None:
            return form
        if self._language is CHINESE:
            form = (
                simplified(form)
                if isinstance(form, str)
                else (simplified(form[0]), simplified(form[1]), simplified(form[2]))
            )
        telling = form[1] if isinstance(form, tuple) else form.split()[0] if is_notation(form) else form
        return wrong_language(telling, self._language, self._has_build) or form

    def _read(self, forms: list[_Form]) -> list[Statement | QueryError]:
        distinct = dict.fromkeys(forms)
        parts = [form for form in distinct if isinstance(form, tuple)]
        texts = [form for form in distinct if isinstance(form, str)]
        read: dict[_Form, Statement | QueryError] = {
            text: read_notation(text) for text in texts if is_notation(text)
        }
        sentences = [text for text in texts if text not in read]
        statements = self._in_chinese(sentences) if self._is_chinese else self._in_english(sentences)
        for text, statement in zip(sentences, statements, strict=True):
            read[text] = statement if statement.required else _no_relation(text)
        for form, statement in zip(parts, self._parts.read(parts), strict=True):
            read[form] = statement if statement.required else _no_relation(" ".join(form))
        return [form if isinstance(form, QueryError) else read[form] for form in forms]

    def _in_english(self, texts: list[str]) -> list[Statement]:
        shown = [with_stand_ins(text) for text in texts]
        statements = self.sentences.read([text for text, _ in shown])
        return [with_variables(each, names) for each, (_, names) in zip(statements, shown, strict=True)]

    def _in_chinese(self, texts: list[str]) -> list[Statement]:
        """The parser has the first try, unless a sentence is so plain that its parts are sure."""
        plain = [text for text in texts if not split_chinese(text, only_if_sure=True)]
        found = dict(zip(plain, map(statement_of, self.sentences.trees(plain)), strict=True))
        unread = [text for text in texts if text not in found or not found[text].required]
        split = {text: parts for text in unread if (parts := split_chinese(text))}
        found.update(zip(split, self._parts.read(list(split.values())), strict=True))
        return [found[text] for text in texts]

    def _split(self, premise: _Form, hypothesis: _Form) -> tuple[Parts, Parts] | None:
        if isinstance(premise, str) and isinstance(hypothesis, str):
            return (split_chinese_pair if self._is_chinese else split_pair)(premise, hypothesis)
        return None


def _paired(
    forms: tuple[_Form, _Form], premise: Statement | QueryError, hypothesis: Statement | QueryError
) -> ReadPair:
    if isinstance(premise, Statement) and isinstance(hypothesis, Statement):
        premise, hypothesis = premise.beside(hypothesis), hypothesis.beside(premise)
    elif QueryError in (type(premise), type(hypothesis)):
        return ReadPair(premise, hypothesis, None)
    letters: dict[Argument, str] = {}
    texts = _text(forms[0], premise, letters), _text(forms[1], hypothesis, letters)
    return ReadPair(premise, hypothesis, texts)


def _text(form: _Form, statement: Statement | QueryError, letters: dict[Argument, str]) -> str:
    if isinstance(form, tuple):
        if has_han(form[1]):
            return chinese_sentence(form)
        text = " ".join(form)
        return text if text.endswith((".", "!", "?")) else f"{text}."
    text = str(form)
    return as_sentence(statement, letters) if isinstance(statement, Statement) and is_notation(text) else text


def _form(query: object) -> _Form:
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
    if not all(map(_LETTER.search, parts)):
        return QueryError(f"A statement, or a part of it, is empty. {_FORMS}")
    return parts[0] if len(parts) == 1 else (parts[0], parts[1], parts[2])


def _no_relation(text: str) -> NoRelationError:
    forms = _CHINESE_FORMS if has_han(text) else _FORMS
    return NoRelationError(f"No relation between two things was found in {text!r}. {forms}")
