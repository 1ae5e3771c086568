"""The least costly set of answers to flip so that no rule is broken, by integer programming.

`qa.rules.repair` only retracts, which cannot choose among the classes of a types rule with "or".
"""

import time
from collections.abc import Sequence

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array

from ...common import InputError
from ...qa.rules.grounding import Belief, Grounding
from ..beliefs import Instance, Questionnaire

TIME_LIMIT = 120.0
_LEAST_COST = 1e-4
"""No flip is free, so none is made without need."""

Breach = list[tuple[int, bool]]
"""Answers, by their statements' numbers, that cannot all be given."""


def consistent_answers(
    asked: Questionnaire, margins: Sequence[float], time_limit: float = TIME_LIMIT
) -> list[bool]:
    """A margin is log-odds above the threshold, and its size is the cost of a flip. No label is read."""
    gains = np.array([max(each, _LEAST_COST) if each > 0 else min(each, -_LEAST_COST) for each in margins])
    unlabelled = Questionnaire(asked.theory, [each._replace(truth=None) for each in asked.statements])
    breaches = [breach for instance in unlabelled.instances for breach in breaches_of(instance)]
    deadline = time.monotonic() + time_limit
    while True:
        believed = _solve(gains, breaches, deadline - time.monotonic())
        # Rules also chain through statements that were not asked.
        beliefs = [Belief(each.atom, not own) for each, own in zip(asked.statements, believed, strict=True)]
        if not (hidden := Grounding(asked.theory, beliefs).violations()):
            return believed
        breaches += [[(number, believed[number]) for number in each.beliefs] for each in hidden]


def breaches_of(instance: Instance) -> list[Breach]:
    premises = [(number, True) for number in instance.premises]
    if instance.excludes:
        return [[*premises, (number, True)] for number in instance.conclusions]
    return [premises + [(number, False) for number in instance.conclusions]]


def _solve(gains: np.ndarray, breaches: list[Breach], seconds: float) -> list[bool]:
    """A statement's variable is 1 if it is believed. "No" to everything is always a solution."""
    if not breaches:
        return (gains > 0).tolist()
    entries = [
        (2 * answer - 1, row, number) for row, breach in enumerate(breaches) for number, answer in breach
    ]
    values, rows, columns = zip(*entries, strict=True)
    matrix = coo_array((values, (rows, columns)), shape=(len(breaches), len(gains)), dtype=float)
    most = [sum(answer for _, answer in breach) - 1 for breach in breaches]
    result = milp(
        -gains,
        constraints=LinearConstraint(matrix, ub=most),  # pyright: ignore[reportArgumentType]
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        options={"time_limit": max(seconds, 0), "mip_rel_gap": 0},
    )
    if not result.success:
        raise InputError("The solver ran out of time. Raise --time-limit, or lower --size.")
    return (result.x > 0.5).tolist()
