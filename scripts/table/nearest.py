"""The last step of the table: a word that was left with no translation gets its model-written nearest one."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import wordfreq

from xling.translation import table

NEAREST = Path(__file__).with_name("nearest.tsv")
_SCORE = round(0.7 * table.SCORE_STEPS)
_POSITIONS = ("translations", "renderings")
_BY_RENDERING = ("renderings", "probabilities", "scores", "bases")

Headwords = dict[str, dict]
"""Each headword's row, with words in place of positions."""


def with_nearest(rows: dict[str, pa.Table]) -> dict[str, pa.Table]:
    """The nearest word explains a Russian one, but is too loose to return to it, so no stable pair changes."""
    ru, en = _spelt(rows["ru"], rows["en"]), _spelt(rows["en"], rows["ru"])
    for russian, written in pd.read_csv(NEAREST, sep="\t", comment="#", keep_default_na=False).to_numpy():
        own = _row(ru, russian, "ru")
        if not own["translations"]:
            own["translations"] = written.split()[:1]
            for english in reversed(written.split()):
                _accept(own, english, first=True)
                _accept(_row(en, english, "en"), russian, first=False)
    ru, en = (dict(sorted(side.items(), key=lambda item: -item[1]["frequency"])) for side in (ru, en))
    return {"ru": _numbered(ru, en, rows["ru"].schema), "en": _numbered(en, ru, rows["en"].schema)}


def _row(headwords: Headwords, word: str, lang: str) -> dict:
    if word not in headwords:
        new = {"word": word, "frequency": wordfreq.word_frequency(word, lang), "inflected": False}
        headwords[word] = new | {name: [] for name in (*_POSITIONS, *_BY_RENDERING)}
    return headwords[word]


def _accept(row: dict, rendering: str, first: bool) -> None:
    """It becomes the word's likeliest rendering, or else its least likely one."""
    found = list(zip(*(row[name] for name in _BY_RENDERING), strict=True))
    basis = next((basis for word, *_, basis in found if word == rendering), table.BASES.index("model"))
    others = [item for item in found if item[0] != rendering]
    if first:
        others = [(word, (probability + 1) // 2, *rest) for word, probability, *rest in others]
    probability = table.PROBABILITY_STEPS - sum(item[1] for item in others) if first else 1
    others.insert(0 if first else len(others), (rendering, probability, _SCORE, basis))
    row.update(zip(_BY_RENDERING, map(list, zip(*others, strict=True)), strict=True))


def _spelt(own: pa.Table, other: pa.Table) -> Headwords:
    words = other["word"].to_pylist()
    return {
        row["word"]: row | {name: [words[position] for position in row[name]] for name in _POSITIONS}
        for row in own.to_pylist()
    }


def _numbered(own: Headwords, other: Headwords, schema: pa.Schema) -> pa.Table:
    positions = {word: position for position, word in enumerate(other)}
    rows = [
        row | {name: [positions[word] for word in row[name]] for name in _POSITIONS} for row in own.values()
    ]
    return pa.Table.from_pylist(rows, schema)
