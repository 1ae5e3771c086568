"""What a user could run instead: retrieval with an extractive reader, and BERT's cloze answers."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..common import DownloadError
from .question_files import MASK, SUBJECT, Question
from .question_scores import Given
from .question_sets import QuestionSet

READER_MODEL = "distilbert/distilbert-base-cased-distilled-squad"
CLOZE_MODEL = "google-bert/bert-large-cased"
PASSAGES = 3

_MOST_TOKENS, _MOST_TOKENS_OF_ANSWER = 512, 15
_REVISION = 1
"""Goes up when a peer would answer differently, so that its cached answers are not used."""


class Span(NamedTuple):
    """The reader's best answer in one passage. Only `logit` can be compared between passages."""

    text: str
    passage: str
    probability: float
    logit: float


def as_question(text: str) -> str:
    """The reader was trained on questions, and does better with "what" than with the mask.

    >>> as_question("Ada Lind was born in [MASK].")
    'Ada Lind was born in what?'
    """
    return text.replace(MASK, "what").removesuffix(".") + "?" if MASK in text else text


def read(question: str, passages: Sequence[str]) -> list[Span]:
    """The likeliest span of each passage, widened to whole words, as Hugging Face's own recipe finds it."""
    import torch

    tokenizer, model = _load(READER_MODEL, "AutoModelForQuestionAnswering")
    spans = []
    for passage in passages:
        encoded = tokenizer(question, passage, truncation=True, max_length=_MOST_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            output = model(input_ids=encoded["input_ids"], attention_mask=encoded["attention_mask"])
        inside = [place for place, part in enumerate(encoded.sequence_ids()) if part == 1]
        if not inside:
            spans.append(Span("", passage, 0.0, -torch.inf))
            continue
        starts, ends = output.start_logits[0, inside], output.end_logits[0, inside]
        chances = torch.outer(starts.softmax(0), ends.softmax(0)).triu().tril(_MOST_TOKENS_OF_ANSWER - 1)
        start, end = divmod(int(chances.argmax()), len(inside))
        first, last = (
            encoded.word_to_chars(encoded.token_to_word(inside[place]), sequence_index=1)
            for place in (start, end)
        )
        text = passage[first.start : last.end]
        spans.append(Span(text, passage, float(chances[start, end]), float(starts[start] + ends[end])))
    return spans


class Retrieval:
    """BM25 over a set's passages, and what the reader finds in the best few."""

    def __init__(self, question_set: QuestionSet) -> None:
        self.set = question_set
        self._found: dict[str, list[tuple[Span, float]]] = {}

    def passages(self, text: str) -> list[tuple[str, float]]:
        """The best few, each with its BM25 score."""
        passages = self.set.passages
        [places], [scores] = self._index.retrieve(
            _terms([text.replace(MASK, "")]), k=min(PASSAGES, len(passages)), show_progress=False
        )
        return [(passages[place], score) for place, score in zip(places, scores.tolist(), strict=True)]

    def spans(self, text: str) -> list[tuple[Span, float]]:
        """Each with its passage's BM25 score."""
        if text not in self._found:
            passages, scores = zip(*self.passages(text), strict=True)
            self._found[text] = list(zip(read(as_question(text), passages), scores, strict=True))
        return self._found[text]

    @cached_property
    def _index(self) -> Any:
        import bm25s

        # The library turns its own debugging messages on.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        index = bm25s.BM25()
        index.index(_terms(self.set.passages), show_progress=False)
        return index


@dataclass(frozen=True)
class Reader:
    """If `plain`, the span that the model finds likeliest wins, as in the usual few lines of code.

    That is often one about somebody else. Otherwise a span's logit is added to its passage's BM25 score.
    """

    retrieval: Retrieval
    plain: bool = False

    @property
    def identity(self) -> object:
        return [READER_MODEL, self.plain, self.retrieval.set.corpus, _REVISION]

    def wording(self, question: Question) -> str:
        return question.text

    def answer(self, text: str) -> Given:
        found = [
            Given(span.text, span.probability if self.plain else span.logit + relevance, [span.passage])
            for span, relevance in self.retrieval.spans(text)
            if span.text
        ]
        return max(found, key=lambda given: given.score, default=Given())


class Cloze:
    """The word that a masked language model finds likeliest. It sees no corpus."""

    @property
    def identity(self) -> object:
        return [CLOZE_MODEL, _REVISION]

    def wording(self, question: Question) -> str:
        return (question.cloze or question.text).replace(SUBJECT, question.subject)

    def answer(self, text: str) -> Given:
        import torch

        tokenizer, model = _load(CLOZE_MODEL, "AutoModelForMaskedLM")
        encoded = tokenizer(text, return_tensors="pt")
        gap = encoded["input_ids"][0].tolist().index(tokenizer.mask_token_id)
        with torch.inference_mode():
            chance, word = model(**encoded).logits[0, gap].softmax(0).max(0)
        return Given(tokenizer.decode([int(word)]), float(chance))


def _terms(texts: Sequence[str]) -> Any:
    import bm25s
    from Stemmer import Stemmer  # pyright: ignore[reportMissingImports]

    return bm25s.tokenize(list(texts), stemmer=Stemmer("english"), return_ids=False, show_progress=False)


@cache
def _load(name: str, head: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        return tokenizer, getattr(transformers, head).from_pretrained(name).eval()
    except OSError as error:
        raise DownloadError(
            f"{name} could not be fetched from Hugging Face. Try again when online, or pass --no-peers."
        ) from error
