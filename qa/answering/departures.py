"""A sentence that gives a title only to end it: "Elm have sacked manager Bo Ek", "Elm boss Bo Ek quit"."""

import re

from ...pipeline.rules.english import RANKS, TITLES
from ...pipeline.statements.claims import words_of
from ...smoothing.lexicon import word_set
from ...smoothing.sentences import PREPOSITIONS

_DISMISSED = "(?:sacked|fired|dismissed|ousted)"
_LEFT = "(?:resigned|resigns|quit|quits|retired|(?:stepped|stood) down)"
_IN_DOUBT = re.compile(
    r"(?i)n['’]t\b|\b(?:not|never|if|whether|unless|until|would|could|should|might|(?-i:may)|will|den(?:y|ie[sd])"
    r"|rumou?r\w*|nearly|almost|once|previously|when)\b"
)
_NEXT_CLAUSE = re.compile(r"[,;:]|\b(?:and|but|to|who|after|before|following|over|amid|because|on|in)\b")
_BEFORE_A_FINITE_VERB = word_set("has have had today yesterday club board")
_OF_A_TITLE = TITLES | RANKS | word_set("executive prime deputy vice")


def tells_of_leaving(sentence: str, holder: str, body: str) -> bool:
    """By its words, as the parser often takes "sacked" for a part of the title."""
    *given, surname = map(re.escape, holder.split())
    name = rf"\b(?:{' '.join(given)} )?{surname}\b" if given else rf"\b{surname}\b"
    dismissal = rf"\b(?:{_DISMISSED}|sacks?) (?P<title>(?:[\w'’-]+,? ){{0,5}}?){name}(?!['’]| as\b| [A-Z])"
    leaving = (
        rf"{name}(?P<title>, [^,]+,)? (?:(?:has )?{_LEFT}|(?:was|has been) {_DISMISSED})"
        r"(?=$|[.,;]| (?:as(?! an? )|from|by|after|following|over|amid|because|on|today|yesterday)\b)"
    )
    for pattern in (dismissal, leaving):
        found = re.search(pattern, sentence)
        if not found or _IN_DOUBT.search(sentence[: found.start()]):
            continue
        title, tail = found["title"] or "", _NEXT_CLAUSE.split(sentence[found.end() :], 1)[0]
        if pattern is dismissal and not _is_done_to_the_holder(sentence[: found.start()], title):
            continue
        # Whoever leaves one body may be said in the same breath to join another.
        told = tail if re.match(r" (?:as|from|by) ", tail) else sentence[: found.end()]
        is_of_the_body = not set(words_of(body)).isdisjoint(words_of(told))
        if is_of_the_body and not _names_another(f"{title} {tail}", body):
            return True
    return False


def _is_done_to_the_holder(before: str, title: str) -> bool:
    """Not "hired ousted coach Bo Ek", "fired at Bo Ek" or "dismissed claims that Bo Ek lied"."""
    last, words = "".join(before.split()[-1:]), title.lower().replace(",", "").split()
    is_verb = last in _BEFORE_A_FINITE_VERB or not last.islower()
    is_title = not words or words[-1] in _OF_A_TITLE or words[-1] == "boss"
    return is_verb and is_title and (PREPOSITIONS | {"that"}).isdisjoint(words)


def _names_another(text: str, body: str) -> bool:
    capitalised = {word.lower() for word in re.findall(r"\b[A-Z]\w+", text)}
    return bool(capitalised - set(re.findall(r"\w+", body.lower())) - _OF_A_TITLE)
