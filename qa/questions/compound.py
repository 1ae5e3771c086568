"""Questions that rest on two facts: two joined by "and", or one that names a thing by another fact."""

import re
from typing import NamedTuple

from .coordination import simple_questions
from .descriptions import PLACEHOLDER, descriptions
from .names import is_cloze
from .reading import QuestionReader
from .statements import draft_of
from .words import sentence, written

# Most questions are passed over on sight.
_JOINS = re.compile(r"(?i)\b(?:and|but)\b")
_DESCRIBES = re.compile(r"(?i)['’]s?\s|\bthe\b")


def conjuncts(text: str, reader: QuestionReader) -> list[str]:
    """The simple questions that "and" joins, all of which an answer must satisfy. Otherwise the text."""
    if not isinstance(text, str) or not _JOINS.search(text):
        return [text]
    core = reader.core(text)
    parts = [] if is_cloze(core.words) else simple_questions(core.words)
    if len(parts) < 2 or not all(draft_of(core._replace(words=part)) for part in parts):
        return [text]
    return [sentence([*part, *core.aside], "?") for part in parts]


class Bridge(NamedTuple):
    """
    Attributes:
        description: The phrase that names a thing by a fact: "the founder of X".
        inner: The question that finds that thing: "Who is the founder of X?".
        around: The question's text before the description, and after it.
    """

    description: str
    inner: str
    around: tuple[str, str]

    def outer(self, name: str) -> str:
        """The question with a name in the description's place."""
        return name.join(self.around)


def bridge(text: str, reader: QuestionReader) -> Bridge | None:
    """None if the question describes nothing by a fact, or asks for the described thing itself."""
    if not isinstance(text, str) or not _DESCRIBES.search(text):
        return None
    core = reader.core(text)
    for start, end, inner in descriptions(core.words):
        outer = [*core.words[:start], PLACEHOLDER, *core.words[end:]]
        if draft_of(core._replace(words=outer)):
            whole = sentence([*outer, *core.aside], "." if is_cloze(outer) else "?")
            before, _, after = whole.partition(PLACEHOLDER.text)
            return Bridge(written(core.words[start:end]), sentence(inner, "?"), (before, after))
    return None
