"""Reads a statement that comes in three parts: subject, predicate and object.

Each part is parsed in a frame of its own, because the parser is far surer of "He exports it" than of
"Burma exports rice", and so that a predicate is read alike whatever its arguments are.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

from ...smoothing.lexicon import lexicon, word_set
from ...smoothing.sentences import PREPOSITIONS
from ..rules.english import PARTITIVES
from ..rules.mention import nominal, verbal
from ..rules.stance import Attitude, Attitudes
from ..rules.tree import Tree
from ..wordforms import AUXILIARIES, DETERMINERS, is_adverb
from .argument_reader import Phrase, read_phrases
from .claims import Argument, Claim, Statement, content_words, words_of, words_of_relation
from .inflection import inflected
from .sentence_reader import IDLE_WORDS, SentenceReader, statement_of
from .splitting import Parts

Read = TypeVar("Read")

FIRST, SECOND = "Kelvin", "Brenda"
_PREDICATE_FRAMES = [
    f"{FIRST} {{}} {SECOND}.",
    f"Yesterday, they {{}} the {SECOND}.",
    f"Now he {{}} the {SECOND}.",
]
_FIRST_WORDS = {words_of(word) for word in (FIRST, "they", "he")}
_MOST_REMEMBERED = 100_000
_FRACTION = re.compile(r"(.+?) ((?:half|most|some|many|much|all|both|each|none|one|several|the rest) of)")
_VAGUE_MEASURES = word_set("amount quantity number kind sort type variety series")
_NEGATIONS = frozenset(["not", "n't", "never", "no", "nor", "neither"])


class PartReader:
    def __init__(self, sentences: SentenceReader) -> None:
        self._sentences = sentences
        self._predicates: dict[str, Statement] = {}
        self._phrases: dict[str, Phrase] = {}

    def read(self, statements: list[Parts]) -> list[Statement]:
        statements = [_with_whole_object(*parts) for parts in statements]
        predicates = remembered(self._predicates, {parts[1] for parts in statements}, self.predicates)
        phrases = remembered(
            self._phrases,
            {text for parts in statements for text in parts[::2]},
            lambda texts: read_phrases(texts, self._sentences),
        )
        return [
            _filled(predicates[predicate], phrases[first], phrases[second])
            for first, predicate, second in statements
        ]

    def predicates(self, texts: Iterable[str]) -> dict[str, Statement]:
        """What each predicate says of two stand-ins, of which `FIRST` is its subject as written."""
        found: dict[str, Statement] = {}
        first_trees: dict[str, list[Tree]] = {}
        pending = sorted(texts)
        for frame in _PREDICATE_FRAMES:
            framed = [frame.format(_as_english(text)) for text in pending]
            for text, trees in zip(pending, self._sentences.trees(framed), strict=True):
                first_trees.setdefault(text, trees)
                if statement := _linking(statement_of(trees), text):
                    found[text] = statement
            pending = [text for text in pending if text not in found]
        return found | {text: _word_for_word(first_trees[text], text) for text in pending}


def remembered(
    known: dict[str, Read], texts: set[str], read: Callable[[list[str]], dict[str, Read]]
) -> dict[str, Read]:
    found = {text: reading for text in texts if (reading := known.get(text)) is not None}
    found |= read(sorted(texts - found.keys()))
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    known |= found
    return found


def _with_whole_object(subject: str, predicate: str, object: str) -> Parts:
    """Who buys half of a firm does not buy the firm, so "half of" belongs to the object."""
    fraction = _FRACTION.fullmatch(predicate) if predicate.endswith(" of") else None
    if not fraction or fraction[1].split()[-1] in AUXILIARIES | DETERMINERS:
        return subject, predicate, object
    return subject, fraction[1], f"{fraction[2]} {object}"


def _as_english(predicate: str) -> str:
    return " ".join(inflected((predicate.lower() if predicate.isupper() else predicate).split()))


def _joining(statement: Statement, text: str) -> Iterator[Claim]:
    for claim in statement.claims:
        sides = [_side(claim.subject), _side(claim.object)]
        if set(sides) == {FIRST, SECOND}:
            first, second = (Argument(side or "", (), frozenset(), None) for side in sides)
            yield claim._replace(
                subject=first, object=second, qualifiers=claim.qualifiers & content_words(text)
            )


def _linking(statement: Statement, text: str) -> Statement | None:
    """The claims that join the frame's two arguments, if they account for the predicate."""
    claims = list(_joining(statement, text))
    required = [claim for claim in claims if claim.required]
    if not required:
        return None
    words = content_words(text)
    said = content_words(
        " ".join(word for claim in required for word in (*claim.qualifiers, *claim.modifiers))
    )
    said = said.union(*(words_of_relation(claim.relation) for claim in required))
    unsaid = words - said - statement.remainder - IDLE_WORDS - _VAGUE_MEASURES
    # A noun that is no part of the relation means that the rules took a short cut across the phrase.
    if any(_is_noun_only(word) for word in unsaid - PARTITIVES):
        return None
    # What only the other claims say, as of the station in "took a train from the station to", still counts.
    phrases = " ".join(side.text for claim in statement.claims for side in (claim.subject, claim.object))
    elsewhere = unsaid & content_words(phrases)
    claims = [claim._replace(qualifiers=claim.qualifiers | elsewhere) for claim in claims]
    return Statement(claims, words, statement.remainder & words)


