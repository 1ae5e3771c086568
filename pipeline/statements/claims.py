"""What a statement says, in the form in which statements are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...eg import Stance, slots_of
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import write_sentence
from ..rules.arguments import name_key
from ..rules.english import PARTITIVES, UNREAL_ADJECTIVES
from ..rules.full_names import brand_of
from ..wordforms import FUNCTION_WORDS, PAST_IS_BASE
from .chinese_phrases import chinese_content, chinese_words, is_past_in_chinese, is_same_name, narrows

_SAY_NOTHING = word_set(
    """a an the this that these those some its his her their our my your something someone somebody
    anything anyone anybody any no neither none nobody nothing of 's"""
)
_GRAMMATICAL = FUNCTION_WORDS - {"before", "after", "since", "until"}
_NEGATIVE_PHRASE = re.compile(r"(?i:no|none|nobody|nothing|neither|not)\b(?![.-])")
_SOME_ONLY = re.compile(
    r"(?i:some|many|most|several|half|not all|not every)\b|(?i:someone|somebody)|一些|有些|部分|许多|多数"
)
_UNIVERSAL = word_set("all every each most both only")
"""What holds of all tall students need not hold of all students."""
_FRACTIONS = word_set("half quarter percent pct % rest majority")
_OWNER = re.compile(r"(?i)(my|your|his|her|its|our|their) ")
NOT_NARROWING = (
    word_set("few fewer little less fake false former ex would imaginary vice deputy")
    | UNREAL_ADJECTIVES.keys()
)
"""A fake gun is no gun."""
_MODAL_OF: dict[Stance, str] = {"future": "will", "possible": "may"}


@lru_cache(maxsize=1 << 16)
def words_of(text: str) -> tuple[str, ...]:
    """A phrase's words without articles, letter case, accents or plurals, so that spellings of it agree."""
    if _is_chinese(text):
        return chinese_words(text)
    plain = text
    if not text.isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    # A name's key has no full stops, but 1.5 is not 15.
    plain = re.sub(r"(?<=\d)\.(?=\d)", "point", plain)
    words = re.findall(r"'s\b|[^\W_]+|[$£€%&+#]", name_key(plain))
    if words == ["no"]:
        return ("no",)
    # At the end, "a" is a label and no article: "vitamin A".
    label = ["a"] if words[-1:] == ["a"] else []
    return (*[_singular(word) for word in words if word not in _SAY_NOTHING], *label)


@lru_cache(maxsize=1 << 16)
def content_words(text: str) -> frozenset[str]:
    """As `words_of`, for running text: verbs lose their tense, and grammatical words are left out."""
    if _is_chinese(text):
        return chinese_content(text)
    return frozenset(lexicon().lemma(word, "v") for word in words_of(text) if word not in _GRAMMATICAL)


def unsaid(words: Iterable[str], said: frozenset[str]) -> list[str]:
    """Those that a statement's content words lack. A Chinese word is among them by its characters."""
    return sorted(
        word for word in words if word not in said and not (has_han(word) and content_words(word) <= said)
    )


def _is_chinese(text: str) -> bool:
    """English text may quote a Chinese name."""
    return has_han(text) and not re.search(r"[A-Za-z] [a-z]| [a-z]+ ", text)


def words_of_relation(relation: str) -> frozenset[str]:
    return content_words(" ".join(word for slot in slots_of(relation) for word in slot.words))


@lru_cache(maxsize=1 << 16)
def is_past(predicate: str) -> bool:
    """Whether a predicate, as written, is in a past or a perfect tense. Its first verb tells."""
    if has_han(predicate):
        return is_past_in_chinese(predicate)
    for word in predicate.lower().split():
        lemma = lexicon().lemma(word, "v")
        if lexicon().has(lemma, "v") and word not in ("has", "have", "still", "even"):
            is_present = word in ("am", "are") or (word != "was" and word.endswith(("s", "ing")))
            return word in PAST_IS_BASE or (lemma != word and not is_present)
    return False


@lru_cache(maxsize=1 << 16)
def _singular(word: str) -> str:
    lemmas = lexicon().lemmas(word, "n")
    return word if len(word) < 4 or word.endswith("ss") or not lemmas else lemmas[-1]


def _is_fraction(phrase: str) -> bool:
    amount, of, _ = phrase.partition(" of ")
    return bool(of and _FRACTIONS.intersection(words_of(amount)[-1:]))


