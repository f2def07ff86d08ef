"""The translation-stable pairs of two languages, to read, correct and use again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd

from xling.analyses.inputs.dictionaries import (
    DictionariesLike,
    check_languages,
    dictionaries_for,
    named_dictionaries,
)
from xling.analyses.inputs.sides import chosen_languages, starting_language
from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.records import language
from xling.provenance import sign
from xling.report.blocks import Section, Table
from xling.report.result import Result
from xling.translation.interface import Translator
from xling.translation.stable import ExclusionsLike, read_exclusions, stable_pairs
from xling.translation.translators import TranslatorLike, load_translator
from xling.wording import listed

_SCORE = "score_"
_BASES = {
    "dictionary and novels": "both a dictionary and translated novels",
    "dictionary": "the dictionary alone",
    "novels": "the novels alone",
    "model": "a model alone",
    "list": "the list",
}


class Pairs(Result):
    title = "Translation-stable pairs"
    printed_rows = 20

    pairs: pd.DataFrame
    """A column of words for each language, headed by its code, the scores of any named dictionaries,
    and the `basis` that the pair rests on."""
    n: int
    translator: str
    start: str
    other: str
    tried: int
    """How many words of the starting language were sent on the round trip."""
    excluded: int

    def summary(self) -> list[str]:
        start, other = language(self.start).name, language(self.other).name
        dropped = f", after {self.excluded:,} were excluded" if self.excluded else ""
        rated = " with scores" if self.pairs.shape[1] > 3 else ""
        counts = self.pairs["basis"].value_counts()
        bases = [f"{_BASES[basis]} ({count:,})" for basis, count in counts.items()]
        return [
            f"The round trip from {start} to {other} and back (translator: {self.translator}) gives {self.n:,} stable "
            f"{'pair' if self.n == 1 else 'pairs'}{rated} from {self.tried:,} {start} words{dropped}.",
            *([f"They rest on {listed(bases)}."] if len(bases) > 1 else []),
        ]

    def sections(self) -> list[Section]:
        advice = (
            "Save these pairs as CSV to correct them. xling accepts the corrected file as a translator, and a "
            "file of the wrong rows as a list to exclude."
        )
        caption = (
            "Each word comes back unchanged from its translation. A word may stand in a pair for each of its "
            "parts of speech."
        )
        headings = {
            column: f"score in {column.removeprefix(_SCORE).replace('_', '-')}"
            for column in self.pairs.filter(regex=f"^{_SCORE}")
        }
        caption += " Scores run from 0 to 1." if headings else ""
        return [Section("Pairs", [advice, Table("pairs", self.pairs, caption, rows=50, headings=headings)])]


def pairs(
    dictionaries: DictionariesLike = None,
    *,
    languages: Sequence[str] | None = None,
    translator: TranslatorLike = None,
    start: str | None = None,
    exclude: ExclusionsLike = None,
    model: str | Path | None = None,
    install: bool = False,
    encoding: str | None = None,
) -> Pairs:
    """The pairs of words that survive a round trip through a translator.

    A stable pair is not always a right one: both words may have other senses, and a model may err the same
    way in both directions. Name dictionaries to keep only the words that they rate and to see their scores
    side by side, since a wide gap often marks a mismatch. `install` lets Argos download its packages.

    >>> "happiness" in pairs().pairs.query("ru == 'счастье'").en.tolist()
    True
    """
    named = named_dictionaries(dictionaries)
    codes = chosen_languages(languages, named)
    if len(codes) != 2:
        raise InputError(f"Pairs join two languages, not {', '.join(codes)}. Choose two with --languages.")
    check_languages(named, codes)
    start = starting_language(codes, start)
    (other,) = set(codes) - {start}
    exclusions = read_exclusions(exclude, encoding=encoding)
    translating = load_translator(translator, codes, model, install, encoding=encoding)

    words, other_words = _words(start, named, translating), []
    with suppress(InputError):  # The other language needs no dictionary.
        other_words = _words(other, named, translating)
    found = _with_scores(stable_pairs(translating, words, start, other, other_words=other_words), named)
    kept = exclusions.applied_to(found, start, other) if exclusions else found
    kept["basis"] = translating.bases(list(zip(kept[start], kept[other], strict=True)), (start, other))
    matched_nothing = exclusions and len(kept) == len(found)
    return Pairs(
        notes=("Nothing in the list of exclusions matches any of these pairs.",) if matched_nothing else (),
        provenance=sign(
            languages=codes, dictionaries=named, translator=translating, start=start, exclude=exclusions
        ),
        pairs=kept,
        n=len(kept),
        translator=translating.citation.name,
        start=start,
        other=other,
        tried=len(words),
        excluded=len(found) - len(kept),
    )


def _words(lang: str, named: Sequence[Dictionary], translator: Translator) -> list[str]:
    """The words of the named dictionaries, or else of the translator, or else of the default dictionaries."""
    own = [dictionary for dictionary in named if dictionary.language == lang]
    if not own and (known := translator.words(lang)):
        return known
    return sorted({word for dictionary in own or dictionaries_for(lang) for word in dictionary.words})


def _with_scores(found: pd.DataFrame, named: Sequence[Dictionary]) -> pd.DataFrame:
    """Add each dictionary's scores, and keep the pairs that are rated in every language that has one."""
    columns: dict[str, list[str]] = {}
    for dictionary in named:
        column = re.sub(r"\W", "_", f"{_SCORE}{dictionary.name}")
        found[column] = dictionary.values_of(found[dictionary.language].tolist())
        columns.setdefault(dictionary.language, []).append(column)
    for own in columns.values():
        found = found.dropna(subset=own, how="all")
    return found.reset_index(drop=True)
