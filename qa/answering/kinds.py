"""Whether a candidate is the kind of thing that was asked for."""

from collections.abc import Callable
from functools import lru_cache

from ...eg import slots_of
from ...pipeline.fact_index.chinese import looks_personal
from ...pipeline.rules.given_names import PRONOUN_OF_NAME
from ...pipeline.statements.claims import words_of
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon, word_set
from ..facts.store import Facts
from ..questions.question import ANYTHING, Question
from ..sentences.nouns import nouns
from ..support import Support

UNSURE = 0.8
"""What an answer's score is multiplied by, if nothing shows whether it is of the kind."""
BODIES = word_set("organization government government_agency military")
_CAN_BE_WHO = BODIES | word_set("person people location god living_thing")
_PLACES = word_set("location building")
_WORKS = word_set("art written_work music")
_FAMILIES = (BODIES, _PLACES, _WORKS, word_set("person people"), word_set("medicine chemistry"))
_NAMED_AFTER_PLACES = word_set("team club side squad government")
_ANY_KIND = word_set("thing one item name")
_IS_A = [("(be.1,be.2)", True)]
_NUMERALS = "一二两三四五六七八九十百千万亿半"
_STRAY = 0.05
"""A common name is called everything now and then. A smaller share of what it is called shows nothing."""
_WELL_KNOWN = 10
"""With so many facts, a name's commonest type can be trusted."""


class Kinds:
    def __init__(self, facts: Facts, by_rules: Callable[[str, str], bool] | None = None) -> None:
        self._facts = facts
        self._by_rules = by_rules or (lambda kind, other: False)
        self._is_a = lru_cache(maxsize=1 << 14)(self._judged)

    def checked(self, support: Support, question: Question) -> Support | None:
        """The support, with less weight if its kind is in doubt. None if it is of another kind."""
        if (
            support.type == "time"
            or not _fits_word(support, question.asks)
            or _is_misplaced(support, question)
        ):
            return None
        if not question.noun or question.noun in _ANY_KIND:
            return support
        fits = self._is_a(support.answer, support.named, support.type, question.noun)
        if fits is None:
            doubt = f'Nothing shows whether {support.answer} is of the kind "{question.noun}"'
            return support._replace(score=support.score * UNSURE, path=[*support.path, doubt])
        return support if fits else None

    def may_be(self, support: Support, question: Question) -> bool:
        """For a phrase of a whole sentence, which may also describe the noun: "what kind of bowl"."""
        if question.asks == "who" and not support.named and support.type == "event":
            return False
        noun = question.noun
        if not (noun and question.wordings) or noun in _ANY_KIND:
            return True
        is_modifier = words_of(noun)[-1] in words_of(question.wordings[0])
        if is_modifier or not (support.named or _is_a_territory(noun)):
            return True
        return self._is_a(support.answer, support.named, support.type, noun) is not False

    def _judged(self, answer: str, named: bool, kind: str | None, noun: str) -> bool | None:
        noun, name = noun.lower().split()[-1], answer.lower().removeprefix("the ")
        head = "".join(words_of(answer.partition(" of ")[0])[-1:])
        entry = name if named else head
        wanted = lexicon().noun_types.get(noun)
        if head == noun or (not named and self._by_rules(head, noun)):
            return True
        # In another sense of "state", an election is one.
        if not named and _is_a_territory(noun) and kind not in _PLACES:
            return False
        if nouns().is_a(entry, noun) or (named and self._is_called(answer, noun)):
            return True
        if not named:
            return False if entry in nouns() and noun in nouns() and not are_akin(kind, wanted) else None
        if wanted in _PLACES and lexicon().name_types.get(name) in _PLACES and entry in nouns():
            # WordNet knows this place, and not as such a one: Tokyo is no country.
            return False if _is_a_territory(noun) else None
        usual = self._facts.type_of(answer) or kind
        if are_akin(usual, wanted):
            return True if wanted not in _PLACES and nouns().depth(noun) <= 8 else None
        is_team = usual in _PLACES and noun in _NAMED_AFTER_PLACES
        is_clear = wanted is not None and nouns().field(noun) != "object" and self._is_sure(answer, usual)
        return False if is_clear and not is_team else None

    def _is_called(self, name: str, noun: str) -> bool:
        # Florida is called a state, and in one sense a state is a country.
        literally = _is_a_territory(noun)
        called = self._facts.about(name).having(_IS_A).others()
        fitting = sum(
            count
            for each, count in called.items()
            for head in words_of(each)[-1:]
            if head == noun
            or (nouns().is_a(head, noun) and not literally)
            or self._by_rules(each, noun)
            or self._by_rules(head, noun)
        )
        return fitting > _STRAY * sum(called.values())

    def _is_sure(self, name: str, kind: str | None) -> bool:
        """The parser often takes a firm or a team for a person, and a person for a firm."""
        if kind in (None, "thing"):
            return False
        if kind in _WORKS or lexicon().name_types.get(name.lower()) == kind:
            return True
        return _is_personal(name) if kind == "person" else len(self._facts.about(name)) >= _WELL_KNOWN


def _fits_word(support: Support, asks: str) -> bool:
    if asks == "who":
        return support.type not in _WORKS if support.named else support.type in _CAN_BE_WHO
    if asks == "where":
        is_person = support.type == "person" and _is_personal(support.answer)
        return not (is_person or support.type in _WORKS) if support.named else support.type in _PLACES
    if asks == "amount":
        return any(letter.isdigit() or letter in _NUMERALS for letter in support.answer)
    return True


def _is_misplaced(support: Support, question: Question) -> bool:
    """The graph links "kill" to "be killed in", as a country does both. But a scene is no doer."""
    fact, claim = support.fact, question.claim
    if not (fact and claim) or fact.relation == claim.relation or support.by_rule:
        return False
    is_object = support.answer != fact.subject and fact.object in support.answer
    is_scene = is_object and slots_of(fact.relation)[1].words[-1:] in (("in",), ("at",), ("near",), ("在",))
    asks_a_scene = claim.object is ANYTHING and slots_of(claim.relation)[1].words[-1:] == ("in",)
    if question.asks == "where" or (asks_a_scene and _is_of_another_verb(fact.relation, claim.relation)):
        return not (is_scene or support.type in _PLACES)
    return question.asks == "who" and is_scene and support.type in _PLACES and claim.subject is ANYTHING


def _is_of_another_verb(relation: str, other: str) -> bool:
    return slots_of(relation)[0].words != slots_of(other)[0].words


def _is_a_territory(noun: str) -> bool:
    return nouns().field(noun) == "location" or noun in ("country", "nation", "state")


def _is_personal(name: str) -> bool:
    if has_han(name):
        return looks_personal(name) and (len(name) < 4 or "·" in name)
    first, *rest = name.lower().split()
    return bool(rest) and first in PRONOUN_OF_NAME


def are_akin(kind: str | None, other: str | None) -> bool:
    return kind is not None and (kind == other or any({kind, other} <= family for family in _FAMILIES))
