"""What the characters of two Chinese relations tell about them."""

from functools import lru_cache

from ..eg import Slot, relation_name
from .chinese_sentences import Wording, wording_of
from .dictionary import noun_glosses, verb_glosses
from .lexicon import lexicon, word_set
from .lookup import Lookup

_OPPOSITE_DIRECTIONS = [set(pair) for pair in word_set("上下 进出 入出 高低 前后 内外")]
_OPPOSITE_COVERBS = [set(pair) for pair in word_set("从向 从到 从给")]
_NEGATIVE_PREFIXES = tuple("不非未无反")
_AGAINST = tuple("反否拒抗禁")
_DOERS = tuple("人者方商")
_RESULTS = frozenset("胜败赢输死伤毁灭倒沉破好完")
"""The common result complements."""
_OTHER_OFFICES = tuple("副前原")
_LIKE_AN_OBJECT = {"", "与", "对", "到"}
"""会见Y and 与Y会见 are about the same Y. 卖Y and 卖给Y are not."""


def have_opposite_forms(first: str, second: str) -> bool:
    """Whether two verbs differ in one character that is the other's opposite, or in a negative prefix.

    >>> have_opposite_forms("(买进.1,买进.2)", "(卖出.1,卖出.2)")
    True
    """
    one, other = wording_of(first), wording_of(second)
    if one.head == other.head:
        return {one.coverb, other.coverb} in _OPPOSITE_COVERBS
    shorter, longer = sorted((one.head, other.head), key=len)
    if len(shorter) != len(longer):
        return longer.startswith(_NEGATIVE_PREFIXES) and longer[1:] == shorter
    return all(a == b or _are_opposite_characters(a, b) for a, b in zip(shorter, longer, strict=True))


@lru_cache(maxsize=1 << 16)
def _are_opposite_characters(one: str, other: str) -> bool:
    opposites = {word for verb in verb_glosses(one)[:2] for word in lexicon().antonyms.get(verb, ())}
    return {one, other} in _OPPOSITE_DIRECTIONS or not opposites.isdisjoint(verb_glosses(other)[:2])


def differ_in_polarity(lookup: Lookup) -> bool:
    """Whether only one verb opens with "against" or "refuse". 支持 and 反对 share their arguments."""
    one, other = (wording_of(relation).head.startswith(_AGAINST) for relation in lookup[:2])
    return one != other


def adds_a_result(lookup: Lookup) -> bool:
    """Whether only the hypothesis says how it ended, as 击败 does and 迎战 does not."""
    one, other = (_RESULTS.isdisjoint(wording_of(relation).head) for relation in lookup[:2])
    return one and not other


def is_mutual(lookup: Lookup) -> bool:
    """What X does 与 Y, Y does 与 X, so the order of the arguments makes no difference."""
    return any(wording_of(relation).coverb == "与" for relation in lookup[:2])


def in_plain_form(lookup: Lookup) -> Lookup:
    """With a mutual relation's arguments in order and, beside a verb, 是Y的创办人 as 创办Y."""
    if lookup.swapped and is_mutual(lookup):
        lookup = lookup._replace(types=None, swapped=False)
    if wording_of(lookup.premise).is_role == wording_of(lookup.hypothesis).is_role:
        return lookup
    return lookup._replace(premise=_as_verb(lookup.premise), hypothesis=_as_verb(lookup.hypothesis))


def _as_verb(relation: str) -> str:
    head, *_, is_role = wording_of(relation)
    verb = head[:-1]
    is_doer = is_role and head.endswith(_DOERS) and len(verb) > 1 and verb_glosses(verb)
    return relation_name(Slot((verb,), "1"), Slot((verb,), "2")) if is_doer else relation


def share_a_character(lookup: Lookup) -> bool:
    one, other = (wording_of(relation).head for relation in lookup[:2])
    return not lookup.swapped and not set(one).isdisjoint(other)


def is_compound_of(lookup: Lookup) -> bool:
    """Whether the premise's verb is the hypothesis's with a manner or a result: 枪杀 of 杀."""
    one, other = map(wording_of, lookup[:2])
    is_alike = one._replace(head=other.head) == other and not lookup.swapped
    return is_alike and len(one.head) > len(other.head) and other.head in one.head


def tell_of_other_things(lookup: Lookup) -> bool:
    """Whether one word has other parties, another object or another rank, which translations blur."""
    one, other = map(wording_of, lookup[:2])
    if one.is_role and other.is_role:
        return one.head.startswith(_OTHER_OFFICES) != other.head.startswith(_OTHER_OFFICES)
    if one.head != other.head:
        return False
    has_same_party = one.coverb == other.coverb or {one.coverb, other.coverb} <= _LIKE_AN_OBJECT
    is_alike = has_same_party and one.is_passive == other.is_passive and not lookup.swapped
    return not (is_alike and _may_have_object_of(one, other))


def _may_have_object_of(one: Wording, other: Wording) -> bool:
    if one.coverb != other.coverb:
        return one.noun == other.noun
    return one.noun.endswith(other.noun) or not set(noun_glosses(one.noun)).isdisjoint(
        noun_glosses(other.noun)
    )
