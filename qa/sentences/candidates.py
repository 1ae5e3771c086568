"""The phrases of a sentence that could fill a gap."""

from collections.abc import Iterator
from typing import NamedTuple

from ...pipeline.rules.arguments import core_words, is_time, phrase_words
from ...pipeline.rules.english import PARTITIVES
from ...pipeline.rules.names import NAME_TYPES
from ...pipeline.rules.tree import ANY_SUBJECT, AUXILIARY_LABELS, NOMINAL, Tree
from ...smoothing.lexicon import lexicon, word_set
from ..questions.question import Asks
from .nouns import nouns

_AMOUNTS = frozenset(["MONEY", "PERCENT", "QUANTITY", "CARDINAL", "ORDINAL"])
_PLACES = ("GPE", "LOC", "FAC")
_NEVER_AT_AN_EDGE = frozenset(["PUNCT", "CCONJ", "SPACE"])
_BESIDE_A_CLAUSE = ("punct", "cc", "conj", "parataxis", "mark")
_OF_TIME = word_set(
    """when while after before during since until till once as upon following prior earlier later now recently
    currently previously originally initially eventually soon always often sometimes already formerly"""
)
_OF_REASON = word_set("because as since for to due owing after over so amid following from of by thanks")
_CAUSING = word_set("cause lead prompt force result trigger spark make mean explain drive be")
SIGNS_OF_A_REASON = (_OF_REASON | _CAUSING | {"reason"}) - word_set("be of by to from as")
"""Without those that nearly every sentence has."""
_MOST_WORDS = 24


class Candidate(NamedTuple):
    """
    Attributes:
        head, first, last: Positions in the sentence.
        shape: How the phrase was cut out, such as "name" or "clause". A "derived" one is not in the sentence,
            but is the noun behind a word that is: Belgium for "Belgian".
        kind: An entity label, or else a part of speech.
        lemma: What to look up in WordNet.
    """

    text: str
    head: int
    first: int
    last: int
    shape: str
    kind: str
    lemma: str

    @property
    def named(self) -> bool:
        return self.kind in NAME_TYPES or self.kind == "PROPN"

    @property
    def type(self) -> str | None:
        """Its FIGER type, as extraction would give it."""
        if self.kind in ("DATE", "TIME"):
            return "time"
        if self.kind == "MONEY":
            return "finance"
        if self.named:
            return NAME_TYPES.get(self.kind) or lexicon().name_types.get(self.lemma)
        return lexicon().noun_types.get(self.lemma) if self.kind == "NOUN" else None


def candidates_of(tree: Tree) -> list[Candidate]:
    found: dict[tuple[int, int], Candidate] = {}
    for shape, head, first, last in _spans(tree):
        first, last = _trimmed(tree, first, last)
        if first <= head <= last < first + _MOST_WORDS and (first, last) not in found:
            text = tree.span(first, last)
            if text.count("(") == text.count(")") and text.count('"') % 2 == 0:
                lemma = text.lower() if text.lower() in nouns() else _lemma(tree, head)
                found[first, last] = Candidate(text, head, first, last, shape, _kind(tree, head), lemma)
    return [*found.values(), *_derived(tree)]


def may_answer(candidate: Candidate, tree: Tree, asks: Asks) -> bool:
    """The verifier would accept "born in Oslo" for "when", so the question word is checked here."""
    words, kind = range(candidate.first, candidate.last + 1), candidate.kind
    if asks == "when":
        opening = [tree.words[candidate.first], *tree.marker(candidate.head)]
        is_timed = kind in ("DATE", "EVENT") or not _OF_TIME.isdisjoint(opening)
        return candidate.shape != "derived" and (
            is_timed or nouns().field(candidate.lemma) in ("time", "event")
        )
    if asks == "why":
        head = candidate.head
        is_cause = tree.labels[head] in ANY_SUBJECT and tree.lemmas[tree.heads[head]] in _CAUSING
        is_whole = candidate.first <= min(tree.dependents(head, *ANY_SUBJECT), default=candidate.first)
        return is_whole and (
            is_cause or not _OF_REASON.isdisjoint([tree.words[candidate.first], *tree.marker(head)])
        )
    if asks == "amount":
        return kind in ("ADJ", "ADV", "DATE", *_AMOUNTS) or any(
            tree.pos[word] == "NUM" or tree.lemmas[word] in PARTITIVES for word in words
        )
    if asks in ("who", "where"):
        return kind not in ("DATE", "MONEY", "VERB", "AUX") and (asks == "where" or kind != "ADV")
    return True


def _spans(tree: Tree) -> Iterator[tuple[str, int, int, int]]:
    """Each (shape, head, first, last). Of two shapes with the same words, the earlier one counts."""
    for head, (first, last) in tree.names.items():
        yield "name", head, first, last
    for head, (first, last) in tree.dates.items():
        yield "entity", head, first, last
    for first, last in tree.entity_spans:
        yield "entity", _top(tree, first, last), first, last
    for head, (first, last) in tree.names.items():
        yield from _around_name(tree, head, first, last)
    for word, pos in enumerate(tree.pos):
        if tree.labels[word] == "flat":
            continue
        if (pos in NOMINAL and pos != "PRON") or pos in ("SYM", "X"):
            yield from _noun_phrases(tree, word)
        elif pos in ("ADJ", "ADV") or (pos == "VERB" and tree.labels[word] in ("amod", "compound")):
            yield "word", word, tree.hyphenated(word), word
            below = tree.subtree(word, ("punct", "case"))
            yield "whole", word, below[0], below[-1]
        elif pos in ("VERB", "AUX") and tree.labels[word] not in AUXILIARY_LABELS:
            yield from _clauses(tree, word)


