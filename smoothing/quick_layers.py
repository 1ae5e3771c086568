"""Layers that take the place of a model's own before it is exported, to make it fast on short texts."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

_ZERO = 128
_LARGEST_WEIGHT = 64
"""On x86 without VNNI, two products with a byte are added in 16 bits, which larger weights would overflow."""
_SMALLEST_QUANTISED = 64
"""A layer with fewer outputs, such as the classifier, costs nothing and decides everything."""


def make_quick(model: nn.Module) -> None:
    for parent in list(model.modules()):
        for name, child in list(parent.named_children()):
            if type(child) is nn.Linear and child.out_features >= _SMALLEST_QUANTISED:
                setattr(parent, name, Int8Linear(child))
        if _has_shared_relative_attention(parent):
            setattr(parent, "disentangled_attention_bias", partial(relative_bias, parent))  # noqa: B010
    model.float()


class _IntegerProduct(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, weights: Tensor, scales: Tensor) -> Tensor:
        return rows.round().clamp(-_ZERO, _ZERO - 1) @ weights.float() * scales

    @staticmethod
    def symbolic(graph: Any, rows: Any, weights: Any, scales: Any) -> Any:
        one = graph.op("Constant", value_t=torch.tensor(1.0))
        zero = graph.op("Constant", value_t=torch.tensor(_ZERO, dtype=torch.uint8))
        rounded = graph.op("QuantizeLinear", rows, one, zero)
        product = graph.op("com.microsoft::MatMulIntegerToFloat", rounded, weights, one, scales, zero)
        sizes = [None] * rows.type().dim()
        return product.setType(rows.type().with_sizes(sizes))


class Int8Linear(nn.Module):
    """A linear layer in 8 bits, with a scale for each token.

    ONNX Runtime's own quantisation has one scale for a whole batch, so a pair's score would depend on its
    neighbours in the file.
    """

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weights = layer.weight.detach().float().T
        self.scales = nn.Buffer(weights.abs().amax(0).clamp(min=1e-12) / _LARGEST_WEIGHT)
        self.weights = nn.Buffer((weights / self.scales).round().to(torch.int8).contiguous())
        self.bias = layer.bias

    def forward(self, rows: Tensor) -> Tensor:
        scales = rows.abs().amax(-1, keepdim=True).clamp(min=1e-12) / 127
        product: Any = _IntegerProduct.apply(rows * scales.reciprocal(), self.weights, self.scales)
        return product * scales if self.bias is None else product * scales + self.bias


def _has_shared_relative_attention(module: Any) -> bool:
    return getattr(module, "share_att_key", False) and sorted(module.pos_att_type) == ["c2p", "p2c"]


def relative_bias(
    layer: Any, queries: Tensor, keys: Tensor, buckets: Tensor, embeddings: Tensor, scale_factor: int
) -> Tensor:
    """DeBERTa's position scores, for the distances that occur. Its own code takes all 512 for each text."""
    heads, width = layer.num_attention_heads, layer.attention_head_size
    length = queries.size(1)
    buckets = buckets.reshape(length, length)
    by_distance = torch.cat([buckets[0, 1:].flip(0), buckets[:, 0]]) + layer.pos_ebd_size
    used = embeddings[by_distance.clamp(0, 2 * layer.pos_ebd_size - 1)]
    places = torch.arange(length)
    distances = places[:, None] - places[None, :] + length - 1

    def scores(content: Tensor, projection: nn.Module, wanted: Tensor) -> Tensor:
        positions = projection(used).reshape(-1, heads, width).permute(1, 2, 0)
        products = content.reshape(-1, heads, length, width) @ positions
        return products.flatten(2)[:, :, wanted.flatten()].reshape(-1, length, length)

    stride = 2 * length - 1
    from_queries = scores(queries, layer.key_proj, places[:, None] * stride + distances)
    from_keys = scores(keys, layer.query_proj, places[None, :] * stride + distances)
    return (from_queries + from_keys) / (width * scale_factor) ** 0.5
