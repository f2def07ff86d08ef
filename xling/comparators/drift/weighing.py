"""Weighing the evidence. benchmarks/drift/fit.py writes the weights and the thresholds."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

WEIGHTS = Path(__file__).with_name("weights.toml")
IDENTITY = ["passage", "side", "word", "partner", "kind"]


@cache
def fitted(with_model: bool) -> dict[str, Any]:
    """A `threshold`, and for each type of suspect its `base` and the weight of each piece of evidence."""
    return tomllib.loads(WEIGHTS.read_text("utf-8"))["model" if with_model else "plain"]


def weigh(suspects: Mapping[str, pd.DataFrame], weights: Mapping[str, Any]) -> pd.DataFrame:
    """All the suspects, each with its `type` and the `odds` that it is a fault."""
    tables = []
    for name, table in suspects.items():
        evidence = table.drop(columns=IDENTITY)
        log_odds = weights[name]["base"] + evidence.to_numpy() @ [
            weights[name].get(key, 0) for key in evidence
        ]
        tables.append(table[IDENTITY].assign(type=name, odds=np.exp(log_odds)))
    return pd.concat(tables, ignore_index=True)


def drift_of(weighed: pd.DataFrame, passages: int) -> np.ndarray:
    """ln(1 + the odds that the passage holds a fault)."""
    return np.log1p(np.bincount(weighed.passage, weighed.odds, passages))
