"""Where a sentence has the words of a question."""

from functools import cached_property

import numpy as np

from ...pipeline.rules.english import WH_WORDS
from ...pipeline.rules.negation import is_negative_phrase
from ...pipeline.statements.claims import content_words
from ...pipeline.statements.sentence_reader import SentenceReader
from ...smoothing.lexicon import lexicon
from ..questions.question import GAP, Question
from .nouns import nouns
from .passage import Passage, read_passages

_STAND_IN = "something"
_LEAST_SHARED_LETTERS = 5
_LEAST_LIKENESS = 0.6
"""The cosine from which another word may stand for one that the sentence lacks."""


class Asked:
    """A question's first wording, parsed. Words are known by their positions in it.

    Attributes:
        gap: None for a yes/no question.
        governor, role: The word that the gap depends on, and what the gap is to it, as `Passage.roles` says.
        names: The words of each name.
        words: The other words that have a meaning of their own.
        predicate: The word that says most about what is asked: the verb, or what follows "is".
        equates: Whether it asks what something is.
        noun: What kind of thing is asked for, if the question says.
        typed: The question as it was typed, which keeps what a wording drops: "which year".
    """

    def __init__(self, question: Question, passage: Passage, gap: int | None, typed: Passage) -> None:
        self.question, self.passage, self.gap, self.typed = question, passage, gap, typed
        tree, keys = passage.tree, passage.keys
        spelled = [content_words(name) for name in question.names]
        self.names = [found for name in spelled if (found := [w for w, k in enumerate(keys) if k in name])]
        named = {word for name in self.names for word in name}
        self.words = [word for word, key in enumerate(keys) if key and word != gap and word not in named]
        self.governor, self.role = self._attachment()
        self.root = next(word for word, head in enumerate(tree.heads) if word == head)
        self.predicate = min(
            self.words,
            key=lambda word: (passage.distance(self.root, word), tree.pos[word] != "VERB", -word),
            default=None,
        )
        self.equates = (
            self.governor is not None and tree.lemmas[self.governor] == "be" and self.role.isupper()
        )
        self.noun = question.noun or self._implied_noun()

    @cached_property
    def sought(self) -> np.ndarray | None:
        """The vector of the noun that says what is asked for, or else of the question word."""
        tree, noun = self.typed.tree, (self.noun or "").rpartition(" ")[2]
        places = [word for word, lemma in enumerate(tree.lemmas) if lemma == noun]
        places += [word for word, text in enumerate(tree.words) if text in WH_WORDS]
        return self.typed.vectors[places[0]] if places else None

    @cached_property
    def is_negative(self) -> bool:
        passage = self.passage
        return any(passage.attitudes.of(verb).negated for verb in passage.verbs) or any(
            is_negative_phrase(passage.tree, word) for word in range(len(passage.tree))
        )

    def _attachment(self) -> tuple[int | None, str]:
        tree, gap = self.passage.tree, self.gap
        if gap is None:
            return None, ""
        # The parser does not expect the stand-in before a noun.
        if gap + 1 in self.words and tree.pos[gap + 1] == "NOUN":
            return gap + 1, "MODIFIER"
        return next(iter(self.passage.roles(gap)), (tree.heads[gap], tree.labels[gap].upper()))

    def _implied_noun(self) -> str | None:
        """As in "The capital of Peru is [MASK]", "the office of [MASK]" and "the label [MASK]"."""
        tree, gap, governor = self.passage.tree, self.gap, self.governor
        if gap is None or governor is None:
            return None
        if tree.lemmas[governor] == "be":
            beside = tree.dependents(governor, "nsubj", "attr")
        else:
            beside = [governor] if self.role in ("MODIFIER", "of") else [gap - 1]
        return next((tree.lemmas[w] for w in beside if w in self.words and tree.pos[w] == "NOUN"), None)


