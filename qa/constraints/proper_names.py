"""Whether a title holds the name of a city or of a person.

Capitals tell nothing in a title, and "Reading", "Nice" and "Hope" are names as well as words. The more a word
is used as a word, and the fewer people bear it, the more its neighbours must show it to be a name.
"""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from ...pipeline.rules.english import HONORIFICS, TIME_WORDS
from ...pipeline.wordforms import FUNCTION_WORDS, NUMBER_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from .name_table import COMMONEST, Entry, entry_of
from .titles import folded, spelled_words

NameKind = Literal["person", "city"]

_ONLY_BEFORE_A_PERSON = word_set("mr mrs ms dr madame monsieur")
_BEFORE_A_PERSON = HONORIFICS.keys() | word_set(
    "doctor professor captain inspector aunt uncle cousin king queen prince princess"
)
_GREETINGS = word_set("dear dearest darling")
_BEFORE_A_PARTY = word_set("for with without about by to")
_ONLY_BEFORE_A_PLACE = word_set("in at near via")
_BEFORE_A_PLACE = _ONLY_BEFORE_A_PLACE | word_set("to from over leaving")
_BEFORE_A_NOUN = word_set("a an the no every each this that another")
_LONGEST_CITY = 4
_MOST_USES_OF_A_NAME = 2

# In thousands, of inhabitants or of bearers.
_TOWN, _SMALL_CITY, _LARGE_CITY = 100, 200, 300
_FAMILIAR, _COMMON, _VERY_COMMON = 5, 20, 150


class _Slot(NamedTuple):
    """A word, and the others of its phrase: `before` has the nearest last."""

    before: list[str]
    word: str
    after: list[str]

    @property
    def previous(self) -> str:
        return self.before[-1] if self.before else ""

    @property
    def next(self) -> str:
        return self.after[0] if self.after else ""

    @property
    def is_last(self) -> bool:
        """Of its noun phrase."""
        return self.next in ("", "'s") or self.next in FUNCTION_WORDS or _is_verb(self.next)

    @property
    def is_first(self) -> bool:
        return not self.before or (self.previous in FUNCTION_WORDS and self.previous not in _BEFORE_A_NOUN)

    @property
    def has_determiner(self) -> bool:
        modifiers = list(takewhile(lambda word: word not in FUNCTION_WORDS, reversed(self.before)))
        return len(modifiers) < len(self.before) and self.before[-len(modifiers) - 1] in _BEFORE_A_NOUN

    @property
    def is_a_persons(self) -> bool:
        """As in "Dear X", "X's Garden", "X and the Wolf", "X in Lisbon" and "X Goes Home"."""
        if self.previous in _GREETINGS:
            return self.is_last
        if self.next == "'s":
            return self.is_first
        is_somewhere = self.next == "in" and any(
            entry_of(" ".join(self.after[1:end])).population for end in range(2, 2 + _LONGEST_CITY)
        )
        return not self.before and (self.after[:2] == ["and", "the"] or is_somewhere or _is_verb(self.next))

    @property
    def may_be_a_persons(self) -> bool:
        """Also as in "Waiting for X"."""
        return self.is_a_persons or (self.previous in _BEFORE_A_PARTY and self.is_last)


@lru_cache(maxsize=1 << 12)
def kinds_of_name_in(title: str) -> frozenset[NameKind]:
    """A lone "Florence" is both. "Jack London" is only a person, and "San Diego" only a city.

    >>> [sorted(kinds_of_name_in(title)) for title in ("A Week in Nice", "A Nice Week", "Grace Okafor")]
    [['city'], [], ['person']]
    """
    found: set[NameKind] = set()
    # The items of a list are read as if "and" joined them.
    joined = re.sub("[&,]" if title.count(",") > 1 else "&", " and ", title)
    for phrase in re.split(r"[,:;!?()—]", joined):
        written = spelled_words(phrase)
        words = [folded(word) for word in written]
        at = 0
        while at < len(words):
            length = 1
            # A word in lower case among capitals is no name.
            if title.islower() or not written[at].islower():
                kinds, length = _name_at(_Slot(words[:at], words[at], words[at + 1 :]))
                found.update(kinds)
            at += length
    return frozenset(found)


def _name_at(slot: _Slot) -> tuple[list[NameKind], int]:
    """The kinds of name that begin here, and how many words the name takes."""
    words = [slot.word, *slot.after[: _LONGEST_CITY - 1]]
    for length in range(len(words), 1, -1):
        whole = entry_of(" ".join(words[:length]))
        if whole.population is not None:
            return ["city"], length
        if whole.name_type == "location":
            return [], length  # "Lake Victoria"
    if not _may_be_a_name(slot.word):
        return [], 1
    entry = entry_of(slot.word)
    is_listed = entry.bearers is not None or entry.is_surname
    if slot.previous in _ONLY_BEFORE_A_PERSON or (
        slot.previous in _BEFORE_A_PERSON and (is_listed or not entry.is_word)
    ):
        return ["person"], 1
    if slot.word in TIME_WORDS and not slot.next:
        return [], 1
    if _starts_a_full_name(slot, entry):
        return ["person"], 2
    if slot.word in TIME_WORDS or (entry.is_word and slot.has_determiner and slot.is_last):
        return [], 1
    if slot.previous in _GREETINGS and slot.is_last and entry.is_borne_by(_FAMILIAR):
        return ["person"], 1
    if _is_city(slot, entry):
        return _city_or_namesake(slot, entry), 1
    return ["person"] if _is_person(slot, entry) else [], 1


