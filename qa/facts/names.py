"""Whether two names may be one thing's, by their words alone."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Literal

from ...pipeline.fact_index.english import ALIASES, FORMS_OF_GIVEN_NAME
from ...pipeline.fact_index.spelling import Name, is_given_name, is_place, name_keys, read_name
from ...pipeline.rules.english import TIME_WORDS
from ...pipeline.statements.claims import Argument
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon

Likeness = Literal["same", "fuller", "shorter"]

USUAL_SHARE = 0.9
"""The share of a name's mentions that makes somebody its usual bearer."""
STRAY_SHARE = 0.01
"""A name with less than this share of them is likelier a slip of the parser than a bearer."""

_MOST_COMPARED = 20
"""Names of one surname and initial, beyond which grouping them would take quadratic time."""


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


def is_meant(stored: Argument, typed: Argument) -> bool:
    """The store has already ruled out the other bearers of a surname, with the whole corpus in view."""
    if stored.named and (may_mean(typed.text, stored.text) or may_mean(stored.text, typed.text)):
        return True
    return stored.falls_under(typed)


def is_acronym(text: str) -> bool:
    letters = text.removeprefix("the ").removeprefix("The ").replace(".", "")
    return 1 < len(letters) < 8 and letters.isalpha() and letters.isupper() and not has_han(letters)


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
    if len(short.words) == 1 and short.words[0] in full.surnames:
        return full.personal == "surely" or short.titled or not is_place(short.words[0])
    # A surname may have several words: van der Berg, García Márquez.
    if full.personal != "no" and short.words == full.words[-len(short.words) :]:
        return not is_given_name(short.words[0]) and len(short.words[0]) > 1
    return not short.titled and not short.forms.isdisjoint(full.brands)


def _is_same_given_name(one: str, other: str) -> bool:
    if len(one) == 1 or len(other) == 1:
        return one[0] == other[0]
    return _undoubled(one) == _undoubled(other) or other in FORMS_OF_GIVEN_NAME.get(one, ())


def _undoubled(given_name: str) -> str:
    """Writers differ over Philip and Phillip."""
    return re.sub(r"(.)\1", r"\1", given_name)


def keys_of_fuller(name: Name) -> list[str]:
    """The keys under which every name that is the same as this one, or fuller, is listed."""
    keys = [f"{kind} {form}" for form in name.forms for kind in ("form", "numbered", "brand")]
    if len(name.words) == 1:
        return [*keys, f"surely {name.words[0]}", f"perhaps {name.words[0]}"]
    keys.append(f"ending {' '.join(name.words[-2:])}")
    if name.personal != "no":
        initials = {form[0] for form in FORMS_OF_GIVEN_NAME.get(name.words[0], name.words[:1])}
        keys += [f"initial {initial} {name.words[-1]}" for initial in initials]
    return keys


def group_names(names: Mapping[str, int]) -> dict[str, str]:
    """Each name, with the one that it merges into: the commonest full spelling of the same thing.

    A short name that could belong to two of the others stays by itself.
    """
    # Fuller names come first, so that a short one meets all that it could belong to.
    order = sorted(names, key=lambda text: (_brevity(text), -names[text], text))
    listed: dict[str, list[str]] = defaultdict(list)
    groups: dict[str, list[str]] = {}
    sizes = dict(names)
    for text in order:
        name = read_name(text)
        # Signs and marks tell one amount from another.
        is_amount = not text[:1].isalpha() and any(map(str.isdigit, text))
        keys = [f"amount {text.casefold()}"] if is_amount else keys_of_fuller(name)
        keys += [f"acronym {form}" for form in name.forms if is_acronym(text) and form not in ALIASES]
        met = dict.fromkeys(first for key in keys for first in listed.get(key, ()))
        homes = [
            first for first in met if all(_may_join(text, other) for other in groups[first][:_MOST_COMPARED])
        ]
        equal = [first for first in homes if _parts(first) == _parts(text)]
        # Misprints of a middle name must not keep "Ada Lind" from "Ada Jo Lind".
        if len(name.words) > 1:
            total = sum(sizes[first] for first in homes)
            homes = [first for first in homes if sizes[first] > USUAL_SHARE * total] or homes
        if equal or len(homes) == 1:
            groups[(equal or homes)[0]].append(text)
            sizes[(equal or homes)[0]] += names[text]
            continue
        groups[text] = [text]
        for key in keys if is_amount else name_keys(name):
            if len(listed[key]) < _MOST_COMPARED:
                listed[key].append(text)
    merged = {}
    for members in groups.values():
        least = STRAY_SHARE * max(map(names.__getitem__, members))
        shown = max(members, key=lambda text: (names[text] >= least, *_fitness(text), names[text]))
        merged |= dict.fromkeys(members, shown)
    return {text: merged[text] for text in names}


def _brevity(text: str) -> tuple[bool, int, int, int, bool, bool, bool]:
    name = read_name(text)
    initials = sum(len(word) == 1 for word in name.words)
    return (
        is_acronym(text),
        -len(name.words),
        -len(name.brands) if name.is_chinese else 0,
        initials,
        not name.generation,
        not name.qualifier,
        not name.pronoun,
    )


def _parts(text: str) -> tuple:
    name = read_name(text)
    return name.words, name.generation, name.qualifier, name.pronoun


def _may_join(text: str, fuller: str) -> bool:
    name, other = read_name(text), read_name(fuller)
    if name.forms & other.forms:
        return bool(likeness(name, other))
    # A common noun has no short form and is none: a baker is not Tom Baker, nor a drug a drug company.
    if text.islower() or "".join(fuller.split()[-1:]).islower():
        return False
    if not likeness(name, other):
        return is_acronym(text) and bool(name.forms & other.acronyms)
    if len(name.words) > 1 or name.words == other.words:
        return name.generation == other.generation
    if name.titled or other.personal == "no":
        return True
    # Paris is not Ada Paris, Congress not GOP Congress, and a state not the party label "R-Iowa".
    word = " ".join(name.words)
    is_ordinary = other.personal == "perhaps" and lexicon().is_common_word(word)
    return not (is_place(word) or is_ordinary or word in TIME_WORDS or fuller[1:2] == "-")


def _fitness(text: str) -> tuple[bool, bool, bool]:
    name = read_name(text)
    if name.is_chinese:
        return len(name.words) > 1 or bool(name.brands), not name.titled, True
    is_cased = is_acronym(text) or not (text.isupper() or text.islower())
    return len(name.words) > 1 and not is_acronym(text), not name.titled, is_cased
