"""The few numbers that turn ratings into a text's score. scripts/fit_sentiment.py fits them."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from xling import folders

PATH = folders.shipped("sentiment-weights.toml")


@dataclass(frozen=True)
class Weights:
    opinion: float
    """For a word on xling's own list, that list's part beside the dictionaries of sentiment words."""
    polarity: float
    """For any other word, what those dictionaries count."""
    norms: float
    """What the dictionaries that rate all words count."""
    unlisted: float
    """How far a word that is not on the list is trusted, beside one that is."""
    translations: float
    """How much a word's translations count beside the word itself."""
    sharpness: float
    """The power that a pooled rating is raised to, so that mild words count for little."""
    negative: float
    """How much more a negative word weighs than a positive one."""
    negated_positive: float
    """What is left of a negated word, with its sign turned."""
    negated_negative: float
    negator: float
    """The negative charge of a negation that governs no charged word."""
    degree: float
    """A booster multiplies its word by this, and a softener divides it."""
    before_contrast: float
    unreal: float
    """For the words of a question, a condition, a concession or a wish."""
    emphasis: float
    """For an exclamation, and for a word in capitals."""
    sign: float
    crowding: float
    """The power of the total charge that the sum is divided by, so that each further word adds less."""
    gain: float


@cache
def fitted_weights() -> Weights:
    return Weights(**tomllib.loads(PATH.read_text("utf-8"))["weights"])


def opinions_path(lang: str) -> Path:
    """Of xling's own list of words, which Russian and English have."""
    return folders.shipped(f"opinions-{lang}.toml")


@cache
def opinions(lang: str) -> dict[str, Any]:
    path = opinions_path(lang)
    return tomllib.loads(path.read_text("utf-8")) if path.exists() else {}
