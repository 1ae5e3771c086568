"""The thin view of a parse that the rules read, whichever parser made it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

LONGEST_SENTENCE = 200
"""In words and marks. Anything longer is a table or a list that has lost its line breaks."""


class Parse(NamedTuple):
    """One sentence. The lists have an item for each word.

    Attributes:
        starts: Where each word begins in the paragraph that was parsed.
        pos: Universal parts of speech.
        tags: The treebank's own tags.
        heads: The position of each word's head. The root is its own head.
        labels: Dependency labels, in the parser's own scheme.
        entities: `B-` or `I-` and an OntoNotes label, or "" outside an entity.
    """

    starts: list[int]
    words: list[str]
    lemmas: list[str]
    pos: list[str]
    tags: list[str]
    heads: list[int]
    labels: list[str]
    entities: list[str]


class Parser(Protocol):
    def parse(self, paragraphs: Sequence[str]) -> list[list[Parse]]:
        """The sentences of each paragraph. A paragraph is not empty, and has single spaces between words."""
        ...
