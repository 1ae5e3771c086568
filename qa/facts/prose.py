"""Writes a stored fact as a sentence that stands on its own."""

import re
from itertools import pairwise

from ...eg import Stance, Triple, slots_of
from ...pipeline.rules import english
from ...pipeline.wordforms import DETERMINERS, FUNCTION_WORDS, NUMBER_WORDS
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS, third_person, verb_phrase
from ..questions.fitting import article_before
from .chinese_prose import write_chinese_fact
from .verb_groups import WITHOUT_A_VERB, verb_group

_FRAME_OF: dict[Stance, str] = {
    "claimed": "it is claimed that ",
    "question": "it is asked whether ",
    "intended": "it is intended that ",
}
_AS_OBJECT = {"i": "me", "he": "him", "she": "her", "we": "us", "they": "them"}
_AS_SUBJECT = english.PRONOUNS | {"us": "we", "our": "we", "your": "you", "i": "I", "me": "I", "my": "I"}
_PLURALS = word_set("we they you people police both many several few these those others some most all")
_RANKS = word_set("former acting first special senior prime vice deputy chief foreign")
"""Before a title these have a capital, though they are no names."""
_BEFORE_A_TITLE = re.compile(r"^.*(?::|/[A-Z][a-z]+) ")
"""The label of a headline or the credit of a photograph, which the parser takes for a part of the title."""
_LONGEST_ACRONYM = 4


def write_fact(fact: Triple) -> str:
    """The fact in its own tense, with its polarity, time, stance and speaker, and names for its pronouns."""
    if has_han(fact.relation):
        return write_chinese_fact(fact)
    text = _clause(fact)
    if fact.time and fact.time.lower() not in text.lower():
        time = _lowered(fact.time, fact.time)
        # After a whole clause, a time would seem to belong to that clause.
        text = f"{text} {time}" if fact.object_key else f"{time}, {text}"
    if fact.speaker:
        text = f"{text if fact.object_key else text.rstrip('.')}, according to {_speaker(fact)}"
    text = text[0].upper() + text[1:] if text.partition(" ")[0].islower() else text
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _clause(fact: Triple) -> str:
    subject = _phrase(fact.subject, fact.subject_text, fact.subject_named, fact.sentence)
    direct = _phrase(fact.object, fact.object_text, fact.object_named, fact.sentence)
    if not fact.subject_named:
        subject = _closed(_AS_SUBJECT.get(subject.lower(), subject), fact.sentence)
    direct = direct if fact.object_named else _AS_OBJECT.get(direct.lower(), direct)
    plural = _is_plural(fact, subject)
    verb, rest = _predicate(fact)
    if verb == "be" and fact.object_key and not fact.object_named and PREPOSITIONS.isdisjoint(rest):
        rest, direct = [], _as_role(fact, rest, direct, plural)
    elif fact.rule == "title" and rest[-1:] == ["of"] and not english.OFFICES_OF_STATE.isdisjoint(rest):
        direct = _as_place(direct)
    rest = [_as_acronym(word, fact) for word in rest]
    negated = fact.negated and not any(map(_is_negative, (subject, direct, " ".join(rest))))
    group = verb_group(verb, fact, "I" if subject == "I" else "plural" if plural else "singular", negated)
    frame = (
        "" if group[0] in ("should", "must") and fact.stance == "intended" else _FRAME_OF.get(fact.stance, "")
    )
    words = " ".join([frame, subject, *group, *rest, direct]).split()
    return _with_paired_marks(" ".join(words).rstrip(",;:"))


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
        # A plural is spelled as a verb's third person is.
        is_several = english.PRONOUNS.get(text.lower()) == "they" and name not in _PLURALS and name[-1] != "s"
        return f"the {third_person(name) if is_several else name}"
    text = re.sub(r"^whose ", "the ", _lowered(_with_paired_marks(text or name), sentence))
    return re.sub(r"^(?:even|also|particularly|especially|not only) ", "", text)


def _with_paired_marks(text: str) -> str:
    """A phrase may begin or end inside a quotation or a bracket."""
    if text.count("“") != text.count("”") or text.count('"') % 2:
        text = re.sub('[“”"]', "", text)
    return text + ")" * (text.count("(") - text.count(")"))


def _closed(subject: str, sentence: str) -> str:
    """An apposition at the end of a subject needs its second comma."""
    return f"{subject}," if subject.count(", ") == 1 and f"{subject[1:]}," in sentence else subject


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


