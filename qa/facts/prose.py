"""Writes a stored fact as a sentence that stands on its own."""

import re
from itertools import pairwise
from typing import Literal

from ...eg import Stance, Triple
from ...pipeline.rules import english
from ...pipeline.statements.claims import is_past
from ...pipeline.statements.inflection import past_participle, progressive, simple_past
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, NUMBER_WORDS
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, indefinite_article, third_person, verb_phrase

Tense = Literal["present", "past", "perfect"]

_MODAL_OF: dict[Stance, str] = {
    "future": "will",
    "possible": "may",
    "conditional": "would",
    "intended": "will",
}
_FRAME_OF: dict[Stance, str] = {
    "claimed": "it is claimed that ",
    "question": "it is asked whether ",
    "intended": "it is intended that ",
}
_MODAL = re.compile(r"\b(can|could|may|might|must|should|will|would)(?:not|n't)?\b")
_CONTRACTED = {
    "won't": "will not",
    "can't": "can not",
    "n't": " not",
    "'ll": " will",
    "'ve": " have",
    "'re": " are",
    "'m": " am",
}
_PRONOUN_FORMS = [("I", "me"), ("he", "him"), ("she", "her"), ("we", "us"), ("they", "them")]
_AS_SUBJECT = {direct: subject for subject, direct in _PRONOUN_FORMS} | {
    "my": "I",
    "his": "he",
    "our": "we",
    "their": "they",
    "its": "it",
    "your": "you",
}
_AS_OBJECT = {subject.lower(): direct for subject, direct in _PRONOUN_FORMS}
_PLURALS = word_set("we they you people police both many several few these those others some most all")
_WITHOUT_A_VERB = ("apposition", "title")


def write_fact(fact: Triple) -> str:
    """The fact in its own tense, with its polarity, time, stance and speaker, and names for its pronouns."""
    written = _spelled_out(fact.predicate_text)
    subject = _phrase(fact.subject, fact.subject_text, fact.subject_named, fact.sentence)
    direct = _phrase(fact.object, fact.object_text, fact.object_named, fact.sentence)
    subject, direct = _AS_SUBJECT.get(subject.lower(), subject), _AS_OBJECT.get(direct.lower(), direct)
    verb, rest = _predicate(fact, written)
    if verb == "be" and fact.object_key and not fact.object_named and not set(rest) & PREPOSITIONS:
        rest, direct = [], _as_role(rest, direct, _is_plural(fact, subject))
    says_no_itself = any(map(_is_negative, (subject, direct, " ".join(rest))))
    modal = _modal(fact, written)
    group = _verb_group(verb, fact, written, modal, subject, fact.negated and not says_no_itself)
    is_plain_duty = fact.stance == "intended" and modal in ("should", "must")
    text = ("" if is_plain_duty else _FRAME_OF.get(fact.stance, "")) + " ".join(
        [subject, *group, *rest, direct]
    )
    text = " ".join(text.split()).rstrip(",;: ")
    if (
        fact.time
        and fact.time.lower() not in text.lower()
        and not (fact.object_type == "time" and direct in fact.time)
    ):
        time = _lowered(fact.time, fact.sentence)
        text = f"{text} {time}" if fact.object_key else f"{time}, {text}"
    if fact.speaker:
        text = f"{text.rstrip('.') if not fact.object_key else text}, according to {_speaker(fact)}"
    text = text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _spelled_out(predicate: str) -> str:
    predicate = predicate.lower().replace("’", "'")
    for short, full in _CONTRACTED.items():
        predicate = predicate.replace(short, full)
    return predicate.strip()


def _phrase(name: str, text: str, named: bool, sentence: str) -> str:
    """A name in full, and anything else as it is written."""
    if named:
        has_article = re.search(rf"\b[Tt]he {re.escape(name)}(?![\w-]| [A-Z])", text) and text.endswith(name)
        is_place_with_article = re.fullmatch(r"U\.?[SKN]\.?|EU|United \w+s|United Kingdom", name)
        return f"the {name}" if has_article or is_place_with_article else name
    if (
        text.lower() in english.PRONOUNS.keys() | english.RELATIVE_PRONOUNS
        and name.lower() not in FUNCTION_WORDS | {"i", text.lower()}
    ):
        return f"the {name}"
    text = _lowered(_with_paired_marks(text or name), sentence)
    return re.sub(r"^(?:even|also|only just|not only) ", "", text)


