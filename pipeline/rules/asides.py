"""Relations that an aside states of the name before it: a birth, a death, another name, a work's year."""

from collections import defaultdict
from collections.abc import Iterator

from ...smoothing.lexicon import lexicon
from . import english
from .arguments import Filler
from .dates import preposition_of, year_of
from .definitions import is_indefinite, is_person_noun, predicate_nouns
from .given_names import PRONOUN_OF_NAME
from .mention import Mention, verbal
from .names import is_title
from .stance import Attitudes
from .tree import Tree

_LONGEST_LIFE = 115
_SHORTEST_LIFE = 15
_LONGEST_OFFICE = 45
"""In years. A shorter span after a person's name is a life only where the sentence defines the person."""
_VERBS = {"born": (["bear"], True), "died": (["die"], False)}


def settle_asides(tree: Tree) -> None:
    """Hang each aside from its name, and forget the spans of years that are no life."""
    for opening, pieces in _by_aside(tree).items():
        holder = tree.heads[opening]
        while tree.labels[holder] == "flat" or (tree.pos[holder] == "PUNCT" and holder > 0):
            holder = tree.heads[holder] if tree.labels[holder] in ("flat", "aside") else holder - 1
        if holder not in tree.names or opening in (holder, tree.heads[holder]):
            for piece in pieces:
                del tree.asides[piece]
            continue
        tree.attach(opening, holder, "aside")
        guessed = [piece for piece in pieces if "?" in tree.asides[piece]]
        is_life = not guessed or _is_life(tree, holder, [piece for piece in guessed if piece in tree.dates])
        for piece in guessed:
            role = tree.asides.pop(piece)
            if is_life:
                tree.asides[piece] = role.replace("?", "")
        if any(tree.asides.get(piece, "")[:4] in _VERBS for piece in pieces):
            tree.entities[holder] = "PERSON"


def _by_aside(tree: Tree) -> dict[int, list[int]]:
    pieces = defaultdict(list)
    for piece in tree.asides:
        pieces[tree.heads[piece]].append(piece)
    return pieces


def _is_life(tree: Tree, holder: int, dates: list[int]) -> bool:
    years = [year for date in dates if (year := year_of(tree.span(*tree.dates[date])))]
    if len(years) == 1:
        # Of someone who is still alive, the one date is the birth.
        nouns = predicate_nouns(tree, holder)
        return bool(nouns) and tree.words[tree.heads[holder]] == "is" and is_person_noun(tree, nouns[0])
    if len(years) != 2 or not _SHORTEST_LIFE <= (length := abs(years[1] - years[0])) <= _LONGEST_LIFE:
        return False
    first, last = tree.names[holder]
    has_days = tree.dates[dates[0]][0] < tree.dates[dates[0]][1]
    is_person = tree.entities[holder] == "PERSON" or tree.words[first] in PRONOUN_OF_NAME
    for noun in predicate_nouns(tree, holder)[:1]:
        if is_person_noun(tree, noun):
            # "Ada Lind (1990-2010) was the third mayor" may well give her years in office.
            return has_days or length >= _LONGEST_OFFICE or is_indefinite(tree, noun)
        if not is_person and lexicon().noun_types.get(tree.lemmas[noun]):
            return False
    is_person |= has_days and not any(map(lexicon().is_common_word, tree.words[first : last + 1]))
    verb = tree.heads[holder]
    if tree.words[verb] == "born":
        return True
    is_ruler = (
        (first > 0 and is_title(tree, first - 1)) or is_title(tree, first) or tree.cased[last].isupper()
    )
    return is_person and first < last and length >= _LONGEST_OFFICE and not is_ruler


def aside_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    for opening, pieces in _by_aside(tree).items():
        name = tree.heads[opening]
        holder, attitude = Filler(name, name), attitudes.backdrop(name)
        for piece in pieces:
            event, _, preposition = tree.asides[piece].partition(" ")
            if event in _VERBS:
                verb, passive = _VERBS[event]
                times = [other for other in pieces if tree.asides[other] == event]
                preposition = preposition or preposition_of(tree.span(*tree.dates[piece]))
                wording = verbal(verb, [preposition], passive)
                yield Mention(
                    holder, wording, Filler(piece, piece), attitude, "aside", piece, [], times=times
                )


def alias_mentions(tree: Tree, attitudes: Attitudes) -> Iterator[Mention]:
    wording = verbal(["know"], ["as"], passive=True)
    for name, other, is_usual in tree.aliases:
        holder, alias = Filler(name, name, literal=is_usual), Filler(other, other, literal=True)
        yield Mention(holder, wording, alias, attitudes.backdrop(name), "aside", other, [], implied=True)


def with_own_time(tree: Tree, mention: Mention) -> Mention:
    """In a list of works each may have its own year. One in brackets dates only the making of the work."""
    for piece, role in tree.asides.items():
        if role == "time" or (role == "year" and tree.lemmas[mention.anchor] in english.MAKING):
            if tree.heads[tree.heads[piece]] in (mention.object.head, mention.subject.head):
                return mention._replace(times=[piece]) if tree.pos[mention.anchor] == "VERB" else mention
    return mention
