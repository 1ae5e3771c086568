"""A title beside the noun for its kind, as in 'Ada Lind's novel "Salt"', and who made the work."""

from collections.abc import Iterator

from ...smoothing.lexicon import lexicon, word_set
from . import english
from .arguments import Filler, is_time
from .mention import Mention, verbal
from .stance import Attitudes
from .tree import FINITE_TAGS, Tree

# Not films or songs: "her film" may be one that she acts in, and "her song" one that she sings.
_MADE_BY = {
    **dict.fromkeys(word_set("novel novella book memoir poem essay play autobiography"), "write"),
    "album": "record",
}
_OF_ONES_OWN = english.ORDINALS | word_set(
    """fourth fifth new newest debut final next previous early earlier own bestselling selling best acclaimed
    classic famous short long winning award prize studio solo live crime historical graphic comic"""
)
"""After any other word ("her favourite novel"), the work may be someone else's."""
_NAMING = word_set("called titled entitled named")
_COMING_OUT = word_set("appear publish release issue")


def repair_titles(tree: Tree) -> None:
    for title, (first, _) in tree.names.items():
        if tree.entities[title] == "WORK_OF_ART":
            _hang_from_its_kind(tree, title, first - 1 - (first > 0 and tree.pos[first - 1] == "PUNCT"))
            _drop_naming_verb(tree, title)
            if tree.heads[title] == title:
                _find_missed_main_verb(tree, title)
        elif first > 1 and tree.cased[first - 1] in english.WORKS:
            _hang_from_its_kind(tree, title, first - 1)
            if tree.heads[title] == first - 1 and tree.labels[title] == "appos":
                tree.entities[title] = "WORK_OF_ART"


def author_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    """The year in which a work came out is taken for that of its making."""
    for title in tree.names:
        noun = tree.heads[title]
        if tree.entities[title] == "WORK_OF_ART":
            yield from _work_by(tree, title, attitudes)
        if tree.entities[title] != "WORK_OF_ART" or tree.labels[title] != "appos":
            continue
        verb, owner = _MADE_BY.get(tree.lemmas[noun]), tree.child(noun, "nmod:poss")
        if verb is None or owner is None or not _is_person(tree, owner):
            continue
        between = [word for word in range(owner + 1, noun) if tree.tags[word] not in ("POS", "HYPH")]
        years = [word for word in between if is_time(tree, word)]
        if all(word in years or tree.words[word] in _OF_ONES_OWN for word in between):
            work, attitude = Filler(title, title), attitudes.backdrop(noun)
            if "next" in tree.words[owner:noun]:
                attitude = attitude.weakened("future", "next")
            times = years or _when_it_came_out(tree, noun)
            yield Mention(
                Filler(owner, owner), verbal([verb]), work, attitude, "author", noun, [], times=times
            )


def _work_by(tree: Tree, title: int, attitudes: Attitudes) -> Iterator[Mention]:
    """As in '"Salt" is a 1999 novel by Ada Lind' and 'the novel "Salt" by Ada Lind'."""
    head = tree.heads[title]
    is_defined = tree.labels[title] == "nsubj" and tree.words[head] in ("is", "was")
    noun = tree.child(head, "attr") if is_defined else head if tree.labels[title] == "appos" else None
    if noun is None or not (verb := _MADE_BY.get(tree.lemmas[noun])):
        return
    attitude = attitudes.of(head) if is_defined else attitudes.backdrop(noun)
    if attitude.negated:
        # What is not a novel by her may be her play.
        return
    years = [word for word in tree.dependents(noun, "nummod") if is_time(tree, word)]
    for maker in (*tree.dependents(noun, "nmod"), *tree.dependents(title, "nmod")):
        if maker in tree.names and tree.marker(maker) == ("by",):
            work = Filler(title, title)
            yield Mention(
                Filler(maker, maker), verbal([verb]), work, attitude, "author", noun, [], times=years
            )


def _hang_from_its_kind(tree: Tree, title: int, noun: int) -> None:
    """The parser often takes "novel" for an adjective."""
    if noun < 1 or tree.words[noun] not in english.WORKS:
        return
    if tree.heads[title] == noun and tree.pos[noun] == "ADJ":
        tree.pos[noun], tree.tags[noun] = "NOUN", "NN"
    if tree.heads[noun] != title:
        return
    before = [child for child in tree.children[title] if child < noun]
    if any(tree.labels[child] == "nmod:poss" for child in before) or tree.has(noun, "nmod:poss"):
        tree.replace(title, noun, "appos")
        tree.pos[noun], tree.tags[noun] = "NOUN", "NN"
        for child in before:
            tree.attach(child, noun, tree.labels[child])


def _drop_naming_verb(tree: Tree, title: int) -> None:
    """'A book called "Salt"' says what 'the book "Salt"' does, and what follows it is the outer verb's."""
    called = tree.heads[title]
    noun = tree.heads[called]
    if tree.words[called] in _NAMING and tree.labels[called] == "acl" and tree.lemmas[noun] in english.WORKS:
        tree.attach(title, noun, "appos")
        outer = tree.heads[noun] if tree.labels[noun] == "obj" else noun
        for phrase in tree.dependents(called, "obl"):
            tree.attach(phrase, outer, "nmod" if outer == noun else "obl")
        tree.labels[called], tree.pos[called], tree.tags[called] = "dep", "ADJ", "JJ"


def _find_missed_main_verb(tree: Tree, title: int) -> None:
    """In '"Salt", which Ada wrote, sold well' the parser may see no main clause."""
    verbs = [child for child in tree.children[title] if child > title and tree.pos[child] == "VERB"]
    if len(verbs) == 1:
        verbs += [child for child in tree.dependents(verbs[0], "advcl", "conj") if child > verbs[0]]
    if len(verbs) != 2 or tree.words[tree.opening(verbs[0])] != "which":
        return
    relative, main = verbs
    if tree.words[main - 1] == "," and tree.tags[main] in (*FINITE_TAGS, "VBN"):
        tree.replace(title, main, "nsubj")
        tree.labels[relative] = "acl:relcl"
        tree.tags[main] = tree.tags[main].replace("VBN", "VBD")


def _is_person(tree: Tree, owner: int) -> bool:
    if owner not in tree.names:
        return tree.words[owner] in ("his", "her")
    first, last = tree.names[owner]
    # The entity recogniser takes many an unknown author for a firm or a place.
    is_full_name = last == first + 1 and tree.words[last] not in english.ORGANISATION_ENDINGS
    is_known = tree.span(first, last).lower() in lexicon().name_types
    return tree.entities[owner] == "PERSON" or (is_full_name and not is_known)


def _when_it_came_out(tree: Tree, noun: int) -> list[int]:
    verb = tree.heads[noun]
    came_out = tree.lemmas[verb] in _COMING_OUT or tree.words[verb : verb + 2] == ["came", "out"]
    is_denied = any(tree.words[child] in english.NEGATIVE_ADVERBS for child in tree.children[verb])
    if not came_out or is_denied or not tree.labels[noun].startswith("nsubj") or tree.has(verb, "aux"):
        return []
    return [child for child in tree.dependents(verb, "obl", "obl:unmarked") if is_time(tree, child)]
