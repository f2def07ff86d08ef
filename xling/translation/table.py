"""The Russian-English table that ships with xling. xling/data/table-ru-en.md gives its format and credits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from xling import folders
from xling.errors import InputError
from xling.languages.adapter import adapter
from xling.languages.arrays import expand
from xling.provenance import Citation, file_checksum
from xling.translation.interface import Translator, positions_in

FORMAT = 2
LANGUAGES = ("ru", "en")
PATH = folders.shipped("table-ru-en.parquet")
ACCEPTED = 0.5
"""The score from which a pair is a translation. Lower ones are hints, for aligning and judging."""
BASES = ("model", "dictionary", "novels", "dictionary and novels")
SCORE_STEPS, PROBABILITY_STEPS = 250, 1000


class TableTranslator(Translator):
    def __init__(self) -> None:
        self.citation = citation()

    def translate(self, words: Sequence[str], source_lang: str, target_lang: str) -> list[str | None]:
        _check_languages(source_lang, target_lang)
        at = positions_in(words, _column(source_lang, "word"))
        return _best(source_lang).take(pa.array(at, mask=at < 0)).to_pylist()

    def round_trip(
        self, words: Sequence[str], start_lang: str, other_lang: str, other_words: Sequence[str] = ()
    ) -> list[tuple[str, str]]:
        """The trip keeps to a part of speech, since English spells a noun and a verb alike.

        >>> TableTranslator().round_trip(["любовь", "любить", "полюбить"], "ru", "en")
        [('любовь', 'love'), ('любить', 'love')]
        """
        _check_languages(start_lang, other_lang)
        starts, others = _column(start_lang, "word"), _column(other_lang, "word")
        (own, there), (owner, back) = _choices(start_lang), _choices(other_lang)
        returns = np.isin(own * len(others) + there, back * len(others) + owner)
        at = positions_in(words, starts)
        _, pair = expand(own[returns], len(starts), at[at >= 0])
        ours, theirs = starts.take(own[returns][pair]), others.take(there[returns][pair])
        return list(zip(ours.to_pylist(), theirs.to_pylist(), strict=True))

    def words(self, lang: str) -> list[str]:
        return [word for word in _column(lang, "word").to_pylist() if " " not in word]

    def renderings(self, words: Sequence[str], source_lang: str, target_lang: str) -> pd.DataFrame:
        rows = renderings(source_lang, target_lang)
        rows = rows.loc[rows["score"] >= ACCEPTED, ["word", "translation", "probability"]]
        word = positions_in(rows["word"], words)
        kept = (word >= 0) & ~rows["translation"].str.contains(" ", regex=False).to_numpy(bool)
        shares = rows["probability"][kept] / rows["probability"][kept].groupby(word[kept]).transform("sum")
        return rows[kept].assign(probability=shares).reset_index(drop=True)

    def bases(self, pairs: Sequence[tuple[str, str]], languages: tuple[str, str]) -> list[str]:
        wanted = pd.DataFrame(pairs, columns=["word", "translation"], dtype=str)
        return wanted.merge(renderings(*languages), how="left")["basis"].tolist()


@cache
def citation() -> Citation:
    return Citation(
        "table",
        file_checksum(PATH),
        "Computed from OpenRussian.org's lists, four novels in Garnett's and the Maudes' translations, NTREX "
        "(Federmann et al. 2022) and two sentence encoders, with model-written corrections, over words from "
        "wordfreq, OpenCorpora and WordNet",
        "CC BY-SA 4.0",
        "The Russian-English word pairs were chosen by a model from a dictionary and translated novels, and "
        "a few in a hundred are wrong.",
        PATH,
    )


def covers(languages: tuple[str, str]) -> bool:
    """Whether these are the table's two languages, in either order."""
    return set(languages) == set(LANGUAGES)


