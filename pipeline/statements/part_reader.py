"""Reads a statement that comes in three parts: subject, predicate and object.

Each part is parsed in a frame of its own, because the parser is far surer of "He exports it" than of
"Burma exports rice", and so that a predicate is read alike whatever its arguments are.
"""

from collections.abc import Iterable

from ...eg import THING
from ...smoothing.lexicon import lexicon
from ...smoothing.sentences import PREPOSITIONS, write_sentence
from ..rules.arguments import describe, fillers
from ..rules.english import PARTITIVES
from ..rules.mention import nominal, verbal
from ..rules.stance import Attitudes
from ..rules.tree import Tree
from ..wordforms import AUXILIARIES, DETERMINERS, verb_likelihood
from .claims import Argument, Claim, Statement, content_words, words_of
from .sentence_reader import SentenceReader, statement_of

FIRST, SECOND = "Kelvin", "Brenda"
_PREDICATE_FRAMES = [
    f"{FIRST} {{}} {SECOND}.",
    f"Yesterday, they {{}} the {SECOND}.",
    f"Now he {{}} the {SECOND}.",
]
_FIRST_WORDS = {words_of(word) for word in (FIRST, "they", "he")}
_ARGUMENT_FRAME = "They wrote about {}."
_ABOUT = _ARGUMENT_FRAME.split().index("about")
_NEGATIONS = frozenset(["not", "n't", "never", "no", "nor", "neither"])


class PartReader:
    def __init__(self, sentences: SentenceReader) -> None:
        self._sentences = sentences

    def read(self, statements: list[tuple[str, str, str]]) -> list[Statement]:
        predicates = self.predicates({predicate for _, predicate, _ in statements})
        arguments = self._arguments({part for first, _, second in statements for part in (first, second)})
        return [
            _filled(predicates[predicate], arguments[first], arguments[second])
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

    def _arguments(self, texts: Iterable[str]) -> dict[str, tuple[Argument, bool]]:
        """Each phrase, and whether it negates its sentence."""
        phrases = sorted(texts)
        # "The navy" has its capital from the start of the sentence, where the frame does not put it.
        framed = [_ARGUMENT_FRAME.format(_without_initial_capital(phrase)) for phrase in phrases]
        return {
            phrase: _argument(phrase, trees)
            for phrase, trees in zip(phrases, self._sentences.trees(framed), strict=True)
        }


def _as_english(predicate: str) -> str:
    """The lemma phrase of a passive, such as "be sell to", would be read as active without its participle."""
    predicate = predicate.lower() if predicate.isupper() else predicate
    words = predicate.split()
    if (
        len(words) < 3
        or words[0] != "be"
        or words[-1] not in PREPOSITIONS
        or not lexicon().has(words[1], "v")
    ):
        return predicate
    likelihood = verb_likelihood(words[1])
    is_adjective = lexicon().count(words[1], "a") > 0 and likelihood < 0.9
    if is_adjective or likelihood < (0.9 if words[-1] == "of" else 0.25) or words[2] not in PREPOSITIONS:
        return predicate
    return write_sentence(verbal(words[1:-1], words[-1:], passive=True).relation, "", "").strip()


def _without_initial_capital(phrase: str) -> str:
    first = phrase.partition(" ")[0]
    word = first.lower()
    is_ordinary = word in DETERMINERS or (
        lexicon().is_common_word(word) and word not in lexicon().name_types and phrase[1:].islower()
    )
    return word + phrase[len(first) :] if is_ordinary and first.istitle() else phrase


def _argument(phrase: str, trees: list[Tree]) -> tuple[Argument, bool]:
    # A phrase that is too long to be parsed has no tree.
    is_parsed = trees and len(trees[0]) > 3 and trees[0].labels[_ABOUT] == "case"
    found = fillers(trees[0], trees[0].heads[_ABOUT]) if is_parsed else []
    negative = phrase.lower().partition(" ")[0] in ("no", "neither", "none", "nobody", "nothing")
    if len(found) != 1:
        last = "".join(words_of(phrase)[-1:])
        return Argument.of(phrase, last, lexicon().noun_types.get(last, THING)), negative
    tree, word = trees[0], found[0].head
    entity = describe(tree, word)
    # With no sentence around a phrase, WordNet is a better judge of it than the entity recogniser.
    as_name, noun = lexicon().name_types.get(entity.key), lexicon().lemma(entity.key, "n")
    if not entity.named:
        kind = entity.type if entity.key.startswith("<") else lexicon().noun_types.get(noun, THING)
    elif as_name != "location" and lexicon().count(noun, "n") > 0:
        kind = lexicon().noun_types.get(noun, THING)
    else:
        kind = as_name or entity.type
    head = entity.name if entity.named else tree.words[word]
    return Argument.of(phrase, head, kind, entity.named, tree.tags[word] == "NNS"), negative


def _linking(statement: Statement, text: str) -> Statement | None:
    """The claims that join the frame's two arguments, if they account for the predicate."""
    claims = []
    for claim in statement.claims:
        sides = [_side(claim.subject), _side(claim.object)]
        if set(sides) == {FIRST, SECOND}:
            first, second = (Argument(side or "", (), frozenset(), None) for side in sides)
            qualifiers = claim.qualifiers & content_words(text)
            claims.append(claim._replace(subject=first, object=second, qualifiers=qualifiers))
    required = [claim for claim in claims if claim.required]
    if not required:
        return None
    words = content_words(text)
    said = " ".join(
        " ".join([claim.relation.replace(".", " "), *claim.qualifiers, *claim.modifiers])
        for claim in required
    )
    unsaid = words - content_words(said) - PARTITIVES
    # A noun that is no part of the relation means that the rules took a short cut across the phrase.
    if any(word not in statement.remainder and _is_noun_only(word) for word in unsaid):
        return None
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
    if not kept:
        return Statement([])
    words = [tree.lemmas[word] if tree.pos[word] == "NOUN" else tree.words[word] for word in kept]
    has_copula = any(tree.lemmas[word] == "be" for word in range(1, kept[0]))
    verb = lexicon().lemma(words[0], "v")
    if has_copula and (verb == words[0] or tree.pos[kept[0]] == "NOUN"):
        is_preposition = words[0] in PREPOSITIONS
        wording = verbal(["be"], words) if is_preposition else nominal(words[:-1], words[-1:])
    else:
        wording = verbal([verb], words[1:], passive=has_copula and not words[0].endswith("ing"))
    attitude = Attitudes(tree).of(next(word for word, head in enumerate(tree.heads) if head == word))
    first, second = (Argument(side, (), frozenset(), None) for side in (FIRST, SECOND))
    claim = Claim(first, wording.relation, second, negated, attitude.stance, attitude.modifiers)
    return Statement([claim], content_words(text))


def _is_main_have(tree: Tree, word: int) -> bool:
    return tree.lemmas[word] in ("have", "do") and tree.labels[word] not in ("aux", "aux:pass")


def _filled(predicate: Statement, first: tuple[Argument, bool], second: tuple[Argument, bool]) -> Statement:
    sides = {FIRST: first[0], SECOND: second[0]}
    claims = [
        claim._replace(
            subject=sides[claim.subject.text],
            object=sides[claim.object.text],
            negated=claim.negated or first[1] or second[1],
        )
        for claim in predicate.claims
    ]
    words = predicate.words | content_words(f"{first[0].text} {second[0].text}")
    return Statement(claims, words, predicate.remainder)
