"""Greedy decoding for spaCy's two transition systems: arc-eager for trees, and BILUO for entities.

At each step a small network scores the moves from the vectors of a few words, one in each of its slots. A
word's contribution in a slot is computed when it is first needed: most words never reach most slots.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from .products import COLUMNS, VECTOR_COLUMNS, multiply_vector, weights

SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
BEGIN, INSIDE, LAST, UNIT, OUT = range(5)
TREE_MOVES, ENTITY_MOVES = "SDLRB", "BILUO"
_NEVER = 5
_NONE = -1


class Network(NamedTuple):
    """The weights of one transition-based component, with the kind and the label of each move."""

    projection: np.ndarray
    projection_bias: np.ndarray
    slots: np.ndarray
    empty_slots: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray
    kinds: np.ndarray
    labels: np.ndarray


def network_of(component: Any, letters: str) -> tuple[Network, list[str]]:
    """A component's network, and the labels that it numbers. `letters` name the kinds of move in order."""
    vectors, lower, upper = component.model.layers
    projection = vectors.layers[-1]
    moves = [component.moves.get_class_name(move).partition("-") for move in range(component.moves.n_moves)]
    names = sorted({label for _, _, label in moves})
    unseen = component.model.attrs["unseen_classes"]
    kinds = [
        _NEVER if move in unseen or kind not in letters or (dash and not label) else letters.index(kind)
        for move, (kind, dash, label) in enumerate(moves)
    ]
    slots, _, _, width = lower.get_param("W").shape
    # Maxout's two pieces are put one after the other, in place of interleaved.
    network = Network(
        projection=weights(projection.get_param("W").T, COLUMNS),
        projection_bias=weights(projection.get_param("b")),
        slots=weights(lower.get_param("W").transpose(0, 3, 2, 1).reshape(slots, width, -1)),
        empty_slots=weights(lower.get_param("pad")[0].transpose(0, 2, 1).reshape(slots, -1)),
        hidden_bias=weights(lower.get_param("b").T.ravel()),
        output=weights(upper.get_param("W").T, VECTOR_COLUMNS),
        output_bias=weights(upper.get_param("b"), VECTOR_COLUMNS),
        kinds=np.array(kinds, np.int32),
        labels=np.array([names.index(label) for _, _, label in moves], np.int32),
    )
    return network, names


class _Scratch(NamedTuple):
    contributions: np.ndarray
    known: np.ndarray
    sums: np.ndarray
    hidden: np.ndarray
    scores: np.ndarray


