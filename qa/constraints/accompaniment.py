"""Whether a sentence says that something was done with a thing, or without it."""

import re

from ...pipeline.statements.claims import content_words
from ...pipeline.wordforms import verb_likelihood
from ...smoothing.lexicon import lexicon
from ...smoothing.sentences import PREPOSITIONS
from ..support import Support
from .titles import QUOTED, place_in

_MARKER = re.compile(r"(?i)\b(?:(?P<lacking>without|with (?:no|neither)|not with|and no|but no)|with)\b")
_END_OF_THING = re.compile(rf"(?i)[.;:!?(]|\b(?:{'|'.join(sorted(PREPOSITIONS - {'of'}))}|but|who|which)\b")
_NEW_CLAUSE = re.compile(r"(?i);|\b(?:while|whereas|although|because)\b|\b(?:and|but) (?:then |later )?(\w+)")
_NEXT_ITEM = re.compile(r"(?:,|\band|\bbut) (?:the )?[A-Z]")
_STANDS_FOR_IT = re.compile(r"(?i)\s*(?:one|it|them|any)?\s*,?\s*")
_A_TITLE = "Title"


def was_with(support: Support, thing: str) -> bool | None:
    """True for "with a piano", False for "without a piano", and None where the sentence is silent.

    Only the words that belong to this answer count: 'recorded "A" with a piano and "B" without one'.
    """
    wanted = content_words(thing)
    before, after = (QUOTED.sub(_A_TITLE, half) for half in _around_answer(support))
    fronted = before.partition(",")[0] if _MARKER.match(before) else ""
    for text in (_own_clause(after), fronted):
        markers = list(_MARKER.finditer(text))
        for marker, following in zip(markers, [*markers[1:], None], strict=False):
            rest = text[marker.end() : following.start() if following else None]
            next_item = _NEXT_ITEM.search(rest)
            phrase = _END_OF_THING.split(rest[: next_item.start()] if next_item else rest)[0]
            if _STANDS_FOR_IT.fullmatch(phrase):
                phrase = _MARKER.split(before + text[: marker.start()])[-1]
            if wanted and wanted <= content_words(phrase):
                return not marker["lacking"]
            if next_item:
                break
    return None


def _around_answer(support: Support) -> tuple[str, str]:
    """The sentence on either side of the later of the fact's arguments."""
    phrases = [support.answer, *((support.fact.subject, support.fact.object) if support.fact else ())]
    places = [place for phrase in phrases if (place := place_in(support.sentence, phrase))]
    # "recorded the album with a piano" may have the whole of that as its object, so the shortest is taken.
    start, end = max(places, key=lambda place: (place[0], -place[1]), default=(0, 0))
    return support.sentence[:start], support.sentence[end:]


def _own_clause(text: str) -> str:
    for joint in _NEW_CLAUSE.finditer(text):
        word = joint[1]
        if word is None or word in ("he", "she", "it", "they") or _is_inflected_verb(word):
            return text[: joint.start()]
    return text


def _is_inflected_verb(word: str) -> bool:
    return word.islower() and verb_likelihood(word) > 0.8 and lexicon().lemma(word, "v") != word
