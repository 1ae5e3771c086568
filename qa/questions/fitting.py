"""Fits an answer into a sentence: its preposition, its article and the verb that agrees with it."""

import re

from ...pipeline.rules.english import TITLES
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, NUMBER_WORDS, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, indefinite_article

_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?"
_MONTH += r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_TIMES = {
    "": re.compile(r"(?i)(?:yesterday|today|tonight|tomorrow|now|recently|here|there|abroad|overseas)$"
                   r"|(?-i:last|next|this|every|earlier|later) (?!\w+ of)|.* (?:ago|earlier|later)$"),
    "on": re.compile(rf"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|{_MONTH} {_DAY}\b"
                     rf"|(?:the )?{_DAY} (?:of )?{_MONTH}(?!\w)|\d{{4}}-\d\d-\d\d$"),
    "at": re.compile(r"(?i)\d\d?(?::\d\d|(?:[:.]\d\d)? ?[ap]\.?m\b)|(?:noon|midnight|dawn|dusk|night)$"),
    "in": re.compile(rf"(?i)(?:the )?(?:(?:early|late|mid)[ -])?(?:\d{{4}}s?|{_MONTH}(?:,? \d{{4}})?)$"),
}  # fmt: skip
_OPEN_LINKS = word_set("in on at")
_OWN_LINKS = (PREPOSITIONS - word_set("about around over under up down out off of")) | {"when", "while"}
_OPEN_REASONS = word_set("because to for due so since as after in over amid following owing")
_PLURAL = {"is": "are", "was": "were", "has": "have", "does": "do"}
SINGULAR = {plural: singular for singular, plural in _PLURAL.items()}
_COUNTED_TYPES = word_set("person title organization building product transportation")
_ENDS_PHRASE = re.compile(r"[.,]|$| (?:in|on|at|when|after|before|because)\b")


def fitted(before: str, answer: str, after: str) -> str:
    """Given the text before the gap and after it."""
    if before and re.match(r"(?:The|An?) [a-z]", answer):
        answer = answer[0].lower() + answer[1:]
    following = re.match(r" ([\w-]+)", after)
    if following and answer.lower().endswith(f" {following[1].lower()}"):
        # The answer repeats the noun that it modifies: "a fruit bowl" for "[MASK] bowl".
        answer = answer[: -len(following[0])]
    elif following and following[1] == "old" and not answer.endswith(("years", "months", "weeks", "days")):
        after = f" years{after}"
    elif following and not before:
        after = f" {_agreeing(following[1], answer, after)}{after[following.end() :]}"
    if not before or before.endswith(" "):
        left = _with_link(before.split(), answer) if _ENDS_PHRASE.match(after) else before.split()
        before = "".join(f"{word} " for word in _with_article(left, answer, after))
    if after.startswith("'s") and (answer.endswith(("'s", "s'")) or answer.lower() in DETERMINERS):
        after = after[2:]
    return before + answer + ("" if answer.endswith(".") and after == "." else after)


def _with_link(left: list[str], answer: str) -> list[str]:
    first, link = answer.partition(" ")[0], "".join(left[-1:]).lower()
    if left[-2:] == ["because", "of"] or link == "because":
        return left[: -2 if link == "of" else -1] if first in _OPEN_REASONS else left
    is_replaced = link in _OPEN_LINKS or (
        link in ("by", "to") and first in ("with", "through", "via", "into")
    )
    if (link in PREPOSITIONS and first == link) or (is_replaced and first in _OWN_LINKS):
        return left[:-1]
    suited = next(
        (each for each, pattern in _TIMES.items() if link in _OPEN_LINKS and pattern.match(answer)), None
    )
    return left if suited is None else [*left[:-1], *suited.split()]


def _with_article(left: list[str], answer: str, after: str) -> list[str]:
    first, last = answer.partition(" ")[0].lower(), "".join(left[-1:]).lower()
    if last in ("a", "an", "the"):
        kept = [] if first in DETERMINERS else [left[-1] if last == "the" else article_before(answer)]
        return [*left[:-1], *kept]
    is_bare = first not in FUNCTION_WORDS | NUMBER_WORDS and first[:1].isalpha() and not answer.endswith("'s")
    is_open = not left or last in PREPOSITIONS or last in _PLURAL
    return [*left, article_before(answer)] if is_bare and is_open and _opens_with_count_noun(after) else left


def article_before(phrase: str) -> str:
    first = phrase.partition(" ")[0].replace(".", "")
    if first.isupper() and len(first) < 4:
        # It is spelled out: "an MP", "a US senator".
        return "an" if first[0] in "AEFHILMNORSX" else "a"
    return indefinite_article(first.lower())


def _opens_with_count_noun(text: str) -> bool:
    noun = "".join(re.findall(r"^ ([a-z]+)\b", text))
    is_counted = noun in TITLES or lexicon().noun_types.get(noun) in _COUNTED_TYPES
    is_singular = noun not in FUNCTION_WORDS and lexicon().lemma(noun, "n") == noun
    return is_counted and is_singular and verb_likelihood(noun) < 0.1


def _agreeing(verb: str, subject: str, after: str) -> str:
    head = re.split(r" (?:of|in|from|with|for|at|on|who|that) ", subject)[0].rpartition(" ")[2]
    words = lexicon()
    is_plural = head in ("people", "police", "they", "we") or (
        head.islower() and not head.endswith("ss") and words.lemma(head, "n") != head
    )
    if not is_plural:
        # "[MASK] are the winners" keeps its plural, and so does a list.
        is_one = head.istitle() and head[-1] != "s" and " and " not in subject and " the " not in after[:10]
        return SINGULAR.get(verb, verb) if is_one else verb
    is_verb = verb.endswith("s") and verb_likelihood(verb) > 0.3
    return _PLURAL.get(verb) or (words.lemma(verb, "v") if is_verb else verb)