class Argument(NamedTuple):
    """
    Attributes:
        text: The phrase as it is shown.
        head: The words of its name, or its head noun.
        words: All of its words. "Something" has none.
        type: None for a variable such as X.
    """

    text: str
    head: tuple[str, ...]
    words: frozenset[str]
    type: str | None
    named: bool = False
    plural: bool = False

    @classmethod
    def of(
        cls, text: str, head: str, type: str | None, named: bool = False, plural: bool = False
    ) -> "Argument":
        words = words_of(head)
        return cls(text, words, frozenset(words + words_of(text)), type, named, plural)

    @property
    def part(self) -> str | None:
        """The quantifier of "some students", which leaves the other students out."""
        quantifier = _SOME_ONLY.match(self.text)
        return quantifier[0].lower() if quantifier else None

    def falls_under(self, other: "Argument") -> bool:
        """Whether this is the other, or a kind of it: a red car is a car, and Ada Lind is Lind."""
        if not other.words:
            return True
        if _is_chinese(self.text) and _is_chinese(other.text):
            if self.named or other.named:
                return is_same_name(self.text, other.text) or self.head == other.head
            is_same_kind = self.head == other.head or self.words == other.words
            return chinese_words(self.text) == chinese_words(other.text) or (
                is_same_kind and narrows(self.text, other.text)
            )
        owners = {owner[1].lower() for side in (self, other) if (owner := _OWNER.match(side.text))}
        if len(owners) > 1:
            return False
        if self.words == other.words:
            # A race horse is no horse race. The head of a name, or of one same phrase, is the parser's whim.
            is_same_phrase = self.named or other.named or words_of(self.text) == words_of(other.text)
            return is_same_phrase or self.head[-1:] == other.head[-1:]
        if self.named and len(other.words) == 1 and other.head == words_of(brand_of(self.text) or ""):
            return True
        if not (other.words <= self.words and self.head[-1:] == other.head[-1:]):
            return False
        if other.words & _UNIVERSAL or (self.words - other.words) & NOT_NARROWING:
            return False
        if (self.named or other.named) and (self.words - other.words - {"all"}) & PARTITIVES:
            return False
        if other.text.lower().startswith("the ") and _is_fraction(self.text):
            return False
        # North Korea is not Korea.
        return not self.named or self.type == "person" or set(self.head) <= other.words


class Claim(NamedTuple):
    """One relation of a statement.

    Attributes:
        modifiers: The words that keep it from being a fact, such as "plan".
        qualifiers: What narrows it besides its arguments: a time, adverbs, the adjectives of a noun in it.
        required: False where the statement's other claims already say this.
        shortcut: For a relation that is a long phrase taken word for word, a shorter one that follows.
        past: Whether it was worded in a past or a perfect tense.
    """

    subject: Argument
    relation: str
    object: Argument
    negated: bool = False
    stance: Stance = "fact"
    modifiers: tuple[str, ...] = ()
    qualifiers: frozenset[str] = frozenset()
    required: bool = True
    shortcut: str | None = None
    past: bool = False

    def with_relation(self, relation: str, swapped: bool) -> "Claim":
        first, second = (self.object, self.subject) if swapped else (self.subject, self.object)
        return self._replace(subject=first, relation=relation, object=second, shortcut=None)

    def __str__(self) -> str:
        return self.sentence()

    def sentence(self, tensed: bool = False) -> str:
        """The claim in its own language. Tense is not compared, so it is shown only on request."""
        modal = _MODAL_OF.get(self.stance)
        sides = (self.subject, self.object)
        says_no_itself = any(not side.named and _NEGATIVE_PHRASE.match(side.text) for side in sides)
        sentence = write_sentence(
            self.relation,
            self.subject.text[:1].upper() + self.subject.text[1:],
            re.sub(r"^(The|An?) (?=[a-z])", lambda article: article[0].lower(), self.object.text),
            negated=self.negated and not says_no_itself,
            plural=self.subject.plural,
            modal=modal,
            past=tensed and self.past,
        )
        return sentence if modal or self.stance == "fact" else f"{sentence} ({self.stance})"


class Statement(NamedTuple):
    """A premise or a hypothesis.

    Attributes:
        words: All of its content words.
        remainder: Those that none of its claims accounts for.
        schematic: Whether it is a predicate that was given without arguments.
    """

    claims: list[Claim]
    words: frozenset[str] = frozenset()
    remainder: frozenset[str] = frozenset()
    schematic: bool = False

    @property
    def required(self) -> list[Claim]:
        return [claim for claim in self.claims if claim.required]

    def beside(self, other: "Statement") -> "Statement":
        """A bare predicate takes the other side's arguments: by their types, or else in order."""
        if not self.schematic:
            return self
        mine, theirs = self.required[0], other.required[0]
        if other.schematic and (mine.subject.type or not theirs.subject.type):
            return self
        first, second = theirs.subject, theirs.object
        if first.type != second.type and (mine.subject.type, mine.object.type) == (second.type, first.type):
            first, second = second, first
        return Statement([mine._replace(subject=first, object=second)])
