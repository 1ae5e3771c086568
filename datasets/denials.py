"""Negating a sentence mechanically, by its parse. It uses none of the extraction rules that it tests."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..pipeline.parse import Parse
from ..pipeline.spacy_parser import DEFAULT_PARSER, load_parser
from .question_files import MASK, SUBJECT
from .question_sets import holds, words_of

_DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
_FINITE = {*_DO, "MD"}
_STAND_INS = {SUBJECT: "Mary", MASK: "Paris"}


class Sentence(NamedTuple):
    """`parse.starts` count from the start of the passage, which is `offset` characters before `text`."""

    text: str
    parse: Parse
    offset: int

    @property
    def root(self) -> int:
        return next(word for word, head in enumerate(self.parse.heads) if word == head)

    def children(self, head: int, *labels: str) -> list[int]:
        parse = self.parse
        return [word for word, up in enumerate(parse.heads) if up == head and parse.labels[word] in labels]

    def negated(self, verb: int) -> str | None:
        """The sentence with "not" on this verb, unless it has no tense, is negated, or is one of several."""
        parse = self.parse
        carriers = [*self.children(verb, "aux", "auxpass"), verb]
        finite = next((word for word in carriers if parse.tags[word] in _FINITE), None)
        if finite is None or self.children(verb, "neg", "conj"):
            return None
        if finite != verb or parse.lemmas[verb] == "be":
            denial = f"{parse.words[finite]} not"
        elif parse.tags[verb] in _DO:
            denial = f"{_DO[parse.tags[verb]]} not {parse.lemmas[verb]}"
        else:
            return None
        start = parse.starts[finite] - self.offset
        return self.text[:start] + denial + self.text[start + len(parse.words[finite]) :]

    def verb_of(self, answer: str) -> int | None:
        """The verb of the clause in which the answer stands, if it stands in the sentence just once."""
        last = words_of(answer)[-1:]
        places = [word for word, text in enumerate(self.parse.words) if words_of(text)[-1:] == last]
        if len(places) != 1 or not holds(self.text, answer):
            return None
        return next((up for up in self._above(places[0]) if self.parse.pos[up] in ("VERB", "AUX")), None)

    def _above(self, word: int) -> Iterator[int]:
        while (head := self.parse.heads[word]) != word:
            yield (word := head)


def sentences_of(passage: str) -> list[Sentence]:
    [parses] = load_parser(DEFAULT_PARSER).parse([passage])
    return [
        Sentence(passage[each.starts[0] : each.starts[-1] + len(each.words[-1])], each, each.starts[0])
        for each in parses
    ]


def main_verb(text: str) -> str | None:
    """The lemma of a question's or a cloze's verb. None for "be", since "is not a poet" denies little."""
    sentence = _with_stand_ins(text)
    lemma = sentence.parse.lemmas[sentence.root]
    is_plain = sentence.parse.pos[sentence.root] == "VERB" and "neg" not in sentence.parse.labels
    return lemma if is_plain and lemma not in ("be", "have", "do") else None


def negated_cloze(cloze: str) -> str | None:
    """
    >>> negated_cloze("[X] works for [MASK].")
    '[X] does not work for [MASK].'
    """
    sentence = _with_stand_ins(cloze)
    denial = sentence.negated(sentence.root)
    for slot, name in _STAND_INS.items():
        denial = denial and denial.replace(name, slot)
    return denial


@cache
def _with_stand_ins(text: str) -> Sentence:
    for slot, name in _STAND_INS.items():
        text = text.replace(slot, name)
    return sentences_of(" ".join(text.split()))[0]
