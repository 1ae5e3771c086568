"""What the parser is asked about a question: its words' tags, and the claim of its statement."""

import re

from ...eg import THING, slots_of
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.statements.claims import Argument, Claim, Statement, content_words, words_of
from ...pipeline.statements.sentence_reader import SentenceReader, statement_of
from ...smoothing.sentences import PREPOSITIONS
from .question import ANYTHING
from .words import Word, Words, key_at, sentence

_GAP_AS_NAME, _GAP_AS_NOUN = "Quigley", "locksmith"
_STAND_INS = (
    "Hartwell",
    "Pemberton",
    "Lockhart",
    "Ashworth",
    "Thornton",
    "Whitfield",
    "Radcliffe",
    "Langley",
)
_PLAIN_NAME = re.compile(r"[A-Z][^\W\d_]*(?<!ing)(?: [A-Z][^\W\d_]+){0,2}")


def tagged(words: Words, sentences: SentenceReader, mark: str) -> Words:
    shown = [_shown(word, _STAND_INS[0]) for word in words]
    text = sentence(shown, mark)
    tags = {
        start: tag
        for tree in sentences.trees([text])[0]
        for start, tag in zip(tree.starts, tree.tags, strict=True)
    }
    result, start = [], 0
    for word, seen in zip(words, shown, strict=True):
        start = max(text.lower().find(seen.text.lower(), start), start)
        last_part = start + seen.text.rfind("-") + 1
        result.append(word if word.is_name else word._replace(tag=tags.get(last_part, "")))
        start += len(seen.text)
    return result


def _shown(word: Word, stand_in: str) -> Word:
    return word._replace(text=stand_in) if word.is_gap or (word.is_name and not _is_plain(word)) else word


def _is_plain(name: Word) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name.text))


def claim_of(words: Words, sentences: SentenceReader) -> tuple[Claim, frozenset[str]] | None:
    """The relation that holds the gap, or the main one if there is no gap, and the words that it leaves out.

    A name that the parser might read as words is hidden behind a surname. Where that gives no claim, all are.
    """
    names = list(dict.fromkeys(word for word in words if word.is_name))
    hard = [name for name in names if not _is_plain(name)]
    found = _claim(words, hard, sentences)
    return found if found or hard == names else _claim(words, names, sentences)


def _claim(words: Words, hidden: Words, sentences: SentenceReader) -> tuple[Claim, frozenset[str]] | None:
    typed = sentence(words)
    free = [name for name in _STAND_INS if name not in typed]
    if len(hidden) > len(free):
        return None
    stand_ins = dict(zip(hidden, free, strict=False))
    gap = next((at for at, word in enumerate(words) if word.is_gap), None)
    filler = None if gap is None else _GAP_AS_NOUN if key_at(words, gap - 1) in ("a", "an") else _GAP_AS_NAME
    shown = [
        word._replace(text=filler if word.is_gap and filler else stand_ins.get(word, word.text))
        for word in words
    ]
    statement = statement_of(sentences.trees([sentence(shown)])[0])
    claim = _asked(statement, filler)
    if claim is None:
        return None
    names = {stand_in: name.text.strip('"') for name, stand_in in stand_ins.items()}
    conditions = _conditions(statement, claim) - content_words(filler or "")
    for stand_in, name in names.items():
        if stand_in.lower() in conditions:
            conditions = conditions - {stand_in.lower()} | content_words(name)
    subject, direct = (_restored(side, filler, names) for side in (claim.subject, claim.object))
    qualifiers = claim.qualifiers & conditions
    return claim._replace(subject=subject, object=direct, qualifiers=qualifiers, required=True), conditions


def _is_gap(argument: Argument, filler: str | None) -> bool:
    return filler is not None and argument.head == words_of(filler)


def _asked(statement: Statement, filler: str | None) -> Claim | None:
    claims = statement.required
    if filler:
        claims = [
            claim
            for claim in statement.claims
            if _is_gap(claim.subject, filler) != _is_gap(claim.object, filler)
        ]
    return max(claims, key=lambda claim: claim.required, default=None)


def _conditions(statement: Statement, claim: Claim) -> frozenset[str]:
    said = content_words(f"{claim.subject.text} {claim.object.text}")
    conditions = statement.remainder | claim.qualifiers
    for other in statement.required:
        if other is not claim:
            conditions |= content_words(f"{other.subject.text} {other.object.text}") - said
            # "with a piano" is not "without a piano".
            conditions |= PREPOSITIONS.intersection(slots_of(other.relation)[1].words[-1:])
    return conditions


def _restored(argument: Argument, filler: str | None, names: dict[str, str]) -> Argument:
    if _is_gap(argument, filler):
        return ANYTHING
    text = argument.text
    for stand_in, name in names.items():
        if argument.head == words_of(stand_in):
            is_person = name.split()[0].lower() in PRONOUN_OF_NAME
            return Argument.of(name, name, "person" if is_person else THING, named=True)
        text = text.replace(stand_in, name)
    if text == argument.text:
        return argument
    head = text if argument.named else " ".join(argument.head)
    return Argument.of(text, head, argument.type, argument.named, argument.plural)
