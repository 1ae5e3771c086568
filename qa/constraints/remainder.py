"""What is left of an English question when a condition is taken out of it."""

import re

from ...pipeline.wordforms import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, is_adverb, verb_likelihood
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, participle
from .english import VERBS_OF_WITH

_MAKING = {
    **dict.fromkeys(word_set("book novel title poem play story essay work article paper memoir"), "write"),
    **dict.fromkeys(word_set("song album record track single"), "record"),
    **dict.fromkeys(word_set("film movie"), "direct"),
    **dict.fromkeys(word_set("painting portrait"), "paint"),
}
_DO = word_set("do does did")
_WHICH = r"(?i)(?P<wh>which|what|how many)(?: of)?(?: the)? "
_WORKS_BY = re.compile(_WHICH + r"(?P<noun>\w+) (?:by|of) (?P<maker>.+)")
_OWNED_WORKS = re.compile(_WHICH + r"(?P<maker>.+?)['’]s? (?P<noun>\w+)")
_LISTED_WORKS = re.compile(
    r"(?i)(?:list|name|give|show|find|(?:what|which) are)"
    r"(?: me)?(?: all)?(?: of)?(?: the)? (?=\w+ (?:by|that|which) )"
)
_PARTICIPLE = re.compile(_WHICH + r"(?P<noun>\w+) (?P<rest>(?P<verb>\w+) by .+)")
_RELATIVE = re.compile(_WHICH + r"(?P<noun>\w+) (?:that|which) (?P<rest>.+)")
_CONTACT = re.compile(_WHICH + r"(?P<noun>\w+s) (?P<rest>.+ (?P<verb>\w+))")


def as_question(rest: str) -> str:
    """Where the condition was the main verb, what is left is made a question again.

    >>> as_question("Which books written by Ada Lind ?"), as_question("Which of Ada Lind's novels ?")
    ('Which books were written by Ada Lind?', 'Which novels did Ada Lind write?')
    """
    rest = re.sub(r" \( ?\)| [-–—](?= ?[?.!]?$)", "", rest)
    rest = re.sub(r"\s+(?=[?.!,])", "", rest).strip(" ,")
    body = rest.rstrip("?.!, ")
    mark = rest[len(body) :].strip(", ")
    body = re.sub(r", (?=(?:did|does|do|was|were|has|have)\b)", " ", body)
    words = [word for word in _LISTED_WORKS.sub("", body).lower().split() if word not in ("has", "have")]
    if AUXILIARIES.isdisjoint(words) and not re.match(r"(?i)(?:how )?\w+ (?:\w+ )?ha(?:s|ve) ", body):
        body = _with_main_verb(body)
    return body + mark


def lacks_main_verb(words: str) -> bool:
    """As "Which books by Ada Lind" does."""
    return len(words.split()) > 2 and as_question(words) != words


def has_two_verbs(question: str) -> bool:
    """In "Who bought Skype in 2011 and sold it in 2015?" each time belongs to one of the verbs alone."""
    return any(_is_past_form(word) for word in re.findall(r" and (?:then |later )?([a-z]+)", question))


def has_verb(text: str) -> bool:
    words = re.findall(r"(?<![\"“'‘])\b[a-z]+", text.lower())
    return any(word in AUXILIARIES or _is_verb(word) for word in words)


def can_spare_time(before: str) -> bool:
    """In "Who was born in 1950?" the year is all that the verb has, and so it is no condition."""
    words = before.split()
    if not words or _has_gap_for_object(words):
        return True
    last = words[-1]
    if _is_name(last, before) or (len(words) > 1 and words[-2].lower() in DETERMINERS):
        return True
    return len(words) > 2 and last.lower() not in AUXILIARIES and not _is_verb(last.lower())


def can_spare_with(before: str, thing: str, after: str, lacking: bool) -> bool:
    """Whether "with" brings in a circumstance, and not a party: "Who met with Obama?"."""
    words, first = before.split(), thing.split()[0].lower()
    if not words or _is_name(thing.split()[-1], before) or first in FUNCTION_WORDS - DETERMINERS:
        return False
    if first not in DETERMINERS and not lexicon().is_common_word(first):
        return False
    later = after.rstrip("?").split()
    # "Which songs with a piano did Noah Kent record?"
    is_before_verb = words[0].lower() in ("which", "what") and bool(later) and later[0].lower() in _DO
    clause = [word.lower() for word in words + later * is_before_verb if not _is_name(word, before)]
    if not lacking and any(lexicon().lemma(word, "v") in VERBS_OF_WITH for word in clause):
        return False
    if is_before_verb:
        return True
    if words[-1].lower() in PREPOSITIONS | AUXILIARIES | {"doing", "done"}:
        return False
    return _has_gap_for_object(words) or (len(words) > 2 and (_is_name(words[-1], before) or "by" in words))


def _has_gap_for_object(words: list[str]) -> bool:
    """As in "What did Ada write" and "Where was Ada born", but not "Who has just resigned"."""
    lowered = [word.lower() for word in words]
    if _LISTED_WORKS.match(" ".join(words)) and _is_past_form(words[-1]):
        return True
    if lowered[0] not in ("what", "which", "who", "whom", "where", "how"):
        return False
    auxiliary = next((at for at, word in enumerate(lowered) if word in AUXILIARIES), len(words))
    rest = [word for word in lowered[auxiliary + 1 :] if word not in AUXILIARIES and not is_adverb(word)]
    return len(rest) > 1 and (lowered[auxiliary] in _DO or _is_verb(rest[-1]))


def _is_verb(word: str) -> bool:
    return verb_likelihood(word) >= 0.5


def _is_name(word: str, text: str) -> bool:
    """Capitals tell nothing in a text that has them on every word."""
    return word[-1] in "\"”'’" or (word[0].isupper() and not (text.isupper() or text.istitle()))


def _is_past_form(word: str) -> bool:
    word = word.lower()
    return _is_verb(word) and lexicon().lemma(word, "v") != word and not word.endswith(("s", "ing"))


def _with_main_verb(body: str) -> str:
    if listed := _LISTED_WORKS.match(body):
        asked = f"Which {body[listed.end() :]}"
        return whole if (whole := _with_main_verb(asked)) != asked else body
    for pattern in (_WORKS_BY, _OWNED_WORKS):
        match = pattern.fullmatch(body)
        if match and (verb := _MAKING.get(lexicon().lemma(match["noun"].lower(), "n"))):
            if not any(word.islower() and _is_past_form(word) for word in match["maker"].split()[1:]):
                return f"{match['wh']} {match['noun']} did {match['maker']} {verb}"
    if match := _PARTICIPLE.fullmatch(body):
        verb = match["verb"].lower()
        if participle(lexicon().lemma(verb, "v")) == verb:
            be = "were" if match["noun"].lower().endswith("s") else "was"
            return f"{match['wh']} {match['noun']} {be} {match['rest']}"
    match = _RELATIVE.fullmatch(body) or _CONTACT.fullmatch(body)
    if not match or match["rest"].split()[0].lower() in PREPOSITIONS:
        return body
    *subject, verb = match["rest"].split()
    if subject and _is_past_form(verb) and not _is_past_form(subject[0]):
        subject = [word for word in subject if word.lower() not in ("has", "have", "had")]
        return f"{match['wh']} {match['noun']} did {' '.join(subject)} {lexicon().lemma(verb.lower(), 'v')}"
    return f"{match['wh']} {match['noun']} {match['rest']}"
