"""Finds the subject, predicate and object of two simple sentences by the arguments that they share.

"Burma exports rice" may be three nouns to a parser, but beside "Rice is grown in Burma" it is plain. Parts
are also far quicker to read, since each is parsed once however many sentences have it. Whatever is more than
one clause between two plain noun phrases is left to the parser.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import ADVERB_PARTICLES, PREPOSITIONS
from ..rules import english
from ..wordforms import (
    AUXILIARIES,
    DETERMINERS,
    FUNCTION_WORDS,
    NUMBER_WORDS,
    PAST_IS_BASE,
    is_adverb,
    verb_likelihood,
)
from .claims import words_of
from .inflection import inflected

Parts = tuple[str, str, str]

_MOST_WORDS = 20
_LONGEST_ARGUMENT = 6
_PLAIN_WORDS = re.compile(r"\w[\w'&\[\]-]*(?:\.\w+)*(?: \w[\w'&\[\]-]*(?:\.\w+)*)+")
_CONTRACTION = re.compile(r"(?i)'(?:ll|d|re|ve|m)\b|\b(?:it|he|she|that|there|here|what|who|let)'s")
_ARTICLES = word_set("a an the its their our your my his")
_OPENERS = (DETERMINERS - {"no", "any"}) | {"many", "several", "such", "another"}
_INDEFINITE = word_set("someone somebody something")
_LINKS = PREPOSITIONS | ADVERB_PARTICLES
_NOT_IN_ARGUMENTS = (
    FUNCTION_WORDS | NUMBER_WORDS | english.TIME_WORDS | english.SCARCE | english.FUTURE_TIMES
) | word_set("i only last ever more less fewer many most much several")
_NOT_IN_PREDICATES = (FUNCTION_WORDS - AUXILIARIES - PREPOSITIONS) - word_set(
    "a an the his her its their not never also longer"
)


class _Split(NamedTuple):
    """`score` is how much the predicate opens like a verb, and `ends` are the arguments' words."""

    score: float
    parts: Parts
    ends: frozenset[tuple[str, ...]]


def split_pair(premise: str, hypothesis: str) -> tuple[Parts, Parts] | None:
    """Both sentences in three parts, if they have the same two arguments, in either order."""
    best, best_score = None, 0.0
    for first in _splits(premise):
        for second in _splits(hypothesis):
            if first.ends == second.ends and (score := _score(first, second)) > best_score:
                best, best_score = (first.parts, second.parts), score
    return best


def _score(first: _Split, second: _Split) -> float:
    """Sentences tend to part at their verbs: "Bank profits rise in Peru", "Bank profits grow in Peru"."""
    opening, other = (split.parts[1].partition(" ")[0] for split in (first, second))
    is_shared_noun = opening == other and opening not in AUXILIARIES and lexicon().frequency(opening, "n")
    return first.score * second.score * (0.1 if is_shared_noun else 1)


def with_inflected_verb(sentence: str, least_likelihood: float = 0.5) -> str:
    """Mend a sentence in lemmas, which has no finite verb: "the firm be sell to Volvo in 2006"."""
    words = _plain_words(sentence)
    if any(map(_is_sure_verb, words[1:])) or not (starts := _predicate_starts(words)):
        return sentence
    _, start = max(starts)
    verb = next((word for word in words[start:] if not is_adverb(word)), "")
    noun = words[start - 1].lower()
    is_plural = noun in ("people", "police") or lexicon().lemma(noun, "n") != noun
    if verb not in AUXILIARIES and (is_plural or verb_likelihood(verb) < least_likelihood):
        return sentence
    mended = [*words[:start], *inflected(words[start:])]
    return sentence if mended == words else " ".join(mended) + "." * sentence.endswith(".")


def _plain_words(sentence: str) -> list[str]:
    """None of a sentence that is long, or has punctuation or a verb hidden in a contraction."""
    text = sentence.replace("’", "'").removesuffix(".").rstrip()
    if text.count(" ") >= _MOST_WORDS or not _PLAIN_WORDS.fullmatch(text):
        return []
    return [] if "'" in text and _CONTRACTION.search(text) else text.split()


@lru_cache(maxsize=1 << 15)
def _splits(sentence: str) -> list[_Split]:
    words, found = _plain_words(sentence), []
    for score, start in _predicate_starts(words):
        subject = " ".join(words[:start])
        for end in range(len(words) - 1, max(start, len(words) - _LONGEST_ARGUMENT - 1), -1):
            predicate = " ".join(words[start:end])
            if words[end - 1] == "to" and _is_infinitive(words[end], is_last=False):
                continue
            if _is_predicate(predicate) and _is_object(object := " ".join(words[end:])):
                ends = frozenset([words_of(subject), words_of(object)])
                found.append(_Split(score, (subject, predicate, object), ends))
    return found


def _predicate_starts(words: list[str]) -> list[tuple[float, int]]:
    """Each place at which a verb could follow a subject, with how likely it is to be one."""
    starts = []
    for start in range(1, min(len(words) - 1, _LONGEST_ARGUMENT + 1)):
        verb = start
        while verb < len(words) - 1 and (is_adverb(words[verb]) or words[verb] == "no"):
            verb += 1
        if (score := _verb_score(words[verb])) and _is_argument(words[:start]):
            # A subject is seldom long, so the earlier of two candidates is the better.
            starts.append((score * 0.8**start, start))
    return starts


@lru_cache(maxsize=1 << 16)
def _verb_score(word: str) -> float:
    if word in AUXILIARIES:
        return 10.0
    if not word.islower() or (word.endswith("ing") and not lexicon().has(word, "v")):
        return 0.0
    if not lexicon().is_common_word(word):
        return 1.0 if word.endswith("ed") else verb_likelihood(word.rpartition("-")[2])
    return verb_likelihood(word) * (3 if lexicon().lemma(word, "v") != word or word in PAST_IS_BASE else 1)


