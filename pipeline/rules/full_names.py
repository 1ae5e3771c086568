"""Which of an article's names are short for others, and the type that their mentions agree on."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...eg import THING
from ...smoothing.languages import has_han
from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Entity, describe
from .chinese.nouns import short_forms
from .given_names import PRONOUN_OF_NAME, usual_pronoun
from .name_evidence import is_relative, looks_personal, shown_type
from .names import is_title
from .tree import Tree


def full_names(trees: Sequence[Tree], described: Sequence[dict[int, Entity]]) -> dict[str, Entity]:
    """For each name's key, the fullest name of the same thing, with the type that its mentions agree on."""
    mentions: dict[str, list[Entity]] = defaultdict(list)
    titled, relatives, consorts, shown = set(), set(), set(), {}
    offices: dict[str, set[str]] = defaultdict(set)
    for tree, entities in zip(trees, described, strict=True):
        for head, entity in sorted(entities.items()):
            first, last = tree.names[head]
            is_body = first < last and tree.words[last].rstrip(".") in english.ORGANISATION_ENDINGS
            if first and tree.labels[first - 1] == "compound" and is_title(tree, first - 1):
                titled.add(entity.key)
                offices[entity.key] |= {tree.words[first - 1]} & english.OFFICES_OF_STATE
                entity = entity._replace(type="person") if entity.type == THING else entity
            elif is_body:
                entity = entity._replace(type="organization")
            elif entity.type != "person" and entity.type != "art" and looks_personal(tree, head):
                entity = entity._replace(type="person")
            if (kind := shown_type(tree, head)) and not (is_body and kind == "person"):
                shown.setdefault(entity.key, kind)
            if first < last and entity.key not in mentions and is_relative(tree, head):
                relatives.add(entity.key)
            if first > 1 and tree.words[first - 2 : first] in (["first", "lady"], ["second", "lady"]):
                consorts.add(entity.key)
            mentions[entity.key].append(entity)
    names = {key: _agreed(entities) for key, entities in mentions.items()}
    for key, kind in shown.items():
        names[key] = names[key]._replace(type=kind)
    order = {key: place for place, key in enumerate(names)}
    longer: dict[str, list[Entity]] = defaultdict(list)
    by_given_name: dict[str, list[Entity]] = defaultdict(list)
    surnames = {key.split()[-1] for key, entity in names.items() if " " in key and entity.type == "person"}
    for key, entity in names.items():
        # Two names that have run together are nobody's full name.
        opening = key.partition(" ")[0]
        is_run_on = opening in english.FORMER or (opening in surnames and opening not in PRONOUN_OF_NAME)
        is_run_on |= _is_only_an_adjective(opening)
        if not (is_run_on and entity.type == "person"):
            if entity.type == "person" and opening != key and _opens_with_given_name(key):
                by_given_name[opening].append(entity)
            for short in _short_forms(entity):
                # In "Lind was the son of Bo Lind" the first Lind is not Bo.
                is_too_early = key in relatives and order.get(short, -1) <= order[key]
                # Nor is President Lind "his daughter, Ada Lind".
                is_kin = (key in relatives or key in consorts) and offices[short] - offices[key]
                if not (is_too_early or is_kin or _is_initials(names.get(short), entity)):
                    longer[short].append(entity)
    for key, entity in names.items():
        if relatives and len(longer[key]) > 1 and order[longer[key][0].key] == 0:
            longer[key] = [other for other in longer[key] if other.key not in relatives]
        elif not longer[key] and entity.type in ("person", THING):
            longer[key] = [other for other in by_given_name.get(key, ()) if order[other.key] < order[key]]
        # Two people who share a surname leave it unresolved.
        is_surely_place = is_known_place(entity) and key not in titled
        if (is_surely_place and shown.get(key) != "person") or len(longer[key]) != 1:
            continue
        if longer[key][0].type == "person" or not _is_place(entity):
            names[key] = longer[key][0]
    for key, entity in names.items():
        known = lexicon().name_types.get(entity.key)
        is_settled = key in titled or key in shown or entity.type == "art"
        if known == "location" and len(longer[key]) < 2 and not is_settled:
            names[key] = (
                entity._replace(type=known) if entity.type != "organization" or " " in key else entity
            )
        elif known and entity.type == THING:
            names[key] = entity._replace(type=known)
    for short in english.CLUB_ENDINGS:
        # "Rovers" at the start of a sentence is parsed as a common noun.
        if len(longer[short]) == 1:
            names.setdefault(short, names[longer[short][0].key])
    return _with_aliases(trees, names)


