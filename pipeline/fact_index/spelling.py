"""Words and names in the forms in which their spellings agree, and the keys under which they are indexed."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from ...smoothing.languages import HAN, has_han
from ...smoothing.lexicon import lexicon
from ..rules.english import HONORIFICS, NAME_PARTICLES, SMALL_WORDS
from ..rules.full_names import brand_of
from ..rules.given_names import PRONOUN_OF_NAME
from ..wordforms import FUNCTION_WORDS
from . import chinese, english

# Letters that Unicode does not split into a plain letter and a mark.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'", "‘": "'"}
)
_WORD = re.compile(r"[^\W_]+(?:\+\+?(?!\w)|#(?!\w))?")
_HAN_RUN = re.compile(f"[{HAN}]+")
_DOTTED = re.compile(r"\b(?:[^\W\d_]\.){1,5}[^\W\d_]\b\.?")
_QUOTED = re.compile(r"""(?<=\w) ["“(][^\W\d_]+["”)](?= \w)""")
_QUALIFIER = re.compile(r"(?<=\S)(?: \(([^()]*)\)?|, ((?:(?! and | & )[^,])*))$")
_MOST_WORDS_OF_A_PERSON = 5
_MOST_WORDS_OF_A_TITLE = 8


def fold(text: str) -> str:
    """Without letter case or accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text)
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold().translate(_PLAIN)


def plain_words(text: str) -> list[str]:
    """The words of running text, folded. "U.S." is one, and so is each Chinese character."""
    if has_han(text):
        text = _HAN_RUN.sub(lambda run: f" {' '.join(run[0])} ", text)
    return _WORD.findall(_DOTTED.sub(lambda letters: letters[0].replace(".", "") + " ", fold(text)))


def terms_of(text: str) -> list[str]:
    """What a search counts: the lemmas of the words that are not grammatical."""
    if has_han(text):
        runs = _HAN_RUN.findall(text)
        return [term for run in runs for term in chinese.character_terms(run)] + terms_of(
            _HAN_RUN.sub(" ", text)
        )
    return [_lemma(word) for word in plain_words(text) if word not in FUNCTION_WORDS and word != "s"]


@lru_cache(maxsize=1 << 16)
def _lemma(word: str) -> str:
    """A query has no parse, so a word has one lemma wherever it stands, and a lemma's lemma is the same."""
    known, seen = lexicon(), []
    while word not in seen:
        seen.append(word)
        word = known.lemma(word, "v") if known.lemmas(word, "v") else (known.lemmas(word, "n") or [word])[-1]
    return min(seen[seen.index(word) :])


class Name(NamedTuple):
    """A name taken apart. All parts are folded.

    Attributes:
        words: Without "the", titles, a legal ending, a generation or a qualifier.
        forms: Its words run together, in each way of writing that is surely the same name.
        generation: "jr", "iii" and the like.
        qualifier: What follows a comma or stands in brackets.
        pronoun: "he" or "she", if a title or the given name tells.
        personal: Whether the words are those of a person's name.
    """

    words: tuple[str, ...]
    forms: frozenset[str]
    generation: str
    qualifier: str
    pronoun: str | None
    titled: bool
    personal: Literal["surely", "perhaps", "no"]

    @property
    def surnames(self) -> tuple[str, ...]:
        """The words by which it may be known alone, if it is a person's."""
        if self.personal == "no":
            return ()
        first, last = self.words[0], self.words[-1]
        return (last, first) if first in english.FAMILY_NAMES_FIRST else (last,)

    @property
    def is_chinese(self) -> bool:
        return any(map(has_han, self.words))

    @property
    def brands(self) -> tuple[str, ...]:
        """What a company is called for short, run together."""
        if self.is_chinese:
            return chinese.short_forms(self.words[0]) if len(self.words) == 1 and not self.titled else ()
        words = list(self.words)
        while len(words) > 1 and words[-1] in english.TRADE_ENDINGS:
            words.pop()
        short = " ".join(words)
        if len(words) < len(self.words) and not (is_place(short) or lexicon().has(short, "a")):
            return ("".join(words),)
        return tuple(filter(None, [brand_of(" ".join(self.words))]))

    @property
    def acronyms(self) -> set[str]:
        """With and without the small words: DOJ, FBI."""
        if len(self.words) < 2 or self.personal == "surely":
            return set()
        spelled = (self.words, [word for word in self.words if word not in SMALL_WORDS])
        return {"".join(word[0] for word in words) for words in spelled if len(words) > 1}


def is_place(words: str) -> bool:
    known = lexicon()
    return known.name_types.get(words) == "location" or words in known.demonyms or words in chinese.PLACES


def is_given_name(word: str) -> bool:
    return word in PRONOUN_OF_NAME or word in english.FORMS_OF_GIVEN_NAME


