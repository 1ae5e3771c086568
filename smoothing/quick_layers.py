"""Layers that take the place of a model's own before it is exported, to make it fast on short texts."""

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
    model.float()
    encoders: list[Any] = [module for module in model.modules() if hasattr(module, "get_rel_embedding")]
    for encoder in encoders:
        for attention in (layer.attention for layer in encoder.layer):
            if _has_shared_relative_attention(attention.self):
                attention.self = RelativeAttention(attention.self, encoder.get_rel_embedding())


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


class RelativeAttention(nn.Module):
    """DeBERTa's attention for texts without padding.

    Its own code projects all 512 distances again for each text. Here that is done once, and a text takes
    only the distances that occur in it.
    """

    def __init__(self, layer: Any, embeddings: Tensor) -> None:
        super().__init__()
        self.query, self.key, self.value = layer.query_proj, layer.key_proj, layer.value_proj
        self.heads, self.width, self.span = (
            layer.num_attention_heads,
            layer.attention_head_size,
            layer.pos_ebd_size,
        )
        self.distance_queries, self.distance_keys = (
            nn.Buffer(project(embeddings).detach().view(-1, self.heads, self.width).permute(1, 2, 0).clone())
            for project in (self.query, self.key)
        )

    def forward(self, rows: Tensor, mask: Tensor, *_: Any, relative_pos: Tensor, **__: Any) -> tuple:
        # Sizes are read from the mask, which all layers share, so that they are worked out once.
        texts, length = mask.size(0), mask.size(-1)
        queries, keys, values = (
            project(rows).view(texts, length, self.heads, self.width).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        distances = (relative_pos.view(length, length) + self.span).clamp(0, 2 * self.span - 1)
        first, last = distances.min(), distances.max()

        def by_distance(content: Tensor, table: Tensor, wanted: Tensor) -> Tensor:
            places = (wanted - first).expand(texts, self.heads, length, length)
            return (content @ table[:, :, first : last + 1]).gather(-1, places)

        scores = (
            queries @ keys.transpose(2, 3)
            + by_distance(queries, self.distance_keys, distances)
            + by_distance(keys, self.distance_queries, distances.T).transpose(2, 3)
        )
        weights = (scores * (3 * self.width) ** -0.5).softmax(-1)
        return (weights @ values).transpose(1, 2).reshape(texts, length, self.heads * self.width), None
