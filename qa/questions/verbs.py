"""Finds the verb that ends a subject, and puts an auxiliary back after that subject."""

from collections.abc import Callable
from typing import NamedTuple

from ...pipeline.statements.inflection import simple_past
from ...pipeline.wordforms import DETERMINERS, verb_likelihood
from ...smoothing.sentences import third_person
from .words import (
    BE,
    DO,
    FINITE_AUXILIARIES,
    HAVE,
    LINKS,
    PERSONAL_PRONOUNS,
    RELATIVES,
    SUBORDINATORS,
    Word,
    Words,
    can_end_phrase,
    is_adjective,
    is_base,
    is_gerund,
    is_modifier,
    is_noun,
    is_participle,
    is_plural,
    is_simple_past,
    is_third_person,
    key_at,
    keys,
    opens_phrase,
    past_modifiers,
)  # fmt: skip


class Clause(NamedTuple):
    """In a statement's order. `group` runs from the auxiliary to the main verb, which may be a copula."""

    subject: Words
    group: Words
    rest: Words

    @property
    def words(self) -> Words:
        return [*self.subject, *self.group, *self.rest]


def is_finite(word: Word) -> bool:
    return word.key in FINITE_AUXILIARIES or is_simple_past(word) or is_third_person(word) or is_base(word)


def follows(auxiliary: str) -> Callable[[Word], bool]:
    """The test for the verb form that an auxiliary takes."""
    if auxiliary in BE or auxiliary in ("be", "been", "being"):
        return lambda word: is_participle(word) or is_gerund(word)
    return is_participle if auxiliary in HAVE else is_base


def verb_score(words: Words, at: int) -> float:
    """How much a word looks like a verb where it stands. Above 1, it more likely is one than not."""
    word, following = words[at], words[at + 1] if at + 1 < len(words) else None
    if word.key in FINITE_AUXILIARIES or word.key in ("be", "been", "being"):
        return 3.0
    score = verb_likelihood(word.key.rpartition("-")[2]) + 0.8 * word.tag.startswith("VB")
    score += 0.5 * (not is_noun(word))
    if following and opens_phrase(following):
        score += 0.4
    elif following and (following.key in FINITE_AUXILIARIES or following.key in ("of", "'s")):
        score -= 0.6
    return score


def find_verb(words: Words, has_form: Callable[[Word], bool], least: float = 0.0) -> int | None:
    """The place of the verb that follows the subject with which the words open."""
    best, best_score, penalty, in_relative = None, least, 0.0, False
    for at in range(1, len(words)):
        word, before = words[at], _before_modifiers(words, at)
        if word.key in SUBORDINATORS and best is not None:
            break
        if word.key in RELATIVES and word.tag != "DT":
            in_relative = True
            continue
        is_placed = before >= 0 and can_end_phrase(words[before])
        if in_relative and is_finite(word) and verb_score(words, at) > 1:
            in_relative = word.key in FINITE_AUXILIARIES and _has_verb_next(words, at)
            penalty += 0.3 if best is None else 1.5
        elif is_placed and has_form(word):
            score = verb_score(words, at) - penalty - 0.8 * _modifies(words, at)
            if score > best_score:
                best, best_score = at, score
            # What follows a likely verb is its complement.
            penalty += 1.0 if score > 1.2 and not _may_be_reduced(words, at) else 0.05
    return best


def _has_verb_next(words: Words, at: int) -> bool:
    verb = past_modifiers(words, at + 1)
    return verb < len(words) and follows(words[at].key)(words[verb])


def _before_modifiers(words: Words, at: int) -> int:
    at -= 1
    while at > 0 and is_modifier(words[at]):
        at -= 1
    return at


def _modifies(words: Words, at: int) -> bool:
    """Whether a word is more likely inside a noun phrase: after an adjective, or before a surer verb."""
    before = words[at - 1]
    if before.tag.startswith("JJ") and is_adjective(before) and is_noun(words[at]):
        return True
    is_attribute = is_gerund(words[at]) or is_participle(words[at])
    return is_attribute and words[at].tag in ("NN", "JJ") and at + 1 < len(words) and is_noun(words[at + 1])


def _may_be_reduced(words: Words, at: int) -> bool:
    """As "owned" is in "the firm owned by Volvo sold"."""
    return is_participle(words[at]) and key_at(words, at + 1) == "by" and at + 3 < len(words)


