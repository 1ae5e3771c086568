"""The one writer of a predicate as a sentence."""

import re
from functools import cache, lru_cache

from ..eg import slots_of
from ..eg.predicate import NEGATION
from .chinese_sentences import write_chinese
from .languages import has_han
from .lexicon import lexicon, word_set

_UNCHANGING = word_set(
    """beat become bet broadcast burst cast come cost cut forecast hit hurt let overcome put quit
    read rid run set shed shut split spread upset"""
)
# WordNet lists irregular forms without saying which is the participle, and spelling tells for all but these.
_PARTICIPLES = {
    "bear": "born",
    "beat": "beaten",
    "get": "got",
    "have": "had",
    "hang": "hung",
    "resell": "resold",
    "strike": "struck",
}
PREPOSITIONS = word_set(
    """about above across after against along amid among around as at before behind below beside between
    beyond by despite down during except for from in inside into near of off on onto out outside over per
    since than through throughout to toward towards under until up upon versus via vs with within without"""
)
ADVERB_PARTICLES = word_set("back away ahead forward home short")
"""These join a verb as "up" does, although they are never prepositions: "fall short of"."""
_SURE_PARTICLES = word_set("up down out off back away around aside apart together forward ahead")
_AS_ADJECTIVES = {
    ("close", "to"), ("open", "to"), ("open", "for"), ("subject", "to"), ("present", "in"), ("present", "at"),
    ("exempt", "from"), ("clear", "of"), ("content", "with"), ("fit", "for"),
}  # fmt: skip
_WITHOUT_ARTICLE = word_set(
    """access action advantage advice aid aim assistance asylum attention birth business care cash charge
    concern confidence contact content control cooperation credit criticism damage data doubt earning
    emphasis entry equipment evidence experience exposure faith fire food funding harm help home importance
    information interest justice light love money news note oil part peace people permission place power
    praise pressure production progress protection rain refuge relief research respect responsibility rise
    sex sight support time touch trade travel tribute trouble violence war water work"""
)
_ONE_OF_A_KIND = word_set(
    "alarm capital door foundation groundwork lead number race stage total way world election nomination"
)
_ONE_OF_MANY = word_set(
    """ally analyst case citizen critic example fan fellow form fraction friend graduate group guest kind
    matter member native neighbor neighbour official opponent partner product professor proponent resident
    rival senator sign source subsidiary supporter symptom type unit victim"""
)


def write_sentence(
    relation: str,
    subject: str = "X",
    object: str = "Y",
    *,
    negated: bool = False,
    plural: bool = False,
    modal: str | None = None,
    past: bool = False,
) -> str:
    """A relation in the present tense, without a full stop. The `past` is "was", or else the perfect.

    >>> write_sentence("(use.2,use.in.2)", "Tin", "cans", negated=True)
    'Tin is not used in cans'
    """
    negated = negated != relation.startswith(NEGATION)
    if has_han(relation):
        return write_chinese(relation, subject, object, negated, modal, past)
    verb, rest = verb_phrase(relation.removeprefix(NEGATION))
    negation = ["not"] if negated else []
    if modal:
        group = [modal, *negation, verb]
    elif verb == "be":
        group = [("were" if plural else "was") if past else "are" if plural else "is", *negation]
    elif past:
        group = ["have" if plural else "has", *negation, participle(verb)]
    elif negation:
        group = ["do" if plural else "does", "not", verb]
    else:
        group = [verb if plural else third_person(verb)]
    return " ".join([subject, *group, *rest, object])


@lru_cache(maxsize=1 << 16)
def verb_phrase(relation: str) -> tuple[str, list[str]]:
    """The verb that takes the tense, and the words between it and the object."""
    first, second = slots_of(relation)
    head, *rest = second.words or first.words or ("be",)
    if head in ("'s", "'") and "__" not in relation:
        return "have", []
    if "__" in relation:
        modifier = relation.partition("__")[0].lower().split(".")[0]
        verb, rest = verb_phrase(relation.rpartition("__")[2])
        return lexicon().lemma(modifier, "v"), ["to", verb, *rest]
    if head == "be":
        return head, _with_article(rest)
    if head in PREPOSITIONS and not lexicon().has(head, "v"):
        # The published parser writes "the arena in Oslo" as (in.1,in.2).
        return "be", [head, *rest]
    if first.words == second.words and len(first.words) > 1 and not _is_phrasal_verb(first.words):
        return "be", _with_article([head, *rest], is_role=True)
    if first.role != "1":
        return "be", [participle(head), *_with_article(rest)]
    if (head, *rest) in _AS_ADJECTIVES or (rest and rest[0] not in _SURE_PARTICLES and _is_adjective(head)):
        return "be", [head, *rest]
    return head, _with_article(rest)


def _is_phrasal_verb(words: tuple[str, ...]) -> bool:
    """Both "take over" and "mayor of" have their last word in both slots."""
    as_verb, as_noun = lexicon().frequency(words[0], "v"), lexicon().frequency(words[0], "n")
    if len(words) != 2 or not as_verb or words[1] == "of":
        return False
    return words[1] in _SURE_PARTICLES or words[1] == "over" or as_verb > 3 * as_noun


def _is_adjective(word: str) -> bool:
    words = lexicon()
    if word in ("more", "less") or not words.has(word.rpartition("-")[2], "v"):
        return words.frequency(word, "a") > 0 or word in ("more", "less")
    as_other = max(2 * words.frequency(word, "v"), words.frequency(word, "n") // 10)
    return words.has(word, "a") and words.frequency(word, "a") > as_other


def _with_article(words: list[str], is_role: bool = False) -> list[str]:
    """Give the noun in "sign agreement with" its article."""
    is_small = [word in PREPOSITIONS or word in ADVERB_PARTICLES or word in _SURE_PARTICLES for word in words]
    if all(is_small[:-1]):
        return words
    start = is_small.index(False)
    end = next((at for at in range(start + 1, len(words)) if is_small[at]), len(words) - 1)
    article = _article(words[start], words[end - 1], words[end], is_role)
    return [*words[:start], *article, *words[start:end], *_with_article(words[end:])]


def _article(first: str, noun: str, preposition: str, is_role: bool) -> list[str]:
    words = lexicon()
    as_noun = words.frequency(noun, "n")
    is_other_word = max(words.frequency(noun, "a"), words.frequency(noun, "r")) > 2 * as_noun
    if (is_other_word and not (is_role and as_noun)) or noun in ("part", "one", "because", "due"):
        return []
    if noun in _WITHOUT_ARTICLE:
        is_set_phrase = noun in ("advantage", "care", "charge", "control", "note", "sight")
        return ["the"] if preposition == "of" and not is_set_phrase else []
    if noun in _ONE_OF_A_KIND or (preposition == "of" and noun not in _ONE_OF_MANY):
        return ["the"]
    return [indefinite_article(first)]


def indefinite_article(word: str) -> str:
    return "an" if re.match(r"[aio]|e(?!u)|u(?!ni|s[ea]|ti)|hour|heir|hono", word) else "a"


def third_person(verb: str) -> str:
    if verb == "have":
        return "has"
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else f"{verb}s"


def participle(verb: str) -> str:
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
