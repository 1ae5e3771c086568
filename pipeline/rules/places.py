"""A place with those that hold it: "West Ham, London, England"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Filler
from .mention import Mention, Wording
from .tree import Tree

_PLACES = ("GPE", "LOC")
_WITHIN = ("in", "at", "near", "from")


def chain_places(tree: Tree) -> None:
    """Hang each place of an address from the one before. The parser often reads a list, or a person."""
    if "," not in tree.words or len(tree.names) < 2:
        return
    by_start = {first: head for head, (first, _) in tree.names.items()}
    for start, head in by_start.items():
        if start == 0 or tree.words[start - 1] not in _WITHIN or tree.labels[head] not in ("obl", "nmod"):
            continue
        chain, end = [head], tree.names[head][1]
        while tree.words[end + 1 : end + 2] == [","] and end + 2 in by_start:
            place = by_start[end + 2]
            if tree.labels[place] not in ("appos", "conj", "obl:unmarked", "dep") or head in tree.subtree(
                place
            ):
                break
            chain.append(place)
            end = tree.names[place][1]
        if len(chain) > 1 and _is_address(tree, chain, end):
            for inner, outer in pairwise(chain):
                for child in tree.dependents(outer, "nmod", "obl", "acl", "acl:relcl", "cc", "conj"):
                    if child not in chain:
                        _free(tree, child, head)
                tree.attach(outer, inner, "appos")
                tree.entities[outer] = "GPE"
            if tree.words[start - 1] != "at" and tree.entities[head] not in ("FAC", "LOC"):
                tree.entities[head] = "GPE"


def _free(tree: Tree, child: int, place: int) -> None:
    """What follows an address says nothing of the country at its end."""
    label = tree.labels[child]
    if label in ("nmod", "obl") or (label in ("cc", "conj") and tree.pos[child] in ("VERB", "AUX")):
        tree.attach(child, tree.heads[place], tree.labels[place] if label in ("nmod", "obl") else label)
    else:
        tree.attach(child, place, label)


def _is_address(tree: Tree, chain: list[int], end: int) -> bool:
    names = [tree.span(*tree.names[place]).lower() for place in chain]
    if not (tree.entities[chain[-1]] in _PLACES or lexicon().name_types.get(names[-1]) == "location"):
        return False
    # "in France, Spain and Italy" is a list, and so is "in France, Spain" in a headline.
    following = end + 1 + (tree.words[end + 1 : end + 2] == [","])
    if tree.words[following : following + 1] in (["and"], ["or"], ["&"], ["as"], ["among"], ["etc"]):
        after = following + 1 + (tree.words[following + 1 : following + 2] == ["the"])
        if (
            after >= len(tree)
            or tree.pos[after] in ("PROPN", "NOUN", "ADJ", "ADV")
            or tree.words[following] != "and"
        ):
            return after < len(tree) and tree.words[following] == "as" and tree.words[after] != "well"
    if tree.words[end + 1 : end + 2] == [","] and tree.pos[end + 2 : end + 3] == ["PROPN"]:
        return tree.entities[end + 2] not in _PLACES and tree.labels[end + 2] != "conj"
    return len(chain) <= 4


def lift_places(tree: Tree) -> None:
    """In "died of cancer in Oslo" the parser may hang Oslo from the cancer."""
    for place in tree.names:
        noun = tree.heads[place]
        if tree.labels[place] == "nmod" and tree.labels[noun] == "obl" and tree.entities[place] == "GPE":
            verb = tree.heads[noun]
            if tree.lemmas[verb] in english.LIFE_EVENTS and verb < noun and tree.marker(place) == ("in",):
                if tree.marker(noun) in (("of",), ("to",), ("at",)) and not _is_site(tree, noun):
                    tree.attach(place, verb, "obl")


def _is_site(tree: Tree, noun: int) -> bool:
    if noun in tree.names:
        return tree.entities[noun] in (*_PLACES, "FAC")
    return tree.lemmas[noun] in english.DWELLINGS or tree.lemmas[noun] in english.SETTLEMENTS


def within_regions(tree: Tree, mention: Mention) -> Iterator[Mention]:
    """What happens in a town happens in its country, although what does not happen there may."""
    wording, place = mention.wording, mention.object.head
    if mention.attitude.negated or (wording.phrase == "be in" and mention.rule == "apposition"):
        return
    is_at = wording.phrase.endswith(" at")
    if is_at:
        # "looked at a house in Oslo" is no looking in Oslo.
        if tree.lemmas[mention.anchor] not in english.LIFE_EVENTS | english.STAYING:
            return
        wording = Wording(f"{wording.phrase[:-2]}in", re.sub(r"\.at(?=\.\d[,)])", ".in", wording.relation))
    found = [place] if is_at and place in tree.names and tree.entities[place] == "GPE" else []
    while (region := _region_of(tree, place)) is not None:
        found.append(place := region)
    for region in found:
        yield mention._replace(wording=wording, object=Filler(region, region), rule="region", implied=True)


def _region_of(tree: Tree, place: int) -> int | None:
    for child in tree.children[place]:
        if child > place and child in tree.names and tree.entities[child] == "GPE":
            if tree.labels[child] == "appos" and place in tree.names:
                if tree.words[tree.names[child][0] - 1] in (",", "in"):
                    return child
            elif tree.marker(child) == ("in",) and _is_site(tree, place) and not tree.has(child, "conj"):
                return child
    return None


def lift_courts(tree: Tree) -> None:
    """In "convicted of fraud at Leeds Crown Court" the court is where the verdict was, and not the fraud."""
    for court in () if english.COURTS.isdisjoint(tree.words) else tree.names:
        is_court = tree.words[tree.names[court][1]] in english.COURTS
        if is_court and tree.labels[court] == "nmod" and tree.marker(court) in (("at",), ("in",)):
            above = next(
                word for word in tree.path_to_root(court) if tree.labels[word] not in ("nmod", "conj")
            )
            verb = tree.heads[above]
            if tree.labels[above] == "obl" and tree.lemmas[verb] in english.JUDGING:
                tree.attach(court, verb, "obl")
