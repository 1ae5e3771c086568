"""Fits the head that turns a predicate's vector into its corner."""

import numpy as np
import torch

from ...pipeline.progress import OnProgress, Progress
from .edges import TRAINING, Entailments, Pairs, Split
from .regions import corners_of, overhang, weight_shapes

_BATCH, _MOST_RULES_A_BATCH = 256, 64
_SHIFTS = (1, 2, 85, 170)
"""A premise also meets the hypotheses so many rows away. Rules lie together, so they meet rules and edges."""
_LEARNING_RATE = 3e-3
_STRONG = 1.5
"""A stored pair is drawn in proportion to the cube of its strength, up to this strength."""
_WEIGHT_OF_DIRECTION = 0.1
_LEAST_OVERHANG = 1e-4
"""A false pair with no overhang would have an infinite loss."""


def fit(
    entailments: Entailments,
    split: Split,
    vectors: np.ndarray,
    steps: int,
    seed: int,
    progress: OnProgress | None,
) -> dict[str, np.ndarray]:
    """The head's weights. No pair that `split` holds out has any effect on them."""
    random = np.random.default_rng(seed)
    batches = _batches(entailments, split, steps, random)
    weights = {
        name: torch.tensor(random.uniform(-1, 1, shape) / shape[0] ** 0.5).float().requires_grad_()
        for name, shape in weight_shapes(vectors.shape[1]).items()
    }
    optimiser = torch.optim.AdamW(weights.values(), fused=True)
    inputs = torch.from_numpy(vectors)
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = _LEARNING_RATE * min(10 * (step + 1), steps - step) / steps
        optimiser.zero_grad()
        _loss(batches.take(np.array(step)), entailments, split, inputs, weights).backward()
        optimiser.step()
        if progress:
            progress(Progress("Learning", step + 1, steps))
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def _batches(entailments: Entailments, split: Split, steps: int, random: np.random.Generator) -> Pairs:
    """A row for each step: pairs of the graph and the rules, then some of the rules alone."""
    stored, strengths = entailments.stored()
    chances = np.minimum(strengths, _STRONG, dtype=np.float64) ** 3 * (split.group(stored) == TRAINING)
    rules = entailments.by_rule
    ruled = min(len(rules.premises), _MOST_RULES_A_BATCH)
    drawn = (
        stored.take(random.choice(len(chances), (steps, _BATCH - ruled), p=chances / chances.sum())),
        rules.take(random.choice(len(rules.premises), (steps, ruled))),
    )
    return Pairs(*map(np.hstack, zip(*drawn, strict=True)))


def _loss(
    batch: Pairs,
    entailments: Entailments,
    split: Split,
    inputs: torch.Tensor,
    weights: dict[str, torch.Tensor],
) -> torch.Tensor:
    """Each pair stands beside its reverse, its other order and some shuffled pairs, with their own labels."""
    predicates = np.concatenate([batch.premises, batch.targets // 2])
    rows = np.arange(_BATCH)
    own = Pairs(rows, (rows + _BATCH) * 2 + batch.targets % 2)
    shuffled = (Pairs(rows, np.roll(own.targets, shift)) for shift in _SHIFTS)
    kinds = [own, own.reversed, Pairs(rows, own.targets ^ 1), *shuffled]
    premises, targets = map(np.concatenate, zip(*kinds, strict=True))

    pairs = Pairs(predicates[premises], predicates[targets // 2] * 2 + targets % 2)
    odds = torch.from_numpy(entailments.strength(pairs)).float() ** 2
    labels = odds / (1 + odds)
    counts = torch.from_numpy((split.group(pairs) == TRAINING) & (pairs.targets != pairs.premises * 2))

    corners = corners_of(inputs[predicates], weights)
    ends = (corners.index_select(0, torch.from_numpy(end)) for end in (premises * 2, targets))
    overhangs = overhang(*ends) + _LEAST_OVERHANG
    cross_entropy = labels * overhangs - (1 - labels) * (-torch.expm1(-overhangs)).log()
    forward, backward = slice(_BATCH), slice(_BATCH, 2 * _BATCH)
    misdirection = torch.nn.functional.softplus(overhangs[forward] - overhangs[backward])
    is_stronger = labels[forward] > labels[backward]
    return (cross_entropy * counts).mean() + _WEIGHT_OF_DIRECTION * (misdirection * is_stronger).mean()
