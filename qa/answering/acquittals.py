"""Who was acquitted of a charge was not convicted of it."""

import re
from collections.abc import Callable

from ..facts.store import Facts
from ..questions.question import Question
from ..support import Support

_CONVICTED = re.compile(r"(?i)\b(?:convicted|found guilty)\b(?P<charge> of\b)?")
_BEYOND_ONE_TRIAL = re.compile(r"(?i)n['’]t\b|\b(?:not|never|no|ever|before|previously)\b")
_ACQUITTED = re.compile(r"(?i)\b(?:acquit\w*|cleared of|found not guilty)\b")
_OF_A_CONVICTION = ("convicted", "conviction", "guilty", "sentenced", "jailed")
_SENTENCES_READ = 10


def acquittals(
    text: str, question: Question, facts: Facts, ask: Callable[[str], list[Support]]
) -> list[Support]:
    """Denials for a yes/no question about a conviction, of which the articles say nothing else."""
    found = _CONVICTED.search(text) if question.asks == "whether" and question.names else None
    if not found or _BEYOND_ONE_TRIAL.search(text):
        return []
    # To be acquitted of one charge leaves the others open.
    if not found["charge"] and _may_be_convicted(question.names, facts):
        return []
    opposite = f"{text[: found.start()]}acquitted{found['charge'] or ''}{text[found.end() :]}"
    return [
        each._replace(denies=True, path=["The text tells of an acquittal, which is no conviction"])
        for each in ask(opposite)
        if not each.denies and _ACQUITTED.search(each.sentence)
    ]


def _may_be_convicted(names: tuple[str, ...], facts: Facts) -> bool:
    return any(
        word in sentence.text.lower().replace("not guilty", "")
        for sentence in facts.sentences(names, _OF_A_CONVICTION, _SENTENCES_READ)
        if sentence.names
        for word in _OF_A_CONVICTION
    )
