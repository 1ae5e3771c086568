"""Finds the phrases that name a thing by a fact: "the founder of X", "X's wife", "the firm that bought X"."""

from collections.abc import Iterator

from ...pipeline.rules.english import GENDERED_NOUNS, PARTITIVES, TITLES
from ...smoothing.lexicon import lexicon
from .asking import opening_length
from .openings import Core
from .statements import draft_of
from .verbs import end_of_group, is_finite, verb_score
from .words import (
    ASKING,
    BE,
    LINKS,
    Word,
    Words,
    is_adjective,
    is_gerund,
    is_noun,
    is_participle,
    is_plural,
    key_at,
    keys,
    noun_of,
    opens_phrase,
    past_modifiers,
    plain,
)

PLACEHOLDER = Word("\0", "", "NNP", name="\0")
"""Stands for the name that a description turns out to mean."""

Found = tuple[int, Words]
"""Where a description ends, and the question that finds what it means."""


def descriptions(words: Words) -> Iterator[tuple[int, int, Words]]:
    """The start and end of each, and its question. One that is itself what is asked for is left out."""
    for start in range(opening_length(words) if words else 0, len(words)):
        found = _possessed(words, start) or _defined(words, start)
        if found and not _is_asked_for(words, start, found[0]):
            yield start, *found


def _is_asked_for(words: Words, start: int, end: int) -> bool:
    """As it is in "Who is the mayor of X?" and "Is Ada the mayor of X?"."""
    rest = [*words[opening_length(words) : start], *words[end:]]
    is_inside = key_at(words, start - 1) in LINKS or key_at(words, end) == "'s"
    if is_inside or not BE.intersection(keys(rest)) or words[0].key in ("where", "when", "how"):
        return False
    if words[0].key in ASKING:
        return not any(is_participle(word) or is_gerund(word) for word in rest) and rest[-1].key not in LINKS
    return key_at(words, start - 1) == "" or all(
        word.key in BE or word.is_name or word.is_gap for word in rest
    )


def _identity(words: Words, noun: Word) -> Words:
    lemma = noun_of(noun)
    kind = lexicon().noun_types.get(lemma)
    is_agent = lemma in TITLES or lemma in GENDERED_NOUNS or (kind is None and lemma.endswith(("er", "or")))
    who = "who" if is_agent or kind in ("person", "people", "title") else "what"
    return [*plain(f"{who} are" if is_plural(noun) else f"{who} is"), *words]


def _end_of_nouns(words: Words, start: int) -> int:
    end = start
    while end < len(words) and (
        is_noun(words[end]) or is_adjective(words[end]) or (words[end].is_name and end == start)
    ):
        follows_noun = end > start and is_noun(words[end - 1]) and not is_adjective(words[end - 1])
        if follows_noun and (
            verb_score(words, end) > 0.9 or is_participle(words[end]) or is_adjective(words[end])
        ):
            break
        end += 1
    return end if end > start and is_noun(words[end - 1]) else start


def _possessed(words: Words, start: int) -> Found | None:
    owner = start + (words[start].key == "the")
    if key_at(words, owner) != "" or key_at(words, owner + 1) not in ("'s", "'"):
        return None
    end = _end_of_nouns(words, owner + 2)
    if end == owner + 2 or key_at(words, end) == "":
        return None
    return end, _identity(words[start:end], words[end - 1])


def _defined(words: Words, start: int) -> Found | None:
    link = _end_of_nouns(words, start + 1) if words[start].key == "the" else start + 1
    name = next((at for at in range(link, len(words)) if words[at].is_name), None)
    if link == start + 1 or name is None or noun_of(words[link - 1]) in PARTITIVES:
        return None
    nouns, key, end = words[start + 1 : link], words[link].key, name + 1
    if key_at(words, end) == "'s":
        return None
    if key == "of":
        is_direct = keys(words[link + 1 : name]) in ([], ["the"])
        return (end, _identity(words[start:end], nouns[-1])) if is_direct else None
    asked = plain("who") if nouns[-1].key in ("person", "one", "people") else [*plain("which"), *nouns]
    is_relative = key in ("that", "who", "whom", "which", "where")
    if keys(words[link + is_relative : name]) in ([], ["the"]):
        return _with_own_subject(
            words, link + is_relative, end, [*plain("in"), *asked] if key == "where" else asked
        )
    if is_relative:
        return end, [*asked, *words[link + 1 : end]]
    if is_participle(words[link]) and words[name - 1].key == "by":
        return end, [
            *asked,
            *plain("is" if words[link].key in ("owned", "led", "run") else "was"),
            *words[link:end],
        ]
    return None


def _with_own_subject(words: Words, start: int, end: int, asked: Words) -> Found | None:
    """As in "the firm that Volvo bought", where `start` and `end` are those of Volvo."""
    verb = past_modifiers(words, end)
    if verb >= len(words) or not is_finite(words[verb]) or verb_score(words, verb) < 0.9:
        return None
    end = end_of_group(words, verb)
    end += key_at(words, end) in LINKS and (end + 1 == len(words) or not opens_phrase(words[end + 1]))
    draft = draft_of(Core([*asked, *words[start:end]], [], True))
    if draft is None:
        return None
    phrase = asked[asked[0].key == "in" :]
    return end, [part for word in draft.wordings[0] for part in (phrase if word.is_gap else [word])]