def _is_sure_verb(word: str) -> bool:
    """A modal is finite too, but the lemmas after it may still need mending: "will be sell to"."""
    return word not in english.MODALS and _is_finite(word)


def _is_finite(word: str) -> bool:
    return word not in ("be", "have", "do") and _verb_score(word) > 2


@lru_cache(maxsize=1 << 16)
def _is_object(phrase: str) -> bool:
    words = phrase.split()
    # After a verb, "that" may open a clause, "of" belongs to the predicate, and a number has its own adverbs.
    if words[0] == "that" or words[0][0].isdigit() or ("of" in words and words[-1].islower()):
        return False
    return _is_argument(words) and not (len(words) > 1 and _is_gerund(words[0]))


def _is_gerund(word: str) -> bool:
    return word.endswith("ing") and verb_likelihood(word) > 0.8 and lexicon().lemma(word, "v") != word


def _is_argument(words: list[str]) -> bool:
    if "of" in words[1:-1]:
        at = words.index("of", 1)
        return _is_noun_phrase(tuple(words[:at])) and _is_noun_phrase(tuple(words[at + 1 :]))
    return _is_noun_phrase(tuple(words))


@lru_cache(maxsize=1 << 16)
def _is_noun_phrase(words: tuple[str, ...]) -> bool:
    if len(words) == 1 and (words[0].lower() in _INDEFINITE or words[0] in ("A", "a")):
        return True
    is_determined = words[0].lower() in _OPENERS
    rest = words[is_determined:]
    if len(rest) > 1 and rest[-1] in ("A", "a"):
        # "person A", whose noun is no verb although it stands before a capital.
        rest = (*rest[:-1], "B")
    if not rest or any(word.lower() in _NOT_IN_ARGUMENTS and not _is_acronym(word) for word in rest):
        return False
    if any(is_adverb(word.lower()) for word in (rest[0], rest[-1]) if word.islower() or word == words[0]):
        return False
    *before, last = rest
    if any(_hides_a_clause(word, rest[at]) for at, word in enumerate(before[1:])):
        return False
    if before and is_determined and words[0].lower() not in _ARTICLES and _is_finite(rest[0]):
        return False
    if not last.islower():
        return True
    is_noun = lexicon().frequency(last, "n") > 0 or not lexicon().is_common_word(last)
    if not before:
        return is_noun or is_determined or last.endswith("ing")
    return is_noun and not (_is_finite(last) and (verb_likelihood(last) > 0.9 or not before[-1].islower()))


def _is_acronym(word: str) -> bool:
    return len(word) > 1 and word.isupper()


def _hides_a_clause(word: str, previous: str) -> bool:
    """As "doubt" does in "experts doubt Volvo", which would otherwise be the subject of "bought Saab"."""
    if not _verb_score(word):
        return _is_gerund(word)
    is_after_subject = previous.endswith("s") or not previous.islower()
    return is_after_subject or _is_finite(word) or lexicon().lemma(word, "v") in english.TAKING_CLAUSES


@lru_cache(maxsize=1 << 16)
def _is_predicate(phrase: str) -> bool:
    """A verb group, alone or with words that end in a preposition."""
    words = phrase.replace("no longer", "not").split()
    if not phrase.islower() or any(word in _NOT_IN_PREDICATES or word[0].isdigit() for word in words):
        return False
    if is_adverb(words[-1]) and not (words[-1] == "not" and len(words) > 1):
        return False
    rest = [word for word in words if not is_adverb(word)]
    while True:
        auxiliaries = next((at for at, word in enumerate(rest) if word not in AUXILIARIES), len(rest))
        last_auxiliary, rest = "".join(rest[:auxiliaries][-1:]), rest[auxiliaries:]
        to = rest.index("to") if "to" in rest[:2] else len(rest)
        if to + 1 >= len(rest) or not _is_infinitive(rest[to + 1], is_last=to + 2 == len(rest)):
            break
        rest = rest[to + 1 :]
    if not rest or rest[-1] in _LINKS:
        return _is_one_clause(rest)
    if len(rest) > 1:
        return False
    # In "has light hair" and "is fresh water" the word belongs to the object.
    is_doubtful = last_auxiliary in ("is", "are", "was", "were", "has", "had")
    return max(_verb_score(rest[0]), verb_likelihood(rest[0])) > (0.5 if is_doubtful else 0)


def _is_infinitive(word: str, is_last: bool) -> bool:
    is_verb = lexicon().has(word, "v") and verb_likelihood(word) > (0.25 if is_last else 0.6)
    return is_verb or word in ("be", "have", "do")


def _is_one_clause(words: list[str]) -> bool:
    """Given a verb and all that follows it, up to a last preposition."""
    if len(words) > 2 and words[1] not in _LINKS:
        if lexicon().lemma(words[0], "v") in english.TAKING_CLAUSES | english.OBJECT_CONTROL:
            return False
    is_short = sum(word in PREPOSITIONS for word in words) <= 2
    return is_short and not any(_opens_a_clause(word, previous) for previous, word in pairwise(words))


def _opens_a_clause(word: str, previous: str) -> bool:
    if previous == "to":
        return _is_infinitive(word, is_last=False)
    is_finite = _is_finite(word) and (verb_likelihood(word) > 0.9 or not word.endswith("s"))
    return word in AUXILIARIES or ((is_finite or _is_gerund(word)) and previous not in DETERMINERS)
