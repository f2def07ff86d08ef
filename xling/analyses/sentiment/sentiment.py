"""One score for each short text."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from xling.analyses.inputs.dictionaries import DictionariesLike, named_dictionaries
from xling.analyses.sentiment.agreement import agreement, ratings_of
from xling.analyses.sentiment.inputs import GivenTexts, TextRows
from xling.analyses.sentiment.lexicon import Lexicon, chosen_dictionaries, lexicons, own_citations
from xling.analyses.sentiment.reading import read_texts
from xling.analyses.sentiment.result import Sentiments, group_means
from xling.analyses.sentiment.weights import fitted_weights
from xling.counting import blocks
from xling.counting.groups import Groups, periods_of
from xling.counting.rows import without_markup
from xling.errors import InputError
from xling.languages.arrays import Strings, holding, matching, strings, take, to_arrow
from xling.languages.detection import DETECTED, NO_WORDS, check_rows, row_languages
from xling.languages.records import language
from xling.languages.sparse_counts import Bags
from xling.languages.tokeniser import tokenised
from xling.languages.workers import default_workers, on_threads
from xling.progress import progress
from xling.provenance import Citation, checksum_of, sign
from xling.report.cells import apart_from
from xling.report.spool import Spool

_BYTES_AT_ONCE = 3 * 2**20
_ROWS_CHECKED = 2_000
_CYRILLIC_FIRST_BYTES = b"\xd0\xd1"
_LATIN_NAME = r"\s[a-z]?[A-Z][a-z]\w*"
"""The name of a product can outnumber the words of a Russian review."""


def sentiment(
    texts: Any,
    *,
    column: str | None = None,
    lang: str | None = None,
    dictionaries: DictionariesLike = None,
    by: str | None = None,
    per: str | None = None,
    against: str | None = None,
    each: str | None = None,
    encoding: str | None = None,
) -> Sentiments:
    """A score for each text, from 0 (negative) through 0.5 to 1, that allows for negation, degree, *but* and emoji.

    `texts` is a string, a list or Series of strings, or a table (a file or a DataFrame) with its `column` of texts.
    `each` says whether a text is a "line" of a text file, as it is for one file, or a whole "file", as for several.
    `by` names a column of groups or of dates, which are taken `per` day, week, month or year. `against` names a column
    of people's ratings or labels. All installed dictionaries are pooled, unless `dictionaries` names some.

    In `texts`, each row has the input's columns, its `sentiment`, and the words that raised and lowered it. The score
    is missing for a text in which no word is known.

    >>> sentiment(["Not good", "Очень хорошо))"]).texts.negative_words.tolist()
    ['not good', '']
    """
    if per and not by:
        raise InputError("--per needs --by to name a column of dates.")
    named = named_dictionaries(dictionaries)
    code = language(lang).code if lang else _only_language({item.language for item in named})
    used = chosen_dictionaries(code, named)
    source = GivenTexts(texts, column, [*filter(None, [by, against])], each, encoding)
    table, groups, checksum = Spool(), Groups(), ""
    scores, group, ratings = [], [], []
    score_rows = partial(_scored, lang=code, lexicons=lexicons(used, named))
    with progress("Scoring", unit=" texts") as bar:
        for rows, found, own_checksum in on_threads(score_rows, _checked(source, code), default_workers()):
            headings = apart_from(found, list(rows.columns))
            table.add(dict(zip(headings, rows.columns.values(), strict=True)) | found)
            checksum = checksum_of([checksum, own_checksum])
            scores.append(found["sentiment"].to_numpy())
            group += [groups.of(rows.asked[0])] if by else []
            ratings += [ratings_of(rows.asked[-1], rows.name, rows.rows)] if against else []
            bar.update(len(rows.texts))
    if not len(table):
        raise InputError("The input has no rows, so there is no text to score.")
    all_scores, periods = np.concatenate(scores), periods_of(groups.names, per) if by else None
    all_ratings = np.concatenate(ratings) if against else None
    options = {"column": source.column, "lang": code, "by": by, "per": per, "against": against}
    provenance = sign(
        texts=[replace(item, checksum=checksum) for item in source.citations or [Citation("texts")]],
        dictionaries=[item for own in used.values() for item in own],
        lists=own_citations(),
        **{option: value for option, value in options.items() if value},
    )
    notes = list(source.notes)
    if code and code not in DETECTED:
        notes.append(
            f"Negation, degree words and slang are read only in Russian and English, not in {language(code).name}."
        )
    return Sentiments(
        groups=group_means(all_scores, np.concatenate(group), periods or groups.names, bool(periods))
        if by
        else None,
        agreement=None if all_ratings is None else agreement(all_scores, all_ratings),
        _table=table,
        _scores=all_scores,
        _ratings=all_ratings,
        _is_series=bool(periods),
        _frame=(texts.to_frame("text") if texts.ndim == 1 else texts) if hasattr(texts, "iloc") else None,
        provenance=provenance,
        notes=tuple(notes),
    )


def _only_language(languages: set[str]) -> str | None:
    """A dictionary tells a language that is not detected."""
    return next(iter(languages)) if len(languages) == 1 and languages.isdisjoint(DETECTED) else None


def _checked(source: Iterable[TextRows], lang: str | None) -> Iterator[TextRows]:
    """The rows in small parts, once the first are seen to be in a language that can be read."""
    for number, rows in enumerate(source):
        if number == 0:
            words = _words(without_markup(rows.texts[:_ROWS_CHECKED]), rows.name, lang)
            check_rows(words, row_languages(words, lang), rows.name, lang)
        step = -(-len(rows.texts) // (1 + rows.texts.nbytes // _BYTES_AT_ONCE))
        for start in range(0, len(rows.texts), step or 1):
            part = slice(start, start + step)
            columns = {name: column[part] for name, column in rows.columns.items()}
            asked = [column[part] for column in rows.asked]
            yield TextRows(pa.concat_arrays([rows.texts[part]]), columns, asked, rows.name, rows.rows[part])


def _words(texts: Strings, name: str, lang: str | None) -> Bags:
    with blocks.naming(name):
        return tokenised(blocks.count_each(texts), lang)


def _languages(texts: Strings, name: str) -> np.ndarray:
    """Only the texts with letters of both scripts need their words counted."""
    has_cyrillic = matching(texts, "[а-яА-Я]", holding(texts, _CYRILLIC_FIRST_BYTES))
    has_latin = matching(texts, "[a-zA-Z]")
    languages = np.where(has_cyrillic | (~has_latin & has_cyrillic.any()), "ru", "en")
    if len(mixed := np.flatnonzero(has_cyrillic & has_latin)):
        unnamed = pc.replace_substring_regex(take(texts, mixed), _LATIN_NAME, "")
        found = row_languages(_words(unnamed, name, None), None)
        languages[mixed] = np.where(found == NO_WORDS, "ru", found)
    return languages


def _scored(
    rows: TextRows, lang: str | None, lexicons: Mapping[str, Lexicon]
) -> tuple[TextRows, dict[str, pa.Array], str]:
    """The rows, the columns that are found for them, and a checksum of their texts."""
    texts, weights = without_markup(rows.texts), fitted_weights()
    languages = np.full(len(texts), lang) if lang else _languages(texts, rows.name)
    parts, order = [], []
    for code, lexicon in lexicons.items():
        if len(chosen := np.flatnonzero(languages == code)):
            with blocks.naming(rows.name):
                read = read_texts(take(texts, chosen), code, lexicon)
            of_cues, of_negations = read.contributions(lexicon.charges, weights)
            found = {
                "sentiment": to_arrow(read.scores(of_cues, of_negations, weights).round(4)),
                "language": take(strings([code]), np.zeros(len(chosen), np.int8)),
                "positive_words": read.words(of_cues, of_negations),
                "negative_words": read.words(-of_cues, -of_negations),
            }
            parts.append(found)
            order.append(chosen)
    back = np.argsort(np.concatenate(order), kind="stable")
    columns = {name: take(pa.concat_arrays([part[name] for part in parts]), back) for name in parts[0]}
    return rows, columns, hashlib.sha256(texts.buffers()[2] or b"").hexdigest()