@njit(cache=True)
def _scratch(network: Network, words: int) -> _Scratch:
    slots, _, size = network.slots.shape
    return _Scratch(
        np.empty((words, slots, size), np.float32),
        np.zeros((words, slots), np.bool_),
        np.empty(size, np.float32),
        np.empty(size // 2, np.float32),
        np.empty(len(network.output_bias), np.float32),
    )


# Counting references to array views would take as long as the arithmetic.
@njit(cache=True, _nrt=False)  # pyright: ignore[reportCallIssue]
def _score(network: Network, vectors: np.ndarray, context: np.ndarray, scratch: _Scratch) -> None:
    """Fill `scratch.scores`, given the word in each slot."""
    contributions, known, sums, hidden, scores = scratch
    for i in range(len(sums)):
        sums[i] = network.hidden_bias[i]
    for slot in range(len(context)):
        word = context[slot]
        part = network.empty_slots[slot] if word == _NONE else contributions[word, slot]
        if word != _NONE and not known[word, slot]:
            known[word, slot] = True
            multiply_vector(vectors[word], network.slots[slot], part)
        for i in range(len(sums)):
            sums[i] += part[i]
    upper = sums[len(hidden) :]
    for i in range(len(hidden)):
        hidden[i] = max(sums[i], upper[i])
    multiply_vector(hidden, network.output, scores)
    for i in range(len(scores)):
        scores[i] += network.output_bias[i]


@njit(cache=True)
def decode_trees(network: Network, vectors: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each word: its head as an offset, 0 for a root; its label; and whether it begins a sentence.

    Paragraph n has the words from `bounds[n]` up to `bounds[n + 1]`.
    """
    offsets, labels = np.zeros(len(vectors), np.int32), np.zeros(len(vectors), np.int32)
    begins = np.zeros(len(vectors), np.bool_)
    scratch = _scratch(network, np.diff(bounds).max())
    for paragraph in range(len(bounds) - 1):
        start, stop = bounds[paragraph], bounds[paragraph + 1]
        scratch.known[: stop - start] = False
        heads = _decode_tree(network, vectors[start:stop], labels[start:stop], scratch)
        # The trees are projective, so a sentence ends where no arc passes over the gap.
        reach = _NONE
        ends = np.arange(stop - start)
        for word in range(stop - start):
            if heads[word] != _NONE:
                offsets[start + word] = heads[word] - word
                low = min(word, heads[word])
                ends[low] = max(ends[low], word, heads[word])
        for word in range(stop - start):
            begins[start + word] = word > reach
            reach = max(reach, ends[word])
    return offsets, labels, begins


@njit(cache=True)
def _decode_tree(network: Network, vectors: np.ndarray, labels: np.ndarray, scratch: _Scratch) -> np.ndarray:
    size = len(vectors)
    # Each array has a spare last item, which `_NONE` indexes.
    heads, last_left, last_right, earlier_right = np.full((4, size + 1), _NONE, np.int64)
    was_shifted, begins = np.zeros((2, size + 1), np.bool_)
    # The buffer is a stack too, since a word without a head can be put back on it.
    stack, buffer = np.full(size + 3, _NONE, np.int64), np.full(size + 2, _NONE, np.int64)
    buffer[2:] = np.arange(size - 1, -1, -1)
    depth, waiting = 0, size
    context, allowed = np.empty(8, np.int64), np.zeros(_NEVER + 1, np.bool_)
    while depth or waiting:
        top, front, second = stack[depth + 2], buffer[waiting + 1], buffer[waiting]
        may_join = depth > 0 and waiting > 0 and not begins[front]
        allowed[SHIFT] = depth == 0 or (may_join and waiting > 1 and not was_shifted[front])
        allowed[REDUCE] = depth > 0
        allowed[LEFT] = allowed[RIGHT] = may_join
        allowed[BREAK] = waiting > 1 and second == front + 1 and not begins[second]
        context[0], context[1], context[2] = front, second, top
        context[3], context[4] = stack[depth + 1], stack[depth]
        context[5], context[6], context[7] = last_left[front], last_left[top], last_right[top]
        _score(network, vectors, context, scratch)
        move, best = _NONE, -np.inf
        for candidate in range(len(network.kinds)):
            if scratch.scores[candidate] > best and allowed[network.kinds[candidate]]:
                move, best = candidate, scratch.scores[candidate]
        if move == _NONE:
            break
        kind = network.kinds[move]
        if kind == BREAK:
            begins[second] = True
        elif kind == LEFT:
            if heads[top] != _NONE:
                last_right[heads[top]] = earlier_right[top]
            heads[top], labels[top], last_left[front] = front, network.labels[move], top
            was_shifted[front] = False
            depth -= 1
        elif kind == REDUCE:
            if heads[top] == _NONE and depth > 1:
                was_shifted[top] = True
                waiting += 1
                buffer[waiting + 1] = top
            depth -= 1
        else:
            if kind == RIGHT:
                heads[front], labels[front] = top, network.labels[move]
                earlier_right[front], last_right[top] = last_right[top], front
            depth, waiting = depth + 1, waiting - 1
            stack[depth + 2] = front
    return heads


@njit(cache=True)
def decode_entities(network: Network, vectors: np.ndarray, begins: np.ndarray) -> np.ndarray:
    """The move that each word gets. No entity runs past the end of its sentence."""
    moves = np.zeros(len(vectors), np.int32)
    bounds = np.append(np.flatnonzero(begins), len(vectors))
    scratch = _scratch(network, np.diff(bounds).max())
    context, allowed = np.empty(3, np.int64), np.zeros(_NEVER + 1, np.bool_)
    for sentence in range(len(bounds) - 1):
        start, size = bounds[sentence], bounds[sentence + 1] - bounds[sentence]
        scratch.known[:size] = False
        words, opened, label = vectors[start : start + size], _NONE, _NONE
        for word in range(size):
            is_open, goes_on = opened != _NONE, word + 1 < size
            allowed[BEGIN], allowed[INSIDE] = goes_on and not is_open, goes_on and is_open
            allowed[LAST], allowed[UNIT], allowed[OUT] = is_open, not is_open, not is_open
            context[0], context[1], context[2] = word, opened, word - 1 if is_open else _NONE
            _score(network, words, context, scratch)
            move, best = _NONE, -np.inf
            for candidate in range(len(network.kinds)):
                if scratch.scores[candidate] > best and allowed[network.kinds[candidate]]:
                    if not is_open or network.labels[candidate] == label:
                        move, best = candidate, scratch.scores[candidate]
            moves[start + word] = move
            if network.kinds[move] == BEGIN:
                opened, label = word, network.labels[move]
            elif network.kinds[move] == LAST:
                opened = _NONE
    return moves
