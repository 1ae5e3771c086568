"""Questions that rest on two facts: two joined by "and", or one that names a thing by another fact."""

import re
from typing import NamedTuple

from ...pipeline.rules.english import PARTITIVES
from ...pipeline.wordforms import DETERMINERS
from .asking import read_asked
from .reading import QuestionReader
from .statements import draft_of
from .verbs import follows, is_finite, verb_score
from .words import (
    ASKING,
    BE,
    DO,
    FINITE_AUXILIARIES,
    LINKS,
    Word,
    Words,
    is_adjective,
    is_noun,
    is_participle,
    is_plural,
    key_at,
    keys,
    noun_of,
    opens_phrase,
    past_modifiers,
    plain,
    sentence,
    verb_of,
    written,
)  # fmt: skip

_AND = re.compile(r"(?i)\b(?:and|but)\b")
_DESCRIBES = re.compile(r"(?i)['’]s?\s|\bthe\b.+\b(?:of|that|who|which|where|by|whose)\b")
_RECIPROCAL = ("between", "among", "together", "each")
_PLACEHOLDER = Word("\0", "")


def conjuncts(text: str, reader: QuestionReader) -> list[str]:
    """The simple questions that "and" joins, all of which an answer must satisfy. Otherwise the text."""
    if not isinstance(text, str) or not _AND.search(text):
        return [text]
    core = reader.core(text)
    if any(word.is_gap for word in core.words):
        return [text]
    parts = _parts(core.words, reader)
    drafts = [draft_of(core._replace(words=part)) for part in parts]
    if len(parts) == 1 or not all(drafts):
        return [text]
    return [sentence([*part, *core.aside], "?") for part in parts]


def _parts(words: Words, reader: QuestionReader) -> list[Words]:
    for at, word in enumerate(words):
        if word.key in ("and", "but") and 1 < at < len(words) - 1:
            left = words[: at - (words[at - 1].key == ",")]
            if pair := _verbs_joined(left, words[at + 1 :]) or _nouns_joined(left, words[at + 1 :]):
                return [part for half in pair for part in _parts(half, reader)]
    return [words]


def _verbs_joined(left: Words, right: Words) -> list[Words] | None:
    verb = past_modifiers(right, 0)
    if verb >= len(right) or not (is_finite(right[verb]) or is_participle(right[verb])):
        return None
    if verb_score(right, verb) < 1 or {"that", "who", "which"}.intersection(keys(left[2:])):
        return None
    start = _opening(left)
    draft = draft_of(_core(left)) or draft_of(_core([*left, *right[verb + 1 :]]))
    if draft is None or not draft.group:
        return None
    main = next((at for at in range(start, len(left)) if left[at].key == draft.group[-1].key), None)
    if main is None:
        return None
    auxiliary = left[start].key if main > start and left[start].key in FINITE_AUXILIARIES else None
    has_object = verb + 1 < len(right) and opens_phrase(right[verb + 1])
    is_subject_asked = start > 0 and draft.wordings[0][0].is_gap
    shares = auxiliary and follows(auxiliary)(right[verb]) and right[verb].key not in FINITE_AUXILIARIES
    if shares and is_subject_asked and auxiliary in BE:
        shares = not has_object and key_at(right, verb + 1) == "by"
    if shares or not is_subject_asked:
        shared = left[:main] if auxiliary or not start else left[:start]
        shared = left[:start] if start and right[verb].key in FINITE_AUXILIARIES - {"have", "do"} else shared
    else:
        shared = left[:start]
    if (
        main == len(left) - 1
        and has_object
        and not verb_score(left, main) < 0
        and verb_of(left[main]) != "bear"
    ):
        left = [*left, *right[verb + 1 :]]
    return [left, [*shared, *right]]


def _core(words: Words):
    from .openings import Core

    return Core(words, [], True)


def _opening(words: Words) -> int:
    at = int(words[0].key in LINKS)
    return at + read_asked(words[at:]).length if key_at(words, at) in ASKING else 0


def _nouns_joined(left: Words, right: Words) -> list[Words] | None:
    if set(_RECIPROCAL).intersection(keys([*left, *right])):
        return None
    end = int(right[0].key in LINKS) + (key_at(right, int(right[0].key in LINKS)) == "the")
    if not left[-1].is_name or key_at(right, end) != "":
        return None
    items, start = [], len(left)
    while True:
        first = start - 1 - (key_at(left, start - 2) == "the")
        first -= right[0].key in LINKS and key_at(left, first - 1) in LINKS
        items.insert(0, left[first:start])
        if key_at(left, first - 1) != "," or key_at(left, first - 2) != "":
            break
        start = first - 1
    before, after = left[:first], right[end + 1 :]
    before = before[:-1] if key_at(before, len(before) - 1) == "both" else before
    if not before or before[-1].key in FINITE_AUXILIARIES - DO or (after and after[0].key == "'s"):
        return None
    if before[-1].key in DO:
        # "When did A and B meet?" is about the two together.
        if len(after) < 2 and key_at(before, 0) not in ("what", "which", "who"):
            return None
        before = [*before[:-1], *plain("does" if before[-1].key == "do" else before[-1].key)]
    return [[*before, *item, *after] for item in [*items, right[: end + 1]]]


