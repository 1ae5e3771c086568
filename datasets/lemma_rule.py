"""The papers' lemma baseline: the premise repeats the words of the hypothesis, in the same roles.

It ignores prepositions, so it has "voted for" entail "voted against".
"""

from ..smoothing.lexicon import lexicon
from .readers import Statement

# NLTK's English stop words, less "own", "do", "does" and "doing", as in the papers. Its pieces of
# contractions are left out, because words are split at spaces alone.
_STOP_TEXT = """
    i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers
    herself it its itself they them their theirs themselves what which who whom this that these those am is
    are was were be been being have has had having did a an the and but if or because as until while of at by
    for with about against between into through during before after above below to from up down in out on off
    over under again further then once here there when where why how all any both each few more most other
    some such no nor not only same so than too very can will just should now
"""
_STOP_WORDS = frozenset(_STOP_TEXT.split())
_NEGATIONS = frozenset({"no", "not", "never"})


def lemma_rule(premise: Statement, hypothesis: Statement) -> bool:
    given, asked = _verb_lemmas(premise), _verb_lemmas(hypothesis)
    same_voice = _is_passive(given) == _is_passive(asked)
    return (
        any(lexicon().has(lemma, "v") for lemma in set(given) & set(asked))
        and set(asked) - _STOP_WORDS <= set(given)
        and _NEGATIONS.isdisjoint(given) == _NEGATIONS.isdisjoint(asked)
        and same_voice == _aligned(premise, hypothesis)
    )


def _verb_lemmas(statement: Statement) -> list[str]:
    return [lexicon().lemma(word, "v") for word in statement.predicate.lower().split()]


def _is_passive(lemmas: list[str]) -> bool:
    return "by" in lemmas and ("be" in lemmas or len(lemmas) == 2)


def _aligned(premise: Statement, hypothesis: Statement) -> bool:
    """Whether the arguments are in the same order, which is assumed where neither object is found again."""
    if _nouns(hypothesis.object) == _nouns(premise.object):
        return True
    return _nouns(hypothesis.object) != _nouns(premise.subject) and _nouns(premise.object) != _nouns(
        hypothesis.subject
    )


def _nouns(argument: str) -> set[str]:
    return {lexicon().lemma(word, "n") for word in argument.lower().split() if word not in _STOP_WORDS}
