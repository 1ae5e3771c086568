"""From a graph and rules to a geometry, with its figures."""

from dataclasses import dataclass
from os import PathLike
from typing import get_args

import numpy as np

from ...common import InputError
from ...pipeline.progress import OnProgress, Progress
from ...qa import Reasoner
from ..satisfiable import require_satisfiable
from .edges import TRAINING, Entailments, HoldOut, Pairs, Split
from .measuring import Comparison, compare
from .model import Geometry
from .phrases import Phrase, text_of, vectors_of
from .regions import corners_of, overhang

STEPS, PREDICATES = 2000, 20_000
MOST_STEPS = 100_000
_EMBEDDED_AT_ONCE = 2000


@dataclass(frozen=True)
class Learned:
    """
    Attributes:
        predicates: How many there were, held out or not.
        edges: How many pairs in training reach the graph's threshold, or follow from the rules.
        rule_pairs: How many follow from the rules, directly or by a chain. All are in training.
        rule_pairs_kept: How many of those score at least 0.5.
        comparisons: On what was held out.
    """

    geometry: Geometry
    predicates: int
    edges: int
    rule_pairs: int
    rule_pairs_kept: int
    comparisons: list[Comparison]


def learn_geometry(
    build: str | PathLike[str] | None = None,
    *,
    rules: str | PathLike[str] | None = None,
    lang: str | None = None,
    hold_out: HoldOut = "dev",
    predicates: int = PREDICATES,
    steps: int = STEPS,
    seed: int = 0,
    progress: OnProgress | None = None,
) -> Learned:
    """Learn regions in which a premise lies within what it entails.

    Args:
        build: Whose graph takes the starter's place.
        rules: A rule file. Its exclusions are not used.
        hold_out: Which tenth of the predicates and of the pairs is measured, and not learned from.
        predicates: So many of the graph's commonest are used.
        seed: For the first weights and the batches. It does not change what is held out.
    """
    if hold_out not in get_args(HoldOut):
        raise InputError(f"--hold-out cannot be {hold_out!r}. Choose from: {', '.join(get_args(HoldOut))}.")
    if not 1 <= steps <= MOST_STEPS or predicates < 0 or seed < 0:
        raise InputError(f"Give 1 to {MOST_STEPS:,} steps, and 0 or more for the predicates and the seed.")
    source = Reasoner.open(build, graph=None if build is None else "none", lang=lang, rules=rules)
    require_satisfiable(source.rules)
    encoder = source.smoothing.encoder
    entailments = Entailments.of(source.graphs[0], source.rules, predicates)
    split = Split([text_of(name, encoder) for name in entailments.names], entailments.by_rule, hold_out)
    stored, strengths = entailments.stored()
    edges = int(np.count_nonzero(split.group(stored.take(strengths >= 1)) == TRAINING))
    if not edges:
        raise InputError(
            "There is no edge to learn from. Build the graph from more articles, raise --predicates, "
            "give --hold-out none, or add implies and is-a rules with --rules FILE."
        )
    from .training import fit  # Importing torch takes a second, which a mistake need not wait for.

    vectors = _embedded(entailments.names, encoder, progress)
    weights = fit(entailments, split, vectors, steps, seed, progress)
    corners = corners_of(vectors, weights)

    def overhangs(pairs: Pairs) -> np.ndarray:
        return overhang(corners[pairs.premises * 2], corners[pairs.targets])

    one_place = any(Phrase(name).is_filled for name in entailments.names)
    by_rule = entailments.by_rule
    parts = np.array_split(np.arange(len(by_rule.premises)), 100)  # Chains can make millions of pairs.
    return Learned(
        Geometry(weights, encoder, source.language.code, source.parser, one_place),
        len(entailments.names),
        edges,
        len(by_rule.premises),
        sum(int(np.count_nonzero(np.exp(-overhangs(by_rule.take(part))) >= 0.5)) for part in parts),
        compare(entailments, split, vectors, overhangs),
    )


def _embedded(names: list[str], encoder: str, progress: OnProgress | None) -> np.ndarray:
    parts = []
    for start in range(0, len(names), _EMBEDDED_AT_ONCE):
        if progress:
            progress(Progress("Embedding", start, len(names)))
        parts.append(vectors_of(names[start : start + _EMBEDDED_AT_ONCE], encoder))
    return np.concatenate(parts)
