"""The benchmarks of questions: a corpus of evidence, questions about it, and what counts as right."""

import hashlib
import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

from ..common import InputError, cache_home
from ..common.downloads import file_sha256, provide
from ..pipeline.article import Article
from ..smoothing.languages import CHINESE, ENGLISH, Language, language_named
from .catalogue import SPLITS, Source, check_split, sources
from .question_files import TEMPLATES, Question, published_bytes, read_google_re, read_qamr, read_t_rex
from .readers import REPLACE
from .xquad import read_xquad

SPARE_WORDS = 3
"""How many words a right answer may have besides the gold label's."""
SPARE_CHARACTERS = 6
"""The same in Chinese."""
XQUAD = ("xquad-en", "xquad-zh")

_SETS = {
    "google-re": ("lama", ("Google_RE/",), read_google_re),
    "t-rex": ("lama", ("TREx/", TEMPLATES), read_t_rex),
    "qamr": ("qamr", ("",), read_qamr),
    "xquad-en": ("xquad", ("xquad.en",), partial(read_xquad, lang=ENGLISH.code)),
    "xquad-zh": ("xquad", ("",), partial(read_xquad, lang=CHINESE.code)),
}


@dataclass(frozen=True)
class QuestionSet:
    """The evidence of both halves, and the questions of one. Any prefix of `questions` is a fair sample."""

    name: str
    split: str
    articles: Sequence[Article]
    questions: Sequence[Question]
    source: Source
    as_published: bool = True
    both_halves: Sequence[Question] = ()

    @property
    def language(self) -> Language:
        return language_named(self.questions[0].lang) if self.questions else ENGLISH

    @cached_property
    def passages(self) -> list[str]:
        return [passage for article in self.articles for passage in article.text.split("\n\n")]

    @cached_property
    def corpus(self) -> str:
        """Changes whenever the articles do."""
        return digest([article.text for article in self.articles])


def read_question_set(name: str, split: str = "dev", data: Path | None = None) -> QuestionSet:
    """Read a set from the local copy `data`, or else from the cache, downloading it on first use."""
    if name not in _SETS:
        raise InputError(f"There is no set of questions called {name!r}. Choose from: {', '.join(_SETS)}.")
    check_split(split)
    source_name, prefixes, read = _SETS[name]
    source = sources()[source_name]
    files = {file: source.locate(file, data) for file in source.sha256 if file.startswith(prefixes)}
    try:
        questions, texts = read(files)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        folder = Path(data or cache_home() / "benchmarks", source.name)
        raise InputError(
            f"The files of {name} in {folder} are not in the published layout ({error!r}). {REPLACE}"
        ) from error
    half = [question for question in questions if half_of(question.subject) == split]
    if not half:
        raise InputError(f"This copy of {name} has no questions in its {split} half. {REPLACE}")
    as_published = all(
        hashlib.sha256(published_bytes(path)).hexdigest() == source.sha256[file]
        for file, path in files.items()
    )
    return QuestionSet(name, split, as_articles(texts), in_fair_order(half), source, as_published, questions)


def half_of(subject: str) -> str:
    return SPLITS[int(digest(subject.casefold()), 16) % 2]


def as_articles(texts: Iterable[str]) -> list[Article]:
    """Named and ordered by a hash, so that nothing but its text tells what an article is about."""
    return sorted(Article(digest(text), text) for text in set(texts))


def in_fair_order(questions: Iterable[Question]) -> list[Question]:
    """Shuffled by a hash, with each group spread evenly from the first place to the last."""
    groups = defaultdict[str, list[Question]](list)
    for question in sorted(
        questions, key=lambda each: digest(each.id or [each.text, each.gold, each.subject])
    ):
        groups[question.group].append(question)
    places = [
        ((rank + 0.5) / len(members), group, question)
        for group, members in groups.items()
        for rank, question in enumerate(members)
    ]
    return [question for *_, question in sorted(places, key=lambda place: place[:2])]


def is_right(answer: str, gold: Iterable[str], lang: str = ENGLISH.code) -> bool:
    """Whether it holds a gold label as whole words, in any letter case, with at most three more words.

    In Chinese it may have six more characters.
    """
    if lang == CHINESE.code:
        given = _characters(answer)
        return any(
            # 30 is not in 300.
            label
            and re.search(rf"(?!(?<=\d)\d){label}(?!(?<=\d)\d)", given)
            and len(given) <= len(label) + SPARE_CHARACTERS
            for label in map(_characters, gold)
        )
    return any(
        holds(answer, label) and len(words_of(answer)) <= len(words_of(label)) + SPARE_WORDS for label in gold
    )


def holds(text: str, label: str) -> bool:
    """Whether the label's words are in the text, in a row. The label's "the" or "a" may be left out."""
    wanted = re.sub(r"^(?:the|an?) ", "", " ".join(words_of(label)))
    return bool(wanted) and f" {wanted} " in f" {' '.join(words_of(text))} "


def words_of(text: str) -> list[str]:
    """The same for running text and for its tokens."""
    return re.findall(r"[^\W_]+", re.sub(r"n['’]t\b", " not", text.casefold()))


def _characters(text: str) -> str:
    return "".join(words_of(unicodedata.normalize("NFKC", text)))


def build_of(question_set: QuestionSet) -> Path:
    return build_of_articles(question_set.name, question_set.articles, question_set.language)


def build_of_articles(name: str, articles: Sequence[Article], language: Language = ENGLISH) -> Path:
    """A build of the articles, with default settings, cached until the code that makes it changes."""
    from ..pipeline.extraction import Extractor
    from ..pipeline.manifest import FORMAT

    def make(draft: Path) -> None:
        from ..pipeline.build import build

        corpus = draft.with_name("articles.jsonl")
        lines = (json.dumps({"id": each.id, "text": each.text}) + "\n" for each in articles)
        corpus.write_text("".join(lines), encoding="utf-8")
        build(corpus, draft, parser=language.parser)

    corpus = digest([article.text for article in articles])
    code = code_fingerprint("eg/*.py", "pipeline/fact_index/*.py")
    key = digest([corpus, Extractor(language.parser).fingerprint, code, FORMAT])
    target = cache_home() / "evaluation" / "builds" / f"{name}-{key}"
    return provide(target, is_ready=target.is_dir, make=make)


@cache
def code_fingerprint(*patterns: str) -> str:
    """A hash of the package's files that match, as they were when this process first asked."""
    root = Path(__file__).parent.parent
    files = sorted(file for pattern in patterns for file in root.glob(pattern) if file.is_file())
    return digest([file_sha256(file) for file in files if "__pycache__" not in file.parts])


def digest(value: object) -> str:
    """A hash of anything that JSON can hold, the same on every machine and in every run."""
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