def _predicate(fact: Triple) -> tuple[str, list[str]]:
    """The verb, and the words after it: the sentence's own, where they are the relation's."""
    verb, rest = verb_phrase(fact.relation)
    first, second = slots_of(fact.relation)
    if fact.rule in ("active", "passive") and first.words == second.words and len(first.words) > 1:
        # The relation alone does not tell "focus on" from "mayor of".
        verb, *rest = first.words
    words = fact.predicate_text.split()
    at = next((at for at, word in enumerate(words) if verb in (word, *lexicon().lemmas(word, "v"))), None)
    if at is None or fact.rule in WITHOUT_A_VERB or len(rest) < 2:
        return verb, rest
    own = [word for word in words[at + 1 :] if word.lower() not in english.NEGATIVE_ADVERBS]
    stems = {lexicon().lemma(word.lower(), "n") for word in own} | set(own)
    return verb, own if own[-1:] == rest[-1:] and stems >= set(rest) - DETERMINERS else rest


def _as_acronym(word: str, fact: Triple) -> str:
    """A relation is in lower case, and so has "ceo"."""
    is_written_so = word.upper() in fact.predicate_text.split() and not fact.sentence.isupper()
    is_short = len(word) <= _LONGEST_ACRONYM and word not in FUNCTION_WORDS
    return word.upper() if is_written_so and is_short else word


def _as_place(name: str) -> str:
    """The German chancellor is the chancellor of Germany."""
    place = lexicon().demonyms.get(name.lower())
    return _phrase(place, place, True, "") if place else name


def _as_role(fact: Triple, adjectives: list[str], role: str, plural: bool) -> str:
    """What somebody is. Before a name, a title has capitals and no article: "Former Senator Ada Lind"."""
    role = _BEFORE_A_TITLE.sub("", role) if fact.rule == "title" else role
    words = re.sub(r"^[Tt]hen-", "former ", role).split() or ["one"]
    words = [word for word in adjectives if word not in role.lower() and word not in DETERMINERS] + words
    words = [english.FULL_TITLES.get(word.lower().rstrip("."), word) for word in words]
    head = _head(" ".join(words))
    is_several = (
        head != fact.object_key and head.endswith("s") and fact.object_key in lexicon().lemmas(head, "n")
    )
    if is_several and not plural and fact.subject_named and fact.rule in WITHOUT_A_VERB:
        # "The carmakers Volvo and Saab" gives a fact about each.
        return " ".join(["among", *words])
    is_count_noun = head in english.TITLES or lexicon().noun_types.get(head) in ("person", "title")
    if plural or not is_count_noun or _is_determined(words[0]) or re.search("['’]s", role):
        return " ".join(words)
    title = _without_capitals(words, head)
    return f"{'the' if 'of' in words and head in english.TITLES else article_before(title)} {title}"


def _is_determined(first: str) -> bool:
    """Whether a phrase that opens so takes no article. "US" is no pronoun, and a year is no count."""
    if re.fullmatch(r"[A-Z]{2,}|(?:19|20)\d\d", first):
        return False
    return first.lower() in FUNCTION_WORDS | NUMBER_WORDS | english.VAGUE or not first[0].isalpha()


def _without_capitals(words: list[str], head: str) -> str:
    """Those of the head and of the ranks before it go. "First Solar" keeps its own."""
    lowered, is_title = [], False
    for word in reversed(words):
        is_title = word.lower() == head or (is_title and word.lower() in _RANKS)
        lowered.append(word.lower() if (is_title and word.istitle()) or word == "Former" else word)
    return " ".join(reversed(lowered))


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
        if re.fullmatch("[A-Z]{2,}s", subject):
            return True
        is_group = fact.subject_type == "people" or re.search(r"^(?:are|were|have)\b", fact.predicate_text)
        return bool(is_group) and last.endswith("s") and fact.subject_type not in ("person", "location")
    words = re.findall(r"[\w-]+", subject.lower())
    key = fact.subject_key.rpartition(" ")[2]
    heads = [word for word in words if key in lexicon().lemmas(word, "n") or word in (key, f"{key}s")]
    head = heads[0] if heads else _head(subject)
    if words[:2] in (["one", "of"], ["each", "of"]):
        return False
    is_inflected = head != key if heads else lexicon().lemma(head, "n") != head and head not in FUNCTION_WORDS
    # WordNet lists some plurals, such as "talks", as nouns of their own.
    has_singular = not head.endswith(("ss", "ics", "news")) and head[:-1] in lexicon().lemmas(head, "n")
    return head in _PLURALS | NUMBER_WORDS - {"one", "half"} or is_inflected or has_singular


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
    return f"{article_before(speaker) if is_indefinite else 'the'} {speaker}"
