"""The nearest and the opposite words in essential meaning: synousionyms and antousionyms."""

import difflib

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike, find_entries
from xling.analyses.ousio import figures
from xling.analyses.ousio.directions import by_distance
from xling.analyses.ousio.inputs import (
    UNITS_WITH_STRUCTURE,
    axes_notes,
    check_top,
    lens,
    word_table,
)
from xling.dictionary.dimensions import PDS
from xling.errors import InputError
from xling.provenance import sign
from xling.report.blocks import Plot, Section, Table
from xling.report.cells import signed
from xling.report.result import Result
from xling.wording import listed


class Neighbours(Result):
    title = "Nearest and opposite words in essential meaning"

    words: pd.DataFrame
    word: str
    dictionary: str

    def summary(self) -> list[str]:
        nearest, opposite = (
            listed(self.words["word"][self.words["relation"] == relation].tolist()[:3]) or "no other word"
            for relation in ("nearest", "opposite")
        )
        place = listed([f"{name} {signed(self.words[name].iloc[0], 3)}" for name in PDS])
        return [
            f"In {self.dictionary}, '{self.word}' is nearest to {nearest}, and opposite to {opposite}.",
            f"It has {place}. These words feel alike or opposite; they need not be synonyms or antonyms.",
            UNITS_WITH_STRUCTURE,
        ]

    def sections(self) -> list[Section]:
        caption = (
            "Places by power, danger and structure: the word in black, its nearest words in blue and its "
            f"opposites in orange. {self.summary()[0]}"
        )
        table = Table("words", self.words, "Distances from the word, or from its mirror image", rows=201)
        plot = Plot("neighbours", lambda: figures.summaries.neighbours(self.words), caption)
        return [Section("Neighbours", [plot, table])]


def neighbours(
    word: str, *, dictionaries: DictionariesLike = None, lang: str | None = None, top: int = 10
) -> Neighbours:
    """List the words nearest to `word` in power, danger and structure, and those nearest to its opposite.

    The opposite is the word's mirror image through the dictionary's mean word. `distance` is Euclidean, from
    the word itself for the nearest ones and from that image for the opposite ones.

    >>> neighbours("Murderers", dictionaries="warriner", top=1).words["relation"].tolist()
    ['itself', 'nearest', 'opposite']
    """
    check_top(top)
    dictionary = lens(dictionaries, lang, word)
    (entry,) = find_entries([word], dictionary)
    if entry < 0:
        close = difflib.get_close_matches(word.lower(), dictionary.words, n=3)
        cure = f"Its closest spellings: {', '.join(close)}." if close else "Try another word or dictionary."
        raise InputError(f"'{word}' is not in {dictionary.name}. {cure}")
    words = word_table(dictionary)[["word", *PDS]]
    points = words[list(PDS)].to_numpy()
    parts = [words.iloc[[entry]].assign(relation="itself", rank=0, distance=0.0)]
    for relation, target in (("nearest", points[entry]), ("opposite", -points[entry])):
        rows, distances = by_distance(points, target)
        kept = np.flatnonzero(rows != entry)[:top]
        ranks = range(1, len(kept) + 1)
        parts.append(words.iloc[rows[kept]].assign(relation=relation, rank=ranks, distance=distances[kept]))
    return Neighbours(
        words=pd.concat(parts, ignore_index=True)[["relation", "rank", "word", "distance", *PDS]],
        word=dictionary.words[entry],
        dictionary=dictionary.name,
        provenance=sign(dictionary=dictionary, top=top),
        notes=axes_notes([dictionary]),
    )