@lru_cache(maxsize=1 << 15)
def read_name(text: str) -> Name:
    if has_han(text):
        words, qualifier, titled = chinese.parts_of(fold(text))
        whole = "".join(words)
        forms = frozenset([chinese.ALIASES.get(whole, whole)] if whole else [])
        return Name(words, forms, "", qualifier, None, titled, "surely" if len(words) > 1 else "no")
    text = _QUOTED.sub("", " ".join(text.split()))
    whole = _without_endings(_name_words(text))
    words, qualifier = whole, ""
    if (found := _QUALIFIER.search(text)) and (before := _name_words(text[: found.start()])):
        after = "".join(_name_words(found[1] or found[2] or ""))
        if after not in english.GENERATIONS and after not in english.LEGAL_ENDINGS:
            words, qualifier = _without_endings(before), after
    generation = ""
    if len(words) > 1 and words[-1] in english.GENERATIONS:
        words, generation = words[:-1], english.GENERATIONS[words[-1]]
    start = _after_titles(words)
    titles, words = words[:start], words[start:]
    # A caption's "Ada Lind" has run into the next sentence's "Lind".
    words = words[:-1] if len(words) > 2 and words[-1] == words[-2] and len(words[-1]) > 1 else words
    pronoun = next(filter(None, map(HONORIFICS.get, titles)), None)
    forms = {"".join(whole), "".join(words) + generation}
    if generation and len(words) > 1 and words[0] in english.ROYAL_TITLES:
        forms.add("".join(words[1:]) + generation)
    if len(words) > 2 and words[0] in english.REORDERED and words[1] == "of":
        forms.add("".join([*words[2:], words[0]]))
    return Name(
        tuple(words),
        frozenset(english.ALIASES.get(form, form) for form in forms if form),
        generation,
        qualifier,
        pronoun or (PRONOUN_OF_NAME.get(words[0]) if len(words) > 1 else None),
        bool(titles),
        _personal(words, bool(titles)),
    )


def _name_words(text: str) -> list[str]:
    words = _WORD.findall(fold(text).replace("'", "").replace("&", " and "))
    words = words[1:] if len(words) > 1 and words[0] == "the" else words
    return [english.ABBREVIATIONS.get(word) or word for word in words[:-1]] + words[-1:]


def _without_endings(words: list[str]) -> list[str]:
    # "S.A." and "F.C." have come apart into letters.
    for size in (3, 2):
        if len(words) > size == len(ending := "".join(words[-size:])) and ending in english.LEGAL_ENDINGS:
            words = words[:-size]
    while len(words) > 1 and (words[-1] in english.LEGAL_ENDINGS or words[-1] in english.HONOURS):
        words = words[:-2] if len(words) > 2 and words[-2] == "and" else words[:-1]
    return words[1:] if len(words) > 1 and words[0] in ("fc", "afc") else words


def _after_titles(words: list[str]) -> int:
    """Where the name begins in "former US President Barack Obama"."""
    for start in range(min(len(words) - 1, _MOST_WORDS_OF_A_TITLE), 0, -1):
        title, rest = words[start - 1], words[start:]
        if rest[-1] in english.NOT_SURNAMES or rest[-1] in english.TITLES or rest[0] in SMALL_WORDS:
            continue
        is_phrase = len(rest) > 1 and not is_given_name(rest[0]) and all(map(lexicon().is_common_word, rest))
        if title in english.TITLES and rest != ["general"] and not is_phrase:
            return start
        if title in english.DOUBTFUL_TITLES and (start == 1 or words[start - 2] in english.TITLES):
            if is_given_name(rest[0]) or not (lexicon().is_common_word(rest[0]) or is_place(rest[0])):
                return start
        # Prince Charles is not somebody whose surname is Charles.
        is_role = title in english.ROYAL_TITLES or title in english.ROLES
        if is_role and len(rest[0]) > 1 and _personal(rest, False) == "surely":
            return start
    return 0


def _personal(words: list[str], titled: bool) -> Literal["surely", "perhaps", "no"]:
    if not 1 < len(words) <= _MOST_WORDS_OF_A_PERSON:
        return "no"
    first, last, known = words[0], words[-1], lexicon()
    if (
        len(last) == 1
        or not "".join(words).isalpha()
        or last in english.NOT_SURNAMES
        or first in english.NOT_GIVEN_NAMES
        or (words[-2] in english.NOT_GIVEN_NAMES and is_place(" ".join(words[-2:])))
        or first in english.ROYAL_TITLES
        or words[:2] in (["u", "s"], ["u", "k"], ["u", "n"])
        or any(len(word) > 1 and word in SMALL_WORDS for word in words)
        or is_place(" ".join(words))
    ):
        return "no"
    if titled or is_given_name(first) or len(first) == 1:
        return "surely"
    if first in known.demonyms or (is_place(first) and known.is_common_word(last)):
        return "no"
    is_ordinary = [known.is_common_word(word) for word in words if word not in NAME_PARTICLES]
    return "no" if all(is_ordinary) or (is_ordinary[0] and is_place(last)) else "perhaps"


def name_keys(name: Name) -> list[str]:
    """The keys under which a stored name is listed. Each begins with its kind."""
    keys = [f"form {form}" for form in sorted(name.forms)]
    keys += [f"acronym {acronym}" for acronym in sorted(name.acronyms)]
    if name.generation:
        keys.append(f"numbered {''.join(name.words)}")
    if name.personal != "no":
        keys += [f"{name.personal} {surname}" for surname in dict.fromkeys(name.surnames)]
        keys.append(f"initial {name.words[0][0]} {name.words[-1]}")
    if name.personal != "no" and len(name.words) > 2:
        keys.append(f"ending {' '.join(name.words[-2:])}")
    return keys + [f"brand {brand}" for brand in name.brands]


def noun_keys(name: str, key: str) -> list[str]:
    """The keys of a common noun, or of an amount or a date, whose `key` is only its kind."""
    words = plain_words(name)
    if key.startswith("<"):
        heads = [word for word in words if not word.isalpha()] or words[-1:]
    else:
        heads = ["".join(plain_words(key))] if has_han(key) else plain_words(key)[-1:]
    return [f"noun {''.join(_name_words(name))}", *(f"head {head}" for head in dict.fromkeys(heads))]
