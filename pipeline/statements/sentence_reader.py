"""Reads the claims of plain sentences, by the same rules as the corpus."""

from collections.abc import Iterable, Iterator, Sequence

from ...smoothing.languages import Language
from ..article import Article
from ..extraction import Extractor, time_of
from ..rules import english, read_mentions
from ..rules.arguments import Filler, describe, phrase_words
from ..rules.chinese import words as chinese
from ..rules.chinese.tree import ChineseTree
from ..rules.mention import Mention
from ..rules.reference import Referents
from ..rules.tree import Tree
from .claims import Argument, Claim, Statement, content_words, is_past
from .splitting import with_inflected_verb

# These change nothing of what a sentence claims, or are already part of a claim's polarity.
IDLE_WORDS = content_words(
    "then later already really actually indeed just now still even once too very thus however yet ever n't t"
)
_IDLE_GOVERNORS = english.ESTABLISHED | {"begin", "start", "proceed", "manage", "happen", "go", "have"}
_IDLE_IN_CHINESE = (
    chinese.ADVERBS - {"再次", "首次", "共同", "联合"}
    | chinese.NEGATIONS
    | chinese.COVERBS.keys()
    | {"是", "将"}
)
_LOOSE_GLOSSES = ("should", "think", "urge", "refuse", "force")
"""Each stands for Chinese words that are far from the same, such as 计划 and 必须."""
_BEFORE_A_NOUN = ("amod", "compound")


class SentenceReader:
    def __init__(self, parser: str) -> None:
        # Nothing about a query is kept on disk.
        self._extractor = Extractor(parser, cache=False)

    @property
    def language(self) -> Language:
        return self._extractor.language

    def trees(self, texts: Sequence[str]) -> list[list[Tree]]:
        if not texts:
            return []
        return [trees for trees, _ in self._extractor.trees([Article("", text) for text in texts])]

    def read(self, texts: Sequence[str]) -> list[Statement]:
        texts = [with_inflected_verb(text) for text in texts]
        found = {text: statement_of(trees) for text, trees in zip(texts, self.trees(texts), strict=True)}
        unread = {
            text: mended
            for text, statement in found.items()
            if not statement.required and (mended := _mended(text)) != text
        }
        for text, trees in zip(unread, self.trees(list(unread.values())), strict=True):
            found[text] = statement_of(trees)
        return [found[text] for text in texts]


def _mended(text: str) -> str:
    # People leave out the full stop, and without it the parser may take the last noun for a verb.
    return with_inflected_verb(text, least_likelihood=0) + "." * text[-1:].isalnum()


def statement_of(trees: list[Tree]) -> Statement:
    referents = Referents(trees)
    claims: list[Claim] = []
    words, told, accounted = frozenset[str](), frozenset[str](), IDLE_WORDS
    for position, tree in enumerate(trees):
        mentions = [mention for mention in read_mentions(tree) if mention.object.is_thing]
        claims += _claims(tree, position, mentions, referents)
        own = content_words(tree.span(0, len(tree) - 1))
        words |= own
        told |= _chinese_content(tree, range(len(tree))) if isinstance(tree, ChineseTree) else own
        for mention in mentions:
            said = _words_of_mention(tree, mention)
            if isinstance(tree, ChineseTree):
                exact = (at for at in said if at == mention.anchor or tree.words[at] not in _LOOSE_GLOSSES)
                accounted |= _chinese_content(tree, exact)
            else:
                accounted |= content_words(tree.written(said))
    return Statement(claims, words, told - accounted)


def _chinese_content(tree: Tree, words: Iterable[int]) -> frozenset[str]:
    """Whole words, which a path can quote. `content_words` has only their characters."""
    return frozenset(tree.cased[at] for at in words if content_words(tree.cased[at])) - _IDLE_IN_CHINESE


def _words_of_mention(tree: Tree, mention: Mention) -> Iterator[int]:
    # A governing verb is left over on purpose: "did not buy" does not entail "failed to buy".
    governors = _governors(tree, mention) if mention.attitude.stance == "fact" else ()
    yield from (
        word for word in mention.words if word not in governors or tree.lemmas[word] in _IDLE_GOVERNORS
    )
    yield from phrase_words(tree, mention.subject.phrase, mention.anchor)
    yield from phrase_words(tree, mention.object.phrase, mention.anchor)
    for time in mention.times:
        yield from tree.subtree(time)


def _governors(tree: Tree, mention: Mention) -> list[int]:
    verbs = (word for word in mention.words if tree.pos[word] == "VERB" and word != mention.anchor)
    return [verb for verb in verbs if tree.labels[verb] not in _BEFORE_A_NOUN]


def _claims(tree: Tree, position: int, mentions: list[Mention], referents: Referents) -> Iterator[Claim]:
    absorbed = {(mention.anchor, mention.absorbed) for mention in mentions}
    for mention in mentions:
        attitude, governors = mention.attitude, _governors(tree, mention)
        narrowing = [
            word
            for word in mention.words
            if word not in governors
            and word != mention.anchor
            and (tree.pos[word] in ("ADJ", "ADV", "NOUN", "NUM") or tree.labels[word] in _BEFORE_A_NOUN)
            and tree.pos[word] != "PROPN"
        ]
        qualifiers = content_words(f"{tree.written(narrowing)} {time_of(mention, tree) or ''}")
        if isinstance(tree, ChineseTree):
            others = (word for word in narrowing if tree.lemma(word) not in mention.wording.relation)
            qualifiers = _chinese_content(tree, others) | {*filter(None, [time_of(mention, tree)])}
        yield Claim(
            _argument(tree, position, mention.subject, mention.anchor, referents),
            mention.wording.relation,
            _argument(tree, position, mention.object, mention.anchor, referents),
            attitude.negated,
            attitude.stance,
            attitude.modifiers,
            qualifiers - content_words(" ".join([mention.wording.phrase, *attitude.modifiers])) - IDLE_WORDS,
            required=not mention.implied and (mention.anchor, mention.object.head) not in absorbed,
            past=is_past(tree.written(mention.words)),
        )


def _argument(tree: Tree, position: int, filler: Filler, anchor: int, referents: Referents) -> Argument:
    entity = referents.filling(position, filler) or describe(tree, filler.head)
    is_replaced = tree.pos[filler.head] == "PRON" and entity.key != tree.lemmas[filler.head]
    text = (
        entity.name
        if (entity.named and filler.head == filler.phrase) or is_replaced
        else tree.written(phrase_words(tree, filler.phrase, anchor))
    )
    if tree.pos[filler.head] == "PRON" and not is_replaced:
        word = tree.words[filler.head]
        pronoun = english.PRONOUNS.get(word, text)
        return Argument.of(pronoun, pronoun, None, plural=word in ("we", "they", "you", "i"))._replace(
            text=text
        )
    head = entity.name if entity.named or entity.key.startswith("<") else entity.key
    return Argument.of(
        text,
        head,
        entity.type,
        entity.named,
        plural=tree.tags[filler.head] == "NNS" or entity.type == "people",
    )
