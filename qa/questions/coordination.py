"""Splits a question at an "and" between two verbs or two things."""

from ...pipeline.rules.english import INTRANSITIVE
from ...smoothing.lexicon import word_set
from .asking import opening_length
from .openings import Core
from .statements import draft_of
from .verbs import follows, is_finite, uninverted, verb_score
from .words import (
    BE,
    DO,
    FINITE_AUXILIARIES,
    LINKS,
    RELATIVES,
    SUBORDINATORS,
    Words,
    is_noun,
    is_participle,
    key_at,
    keys,
    opens_phrase,
    past_modifiers,
    plain,
    verb_of,
)

_MOST_PARTS = 6
_TOGETHER = word_set("between among together each common jointly")
_RECIPROCAL = word_set(
    "meet merge marry divorce agree disagree sign fight play share split discuss talk date"
)


def simple_questions(words: Words) -> list[Words]:
    """The words themselves, if they are one question."""
    done, waiting = [], [words]
    while waiting:
        if len(done) + len(waiting) > _MOST_PARTS:
            return [words]
        first, *waiting = waiting
        if parts := _split(first):
            waiting = [*parts, *waiting]
        else:
            done.append(first)
    return done


def _split(words: Words) -> list[Words] | None:
    for at in range(2, len(words) - 1):
        if words[at].key in ("and", "but"):
            left, right = words[: at - (words[at - 1].key == ",")], words[at + 1 :]
            if (RELATIVES | SUBORDINATORS).intersection(keys(left[2:])):
                return None
            if parts := _verbs_joined(left, right) or (
                words[at].key == "and" and _things_joined(left, right)
            ):
                return parts
    return None


def _verbs_joined(left: Words, right: Words) -> list[Words] | None:
    at = past_modifiers(right, 0)
    if (
        at >= len(right)
        or not (is_finite(right[at]) or is_participle(right[at]))
        or verb_score(right, at) < 1
    ):
        return None
    verb, start = right[at], opening_length(left)
    draft = draft_of(Core(left, [], True))
    if draft is None or not draft.group:
        return None
    main = next((place for place in range(start, len(left)) if left[place].key == draft.group[-1].key), start)
    auxiliary = left[start].key if start < main and left[start].key in FINITE_AUXILIARIES else None
    has_object = at + 1 < len(right) and opens_phrase(right[at + 1])
    if start and draft.wordings[0][0].is_gap:
        # "Who was born in Oslo and died in Rome?" has one passive, and "Who was bought and sold by X?" two.
        is_shared = auxiliary and follows(auxiliary)(verb) and verb.key not in FINITE_AUXILIARIES
        is_shared = is_shared and (auxiliary not in BE or _is_passive(right, at))
        shared = left[:main] if is_shared else left[:start]
    elif verb.key in FINITE_AUXILIARIES and uninverted(right):
        shared = left[:start]
    else:
        shared = left[:main]
    if (
        main == len(left) - 1
        and (has_object or key_at(right, at + 1) == "by")
        and verb_of(left[main]) not in INTRANSITIVE | {"resign", "retire"}
    ):
        # "Who wrote and directed X?"
        left = [*left, *right[at + 1 :]]
    return [left, [*shared, *right]]


def _is_passive(words: Words, verb: int) -> bool:
    after = key_at(words, verb + 1)
    is_active = verb_of(words[verb]) in INTRANSITIVE | {
        "move",
        "grow",
        "play",
        "study",
        "serve",
        "retire",
        "resign",
    }
    return after == "by" or (after in LINKS | {None} and not is_active)


def _things_joined(left: Words, right: Words) -> list[Words] | None:
    if _TOGETHER.intersection(keys([*left, *right])):
        return None
    has_link = right[0].key in LINKS
    last = has_link + (key_at(right, has_link) == "the")
    if last >= len(right) or not _are_alike(left, right, last):
        return None
    items, end = [right[: last + 1]], len(left)
    while True:
        first = end - 1 - (key_at(left, end - 2) == "the")
        first -= has_link and key_at(left, first - 1) in LINKS
        items.insert(0, left[first:end])
        if key_at(left, first - 1) != "," or first < 3:
            break
        end = first - 1
    before, after = left[: first - (key_at(left, first - 1) == "both")], right[last + 1 :]
    if not before or key_at(after, 0) == "'s" or before[-1].key in FINITE_AUXILIARIES - DO:
        return None
    if before[-1].key in DO:
        if before[0].key in ("when", "where", "why", "how") or _RECIPROCAL.intersection(keys(after)):
            return None
        before = [*before[:-1], *plain("does" if before[-1].key == "do" else before[-1].key)]
        after = [word for word in after if word.key != "both"]
    return [[*before, *item, *after] for item in items]


def _are_alike(left: Words, right: Words, last: int) -> bool:
    """Two names, or two bare nouns that end the question: "tea and coffee"."""
    if left[-1].is_name:
        return right[last].is_name
    is_bare = len(left) > 2 and (left[-2].key in LINKS | {",", "both"} or verb_score(left, len(left) - 2) > 1)
    return is_bare and is_noun(left[-1]) and left[-1].key.isalpha() and len(right) == 1 and is_noun(right[0])
