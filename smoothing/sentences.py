"""The one writer of a predicate as an English sentence."""

import re
from functools import cache

from ..eg import slots_of
from .lexicon import lexicon, word_set

_UNCHANGING = word_set(
    """beat become bet broadcast burst cast come cost cut forecast hit hurt let overcome put quit
    read run set shed shut split spread upset"""
)
# WordNet lists irregular forms without saying which is the participle, and spelling tells for all but these.
_PARTICIPLES = {
    "bear": "born",
    "beat": "beaten",
    "get": "got",
    "have": "had",
    "hang": "hung",
    "strike": "struck",
}
PREPOSITIONS = word_set(
    """about above across after against along amid among around as at before behind below beside between
    beyond by despite down during except for from in inside into near of off on onto out outside over per
    since than through throughout to toward towards under until up upon versus via vs with within without"""
)
ADVERB_PARTICLES = word_set("back away ahead forward home short")
"""These join a verb as "up" does, although they are never prepositions: "fall short of"."""


def write_sentence(
    relation: str,
    subject: str = "X",
    object: str = "Y",
    *,
    negated: bool = False,
    plural: bool = False,
    modal: str | None = None,
) -> str:
    """A relation in the present tense, without a full stop.

    >>> write_sentence("(use.2,use.in.2)", "Tin", "cans", negated=True)
    'Tin is not used in cans'
    """
    verb, rest = _verb_phrase(relation)
    negation = ["not"] if negated else []
    if modal:
        group = [modal, *negation, verb]
    elif verb == "be":
        group = ["are" if plural else "is", *negation]
    elif negated:
        group = ["do" if plural else "does", "not", verb]
    else:
        group = [verb if plural else third_person(verb)]
    return " ".join([subject, *group, *rest, object])


def _verb_phrase(relation: str) -> tuple[str, list[str]]:
    """The verb that takes the tense, and the words between it and the object."""
    first, second = slots_of(relation)
    head, *rest = second.words or first.words or ("be",)
    if head == "'s":
        return "have", []
    if "__" in relation:
        modifier = relation.partition("__")[0].lower().split(".")[0]
        verb, rest = _verb_phrase(relation.rpartition("__")[2])
        return lexicon().lemma(modifier, "v"), ["to", verb, *rest]
    if head == "be":
        return head, rest
    if first.words == second.words and len(first.words) > 1 and not _is_phrasal_verb(first.words):
        return "be", [*_with_article([head, *rest])]
    if first.role != "1":
        return "be", [_participle(head), *_with_article(rest)]
    if rest and _is_adjective(head):
        return "be", [head, *rest]
    return head, _with_article(rest)


def _is_phrasal_verb(words: tuple[str, ...]) -> bool:
    """Both "take over" and "mayor of" have their last word in both slots."""
    is_particle = words[-1] in ("up", "down", "out", "off", "back", "away", "around")
    as_verb, as_noun = lexicon().frequency(words[0], "v"), lexicon().frequency(words[0], "n")
    return len(words) == 2 and as_verb > 0 and (is_particle or (words[1] != "of" and as_verb > 3 * as_noun))


def _is_adjective(word: str) -> bool:
    words = lexicon()
    if word in ("more", "less") or not words.has(word.rpartition("-")[2], "v"):
        return words.frequency(word, "a") > 0 or word in ("more", "less")
    return words.has(word, "a") and words.frequency(word, "a") > 2 * words.frequency(word, "v")


def _with_article(words: list[str]) -> list[str]:
    """Put "the" before the noun in "sign agreement with"."""
    for position, word in enumerate(words[:-1]):
        if word not in PREPOSITIONS and word not in ADVERB_PARTICLES:
            is_set_phrase = word in ("part", "place", "birth", "care", "advantage", "control")
            return words if is_set_phrase else [*words[:position], "the", *words[position:]]
    return words


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{verb}s"


def _participle(verb: str) -> str:
    if verb in _PARTICIPLES or verb in _UNCHANGING:
        return _PARTICIPLES.get(verb, verb)
    if forms := _past_forms().get(verb):
        # Of "wrote" and "written", or "sang" and "sung", the participle is the one in -n, or with u.
        return max(forms, key=lambda form: (form.endswith(("en", "wn", "rn", "ne")), "u" in form, -len(form)))
    return f"{verb}d" if verb.endswith("e") else re.sub(r"(?<=[^aeiou])y$", "i", verb) + "ed"


@cache
def _past_forms() -> dict[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form, lemmas in lexicon().irregular["v"].items():
        if not form.endswith(("ing", "s")):
            for lemma in lemmas:
                forms.setdefault(lemma, []).append(form)
    return forms
