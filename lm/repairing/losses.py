"""What an edit minimises, as a function of the log-odds."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn.functional import logsigmoid, pad

from ..beliefs import Questionnaire
from .flips import breaches_of

_SURE = 2.0
"""The log-odds that a fact is moved to. Pushing on without end would leave the range that is linear."""
_NEVER_QUITE = 1e-6


def fact_loss(believed: Sequence[bool], device: torch.device) -> Callable[[Tensor], Tensor]:
    """Least squares. The answers that stay are held too, or the flips would drag them along."""
    targets = torch.tensor([_SURE if each else -_SURE for each in believed], device=device)
    return lambda odds: (odds - targets).square().sum()


def rule_loss(examples: Questionnaire, device: torch.device) -> Callable[[Tensor], Tensor]:
    """Semantic loss: for each instance, -ln P(it is kept), with the answers taken as independent.

    Each statement whose truth is known adds -ln P(its answer is right). Otherwise "no" to everything would
    cost nothing.
    """
    count = len(examples.statements)
    # A breach is a set of answers that must not all be given. Yes to n is n, and no to it is count + n.
    breaches = [
        [number + count * (not answer) for number, answer in breach]
        for instance in examples.instances
        for breach in breaches_of(instance)
    ]
    longest = max(map(len, breaches), default=1)
    padded = [each + [2 * count] * (longest - len(each)) for each in breaches]
    wrong = torch.tensor(padded, dtype=torch.long, device=device).reshape(-1, longest)
    known = [(n, each.truth) for n, each in enumerate(examples.statements) if each.truth is not None]
    right = torch.tensor([n + count * (not truth) for n, truth in known], dtype=torch.long, device=device)

    def loss(odds: Tensor) -> Tensor:
        given = pad(logsigmoid(torch.cat([odds, -odds])), (0, 1))
        kept = -given[wrong].sum(1).expm1() + _NEVER_QUITE
        return -kept.log().sum() - given[right].sum()

    return loss
