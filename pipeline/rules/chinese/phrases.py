"""Noun phrases: their heads, owners, titles and lists."""

import re

from . import words
from .tree import ChineseTree

_SIMPLE = r"(?:(?:a?j|[qtn]l?|k)d?)*[nq]"
NOUN_PHRASE = rf"(?:{_SIMPLE}(?:\.?c{_SIMPLE})*(?:k(?:(?:[jqn]d?)*n)?)?|t)\.*"
"""Over the letters of tokens. It has no verb in it."""
_ITEM = re.compile("[^ck]+")
_GOVERNING = frozenset(word for word, gloss in words.VERBS.items() if gloss != "sell")
"""Verbs that link, report or govern another, and so make no short clause on a noun."""


def attach_phrase(tree: ChineseTree, first: int, end: int, head: int, label: str) -> int:
    """Hang the words from `first` to before `end` from `head`, as one phrase. Returns its own head."""
    kinds = tree.kinds
    # A list before 的 or 等 only describes the noun after it.
    last_link = max(kinds.rfind("d", first, end) + 1, first)
    summed = kinds.find("k", last_link, end)
    is_summed = summed >= 0 and "n" in kinds[summed:end]
    begin = summed + 1 if is_summed and not _are_names(tree, last_link, summed) else last_link
    stop = summed if summed >= begin else end
    spans = [found.span() for found in _ITEM.finditer(kinds, begin, stop) if found[0].strip(".")]
    if len(spans) > 1 and (_is_one_person(tree, spans) or _share_a_head(tree, spans)):
        begin, spans = spans[-1][0], spans[-1:]
    items = [_attach_item(tree, *span) for span in spans] or [end - 1]
    top = items[0]
    tree.attach(top, head, label)
    for item, (start, _) in zip(items[1:], spans[1:], strict=True):
        tree.attach(item, top, "conj")
        tree.attach(start - 1, item, "cc")
        tree.gloss(start - 1, words.CONJUNCTIONS.get(tree.cased[start - 1], "and"))
    for word in (*range(first, begin), *range(stop, end)):
        if word != top:
            tree.attach(word, top, "amod" if word < begin else "dep")
    if begin == last_link > first:
        _attach_owner(tree, first, last_link - 1, top)
    return top


def _is_one_person(tree: ChineseTree, spans: list[tuple[int, int]]) -> bool:
    """In 教授、院长李明 all the titles are his."""
    *others, (start, end) = spans
    is_titled = [token.entity for token in tree.tokens[start:end]][-2:] == ["TITLE", "PERSON"]
    return is_titled and not any(tree.tokens[stop - 1].entity == "PERSON" for _, stop in others)


def _share_a_head(tree: ChineseTree, spans: list[tuple[int, int]]) -> bool:
    """In 沟通、协作能力 the first is no thing by itself. Only the last, which is longer, surely is."""
    first, last = (tree.tokens[end - 1] for _, end in (spans[0], spans[-1]))
    return not (first.is_name and last.is_name) and len(last.text) > len(first.text) + 1


def _are_names(tree: ChineseTree, first: int, end: int) -> bool:
    """What holds of 法国、德国等国家 holds of each of them."""
    return all(word in tree.names for word in range(first, end) if tree.kinds[word] == "n")


def _attach_item(tree: ChineseTree, first: int, end: int) -> int:
    head = max((word for word in range(first, end) if tree.kinds[word] in "nqt"), default=end - 1)
    is_share = tree.cased[head].endswith(("%", "％"))
    if tree.kinds[head] in "qt" and head > first and tree.kinds[head - 1] == "n" and not is_share:
        # 耕地2200亩 is of the land.
        head -= 1
    for word in range(first, end):
        if word != head:
            tree.attach(word, head, "punct" if tree.kinds[word] == "." else "amod")
    title = (
        head - 1 if head > first and tree.tokens[head - 1].entity == "TITLE" and head in tree.names else head
    )
    if tree.tokens[title].entity == "TITLE":
        if title != head:
            tree.attach(title, head, "compound")
        if title > first and tree.kinds[title - 1] == "n":
            tree.attach(title - 1, title, "nmod:poss")
    elif tree.entities[head] == "WORK_OF_ART":
        for word in range(first, head):
            if tree.entities[word] == "WORK_OF_ART":
                tree.attach(word, head, "conj")
    return head


def _attach_owner(tree: ChineseTree, first: int, link: int, noun: int) -> None:
    """X的Y, and the short clauses 收购X的Y and X收购的Y."""
    before = tree.kinds[first:link]
    if before in ("n", "qn") and not tree.has(noun, "nmod:poss"):
        owned = next(iter(tree.dependents(noun, "compound")), noun)
        if link - 1 in tree.names or tree.pos[link - 1] == "PRON" or tree.tokens[owned].entity == "TITLE":
            tree.attach(link - 1, owned, "nmod:poss")
            tree.attach(link, link - 1, "case")
    elif re.fullmatch("vs?n|nv", before):
        verb, other = first + before.index("v"), first + before.index("n")
        is_subject = other < verb
        if other in tree.names and noun in tree.names and tree.cased[verb] not in _GOVERNING:
            tree.pos[verb], tree.tags[verb] = "VERB", "VBD"
            tree.attach(verb, noun, "acl:relcl")
            tree.attach(other, verb, "nsubj" if is_subject else "obj")
            tree.attach(link, verb, "punct")
