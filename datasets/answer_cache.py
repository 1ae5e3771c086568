"""Answers, kept on disk as they are given, so that a run resumes and no system is asked anything twice."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict
from typing import Protocol

from ..common import InputError, cache_home
from .question_files import Question
from .question_scores import Given
from .question_sets import digest

_SECONDS_TO_WAIT_FOR_ANOTHER_RUN = 120


class System(Protocol):
    """It loads nothing until it is first asked, since all of its answers may be in the cache."""

    @property
    def identity(self) -> object:
        """All that its answers depend on besides the question, as JSON can hold it."""
        ...

    def wording(self, question: Question) -> str:
        """All that it is shown of a question."""
        ...

    def answer(self, text: str) -> Given: ...


def answers_of(system: System, questions: Sequence[Question]) -> Iterator[Given]:
    path, identity = cache_home() / "evaluation" / "answers.sqlite", digest(system.identity)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_RUN, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{path} cannot be written: {error}. Move the cache with POSTULATE_HOME.") from error
    with closing(connection):

        def run(statement: str, *values: str) -> list[tuple[str]]:
            try:
                return connection.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                raise InputError(
                    f"The answers in {path} cannot be used: {error}. Delete that file."
                ) from error

        run("CREATE TABLE IF NOT EXISTS answers (system, question, given, PRIMARY KEY (system, question))")
        for text in map(system.wording, questions):
            if found := run("SELECT given FROM answers WHERE system = ? AND question = ?", identity, text):
                yield Given(**json.loads(found[0][0]))
            else:
                given = system.answer(text)
                run(
                    "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)",
                    identity,
                    text,
                    json.dumps(asdict(given)),
                )
                yield given
