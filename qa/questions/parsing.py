"""What the parser is asked about a question: its words' tags, and the claim of its statement."""

import re

from ...eg import THING, slots_of
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.statements.claims import (
    Argument,
    Claim,
    Statement,
    content_words,
    words_of,
    words_of_relation,
)
from ...pipeline.statements.sentence_reader import SentenceReader, statement_of
from ...pipeline.wordforms import FUNCTION_WORDS
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS
from .draft import Draft
from .question import ANYTHING
from .words import Word, Words, key_at, sentence, written

Reading = tuple[Claim, frozenset[str]]
"""A claim, and the words that it leaves out."""

_GAP_AS_NAME, _GAP_AS_NOUN = "Quigley", "locksmith"
_STAND_INS = sorted(word_set("Ashworth Hartwell Langley Lockhart Pemberton Radcliffe Thornton Whitfield"))
_PLAIN_NAME = re.compile(r"(?:[A-Z]\.)+|[A-Z][^\W\d_]*(?<!ing)(?: [A-Z][^\W\d_]+){0,2}")


def tagged(words: Words, sentences: SentenceReader) -> Words:
    shown = [word._replace(text=_STAND_INS[0]) if word.is_gap or _is_hard(word) else word for word in words]
    text = sentence(shown, "." if words[-1].key == "." else "?")
    trees = sentences.trees([text])[0]
    tags = {start: tag for tree in trees for start, tag in zip(tree.starts, tree.tags, strict=True)}
    result, start, lower = [], 0, text.lower()
    for word, seen in zip(words, shown, strict=True):
        start = max(lower.find(seen.text.lower(), start), start)
        last_part = start + seen.text.rfind("-") + 1
        result.append(word if word.is_name else word._replace(tag=tags.get(last_part, "")))
        start += len(seen.text)
    return result


def _is_hard(word: Word) -> bool:
    """Whether it is a name that the parser might read as words."""
    has_grammar = word.text.istitle() and not FUNCTION_WORDS.isdisjoint(word.text.lower().split())
    return word.is_name and (has_grammar or not _PLAIN_NAME.fullmatch(word.text))


def claim_of(draft: Draft, sentences: SentenceReader) -> Reading | None:
    """The relation that holds the gap. Where there is no gap, or it is the time, the main relation."""
    if draft.asks in ("why", "how") or not draft.group:
        return None
    reading = _reading(draft.timeless, draft, sentences) if draft.timeless else None
    if reading is None and not draft.modifies:
        reading = _reading(draft.wordings[0], draft, sentences)
    if reading is None:
        return None
    claim, conditions = reading
    conditions |= content_words(written(draft.description)) - {"one"}
    said = f"{claim.subject.text} {claim.object.text}"
    # A name must not be lost, even where the rules leave it out of every relation.
    names = content_words(" ".join(word.name for word in draft.wordings[0]))
    conditions |= names - content_words(said) - words_of_relation(claim.relation)
    conditions -= content_words(draft.noun or "")
    return claim._replace(past=draft.tense == "past" or (claim.past and draft.tense != "present")), conditions


def _reading(words: Words, draft: Draft, sentences: SentenceReader) -> Reading | None:
    """Hard names are hidden behind surnames. Where that gives no claim, or cuts a name, all are."""
    names = list(dict.fromkeys(word for word in words if word.is_name))
    hard = [name for name in names if _is_hard(name)]
    reading = _parsed(words, hard, draft, sentences)
    if hard != names and (reading is None or any(_is_cut(name, reading[0]) for name in names)):
        return _parsed(words, names, draft, sentences)
    return reading


def _is_cut(name: Word, claim: Claim) -> bool:
    own = set(words_of(name.name))
    sides = [side.words for side in (claim.subject, claim.object) if own & side.words]
    return bool(sides) and not any(own <= side for side in sides)


def _parsed(words: Words, hidden: Words, draft: Draft, sentences: SentenceReader) -> Reading | None:
    typed = written(words)
    free = [name for name in _STAND_INS if name not in typed]
    gap = next((at for at, word in enumerate(words) if word.is_gap), None)
    if len(hidden) > len(free) or (gap is not None and _is_joined(words, gap)):
        return None
    stand_ins = dict(zip(hidden, free, strict=False))
    filler = "" if gap is None else _GAP_AS_NOUN if key_at(words, gap - 1) in ("a", "an") else _GAP_AS_NAME
    shown = [
        word._replace(text=filler if word.is_gap else stand_ins.get(word, word.name or word.text))
        for word in words
    ]
    statement = statement_of(sentences.trees([sentence(shown)])[0])
    claim = _with_gap(statement, filler) if filler else _main(statement, written(shown[: len(draft.subject)]))
    # A pronoun cannot be looked up.
    if claim is None or any(side.type is None and side.words for side in (claim.subject, claim.object)):
        return None
    names = {stand_in: name.name for name, stand_in in stand_ins.items()}
    conditions = _conditions(statement, claim, filler) - content_words(filler)
    for stand_in, name in names.items():
        if stand_in.lower() in conditions:
            conditions = conditions - {stand_in.lower()} | content_words(name)
    subject, direct = (_restored(side, filler, names) for side in (claim.subject, claim.object))
    qualifiers = claim.qualifiers & conditions
    return claim._replace(subject=subject, object=direct, qualifiers=qualifiers, required=True), conditions


def _is_joined(words: Words, gap: int) -> bool:
    """What holds of "Oslo and [MASK]" need not hold of the gap alone."""
    is_second = key_at(words, gap - 1) in ("and", "or")
    return is_second or (key_at(words, gap + 1) in ("and", "or") and key_at(words, gap + 2) == "")


def _is_gap(argument: Argument, filler: str) -> bool:
    return bool(filler) and argument.head == words_of(filler)


def _with_gap(statement: Statement, filler: str) -> Claim | None:
    claims = [
        each for each in statement.claims if _is_gap(each.subject, filler) != _is_gap(each.object, filler)
    ]
    return max(claims, key=lambda claim: claim.required, default=None)


def _main(statement: Statement, subject: str) -> Claim | None:
    """Not a relation that only describes the subject: "the man who bought Saab died"."""
    inside = set(words_of(subject))
    claims = (
        each
        for each in statement.required
        if not inside.issuperset(each.subject.head + each.object.head) or not each.object.head
    )
    return next(claims, None)


def _conditions(statement: Statement, claim: Claim, filler: str) -> frozenset[str]:
    said, conditions = frozenset[str](), statement.remainder | claim.qualifiers
    for side in (claim.subject, claim.object):
        if _is_gap(side, filler):
            conditions |= content_words(side.text)
        else:
            said |= content_words(side.text)
    for other in statement.required:
        if other is not claim:
            conditions |= content_words(f"{other.subject.text} {other.object.text}") - said
            # "with a piano" is not "without a piano".
            conditions |= PREPOSITIONS.intersection(slots_of(other.relation)[1].words[-1:])
    return conditions


def _restored(argument: Argument, filler: str, names: dict[str, str]) -> Argument:
    if _is_gap(argument, filler):
        return ANYTHING
    text = argument.text
    for stand_in, name in names.items():
        if argument.head == words_of(stand_in):
            return Argument.of(name, name, _type_of(name), named=True)
        text = text.replace(stand_in, name)
    if text == argument.text:
        return argument
    head = text if argument.named else " ".join(argument.head)
    return Argument.of(text, head, argument.type, argument.named, argument.plural)


def _type_of(name: str) -> str:
    is_person = name.partition(" ")[0].lower() in PRONOUN_OF_NAME
    return lexicon().name_types.get(name.lower(), "person" if is_person else THING)
