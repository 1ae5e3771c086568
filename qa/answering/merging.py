"""Which supports speak of the same answer."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...pipeline.fact_index.spelling import is_place, read_name
from ...pipeline.rules.given_names import usual_pronoun
from ...pipeline.statements.claims import words_of
from ..facts.names import group_names
from ..support import Support

_FAR_COMMONER = 5
"""How many times the supports of all other bearers the one must have, who takes a short name."""


def grouped(supports: Sequence[Support]) -> dict[str, list[Support]]:
    """The supports by their answer, under its fullest name or its commonest spelling."""
    names = group_names(Counter(support.answer for support in supports if support.named))
    bearers = _bearers(supports, names)
    names = {name: bearers.get(full, full) for name, full in names.items()}
    groups: dict[object, list[Support]] = {}
    for support in supports:
        text = names.get(support.answer, support.answer)
        groups.setdefault(words_of(text) or text, []).append(support)
    return {_name(own, names): own for own in groups.values()}


def _bearers(supports: Sequence[Support], names: dict[str, str]) -> dict[str, str]:
    """Whom a lone surname or given name means, among the people who answer the same question."""
    people = Counter(names[each.answer] for each in supports if _is_a_person(each))
    lone = {names[each.answer] for each in supports if each.named and not is_place(each.answer.lower())}
    by_part = defaultdict[str, Counter[str]](Counter)
    for name, count in people.items():
        given, *rest = name.split()
        for part in rest[-1:] + ([given] if rest and usual_pronoun(given.lower()) else []):
            by_part[part][name] = count
    bearers = {}
    for short in lone & by_part.keys():
        [(usual, count)] = by_part[short].most_common(1)
        if count >= _FAR_COMMONER * (by_part[short].total() - count):
            bearers[short] = usual
    return bearers


def _is_a_person(support: Support) -> bool:
    return support.named and (support.type == "person" or read_name(support.answer).personal == "surely")


def _name(supports: list[Support], names: dict[str, str]) -> str:
    spellings = Counter(names.get(support.answer, support.answer) for support in supports)
    return spellings.most_common(1)[0][0]
