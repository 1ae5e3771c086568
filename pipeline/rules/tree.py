"""A sentence as the rules see it.

The labels are those of Universal Dependencies, with two changes. A copula heads its clause like any other
verb, and its complement is `attr`. All words of a name hang from one of them as `flat`.
"""

from collections.abc import Container, Iterable, Sequence
from itertools import compress
from operator import add
from typing import NamedTuple

from ..parse import Parse
from .wording import Wording

NOMINAL = frozenset(["NOUN", "PROPN", "PRON", "NUM"])
SUBJECTS = ("nsubj", "nsubj:pass")
ANY_SUBJECT = (*SUBJECTS, "csubj", "expl")
AUXILIARY_LABELS = ("aux", "aux:pass")
FINITE_TAGS = frozenset(["VBD", "VBZ", "VBP", "MD"])
TIME_ENTITIES = ("DATE", "TIME")


class Alias(NamedTuple):
    """Two names of one thing. `is_usual` if the sentence says that the second is the one that it goes by."""

    name: int
    other: int
    is_usual: bool = False


class Tree:
    """Words are known by their positions. `attach` keeps `heads` and `children` in step.

    Attributes:
        text: The paragraph as it is written, which `starts` and `ends` point into.
        cased: The words as the parser saw them. `words` and `lemmas` are in lower case.
        entities: Each word's entity label, or "".
        names: The first and last word of each name, by its head.
        dates: The same for each date of several words, or in an aside.
        asides: What each name or date in an aside says of the name before it.
    """

    __slots__ = (
        "aliases", "asides", "cased", "children", "dates", "ends", "entities", "entity_spans", "heads",
        "labels", "lemmas", "names", "pos", "starts", "tags", "text", "words",
    )  # fmt: skip
    copula, space = "is", " "
    adjuncts_precede = False
    """Whether a prepositional phrase before its verb is as much the verb's own as one after it."""
    completes_any_verb = True
    """Whether a verb with no object is kept with whatever follows it, and not only with what it reports."""

    def __init__(self, parse: Parse, text: str) -> None:
        self.text = text
        self.starts = parse.starts
        self.ends = list(map(add, parse.starts, map(len, parse.words)))
        self.cased = parse.words
        self.words = list(map(str.lower, parse.words))
        self.lemmas = list(map(str.lower, parse.lemmas))
        self.pos = list(parse.pos)
        self.tags = list(parse.tags)
        self.heads = list(parse.heads)
        self.labels = list(parse.labels)
        self.entities = list(parse.entities)
        self.entity_spans: list[list[int]] = []
        for word, entity in compress(enumerate(parse.entities), parse.entities):
            self.entities[word] = entity[2:]
            if entity[0] == "B" or not self.entity_spans:
                self.entity_spans.append([word, word])
            else:
                self.entity_spans[-1][1] = word
        self.names: dict[int, tuple[int, int]] = {}
        self.dates: dict[int, tuple[int, int]] = {}
        self.asides: dict[int, str] = {}
        self.aliases: list[Alias] = []
        children: list[list[int]] = [[] for _ in self.heads]
        for word, head in enumerate(self.heads):
            if head != word:
                children[head].append(word)
        self.children = children

    def __len__(self) -> int:
        return len(self.words)

    def attach(self, word: int, head: int, label: str) -> None:
        """Move a word, with all that hangs from it. A word attached to itself becomes the root."""
        if self.heads[word] != word:
            self.children[self.heads[word]].remove(word)
        self.heads[word], self.labels[word] = head, label
        if head != word:
            self.children[head].append(word)
            self.children[head].sort()

    def replace(self, old: int, new: int, label: str) -> None:
        """Put `new` where `old` hangs, and hang `old` from it."""
        self.attach(new, new if self.heads[old] == old else self.heads[old], self.labels[old])
        self.attach(old, new, label)

    def join(self, words: Sequence[int], head: int) -> None:
        """Make one node of several words. None of them may stand above `head`."""
        for word in words:
            if word != head:
                self.attach(word, head, "flat")
        for word in words:
            if word != head:
                for child in [child for child in self.children[word] if child not in words]:
                    self.attach(child, head, self.labels[child])

    @property
    def root(self) -> int:
        return next(word for word, head in enumerate(self.heads) if head == word)

    def path_to_root(self, word: int) -> list[int]:
        """The word and all above it."""
        path = [word]
        while self.heads[path[-1]] != path[-1]:
            path.append(self.heads[path[-1]])
        return path

    def depth(self, word: int) -> int:
        depth = 0
        while self.heads[word] != word:
            word, depth = self.heads[word], depth + 1
        return depth

    def child(self, word: int, label: str) -> int | None:
        for child in self.children[word]:
            if self.labels[child] == label:
                return child
        return None

    def dependents(self, word: int, *labels: str) -> list[int]:
        found = []
        for child in self.children[word]:  # A comprehension's set-up costs more than lists this short.
            if self.labels[child] in labels:
                found.append(child)
        return found

    def has(self, word: int, *labels: str) -> bool:
        for child in self.children[word]:  # noqa: SIM110 - any() takes twice as long on lists this short
            if self.labels[child] in labels:
                return True
        return False

    def marker(self, word: int) -> tuple[str, ...]:
        """The prepositions or conjunctions that introduce a phrase or clause."""
        markers = self.dependents(word, "case", "mark")
        return tuple([self.words[child] for child in markers]) if markers else ()

    def subtree(self, word: int, without: Container[str] = ()) -> list[int]:
        """The word and all below it, but for its own dependents with the given labels."""
        if not self.children[word]:
            return [word]
        children = self.children
        found = (
            [child for child in children[word] if self.labels[child] not in without]
            if without
            else [*children[word]]
        )
        for below in found:
            found += children[below]
        found.append(word)
        found.sort()
        return found

    def opening(self, word: int) -> int:
        """The first word of the phrase or clause that this one heads, without its own punctuation."""
        return self.subtree(word, ("punct",))[0]

    def first_verb(self, verb: int) -> int:
        """Its first auxiliary, or else the verb itself: the one that shows tense and number."""
        return next(iter(self.dependents(verb, *AUXILIARY_LABELS)), verb)

    def hyphenated(self, word: int) -> int:
        """The first word of the hyphenated compound that ends in this word."""
        while word >= 2 and self.words[word - 1] == "-" and self.ends[word - 2] + 1 == self.starts[word]:
            word -= 2
        return word

    def lemma(self, word: int) -> str:
        """A word's lemma with whatever is hyphenated to its front: "co-found"."""
        first = self.hyphenated(word)
        return self.lemmas[word] if first == word else "".join(self.words[first:word]) + self.lemmas[word]

    def description(self, word: int) -> tuple[str, str, str, bool] | None:
        """The fields of a phrase's `Entity`, in a language that does not leave them to the English rules."""
        return None

    def reworded(self, wording: Wording) -> Wording:
        """In the sentence's own language."""
        return wording

    def span(self, first: int, last: int) -> str:
        return self.text[self.starts[first] : self.ends[last]]

    def written(self, words: Iterable[int]) -> str:
        """Words in their order, as they are written, with a space for each gap between them."""
        ordered = sorted({*words})
        if ordered and ordered[-1] - ordered[0] < len(ordered):
            return self.text[self.starts[ordered[0]] : self.ends[ordered[-1]]]
        runs: list[list[int]] = []
        for word in ordered:
            if runs and runs[-1][1] == word - 1:
                runs[-1][1] = word
            else:
                runs.append([word, word])
        return " ".join([self.span(first, last) for first, last in runs])
