"""Model-written corrections to the fitted pairs: a word's usual translations, and those that are wrong."""

from dataclasses import replace
from pathlib import Path

import pandas as pd
import wordfreq

from scripts.table.headwords import CLASSES, Lexicon
from xling.translation.table import LANGUAGES

CORRECTIONS = Path(__file__).with_name("corrections.tsv")
_WRITTEN_SCORE, _WRONG_SCORE = 0.9, 0.1
_LEAD = 0.5
"""How far a word's first written translation is put ahead of its likeliest other one."""
_LEAST_WEIGHT, _WRONG_WEIGHT = 0.05, 0.05


def read_corrections() -> pd.DataFrame:
    """A row for each pair of words `ru` and `en`: the `lang` it was written for, and its `place` there.

    The place is 1 for the usual translation, 2 for the next, and 0 for a wrong one.
    """
    rows = []
    lines = pd.read_csv(CORRECTIONS, sep="\t", comment="#", keep_default_na=False)
    for lang, word, usual, wrong in lines.itertuples(index=False):
        (other,) = set(LANGUAGES) - {lang}
        places = [*enumerate(usual.split(), start=1), *((0, translation) for translation in wrong.split())]
        rows += [{lang: word, other: found, "lang": lang, "place": place} for place, found in places]
    return pd.DataFrame(rows)


def with_written_words(english: Lexicon, corrections: pd.DataFrame) -> Lexicon:
    """The lexicon with the written words that it took for names or foreign words, such as "eel" and "pub"."""
    new = pd.Index(corrections["en"].unique()).difference(english.words.index)
    frequency = [wordfreq.word_frequency(word, "en") for word in new]
    added = pd.DataFrame(dict.fromkeys(CLASSES, 0.0) | {"frequency": frequency, "inflected": False}, new)
    return replace(english, words=pd.concat([english.words, added]))


def corrected(pairs: pd.DataFrame, evidence: pd.DataFrame, corrections: pd.DataFrame) -> pd.DataFrame:
    """The pairs with the written ones accepted and put first, each for the word that it was written for.

    What the dictionary and the novels say of a pair is kept, so one that neither attests rests on a model.
    """
    written, wrong = (
        corrections[chosen].set_index(["ru", "en"])
        for chosen in (corrections["place"] > 0, corrections["place"] == 0)
    )
    pairs = pairs.set_index(["ru", "en"])
    added = evidence.reindex(written.index.difference(pairs.index), fill_value=0)
    added = added[["links"]].assign(listed=added["listed"] + added["listed_part"])
    pairs = pd.concat([pairs[["score", "from_ru", "from_en", "listed", "links"]], added]).fillna(0)
    is_written = pairs.index.isin(written.index)
    is_wrong = pairs.index.isin(wrong.index) & ~is_written
    pairs.loc[is_written, "score"] = pairs["score"].clip(lower=_WRITTEN_SCORE)
    pairs.loc[is_wrong, "score"] = pairs["score"].clip(upper=_WRONG_SCORE)
    for lang in LANGUAGES:
        weight = pairs[f"from_{lang}"].astype(float)
        weight = weight.mask(is_wrong, weight * _WRONG_WEIGHT)
        weight = weight.mask(is_written, weight.clip(lower=_LEAST_WEIGHT))
        place = written.loc[written["lang"] == lang, "place"].reindex(pairs.index)
        ahead = weight.groupby(level=lang).transform("max") * (1 + _LEAD / place)
        pairs[f"from_{lang}"] = ahead.fillna(weight)
        pairs[f"written_for_{lang}"] = place.notna()
    return pairs.reset_index()
