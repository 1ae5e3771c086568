"""Whom "the company" or "the biscuit maker" means, in an article that has spoken of one company alone."""

from collections.abc import Iterator, Mapping, Sequence

from ...smoothing.lexicon import lexicon, word_set
from . import english
from .arguments import Entity, describe
from .full_names import is_known_place
from .given_names import PRONOUN_OF_NAME
from .tree import SUBJECTS, Tree

_FIRMS = word_set(
    """company firm automaker carmaker drugmaker chipmaker airline insurer retailer manufacturer brewer
    conglomerate"""
)
_FIRMS_OF_A_TRADE = word_set("maker producer giant chain")
"""These mean a company only after a noun: "the biscuit maker"."""
_OTHER_BODIES = (
    _FIRMS
    | _FIRMS_OF_A_TRADE
    | english.ROLES_OF_BODIES
    | word_set("unit division venture business group bank corporation concern start-up startup client bidder")
)
_RELATIONAL = word_set("parent holding sister rival target shell successor")
_SITES = word_set("factory plant mill mine office store branch warehouse refinery headquarters")
_LAST_SENTENCE = 10


def described_company(
    trees: Sequence[Tree], names: Mapping[str, Entity], sentence: int, noun: int
) -> Entity | None:
    """None wherever anything else that has been mentioned may be meant."""
    if sentence > _LAST_SENTENCE or not _describes_company(trees[sentence], noun):
        return None
    companies, is_subject = {}, False
    for tree, word in _words_before(trees, sentence, noun):
        if word in tree.names:
            entity = names[describe(tree, word).key]
            if _may_be_company(tree, word, entity):
                companies[entity.key] = entity
                if tree.words[tree.names[word][1]].rstrip(".") in english.BUSINESS_ENDINGS:
                    is_subject |= tree.labels[word] in SUBJECTS
        elif tree.pos[word] == "NOUN" and tree.lemma(word) in _OTHER_BODIES:
            is_same = tree.labels[word] == "appos" and tree.heads[word] in tree.names
            if not (is_same or _describes_company(tree, word)):
                return None
    return next(iter(companies.values())) if is_subject and len(companies) == 1 else None


def _words_before(trees: Sequence[Tree], sentence: int, end: int) -> Iterator[tuple[Tree, int]]:
    for number, tree in enumerate(trees[: sentence + 1]):
        for word in range(end if number == sentence else len(tree)):
            yield tree, word


def _describes_company(tree: Tree, noun: int) -> bool:
    """Not "the other firm", "the maker of Salt" or "the firm that lost", which pick one out themselves."""
    text = tree.words[noun]
    if tree.labels[noun] not in SUBJECTS or not (text in _FIRMS or text in _FIRMS_OF_A_TRADE):
        return False
    first = tree.opening(noun)
    trade = range(first + 1, noun)
    after = [child for child in tree.children[noun] if child > noun]
    return (
        tree.words[first] == "the"
        and (text in _FIRMS or bool(trade))
        and all(tree.tags[word] in ("NN", "NNS") and tree.words[word] not in _RELATIONAL for word in trade)
        and (not after or tree.words[noun + 1] == ",")
        and not tree.has(noun, "appos", "conj")
    )


def _may_be_company(tree: Tree, name: int, entity: Entity) -> bool:
    """The entity recogniser takes many a company for a person or a place, so its label is not enough."""
    is_site = tree.labels[name] == "compound" and tree.lemmas[tree.heads[name]] in _SITES
    is_own_site = is_site and tree.words[tree.names[name][0] - 1] == "its"
    is_person = entity.type == "person" and entity.key.partition(" ")[0] in PRONOUN_OF_NAME
    return not (is_own_site or is_person or is_known_place(entity) or entity.key in lexicon().demonyms)
