"""The English wordings of each kind of condition."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from ...common import QueryError
from ...pipeline.wordforms import FUNCTION_WORDS
from ...smoothing.lexicon import lexicon, word_set
from ..facts.english_times import MONTHS, NUMBER, number_of, read_time
from ..facts.spans import Span
from .kinds import (
    CLASSES,
    Accompanied,
    Constraint,
    HoldsName,
    InPeriod,
    Letters,
    Side,
    WordCount,
    Words,
)
from .titles import QUOTED, folded, folded_words

FORMS = (
    '"starts with W", "ends with the word road", "has at most 3 words", "contains a city\'s name", '
    '"contains a person\'s name", "contains the word salt", "between 2000 and 2005", "after 2012", '
    '"with a piano", "without a piano", or any of them after "not"'
)
NO_ALTERNATIVES = 'Conditions cannot be joined by "or". Ask a question for each of them.'
UNREAD = re.compile(
    r"(?i)\b(?:whose titles?|in (?:the|its|their) titles? ?(?:$|[?.,])|(?:first|last) letter is|words? long"
    r"|(?:start|begin|end)(?:s|n?ing)? (?:with|in) (?:the|an?) (?:\w+ )?"
    r"(?:(?:letter|vowel|consonant) \w\b|(?:letter|article)(?=\??$))"
    r"|(?<=\w )whose names? (?:start|begin|end|contain)s?\b|(?:odd|even) number of words"
    rf"|(?:with|(?:that|which) ha(?:s|ve)) (?:\w+[ -]){{0,7}}{NUMBER} (?:words|letters)(?=\??$)"
    r"|contain(?:s|ing)? (?:neither )?(?:an?|no|any) (?:[\w'’]+ )?(?:sur)?names?(?=\??$| n?or ))"
)
"""What shows that a question has a condition, in a wording that is not known."""
VERBS_OF_WITH = word_set(
    """meet merge agree disagree speak talk deal compete clash collide fight argue negotiate work cooperate
    collaborate partner side align share charge provide supply equip arm replace compare confuse combine
    associate link connect credit diagnose infect help discuss sign trade exchange swap present reward
    threaten fill cover load leave start begin end finish break live team ally"""
)
"""After these, "with" brings in an argument, and no circumstance."""

_LABEL = r"(?:title|name)s?"
_OWN_LABEL = rf"(?:(?:the|its|their|an?) )?(?:book )?{_LABEL}"
_IN_THE_LABEL = rf" in (?:{_OWN_LABEL}|it|them)"
_BE = r"(?:is|are|was|were)"
_HAVE = r"(?:ha(?:s|ve|d|ving)|contain(?:s|ed|ing)?|includ(?:es?|ed|ing)|featur(?:es?|ed|ing)|us(?:es?|ing))"
_MENTION = r"(?:mention(?:s|ed|ing)?|nam(?:es?|ing)|refer(?:s|ring)? to|named (?:after|for))"
_SIDE = r"(?P<side>start(?:s|ed|ing)?|beg[ia]n(?:s|ning)?|open(?:s|ing)?|end(?:s|ed|ing)?|finish(?:es|ing)?)"
_HOLDING = rf"(?:{_HAVE}|with|(?P<lacks>without|lack(?:s|ing)?|free of))"
_LETTER = r"[\"“'‘]?[^\W_][\"”'’]?(?![\w'’-]| letter\b)"
_OR_LETTER = rf"(?:, {_LETTER})*,? n?or (?:with )?(?:an? |the letter )?{_LETTER}"
_LETTERS = rf"(?P<letters>(?:either )?{_LETTER}(?:{_OR_LETTER})?)"
_ALPHABET = (
    r"(?:(?:an?|any) letter (?:between|from) )?(?P<from>[a-z])"
    r"(?: to | through | ?[-–] ?|(?<=between \w) and )(?P<to>[a-z])\b"
)
_RUN = r"(?:the letters |(?=[\"“'‘]?-))[\"“'‘]?-?(?P<run>[^\W_]{2,4}\b)[\"”'’]?"
_LONGEST_FRAGMENT = 3
_WORDS = rf"(?:(?:the )?(?:words?|phrase) (?P<word>{QUOTED.pattern}|[\w'’-]+)|(?P<quoted>{QUOTED.pattern}))"
_KIND = r"(?:city|cities|town|person|people|human|personal|first|given|someone|somebody)"
_NAME = rf"(?P<name>{_KIND}(?:['’]s?)?[ -]names?|(?:the |a )?names? of (?:an? |any |some )?{_KIND})\b"
_COUNT = rf"(?:{NUMBER}|(?:a )?single)"
_BOUND = (
    r"(?P<bound>exactly|precisely|just|only|at least|at most|up to|over|under|a m(?:in|ax)imum of"
    r"|(?:no )?(?:more|fewer|less|longer|shorter) than)"
)
_AMOUNT = (
    rf"(?:(?:between |from )?(?P<low>{NUMBER})(?P<link> and | to | or |(?<=\d) ?[-–] ?))?"
    rf"(?:{_BOUND} )?(?P<count>{_COUNT})(?P<open> or (?:more|fewer|less))?[ -]words?"
    r"(?P<open_after> or (?:more|fewer|less|longer|shorter)| at (?:most|least))?"
)
_MONTH = rf"(?:{'|'.join(MONTHS)})"
_TIME = (
    rf"(?:the years? |the decade of )?"
    rf"(?:(?:\d\d? {_MONTH} |{_MONTH} (?:\d\d?,? )?)?(?:1\d{{3}}|20\d\d)(?!['’]?s)"
    r"|the (?:1\d|20|['’])?\d0['’]?s|the \d\d?(?:st|nd|rd|th) century)"
)
_DATING = (
    r"(?:published|written|released|recorded|made|issued|dated|dates?|dating|came out|come out|appear(?:ed)?)"
)
_GOES_ON = (
    r"(?=\s*(?:$|[?.!,;)])| (?:and|but|or|nor|that|which|whose|who|what|with|without|did|do|does|is"
    r"|are|was|were|has|have|had|in|before|after|since|until|between|from|during|by|for|to|at|on|not"
    r"|written|published|came|appeared|lack\w*|(?:start|begin|end|contain|includ|mention)\w*|(?:do|does|did)n['’]t|having)\b)"
)
_LEAD = (
    r"(?:,? ?\b(?P<joint>and|but|or|nor)\b,? |, )?(?:(?:also|both|either) )?"
    rf"(?P<relative>(?:that|which|who) (?:{_HAVE} {_OWN_LABEL} (?:that |which )?)?|whose (?:book )?{_LABEL} "
    rf"|(?:where|if|when) {_OWN_LABEL} |the {_LABEL} of which "
    rf"|(?:with|under|{_HAVE}) {_OWN_LABEL} (?:that |which )?)?"
    rf"(?:{_BE} (?=not|never|neither))?(?P<not>(?:(?:do|does|did) )?(?:not|never|neither) "
    rf"|(?:do|does|did|{_BE})n['’]?t |except |other than |excluding )?(?:(?:also|both|either) )?"
    rf"(?:{_HAVE} {_OWN_LABEL} (?:that |which )?)?"
)


class Wording(NamedTuple):
    pattern: re.Pattern[str]
    read: Callable[[re.Match[str]], Constraint]


def _side(match: re.Match[str]) -> Side | None:
    if "side" not in match.groupdict():
        return None
    return "end" if match["side"].lower().startswith(("end", "finish", "last", "final")) else "start"


def _is_lacking(match: re.Match[str]) -> bool:
    parts = match.groupdict()
    return bool(parts.get("lacks")) != bool(parts.get("no"))


def _letter(match: re.Match[str]) -> Constraint:
    if kind := match["class"]:
        letters = CLASSES.get(kind.lower(), CLASSES["digit"])
    elif match["from"]:
        first, last = sorted(map(ord, folded(match["from"] + match["to"])))
        letters = map(chr, range(first, last + 1))
    elif match["run"]:
        letters = [match["run"]]
    else:
        # In "an A or a B" only the letters that no other letter follows are meant.
        letters = re.findall(r"(?<!\w)\w(?!\w| [\"“'‘]?\w\b)", match["letters"])
    negated = _is_lacking(match) != bool(match["other"])
    return Letters(_side(match), tuple(sorted(set(map(folded, letters)))), negated=negated)


def _words(match: re.Match[str]) -> Constraint:
    words = tuple(folded_words(match["word"] or match["quoted"]))
    if not words:
        raise QueryError(f"{match[0].strip()!r} names no word. Put the word between the quotation marks.")
    # Unless it is called a word, "ing" or "St" is a run of letters.
    is_letters = len(words) == 1 and _is_fragment(words[0]) and not re.search("(?i)word|phrase", match[0])
    return (Letters if is_letters else Words)(_side(match), words, negated=_is_lacking(match))


def _is_fragment(word: str) -> bool:
    is_word = word in FUNCTION_WORDS or lexicon().is_common_word(word) or word.isdigit()
    return len(word) == 1 or (len(word) <= _LONGEST_FRAGMENT and not is_word)


def _name(match: re.Match[str]) -> Constraint:
    is_city = re.search(r"(?i)cit|town", match["name"])
    return HoldsName("city" if is_city else "person", negated=_is_lacking(match))


def _count(match: re.Match[str]) -> Constraint:
    count = number_of(match["count"])
    bound = (match["bound"] or match["open"] or match["open_after"] or "").lower().strip()
    if match["low"]:
        least, most = sorted((number_of(match["low"]), count))
        if match["link"].lower() == " or " and most > least + 1:
            raise QueryError(NO_ALTERNATIVES)
        return WordCount(least, most)
    is_upward = bool(re.search("least|over|min|more|longer", bound))
    is_downward = bool(re.search("most|up to|under|max|fewer|less|shorter", bound))
    is_strict = bound in ("over", "under") or bound.endswith("than")
    if bound.startswith("no "):
        is_upward, is_downward, is_strict = is_downward, is_upward, False
    if is_upward:
        return WordCount(count + is_strict, None)
    return WordCount(0, count - is_strict) if is_downward else WordCount(count, count)


def _span(written: str) -> Span:
    time = read_time(written, None, True)
    if time is None:
        raise QueryError(f"There is no such date as {written!r}. Correct it, or give the year alone.")
    return time.spans[0]


def _range(match: re.Match[str]) -> Constraint:
    start, end = sorted((_span(match["start"]), _span(match["end"])))
    wording = f"between {start.name} and {end.name}"
    return InPeriod(start.first, max(start.last, end.last), wording, negated=_is_lacking(match))


def _period(match: re.Match[str]) -> Constraint:
    span, day = _span(match["time"]), timedelta(1)
    word, onward = match["when"].lower(), (match["onward"] or "").lower()
    if (
        word == "since"
        or word.endswith(("or after", "no earlier than"))
        or re.search("on|later|after", onward)
    ):
        return InPeriod(span.first, None, f"since {span.name}")
    if onward or word in ("until", "till", "up to", "up until", "by", "no later than") or "or before" in word:
        return InPeriod(None, span.last, f"until {span.name}")
    if word in ("after", "later than"):
        return InPeriod(span.last + day, None, f"after {span.name}")
    if word in ("before", "prior to", "earlier than"):
        return InPeriod(None, span.first - day, f"before {span.name}")
    return InPeriod(span.first, span.last, str(span), negated=word.startswith("outside"))


def _accompanied(match: re.Match[str]) -> Constraint:
    return Accompanied(match["thing"].lower(), _is_lacking(match))


_ANY = r"(?:(?:an?|any|some|(?P<no>no)) )?"
_THE_LETTER = r"(?:(?:the|an?) )?(?:(?:capital|small|upper-?case|lower-?case)(?: letter)?|letters?|character)"
_A_LETTER = (
    r"(?P<other>neither |(?:anything|an?y? letter) (?:but|except|other than) )?"
    rf"(?:(?:an? )?(?P<class>vowel|consonant|digit|numeral|(?<=a )number(?! of))\b|{_ALPHABET}|{_RUN}"
    rf"|(?:{_THE_LETTER} |an? (?={_LETTER}))?{_LETTERS})"
)
_EDGE = r"(?P<side>first|initial|last|final)"
_A_WORD = rf"(?:(?P<quoted>{QUOTED.pattern})|(?P<word>[\w'’-]+))"
_COUNTING = (
    rf"(?:(?:{_HAVE}|with|{_BE}|consist(?:s|ing)? of|(?:{_BE} )?made up of|of|runs? to) "
    r"|(?<=title )|(?<=not )|(?<=n't )|(?=longer|shorter)|^)"
)
_DATED = rf"(?P<dating>(?:{_BE} )?(?:not )?(?:first )?{_DATING} |{_BE} (?=from ))?"
_DATED += r"(?:(?:at )?(?:some|any) ?(?:time|point) )?"
_WHEN = (
    r"(?P<when>(?:in|on) or (?:after|before)|(?:no )?(?:earlier|later) than|prior to|up to|up until"
    r"|in|on|during|from|before|after|since|until|till|by|outside(?: of)?)"
)
_ONWARD = r"(?P<onward> onwards?| on$| on(?=[?,])| (?:or|and) (?:later|after|earlier|before))?"
_FROM_TO = (
    r"(?:(?P<lacks>outside(?: of)?)|(?P<between>between)|from|in|during)(?: the (?:period|range))? "
    rf"(?P<start>{_TIME})(?: (?:(?(between)and|to)|to|until|till|through) | ?[-–—] ?)"
    rf"(?P<end>{_TIME})(?:,? inclusive)?"
)
_THING = r"(?P<thing>[^\W\d][\w'’-]*(?: [\w'’-]+){0,4}?)"
_IN_A_CLAUSE = r"(?:(?<=that )|(?<=title )|(?<=name )|(?<=not ))"
_IN_IT = rf"(?:{_IN_THE_LABEL})?{_GOES_ON}"
_EDGES = "start|beg[ia]n|open|end|finish"

# A cue, without which the wording cannot match; the wording; and its reader.
_WORDINGS: list[tuple[str, str, Callable[[re.Match[str]], Constraint]]] = [
    (_EDGES, rf"{_SIDE} (?:with|in|on) {_A_LETTER}{_GOES_ON}", _letter),
    (_EDGES, rf"{_SIDE} (?:with|in|on) (?={_THE_LETTER}|a vowel|a consonant){_A_LETTER}", _letter),
    (_EDGES, rf"{_SIDE} with (?![ai\d]\b){_A_LETTER}(?-i:(?= [a-z]))", _letter),
    ("letter", rf"{_HOLDING} (?P<no>no )?(?=(?:the |an? )?letters? ){_A_LETTER}{_IN_IT}", _letter),
    ("contain", rf"contain(?:s|ing)? (?P<no>no )?{_A_LETTER}{_IN_IT}", _letter),
    ("letter", rf"(?:whose|with the|with) {_EDGE} letter (?:is )?(?P<no>not )?{_A_LETTER}", _letter),
    ("letter", rf"(?:{_HAVE}|with) {_A_LETTER} as (?:the|its|their) {_EDGE} letter", _letter),
    (_EDGES, rf"{_SIDE} (?:with|in|on) {_WORDS}", _words),
    (_EDGES, rf"(?:{_IN_A_CLAUSE}|(?P<main_verb>)){_SIDE} with {_A_WORD}{_GOES_ON}", _words),
    ("word", rf"(?:whose|with the) {_EDGE} word (?:is )?(?P<no>not )?{_A_WORD}", _words),
    (_KIND, rf"(?:{_HOLDING}|{_MENTION}) {_ANY}{_NAME}(?:{_IN_THE_LABEL})?", _name),
    (_IN_THE_LABEL, rf"{_HOLDING} {_ANY}(?P<name>{_KIND}|name){_IN_THE_LABEL}", _name),
    (_KIND, rf"(?:{_BE} )?{_MENTION} {_ANY}(?P<name>{_KIND})(?:{_IN_THE_LABEL}| by name)?{_GOES_ON}", _name),
    ("contain", rf"contain(?:s|ing)? {_ANY}(?P<name>{_KIND}){_GOES_ON}", _name),
    ("word|phrase", rf"(?:{_HOLDING}|{_MENTION}) (?=the [wp]){_WORDS}(?:{_IN_THE_LABEL})?", _words),
    (_IN_THE_LABEL, rf"{_HOLDING} {_A_WORD}{_IN_THE_LABEL}", _words),
    ("contain", rf"contain(?:s|ing)? {_WORDS}", _words),
    ("word", rf"(?:{_HAVE}|with|under) (?:an? )?{_AMOUNT} {_LABEL}", _count),
    ("word", rf"{_COUNTING}{_AMOUNT}(?: long| in length)?{_IN_IT}", _count),
    ("word", rf"(?:{_BE} )?{_AMOUNT} (?:long|in length)", _count),
    ("-word", rf"(?=\w+-word \w){_AMOUNT}", _count),
    (r"\d\d", rf"{_DATED}{_FROM_TO}{_GOES_ON}", _range),
    (r"\d", rf"{_DATED}{_WHEN} (?P<time>{_TIME}){_ONWARD}{_GOES_ON}", _period),
    ("with", rf"(?:with|(?P<lacks>without)) (?:(?P<no>no) |using )?{_THING}{_GOES_ON}", _accompanied),
]


def wordings(text: str) -> list[Wording]:
    """Those that the text may hold. Where two match the same words, the earlier is meant."""
    return [
        Wording(_compiled(body), read) for cue, body, read in _WORDINGS if re.search(cue, text, re.IGNORECASE)
    ]


@cache
def _compiled(body: str) -> re.Pattern[str]:
    """Compiling them all would take longer than most questions do."""
    return re.compile(rf"{_LEAD}\b(?P<body>{body})", re.IGNORECASE)
