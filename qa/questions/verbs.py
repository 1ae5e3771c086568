"""Finds the verb that ends a subject, and puts an auxiliary back after that subject."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...pipeline.rules.english import INTRANSITIVE
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.statements.inflection import simple_past
from ...pipeline.wordforms import DETERMINERS, verb_likelihood
from ...smoothing.lexicon import word_set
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
)

_ALONE = [[verb] for verb in INTRANSITIVE | word_set("end start begin pass fail succeed help last")]
"""At the end of a question, these are more often its verb than its object: "Did the travel ban work?"."""


class Clause(NamedTuple):
    """In a statement's order. `group` runs from the auxiliary to the main verb, which may be a copula."""

    subject: Words
    group: Words
    rest: Words

    @property
    def words(self) -> Words:
        return [*self.subject, *self.group, *self.rest]


def is_finite(word: Word) -> bool:
    is_present = is_third_person(word) or (is_base(word) and word.key != "be")
    return word.key in FINITE_AUXILIARIES or is_simple_past(word) or is_present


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


def find_verb(words: Words, has_form: Callable[[Word], bool], least: float) -> int | None:
    """The place of the verb that follows the subject with which the words open."""
    best, best_score, penalty, in_relative = None, least, 0.0, False
    for at in range(1, len(words)):
        word, before = words[at], _before_modifiers(words, at)
        if word.key in SUBORDINATORS:
            break
        if word.key in RELATIVES and word.tag != "DT":
            in_relative = True
            continue
        is_placed = before >= 0 and can_end_phrase(words[before])
        if in_relative and is_finite(word) and verb_score(words, at) > 1:
            in_relative = word.key in FINITE_AUXILIARIES and _has_verb_next(words, at)
            penalty += 0.3 if best is None else 1.5
        elif is_placed and has_form(word):
            is_doubtful = _modifies(words, at) or (has_form is is_finite and _disagrees(words[before], word))
            score = verb_score(words, at) - penalty - 0.8 * is_doubtful
            score -= 1.5 * (_may_be_reduced(words, at) and any(map(_is_sure_verb, words[at + 3 :])))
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
    if is_noun(before) and not is_plural(before) and is_noun(words[at]) and keys(words[at + 1 :]) in _ALONE:
        return True
    is_attribute = is_gerund(words[at]) or is_participle(words[at])
    return is_attribute and words[at].tag in ("NN", "JJ") and at + 1 < len(words) and is_noun(words[at + 1])


def _is_sure_verb(word: Word) -> bool:
    return word.key in FINITE_AUXILIARIES or (is_participle(word) and verb_likelihood(word.key) > 0.5)


def _disagrees(noun: Word, verb: Word) -> bool:
    if not is_noun(noun) or verb.key in FINITE_AUXILIARIES or is_simple_past(verb):
        return False
    return is_plural(noun) == is_third_person(verb) and not verb.tag.startswith("VB")


def _may_be_reduced(words: Words, at: int) -> bool:
    """As "owned" is in "the firm owned by Volvo sold"."""
    return is_participle(words[at]) and key_at(words, at + 1) == "by" and "and" not in keys(words[at:])


def clause_at(words: Words, verb: int, auxiliary: Words) -> Clause:
    """The words as a clause, given the place of their first verb and the auxiliary that stood before them."""
    start = _before_modifiers(words, verb) + 1 if verb else 0
    end = end_of_group(words, verb)
    group, rest = words[start:end], words[end:]
    if len(auxiliary) != 1 or auxiliary[0].key not in DO or "not" in keys(group):
        return Clause(words[:start], [*auxiliary, *group], rest)
    do = auxiliary[0].key
    group[verb - start] = _tensed(words[verb], do)
    for at in joined_verbs(rest):
        rest[at] = _tensed(rest[at], do)
    return Clause(words[:start], group, rest)


def end_of_group(words: Words, verb: int) -> int:
    while words[verb].key in FINITE_AUXILIARIES | {"be", "been", "being"} and _has_verb_next(words, verb):
        following = past_modifiers(words, verb + 1)
        if verb_score(words, following) < 0.6:
            break
        verb = following
    return verb + 1


def _tensed(verb: Word, do: str) -> Word:
    """The key stays the lemma, which the form may not tell: "found", "lay"."""
    inflect, tag = {"did": (simple_past, "VBD"), "does": (third_person, "VBZ"), "do": (str, "VBP")}[do]
    return verb._replace(text=inflect(verb.key) if is_base(verb) else verb.text, tag=tag)


def joined_verbs(rest: Words) -> Iterator[int]:
    """The places of the bare verbs that "and" joins to the verb before these words."""
    for at, word in enumerate(rest[:-1]):
        if word.key in RELATIVES | SUBORDINATORS or (word.key == "to" and rest[at + 1].tag == "VB"):
            return
        verb = past_modifiers(rest, at + 1)
        if word.key in ("and", "or", "but") and verb < len(rest) and is_base(rest[verb]):
            if verb_score(rest, verb) > (1 if at else 0.3):
                yield verb


def uninverted(words: Words) -> Clause | None:
    """The clause of words that open with an auxiliary, if a subject and a verb follow it."""
    length = 2 if key_at(words, 1) in ("n't", "not") else 1
    auxiliary, rest = words[:length], words[length:]
    is_needed = auxiliary[0].key not in BE | HAVE
    verb = find_verb(rest, follows(auxiliary[0].key), -1.0 if is_needed else 0.55)
    if verb is None and auxiliary[0].key in DO:
        # People write "Who did Volvo bought?".
        verb = find_verb(rest, lambda word: is_simple_past(word) or is_third_person(word), 1.5)
    if verb is None and is_needed:
        # A firm may be called "Holm's".
        verb = next(
            (
                at
                for at, word in enumerate(rest)
                if key_at(rest, at - 1) == "'s" and is_base(word) and verb_score(rest, at) > 0.7
            ),
            None,
        )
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
        is_closed = at + 1 == len(words) or words[at + 1].key in LINKS | {"and", "or"}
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


def inverted(words: Words, whole: bool = False) -> Clause | None:
    """The clause of words that open with an auxiliary, which may be their only verb."""
    clause = uninverted(words)
    if words[0].key not in BE and (clause or words[0].key not in HAVE):
        return clause
    linked = copular(words, whole)
    if clause is None:
        return linked or _parted_names(words)
    # In "Is Volvo a firm based in Sweden?" the participle belongs to the noun.
    is_earlier = (
        linked and len(linked.subject) < len(clause.subject) and key_at(linked.rest, 0) in DETERMINERS
    )
    return linked if is_earlier else clause


def _parted_names(words: Words) -> Clause | None:
    """In "Is Ada Lind Swedish?" and "Is Ada Lind Oslo's mayor?", one run of capitals holds two names."""
    if len(words) < 2 or not words[1].is_name or key_at(words, 2) not in (None, "'s") or '"' in words[1].text:
        return None
    parts = words[1].text.split()
    length = 2 if len(parts) > 2 and parts[0].lower() in PRONOUN_OF_NAME else len(parts) - 1
    first, second = (
        Word(text, "", "NNP", name=text) for text in (" ".join(parts[:length]), " ".join(parts[length:]))
    )
    return Clause([first], words[:1], [second, *words[2:]]) if length else None
