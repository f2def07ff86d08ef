"""A list of pairs as a translator: a published one, or any two-column file of the user's."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import regex

from xling.errors import InputError
from xling.languages.normaliser import normalise_all
from xling.languages.records import language
from xling.provenance import Source
from xling.translation.interface import Translator
from xling.translation.word_columns import read_word_columns

_SCRIPTS = {"ar": "Arabic", "en": "Latin", "ko": "Hangul", "ru": "Cyrillic", "zh": "Han"}
_ROWS_TO_JUDGE_BY = 300
_CLEAR_MAJORITY = 4


class PairList(Translator):
    """A word's translation is the one in its first row.

    On a round trip every listed translation is sent back, so of several words that share one, only the
    first is stable.

    >>> rows = [("добрый", "kind"), ("любезный", "kind"), ("добрый", "good")]
    >>> PairList(Source("mine"), rows, ("ru", "en")).round_trip(["добрый", "любезный"], "ru", "en")
    [('добрый', 'kind'), ('добрый', 'good')]
    """

    def __init__(self, source: Source, rows: Sequence[Sequence[str]], languages: Sequence[str]) -> None:
        self.source = source
        self._columns = {
            lang: normalise_all([row[side] for row in rows]) for side, lang in enumerate(languages)
        }

    def translate(self, words: Sequence[str], source_lang: str, target_lang: str) -> list[str | None]:
        return list(map(self._first_rows(source_lang, target_lang).get, words))

    def words(self, lang: str) -> list[str]:
        return list(dict.fromkeys(self._columns.get(lang, ())))

    def round_trip(
        self, words: Sequence[str], start_lang: str, other_lang: str, other_words: Sequence[str] = ()
    ) -> list[tuple[str, str]]:
        order = {word: position for position, word in enumerate(words)}
        back = self._first_rows(other_lang, start_lang)
        pairs = [(word, other) for other, word in back.items() if word in order]
        return sorted(pairs, key=lambda pair: order[pair[0]])

    def _first_rows(self, source_lang: str, target_lang: str) -> dict[str, str]:
        if {source_lang, target_lang} != set(self._columns):
            raise InputError(f"{self.source.name} has no pairs of {_both((source_lang, target_lang))}.")
        first: dict[str, str] = {}
        for word, translation in zip(self._columns[source_lang], self._columns[target_lang], strict=True):
            first.setdefault(word, translation)
        return first


def read_pair_list(
    table: str | Path | pd.DataFrame, languages: tuple[str, str], encoding: str | None = None
) -> PairList:
    """Pairs from a file or a table, with its columns in either order, and a header or none."""
    columns = read_word_columns(table, languages, encoding)
    name, words = columns.source.name, columns.words
    rows = words[(words != "").all(axis="columns")].to_numpy().tolist()
    if words.shape[1] < 2 or not rows:
        raise InputError(f"{name} holds no pairs. It needs two columns: a word and its translation.")
    if columns.languages and set(columns.languages) != set(languages):
        raise InputError(f"The header of {name} names {_both(columns.languages)}, not {_both(languages)}.")
    return PairList(columns.source, rows, columns.languages or _order(name, rows, languages))


def _order(name: str, rows: list[list[str]], languages: tuple[str, str]) -> tuple[str, str]:
    """Which column is in which language: by the script where that tells, or else by the words."""
    first, second = languages
    sample = rows[:: len(rows) // _ROWS_TO_JUDGE_BY + 1]
    for belongs in (_in_script, _in_lexicon):
        # A row votes when its left word looks more like one language and its right word more like the other.
        votes = [
            belongs(left, first) - belongs(left, second) + belongs(right, second) - belongs(right, first)
            for left, right in sample
        ]
        as_given, swapped = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
        if as_given + swapped < len(sample) / 2:
            continue
        if as_given >= _CLEAR_MAJORITY * swapped:
            return first, second
        if swapped >= _CLEAR_MAJORITY * as_given:
            return second, first
    raise InputError(
        f"Cannot tell which column of {name} is {language(first).name} and which is "
        f"{language(second).name}. Keep each language in one column, and head them {first} and {second}. "
        "If the letters look wrong, give --encoding."
    )


def _in_script(word: str, lang: str) -> bool:
    script = _SCRIPTS.get(lang)
    return bool(script and regex.search(rf"\p{{{script}}}", word))


def _in_lexicon(word: str, lang: str) -> bool:
    import simplemma

    try:
        return simplemma.is_known(word, lang)
    except ValueError:  # simplemma has no list for this language.
        return False


def _both(languages: Sequence[str]) -> str:
    return " and ".join(language(code).name for code in languages)
