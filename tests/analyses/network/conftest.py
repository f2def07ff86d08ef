from itertools import combinations

import pandas as pd
import pytest


@pytest.fixture
def groups():
    return [["anger", "disgust", "fear", "hatred"], ["grief", "love", "pity"], ["hope", "joy", "love"]]


@pytest.fixture
def ratings(groups):
    """Made-up means from 0 to 5: at least 3.5 within a group, and at most 1.4 between groups."""
    pairs = combinations(sorted({word for group in groups for word in group}), 2)
    rows = [
        (
            first,
            second,
            (3.5 if any({first, second} <= set(group) for group in groups) else 0.5) + number % 10 / 10,
        )
        for number, (first, second) in enumerate(pairs)
    ]
    return pd.DataFrame(rows, columns=["first", "second", "similarity"])


@pytest.fixture
def russian():
    english = ["anger", "disgust", "fear", "hatred", "grief", "love", "pity", "hope", "joy"]
    return dict(
        zip(
            english,
            ["гнев", "отвращение", "страх", "ненависть", "горе", "любовь", "жалость", "надежда", "радость"],
            strict=True,
        )
    )