@cache
def renderings(source_lang: str, target_lang: str) -> pd.DataFrame:
    """A row for each `word` and `translation`, each word's likeliest first. Either may be a phrase.

    `probability` is that of the word being rendered so. `score` is the chance that a bilingual accepts the
    pair, the same in both directions. `basis` is what the pair rests on, one of `BASES`.
    """
    _check_languages(source_lang, target_lang)
    positions = _column(source_lang, "renderings")
    weights, scores, bases = (
        _column(source_lang, name).flatten().to_numpy() for name in ("probabilities", "scores", "bases")
    )
    owners = pc.list_parent_indices(positions).to_numpy()
    return pd.DataFrame(
        {
            "word": pd.array(_column(source_lang, "word").take(owners), dtype=str),
            "translation": pd.array(_column(target_lang, "word").take(positions.flatten()), dtype=str),
            "probability": weights / np.bincount(owners, weights)[owners],
            "score": scores / SCORE_STEPS,
            "basis": pd.Categorical.from_codes(bases, BASES),
        }
    )


@cache
def headwords(lang: str) -> pd.DataFrame:
    """A row for each `word`, commonest first.

    `frequency` is its share of running words, `translation` its best single word, and `rendered` the share of
    its uses in the novels that the translator answered with a word. An `inflected` word, such as "saw", is mostly
    a form of another. Only phrases have `lemmas`.
    """
    columns = {name: _column(lang, name) for name in ("word", "frequency", "rendered", "inflected", "lemmas")}
    table = pa.table(columns | {"translation": _best(lang)}).to_pandas()
    return table.astype({"frequency": float, "rendered": float}).set_index("word")


def headwords_of(words: Sequence[str], lang: str) -> list[str | None]:
    """The headword of each normalised word form, or None.

    >>> headwords_of(["книгами", "горе", "иван"], "ru"), headwords_of(["clothes", "saw"], "en")
    (['книга', 'горе', None], ['clothes', 'see'])
    """
    usual = _usual_headwords(lang)
    return [None if position < 0 else usual.words[position] for position in adapter(lang).match(words, usual)]


def find_phrases(lemmas: Sequence[str], lang: str) -> list[tuple[int, int, str]]:
    """The start, stop and headword of each of the table's phrases among a sentence's lemmas.

    >>> find_phrases(["ну", "покойный", "ночь"], "ru")
    [(1, 3, 'покойной ночи')]
    """
    by_opening = _phrases(lang)
    return [
        (start, start + len(parts), phrase)
        for start in range(len(lemmas) - 1)
        for parts, phrase in by_opening.get((lemmas[start], lemmas[start + 1]), ())
        if list(lemmas[start : start + len(parts)]) == parts
    ]


@dataclass(frozen=True, eq=False)
class _WordList:
    words: list[str]
    entries: str = "lemmas"


@cache
def _usual_headwords(lang: str) -> _WordList:
    """Without those, such as "saw", whose spelling is more often a form of another headword."""
    return _WordList(_column(lang, "word").filter(pc.invert(_column(lang, "inflected"))).to_pylist())


@cache
def _phrases(lang: str) -> dict[tuple[str, str], list[tuple[list[str], str]]]:
    by_opening = defaultdict(list)
    for phrase, lemmas in headwords(lang)["lemmas"].dropna().items():
        parts = lemmas.split()
        by_opening[parts[0], parts[1]].append((parts, phrase))
    return dict(by_opening)


def _choices(lang: str) -> tuple[np.ndarray, np.ndarray]:
    """The positions of words and of their translations: each word's best, then those for its other parts of speech."""
    lists = _column(lang, "translations")
    return pc.list_parent_indices(lists).to_numpy(), lists.flatten().to_numpy().astype(np.int64)


@cache
def _best(lang: str) -> pa.Array:
    (other,) = set(LANGUAGES) - {lang}
    firsts = pc.list_slice(_column(lang, "translations"), 0, 1, return_fixed_size_list=True).flatten()
    return _column(other, "word").take(firsts)


def _check_languages(source_lang: str, target_lang: str) -> None:
    if not covers((source_lang, target_lang)):
        raise InputError(f"The table is for Russian and English, not for {source_lang} and {target_lang}.")


@cache
def _column(lang: str, name: str) -> pa.Array:
    file = pq.ParquetFile(PATH)
    if (found := int(file.schema_arrow.metadata[b"format"])) != FORMAT:
        raise InputError(f"{PATH} has format {found}, and this release of xling reads format {FORMAT}.")
    return file.read_row_group(LANGUAGES.index(lang), [name], use_threads=False)[name].combine_chunks()