class Bridge(NamedTuple):
    """
    Attributes:
        description: The phrase that names a thing by a fact: "the founder of X".
        inner: The question that finds that thing: "Who is the founder of X?".
        around: The question's text before the description, and after it.
    """

    description: str
    inner: str
    around: tuple[str, str]

    def outer(self, name: str) -> str:
        """The question with a name in the description's place."""
        return name.join(self.around)


def bridge(text: str, reader: QuestionReader) -> Bridge | None:
    if not isinstance(text, str) or not _DESCRIBES.search(text):
        return None
    core = reader.core(text)
    words = core.words
    for start in range(len(words)):
        found = _possessed(words, start) or _described(words, start)
        if found is None:
            continue
        end, inner = found
        outer = [*words[:start], _PLACEHOLDER, *words[end:]]
        if not _is_only_identity(outer) and draft_of(core._replace(words=outer)):
            mark = "." if any(word.is_gap for word in words) else "?"
            before, _, after = sentence([*outer, *core.aside], mark).partition(_PLACEHOLDER.text)
            return Bridge(written(words[start:end]), sentence(inner, "?"), (before, after))
    return None


def _is_only_identity(outer: Words) -> bool:
    """ "Who is the mayor of X?" and "Is Ada the mayor of X?" ask for the described thing itself."""
    at = outer.index(_PLACEHOLDER)
    rest = [word for word in outer[_opening(outer) :] if word is not _PLACEHOLDER]
    if (
        not BE.intersection(keys(rest))
        or key_at(outer, at - 1) in LINKS
        or outer[0].key in ("where", "when", "how")
    ):
        return False
    if outer[0].key in ASKING:
        return (
            not any(is_participle(word) or word.tag == "VBG" for word in rest) and rest[-1].key not in LINKS
        )
    return all(word.key in BE or word.is_name or word.is_gap for word in rest) or (
        at > 1 and outer[at - 1].is_name
    )


def _asking(noun: Word) -> Words:
    from ...smoothing.lexicon import lexicon

    return plain(
        "who" if lexicon().noun_types.get(noun_of(noun)) in ("person", "people", "title") else "what"
    )


def _end_of_nouns(words: Words, start: int) -> int:
    end = start
    while end < len(words) and (is_noun(words[end]) or is_adjective(words[end])):
        if (
            end > start
            and is_noun(words[end - 1])
            and not is_adjective(words[end - 1])
            and (verb_score(words, end) > 0.9 or is_participle(words[end]) or is_adjective(words[end]))
        ):
            break
        end += 1
    return end


def _possessed(words: Words, start: int) -> tuple[int, Words] | None:
    if not words[start].is_name or key_at(words, start + 1) not in ("'s", "'"):
        return None
    end = _end_of_nouns(words, start + 2)
    if end == start + 2 or key_at(words, end) == "":
        return None
    noun = words[end - 1]
    return end, [*_asking(noun), *plain("are" if is_plural(noun) else "is"), *words[start:end]]


def _described(words: Words, start: int) -> tuple[int, Words] | None:
    if words[start].key != "the":
        return None
    link = _end_of_nouns(words, start + 1)
    if link == start + 1 or link + 1 >= len(words) or noun_of(words[link - 1]) in PARTITIVES:
        return None
    noun, nouns, key = words[link - 1], words[start + 1 : link], words[link].key
    name = next((at for at in range(link, len(words)) if words[at].is_name), None)
    if name is None:
        return None
    end = name + 1
    if key == "of" and all(word.key in DETERMINERS for word in words[link + 1 : name]):
        if key_at(words, end) == "'s":
            return None
        return end, [*_asking(noun), *plain("are" if is_plural(noun) else "is"), *words[start:end]]
    is_relative = key in ("that", "who", "which", "whom", "where")
    if is_relative and name == link + 1:
        # "the firm that Volvo bought"
        end = past_modifiers(words, end) + 1
        while end < len(words) and words[end - 1].key in FINITE_AUXILIARIES:
            end += 1
        end += key_at(words, end) in LINKS and (end + 1 == len(words) or not opens_phrase(words[end + 1]))
        if end > len(words):
            return None
    asked = _asking(noun) if noun.key in ("person", "one", "people") else [*plain("which"), *nouns]
    if is_relative:
        return end, [*(plain("where") if key == "where" else asked), *words[link + 1 : end]]
    if is_participle(words[link]) and words[name - 1].key == "by":
        return end, [*asked, *plain("was"), *words[link:end]]
    return None
