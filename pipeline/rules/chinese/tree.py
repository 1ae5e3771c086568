"""A Chinese sentence as the rules see it. `cased` has the words as written, and `words` may have glosses."""

import re
from collections.abc import Iterable, Sequence

from ....eg import THING, Slot, relation_name, slots_of
from ...parse import Parse
from ..tree import Tree
from ..wording import Wording
from . import words
from .nouns import type_of_name, type_of_noun
from .tokens import Token

_POS = {"n": "NOUN", "t": "NOUN", "q": "NUM", "j": "ADJ", ".": "PUNCT"}
_QUOTES = re.compile("[“”‘’「」《》]")
_MARKS = {"？": "?", "吗": "?", "，": ",", "。": ".", "分别": "respectively"}
_FIRST_COVERBS = ("在", "从", "与", "对", "向", "为", "给")


class ChineseTree(Tree):
    """Every word begins as a loose dependent, and a verb is one only once its clause has been read."""

    __slots__ = ("kinds", "tokens")
    copula, space, adjuncts_precede, completes_any_verb = "是", "", True, False

    def __init__(self, tokens: Sequence[Token], text: str) -> None:
        written, size = [token.text for token in tokens], len(tokens)
        pos = [_POS.get(token.kind, "PART") for token in tokens]
        starts = [token.start for token in tokens]
        super().__init__(
            Parse(starts, written, written, pos, ["NN"] * size, [*range(size)], ["dep"] * size, [""] * size),
            text,
        )
        self.tokens, self.kinds = tokens, "".join(token.kind for token in tokens)
        for word, token in enumerate(tokens):
            if token.is_name:
                self.names[word], self.pos[word], self.tags[word] = (word, word), "PROPN", "NNP"
                self.entities[word] = token.entity.removeprefix("NAME")
            elif token.entity == "PRONOUN":
                self.pos[word], self.tags[word] = "PRON", "PRP"
                self.gloss(word, words.PRONOUNS.get(token.text, token.text))
            elif token.entity == "TITLE":
                self.gloss(word, "leader")
            elif token.kind == "t":
                self.dates[word], self.entities[word] = (word, word), "DATE"
            elif token.text in _MARKS:
                self.gloss(word, _MARKS[token.text])

    def gloss(self, word: int, english: str) -> None:
        self.words[word] = self.lemmas[word] = english

    def lemma(self, word: int) -> str:
        return _QUOTES.sub("", self.tokens[word].head)

    def written(self, words: Iterable[int]) -> str:
        return "".join([self.cased[word] for word in sorted({*words})])

    def description(self, word: int) -> tuple[str, str, str, bool]:
        token = self.tokens[word]
        name = token.head if token.entity == "TITLE" else _QUOTES.sub("", token.text) or token.text
        if token.is_name:
            return name, name.casefold(), type_of_name(name, token.entity), True
        if token.kind == "t":
            return name, "<date>", "time", False
        if token.kind == "q":
            is_money = name.endswith(("元", "镑"))
            return name, "<money>" if is_money else "<number>", "finance" if is_money else THING, False
        return name, self.lemma(word).casefold() or name, type_of_noun(token.head), False

    def reworded(self, wording: Wording) -> Wording:
        """The rules' glosses in Chinese again, and a coverb before its verb."""
        first, second = (
            Slot(tuple(words.SPELLINGS.get(word, word) for word in slot.words), slot.role)
            for slot in slots_of(wording.relation)
        )
        *rest, last = second.words
        if first == second._replace(role="1") and last == "的":
            phrase = ["是", *rest]
        elif len(second.words) > len(first.words) and last in _FIRST_COVERBS and not _follows(wording):
            phrase = [last, *rest]
        else:
            phrase = [*rest, last]
        return Wording(" ".join(["被"] * (first.role == "2") + phrase), relation_name(first, second))


def _follows(wording: Wording) -> bool:
    return wording.phrase.endswith((" to", " as"))
