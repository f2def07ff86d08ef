"""The base model with its adapter in PyTorch, cut down to what training on one processor core needs."""

from pathlib import Path

import torch
import torch.nn.functional as F
from safetensors.torch import load_file
from torch import Tensor, nn

from xling.models.judge.base import HEADS, LAYERS, NORM_EPSILON, PROJECTIONS, WIDTH, position_rows
from xling.models.judge.words import LABELS

FROZEN_LAYERS = 4
RANK = 24
MOST_TOKENS = 512
_HEAD_WIDTH = WIDTH // HEADS
# DeBERTa adds three attention scores: of two contents, and of each content with the distance between them.
_SCORE_SCALE = (3 * _HEAD_WIDTH) ** -0.5
_SOUND_PRIOR = 4.0
# Without instructions for it, bfloat16 is emulated, and many times slower than float32.
_PRECISION = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Weights = dict[str, Tensor]


class Projection(nn.Module):
    """A frozen linear map, to which an adapted layer adds a learned one of low rank (LoRA)."""

    def __init__(self, base: Weights, name: str, adapted: bool) -> None:
        super().__init__()
        self.weight, self.bias = base[f"{name}.weight"], base[f"{name}.bias"]
        self.adapted = adapted
        if adapted:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(RANK, inputs) * (3 * inputs) ** -0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, states: Tensor) -> Tensor:
        result = F.linear(states, self.weight, self.bias)
        if not self.adapted:
            return result
        return result.addmm_(F.linear(states, self.down.to(states.dtype)), self.up.to(states.dtype).T)


class Layer(nn.Module):
    def __init__(self, base: Weights, number: int, positions: Tensor) -> None:
        super().__init__()
        prefix = f"encoder.layer.{number}"
        self.maps = nn.ModuleDict(
            {
                name: Projection(base, f"{prefix}.{stored}", adapted=number >= FROZEN_LAYERS)
                for name, stored in PROJECTIONS.items()
            }
        )
        self.base, self.prefix = base, prefix
        # Distances keep the base model's projections, so that these are worked out once.
        self.position_keys, self.position_queries = (
            F.linear(positions, self.maps[name].weight, self.maps[name].bias)
            .view(-1, HEADS, _HEAD_WIDTH)
            .permute(1, 2, 0)
            for name in ("key", "query")
        )
        self.position_keys = self.position_keys.flip(-1)

    def forward(self, states: Tensor, padding: Tensor) -> Tensor:
        """The next states, a row for each token. `padding` is added to the attention scores."""
        texts, _, length = padding.shape
        query, key, value = (
            self.maps[name](states).view(texts, length, HEADS, -1).permute(2, 0, 1, 3).contiguous()
            for name in ("query", "key", "value")
        )
        scores = query @ key.mT + _by_distance(query, self.position_keys)
        scores = scores + _by_distance(key, self.position_queries).mT
        attention = torch.add(padding, scores, alpha=_SCORE_SCALE).softmax(-1)
        attended = (attention @ value).permute(1, 2, 0, 3).reshape(-1, WIDTH)
        states = _normalised(
            states + self.maps["attended"](attended), self.base, f"{self.prefix}.attention.output"
        )
        widened = F.gelu(self.maps["widen"](states))
        return _normalised(states + self.maps["narrow"](widened), self.base, f"{self.prefix}.output")


class Network(nn.Module):
    """Token numbers in, a logit for each token and label out. Its parameters are the adapter."""

    def __init__(self, weights_file: Path, precision: torch.dtype = _PRECISION) -> None:
        super().__init__()
        stored = load_file(weights_file)
        self.base = {name.removeprefix("deberta."): tensor.to(precision) for name, tensor in stored.items()}
        rows = torch.from_numpy(position_rows(MOST_TOKENS))
        positions = _normalised(self.base["encoder.rel_embeddings.weight"], self.base, "encoder")[rows]
        self.layers = nn.ModuleList(Layer(self.base, number, positions) for number in range(LAYERS))
        self.head = nn.Linear(WIDTH, len(LABELS))
        with torch.no_grad():
            self.head.weight.zero_()
            self.head.bias.zero_()[LABELS.index("sound")] = _SOUND_PRIOR

    def forward(self, tokens: Tensor) -> Tensor:
        states = self.base["embeddings.word_embeddings.weight"][tokens.flatten()]
        states = _normalised(states, self.base, "embeddings")
        padding = torch.where(tokens == 0, -torch.inf, 0.0).to(states.dtype)[:, None]
        for layer in self.layers:
            states = layer(states, padding)
        return self.head(states.float()).view(*tokens.shape, -1)


def _normalised(states: Tensor, base: Weights, owner: str) -> Tensor:
    weight, bias = base[f"{owner}.LayerNorm.weight"], base[f"{owner}.LayerNorm.bias"]
    return F.layer_norm(states, (WIDTH,), weight, bias, NORM_EPSILON)


def _by_distance(contents: Tensor, positions: Tensor) -> Tensor:
    """For tokens i and j, the product of i's content with the column of `positions` that is j - i from the middle."""
    heads, texts, length, _ = contents.shape
    near = positions[..., MOST_TOKENS - length : MOST_TOKENS + length]
    products = (contents.flatten(1, 2) @ near).view(heads, texts, -1)
    # Read in rows one shorter than they were written, each row slides one column on: no gather is needed.
    return products[..., length:].view(heads, texts, length, -1)[..., :length]