def _with_aliases(trees: Sequence[Tree], names: dict[str, Entity]) -> dict[str, Entity]:
    renamed: dict[str, Entity] = {}
    for tree in trees:
        for name, other, is_usual in tree.aliases:
            kept, dropped = names[describe(tree, name).key], names[describe(tree, other).key]
            if is_usual and kept.type == "person":
                kept, dropped = dropped._replace(type="person"), kept
            # "Kestrel, known as Norway" must not turn the country into Kestrel.
            if lexicon().name_types.get(dropped.key) != "location" and kept.key not in renamed:
                renamed.setdefault(dropped.key, kept)
    return {key: renamed.get(entity.key, entity) for key, entity in names.items()} if renamed else names


def _is_initials(short: Entity | None, full: Entity) -> bool:
    """Whether what looks like a person's surname is an abbreviation: "UN" beside "Kim Jong Un"."""
    if not short or full.type != "person" or full.name.split()[-1].isupper():
        return False
    return short.name.isupper() and (len(short.key) <= 2 or "." in short.name)


def _agreed(mentions: list[Entity]) -> Entity:
    if len(mentions) == 1:
        return mentions[0]
    types = Counter(mention.type for mention in mentions if mention.type != THING)
    # A headline's capitals are not the name's spelling.
    spellings = Counter(mention.name for mention in mentions)
    spelled = max(mentions, key=lambda mention: (not mention.name.isupper(), spellings[mention.name]))
    return spelled._replace(type=types.most_common(1)[0][0] if types else THING)


def _opens_with_given_name(key: str) -> bool:
    """The entity recogniser also takes "Lind Effect" for a person."""
    words = key.split()
    is_ordinary = any(map(lexicon().is_common_word, words)) or words[0] in lexicon().name_types
    return words[0] in PRONOUN_OF_NAME or not is_ordinary


def _is_only_an_adjective(word: str) -> bool:
    return lexicon().has(word, "a") and not lexicon().has(word, "n") and not usual_pronoun(word)


def is_known_place(entity: Entity) -> bool:
    return entity.type == lexicon().name_types.get(entity.key) == "location"


def _is_place(entity: Entity) -> bool:
    return entity.type == "location" or lexicon().name_types.get(entity.key) == "location"


def brand_of(name: str) -> str | None:
    """The word by which a company is known, if it means nothing else: "norvane" for Norvane Systems."""
    words = name.casefold().replace(".", "").replace(",", "").split()
    if len(words) < 2 or not english.ORGANISATION_ENDINGS.issuperset(words[2:] or words[1:]):
        return None
    first, known = words[0], lexicon()
    is_taken = first in known.name_types or first in known.demonyms or first in PRONOUN_OF_NAME
    return None if is_taken or len(first) < 4 or known.is_common_word(first) else first


def _short_forms(entity: Entity) -> set[str]:
    if has_han(entity.key):
        return short_forms(entity.key)
    words = entity.key.split()
    if len(words) < 2 or not entity.name[0].isupper():
        return set()
    forms = set()
    is_ordinary = lexicon().is_common_word
    if entity.type == "person" or (entity.type == THING and len(words) == 2 and not is_ordinary(words[-1])):
        forms.add(words[-2] if words[-1] in ("jr", "sr") else words[-1])
    elif entity.type == "organization" and words[-1] in english.ORGANISATION_ENDINGS:
        forms.add(" ".join(words[:-1]))
        forms |= {words[-1]} & english.CLUB_ENDINGS
    if entity.type == "organization" and (brand := brand_of(entity.name)):
        forms.add(brand)
    initials = "".join(word[0] for word in words if word not in english.SMALL_WORDS)
    if entity.type != "person" and len(initials) >= 3 and not is_ordinary(initials):
        forms.add(initials)
    return forms
