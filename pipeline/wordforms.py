"""Guesses about English words from their spelling alone, for text on which the parser needs help."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from ..smoothing.lexicon import lexicon, word_set
from ..smoothing.sentences import ADVERB_PARTICLES, PREPOSITIONS

AUXILIARIES = word_set(
    """am is are was were be been being has have had do does did can could may might must shall should will
    would cannot won't can't don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't wouldn't
    couldn't shouldn't"""
)
DETERMINERS = word_set("a an the this that these those his her its their our your my no any some each every")
CONJUNCTIONS = word_set("and or but nor if unless whether because although though while when where whereas")
FUNCTION_WORDS = (
    AUXILIARIES
    | DETERMINERS
    | PREPOSITIONS
    | CONJUNCTIONS
    | word_set(
        """he she it we you they him them me us who whom whose which what why how not never neither either
        both all also there here itself himself herself themselves someone somebody something anyone anybody
        anything everyone everybody everything nobody nothing none others else longer"""
    )
)
PAST_IS_BASE = word_set("beat bet bid cost cut hit hurt let put quit read set shut split spread upset")
NUMBER_WORDS = word_set(
    """zero one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty
    sixty seventy eighty ninety hundred thousand million billion half"""
)


@lru_cache(maxsize=1 << 16)
def is_adverb(word: str) -> bool:
    """Whether a lower-case word is nearly always an adverb. Particles such as "up" do not count."""
    if word in PREPOSITIONS or word in ADVERB_PARTICLES or word in DETERMINERS:
        return False
    words = lexicon()
    as_other = words.frequency(word, "n") + words.frequency(word, "v") + words.frequency(word, "a")
    return words.frequency(word, "r") > 2 * as_other or word in ("first", "longer", "best", "later")


@lru_cache(maxsize=1 << 16)
def verb_likelihood(word: str) -> float:
    """How much of a lower-case word's use is as a verb, from 0 to 1."""
    words = lexicon()
    as_verb = words.frequency(word, "v")
    if not as_verb or word in FUNCTION_WORDS:
        return 0.0
    return as_verb / (as_verb + words.frequency(word, "n") + words.frequency(word, "a"))


def likeliest_verb(words: Sequence[str], candidates: Iterable[int]) -> int | None:
    """Which of these positions best serves as the finite verb after a subject, if any does."""
    best, best_score = None, 0.0
    for position in candidates:
        word, before = words[position], words[position - 1]
        if word.endswith("ing") or before in DETERMINERS or before in PREPOSITIONS or before in CONJUNCTIONS:
            continue
        score = verb_likelihood(word)
        if lexicon().lemma(word, "v") != word or word in PAST_IS_BASE:
            score *= 3
        elif not before.endswith("s") and score < 0.5:
            score /= 3
        # A subject is seldom long, so the earlier of two candidates is the better.
        score *= 0.8**position
        if score > best_score:
            best, best_score = position, score
    return best
