"""Reads a Chinese statement that comes in three parts. The parser sees easy names in the arguments' place."""

import re
from collections.abc import Iterable

from ...eg import THING, Slot, relation_name, slots_of
from ...smoothing.dictionary import verb_glosses
from .argument_reader import as_variable
from .chinese_splitting import GAP, OPENING, with_gap
from .claims import Argument, Claim, Statement, content_words
from .part_reader import remembered
from .sentence_reader import SentenceReader, statement_of
from .splitting import Parts

FIRST, SECOND = "法国", "日本"
"""The parser is surer of countries than of any person, and they can be doers and places alike."""
_PHRASE_FRAME = f"{FIRST}批评了{{}}。"
_ROLE = re.compile(rf"({OPENING}是){GAP}的(\w+)")
_VERB_FIRST = re.compile(rf"({OPENING})(\w+?)([于在给]?[了过着]?{GAP})")
_VERB_LAST = re.compile(rf"(\w+{GAP}{OPENING})(\w+?)([了过着]?)")
_EASY_VERBS = {"于": "出生", "在": "出生", "给": "卖", "": "批评"}
_EASY_AFTER_A_COVERB = "合作"
_HIDES_A_CLAUSE = re.compile("[不没未了的]|否认|拒绝")
_LONGEST_UNKNOWN_VERB = 4


class ChinesePartReader:
    def __init__(self, sentences: SentenceReader) -> None:
        self._sentences = sentences
        self._predicates: dict[str, Statement] = {}
        self._phrases: dict[str, Argument] = {}

    def read(self, statements: list[Parts]) -> list[Statement]:
        statements = [(first, with_gap(predicate), second) for first, predicate, second in statements]
        predicates = remembered(self._predicates, {parts[1] for parts in statements}, self._read_predicates)
        phrases = {text for parts in statements for text in parts[::2]}
        arguments = remembered(self._phrases, phrases, self._read_phrases)
        return [
            _filled(predicates[predicate], arguments[first], arguments[second])
            for first, predicate, second in statements
        ]

    def _read_predicates(self, predicates: list[str]) -> dict[str, Statement]:
        found = dict(zip(predicates, self._framed(predicates), strict=True))
        easier = {
            text: easy for text in predicates if (easy := _easier(text)) and not _is_read(found[text], text)
        }
        again = self._framed(wording for wording, _, _ in easier.values())
        for (text, (_, stand_in, word)), statement in zip(easier.items(), again, strict=True):
            if _links(statement):
                claims = [_with_word(claim, stand_in, word) for claim in statement.claims]
                found[text] = Statement(claims, content_words(text), statement.remainder)
        return found

    def _framed(self, predicates: Iterable[str]) -> list[Statement]:
        return self._parsed([f"{FIRST}{text.replace(GAP, SECOND, 1)}。" for text in predicates])

    def _read_phrases(self, texts: list[str]) -> dict[str, Argument]:
        found = {text: variable for text in texts if text.isascii() and (variable := as_variable(text))}
        rest = [text for text in texts if text not in found]
        for text, statement in zip(rest, self._parsed(list(map(_PHRASE_FRAME.format, rest))), strict=True):
            whole = (claim.object for claim in statement.claims if claim.object.text == text)
            found[text] = next(whole, None) or Argument.of(text, text, THING, named=True)
        return found

    def _parsed(self, sentences: list[str]) -> list[Statement]:
        return [statement_of(trees) for trees in self._sentences.trees(sentences)]


def _links(statement: Statement) -> list[Claim]:
    return [
        claim for claim in statement.required if {claim.subject.text, claim.object.text} == {FIRST, SECOND}
    ]


def _is_read(statement: Statement, predicate: str) -> bool:
    """Whether the rules join the two names, and without cutting a verb that the dictionary has as one."""
    links, shape = _links(statement), _around_verb(predicate)
    if not (links and shape and verb_glosses(shape[1])):
        return bool(links)
    return any(shape[1] in "".join(slots_of(claim.relation)[1].words) for claim in links)


def _easier(predicate: str) -> tuple[str, str, str] | None:
    """The predicate with a verb that the parser knows, that verb, and the word that it stands for."""
    if role := _ROLE.fullmatch(predicate):
        return role[1] + GAP, "是", role[2]
    if not (shape := _around_verb(predicate)):
        return None
    before, verb, after = shape
    has_coverb = GAP in before and not re.search("[被把遭]", before)
    easy = _EASY_AFTER_A_COVERB if has_coverb else _EASY_VERBS.get(after[:1], _EASY_VERBS[""])
    is_one_verb = len(verb) <= _LONGEST_UNKNOWN_VERB and not _HIDES_A_CLAUSE.search(verb)
    return (before + easy + after, easy, verb) if is_one_verb or verb_glosses(verb) else None


def _around_verb(predicate: str) -> tuple[str, str, str] | None:
    """What stands before the verb, the verb, and what follows it."""
    if not (shape := _VERB_FIRST.fullmatch(predicate) or _VERB_LAST.fullmatch(predicate)):
        return None
    before, verb, after = shape.groups()
    # 通过 only ends as if it had an aspect marker, and 应对 only begins as if it had a modal.
    if len(verb) == 1 and after[:1] in ("过", "着") and verb_glosses(verb + after[0]):
        return before, verb + after[0], after[1:]
    if len(verb) == 1 and before and verb_glosses(before[-1] + verb) and before[-1] not in "不没未":
        return before[:-1], before[-1] + verb, after
    return before, verb, after


def _with_word(claim: Claim, stand_in: str, word: str) -> Claim:
    words = (word, "的") if stand_in == "是" else (word,)
    slots = [
        Slot((*words, *slot.words[1:]), slot.role) if slot.words[0] == stand_in else slot
        for slot in slots_of(claim.relation)
    ]
    return claim._replace(relation=relation_name(*slots))


def _filled(predicate: Statement, first: Argument, second: Argument) -> Statement:
    sides = {FIRST: first, SECOND: second}

    def restored(text: str) -> str:
        return re.sub("|".join(sides), lambda name: sides[name[0]].text, text)

    def filled(side: Argument) -> Argument:
        if side.text in sides or restored(side.text) == side.text:
            return sides.get(side.text, side)
        return Argument.of(restored(side.text), restored("".join(side.head)), side.type, side.named)

    claims = [c._replace(subject=filled(c.subject), object=filled(c.object)) for c in predicate.claims]
    said = (predicate.words - content_words(FIRST + SECOND)) | content_words(f"{first.text} {second.text}")
    return Statement(claims, said, frozenset(map(restored, predicate.remainder)))
