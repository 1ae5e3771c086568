"""Turns a question's words into the statement that it asks about, with a gap for the answer."""

from typing import NamedTuple

from ...pipeline.wordforms import DETERMINERS
from ...smoothing.lexicon import word_set
from ...smoothing.sentences import third_person
from .asking import Asked, read_asked
from .gaps import adjunct_place, object_place, stranded
from .openings import Core
from .question import Asks
from .verbs import Clause, clause_at, copular, follows, is_finite, stated, uninverted, verb_score
from .words import (
    ARTICLES,
    ASKING,
    BE,
    DO,
    FINITE_AUXILIARIES,
    HAVE,
    LINKS,
    MODALS,
    THE_GAP,
    Word,
    Words,
    is_adjective,
    is_base,
    is_noun,
    is_participle,
    is_simple_past,
    key_at,
    keys,
    noun_of,
    opens_phrase,
    past_modifiers,
    plain,
    verb_of,
)  # fmt: skip

_GOING = word_set("go move travel fly flee return come head send bring take ship export emigrate relocate")
_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_ASSERTIVE = {"anyone": "someone", "anybody": "somebody", "anything": "something"}


class Draft(NamedTuple):
    """
    Attributes:
        wordings: The statement, best first.
        group: Its verb, with any auxiliaries.
        timeless: The statement without its gap, where that is a time.
        description: As in `Asked`.
    """

    asks: Asks
    wordings: list[Words]
    group: Words
    noun: str | None = None
    timeless: Words | None = None
    description: Words | None = None


def draft_of(core: Core) -> Draft | None:
    words = core.words
    if len(words) < 2:
        return None
    if any(word.is_gap for word in words):
        return _cloze(words)
    at = _question_word(words)
    if at is None:
        draft = _whether(words, core.asks)
    elif at == 0 or (at <= 2 and all(word.key in LINKS | {"according", "because"} for word in words[:at])):
        draft = _fronted(words[:at], words[at:])
    else:
        draft = _in_place(words, at)
    if draft is None or not core.aside:
        return draft
    timeless = draft.timeless and [*draft.timeless, *core.aside]
    return draft._replace(wordings=[[*words, *core.aside] for words in draft.wordings], timeless=timeless)


def _question_word(words: Words) -> int | None:
    """The first question word that opens no relative or subordinate clause."""
    places = [at for at, word in enumerate(words) if word.key in ASKING]
    for at in places:
        word, before = words[at].key, words[at - 1]
        if at == 0 or (at == 1 and before.key in LINKS):
            is_subordinate = word == "when" and len(places) > 1 and key_at(words, 1) not in FINITE_AUXILIARIES
            if not is_subordinate:
                return at
        elif words[0].key in FINITE_AUXILIARIES:
            if at + 1 == len(words):
                return at
        elif (
            word in ("what", "whom") or at + 1 == len(words) or words[at + 1].key in LINKS | {"many", "much"}
        ) or (word in ("who", "which", "whose", "how") and (
            before.key in LINKS | ARTICLES | BE or before.tag.startswith("VB")
        )):
            return at
    return None


def _cloze(words: Words) -> Draft | None:
    gaps = [at for at, word in enumerate(words) if word.is_gap]
    if len(gaps) > 1:
        return None
    at, clause, noun = gaps[0], stated(words, 0.0), None
    end = at + 1
    while end < len(words) and (is_noun(words[end]) or is_adjective(words[end])):
        if clause and words[end] is clause.group[0]:
            break
        end += 1
    if end > at + 1 and is_noun(words[end - 1]):
        noun = noun_of(words[end - 1])
    return Draft("what", [words], clause.group if clause else [], noun)


def _whether(words: Words, is_marked: bool) -> Draft | None:
    if words[0].key not in FINITE_AUXILIARIES:
        clause = stated(words) if is_marked else None
    else:
        # "Didn't it?" expects the same yes as "Did it?".
        words = [word for at, word in enumerate(words) if word.key != "ever" and (at, word.key) != (1, "n't")]
        words = [plain(_ASSERTIVE[word.key])[0] if word.key in _ASSERTIVE else word for word in words]
        clause = _inverted(words)
    return clause and Draft("whether", [clause.words], clause.group)


