"""Finding the words in a user's list of pairs: under its title and header, and beside any other columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from xling.errors import InputError
from xling.formats.tables.cells import cited_cells
from xling.formats.tables.columns import Columns
from xling.formats.tables.headings import LANGUAGE_CODES, NOT_A_SCORE, SCORE, parts, says
from xling.formats.tables.numerals import is_numeric
from xling.formats.tables.table import under_headings
from xling.languages.normaliser import normalise_all
from xling.languages.records import language
from xling.provenance import Citation

# Fewer than a dictionary's headings, since any word may be the first of a list.
_WORD_HEADING = (
    r"(word|lemma|term|source|target|original|translation|слов[оа]|лемма|оригинал|перевод)s?[ _]?\d?"
)
_REMARK_HEADING = r"(comment|note|reason|remark|pos|комментарий|примечание|причина)s?"


@dataclass(frozen=True)
class WordColumns:
    citation: Citation
    words: pd.DataFrame
    """At most two columns of normalised words, indexed by row. An empty cell is an empty string."""
    languages: tuple[str, ...]
    """The language of each column, or nothing when no header names them."""
    headings: tuple[str, ...]
    """Those of all the table's columns."""


def read_word_columns(
    table: str | Path | pd.DataFrame, languages: Sequence[str] = (), encoding: str | None = None
) -> WordColumns:
    """The columns that are headed by languages, or else the only one or two that hold words."""
    cells, citation = cited_cells(table, "DataFrame", encoding)
    normalised = pd.DataFrame({place: normalise_all(cells[place].tolist()) for place in cells}, cells.index)
    # Any word may be the first of a list, so a header is never guessed from the cells below it.
    rows = under_headings(
        normalised,
        citation.name,
        lambda row: bool(_language_columns(row, languages)) or _is_header(row),
        False,
    )
    if len(rows) and _is_header(rows.iloc[0].tolist()):
        rows = rows.iloc[1:]
    texts = Columns(rows, citation.name).texts if len(rows) else rows.columns.tolist()
    texts = [heading for heading in texts if not re.fullmatch(_REMARK_HEADING, heading)]
    named = _language_columns(rows.columns.tolist(), languages)
    words = rows[list(named.values()) or texts].astype(str)
    if words.shape[1] > 2:
        raise InputError(
            f"{citation.name} has {words.shape[1]} columns of words. Keep two, or head the two that hold the "
            f"pairs with their languages' codes, such as {' and '.join(languages or ('ru', 'en'))}."
        )
    return WordColumns(citation, words, tuple(named), tuple(rows.columns))


def _language_columns(row: Sequence[str], wanted: Sequence[str]) -> dict[str, str]:
    """The heading of each language, if the row names two or more, as in `ru`, `Russian word` or `word_en`."""
    headings = [cell for cell in row if cell and not is_numeric([cell])]
    known = LANGUAGE_CODES | {language(code).name.lower(): code for code in wanted}
    columns: dict[str, str] = {}
    # The shortest heading is the likeliest: `en` rather than `en_gloss`.
    for heading in sorted(headings, key=len):
        # Beside other columns a header is a must, so there any two letters are a code.
        is_code = heading in wanted or (
            len(headings) > 2 and re.fullmatch("[a-z]{2}", heading) and heading != "id"
        )
        if code := heading if is_code else next(filter(None, map(known.get, parts(heading))), None):
            columns.setdefault(code, heading)
    if wanted and set(wanted) <= set(columns):
        return {code: columns[code] for code in wanted}
    # "it, es" names two languages, but in a list of English and German words it is a pair.
    is_pair = len(headings) == 2 and bool(wanted) and not set(wanted) & set(columns)
    return columns if len(columns) >= 2 and not is_pair else {}


def _is_header(row: Sequence[str]) -> bool:
    """Whether it has usual headings of words. In two scripts, as in `слово, word`, they are a pair."""
    of_words = [cell for cell in row if re.fullmatch(_WORD_HEADING, cell) or cell in ("ru", "en")]
    others = [
        cell for cell in row if cell and cell not in of_words and not re.fullmatch(_REMARK_HEADING, cell)
    ]
    return len(set(map(str.isascii, of_words))) == 1 and all(
        says(cell, SCORE | NOT_A_SCORE) for cell in others
    )
