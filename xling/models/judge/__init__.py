"""The judge: a model that reads a passage with its translation, and labels each word of both."""

from xling.models.judge.base import LANGUAGES
from xling.models.judge.judge import Judge
from xling.models.judge.words import LABELS, JudgedWords

__all__ = ["LABELS", "LANGUAGES", "Judge", "JudgedWords"]