def _around_name(tree: Tree, head: int, first: int, last: int) -> Iterator[tuple[str, int, int, int]]:
    # "Leeds, England" is one place.
    for other, (start, end) in tree.names.items():
        if start == last + 2 and tree.words[last + 1] == "," and tree.entities[other] in _PLACES:
            if not tree.has(other, "cc", "conj") or tree.labels[other] != "conj":
                yield "address", head, first, end
    # "Archbishop of York" holds an office and a place, but a person's name holds nothing.
    if first < last and tree.entities[head] != "PERSON":
        for word in range(first, last + 1):
            if tree.cased[word][0].isupper() and tree.words[word] in nouns():
                yield "part", word, word, word
            elif tree.words[word] == "of" and first < word < last:
                yield "part", last, word + 1, last


def _noun_phrases(tree: Tree, noun: int) -> Iterator[tuple[str, int, int, int]]:
    start, end = tree.names.get(noun, (tree.hyphenated(noun), noun))
    yield "word", noun, start, end
    while start > 0 and tree.labels[start - 1] == "compound" and start <= tree.heads[start - 1] <= end:
        start = tree.hyphenated(start - 1)
    yield "compound", noun, start, end
    core = core_words(tree, noun) or [noun]
    yield "core", noun, core[0], core[-1]
    if owners := tree.dependents(noun, "nmod:poss"):
        yield "owned", noun, tree.subtree(owners[-1])[-1] + 1, core[-1]
    for child in tree.dependents(noun, "nmod")[:1]:
        yield "extended", noun, core[0], max([core[-1], *core_words(tree, child)])
    phrase = phrase_words(tree, noun, -1)
    yield "phrase", noun, phrase[0], phrase[-1]
    if tree.has(noun, "conj") and tree.labels[noun] != "conj":
        conjuncts = [noun]
        for conjunct in conjuncts:
            conjuncts += tree.dependents(conjunct, "conj")
        yield "list", noun, core[0], phrase_words(tree, max(conjuncts), -1)[-1]
    whole = tree.subtree(noun, ("case", "cc", "punct", "mark", "conj"))
    yield "whole", noun, whole[0], whole[-1]
    if tree.labels[noun] == "obl" and (markers := tree.dependents(noun, "case")):
        # "In Oslo" says no more than "Oslo", and would not merge with it.
        if noun not in tree.names or tree.words[markers[0]] not in ("in", "at", "on"):
            yield "adjunct", noun, markers[0], phrase[-1]


def _clauses(tree: Tree, verb: int) -> Iterator[tuple[str, int, int, int]]:
    if tree.pos[verb] == "VERB":
        yield "word", verb, verb, max([verb, *tree.dependents(verb, "compound:prt")])
    for direct in tree.dependents(verb, "obj")[:1]:
        yield "action", verb, verb, max([verb, *core_words(tree, direct)])
    words = tree.subtree(verb, _BESIDE_A_CLAUSE)
    yield "predicate", verb, verb, words[-1]
    if tree.heads[verb] != verb:
        if tree.has(verb, *ANY_SUBJECT):
            yield "clause", verb, words[0], words[-1]
        if markers := tree.dependents(verb, "mark"):
            yield "adjunct", verb, min(markers[0], words[0]), words[-1]


def _derived(tree: Tree) -> Iterator[Candidate]:
    in_a_persons_name = {
        word
        for head, (first, last) in tree.names.items()
        if tree.entities[head] == "PERSON" and first < last
        for word in range(first, last + 1)
    }
    for word, pos in enumerate(tree.pos):
        if pos not in ("ADJ", "NOUN", "PROPN") or word in in_a_persons_name:
            continue
        # "South African" is not of Africa alone.
        pair = " ".join(tree.words[max(word - 1, 0) : word + 1])
        first = word - 1 if word and nouns().behind(pair) else word
        forms = nouns().behind(pair if first < word else lexicon().lemma(tree.words[word], "n"))
        for form in forms or nouns().behind(tree.words[word]):
            lemma = form.lower()
            kind = "NOUN" if form == lemma else "GPE" if nouns().field(lemma) == "location" else "PROPN"
            yield Candidate(form, word, first, word, "derived", kind, lemma)


def _trimmed(tree: Tree, first: int, last: int) -> tuple[int, int]:
    first += 2 * (tree.words[first : first + 2] == ["such", "as"] and first + 2 <= last)
    while first < last and (tree.pos[first] in _NEVER_AT_AN_EDGE or not tree.words[first].strip("-–—")):
        first += 1
    while first < last and (tree.pos[last] in _NEVER_AT_AN_EDGE or tree.tags[last] == "POS"):
        last -= 1
    # A bracket or a quotation that opens inside the phrase closes with it.
    inside, following = tree.words[first : last + 1], tree.words[last + 1 : last + 2]
    is_open = (following == [")"] and "(" in inside) or (following == ['"'] and inside.count('"') % 2 == 1)
    return first, last + is_open


def _top(tree: Tree, first: int, last: int) -> int:
    outward = (word for word in range(last, first - 1, -1) if not first <= tree.heads[word] <= last)
    return next((word for word in outward if tree.pos[word] not in ("PUNCT", "DET", "PART")), last)


def _lemma(tree: Tree, word: int) -> str:
    return tree.span(*tree.names[word]).lower() if word in tree.names else tree.lemmas[word]


def _kind(tree: Tree, word: int) -> str:
    if word in tree.dates or is_time(tree, word):
        return "DATE"
    label = tree.entities[word]
    return label if label in NAME_TYPES or label in _AMOUNTS else tree.pos[word]
