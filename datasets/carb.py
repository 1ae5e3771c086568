"""CaRB: how closely the triples of a sentence match those that crowd workers wrote down for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..common import InputError
from ..common.downloads import file_sha256
from ..pipeline.article import Article
from ..pipeline.extraction import Extractor
from .catalogue import CARB, Source, sources
from .metrics import RESAMPLES, Estimate
from .readers import REPLACE, lines_of

METRICS = ("precision", "recall", "f1")

_SENTENCES, _GOLD = "dev.txt", "gold/dev.tsv"
_FORMS_OF_BE = frozenset(["be", "is", "am", "are", "was", "were", "been", "being"])
_REPORTING = ("said", "told", "added", "adds", "says")


class Phrases(NamedTuple):
    """A tuple as text. `second` holds every argument after the first."""

    first: str
    relation: str
    second: str


class Tally(NamedTuple):
    """What one sentence adds to the numerator and the denominator of precision, and of recall."""

    precision: float
    predicted: int
    recall: float
    gold: int


@dataclass(frozen=True)
class CarbEvaluation:
    """`gold` and `predicted` are by sentence. `as_published` is false if a hash is not the catalogue's."""

    source: Source
    as_published: bool
    gold: dict[str, list[Phrases]]
    predicted: dict[str, list[Phrases]]
    metrics: dict[str, Estimate]

    def to_json(self) -> dict[str, Any]:
        return {
            "split": "dev",
            "sentences": len(self.gold),
            "gold": sum(map(len, self.gold.values())),
            "predicted": sum(map(len, self.predicted.values())),
            "as_published": self.as_published,
            **{name: estimate.value for name, estimate in self.metrics.items()},
            "intervals": {name: [estimate.low, estimate.high] for name, estimate in self.metrics.items()},
        }


def evaluate_carb(data: Path | None = None) -> CarbEvaluation:
    """Score every triple that the default extractor finds, with each sentence as an article."""
    source = sources()[CARB]
    paths = {file: source.locate(file, data) for file in (_SENTENCES, _GOLD)}
    gold = read_gold(paths[_SENTENCES], paths[_GOLD])
    found = Extractor().extract([Article(str(number), sentence) for number, sentence in enumerate(gold)])
    predicted = {
        sentence: [Phrases(t.subject_text, t.predicate_text, t.object_text) for t in extraction.triples]
        for sentence, extraction in zip(gold, found, strict=True)
    }
    as_published = all(file_sha256(path) == source.sha256[file] for file, path in paths.items())
    tallies = [tally(gold[sentence], predicted[sentence]) for sentence in gold]
    return CarbEvaluation(source, as_published, gold, predicted, estimates(tallies))


def read_gold(sentences: Path, tuples: Path) -> dict[str, list[Phrases]]:
    gold: dict[str, list[Phrases]] = {line.strip(): [] for line in lines_of(sentences) if line.strip()}
    for number, line in enumerate(lines_of(tuples), 1):
        if not line.strip():
            continue
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) < 3 or fields[0] not in gold:
            raise InputError(
                f"Line {number} of {tuples} is not a sentence of {sentences.name}, a relation and its "
                f"arguments, with tabs between them. {REPLACE}"
            )
        arguments = [argument for argument in fields[2:] if "C: " not in argument]
        gold[fields[0]].append(Phrases("".join(arguments[:1]), fields[1], " ".join(arguments[1:])))
    if not any(gold.values()):
        raise InputError(f"{tuples} holds no tuples. {REPLACE}")
    return gold


def match(gold: Phrases, predicted: Phrases) -> tuple[float, float]:
    """The shares of the predicted words, and of the gold words, that the two have in the same part.

    >>> match(Phrases("Ada", "was born in", "Oslo in 1970"), Phrases("Ada", "was born", "in Oslo"))
    (1.0, 0.7142857142857143)
    """
    wanted, given = ([Counter(part.split()) for part in phrases] for phrases in (gold, predicted))
    shared = (wanted[1] & given[1]).total()
    if given[1]["be"] > wanted[1]["be"] and not _FORMS_OF_BE.isdisjoint(wanted[1]):
        shared += 1
    if not shared:
        return 0.0, 0.0
    orders = [(0, 2), (2, 0)] if any(verb in gold.relation for verb in _REPORTING) else [(0, 2)]
    shared += max((wanted[0] & given[a]).total() + (wanted[2] & given[b]).total() for a, b in orders)
    return shared / sum(map(Counter.total, given)), shared / sum(map(Counter.total, wanted))


def tally(gold: Sequence[Phrases], predicted: Sequence[Phrases]) -> Tally:
    """A prediction may recall several gold tuples, but earns its precision from one that it has to itself."""
    if not gold or not predicted:
        return Tally(0.0, len(predicted), 0.0, len(gold))
    scores = np.array([[match(wanted, given) for given in predicted] for wanted in gold])
    unpaired, precision = scores[..., 0], 0.0
    for _ in range(min(unpaired.shape)):
        row, column = np.unravel_index(unpaired.argmax(), unpaired.shape)
        precision += float(unpaired[row, column])
        unpaired[row, :] = unpaired[:, column] = -1
    return Tally(precision, len(predicted), float(scores[..., 1].max(axis=1).sum()), len(gold))


def estimates(tallies: Sequence[Tally], *, resamples: int = RESAMPLES, seed: int = 0) -> dict[str, Estimate]:
    """Each metric by name, with its interval over resamples of the sentences."""
    table, random = np.array(tallies), np.random.default_rng(seed)
    values = [_metrics(random.choice(table, len(table))) for _ in range(resamples)]
    return dict(zip(METRICS, map(Estimate.of, _metrics(table), np.transpose(values)), strict=True))


def _metrics(tallies: np.ndarray) -> tuple[float, float, float]:
    total = Tally(*tallies.sum(axis=0).tolist())
    precision, recall = total.precision / max(total.predicted, 1), total.recall / max(total.gold, 1)
    return precision, recall, 2 * precision * recall / (precision + recall) if recall else 0.0
