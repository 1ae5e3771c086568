"""A question's words, of which a name is one however long it is, and what each can be in a clause."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...pipeline.rules.english import NAMING, TIME_WORDS
from ...pipeline.statements.inflection import past_participle, simple_past
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, is_adverb, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, participle
from .question import GAP

BE = word_set("am is are was were")
DO = word_set("do does did")
HAVE = word_set("has have had")
MODALS = word_set("can could may might must shall should will would")
FINITE_AUXILIARIES = BE | DO | HAVE | MODALS
ASKING = word_set("who whom whose what which where when why how")
RELATIVES = word_set("who whom which that whose where")
SUBORDINATORS = word_set("when while because if although though unless whereas")
PERSONAL_PRONOUNS = word_set("i you he she it we they there")
LINKS = PREPOSITIONS | {"like"}
ARTICLES = word_set("a an the")

_TOKEN = re.compile(
    r"""(?<!\w)"[^"\[]+"|(?<![\w.])'\w(?:[^'\[]|'(?=\w))*(?<!\ )'(?!\w)  # a quoted title
    |\[MASK\]
    |n't\b|'(?:s|d|ll|re|ve|m)\b
    |(?:[^\W\d_]\.){2,}|(?-i:[A-Z]\.(?=\ \w))
    |(?:mr|mrs|ms|dr|st|jr|sr|inc|corp|co|ltd|prof|gen|sen|gov|mt|vs)\.(?=.)
    |[$£€#@]?\w+?(?:(?:[-–/&.+]|(?<=\d)[,:](?=\d)|'(?!(?:s|d|ll|re|ve|m|t)\b))\w+?)*(?:(?=n't\b)|\b)[%+]*
    |\S""",
    re.VERBOSE | re.IGNORECASE,
)
_OTHER_PRONOUNS = word_set(
    "him them me us himself herself itself themselves someone somebody something everyone everything"
)
_PLAIN_QUOTES = str.maketrans("‘’“”？", "''\"\"?")
_SPELLED_OUT = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}
_NO_APOSTROPHE = re.compile(r"\b(?:(did|does|do|is|was|were|are|has|have)nt|^([Ww]h(?:at|o|ere))s)\b")


class Word(NamedTuple):
    """
    Attributes:
        key: The word in lower case. A name has none, so that nothing in it is taken for grammar.
        tag: Its Penn tag, where the question was tagged. Taggers are trained on statements, so it is a hint.
        joined: Whether it is written with no space before it.
        name: What a name is looked up by: without quotation marks, and without a title before it.
    """

    text: str
    key: str
    tag: str = ""
    joined: bool = False
    name: str = ""

    @property
    def is_name(self) -> bool:
        return not self.key

    @property
    def is_gap(self) -> bool:
        return self.text == GAP


Words = list[Word]

THE_GAP = Word(GAP, GAP)


def plain(text: str) -> Words:
    """Words that the reader supplies itself."""
    return [THE_GAP if word == GAP else Word(word, word, joined=word in (",", "'s")) for word in text.split()]


def split(text: str) -> Words:
    text = " ".join(text.translate(_PLAIN_QUOTES).split())
    text = re.sub(r'^"([^"]*)"$', r"\1", text)
    text = _NO_APOSTROPHE.sub(lambda found: f"{found[1]}n't" if found[1] else f"{found[2]}'s", text)
    text = re.sub(r"\bin the year (?=\d{4}\b)", "in ", text)
    words = []
    for token in _TOKEN.finditer(text.replace("cannot", "can not")):
        word, key = token[0], token[0].lower()
        joined = token.string[token.start() - 1 : token.start()].strip() != "" or key in (",", "'s", ")")
        if key == GAP.lower():
            words.append(THE_GAP._replace(joined=joined))
        elif len(word) > 2 and word[0] == word[-1] and word[0] in "\"'" and word[1:-1].strip():
            title = word[1:-1].strip()
            words.append(Word(f'"{title}"', "", "NNP", name=title))
        else:
            words.append(Word(word, key, joined=joined))
    return words


def spelled_out(words: Words) -> Words:
    """Without contractions. "n't" keeps its key, since "Didn't it?" is not "Did it not?"."""
    result = list(words)
    for at, word in enumerate(words[1:], 1):
        before, later = words[at - 1].key, words[at + 1 :]
        if word.key == "n't":
            result[at] = Word("not", "n't")
            result[at - 1] = plain(_BEFORE_NOT[before])[0] if before in _BEFORE_NOT else words[at - 1]
        elif word.key in _SPELLED_OUT:
            result[at] = plain(_SPELLED_OUT[word.key])[0]
        elif word.key == "'d":
            has_done = bool(later) and is_participle(later[0])
            result[at] = plain("had" if has_done else "did" if before in ASKING else "would")[0]
        elif word.key == "'s" and before in ASKING | PERSONAL_PRONOUNS | {"that"}:
            result[at] = plain(_meaning_of_s(before, later))[0]
        elif (before, word.key) == ("no", "longer"):
            result[at] = Word("no longer", "no longer")
    return [word for at, word in enumerate(result) if key_at(result, at + 1) != "no longer"]


def _meaning_of_s(before: str | None, later: Words) -> str:
    if len(later) > 1 and is_participle(later[0]):
        return "has" if later[0].key in ("been", "got") or opens_phrase(later[1]) else "is"
    if len(later) > 1 and later[0].is_name and verb_likelihood(later[1].key) > 0.8:
        takes_object = before in ("who", "what") and key_at(later, 2) not in LINKS
        if takes_object and is_participle(later[1]) and verb_of(later[1]) not in NAMING:
            return "has"
        return "does" if is_base(later[1]) else "is"
    return "is"


def written(words: Iterable[Word]) -> str:
    return "".join(word.text if word.joined else f" {word.text}" for word in words).strip()


def sentence(words: Iterable[Word], mark: str = ".") -> str:
    words = list(words)
    text = written(words).strip(", ").replace(",,", ",")
    text = text if words[0].name else text[:1].upper() + text[1:]
    return text if text.endswith(mark) else text + mark


def keys(words: Iterable[Word]) -> list[str]:
    return [word.key for word in words]


def key_at(words: Sequence[Word], at: int) -> str | None:
    return words[at].key if 0 <= at < len(words) else None


def _stem(word: Word) -> str:
    return word.key.rpartition("-")[2]


def verb_of(word: Word) -> str:
    """The lemma of a word as a verb. Where it is both a lemma and a form ("found"), the commoner."""
    return lexicon().lemma(_stem(word), "v")


def is_base(word: Word) -> bool:
    if word.key in FUNCTION_WORDS:
        return word.key in ("be", "have", "do")
    is_new = word.tag in ("VB", "VBP") and not lexicon().is_common_word(word.key)
    return lexicon().has(_stem(word), "v") or is_new


def _is_regular_past(word: Word) -> bool:
    stem = _stem(word)
    return stem.endswith("ed") and not lexicon().has(stem, "v") and not lexicon().has(stem, "n")


def is_participle(word: Word) -> bool:
    stem = _stem(word)
    forms = (form(verb) for verb in lexicon().lemmas(stem, "v") for form in (participle, past_participle))
    return _is_regular_past(word) or stem in forms or stem in ("been", "gotten", "borne", "proved")


def is_simple_past(word: Word) -> bool:
    stem = _stem(word)
    return _is_regular_past(word) or stem in map(simple_past, lexicon().lemmas(stem, "v"))


def is_gerund(word: Word) -> bool:
    return word.key.endswith("ing") and any(
        verb != _stem(word) for verb in lexicon().lemmas(_stem(word), "v")
    )


def is_third_person(word: Word) -> bool:
    stem = _stem(word)
    return stem.endswith("s") and any(verb != stem for verb in lexicon().lemmas(stem, "v"))


def is_modifier(word: Word) -> bool:
    """An adverb that can stand in a verb group."""
    return word.key in ("not", "n't", "never", "ever", "also", "still", "no longer") or (
        word.key not in FUNCTION_WORDS and is_adverb(word.key)
    )


def past_modifiers(words: Sequence[Word], at: int) -> int:
    while at < len(words) and is_modifier(words[at]):
        at += 1
    return at


def is_adjective(word: Word) -> bool:
    as_adjective = lexicon().frequency(word.key, "a")
    if word.tag.startswith("JJ"):
        return 3 * as_adjective >= lexicon().frequency(word.key, "n")
    return as_adjective > lexicon().frequency(word.key, "n") + lexicon().frequency(word.key, "v")


def is_noun(word: Word) -> bool:
    if word.key in FUNCTION_WORDS or not word.key[:1].isalnum():
        return False
    return bool(lexicon().lemmas(word.key, "n")) or not lexicon().is_common_word(word.key)


def noun_of(word: Word) -> str:
    lemmas = lexicon().lemmas(word.key, "n")
    return word.key if word.key.endswith("ss") else lexicon().lemma(word.key, "n") if lemmas else word.key


def is_plural(word: Word) -> bool:
    return word.key in ("people", "police", "they", "we") or (is_noun(word) and noun_of(word) != word.key)


def opens_phrase(word: Word) -> bool:
    """Whether a noun phrase surely begins here."""
    is_pronoun = word.key in PERSONAL_PRONOUNS or word.key in _OTHER_PRONOUNS
    return (
        word.is_name or word.is_gap or is_pronoun or word.key in DETERMINERS or word.key[0] in "0123456789$£€"
    )


def can_end_phrase(word: Word) -> bool:
    if word.key in FUNCTION_WORDS:
        is_pronoun = word.key in PERSONAL_PRONOUNS or word.key.endswith(("one", "body", "thing", "self"))
        return is_pronoun or word.key in ("this", "that", "these", "those", "some", "all", "both", "others")
    return word.key not in ("'s", "(", "-", "like")


def opens_time(words: Sequence[Word], at: int) -> bool:
    """Whether a time without a preposition begins here: "yesterday", "last week"."""
    if key_at(words, at) in ("last", "next", "this", "every", "each") and at + 1 < len(words):
        following = words[at + 1].text.lower()
        return following in TIME_WORDS or lexicon().noun_types.get(following) == "time"
    return at < len(words) and words[at].text.lower() in TIME_WORDS
