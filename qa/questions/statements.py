"""Turns a question's words into the statement that it asks about, with a gap for the answer."""

from ...smoothing.lexicon import lexicon
from .asking import read_asked
from .draft import Draft
from .fronted import draft_with, fronted
from .openings import Core
from .verbs import inverted, stated
from .words import (
    ARTICLES,
    ASKING,
    BE,
    FINITE_AUXILIARIES,
    LINKS,
    THE_GAP,
    Words,
    is_adjective,
    is_noun,
    is_plural,
    key_at,
    noun_of,
    plain,
)

_ASSERTIVE = {"any": "some", "anyone": "someone", "anybody": "somebody", "anything": "something"}


def draft_of(core: Core) -> Draft | None:
    words = core.words
    if len(words) < 2:
        return None
    if any(word.is_gap for word in words):
        return _cloze(words)
    at = _question_word(words)
    if at is None:
        draft = _whether(words, core.asks)
    elif at <= 2 and all(word.key in LINKS | {"according", "because"} for word in words[:at]):
        draft = fronted(words[:at], words[at:])
    else:
        draft = _in_place(words, at)
    if draft is None or not core.aside:
        return draft
    timeless = draft.timeless and [*draft.timeless, *core.aside]
    return draft._replace(wordings=[[*words, *core.aside] for words in draft.wordings], timeless=timeless)


def _question_word(words: Words) -> int | None:
    """The first question word that opens no relative or subordinate clause."""
    places = [at for at, word in enumerate(words) if word.key in ASKING]
    if len(places) > 1 and words[0].key == "when" and words[1].key not in FINITE_AUXILIARIES:
        places = places[1:]
    return next((at for at in places if _asks(words, at)), None)


def _asks(words: Words, at: int) -> bool:
    word, before, after = words[at].key, words[at - 1], key_at(words, at + 1)
    if at == 0 or (at == 1 and before.key in LINKS) or after is None:
        return True
    if words[0].key in FINITE_AUXILIARIES:
        return False
    is_governed = before.key in LINKS | ARTICLES | BE or before.tag.startswith("VB")
    is_nominal = word in ("who", "whom", "which", "whose", "how")
    return word == "what" or after in LINKS | {"many", "much"} or (is_nominal and is_governed)


def _cloze(words: Words) -> Draft | None:
    gaps = [at for at, word in enumerate(words) if word.is_gap]
    if len(gaps) > 1:
        return None
    at, clause = gaps[0], stated(words, 0.0)
    group = clause.group if clause else []
    end = at + 1
    while end < len(words) and (is_noun(words[end]) or is_adjective(words[end])) and words[end] not in group:
        end += 1
    nouns = [word for word in words[at + 1 : end] if is_noun(word) and word.key != "old"]
    noun = noun_of(nouns[-1]) if nouns else None
    if key_at(words, at - 1) == "year":
        return Draft("when", [words], group, "year", [*words[: max(at - 3, 0)], *words[at + 1 :]] or None)
    is_counted = noun is not None and is_plural(nouns[-1]) and lexicon().noun_types.get(noun) == "time"
    return Draft("amount" if is_counted else "what", [words], group, noun, modifies=is_counted)


def _whether(words: Words, is_marked: bool) -> Draft | None:
    if words[0].key not in FINITE_AUXILIARIES:
        clause = stated(words, 0.0) if is_marked else None
    else:
        # "Didn't it?" expects the same yes as "Did it?".
        kept = [word for at, word in enumerate(words) if word.key != "ever" and (at, word.key) != (1, "n't")]
        clause = inverted(
            [plain(_ASSERTIVE[word.key])[0] if word.key in _ASSERTIVE else word for word in kept]
        )
    return clause and Draft("whether", [clause.words], clause.group)


def _in_place(words: Words, at: int) -> Draft:
    asked = read_asked(words[at:], fronted=False)
    before, after = words[:at], words[at + asked.length :]
    if before[0].key in FINITE_AUXILIARIES and (clause := inverted([*before, THE_GAP])):
        before = [word for word in clause.words if not word.is_gap]
    is_bare = before[-1].key not in LINKS and (
        asked.adverbial or (asked.asks == "when" and before[-1].key not in BE)
    )
    wordings = [
        [*before, *plain(link), *asked.phrase, *after] for link in (asked.links if is_bare else ("",))
    ]
    clause = stated(wordings[0], 0.0)
    is_at_that_time = is_bare or before[-1].key in ("in", "on", "at")
    timeless = [*(before if is_bare else before[:-1]), *after] if is_at_that_time else None
    return draft_with(asked, wordings, clause.group if clause else [], timeless)
