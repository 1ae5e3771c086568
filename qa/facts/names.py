"""Whether two names may be one thing's, by their words alone."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from ...pipeline.fact_index.english import FORMS_OF_GIVEN_NAME
from ...pipeline.fact_index.spelling import Name, is_place, name_keys, read_name

Likeness = Literal["same", "fuller", "shorter"]


def may_mean(typed: str, stored: str) -> bool:
    """Whether somebody who types the one name may mean the other, in some corpus.

    So "Hillary Clinton" may mean "Clinton". Whether it does is for `Facts` to say, which knows the article.
    """
    one, other = read_name(typed), read_name(stored)
    return bool(
        likeness(one, other)
        or (is_acronym(stored) and other.forms & one.acronyms)
        or ((is_acronym(typed) or typed.islower()) and one.forms & other.acronyms)
    )


def is_acronym(text: str) -> bool:
    letters = text.removeprefix("the ").removeprefix("The ").replace(".", "")
    return 1 < len(letters) < 8 and letters.isalpha() and letters.isupper()


def likeness(name: Name, other: Name) -> Likeness | None:
    """How the other is to this name, if they can be the same thing's. Acronyms are left out."""
    if _differ(name.qualifier, other.qualifier) or _differ(name.pronoun, other.pronoun):
        return None
    if name.forms & other.forms:
        return "same"
    if _differ(name.generation, other.generation) or not (name.words and other.words):
        return None
    if name.words == other.words:
        return "fuller" if other.generation else "shorter"
    if _is_short_for(name, other):
        return "fuller"
    if _is_short_for(other, name):
        return "shorter"
    if "no" in (name.personal, other.personal) or name.words[-1] != other.words[-1]:
        return None
    mine, theirs = name.words[:-1], other.words[:-1]
    # F. Scott Fitzgerald is also Scott Fitzgerald.
    if len(theirs[0]) == 1 and theirs[1:] == mine:
        return "fuller"
    if len(mine[0]) == 1 and mine[1:] == theirs:
        return "shorter"
    if not all(map(_is_same_given_name, mine, theirs)):
        return None
    detail, other_detail = ((len(given[0]) > 1, len(given)) for given in (mine, theirs))
    return "same" if detail == other_detail else "fuller" if other_detail > detail else "shorter"


def _differ(one: str | None, other: str | None) -> bool:
    return bool(one and other and one != other)


def _is_short_for(short: Name, full: Name) -> bool:
    if short.words == full.words[-1:] and full.personal != "no":
        return full.personal == "surely" or short.titled or not is_place(short.words[0])
    return not short.titled and full.brand in short.forms


def _is_same_given_name(one: str, other: str) -> bool:
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    return one == other or other in FORMS_OF_GIVEN_NAME.get(one, ())


def keys_of_fuller(name: Name) -> list[str]:
    """The keys under which every name that is the same as this one, or fuller, is listed."""
    keys = [f"{kind} {form}" for form in name.forms for kind in ("form", "numbered", "brand")]
    if len(name.words) == 1:
        return [*keys, f"surely {name.words[0]}", f"perhaps {name.words[0]}"]
    if name.personal != "no":
        initials = {form[0] for form in FORMS_OF_GIVEN_NAME.get(name.words[0], name.words[:1])}
        keys += [f"initial {initial} {name.words[-1]}" for initial in initials]
    return keys


def group_names(names: Mapping[str, int]) -> dict[str, str]:
    """Each name, with the one that it merges into: the commonest full spelling of the same thing.

    A short name that could belong to two of the others stays by itself.
    """
    read = {text: read_name(text) for text in names}
    # Fuller names come first, so that a short one meets all that it could belong to.
    order = sorted(names, key=lambda text: (-_detail(read[text]), is_acronym(text), -names[text], text))
    listed: dict[str, list[str]] = defaultdict(list)
    groups: dict[str, list[str]] = {}
    for text in order:
        name = read[text]
        keys = keys_of_fuller(name) + [f"acronym {form}" for form in name.forms if is_acronym(text)]
        met = dict.fromkeys(first for key in keys for first in listed.get(key, ()))
        same = [first for first in met if likeness(name, read[first]) == "same"]
        fuller = [first for first in met if _may_join(text, first)] if not same else []
        if len(same or fuller) == 1 or (same and not name.qualifier and not read[same[0]].qualifier):
            groups[(same or fuller)[0]].append(text)
            continue
        groups[text] = [text]
        # Many people of one surname and initial are told apart by the given name, without comparing them all.
        for key in name_keys(name):
            if key.startswith("form ") or len(listed[key]) < _MOST_COMPARED:
                listed[key].append(text)
    merged = {}
    for members in groups.values():
        shown = max(members, key=lambda text: _fitness(text, names[text]))
        merged |= dict.fromkeys(members, shown)
    return {text: merged[text] for text in names}


_MOST_COMPARED = 20


def _detail(name: Name) -> int:
    return 4 * len(name.words) + 2 * bool(name.qualifier) + all(len(word) > 1 for word in name.words)


def _may_join(text: str, fuller: str) -> bool:
    name, other = read_name(text), read_name(fuller)
    if len(name.words) > 1 and name.generation != other.generation:
        return False
    # Paris is not Paris Hilton's or Ada Paris's, and a common noun is nobody's surname.
    if len(name.words) == 1 and other.personal != "no" and not name.titled:
        if is_place(name.words[0]) or (text.islower() and not fuller.islower()):
            return False
    return not text.islower() and may_mean(text, fuller) if not likeness(name, other) else True


def _fitness(text: str, count: int) -> tuple[bool, bool, bool, bool, int]:
    name = read_name(text)
    return (
        not is_acronym(text),
        len(name.words) > 1,
        not name.titled,
        not (text.isupper() or text.islower()),
        count,
    )
