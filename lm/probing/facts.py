"""The facts that a probe learns from, LAMA's or the user's, and what counts as a right reply."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from ...common import InputError
from ...datasets.question_files import MASK, SUBJECT
from ...datasets.question_sets import read_question_set, words_of
from ...pipeline.fields import Layout, NoTextFieldError, as_text
from ...pipeline.read_options import ReadOptions
from ...pipeline.records import Rejected

_ARTICLES = ("the", "a", "an")
_TABLES = ("jsonl", "json", "csv", "tsv", "parquet")
# LAMA's templates were written for masked models. In these, the words before the gap do not say what is
# asked: "[X] is" for a country, or "[X] was born in", which invites a year.
_CAUSAL_PROMPTS = {
    "P19": "[X] was born in the city of",
    "P27": "[X] is a citizen of",
    "P103": "The mother tongue of [X] is",
    "P136": "[X]. Music genre:",
    "P140": "[X]. Religion:",
    "P407": "[X]. Language:",
    "P449": "[X] is a series that airs on",
    "P495": "[X]. Country of origin:",
    "P740": "[X] was founded in the city of",
    "P1303": "[X] is a musician who plays the",
}


@dataclass(frozen=True)
class Fact:
    """A prompt that holds its subject, and the answers of which a right reply begins with one.

    >>> Fact("Oslo is the capital of", "Oslo", ("Norway",)).is_right(" Norway, and")
    True
    """

    prompt: str
    subject: str
    answers: tuple[str, ...]
    relation: str = ""

    def __post_init__(self) -> None:
        span_of(self.subject, self.prompt)
        if isinstance(self.answers, str) or not self.answers or not all(map(words_of, self.answers)):
            raise InputError(f"{self.prompt[:80]!r} needs a list of answers, each with a letter or a digit.")

    def is_right(self, reply: str) -> bool:
        """Letter case, punctuation and a leading article aside."""
        return any(re.match(_whole(form), _plain(reply), re.ASCII) for form in self._forms)

    def is_open(self, reply: str) -> bool:
        """Whether more of the reply could change the verdict: "India" may yet become "Indiana"."""
        begun = _plain(reply) + (" " if reply.endswith((".", ",")) else "")
        return any(form.startswith(begun.lstrip()) for form in self._forms)

    @property
    def gives_answer_away(self) -> bool:
        """As in "Honda Civic is produced by"."""
        return any(re.search(_whole(form), _plain(self.prompt), re.ASCII) for form in self._forms)

    @cached_property
    def _forms(self) -> list[str]:
        bare = (re.sub(f"^({'|'.join(_ARTICLES)}) ", "", _plain(answer)) for answer in self.answers)
        return [f"{article} {answer}".strip() for answer in bare for article in ("", *_ARTICLES)]


def says_something(reply: str) -> bool:
    return any(word not in _ARTICLES for word in words_of(reply))


def span_of(constraint: str, prompt: str) -> tuple[int, int]:
    """Its last mention, since a prompt may open with examples."""
    found = list(re.finditer(_whole(constraint.strip()), prompt, re.ASCII)) if constraint.strip() else []
    if not found:
        raise InputError(
            f"{constraint[:80]!r} is not in the prompt {prompt[:80]!r}. Give whole words, as spelled there."
        )
    return found[-1].span()


def _whole(text: str) -> str:
    """A pattern for `re.ASCII`, under which a script without spaces has a boundary everywhere."""
    return rf"(?!\B(?=\w)){re.escape(text)}(?!(?<=\w)\B)"


def _plain(text: str) -> str:
    return " ".join(words_of(text))


def lama_facts(data: Path | None = None) -> list[Fact]:
    """Both halves of T-REx, from the local copy `data` or else from the cache."""
    facts = []
    for question in read_question_set("t-rex", data=data).both_halves:
        template = _CAUSAL_PROMPTS.get(question.group) or (question.cloze or "").partition(MASK)[0]
        prompt = template.rstrip().replace(SUBJECT, question.subject)
        facts.append(Fact(prompt, question.subject, question.gold, question.group))
    return _merged(facts)


class _FactLayout(Layout):
    required = ("prompt", "subject", "answer")
    lacking = "no prompt, subject or answer"

    def matching(self, names: Iterable[str]) -> dict[str, list[int]]:
        parts = (name.strip().casefold().removesuffix("s") for name in names)
        return {part: [place] for place, part in enumerate(parts) if part in (*self.required, "relation")}

    def not_found(self, file: str, names: Iterable[str]) -> NoTextFieldError:
        present = ", ".join(repr(name[:40]) for name in list(names)[:40])
        return NoTextFieldError(f"{file} needs the fields prompt, subject and answer. It has {present}.")


def read_facts(path: str | PathLike[str], encoding: str = "utf-8") -> list[Fact]:
    """A table or JSON Lines with `prompt`, `subject`, `answer` and perhaps `relation`."""
    from ...pipeline.workers import import_beam

    import_beam()  # The readers import it, which would print a warning.
    from ...pipeline.formats import read_records
    from ...pipeline.inputs import find_files

    if not Path(path).expanduser().is_file():
        raise InputError(f"There is no file {path}. Check the path.")
    try:
        files = [file for file in find_files(path).files if file.format in _TABLES]
    except InputError:
        files = []
    if not files:
        raise InputError(f"{path} is not a table of facts. Its name must end in .{', .'.join(_TABLES)}.")
    facts = []
    for record in read_records(files[0], ReadOptions(encoding=encoding), _FactLayout()):
        where = f"{path}, line {record.line}"
        if isinstance(record, Rejected):
            raise InputError(f"{where}: {record.reason} ({record.detail}). Repair or remove it.")
        prompt, subject, relation = (
            as_text(record.parts.get(part)) or "" for part in ("prompt", "subject", "relation")
        )
        given = record.parts["answer"]
        answers = tuple(as_text(each) or "" for each in (given if isinstance(given, list) else [given]))
        try:
            facts.append(Fact(prompt, subject, answers, relation))
        except InputError as error:
            raise InputError(f"{where}: {error}") from error
    return _merged(facts)


def _merged(facts: Iterable[Fact]) -> list[Fact]:
    """Rows with one prompt and subject are one fact with several answers."""
    merged: dict[tuple[str, str], Fact] = {}
    for fact in facts:
        key = fact.prompt, fact.subject
        if earlier := merged.get(key):
            fact = replace(earlier, answers=tuple(dict.fromkeys(earlier.answers + fact.answers)))
        merged[key] = fact
    return list(merged.values())
