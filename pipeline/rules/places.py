"""A place with those that hold it: "West Ham, London, England"."""

from collections.abc import Iterator
from itertools import pairwise

from ...smoothing.lexicon import lexicon
from .arguments import Filler
from .mention import Mention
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


def within_regions(tree: Tree, mention: Mention) -> Iterator[Mention]:
    """What happens in a town happens in its country, although what does not happen there may."""
    place = mention.object.head
    if mention.attitude.negated or not mention.wording.phrase.endswith((" in", " at", " from")):
        return
    if mention.wording.phrase == "be in" and mention.rule == "apposition":
        return
    wording = mention.wording
    if wording.phrase.endswith(" at"):
        wording = wording._replace(
            phrase=f"{wording.phrase[:-2]}in",
            relation=wording.relation.replace(".at.2", ".in.2").replace(".at.1", ".in.1"),
        )
    while (region := tree.child(place, "appos")) is not None and tree.entities[region] == "GPE":
        if region not in tree.names or tree.words[tree.names[region][0] - 1] not in (",", "in"):
            return
        yield mention._replace(wording=wording, object=Filler(region, region), rule="region", implied=True)
        place = region
