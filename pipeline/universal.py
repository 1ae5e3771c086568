"""Words as Universal Dependencies annotates them, whether a file or Stanza gave them, made into a `Parse`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..smoothing.languages import ENGLISH, Language
from .parse import Parse
from .penn_tags import english_lemma, penn_tags

_CLITIC = re.compile(r"(?<=\w)(?:n['’]t|['’]\w*)$", re.IGNORECASE)
_ONTONOTES = {
    "PER": "PERSON",
    "ORGANIZATION": "ORG",
    "ORGANISATION": "ORG",
    "LOCATION": "LOC",
    **dict.fromkeys(["CITY", "COUNTRY", "STATE_OR_PROVINCE"], "GPE"),
    "NATIONALITY": "NORP",
    "NUMBER": "CARDINAL",
    "DURATION": "DATE",
    **dict.fromkeys(["O", "MISC", "OTH", "TITLE"], ""),
}


class Word(NamedTuple):
    """What is not given is "". `head` counts from 1, and is 0 for the root."""

    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int
    label: str


class Token(NamedTuple):
    """A stretch of the text, which may hold several words. `entity` is a tag such as `B-ORG` or `S-PER`."""

    start: int
    end: int
    words: list[Word]
    entity: str


def parse_of(tokens: Sequence[Token], text: str, language: Language) -> Parse:
    words = [word for token in tokens for word in token.words]
    spans = [span for token in tokens for span in _spans(token, text)]
    root = next(place for place, word in enumerate(words) if not word.head)
    is_english = language is ENGLISH
    return Parse(
        starts=[start for start, _ in spans],
        words=[text[start:end] for start, end in spans],
        lemmas=[
            word.lemma or (english_lemma(word.form, word.upos) if is_english else word.form) for word in words
        ],
        pos=[word.upos or "X" for word in words],
        tags=penn_tags(words) if is_english else [word.xpos for word in words],
        heads=[word.head - 1 if word.head else root for word in words],
        labels=[
            "root" if place == root else word.label.lower() if word.head else "parataxis"
            for place, word in enumerate(words)
        ],
        entities=list(_entities(tokens)),
    )


def _spans(token: Token, text: str) -> Iterator[tuple[int, int]]:
    """The words of a token need not spell it: "won't" may be given as "will" and "not"."""
    start, written = token.start, text[token.start : token.end]
    lengths = [len(word.form) for word in token.words[:-1]]
    if len(lengths) == 1 and (clitic := _CLITIC.search(written)):
        lengths = [clitic.start()]
    for left, length in zip(range(len(lengths), 0, -1), lengths, strict=True):
        end = max(min(start + length, token.end - left), start + 1)
        yield start, end
        start = min(end, token.end - 1)
    yield start, token.end


def _entities(tokens: Sequence[Token]) -> Iterator[str]:
    """Tags in BIO, BIOES or BILOU, or bare labels."""
    open_label = ""
    for token in tokens:
        place, label = (
            (token.entity[0], token.entity[2:]) if token.entity[1:2] == "-" else ("I", token.entity)
        )
        label = _ONTONOTES.get(label.upper(), label.upper())
        for number in range(len(token.words)):
            goes_on = number or (place in "IELM" and label == open_label)
            yield label and f"{'I' if goes_on else 'B'}-{label}"
        open_label = "" if place in "ELSU" else label
