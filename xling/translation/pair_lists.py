"""A list of pairs as a translator: a published one, or any two-column file of the user's."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd
import regex

from xling.errors import InputError
from xling.languages.normaliser import normalise_all
from xling.languages.records import language_names
from xling.provenance import Citation
from xling.translation.interface import Translator, is_among
from xling.translation.word_columns import read_word_columns

_SCRIPTS = {"ar": "Arabic", "en": "Latin", "ko": "Hangul", "ru": "Cyrillic", "zh": "Han"}
_ROWS_TO_JUDGE_BY = 300
_CLEAR_MAJORITY = 4

_Belongs = Callable[[str, str], bool]
"""Whether a word looks to be in a language."""


class PairList(Translator):
    """A word's translation is the one in its first row.

    On a round trip every listed translation is sent back, so of several words that share one, only the
    first is stable. A list whose pairs are known to be `stable` keeps them all.

    >>> rows = [("добрый", "kind"), ("любезный", "kind"), ("добрый", "good")]
    >>> PairList(Citation("mine"), rows, ("ru", "en")).round_trip(["добрый", "любезный"], "ru", "en")
    [('добрый', 'kind'), ('добрый', 'good')]
    """

    def __init__(
        self,
        citation: Citation,
        rows: Sequence[Sequence[str]],
        languages: Sequence[str],
        stable: bool = False,
    ) -> None:
        self.citation = citation
        self._is_stable = stable
        self._columns = {
            lang: normalise_all([row[side] for row in rows]) for side, lang in enumerate(languages)
        }

    def translate(self, words: Sequence[str], source_lang: str, target_lang: str) -> list[str | None]:
        return list(map(self._first_rows(source_lang, target_lang).get, words))

    def words(self, lang: str) -> list[str]:
        return list(dict.fromkeys(self._columns.get(lang, ())))

    def renderings(self, words: Sequence[str], source_lang: str, target_lang: str) -> pd.DataFrame:
        rows = pd.DataFrame(self._rows(source_lang, target_lang), columns=["word", "translation"], dtype=str)
        rows = rows[is_among(rows["word"], words)].drop_duplicates(ignore_index=True)
        return rows.assign(probability=1 / rows.groupby("word")["word"].transform("size"))

    def bases(self, pairs: Sequence[tuple[str, str]], languages: tuple[str, str]) -> list[str]:
        return ["list"] * len(pairs)

    def round_trip(
        self, words: Sequence[str], start_lang: str, other_lang: str, other_words: Sequence[str] = ()
    ) -> list[tuple[str, str]]:
        order = {word: position for position, word in enumerate(words)}
        if self._is_stable:
            back = list(dict.fromkeys(self._rows(other_lang, start_lang)))
        else:
            back = list(self._first_rows(other_lang, start_lang).items())
        pairs = [(word, other) for other, word in back if word in order]
        return sorted(pairs, key=lambda pair: order[pair[0]])

    def _first_rows(self, source_lang: str, target_lang: str) -> dict[str, str]:
        first: dict[str, str] = {}
        for word, translation in self._rows(source_lang, target_lang):
            first.setdefault(word, translation)
        return first

    def _rows(self, source_lang: str, target_lang: str) -> list[tuple[str, str]]:
        if {source_lang, target_lang} != set(self._columns):
            raise InputError(
                f"{self.citation.name} has no pairs of {language_names((source_lang, target_lang))}."
            )
        return list(zip(self._columns[source_lang], self._columns[target_lang], strict=True))


def read_pair_list(
    table: str | Path | pd.DataFrame, languages: tuple[str, str], encoding: str | None = None
) -> PairList:
    """Pairs from a file or a table, with its columns in either order, and a header or none."""
    columns = read_word_columns(table, languages, encoding)
    name, words = columns.citation.name, columns.words
    rows = words[(words != "").all(axis="columns")].to_numpy().tolist()
    if words.shape[1] < 2 or not rows:
        raise InputError(f"{name} holds no pairs. It needs two columns: a word and its translation.")
    if columns.languages and set(columns.languages) != set(languages):
        raise InputError(
            f"The header of {name} names {language_names(columns.languages)}, not {language_names(languages)}."
        )
    by_script = _order(rows, languages, _in_script)
    if columns.languages and by_script and by_script != columns.languages:
        raise InputError(
            f"The header of {name} has {language_names(languages)} the wrong way round. Swap the two."
        )
    order = columns.languages or by_script or _order(rows, languages, _in_lexicon)
    if not order:
        raise InputError(
            f"Cannot tell which column of {name} is which of {language_names(languages)}. Keep each language in one "
            f"column, and head them {' and '.join(languages)}. If the letters look wrong, give --encoding."
        )
    # A header in words of the user's own shows by being in one script.
    if (
        by_script
        and not columns.languages
        and rows[0][0] != rows[0][1]
        and not _vote(rows[0], order, _in_script)
    ):
        del rows[0]
    # Pairs that `xling pairs` saved have made the trip already.
    return PairList(columns.citation, rows, order, stable="basis" in columns.headings)


def _order(rows: list[list[str]], languages: Sequence[str], belongs: _Belongs) -> tuple[str, str] | None:
    """The languages in the order of the columns, if most rows show it and few show the opposite."""
    first, second = languages
    votes = [_vote(row, languages, belongs) for row in rows[:: len(rows) // _ROWS_TO_JUDGE_BY + 1]]
    as_given, swapped = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
    if max(as_given, swapped) < max(len(votes) / 2, _CLEAR_MAJORITY * min(as_given, swapped)):
        return None
    return (first, second) if as_given > swapped else (second, first)


def _vote(row: Sequence[str], languages: Sequence[str], belongs: _Belongs) -> int:
    """Above zero when the row's words look to be in these languages, and below when they look swapped."""
    (left, right), (first, second) = row, languages
    return belongs(left, first) + belongs(right, second) - belongs(left, second) - belongs(right, first)


def _in_script(word: str, lang: str) -> bool:
    script = _SCRIPTS.get(lang)
    return bool(script and regex.search(rf"\p{{{script}}}", word))


def _in_lexicon(word: str, lang: str) -> bool:
    import simplemma

    try:
        return simplemma.is_known(word, lang)
    except ValueError:  # simplemma has no list for this language.
        return False
