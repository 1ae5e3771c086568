"""A relation as it stands in one sentence, before its arguments are looked up in the article."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...eg import Slot, relation_name
from ...smoothing.lexicon import lexicon
from .arguments import Filler
from .stance import Attitude
from .tree import Tree
from .wording import Wording


def verbal(verb: Sequence[str], rest: Sequence[str] = (), passive: bool = False) -> Wording:
    """The wording of a verb with its particle, and of what follows it: an object noun, a preposition."""
    return _verbal(tuple(verb), tuple(rest), passive)


@lru_cache(maxsize=1 << 16)
def _verbal(verb: tuple[str, ...], rest: tuple[str, ...], passive: bool) -> Wording:
    head = _tokens([lexicon().spellings.get(verb[0], verb[0]), *verb[1:]])
    second = Slot((*head, *_tokens(rest)), "3" if passive and not rest else "2")
    phrase = " ".join([*(["be"] if passive else []), *verb, *rest])
    return Wording(phrase, relation_name(Slot(head, "2" if passive else "1"), second))


def nominal(noun: Sequence[str], preposition: Sequence[str]) -> Wording:
    return _nominal(tuple(noun), tuple(preposition))


@lru_cache(maxsize=1 << 16)
def _nominal(noun: tuple[str, ...], preposition: tuple[str, ...]) -> Wording:
    words = _tokens([*noun, *preposition])
    return Wording(" ".join(["be", *noun, *preposition]), relation_name(Slot(words, "1"), Slot(words, "2")))


def adjectival(adjective: Sequence[str], preposition: Sequence[str]) -> Wording:
    return Wording(" ".join(["be", *adjective, *preposition]), verbal(adjective, preposition).relation)


def _tokens(words: Sequence[str]) -> tuple[str, ...]:
    """The notation gives a meaning to full stops, commas, brackets and digits that stand alone."""
    return tuple([word if word.isalpha() else _plain(word) for word in words])


def _plain(word: str) -> str:
    kept = "".join(letter for letter in word if letter.isalnum() or letter in "-'")
    return kept if any(letter.isalpha() for letter in kept) else f"n{kept}"


class Mention(NamedTuple):
    """
    Attributes:
        anchor: The word that the relation comes from.
        words: The words that express the predicate.
        absorbed: A noun that has become a part of the predicate, as in "sign agreement with".
        implied: Whether it only restates a part of what another mention of the same anchor says.
        times: The heads of the phrases that say when.
    """

    subject: Filler
    wording: Wording
    object: Filler
    attitude: Attitude
    rule: str
    anchor: int
    words: Sequence[int]
    absorbed: int | None = None
    implied: bool = False
    times: Sequence[int] = ()


def in_own_language(tree: Tree, mentions: Iterable[Mention]) -> Iterator[Mention]:
    for mention in mentions:
        wording = tree.reworded(mention.wording)
        yield mention if wording is mention.wording else mention._replace(wording=wording)


def settled(attitude: Attitude, *phrases: Filler) -> Attitude:
    """The attitude once the arguments have had their say: "no airline", "X or Y", "few banks"."""
    for phrase in phrases:
        if phrase.negative and not attitude.negated:
            attitude = attitude.flipped()
    for phrase in phrases:
        if phrase.scarce:
            return attitude.weakened("possible", "few")
        if phrase.alternative and not attitude.negated:
            return attitude.weakened("possible", "or")
    return attitude
