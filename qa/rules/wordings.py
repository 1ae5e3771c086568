"""Reads the statements of rules, such as "X was born in Y" and "X has a tail", as the corpus is read."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ...common import QueryError
from ...eg import THING
from ...pipeline.statements.claims import Argument, Statement
from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS
from .model import IS, Atom, Term, X, Y
from .rules import key_of
from .syntax import EXAMPLES, VARIABLE, Mistake

if TYPE_CHECKING:
    from ..reader import Query, Reader

VARIABLES = {"X": X, "Y": Y}
CAN = "(can.1,can.2)"

_TWO_SIDED = re.compile(r"([XY]) (.+) ([XY])")
_BRACKETED = re.compile(r"(?i)([XY]) (.+?) (?:an? |the )?\[([^][]+)\]")
# These need no parser, which matters where there are thousands.
_CLASS = re.compile(r"([XY]) is( not|n't)? (?:(?:an?|the) ([\w -]+)|([a-z-]+))")
_ABILITY = re.compile(r"([XY]) can(not| not|'t)? ([\w -]+)")
_JOINING = word_set("and or nor but that which who if unless is are")
_DENYING = word_set("no not never")
_HEDGING = word_set("some most many few several often usually sometimes mostly")


class Wording(NamedTuple):
    """`things` has what stands in the place of a variable, by its key."""

    atom: Atom
    negated: bool
    things: dict[str, Argument]
    past: bool = False


def read_wordings(texts: Iterable[str], reader: "Reader") -> dict[str, Wording | Mistake]:
    found: dict[str, Wording | Mistake] = {}
    queries: dict[str, Query] = {}
    for text in dict.fromkeys(texts):
        try:
            prepared = _prepared(text)
        except Mistake as mistake:
            prepared = mistake
        if isinstance(prepared, Wording | Mistake):
            found[text] = prepared
        else:
            queries[text] = prepared
    for text, statement in zip(queries, reader.read(list(queries.values())), strict=True):
        whole = _BRACKETED.fullmatch(text)
        found[text] = _with_phrase(whole, statement) if whole else _wording(text, statement)
    return found


def class_named(text: str) -> tuple[str, Argument]:
    """A class's key, and the phrase by which it is looked up."""
    _require_one_phrase(text)
    key = key_of(text)
    if not key or VARIABLE.search(text):
        raise Mistake(f'"{text}" is not a class. Give a noun, such as "dog" or "football club".')
    noun = re.sub(r"^(an?|the) ", "", text.lower().replace("_", " "))
    head = key.split()[-1]
    shown = noun if noun.split()[-1] == head else key
    article = "an" if shown[0] in "aeio" else "a"
    return key, Argument.of(f"{article} {shown}", head, lexicon().noun_types.get(head, THING))


def _prepared(text: str) -> "Wording | Query":
    """The wording itself if it needs no parser, and otherwise what the parser is to read."""
    if whole := _BRACKETED.fullmatch(text):
        return "X", whole[2].lower().replace("cannot", "can not"), "Y"
    plain = VARIABLE.sub(lambda letter: letter[0].upper(), _without_shouting(text))
    letters = VARIABLE.findall(plain)
    if not letters:
        raise Mistake(f'"{text}" needs X and Y for the things that it joins, as in "X married Y".')
    if len(letters) > len(set(letters)):
        raise Mistake(f'"{text}" may have X once and Y once. Write one simple statement.')
    if sides := _TWO_SIDED.fullmatch(plain):
        return sides[1], sides[2].lower(), sides[3]
    return (_without_parser(plain) if len(letters) == 1 else None) or plain


def _require_one_phrase(text: str) -> None:
    """Otherwise "dogs and cats" would be one class, and "some dogs" all dogs."""
    words = text.lower().split()
    if _DENYING.intersection(words):
        raise Mistake(f'"{text}" is not one class. To keep two apart, write "{EXAMPLES["disjoint"]}".')
    if _HEDGING.intersection(words[:1]):
        raise Mistake(
            f'A rule has no exceptions, so it cannot say "{words[0]}". Leave out the word or the rule.'
        )
    if _JOINING.intersection(words) or re.search("[,;]", text):
        raise Mistake(
            f'"{text}" is more than one thing. Write a line for each, or join the words of one, '
            'as in "bed_and_breakfast".'
        )


def _without_shouting(text: str) -> str:
    return text.lower() if text.isupper() or text.istitle() else text


def _without_parser(text: str) -> Wording | None:
    if (match := _ABILITY.fullmatch(text)) and (key := key_of(match[3])):
        _require_one_phrase(match[3])
        phrase = match[3].replace("_", " ")
        thing = Argument.of(phrase, phrase, THING)
        return Wording(Atom(VARIABLES[match[1]], CAN, key), bool(match[2]), {key: thing})
    match = _CLASS.fullmatch(text)
    phrase = match and (match[3] or match[4])
    if not (match and phrase and key_of(phrase)) or PREPOSITIONS.intersection(phrase.split()):
        return None
    key, thing = class_named(phrase)
    thing = thing if match[3] else thing._replace(text=phrase)
    return Wording(Atom(VARIABLES[match[1]], IS, key), bool(match[2]), {key: thing})


def _with_phrase(whole: re.Match[str], statement: Statement | QueryError) -> Wording | Mistake:
    """A phrase in brackets is one thing, whatever its words."""
    general, key = _wording(f"X {whole[2]} Y", statement), key_of(whole[3])
    if isinstance(general, Mistake) or not key:
        return (
            general if key else Mistake(f'The brackets of "{whole[0]}" name nothing. Put a phrase in them.')
        )
    first, second = (VARIABLES[whole[1].upper()] if term == X else key for term in general.atom.terms)
    thing = Argument.of(whole[3], whole[3], THING, named=whole[3].istitle())
    return general._replace(atom=Atom(first, general.atom.relation, second), things={key: thing})


def _wording(text: str, statement: Statement | QueryError) -> Wording | Mistake:
    letters = {letter.upper() for letter in VARIABLE.findall(text)}
    claims = statement.required if isinstance(statement, Statement) else []
    if not claims or not letters <= {claims[0].subject.text, claims[0].object.text}:
        return Mistake(f'No relation was found in "{text}". Write a short sentence, such as "X works for Y".')
    if len(claims) > 1:
        return Mistake(
            f'"{text}" says more than one thing. Write a rule for each, or put a phrase that is one thing '
            'in brackets: "X is made of [flesh and blood]".'
        )
    claim = claims[0]
    if claim.stance != "fact":
        return Mistake(
            f'"{text}" is a plan, a prospect or a claim, and rules are about facts. Say what is so.'
        )
    if claim.qualifiers:
        return Mistake(
            f'A rule cannot depend on "{" ".join(sorted(claim.qualifiers))}" in "{text}". Leave it out.'
        )
    sides = (claim.subject, claim.object)
    things = {key_of(side.text): side for side in sides if side.text not in VARIABLES}
    if not things.keys().isdisjoint(["", "z", "a", "b"]):
        return Mistake(f'Use X and Y for the things that "{text}" joins.')
    terms: list[Term] = [VARIABLES.get(side.text, key_of(side.text)) for side in sides]
    return Wording(Atom(terms[0], claim.relation, terms[1]), claim.negated, things, claim.past)
