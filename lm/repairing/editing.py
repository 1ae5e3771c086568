"""A rank-one adapter on each of the top feed-forward layers, fitted to a linear model of the answers.

Each adapter writes along one fixed direction, that of "yes" against "no", and only what it reads is fitted.
So small a change moves an answer's log-odds almost linearly. One pass over the questions therefore gives all
that fitting needs, and the network is not run again.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from transformers.pytorch_utils import Conv1D

from ...common import InputError
from ..asking import answer_rows
from ..models import LanguageModel, Row

_LAYERS = 4
_STEPS = 100
_STILLNESS = 0.1
"""What it costs, for each question, to move a token of unrelated text as far as one unit of log-odds."""


class Response(NamedTuple):
    """How the model answers some questions, and how an adapter would change that.

    Attributes:
        slopes: By question, layer and unit: the gradient of its log-odds in what the adapter reads.
        directions: By layer, what raises the log-odds of a typical question by 1.
    """

    odds: Tensor
    slopes: Tensor
    directions: Tensor


class Editor:
    """Changes the model that it is given, in memory."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        stack = model.network.get_decoder() if model.kind == "seq2seq" else model.network
        width = getattr(model.network.config, "hidden_size", None)
        narrowing = [
            each
            for each in stack.modules()
            if isinstance(each, torch.nn.Linear | Conv1D) and len(_matrix(each)) == width
        ]
        widest = max((_matrix(each).shape[1] for each in narrowing), default=0)
        if not width or widest <= width:
            raise self._unsupported("it has no plain feed-forward layers")
        self._layers = [each for each in narrowing if _matrix(each).shape[1] == widest][-_LAYERS:]
        yes, no = answer_rows(model, ["Is it so?"])
        if len(yes.targets) != 1 or len(no.targets) != 1:
            raise self._unsupported("it has no token for each of yes and no")
        self._yes, self._no = yes.targets[0], no.targets[0]

    def response(self, questions: Sequence[str], on_done: Callable[[int], None] | None = None) -> Response:
        rows, device = answer_rows(self._model, questions)[::2], self._model.device
        odds = torch.zeros(len(rows), device=device)
        slopes = torch.zeros(len(rows), len(self._layers), _matrix(self._layers[0]).shape[1], device=device)
        directions, done = None, 0
        for batch in self._model.batches(rows):
            with torch.enable_grad(), self._watching(len(batch)) as (inputs, outputs):
                predicted = self._model.predictions([rows[number] for number in batch])
                own = predicted[:, self._yes] - predicted[:, self._no]
                total = own.sum()
            gradients = torch.stack(torch.autograd.grad(total, outputs)).float()
            gradients = gradients.reshape(len(outputs), len(batch), -1, gradients.shape[-1])
            if directions is None:
                typical = gradients.sum(2).mean(1)
                directions = typical / typical.square().sum(1, keepdim=True)
            gains = (gradients * directions[:, None, None]).sum(-1, keepdim=True)
            odds[batch], slopes[batch] = own.detach(), (gains * torch.stack(inputs)).sum(2).transpose(0, 1)
            done += len(batch)
            if on_done:
                on_done(done)
        assert directions is not None, "There is at least one question."
        return Response(odds, slopes, directions)

    def fit(
        self, response: Response, loss: Callable[[Tensor], Tensor], decay: float, anchor: Sequence[Row]
    ) -> Tensor:
        """What each layer's adapter reads.

        Args:
            loss: Of the new log-odds, summed over the questions.
            decay: The price of the adapter's squared size.
            anchor: Text on which the layers are to stay as they are.
        """
        keys = self._inputs_on(anchor)
        stillness = _STILLNESS * len(response.odds) / keys.shape[1]
        # One layer's activations may be a hundred times another's.
        norms = torch.linalg.vector_norm(response.slopes, dim=(0, 2))[:, None].clamp(min=1e-12)
        scale = norms * (len(self._layers) / len(response.odds)) ** 0.5
        weights = torch.zeros_like(response.slopes[0], requires_grad=True)
        optimiser = torch.optim.LBFGS(
            [weights], max_iter=_STEPS, history_size=20, line_search_fn="strong_wolfe"
        )

        def cost() -> Tensor:
            optimiser.zero_grad()
            reads = weights / scale
            total = loss(response.odds + response.slopes.flatten(1) @ reads.flatten())
            moved = sum((own @ read).square().sum() for own, read in zip(keys, reads, strict=True))
            total = total + decay * weights.square().sum() + stillness * moved
            total.backward()
            return total.detach()

        with torch.autocast(self._model.device.type, enabled=False):
            optimiser.step(cost)
        return weights.detach() / scale

    def merge(self, directions: Tensor, reads: Tensor) -> None:
        """Adds the adapters to the layers' own weights."""
        for layer, direction, read in zip(self._layers, directions, reads, strict=True):
            _matrix(layer).add_(direction[:, None] * read)

    def _inputs_on(self, rows: Sequence[Row]) -> Tensor:
        """By layer, predicted token and unit."""
        found = []
        for batch in self._model.batches(rows):
            own = [rows[number] for number in batch]
            with torch.no_grad(), self._watching(len(own)) as (inputs, _):
                self._model.predictions(own)
            found += [
                torch.stack([each[number, row.places] for each in inputs]) for number, row in enumerate(own)
            ]
        return torch.cat(found, 1)

    @contextlib.contextmanager
    def _watching(self, rows: int) -> Iterator[tuple[list[Tensor], list[Tensor]]]:
        """The layers' inputs and outputs in one pass. Gradients stop at the lowest of the layers."""
        inputs, outputs, called = [], [], []

        def note(layer: Any, given: tuple[Tensor, ...], output: Tensor) -> None:
            called.append(layer)
            inputs.append(given[0].detach().float())
            outputs.append(output.requires_grad_())

        with contextlib.ExitStack() as hooks:
            for layer in self._layers:
                hooks.enter_context(layer.register_forward_hook(note))
            yield inputs, outputs
        if called != self._layers or len({each.shape for each in inputs}) > 1:
            raise self._unsupported("its feed-forward layers are shared, or are a mixture of experts")
        # Some models put all rows' tokens in one list.
        inputs[:] = [each.reshape(rows, -1, each.shape[-1]) for each in inputs]

    def _unsupported(self, cause: str) -> InputError:
        return InputError(
            f"The architecture of {self._model.name} is not supported for editing: {cause}. Use --by "
            "answers, or another model, such as google/flan-t5-base."
        )


def _matrix(layer: torch.nn.Linear | Conv1D) -> Tensor:
    """A view of its weights, with a row for each output."""
    return layer.weight.T if isinstance(layer, Conv1D) else layer.weight
