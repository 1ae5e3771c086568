"""A causal model that reads many texts a token at a time, as a beam search needs."""

import copy
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from ...common import InputError
from ..models import LanguageModel

_MOST_PARAMETERS_COPIED = 1_000_000_000


class Decoder:
    """Each call gives a row of log probabilities of the next token for each text.

    Args:
        rough: Use a copy in bfloat16, where the processor has instructions for that.
    """

    def __init__(self, model: LanguageModel, *, rough: bool = False) -> None:
        self.model, self.network = model, _quicker(model.network) if rough else model.network
        # Transformers is renaming this argument.
        is_renamed = "cache" in inspect.signature(self.network.forward).parameters
        self._cache_name = "cache" if is_renamed else "past_key_values"
        self._cache: Any = None

    def start(self) -> np.ndarray:
        """Begin again, with one empty text."""
        self._cache = None
        return self._read([self.model.opening_token])

    def extend(self, rows: Sequence[int], tokens: Sequence[int]) -> np.ndarray:
        """The texts become these rows of the last result, each with its token added."""
        self._cache.reorder_cache(torch.tensor(rows, device=self.model.device))
        return self._read(tokens)

    @torch.inference_mode()
    def _read(self, tokens: Sequence[int]) -> np.ndarray:
        given = torch.tensor(tokens, device=self.model.device)[:, None]
        output = self.network(input_ids=given, use_cache=True, **{self._cache_name: self._cache})
        self._cache = getattr(output, self._cache_name, None)
        if self._cache is None:
            raise InputError(
                f"The architecture of {self.model.name} is not supported here: it keeps no keys and values. "
                "Name a transformer, such as openai-community/gpt2."
            )
        return output.logits[:, -1].log_softmax(-1, dtype=torch.float32).cpu().numpy()


def _quicker(network: Any) -> Any:
    is_native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    if not is_native or network.device.type != "cpu" or network.num_parameters() > _MOST_PARAMETERS_COPIED:
        return network
    network = copy.deepcopy(network)
    head = network.get_output_embeddings()
    # GPT-2's logits lie near -100, where bfloat16 steps by a half. A common shift changes no probability.
    head.weight = torch.nn.Parameter(head.weight - head.weight.mean(0), requires_grad=False)
    return network.to(torch.bfloat16)