def _with_paired_marks(text: str) -> str:
    """A phrase may begin or end inside a quotation or a bracket."""
    if text.count("“") != text.count("”") or text.count('"') % 2:
        text = re.sub('[“”"]', "", text)
    return text + ")" * (text.count("(") - text.count(")"))


def _lowered(text: str, sentence: str) -> str:
    """Without the capital that a phrase has from opening a sentence."""
    first, _, rest = text.partition(" ")
    word, words = first.lower(), lexicon()
    opens = sentence.lstrip("“\"'‘").startswith(text) and not rest[:1].isupper()
    is_common = (
        words.is_common_word(word)
        and word not in words.name_types
        and word not in english.TIME_WORDS - {"yesterday", "today"}
    )
    is_lowered = first.istitle() and word != "i" and (word in FUNCTION_WORDS or (opens and is_common))
    return word + text[len(first) :] if is_lowered else text


def _predicate(fact: Triple, written: str) -> tuple[str, list[str]]:
    """The verb, and the words between it and the object: the sentence's own, where they are the relation's."""
    verb, rest = verb_phrase(fact.relation)
    words = fact.predicate_text.replace("’", "'").split()
    at = _place_of(verb, written.split())
    if at is None or len(words) != len(written.split()) or fact.rule in _WITHOUT_A_VERB or len(rest) < 2:
        return verb, rest
    own = [word for word in words[at + 1 :] if word.lower() not in english.NEGATIVE_ADVERBS]
    stems = {lexicon().lemma(word.lower(), "n") for word in own} | set(own)
    is_same = own[-1:] == rest[-1:] and stems >= set(rest) - DETERMINERS
    return verb, own if is_same else rest


def _place_of(verb: str, words: list[str]) -> int | None:
    return next(
        (at for at, word in enumerate(words) if word == verb or verb in lexicon().lemmas(word, "v")), None
    )


def _as_role(adjectives: list[str], role: str, plural: bool) -> str:
    """A title has no article: "Senator Ada Lind"."""
    words = role.split()
    words = [word for word in adjectives if word not in role.lower() and word not in DETERMINERS] + words
    words = [english.FULL_TITLES.get(word.lower().rstrip("."), word) for word in words]
    first, head = words[0].lower(), _head(" ".join(words))
    is_determined = (
        first in FUNCTION_WORDS | NUMBER_WORDS | english.VAGUE
        or not first[0].isalpha()
        or re.search("['’]s", role)
    )
    is_count_noun = head in english.TITLES or lexicon().noun_types.get(head) in ("person", "title")
    if is_determined or plural or not is_count_noun:
        return " ".join(words)
    words = [word.lower() if word.lower() == head and word.istitle() else word for word in words]
    return " ".join(
        ["the" if "of" in words and head in english.TITLES else indefinite_article(first), *words]
    )


def _head(phrase: str) -> str:
    words = re.findall(r"[\w'’-]+", phrase.partition(",")[0].lower()) or [""]
    ends = PREPOSITIONS | english.RELATIVE_PRONOUNS | {"like", "such"}
    return next(
        (before for before, word in pairwise(words) if word in ends and before not in ("more", "less")),
        words[-1],
    )


def _is_negative(phrase: str) -> bool:
    return bool(re.match(r"(?:no|none|nobody|nothing|neither|not|zero)\b(?![.-])", phrase))


def _is_plural(fact: Triple, subject: str) -> bool:
    if fact.subject_named:
        last = subject.rpartition(" ")[2].lower()
        is_group = fact.subject_type == "people" or re.search(r"^(?:are|were|have)\b", fact.predicate_text)
        return bool(is_group) and last.endswith("s") and fact.subject_type not in ("person", "location")
    words = re.findall(r"[\w-]+", subject.lower())
    key = fact.subject_key.rpartition(" ")[2]
    heads = [word for word in words if key in lexicon().lemmas(word, "n") or word in (key, f"{key}s")]
    head = heads[0] if heads else _head(subject)
    if words[:2] in (["one", "of"], ["each", "of"]):
        return False
    is_inflected = head != key if heads else lexicon().lemma(head, "n") != head and head not in FUNCTION_WORDS
    return head in _PLURALS or is_inflected or (head.endswith("s") and _singulars(head))