def clause_at(words: Words, verb: int, auxiliary: Words) -> Clause:
    """The words as a clause, given the place of their first verb and the auxiliary that stood before them."""
    start = _before_modifiers(words, verb) + 1 if verb else 0
    start -= start > 1 and keys(words[start - 1 : start + 1]) == ["no", "longer"]
    end = end_of_group(words, verb)
    return Clause(words[:start], _without_do([*auxiliary, *words[start:end]]), words[end:])


def end_of_group(words: Words, verb: int) -> int:
    while words[verb].key in FINITE_AUXILIARIES | {"be", "been", "being"} and _has_verb_next(words, verb):
        following = past_modifiers(words, verb + 1)
        if verb_score(words, following) < 0.6:
            break
        verb = following
    return verb + 1


def _without_do(group: Words) -> Words:
    auxiliary, verb = group[0].key, group[-1]
    if auxiliary not in DO or len(group) == 1 or {"not", "n't"}.intersection(keys(group)):
        return group
    at = past_modifiers(group, 1)
    verb = group[min(at, len(group) - 1)]
    form = verb.key
    if is_base(verb):
        form = (
            simple_past(form) if auxiliary == "did" else third_person(form) if auxiliary == "does" else form
        )
    tag = {"did": "VBD", "does": "VBZ", "do": "VBP"}[auxiliary]
    # The key stays the lemma, which the form may not tell: "found", "lay".
    return [word._replace(text=form, tag=tag) if word is verb else word for word in group[1:]]


def uninverted(words: Words) -> Clause | None:
    """The clause of words that open with an auxiliary, if a subject and a verb follow it."""
    length = 2 if key_at(words, 1) in ("n't", "not") else 1
    auxiliary, rest = words[:length], words[length:]
    is_needed = auxiliary[0].key not in BE | HAVE
    verb = find_verb(rest, follows(auxiliary[0].key), -1.0 if is_needed else 0.55)
    if verb is None and auxiliary[0].key in DO:
        # People write "Who did Volvo bought?".
        verb = find_verb(rest, lambda word: is_simple_past(word) or is_third_person(word), 1.5)
    return None if verb is None else clause_at(rest, verb, auxiliary)


def copular(words: Words, whole: bool = False) -> Clause | None:
    """The clause of words that open with "be" and have no other verb. All may be the subject, if `whole`."""
    length = 2 if key_at(words, 1) in ("n't", "not") else 1
    auxiliary, rest = words[:length], words[length:]
    if not rest:
        return None
    end = _end_of_subject(rest, whole)
    if end == len(rest) and not whole:
        return None
    start = past_modifiers(rest, end)
    start = start if start < len(rest) else end
    return Clause(rest[:end], [*auxiliary, *rest[end:start]], rest[start:])


def _end_of_subject(words: Words, whole: bool) -> int:
    if words[0].key in PERSONAL_PRONOUNS:
        return 1
    places = [at for at in range(1, len(words)) if can_end_phrase(words[at - 1]) and not words[at].joined]
    places = [at for at in places if at < _first_subordinate(words)]
    for at in places:
        word, before = words[at], words[at - 1]
        is_closed = at + 1 == len(words) or words[at + 1].key in LINKS
        is_nominal = not is_adjective(before) and not is_modifier(before) and not before.tag.startswith("VB")
        if is_nominal and (
            word.key in DETERMINERS - {"that"} or is_modifier(word) or (is_adjective(word) and is_closed)
        ):
            return at
    if whole:
        return _first_subordinate(words)
    links = [at for at in places if words[at].key in LINKS]
    if key_at(words, len(words) - 1) in LINKS and len(words) > 2 and words[-2].key not in LINKS:
        is_role = (words[-3].is_name or is_plural(words[-3])) and not words[-2].is_name
        return len(words) - 1 - is_role
    after_name = [at for at in places if words[at - 1].is_name and words[0].key not in DETERMINERS][:1]
    others = [at for at in links if words[at].key != "of"]
    return next(iter(after_name or others[-1:] or places[-1:]), len(words))


def _first_subordinate(words: Words) -> int:
    return next((at for at, word in enumerate(words) if at and word.key in SUBORDINATORS), len(words))


def stated(words: Words, least: float = 0.3) -> Clause | None:
    """The clause of words that are in a statement's order already."""
    verb = find_verb(words, is_finite, least)
    return None if verb is None else clause_at(words, verb, [])
