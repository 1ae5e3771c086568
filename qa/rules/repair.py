"""The least costly set of beliefs whose retraction leaves no rule broken, by integer programming."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .grounding import Conflict, Grounding, Step

TIME_LIMIT = 30.0
_NODES_A_BATCH = 400
"""Most parts are tiny, and a call of the solver takes longer than solving one."""
_MOST_NODES = 60_000
"""The solver does not keep to its time limit while it prepares a part that is larger."""


class Repair(NamedTuple):
    """
    Attributes:
        retracted: The beliefs' numbers. The opposite of each follows from those that are kept.
        is_least: False if the solver was cut short. The repair then still ends every conflict.
    """

    retracted: list[int]
    cost: float
    is_least: bool


class _Part(NamedTuple):
    """Nodes that have nothing to do with any others."""

    nodes: list[int]
    steps: list[Step]
    conflicts: list[Conflict]


def suspects(grounding: Grounding) -> list[int]:
    """The beliefs from which some conflict follows. Only these need a cost."""
    return sorted(node for node in _relevant(grounding) if node < len(grounding.beliefs))


def repair(grounding: Grounding, cost: Callable[[int], float], time_limit: float = TIME_LIMIT) -> Repair:
    """`cost` gives the price, above 0, of retracting a belief by its number. The limit is in seconds."""
    deadline = time.monotonic() + time_limit
    retracted, is_least = [], True
    for part in _batches(_parts(grounding)):
        costs = {node: cost(node) for node in part.nodes if node < len(grounding.beliefs)}
        kept, is_proven = _solve(part, costs, deadline - time.monotonic())
        if not is_proven:
            # What the solver has so far is filled up, and may still lose to a fresh start.
            kept = max(
                (_greedy(part, costs, first) for first in (kept, set[int]())),
                key=lambda own: sum(map(cost, own)),
            )
        retracted += costs.keys() - kept
        is_least &= is_proven
    return Repair(sorted(retracted), sum(map(cost, retracted)), is_least)


def _relevant(grounding: Grounding) -> dict[int, list[Step]]:
    """The nodes that lead to a conflict, each with the steps that give it."""
    giving: dict[int, list[Step]] = defaultdict(list)
    for step in grounding.steps:
        giving[step.conclusion].append(step)
    relevant: dict[int, list[Step]] = {}
    pending = [node for conflict in grounding.conflicts for node in conflict.nodes]
    while pending:
        if (node := pending.pop()) not in relevant:
            relevant[node] = giving[node]
            pending += [premise for step in giving[node] for premise in step.premises]
    return relevant


def _parts(grounding: Grounding) -> list[_Part]:
    if not grounding.conflicts:
        return []
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    relevant = _relevant(grounding)
    edges = [
        (node, premise) for node, steps in relevant.items() for step in steps for premise in step.premises
    ]
    edges += [(conflict.nodes[0], node) for conflict in grounding.conflicts for node in conflict.nodes]
    graph = coo_array(([True] * len(edges), tuple(zip(*edges, strict=True))), shape=(grounding.size,) * 2)
    labels = connected_components(graph, directed=False)[1].tolist()
    parts: dict[int, _Part] = defaultdict(lambda: _Part([], [], []))
    for node, steps in relevant.items():
        parts[labels[node]].nodes.append(node)
        parts[labels[node]].steps.extend(steps)
    for conflict in grounding.conflicts:
        parts[labels[conflict.nodes[0]]].conflicts.append(conflict)
    return sorted(parts.values(), key=lambda part: len(part.nodes))


def _batches(parts: list[_Part]) -> Iterator[_Part]:
    batch = _Part([], [], [])
    for part in parts:
        if batch.nodes and len(batch.nodes) + len(part.nodes) > _NODES_A_BATCH:
            yield batch
            batch = _Part([], [], [])
        batch.nodes.extend(part.nodes)
        batch.steps.extend(part.steps)
        batch.conflicts.extend(part.conflicts)
    if batch.nodes:
        yield batch


def _solve(part: _Part, costs: dict[int, float], seconds: float) -> tuple[set[int], bool]:
    """The beliefs to keep, and whether none could be better. A node's variable is 1 if it holds."""
    if seconds <= 0 or len(part.nodes) > _MOST_NODES:
        return set(), False
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    column = {node: at for at, node in enumerate(part.nodes)}
    entries, bounds = [], []
    for step in part.steps:
        entries += [(1, len(bounds), column[premise]) for premise in step.premises]
        entries.append((-1, len(bounds), column[step.conclusion]))
        bounds.append(len(step.premises) - 1)
    for conflict in part.conflicts:
        entries += [(1, len(bounds), column[node]) for node in conflict.nodes]
        bounds.append(int(len(conflict.nodes) > 1))
    values, rows, columns = zip(*entries, strict=True)
    matrix = coo_array((values, (rows, columns)), shape=(len(bounds), len(column)), dtype=float)
    result = milp(
        [-costs.get(node, 0.0) for node in part.nodes],
        constraints=LinearConstraint(matrix, ub=bounds),  # pyright: ignore[reportArgumentType]
        integrality=[node in costs for node in part.nodes],
        bounds=Bounds(0, 1),
        options={"time_limit": seconds, "mip_rel_gap": 0},
    )
    if result.x is None:
        return set(), False
    return {node for node in costs if result.x[column[node]] > 0.5}, result.success


def _greedy(part: _Part, costs: dict[int, float], first: set[int]) -> set[int]:
    """Keeps each belief, dearest first, that brings no conflict with those before it."""
    uses: dict[int, list[Step]] = defaultdict(list)
    for step in part.steps:
        for premise in step.premises:
            uses[premise].append(step)
    sides: dict[int, list[int]] = defaultdict(list)
    for number, conflict in enumerate(part.conflicts):
        for node in conflict.nodes:
            sides[node].append(number)
    full = {number for number, conflict in enumerate(part.conflicts) if len(conflict.nodes) == 1}
    holding: set[int] = set()
    for belief in sorted(costs, key=lambda node: (node not in first, -costs[node], node)):
        added, filled, pending = set[int](), set[int](), [belief]
        while pending:
            node = pending.pop()
            if node in holding or node in added:
                continue
            if any(number in full or number in filled for number in sides[node]):
                break
            added.add(node)
            filled.update(sides[node])
            ready = (
                step for step in uses[node] if all(each in holding or each in added for each in step.premises)
            )
            pending += [step.conclusion for step in ready]
        else:
            holding |= added
            full |= filled
    return holding & costs.keys()
