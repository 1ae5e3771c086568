"""Where a named thing is or comes from, said in passing: "the Estonian writer Ada Lind"."""

from collections.abc import Iterator

from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Filler, fillers
from .definitions import is_person_noun
from .mention import Mention, verbal
from .stance import Attitude, Attitudes
from .tree import Tree


def origin_mentions(tree: Tree, holder: Filler, noun: int, attitude: Attitude) -> Iterator[Mention]:
    """What follows from the holder's being "a French poet", "a band from Oslo" or "a village in Kent"."""
    if attitude.negated or (holder.head not in tree.names and tree.pos[holder.head] != "PRON"):
        return
    lemma = tree.lemmas[noun]
    if lemma in english.KIN:
        return
    for child in tree.children[noun]:
        if child < noun and tree.words[child] in lexicon().demonyms and tree.labels[child] == "amod":
            if _is_origin(tree, child, noun):
                yield Mention(
                    holder,
                    verbal(["be"], ["from"]),
                    Filler(child, child),
                    attitude,
                    "origin",
                    noun,
                    [],
                    implied=True,
                )
        elif child in tree.names and tree.labels[child] == "nmod":
            marker = tree.marker(child)
            is_native = lemma in english.BODIES or (
                is_person_noun(tree, noun) and lemma not in english.TRAVELLERS
            )
            if (marker == ("from",) and is_native and tree.entities[child] in ("GPE", "LOC")) or (
                marker == ("in",) and lemma in english.SETTLEMENTS
            ):
                for place in fillers(tree, child):
                    if not place.alternative:
                        yield Mention(
                            holder, verbal(["be"], marker), place, attitude, "origin", noun, [], implied=True
                        )


def home_mentions(tree: Tree, person: int, attitudes: Attitudes) -> Iterator[Mention]:
    """As in "Ada Lind of Norway"."""
    first, last = tree.names[person]
    for place in tree.dependents(person, "nmod"):
        if (
            first < last
            and place in tree.names
            and tree.entities[place] == "GPE"
            and tree.words[last + 1 : last + 2] == ["of"]
            and tree.names[place][0] <= last + 3
        ):
            holder, wording = Filler(person, person), verbal(["be"], ["from"])
            yield Mention(
                holder,
                wording,
                Filler(place, place),
                attitudes.backdrop(person),
                "origin",
                place,
                [],
                implied=True,
            )


def _is_origin(tree: Tree, adjective: int, noun: int) -> bool:
    """Not in "a French teacher", "a South African poet" or "a French Open winner"."""
    lemma, following = tree.lemmas[noun], adjective + 1
    if (
        tree.children[adjective]
        or tree.hyphenated(adjective) < adjective
        or tree.words[following] in ("-", "/")
    ):
        return False
    if not tree.cased[following].islower() or (adjective > 0 and tree.entities[adjective - 1] == "NORP"):
        return False
    if not english.OF_A_SUBJECT.isdisjoint(tree.lemmas[following : noun + 1]):
        return False
    return lemma in english.BODIES or lemma in english.WORKS or is_person_noun(tree, noun)