def _inverted(words: Words, whole: bool = False) -> Clause | None:
    clause = uninverted(words)
    if words[0].key not in BE | HAVE:
        return clause
    if clause is None and not whole and len(words) == 2 and " " in words[1].text:
        # "Is Ada Lind Swedish?" has one run of capitals.
        name, _, last = words[1].text.rpartition(" ")
        return Clause([Word(name, "")], words[:1], [Word(last, "")])
    linked = copular(words, whole) if words[0].key in BE or clause is None else None
    # In "Is Volvo a firm based in Sweden?" the participle belongs to the noun.
    is_earlier = clause and linked and len(linked.subject) < len(clause.subject)
    return (
        linked if clause is None or (is_earlier and linked and linked.rest[0].key in DETERMINERS) else clause
    )


def _in_place(words: Words, at: int) -> Draft:
    asked = read_asked(words[at:], fronted=False)
    before, after = words[:at], words[at + asked.length :]
    if before[0].key in FINITE_AUXILIARIES and (inverted := _inverted([*before, THE_GAP])):
        before = inverted.words[:-1]
    links = asked.links if asked.adverbial and before[-1].key not in LINKS else ("",)
    wordings = [[*before, *plain(link), *asked.phrase, *after] for link in links]
    clause = stated(wordings[0], 0.0)
    timeless = [*before[: len(before) - (before[-1].key in ("in", "on", "at"))], *after]
    return _draft(asked, wordings, clause.group if clause else [], timeless)


def _draft(asked: Asked, wordings: list[Words], group: Words, timeless: Words | None = None) -> Draft:
    timeless = timeless if asked.asks == "when" else None
    return Draft(asked.asks, wordings, group, asked.noun, timeless, asked.description)


def _fronted(link: Words, words: Words) -> Draft | None:
    asked = read_asked(words)
    rest = words[asked.length :]
    rest = rest[key_at(rest, 0) == "," :]
    if not rest:
        return None
    if link or asked.adverbial:
        return _adverbial(asked, link, rest)
    if _opens_with_verb(rest):
        return _as_subject(asked, rest)
    is_inverted = rest[0].key in FINITE_AUXILIARIES
    clause = _inverted(rest) if is_inverted else stated(rest, 0.0)
    is_copula = (
        (clause is not None
        and clause.group[-1].key in BE | {"not", "n't"})
        or (clause is not None and rest[0].key in BE and not follows("is")(clause.group[-1]))
    )
    if clause and (place := stranded(clause)) is not None:
        return _draft(asked, [_with(clause, place, asked.phrase)], clause.group)
    if clause and key_at(clause.subject, 0) == "there" and len(clause.subject) == 1:
        return _draft(asked, [_with(clause, 0, asked.phrase)], clause.group)
    if clause and not is_copula and not (rest[0].key in HAVE and len(clause.group) == 1):
        place = object_place(clause)
        is_circumstance = asked.asks == "when" or asked.noun in ("age", "way")
        if place is not None and not is_circumstance:
            return _draft(asked, [_with(clause, place, asked.phrase)], clause.group)
        if asked.links and (is_circumstance or rest[0].key not in BE or _is_bare_passive(clause)):
            return _as_adjunct(asked, clause, asked.links)
        if rest[0].key not in BE:
            return _draft(asked, [_with(clause, adjunct_place(clause), asked.phrase)], clause.group)
    if rest[0].key in BE:
        return _equation(asked, rest)
    if clause and not is_inverted:
        return _draft(asked, [_with(clause, 0, asked.phrase)], clause.group)
    return _as_subject(asked, rest) if is_finite(rest[0]) or is_participle(rest[0]) else None


def _is_bare_passive(clause: Clause) -> bool:
    return not clause.rest or clause.subject[-1].is_name