def _singulars(noun: str) -> bool:
    """Whether a noun that WordNet lists as it is, such as "talks", is also a plural."""
    return not noun.endswith(("ss", "ics", "news")) and noun[:-1] in lexicon().lemmas(noun, "n")


def _modal(fact: Triple, written: str) -> str | None:
    found = _MODAL.search(written)
    if fact.stance == "fact":
        return found[1] if found and fact.negated and found[1] in ("can", "could") else None
    is_own = found and (fact.stance in ("claimed", "question") or english.MODALS[found[1]] == fact.stance)
    return found[1] if found and is_own else _MODAL_OF.get(fact.stance)


def _tense(fact: Triple, written: str) -> Tense:
    words = written.split()
    if fact.rule == "nominalisation":
        return "past"
    if fact.rule in _WITHOUT_A_VERB:
        return "present"
    if (
        {"has", "have"}.intersection(words[:-1])
        and is_past(written)
        and not {"did", "had"}.intersection(words[:1])
    ):
        return "perfect"
    is_timed_gerund = bool(fact.time and words) and words[0].endswith("ing")
    return "past" if is_past(written) or is_timed_gerund else "present"


def _verb_group(
    verb: str, fact: Triple, written: str, modal: str | None, subject: str, negated: bool
) -> list[str]:
    words, tense, plural = written.split(), _tense(fact, written), _is_plural(fact, subject)
    negation = (
        [next((word for word in ("no longer", "never", "not yet") if word in written), "not")]
        if negated
        else []
    )
    if negated and re.search(r"\b(?:stop|ceas|quit)", written) and verb not in ("stop", "cease", "quit"):
        negation, tense = ["no longer"], "present"
    if modal:
        is_done = (
            tense != "present"
            and fact.stance in ("possible", "conditional")
            and ("have" in words or modal not in words)
        )
        group = [
            modal,
            *negation,
            *(["have", past_participle(verb)] if is_done else [verb]),
        ]
        return ["cannot", *group[2:]] if group[:2] == ["can", "not"] else group
    if tense == "perfect":
        return [
            "have" if plural or subject == "I" else "has",
            *negation,
            past_participle(verb),
        ]
    be = (
        ("were" if plural else "was")
        if tense == "past"
        else "am"
        if subject == "I"
        else "are"
        if plural
        else "is"
    )
    if verb == "be":
        return [be, *negation, *(["being"] if "being" in words[1:] else [])]
    if progressive(verb) in words[1:] and words[0] in ("is", "are", "am", "was", "were", "'s"):
        return [be, *negation, progressive(verb)]
    is_bare = plural or subject == "I"
    if negation in (["not"], ["not yet"]):
        return ["did" if tense == "past" else "do" if is_bare else "does", *negation, verb]
    return [*negation, simple_past(verb) if tense == "past" else verb if is_bare else third_person(verb)]


def _speaker(fact: Triple) -> str:
    """A common noun is stored as its lemma, and the sentence has its number and its article."""
    speaker = fact.speaker or ""
    found = re.search(
        rf"(?i)\b(?:(the|an?) )?((?:[\w.-]+ ){{0,2}}?)({re.escape(speaker)}(?:e?s)?)\b", fact.sentence
    )
    if speaker.rpartition(" ")[2][:1].isupper():
        return f"the {speaker}" if found and (found[1] or "").lower() == "the" and not found[2] else speaker
    if found and found[3].lower() != speaker.lower():
        return speaker + found[3][len(speaker) :]
    if speaker in _PLURALS or speaker in FUNCTION_WORDS:
        return _AS_OBJECT.get(speaker, speaker)
    is_indefinite = found and (found[1] or "").lower() in ("a", "an")
    return f"{indefinite_article(speaker.lower()) if is_indefinite else 'the'} {speaker}"
