"""Checks a sentence against the constraints and the corpus's own text. It knows nothing of the diagram."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from ...qa.constraints.kinds import Constraint, Letters, Words
from ...qa.constraints.titles import folded_words
from .constraints import Constraints, caseless, has_name_capital, word_filters
from .corpus import Corpus
from .fonts import EM, Lines


class Checker:
    def __init__(self, corpus: Corpus, constraints: Constraints) -> None:
        self.corpus, self.constraints = corpus, constraints
        self.filters = word_filters(corpus, constraints)

    def faults(self, text: str, order: int | None = None) -> list[str]:
        """The constraints that the text breaks. With an `order`, it must also be a chain of such n-grams."""
        rules, words = self.constraints, text.split(" ")
        if not all(word and word in self.corpus.numbers for word in words):
            return ["the words of the corpus"]
        numbers, plain = [self.corpus.numbers[word] for word in words], set(map(caseless, words))
        met = {name: bool(passes[numbers].all()) for name, passes in self.filters.items()}
        met["characters"] = not rules.characters or rules.characters[0] <= len(text) <= rules.characters[1]
        met["words"] = not rules.word_span or rules.word_span[0] <= len(words) <= rules.word_span[1]
        met["capitals"] = rules.names or not any(map(has_name_capital, words[1:]))
        met["required words"] = plain.issuperset(map(caseless, rules.required))
        met["lines"] = not rules.lines or break_lines(text, rules.lines) is not None
        met |= {str(condition): _holds(condition, words) for condition in rules.where}
        met["n-grams"] = not order or self._is_chained(words, order)
        return [name for name, is_met in met.items() if not is_met]

    def _is_chained(self, words: Sequence[str], order: int) -> bool:
        corpus = self.corpus
        found = [corpus.places(words[start : start + order]) for start in range(len(words) - order + 1)]
        found = [places[corpus.joined[places[:, 1:]].all(1)] for places in found]
        if not found or not all(map(len, found)):
            return False
        return bool(corpus.opens[found[0][:, 0]].any() and corpus.ends[found[-1][:, -1]].any())


def break_lines(text: str, lines: Lines) -> list[str] | None:
    """A way to set the text in these lines, if there is one."""
    words, font = text.split(" "), lines.font
    if not set(text) <= font.widths.keys():
        return None
    narrow, wide = (Fraction(str(factor)) * font.widths[" "] for factor in lines.stretch)

    @cache
    def broken(start: int, count: int) -> list[str] | None:
        if not count:
            return [] if start == len(words) else None
        for end in range(start + 1, len(words) + 1):
            room = Fraction(lines.width * font.units, EM) - font.width("".join(words[start:end]))
            gaps = end - start - 1
            if gaps * narrow <= room <= gaps * wide and (rest := broken(end, count - 1)) is not None:
                return [" ".join(words[start:end]), *rest]
        return None

    return broken(0, lines.count)


def _holds(condition: Constraint, words: Sequence[str]) -> bool:
    """A title also starts with the word after its article. A sentence does not, so it is cut short."""
    if isinstance(condition, Letters) and condition.side:
        return condition.holds_of(words[0 if condition.side == "start" else -1])
    if isinstance(condition, Words) and condition.side == "start":
        return (
            tuple(folded_words(" ".join(words)))[: len(condition.words)] == condition.words
        ) != condition.negated
    return condition.holds_of(" ".join(words))
