"""From articles to triples."""

import gc
import hashlib
import inspect
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..eg import Slot, Triple
from ..smoothing import lexicon
from ..smoothing.languages import CHINESE, LANGUAGES, Language
from .article import Article
from .chinese_text import chinese_trees
from .cleaning import cut_after_millions, paragraphs_of
from .given_trees import given_trees
from .parse import LONGEST_SENTENCE, Parser
from .parse_cache import CachedParser
from .parsers import find_model, load_parser
from .recasing import Recaser
from .resolved import Resolved, resolve
from .rules import masked, prepare, read_mentions
from .rules.complements import is_worth_keeping, unnamed
from .rules.mention import Mention
from .rules.phrases import Phrases
from .rules.reference import Referents
from .rules.tree import Tree
from .spacy_parser import DEFAULT_PARSER


class Extraction(NamedTuple):
    """What one article gave. `skipped` counts the sentences that were not read, by reason.

    `resolved` has each sentence that was read, if they were asked for.
    """

    triples: list[Triple]
    sentences: int
    skipped: Counter[str]
    resolved: list[Resolved]


class Extractor:
    """Reads triples from articles.

    >>> [extraction] = Extractor().extract([Article("a", "YouTube was bought by Google.")])
    >>> extraction.triples[0][:3]
    ('Google', 'buy', 'YouTube')

    Args:
        parser: The name or folder of a spaCy model, or "stanza". It loads once a process, when needed.
        cache: Whether to keep parses on disk, and reuse them.
        fast: Whether to run the model on arrays where it allows that. It takes half a second more to load.
    """

    def __init__(self, parser: str = DEFAULT_PARSER, cache: bool = True, *, fast: bool = True) -> None:
        self._name = parser
        self._cache = cache
        self._fast = fast

    @property
    def model(self) -> str:
        """The model's name and version. Asking for it downloads the model if need be."""
        return find_model(self._name).description

    @property
    def language(self) -> Language:
        return LANGUAGES[find_model(self._name).lang]

    @property
    def fingerprint(self) -> str:
        """Changes whenever the same articles could give other triples: with the model, or with the rules."""
        return f"{find_model(self._name).fingerprint}-{rules_fingerprint()}"

    def warm(self) -> None:
        """Load the parser now, rather than when the first article needs it."""
        load_parser(self._name, self._fast).parse(["Parsers read sentences."])

    def extract(self, articles: Sequence[Article], with_sentences: bool = False) -> list[Extraction]:
        """One result for each article, in order. The parser is fastest on a hundred or so at a time."""
        with without_garbage_collection():
            return [
                _extraction(article, trees, skipped, with_sentences)
                for article, (trees, skipped) in zip(articles, self.trees(articles), strict=True)
            ]

    def trees(self, articles: Sequence[Article]) -> Iterator[tuple[list[Tree], Counter[str]]]:
        """Each article's sentences, ready for the rules, and the count of those that were skipped."""
        parsed = self._parsed_trees([article for article in articles if not article.conllu])
        for article in articles:
            yield given_trees(article.conllu, self.language) if article.conllu else next(parsed)

    def _parsed_trees(self, articles: Sequence[Article]) -> Iterator[tuple[list[Tree], Counter[str]]]:
        scheme = find_model(self._name).scheme
        if self.language is CHINESE:
            yield from chinese_trees(articles, self._parser(), scheme)
            return
        written = [_paragraphs(article) for article in articles]
        shown = [masked(text) for texts in written for text in map(Recaser(texts), texts)]
        parses = zip(shown, self._parser().parse([paragraph.text for paragraph in shown]), strict=True)
        for texts in written:
            trees, skipped = [], Counter[str]()
            for text, (paragraph, sentences) in zip(texts, islice(parses, len(texts)), strict=True):
                for parse in sentences:
                    if len(parse.words) > LONGEST_SENTENCE:
                        skipped["sentence too long"] += 1
                    else:
                        trees.append(prepare(parse, text, paragraph, scheme))
            yield trees, skipped

    def _parser(self) -> Parser:
        if self._cache:
            return CachedParser(
                lambda: load_parser(self._name, self._fast), find_model(self._name).fingerprint
            )
        return load_parser(self._name, self._fast)


