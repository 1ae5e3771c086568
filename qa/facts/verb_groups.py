"""The verb of a fact's sentence, with the tense, aspect, modal and negation that the text gave it."""

import re
from typing import Literal

from ...eg import Stance, Triple
from ...pipeline.rules import english
from ...pipeline.statements.claims import is_past
from ...pipeline.statements.inflection import past_participle, progressive, simple_past
from ...pipeline.wordforms import is_adverb
from ...smoothing.sentences import third_person

Tense = Literal["present", "past", "perfect"]
Subject = Literal["I", "singular", "plural"]

WITHOUT_A_VERB = ("apposition", "title")

_MODAL_OF: dict[Stance, str] = {
    "future": "will",
    "possible": "may",
    "conditional": "would",
    "intended": "will",
}
_MODAL = re.compile(r"\b(can|could|may|might|must|should|will|would)(?:not)?\b")
_CONTRACTED = {"won't": "will not", "can't": "can not", "n't": " not", "'ll": " will", "'ve": " have",
               "'re": " are", "'m": " am"}  # fmt: skip
_BE = {"I": ("am", "was"), "singular": ("is", "was"), "plural": ("are", "were")}
_ENDING = re.compile(r"\b(?:stop|ceas|quit)")


def verb_group(verb: str, fact: Triple, subject: Subject, negated: bool) -> list[str]:
    written = _spelled_out(fact.predicate_text)
    words, tense = written.split(), _tense(verb, fact, written)
    negation = [word for word in ("no longer", "never", "not yet") if word in written][:1] or ["not"]
    if negated and _ENDING.search(written) and not _ENDING.match(verb):
        negation, tense = ["no longer"], "present"
    negation = negation if negated else []
    if modal := _modal(fact, written):
        may_be_done = fact.stance in ("possible", "conditional") and ("have" in words or modal not in words)
        main = ["have", past_participle(verb)] if may_be_done and tense != "present" else [verb]
        return ["cannot", *main] if [modal, *negation] == ["can", "not"] else [modal, *negation, *main]
    if progressive(verb) in words and "been" in words:
        have = "had" if "had" in words else _finite("have", "present", subject)
        return [have, *negation, "been", progressive(verb)]
    if tense == "perfect":
        return [_finite("have", "present", subject), *negation, past_participle(verb)]
    if progressive(verb) in words[1:] and words[0] in ("is", "are", "am", "was", "were", "'s"):
        return [_BE[subject][tense == "past"], *negation, progressive(verb)]
    if verb == "be":
        return [_BE[subject][tense == "past"], *negation, *(["being"] if "being" in words[1:] else [])]
    if negation in (["not"], ["not yet"]):
        return [_finite("do", tense, subject), *negation, verb]
    return [*negation, _finite(verb, tense, subject)]


def _finite(verb: str, tense: Tense, subject: Subject) -> str:
    return simple_past(verb) if tense == "past" else third_person(verb) if subject == "singular" else verb


def _spelled_out(predicate: str) -> str:
    predicate = predicate.lower().replace("’", "'")
    for short, full in _CONTRACTED.items():
        predicate = predicate.replace(short, full)
    return predicate


def _modal(fact: Triple, written: str) -> str | None:
    found = _MODAL.search(written)
    if fact.stance == "fact":
        return found[1] if found and fact.negated and found[1] in english.ABILITY_MODALS else None
    is_own = found and (fact.stance in ("claimed", "question") or english.MODALS[found[1]] == fact.stance)
    return found[1] if found and is_own else _MODAL_OF.get(fact.stance)


def _tense(verb: str, fact: Triple, written: str) -> Tense:
    if fact.rule in (*WITHOUT_A_VERB, "nominalisation"):
        return "past" if fact.rule == "nominalisation" else "present"
    words = written.split() or [""]
    done = next((at for at, word in enumerate(words) if word == past_participle(verb)), 0)
    is_perfect = {"has", "have"}.intersection(words[:done]) or (done and words[0] == "'s")
    if is_perfect and not {"did", "had"}.intersection(words[:done]):
        return "perfect"
    first = words[1] if len(words) > 1 and is_adverb(words[0]) else words[0]
    is_timed_gerund = bool(fact.time) and first.endswith("ing")
    return "past" if is_past(written) or first == simple_past(verb) or is_timed_gerund else "present"
