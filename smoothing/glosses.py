"""The English relations that a dictionary gives for a Chinese one."""

from collections.abc import Callable, Iterator

from ..eg import Slot, relation_name, slots_of
from .chinese_sentences import Wording, wording_of
from .dictionary import noun_glosses, verb_glosses
from .lexicon import lexicon, word_set
from .opposites import shape_of
from .sentences import ADVERB_PARTICLES, PREPOSITIONS

_PREPOSITIONS = {
    "": ("", "to", "in", "at", "with", "on", "for", "from"),
    "与": ("with", "", "to", "against"),
    "在": ("in", "at", "from", "of", "on"),
    "向": ("to", "from", "at"),
    "对": ("", "to", "on", "against", "with"),
    "给": ("to", "for"),
    "从": ("from", ""),
    "自": ("from",),
    "为": ("for", "as"),
    "到": ("to", "in", "at", ""),
    "至": ("to",),
    "往": ("to", "for"),
    "入": ("into", ""),
    "成": ("into", "as"),
    "因": ("of", "for", "from"),
    "比": ("",),
}
"""What a coverb may be in English. An empty one is the direct object."""
_FAVOUR_OF_THE_FIRST, _FAVOUR_OF_A_PREPOSITION = 5, 40
"""Another is chosen only if the verb has it so many times as often. "Buy" is no translation of 从Y购买."""
COPULAS = {
    "(是.1,是.2)": {"(be.1,be.2)": 1.0},
    "(在.1,在.2)": {"(be.1,be.in.2)": 0.7, "(be.1,be.at.2)": 0.3},
}
"""A dictionary describes these in place of translating them, and an encoder finds no meaning in them."""
_LIGHT_VERBS = word_set(
    "进行 举行 作出 做出 表示 给予 予以 加以 提起 提出 展开 开展 发起 发动 实施 实行 达成"
)
_EMPTY_VERBS = word_set("be have do make take give get go come put keep bring become set")
_PARTICLES = ADVERB_PARTICLES | word_set("up down out off over around")
_OF_A_PART = 0.5
"""What the gloss of a part of an unknown word weighs, and the verb alone of a long gloss."""
_FALL_BY_RANK = 0.3


def glossed(relation: str, frequency: Callable[[str], int]) -> dict[str, float]:
    """Each with a weight of at most 1. `frequency` is that of an English relation."""
    wording = wording_of(relation)
    found: dict[str, float] = {}
    for glosses, trust in _glosses(wording):
        for rank, gloss in enumerate(glosses):
            words, weight = gloss.split(), trust / (1 + _FALL_BY_RANK * rank)
            english = _likeliest(words, wording, frequency)
            if english is None and not wording.noun and words[0] not in _EMPTY_VERBS:
                english, weight = _likeliest(words[:1], wording, frequency), weight * _OF_A_PART
            if english:
                found[english] = max(found.get(english, 0), weight)
    return found


def has_its_roles(english: str, relation: str, frequency: Callable[[str], int]) -> bool:
    """Whether a near English relation takes the same two things. An encoder puts "buy from" near 购买."""
    wording, shape = wording_of(relation), shape_of(english)
    first, second = slots_of(english)
    is_role = first.words == second.words and second.words[-1] == "of"
    if is_role or wording.is_role:
        return is_role == wording.is_role
    preposition = second.words[-1] if second.words[-1] in PREPOSITIONS - _PARTICLES else ""
    if (shape.role == "2") != wording.is_passive or second.role != "2":
        return False
    if wording.coverb and preposition:
        return preposition in _PREPOSITIONS.get(wording.coverb, ())[:2]
    words = list(second.words[: -1 if preposition else None])
    return bool(words) and _likeliest(words, wording, frequency) == english


def _glosses(wording: Wording) -> Iterator[tuple[list[str], float]]:
    head, noun, coverb, _, is_role = wording
    if is_role:
        yield next(filter(None, (noun_glosses(head[at:]) for at in range(len(head)))), []), 1
    elif whole := verb_glosses(head + noun + coverb) or verb_glosses(head + noun):
        yield whole, 1
    elif noun and head in _LIGHT_VERBS and verb_glosses(noun):
        yield verb_glosses(noun), 1
    elif noun:
        yield [f"{verb} {thing}" for verb in verb_glosses(head)[:2] for thing in noun_glosses(noun)[:3]], 1
    else:
        # A compound's verb follows its manner (高薪聘请), or comes before its result (挖掘出).
        for length in range(len(head) - 1, 0, -1):
            if parts := [each for part in (head[:length], head[-length:]) if (each := verb_glosses(part))]:
                yield from ((each, _OF_A_PART) for each in parts)
                return


def _likeliest(words: list[str], wording: Wording, frequency: Callable[[str], int]) -> str | None:
    if wording.is_role:
        return relation_name(Slot((*words, "of"), "1"), Slot((*words, "of"), "2"))
    is_passive = wording.is_passive
    if words[0] == "be" and len(words) > 1:
        verb = lexicon().lemma(words[1], "v") if words[1] != "born" else "bear"
        words, is_passive = [verb, *words[2:]], is_passive or verb != words[1]
    is_whole = len(words) > 1 and words[-1] in PREPOSITIONS - _PARTICLES
    endings = ("",) if is_whole else _PREPOSITIONS.get(wording.coverb, ("",))
    if is_whole and words[-1] == "at":
        words, endings = words[:-1], ("at", "in")
    verb = tuple(words[: 2 if words[1:2] and words[1] in _PARTICLES else 1])
    names = [
        relation_name(Slot(verb, "2" if is_passive else "1"), Slot((*words, *ending.split()), "2"))
        for ending in endings
        if ending or len(words) > len(verb) or not is_passive
    ]
    counts = [frequency(name) for name in names]
    if counts:
        counts[0] *= _FAVOUR_OF_A_PREPOSITION if endings[0] and "" in endings else _FAVOUR_OF_THE_FIRST
    if any(counts):
        return names[counts.index(max(counts))]
    # The graph has never seen it, but WordNet may know a plain verb.
    return names[0] if names and len(words) == 1 else None