@contextmanager
def without_garbage_collection() -> Iterator[None]:
    """A batch makes a million small lists and no cycles, which the collector would search in vain."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@cache
def rules_fingerprint() -> str:
    digest = hashlib.sha256()
    for file in rule_files():
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def rule_files() -> list[Path]:
    """The code and data that triples depend on, besides the parser's model."""
    here, smoothing = Path(__file__).parent, Path(lexicon.__file__).parent
    names = (
        "chinese_text",
        "cleaning",
        "conllu",
        "extraction",
        "given_trees",
        "parse",
        "penn_tags",
        "recasing",
        "resolved",
        "spacy_parser",
        "universal",
        "wordforms",
    )
    return [
        *(here / f"{name}.py" for name in names),
        *sorted([*here.glob("fast/*.py"), *here.glob("rules/**/*.py"), *here.glob("rules/data/*")]),
        *(smoothing / f"{name}.py" for name in ("languages", "lexicon", "sentences", "simplified")),
        *(smoothing / "data" / name for name in ("wordnet.json.gz", "simplified.json")),
        *(Path(inspect.getfile(record)) for record in (Triple, Slot)),
    ]


def _paragraphs(article: Article) -> list[str]:
    body = paragraphs_of(article.text)
    title = [line for line in paragraphs_of(article.title or "") if line not in body[:1]]
    return [piece for paragraph in title + body for piece in cut_after_millions(paragraph)]


def _extraction(
    article: Article, trees: list[Tree], skipped: Counter[str], with_sentences: bool
) -> Extraction:
    referents = Referents(trees)
    # The triples come first: what is asked of `referents` can change its later answers.
    triples = list(_triples(article, trees, referents))
    resolved = [resolve(tree, n, referents) for n, tree in enumerate(trees)] if with_sentences else []
    return Extraction(triples, len(trees) + skipped.total(), skipped, resolved)


def _triples(article: Article, trees: list[Tree], referents: Referents) -> Iterator[Triple]:
    for position, tree in enumerate(trees):
        seen, phrases = set(), Phrases(tree)
        for mention in read_mentions(tree):
            triple = triple_of(mention, tree, position, referents, article, phrases)
            if (
                triple
                and triple.subject != triple.object
                and (gist := (*triple[:8], triple.time)) not in seen
            ):
                seen.add(gist)
                yield triple


def triple_of(
    mention: Mention, tree: Tree, position: int, referents: Referents, article: Article, phrases: Phrases
) -> Triple | None:
    """An argument that names nothing has an empty key. None if the triple then says too little."""
    subject = referents.filling(position, mention.subject)
    direct = referents.filling(position, mention.object) if mention.object.is_thing else None
    if not (subject and direct) and not is_worth_keeping(tree, mention, subject, direct):
        return None
    subject_text, predicate_text, object_text = phrases.of(mention)
    subject, direct = subject or unnamed(subject_text), direct or unnamed(object_text)
    attitude = mention.attitude
    speaker = None
    if attitude.speaker is not None:
        # That the article does not settle who "he" is makes his claim no less a claim.
        speaker = referents.entity(position, attitude.speaker) or unnamed(tree.words[attitude.speaker])
    return Triple(
        subject=subject.name,
        predicate=mention.wording.phrase,
        object=direct.name,
        subject_type=subject.type,
        object_type=direct.type,
        negated=attitude.negated,
        asserted=attitude.stance == "fact",
        stance=attitude.stance,
        relation=mention.wording.relation,
        subject_key=subject.key,
        object_key=direct.key,
        subject_named=subject.named,
        object_named=direct.named,
        subject_text=subject_text,
        predicate_text=predicate_text,
        object_text=object_text,
        time=time_of(mention, tree),
        speaker=speaker.name if speaker else None,
        rule=mention.rule,
        sentence=tree.span(0, len(tree) - 1),
        position=position,
        article=article.id,
        date=article.date,
        source=article.source,
    )


def time_of(mention: Mention, tree: Tree) -> str | None:
    if not mention.times:
        return None
    words = (word for time in mention.times for word in tree.subtree(time, ("acl:relcl", "advcl", "acl")))
    return tree.written(words).strip(" ,") or None
