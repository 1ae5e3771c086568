"""The three parts of a mention as they are written."""

from .arguments import Filler, phrase_words
from .mention import Mention
from .tree import Tree

_SUPPLIED = {
    "write": "wrote",
    "record": "recorded",
    "be know as": "is known as",
    "be from": "is from",
    "be in": "is in",
    **{f"be bear {preposition}": f"was born {preposition}" for preposition in ("in", "on", "near")},
    **{f"die {preposition}": f"died {preposition}" for preposition in ("in", "on", "near")},
}
"""The words for what an aside leaves unsaid."""


class Phrases:
    """Writes out the mentions of one sentence, which share most of their noun phrases."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[tuple[int, int], str] = {}

    def of(self, mention: Mention) -> tuple[str, str, str]:
        tree = self._tree
        if mention.rule == "title" or (mention.rule == "origin" and mention.subject.head in tree.names):
            subject = tree.span(*tree.names[mention.subject.head])
        else:
            subject = self._argument(mention.subject, mention.anchor)
        if mention.rule == "origin" and mention.object.head not in tree.names:
            # The sentence has only the adjective: "is French".
            return subject, "is", self._argument(mention.object, mention.anchor)
        return subject, self._predicate(mention), self._argument(mention.object, mention.anchor)

    def _argument(self, filler: Filler, anchor: int) -> str:
        tree, word = self._tree, filler.phrase
        if not filler.is_thing:
            words = tree.subtree(word, ("punct",))
            # A quotation may be broken by the words that report it.
            return tree.written(words) if words[0] < anchor < words[-1] else tree.span(words[0], words[-1])
        if not tree.children[word]:
            return tree.span(word, word)
        # The anchor matters only where its own clause must be left out of the phrase.
        key = (word, anchor if tree.heads[anchor] == word else word)
        if key not in self._known:
            self._known[key] = tree.written(phrase_words(tree, word, anchor))
        return self._known[key]

    def _predicate(self, mention: Mention) -> str:
        tree, words = self._tree, mention.words
        if not words and mention.rule in ("aside", "author", "origin", "region"):
            return _SUPPLIED.get(mention.wording.phrase, mention.wording.phrase)
        if mention.rule in ("apposition", "title"):
            # These have no verb of their own.
            written = f"{tree.copula}{tree.space}{tree.written(words)}".strip()
            last = mention.wording.phrase.rpartition(" ")[2]
            return f"{written} {last}" if last in ("of", "in") and not written.endswith(last) else written
        if words[-1] < mention.anchor and tree.labels[words[-1]] == "case":
            # "the town in which she lives" gives "lives in".
            return f"{tree.written(words[:-1])} {tree.words[words[-1]]}"
        return tree.written(words)
