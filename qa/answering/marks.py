"""Where the arguments of a piece of evidence stand in its sentence."""

import re
from collections.abc import Iterator

from ...eg import Triple
from ..support import Support

Span = tuple[int, int]


def marks_of(source: Support | Triple) -> tuple[Span, ...]:
    """In order, and none within another. An argument that is not in the sentence as such has none."""
    sentence, fact = source.sentence, source if isinstance(source, Triple) else source.fact
    if fact:
        arguments = [_wordings(fact.subject, fact.subject_text), _wordings(fact.object, fact.object_text)]
        anchor = sentence.find(fact.predicate_text.rpartition(" ")[2])
    else:
        assert isinstance(source, Support)
        arguments = [[text, text.rpartition(" ")[2]] for text in (source.answer, *source.names)]
        anchor = sentence.find(source.answer)
    marks: list[Span] = []
    for wordings in arguments:
        for text in filter(None, wordings):
            free = [
                (start, end)
                for start, end in _places(text, sentence)
                if all(end <= first or last <= start for first, last in marks)
            ]
            if free:
                marks.append(min(free, key=lambda span: abs(span[0] - anchor)))
                break
    return tuple(sorted(marks))


def _wordings(name: str, written: str) -> list[str]:
    """The name is tighter than the phrase around it, but a pronoun or a lemma is not found by it."""
    return [name, written] if name in written else [written, name]


def _places(text: str, sentence: str) -> Iterator[Span]:
    # Chinese has no spaces between its words.
    pattern = rf"(?<![A-Za-z0-9]){re.escape(text)}(?![A-Za-z0-9])"
    return (found.span() for found in re.finditer(pattern, sentence))
