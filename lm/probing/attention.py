"""What a causal model replies to a prompt, and how much its constraints' tokens contribute to that reply."""

import contextlib
import hashlib
import inspect
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import DynamicCache
from transformers.pytorch_utils import Conv1D

from ...common import InputError
from ...pipeline.progress import OnProgress, Progress
from ..models import LanguageModel, Row
from .facts import says_something, span_of

Feature = Literal["contribution", "weight"]
Model = str | PathLike[str] | LanguageModel

MOST_REPLY_TOKENS = 32
_OUTPUT_PROJECTIONS = ("o_proj", "c_proj", "out_proj", "dense")


class Prompt(NamedTuple):
    text: str
    constraints: Sequence[str]


@dataclass(frozen=True)
class Reading:
    """The greedy reply to a prompt.

    Attributes:
        log_confidence: The reply's log probability, up to the first token of a word that is no article.
        features: Of each kind, the most that a constraint's token gives, by constraint, layer and head.
    """

    reply: str
    log_confidence: float
    features: dict[Feature, NDArray[np.float32]]


class AttentionReader:
    """Reads any model whose attention output is its weights times its cached values, projected."""

    def __init__(self, model: Model, device: str | None = None) -> None:
        self.model = LanguageModel.open(model, device=device, kinds=["causal"])
        self._layers = [
            (module, projection)
            for module in self.model.network.modules()
            if type(module).__name__.endswith("Attention")
            for name in _OUTPUT_PROJECTIONS
            if isinstance(projection := getattr(module, name, None), nn.Linear | Conv1D)
        ]
        if len(self._layers) != getattr(self.model.network.config, "num_hidden_layers", None):
            raise self._unreadable("not every layer has attention with an output projection")
        self._grams: dict[int, Tensor] = {}
        # transformers renamed this argument within version 5.
        arguments = inspect.signature(self.model.network.forward).parameters
        self._cache_argument = "cache" if "cache" in arguments else "past_key_values"

    @property
    def fingerprint(self) -> str:
        """Tells these weights from others of the same shape, under any name and on any device."""
        # A row of every matrix, since a repair or an adapter changes only some of them.
        matrices = (each for each in self.model.network.parameters() if each.ndim == 2)
        samples = torch.cat([each[0].detach().float().cpu() for each in matrices])
        return hashlib.sha256(samples.numpy().tobytes()).hexdigest()[:16]

    def read(
        self,
        prompts: Sequence[Prompt],
        go_on: Callable[[int, str], bool],
        progress: OnProgress | None = None,
    ) -> list[Reading]:
        """`go_on` is given a prompt's number and its reply so far, and says whether more of it is needed."""
        rows, places = zip(*map(self._tokens, prompts), strict=True)
        readings: dict[int, Reading] = {}
        with torch.inference_mode(), self._eager():
            for batch in self._batches(rows):
                cache = DynamicCache()
                ids = torch.tensor([rows[number].ids for number in batch], device=self.model.device)
                predicted, by_token = self._attend(ids, cache)
                replies = self._replies(batch, predicted, cache, go_on)
                for row, number in enumerate(batch):
                    features: dict[Feature, NDArray[np.float32]] = {
                        feature: np.stack([values[row][..., tokens].max(-1) for tokens in places[number]])
                        for feature, values in by_token.items()
                    }
                    readings[number] = Reading(*replies[number], features)
                if progress:
                    progress(Progress("Reading attention", len(readings), len(prompts)))
        return [readings[number] for number in range(len(prompts))]

    def _tokens(self, prompt: Prompt) -> tuple[Row, list[list[int]]]:
        """The prompt's tokens, and the places of each constraint's among them."""
        # A trailing space would be a token of its own, after which a model seldom writes a word.
        text = prompt.text.rstrip(" ")
        encoded = self.model.tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)
        # Idle heads rest on the first token, so that must not be a constraint's.
        ids = [self.model.opening_token, *encoded["input_ids"]]
        if len(ids) > (most := self.model.most_tokens - MOST_REPLY_TOKENS):
            raise InputError(
                f"The prompt that begins {text[:40]!r} has {len(ids):,} tokens, and {self.model.name} has "
                f"room for {most:,} and a reply. Shorten it."
            )
        offsets = list(enumerate(encoded["offset_mapping"], 1))
        spans = (span_of(constraint, text) for constraint in prompt.constraints)
        places = [[n for n, (first, last) in offsets if first < end and last > start] for start, end in spans]
        if not all(places):
            raise InputError(f"{self.model.name} has no tokens for a constraint of {text[:80]!r}. Reword it.")
        return Row(ids, [], []), places

    def _batches(self, rows: Sequence[Row]) -> Iterator[list[int]]:
        """Each of one length, so that there is no padding between a prompt and its reply."""
        for batch in self.model.batches(rows):
            yield from (list(same) for _, same in itertools.groupby(batch, lambda n: len(rows[n].ids)))

    @contextlib.contextmanager
    def _eager(self) -> Iterator[None]:
        """The fused kernels never form the attention weights."""
        network = self.model.network
        before = network.config._attn_implementation
        network.set_attn_implementation("eager")
        try:
            yield
        finally:
            network.set_attn_implementation(before)

    def _next(self, ids: Tensor, cache: DynamicCache) -> Tensor:
        options = {self._cache_argument: cache, "use_cache": True, "logits_to_keep": 1}
        return self.model.network(input_ids=ids, **options).logits[:, -1].float().log_softmax(-1)

    def _attend(self, ids: Tensor, cache: Any) -> tuple[Tensor, dict[Feature, NDArray[np.float32]]]:
        """The next token's log probabilities, and the features by prompt, layer, head and token."""
        weights: list[Tensor] = []
        mixed: list[Tensor] = []
        contributions = []
        try:
            with contextlib.ExitStack() as hooks:
                for module, projection in self._layers:
                    hooks.enter_context(module.register_forward_hook(partial(_keep_weights, weights)))
                    hooks.enter_context(projection.register_forward_pre_hook(partial(_keep_input, mixed)))
                predicted = self._next(ids, cache)
            for layer, (weight, mix, cached) in enumerate(zip(weights, mixed, cache.layers, strict=True)):
                # In grouped-query attention, neighbouring heads share their values.
                values = cached.values.float().repeat_interleave(weight.shape[1] // cached.values.shape[1], 1)
                ours = torch.einsum("bht,bhtd->bhd", weight, values).flatten(1)
                # The margin is for half precision.
                if not (ours - mix).norm() <= 0.02 * mix.norm():
                    raise self._unreadable("its attention output is not the sum of its tokens' contributions")
                squares = (values @ self._gram(layer, weight.shape[1]) * values).sum(-1)
                contributions.append(weight * squares.clamp(min=0).sqrt())
        except torch.OutOfMemoryError:
            raise
        except (AttributeError, LookupError, RuntimeError, TypeError, ValueError) as error:
            raise self._unreadable(f"its attention weights and values cannot be read ({error})") from error
        return predicted, {
            "contribution": torch.stack(contributions, 1).cpu().numpy(),
            "weight": torch.stack(weights, 1).cpu().numpy(),
        }

    def _gram(self, layer: int, heads: int) -> Tensor:
        """W W' for each head's slice W of the projection: |v W|² is v W W' v', at a fraction of the work."""
        if layer not in self._grams:
            projection = self._layers[layer][1]
            matrix = projection.weight if isinstance(projection, Conv1D) else projection.weight.T
            slices = matrix.float().unflatten(0, (heads, -1))
            self._grams[layer] = slices @ slices.mT
        return self._grams[layer]

    def _replies(
        self, numbers: list[int], predicted: Tensor, cache: DynamicCache, go_on: Callable[[int, str], bool]
    ) -> dict[int, tuple[str, float]]:
        """Greedy decoding, in which a prompt leaves the batch as soon as enough of its reply is known."""
        tokenizer = self.model.tokenizer
        tokens: dict[int, list[int]] = {number: [] for number in numbers}
        replies: dict[int, tuple[str, float]] = dict.fromkeys(numbers, ("", 0.0))
        for step in itertools.count(1):
            best, going = predicted.max(-1), []
            for row, (number, token, log_probability) in enumerate(
                zip(numbers, best.indices.tolist(), best.values.tolist(), strict=True)
            ):
                before, confidence = replies[number]
                tokens[number].append(token)
                reply = tokenizer.decode(tokens[number], skip_special_tokens=True)
                replies[number] = reply, confidence + (0 if says_something(before) else log_probability)
                if token != tokenizer.eos_token_id and (not says_something(reply) or go_on(number, reply)):
                    going.append(row)
            if not going or step == MOST_REPLY_TOKENS:
                break
            numbers, kept = [numbers[row] for row in going], torch.tensor(going, device=self.model.device)
            cache.batch_select_indices(kept)
            predicted = self._next(best.indices[kept, None], cache)
        return replies

    def _unreadable(self, cause: str) -> InputError:
        return InputError(
            f"The architecture of {self.model.name}, {type(self.model.network).__name__}, is not supported "
            f"by the probe: {cause}. Name a model in the style of GPT-2 or Llama."
        )


def _keep_weights(kept: list[Tensor], _module: nn.Module, _given: Any, output: Any) -> None:
    # A copy, so that the whole square of weights can be freed.
    kept.append(output[1][:, :, -1].to(torch.float32, copy=True))


def _keep_input(kept: list[Tensor], _module: nn.Module, given: Any) -> None:
    kept.append(given[0][:, -1].to(torch.float32, copy=True))
