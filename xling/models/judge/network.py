"""The judge's network in ONNX Runtime: a shipped graph, filled with the base model's weights and the adapter."""

import os
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from xling.models.judge import base

GRAPH = Path(__file__).with_name("graph.onnx")
ADAPTER = Path(__file__).with_name("adapter.safetensors")
MOST_TOKENS = 320
WEIGHT_LEVELS = 127
_ERRORS_ONLY = 3

Arrays = dict[str, np.ndarray]


class RoundedNetwork:
    """Each token is rounded to 8 bits on a scale of its own, so no passage affects another in its batch."""

    def __init__(self, folder: Path, adapter: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        stored = {
            name.removeprefix("deberta."): array for name, array in load_file(folder / base.WEIGHTS).items()
        }
        self._embeddings = stored["embeddings.word_embeddings.weight"]
        weights = {name: np.ascontiguousarray(array) for name, array in filling(stored, load_file(adapter))}
        # The session reads these in place.
        self._weights = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in weights.values()]
        options = onnxruntime.SessionOptions()
        options.add_external_initializers(list(weights), self._weights)
        # Whole batches run side by side, which suffers less from a busy computer than threads in step do.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = _ERRORS_ONLY
        self._session = onnxruntime.InferenceSession(GRAPH.read_bytes(), options, ["CPUExecutionProvider"])

    def run(self, tokens: np.ndarray) -> list[np.ndarray]:
        """For texts × tokens, with no padding: each token's logits of the labels, and a vector of its meaning."""
        return self._session.run(None, {"embeddings": self._embeddings[tokens].astype(np.float32)})


def filling(stored: Arrays, adapter: Arrays) -> Iterator[tuple[str, np.ndarray]]:
    """The weights that the graph lacks, by name."""

    def single(name: str) -> np.ndarray:
        return (adapter[name] if name in adapter else stored[name]).astype(np.float32)

    yield from (
        (name, single(name))
        for name in stored
        if "LayerNorm" in name and name.startswith(("emb", "encoder.layer"))
    )
    yield from (("head.weight", single("head.weight").T), ("head.bias", single("head.bias")))
    positions = single("encoder.rel_embeddings.weight")
    positions -= positions.mean(axis=1, keepdims=True)
    positions /= np.sqrt(positions.var(axis=1, keepdims=True) + base.NORM_EPSILON)
    positions = positions * single("encoder.LayerNorm.weight") + single("encoder.LayerNorm.bias")
    rows = base.position_rows(MOST_TOKENS)
    for layer in range(base.LAYERS):
        for short, long in base.PROJECTIONS.items():
            name = f"layers.{layer}.maps.{short}"
            weight, bias = (single(f"encoder.layer.{layer}.{long}.{part}") for part in ("weight", "bias"))
            if short in ("query", "key"):
                projected = (positions @ weight.T + bias)[rows if short == "query" else rows[::-1]]
                yield f"{name}.positions", projected.reshape(len(rows), base.HEADS, -1).transpose(1, 2, 0)
            if f"{name}.up" in adapter:
                weight += single(f"{name}.up") @ single(f"{name}.down")
            # A few inputs are far larger than the rest. Unless the weights take that over, rounding ruins the rest.
            if f"{name}.smoothing" in adapter:
                smoothing = single(f"{name}.smoothing")
                yield f"{name}.shrink", 1 / smoothing
            weight *= smoothing
            step = np.maximum(weight.max(axis=1), -weight.min(axis=1)) / WEIGHT_LEVELS
            weight /= step[:, None]
            yield f"{name}.weight", np.rint(weight, out=weight).astype(np.int8).T
            yield from ((f"{name}.step", step), (f"{name}.bias", bias))