def _is_noun_only(word: str) -> bool:
    return lexicon().has(word, "n") and not (lexicon().has(word, "v") or lexicon().has(word, "a"))


def _side(argument: Argument) -> str | None:
    return FIRST if argument.head in _FIRST_WORDS else SECOND if argument.head == words_of(SECOND) else None


def _word_for_word(trees: list[Tree], text: str) -> Statement:
    """A predicate that the rules cannot read, such as a chain of phrases, stands for itself."""
    if not trees:
        return Statement([])
    tree = trees[0]
    inside = range(1, len(tree) - 2)
    negated = any(tree.words[word] in _NEGATIONS for word in inside)
    kept = [
        word
        for word in inside
        if tree.words[word] not in DETERMINERS | _NEGATIONS and tree.pos[word] != "PUNCT"
        if tree.words[word] not in AUXILIARIES or word == inside[-1] or _is_main_have(tree, word)
    ]
    adverbs = list(takewhile(lambda word: is_adverb(tree.words[word]), kept[:-1]))
    kept = kept[len(adverbs) :]
    if not kept:
        return Statement([])
    words = [tree.lemmas[word] if tree.pos[word] == "NOUN" else tree.words[word] for word in kept]
    has_copula = any(tree.lemmas[word] == "be" for word in range(1, kept[0]))
    verb = lexicon().lemma(words[0], "v")
    if has_copula and (verb == words[0] or tree.pos[kept[0]] == "NOUN"):
        is_preposition = words[0] in PREPOSITIONS or words[0] == "like"
        wording = verbal(["be"], words) if is_preposition else nominal(words[:-1], words[-1:])
    else:
        wording = verbal([verb], words[1:], passive=has_copula and not words[0].endswith("ing"))
    attitude = Attitudes(tree).of(tree.root)
    first, second = (Argument(side, (), frozenset(), None) for side in (FIRST, SECOND))
    qualifiers = content_words(tree.written(adverbs)) - IDLE_WORDS - {*attitude.modifiers}
    claim = Claim(first, wording.relation, second, negated, attitude.stance, attitude.modifiers, qualifiers)
    # The rules may join the two all the same: a professor of history at a university is a professor at it.
    shortcuts = (
        other.relation
        for other in _joining(statement_of(trees), text)
        if other._replace(relation=claim.relation, qualifiers=qualifiers) == claim
    )
    return Statement([claim._replace(shortcut=next(shortcuts, None))], content_words(text))


def _is_main_have(tree: Tree, word: int) -> bool:
    return tree.lemmas[word] in ("have", "do") and tree.labels[word] not in ("aux", "aux:pass")


def _filled(predicate: Statement, first: Phrase, second: Phrase) -> Statement:
    sides = {FIRST: first.argument, SECOND: second.argument}
    claims = [
        claim._replace(
            subject=sides[claim.subject.text],
            object=sides[claim.object.text],
            negated=claim.negated or first.negative or second.negative,
        )
        for claim in predicate.claims
    ]
    if first.scarce or second.scarce:
        claims = [_weakened(claim) for claim in claims]
    return Statement(claims, predicate.words | first.words | second.words, predicate.remainder)


def _weakened(claim: Claim) -> Claim:
    attitude = Attitude(claim.stance, modifiers=claim.modifiers).weakened("possible", "few")
    return claim._replace(stance=attitude.stance, modifiers=attitude.modifiers)