def _may_be_a_name(word: str) -> bool:
    return word.isalpha() and len(word) > 1 and word not in FUNCTION_WORDS and word not in NUMBER_WORDS


def _starts_a_full_name(slot: _Slot, given: Entry) -> bool:
    if given.bearers is None or not _may_be_a_name(slot.next):
        return False
    if slot.next in TIME_WORDS or slot.next in lexicon().demonyms:
        return False
    surname = entry_of(slot.next)
    is_doubtful = given.is_word or given.population is not None or given.name_type == "location"
    is_a_modifier = slot.has_determiner or (not slot.before and lexicon().has(slot.word, "a"))
    if surname.is_word:
        # "Daisy Miller", but not "Amber Stone" or "The Daisy Field".
        is_likely = slot.before and given.uses == 0 and not lexicon().has(slot.word, "a")
        is_common = given.is_borne_by(_COMMON if is_likely else _VERY_COMMON)
        return surname.is_surname and is_common and not is_a_modifier and not _is_a_time(slot.word)
    if not is_doubtful:
        return True
    if surname.name_type == "location":
        # "Jack London", but not "Sunny Lisbon".
        return given.is_borne_by(_VERY_COMMON) and not is_a_modifier
    return given.is_borne_by(_FAMILIAR) and (surname.is_surname or not is_a_modifier)


def _is_city(slot: _Slot, entry: Entry) -> bool:
    if entry.population is None:
        return False
    is_famous, is_large = entry.name_type == "location", entry.population >= _LARGE_CITY
    if entry.is_word:
        if entry.uses == 0 and (is_large or (is_famous and (entry.is_obscure or entry.population >= _TOWN))):
            return True
        return (is_famous or entry.is_obscure) and slot.previous in _BEFORE_A_PLACE and slot.is_last
    if is_large or slot.previous in _ONLY_BEFORE_A_PLACE:
        return True
    if is_famous:
        return not entry.is_borne_by(entry.population)
    if entry.bearers is not None and slot.is_a_persons:
        return False
    return not entry.is_borne_by(_FAMILIAR) and entry.name_type != "person"


def _city_or_namesake(slot: _Slot, entry: Entry) -> list[NameKind]:
    population = entry.population or 0
    if slot.previous in _ONLY_BEFORE_A_PLACE:
        return ["city"]
    is_as_common = entry.is_borne_by(min(max(population / 2, _VERY_COMMON), COMMONEST))
    if slot.is_a_persons and (is_as_common or (population < _SMALL_CITY and entry.is_borne_by(_FAMILIAR))):
        return ["person"]
    return ["city", "person"] if is_as_common else ["city"]


def _is_person(slot: _Slot, entry: Entry) -> bool:
    if slot.word in lexicon().demonyms or entry.name_type in ("time", "language"):
        return slot.is_a_persons and entry.is_borne_by(_COMMON)
    if entry.name_type == "location" and (entry.is_obscure or not entry.is_word):
        # "Lydia" and "Georgia", but not "India".
        fewest = _COMMON if entry.population is not None and slot.may_be_a_persons else _VERY_COMMON
        return slot.previous not in _BEFORE_A_PLACE and entry.is_borne_by(fewest)
    if not entry.is_word:
        is_listed = entry.bearers is not None or entry.is_surname or entry.name_type == "person"
        return is_listed or (entry.name_type is None and slot.may_be_a_persons)
    if entry.is_obscure and entry.is_borne_by(_COMMON):
        return True
    if slot.has_determiner:
        return False
    if _is_a_time(slot.word):
        return False
    if entry.uses > _MOST_USES_OF_A_NAME:
        return slot.may_be_a_persons and entry.is_borne_by(_VERY_COMMON)
    if slot.may_be_a_persons:
        return entry.is_borne_by(_FAMILIAR if slot.is_a_persons or entry.is_obscure else _COMMON)
    # A lone "Mason" is somebody without being a name.
    is_a_role = lexicon().noun_types.get(slot.word) in ("person", "god")
    return not is_a_role and entry.is_borne_by(_VERY_COMMON) and _stands_alone(slot)


def _stands_alone(slot: _Slot) -> bool:
    """Not as in "Ruby Slippers", "The Sky Is Violet" or "Ruby and Gold"."""
    if not (slot.is_first and slot.is_last) or slot.previous in ("is", "are", "was", "were"):
        return False
    partners = slot.after[1:2] * (slot.next == "and") + slot.before[-2:-1] * (slot.previous == "and")
    return all(not each.is_word or each.is_borne_by(_VERY_COMMON) for each in map(entry_of, partners))


def _is_a_time(word: str) -> bool:
    """As "Dawn" and "Autumn" are, far more often than they are people."""
    return lexicon().noun_types.get(word) == "time"


def _is_verb(word: str) -> bool:
    """One with a tense, which shows that the word before it is its subject."""
    is_inflected = lexicon().lemma(word, "v") != word and not word.endswith("ing")
    return is_inflected and verb_likelihood(word) > 0.8