def read_asked(question: Question, reader: SentenceReader) -> Asked | None:
    """None if the parser makes nothing of it."""
    before, gap, after = question.wordings[0].partition(GAP)
    text = before + (_STAND_IN if before else _STAND_IN.capitalize()) * bool(gap) + after
    passages, *others = read_passages(
        [text, question.text] if gap and GAP not in question.text else [text], reader
    )
    if not passages:
        return None
    typed = max(others[0] if others and others[0] else passages, key=lambda each: len(each.tree))
    if not gap:
        return Asked(question, typed, None, typed)
    places = [
        (abs(passage.tree.starts[word] - len(before)), word, passage)
        for passage in passages
        for word, written in enumerate(passage.tree.words)
        if _STAND_IN in written
    ]
    if not places:
        return None
    _, word, passage = min(places, key=lambda place: place[:2])
    return Asked(question, passage, word, typed)


class Match:
    """
    Attributes:
        likeness: The cosine of each word of the question with each of the sentence.
        same: For each of the question's words and name parts, where the sentence has it in any form.
        places: As `same`, with the likeliest other word where there is none.
        names: For each name that the sentence has, the heads of its mentions.
    """

    def __init__(self, asked: Asked, passage: Passage) -> None:
        self.asked, self.passage = asked, passage
        self.likeness: np.ndarray = asked.passage.vectors @ passage.vectors.T
        keys, tree = asked.passage.keys, passage.tree
        self.same = {
            word: [place for place, key in enumerate(passage.keys) if key == keys[word]]
            for word in [*asked.words, *[part for name in asked.names for part in name]]
        }
        for word in asked.words:
            self.same[word] = self.same[word] or [
                place for place, key in enumerate(passage.keys) if _are_akin(key, keys[word])
            ]
        self.repeated = {place for places in self.same.values() for place in places}
        free = [place for place, key in enumerate(passage.keys) if key and place not in self.repeated]
        self.places = dict(self.same)
        for word in asked.words:
            if not self.same[word] and free:
                best = free[int(self.likeness[word, free].argmax())]
                self.places[word] = [best] if self.likeness[word, best] >= _LEAST_LIKENESS else []
        self.names: list[list[int]] = []
        for name in asked.names:
            parts = {place for word in name for place in self.same[word]}
            heads = [tree.heads[part] if tree.labels[part] == "flat" else part for part in sorted(parts)]
            # Of "Ada Lind" and "Bo Lind", the one that has more of the name.
            most = max(map(heads.count, heads), default=0)
            self.names += [sorted({head for head in heads if heads.count(head) == most})] if heads else []

    def nearest(self, start: int, places: list[int]) -> int | None:
        return min(
            places, key=lambda end: (self.passage.distance(start, end), abs(end - start)), default=None
        )

    def only_repeats(self, first: int, last: int) -> bool:
        """Whether these words of the sentence add nothing to the question."""
        tree, known = self.passage.tree, set(self.repeated)
        # "Ada Lind's aide" does not tell who Lind's aide is.
        for start, end in (tree.names.get(head, (head, head)) for heads in self.names for head in heads):
            if first <= start and end < last:
                known.update(range(start, end + 1))
        is_new = (self.passage.keys[word] and word not in known for word in range(first, last + 1))
        return not (any(is_new) or self._is_namesake(first, last))

    def _is_namesake(self, first: int, last: int) -> bool:
        """In "the Volvo Amazon was made by Volvo", the maker is not the car."""
        tree = self.passage.tree
        head = next((head for head, span in tree.names.items() if span == (first, last)), None)
        if head is None or tree.entities[head] == "PERSON" or any(head in heads for heads in self.names):
            return False
        return not any(head in self.same[word] for word in self.asked.words)


def _are_akin(one: str, other: str) -> bool:
    """Whether two words differ only in their endings, as "founder" and "found" do."""
    if one[:2] != other[:2]:
        return False
    shorter, longer = sorted((one, other), key=len)
    return (
        (
            len(shorter) >= _LEAST_SHARED_LETTERS
            and longer.startswith(shorter[:-1])
            and len(longer) < len(shorter) + 4
        )
        or lexicon().nominalisations.get(longer) == shorter
        or (nouns().field(longer) == "person" and longer.removesuffix("r").removesuffix("e") == shorter)
    )
