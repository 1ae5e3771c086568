"""The rules that read binary relations from a parse.

Begin with `tree`, which every rule reads. `prepare` makes one from a parse, and mends it. `read_mentions`
then finds its relations, most of them in `clauses` and `nouns`. `stance` says whether each is asserted, and
`reference` whom its arguments mean. The word lists are in `english`.
"""

from collections.abc import Iterator
from itertools import chain, islice

from ..parse import Parse
from .aliases import find_aliases
from .asides import alias_mentions, aside_mentions, settle_asides, with_own_time
from .authorship import author_mentions, repair_titles
from .brackets import bracket_masks
from .clauses import clause_mentions
from .clear_labels import convert_clear_labels
from .dates import merge_dates
from .definitions import repair_definition
from .guessed_entities import guess_amounts, guess_names
from .hyphens import join_hyphenated
from .masking import Masked
from .mention import Mention
from .names import merge_names
from .nouns import noun_mentions
from .places import chain_places, lift_courts, lift_places, within_regions
from .repairs import repair
from .scores import score_masks
from .stance import Attitudes
from .tree import Tree
from .universal_labels import convert_universal_labels
from .works import title_masks

MOST_MENTIONS = 200
"""In one sentence. Two long lists multiply, and the hundredth pair of them teaches nothing."""


def masked(text: str) -> Masked:
    """A paragraph with its titles, asides and scores hidden, for the parser."""
    return Masked(text, [*title_masks(text), *bracket_masks(text), *score_masks(text)])


def prepare(parse: Parse, text: str, paragraph: Masked, scheme: str = "clear") -> Tree:
    """The tree of a sentence, given the paragraph as it is written and as it was parsed."""
    parse, pieces = paragraph.restored(parse)
    tree = Tree(parse, text)
    for first, last, entity, role in pieces:
        (tree.dates if entity == "DATE" else tree.names)[last] = (first, last)
        if role and role != "region":
            tree.asides[last] = role
    if scheme == "universal":
        convert_universal_labels(tree)
        guess_amounts(tree)
    else:
        convert_clear_labels(tree)
    merge_dates(tree)
    repair(tree)
    if "-" in tree.words:
        join_hyphenated(tree)
    if scheme == "universal":
        guess_names(tree)
    merge_names(tree)
    if tree.names:
        repair_titles(tree)
        chain_places(tree)
        lift_places(tree)
        lift_courts(tree)
    if "attr" in tree.labels and ("acl" in tree.labels or "acl:relcl" in tree.labels):
        for word, label in enumerate(tree.labels):
            if label == "attr" and tree.pos[word] == "NOUN":
                repair_definition(tree, word)
    if tree.asides:
        settle_asides(tree)
    find_aliases(tree)
    return tree


def read_mentions(tree: Tree) -> list[Mention]:
    return list(islice(_mentions(tree), MOST_MENTIONS))


def _mentions(tree: Tree) -> Iterator[Mention]:
    attitudes = Attitudes(tree)
    found = chain(clause_mentions(tree, attitudes), noun_mentions(tree, attitudes))
    if "WORK_OF_ART" in tree.entities:
        found = chain(found, author_mentions(tree, attitudes))
    if tree.asides:
        found = chain((with_own_time(tree, mention) for mention in found), aside_mentions(tree, attitudes))
    if tree.aliases:
        found = chain(alias_mentions(tree, attitudes), found)
    for mention in found:
        yield mention
        if mention.wording.phrase.endswith((" in", " at", " from")) and mention.object.is_thing:
            yield from within_regions(tree, mention)
