"""Affect words on the circle of goodness, power, aggression and danger."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from xling.analyses.inputs.dictionaries import DictionariesLike, find_entries
from xling.analyses.ousio import figures
from xling.analyses.ousio.directions import COMPASS, bearing, compass_point
from xling.analyses.ousio.inputs import UNITS_WITH_STRUCTURE, axes_notes, lens, word_table
from xling.dictionary.dimensions import PDS
from xling.errors import InputError
from xling.formats.documents import cite_lines, read_lines
from xling.languages.records import language
from xling.provenance import Citation, sign
from xling.report.blocks import Plot, Section, Table
from xling.report.result import Result
from xling.wording import counted, listed

_AFFECT_WORDS = {
    "en": """afraid alarmed angry annoyed aroused astonished bored calm content delighted depressed distressed
        droopy excited frustrated glad gloomy happy miserable pleased relaxed sad satisfied serene sleepy
        tense tired""",
    "ru": """радость восторг счастье удовольствие гордость надежда удивление волнение страх ужас паника гнев
        ярость отвращение тревога стыд отчаяние горе печаль одиночество скука усталость сонный спокойствие
        нежность облегчение""",
}
_CREDITS = {
    "en": Citation("Russell's affect words", credit="Russell 1980, A circumplex model of affect, JPSP 39(6)"),
    "ru": Citation("Russian affect words", caveat="The default Russian words are a model-written list."),
}
_MOST_DRAWN, _MOST_NAMED = 150, 10


class Circumplex(Result):
    title = "Words on the circumplex"

    words: pd.DataFrame
    dictionary: str
    _background: pd.DataFrame

    def summary(self) -> list[str]:
        found = self.words.dropna(subset="entry")
        sizes = found["direction"].value_counts()
        spread = ", ".join(f"{sizes[name]:,} {name}" for name in COMPASS.values() if name in sizes)
        absent = self.words["word"][self.words["entry"].isna()].tolist()
        return [
            f"{self.dictionary} places {len(found):,} of {counted(len(self.words), 'word')}"
            + (f": {spread}." if spread else ".")
            + (f" It lacks {listed(absent, _MOST_NAMED)}." if absent else ""),
            f"The angle runs anticlockwise from power: danger is at 90° and goodness at 315°. {UNITS_WITH_STRUCTURE}",
        ]

    def sections(self) -> list[Section]:
        caption = (
            "The words over the histogram of the whole dictionary. The dashed circle is their median radius. "
            f"At most {_MOST_DRAWN} are drawn, and a word with no room beside it is left as a dot. "
            + self.summary()[0]
        )
        found = self.words.dropna(subset="entry").drop_duplicates("word")[:_MOST_DRAWN]
        title = f"Affect words in {self.dictionary}"
        plot = Plot(
            "circumplex", lambda: figures.summaries.circumplex(found, self._background, title), caption
        )
        table = Table("words", self.words, "Each word's place and direction.", rows=200)
        return [Section("The circumplex", [plot, table] if len(found) else [table])]


def circumplex(
    words: str | Path | Iterable[str] | None = None,
    *,
    dictionaries: DictionariesLike = None,
    lang: str | None = None,
    encoding: str | None = None,
) -> Circumplex:
    """Place words in the power-danger plane: a list, a file of one word a line, or by default affect words.

    `angle` is in degrees anticlockwise from power, `radius` is its distance from 0, and `direction` is
    the nearest of the eight named ones. A word that the dictionary lacks keeps its row, with missing values.

    >>> circumplex(["killer", "success"], dictionaries="warriner").words["direction"].tolist()
    ['dangerous', 'powerful']
    """
    if words is None:
        dictionary = lens(dictionaries, lang)
        given, citation = _default_words(dictionary.language)
    else:
        given, citation = _given_words(words, encoding)
        dictionary = lens(dictionaries, lang, " ".join(given))
    everything = word_table(dictionary)
    found = everything.reindex(find_entries(given, dictionary)).reset_index(drop=True)
    angles = pd.Series(bearing(found["power"], found["danger"]))
    table = pd.DataFrame(
        {
            "word": given,
            "entry": found["word"],
            "direction": angles.map(compass_point, na_action="ignore"),
            "angle": angles,
            "radius": np.hypot(found["power"], found["danger"]),
            **{name: found[name] for name in PDS},
        }
    )
    return Circumplex(
        words=table,
        dictionary=dictionary.name,
        _background=everything,
        provenance=sign(words=citation, dictionary=dictionary),
        notes=axes_notes([dictionary]),
    )


def _default_words(lang: str) -> tuple[list[str], Citation]:
    if lang not in _AFFECT_WORDS:
        raise InputError(f"xling has no list of {language(lang).name} affect words. Give your own.")
    return _AFFECT_WORDS[lang].split(), _CREDITS[lang]


def _given_words(words: str | Path | Iterable[str], encoding: str | None) -> tuple[list[str], Citation]:
    given = [word for word in read_lines(words, encoding=encoding) if word]
    citation = cite_lines(words, given)
    if not given:
        raise InputError(f"{citation.path or 'The list'} has no words. Give one word a line.")
    return given, citation
