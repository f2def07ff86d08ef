"""The measured figures of docs/induction.md.

    python -m benchmarks.induction [english] [russian] [italian] [german] [emo2val] [first_run]

It needs nrc-vad and kartaslovsent installed, and under XLING_MIRROR MEmoLon's split, the Italian ANEW, BAWL-R,
ItEM's seeds and DepecheMood. Each row is one call of `xling.induce` with `test=`.
"""

import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

import xling
from benchmarks.mirror import mirrored
from xling.analyses.induce.words import common_words
from xling.dictionary import Dictionary
from xling.dictionary.user_dictionary import load
from xling.languages.normaliser import normalise_all

ENGLISH = {"warriner": ["warriner"], "warriner + nrc-vad": ["warriner", "nrc-vad"]}
DEVELOPMENT_WORDS, REPORTED_WORDS = 4000, 10_000


def english() -> Iterator[pd.DataFrame]:
    warriner = xling.load("warriner")
    train, dev, test = (
        normalise_all(mirrored(f"memolon/{part}.txt")[0].read_text(encoding="utf-8").splitlines())
        for part in ("train", "dev", "test")
    )
    rows = sorted({warriner.positions[word] for word in set(train) - {*dev, *test}})
    training = replace(
        warriner,
        words=[warriner.words[row] for row in rows],
        ratings={dimension: values[rows] for dimension, values in warriner.ratings.items()},
    )
    for label, words in (("MEmoLon dev", dev), ("MEmoLon test", test)):
        yield measured(label, words, train=training, test=warriner)
        yield measured(f"{label}, LaBSE alone", words, train=training, test=warriner, model="LaBSE")


def russian() -> Iterator[pd.DataFrame]:
    rated = np.array(xling.load("kartaslovsent").words)
    random = np.random.default_rng(0)
    # The method was chosen on the first draw, so it is reported on the second.
    development = random.choice(rated, DEVELOPMENT_WORDS, replace=False)
    words = random.choice(np.setdiff1d(rated, development), REPORTED_WORDS, replace=False).tolist()
    common = sorted(set(words) & set(common_words("ru", 20_000).lines))
    for label, train in ENGLISH.items():
        yield measured(f"kartaslovsent from {label}", words, train=train, test="kartaslovsent")
        yield measured(f"its common words from {label}", common, train=train, test="kartaslovsent")


def italian() -> Iterator[pd.DataFrame]:
    yield from from_english_then_own(italian_anew())


def german() -> Iterator[pd.DataFrame]:
    columns = {"word": "WORD_LOWER", "score": "EMO_MEAN", "also": {"arousal": ("AROUSAL_MEAN", 1, 5)}}
    bawl = load(mirrored("BAWL-R.xls")[0], name="bawl-r", lang="de", scale=(-3, 3), **columns)
    yield from from_english_then_own(bawl)


def emo2val() -> Iterator[pd.DataFrame]:
    runs: list[tuple[Any, dict[str, Any]]] = [
        (italian_anew(), {"emotion_seeds": mirrored("ItEM.elicitated.lemmas.txt")[0]}),
        ("anew", {"emotion_scores": mirrored("DepecheMood_normfreq.txt")[0]}),
    ]
    for norms, emotions in runs:
        result = xling.induce(train=norms, test=norms, **emotions)
        regression = result.regression.set_index(["test", "n", "r2"])
        in_points = (8 * regression).assign(squared_error=64 * regression.squared_error).reset_index()
        yield from (result.agreement, result.degrees, in_points, result.logistic)


def first_run() -> Iterator[pd.DataFrame]:
    """The CPU time to score 500 Russian words from warriner, with the models downloaded and nothing cached."""
    code = (
        "import xling; "
        "xling.induce(list(xling.load('labmt-ru').words)[::20][:500], lang='ru', train='warriner')"
    )
    with tempfile.TemporaryDirectory() as home:
        subprocess.run([sys.executable, "-c", code], env=os.environ | {"XLING_HOME": home}, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    yield pd.DataFrame({"cpu_seconds": [used.ru_utime + used.ru_stime]})


def italian_anew() -> Dictionary:
    columns = {"word": "Ita_Word", "score": "M_Val", "also": {"arousal": "M_Aro", "dominance": "M_Dom"}}
    file = mirrored("anew_montefinese.csv")[0]
    return load(file, name="anew-it", lang="it", scale=(1, 9), encoding="mac_roman", **columns)


def from_english_then_own(norms: Dictionary) -> Iterator[pd.DataFrame]:
    for label, train in ENGLISH.items():
        yield measured(f"from {label}", train=train, test=norms)
    yield measured("from both and itself, in 10 folds", train=[norms, "warriner", "nrc-vad"], test=norms)


def measured(label: str, words: list[str] | None = None, **options: Any) -> pd.DataFrame:
    result = xling.induce(words, **options)
    margins = result.validation[["dimension", "margin"]]
    return result.agreement.merge(margins).assign(run=label)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (english, russian, italian, german, emo2val, first_run)}
    for name in sys.argv[1:] or parts:
        for table in parts[name]():
            print(table.round(3).to_string(index=False), end="\n\n", flush=True)