def _opens_with_verb(words: Words) -> bool:
    """Whether what follows the asking phrase has no subject of its own."""
    at = past_modifiers(words, 0)
    if at >= len(words):
        return False
    first = words[at]
    if first.key not in FINITE_AUXILIARIES:
        is_verb = is_finite(first) or is_participle(first)
        return is_verb and (not is_noun(first) or verb_score(words, at) > 0.9 or not stated(words, 1.3))
    verb = past_modifiers(words, at + 1)
    if at > 0 or verb >= len(words):
        return True
    word = words[verb]
    if first.key in BE | HAVE and (
        word.key in LINKS or (is_adjective(word) and key_at(words, verb + 1) in LINKS | {None})
    ):
        return True
    if not follows(first.key)(word) or (first.key in DO and verb == 1):
        return False
    rival = uninverted(words) if is_noun(word) or word.tag == "JJ" else None
    return rival is None or verb_score(words, verb) > (1.2 if first.key in MODALS | DO else 0.9)


def _as_subject(asked: Asked, rest: Words) -> Draft:
    verb = min(past_modifiers(rest, 0), len(rest) - 1)
    word = rest[verb]
    if (
        asked.plural
        and (word.key in _SINGULAR or (is_base(word) and not is_simple_past(word)))
        and word.key not in MODALS
    ):
        # Each answer is one of them.
        rest = [*rest[:verb], *plain(_SINGULAR.get(word.key) or third_person(word.key)), *rest[verb + 1 :]]
    group = rest[: verb + 1] if word.key in DO else clause_at(rest, verb, []).group
    return _draft(asked, [[*asked.phrase, *rest]], group)


def _equation(asked: Asked, words: Words) -> Draft:
    """ "Who is the mayor?", "What colour is the car?", "Who is Ada Lind?"."""
    end = past_modifiers(words, 1)
    end = 1 if end < len(words) and is_adjective(words[end]) else end
    verb, other = words[:end], words[end:]
    before, after = [*asked.phrase, *verb, *other], [*other, *verb, *asked.phrase]
    if not other or not (opens_phrase(other[0]) or is_noun(other[-1]) or other[-1].is_name):
        return _draft(asked, [before], verb)
    if len(other) == 1 or (asked.asks in ("amount", "when") and other[0].key == "the"):
        linked = [
            [*other, *verb, *plain(link), *asked.phrase] for link in asked.links if asked.asks == "when"
        ]
        return _draft(asked, [*linked, after] if other[0].key or not asked.noun else [after, before], verb)
    return _draft(asked, [before, after] if opens_phrase(other[0]) else [before], verb)


def _adverbial(asked: Asked, link: Words, rest: Words) -> Draft | None:
    clause = _inverted(rest, whole=True) if rest[0].key in FINITE_AUXILIARIES else stated(rest, 0.0)
    if clause is None:
        return None
    if link:
        return _as_adjunct(asked, clause, (" ".join(keys(link)),))
    if asked.asks in ("where", "when", "amount") and (place := stranded(clause)) is not None:
        return _draft(asked, [_with(clause, place, asked.phrase)], clause.group)
    links, verb = asked.links, clause.group[-1]
    if (
        asked.asks == "where"
        and verb_of(verb) in _GOING
        and not {"to", "place", "part"} & set(keys(clause.rest))
    ):
        links = ("to", "in")
    elif asked.asks in ("amount", "how") and (
        (verb.key in BE and not adjunct_place(clause)) or verb.key in ("take", "last", "feel")
    ):
        links = ("",)
    return _as_adjunct(asked, clause, links)


def _as_adjunct(asked: Asked, clause: Clause, links: tuple[str, ...]) -> Draft:
    place = adjunct_place(clause)
    wordings = [_with(clause, place, [*plain(link), *asked.phrase]) for link in links]
    is_at_that_time = links[0] in ("in", "on", "at", "during", "")
    return _draft(asked, wordings, clause.group, clause.words if is_at_that_time else None)


def _with(clause: Clause, place: int, phrase: Words) -> Words:
    return [*clause.subject, *clause.group, *clause.rest[:place], *phrase, *clause.rest[place:]]
