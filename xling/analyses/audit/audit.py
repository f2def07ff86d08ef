"""Whether dictionaries agree, and what is wrong with any of them."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from xling.analyses.audit import agreement, categories, consensus, findings, profile, raters
from xling.analyses.audit.result import Audit
from xling.analyses.inputs.count import count
from xling.analyses.inputs.dictionaries import (
    DictionariesLike,
    DictionaryLike,
    default_entries,
    dictionaries_for,
    named_on_dimension,
    on_dimension,
    ordered,
    split_categories,
)
from xling.analyses.inputs.sides import Sides, load_sides
from xling.counting.counts import Counts
from xling.dictionary import CategoryDictionary, Dictionary, catalogue
from xling.dictionary.layout import ReadingOptions
from xling.dictionary.user_dictionary import read_own
from xling.dictionary.weights import chosen_weighting
from xling.errors import InputError
from xling.languages.adapter import adapter
from xling.languages.records import language, language_names
from xling.provenance import sign
from xling.translation import table
from xling.translation.translators import TranslatorLike


def audit(
    dictionaries: DictionariesLike | pd.DataFrame = None,
    *,
    dimension: str = "valence",
    known: bool = False,
    text: str | Path | Counts | None = None,
    lang: str | None = None,
    translator: TranslatorLike = None,
    preset: str | None = None,
    encoding: str | None = None,
    **reading: Any,
) -> Audit:
    """Describe dictionaries, measure how far those of one language agree, and look for faults.

    In `pairs`, `spearman` and `pearson` say whether two dictionaries order words alike; `icc`, `alpha` and
    `polarity` say whether they give the same scores. A high correlation with a low ICC means that the scales
    differ: first = `intercept` + `slope` × second. `known` adds the installed dictionaries of the same
    languages. `text` is a text whose coverage is wanted. With no dictionary named, all the default English and
    Russian ones are audited.

    A file or DataFrame that has not been added is read with the options of `xling.add`, such as `scale`.

    >>> pair = audit(["warriner", "anew"]).pairs.iloc[0]
    >>> int(pair.n), round(float(pair.spearman), 3)
    (1033, 0.941)
    """
    options = ReadingOptions(lang=lang, encoding=encoding, dimension=dimension, **reading)
    named, notes = _with_files_read(dictionaries, options)
    rated, categorical = split_categories(named)
    audited = named_on_dimension(rated, dimension)
    if not named:
        audited = [item for code in table.LANGUAGES[::-1] for item in dictionaries_for(code, None, dimension)]
    defaults = default_entries({item.language for item in (*audited, *categorical)})
    witnesses = [catalogue.load(entry.name) for entry in defaults if entry.file.installed]
    names = {item.name for item in audited}
    if known:
        for item in witnesses:
            with suppress(InputError):  # it lacks the dimension
                audited += [] if item.name in names else [on_dimension(item, dimension)]
    sides = _sides(profile.by_language(audited), translator, encoding)
    counts = None if text is None else count(text, lang=lang, encoding=encoding)
    return _audit(audited, categorical, witnesses, names, sides, counts, dimension, preset, notes)


def _audit(
    audited: Sequence[Dictionary],
    categorical: Sequence[CategoryDictionary],
    witnesses: Sequence[Dictionary],
    names: Collection[str],
    sides: Sides | None,
    counts: Counts | None,
    dimension: str,
    preset: str | None,
    notes: Sequence[str],
) -> Audit:
    weighting = chosen_weighting(None, preset)
    pairs, differing = agreement.pair_tables(audited)
    repeats = raters.repeats(audited)
    mismatches = pd.DataFrame(columns=["dictionary_pairs", "gap"])
    if sides:
        mismatches = consensus.mismatches(sides.pairs, sides.firsts, sides.seconds)
    yardsticks = audited or [item for item in witnesses if item.dimension == dimension]
    return Audit(
        provenance=sign(
            dictionaries=[*audited, *categorical],
            **({} if audited else {"scores": yardsticks}),
            dimension=dimension,
            weighting=weighting,
            translator=sides and sides.translator,
            text=counts,
        ),
        notes=tuple(notes),
        dictionaries=profile.profiles(audited, categorical, pairs, by_family=weighting != "paper"),
        pairs=pairs,
        findings=findings.findings(audited, witnesses),
        differing=differing,
        loners=consensus.loners(list(profile.by_language(audited).values())),
        conflicts=repeats.conflicts,
        raters=repeats.reliability,
        panel=repeats.panel,
        words=repeats.words,
        categories=categories.category_profiles(categorical, yardsticks),
        category_pairs=categories.category_pairs(categorical),
        mismatches=mismatches,
        coverage=_coverage(counts, profile.by_language([*audited, *categorical]), preset),
        _audited=audited,
        _named=names,
    )


def _with_files_read(
    given: DictionariesLike | pd.DataFrame, options: ReadingOptions
) -> tuple[list[DictionaryLike], list[str]]:
    """Names as they are, and each table that xling did not save as a dictionary; then the notes on reading them."""
    items = [] if given is None else list(given) if isinstance(given, list | tuple | set) else [given]
    named: list[Any] = []
    notes, has_table = [], False
    for item in items:
        if isinstance(item, pd.DataFrame) or (
            isinstance(item, str | Path) and catalogue.is_foreign_file(item)
        ):
            loaded = read_own(item, options, detect_language=True)
            named.append(loaded.dictionary)
            notes += [*loaded.notes, *loaded.left_out]
            has_table = True
        else:
            named.append(item)
    if not has_table and options != ReadingOptions(
        lang=options.lang, encoding=options.encoding, dimension=options.dimension
    ):
        raise InputError(
            "Options such as --scale and --drop-rater say how to read a file, and no file was named."
        )
    return named, notes


def _sides(
    groups: dict[str, list[Dictionary]], translator: TranslatorLike, encoding: str | None
) -> Sides | None:
    """For Russian and English always; for two other languages when a translator is named, since it can be slow."""
    if translator is not None and len(groups) != 2:
        raise InputError("A translator needs dictionaries of exactly two languages to audit.")
    languages = ordered(table.LANGUAGES if translator is None else list(groups))
    if not groups.keys() >= set(languages):
        return None
    both = [item for code in languages for item in groups[code]]
    return load_sides(languages, both, both[0].dimension, translator, encoding=encoding)


def _coverage(counts: Counts | None, groups: dict[str, list[Dictionary]], preset: str | None) -> pd.DataFrame:
    rows: list[Sequence[object]] = []
    if counts is not None:
        if counts.language and counts.language not in groups:
            raise InputError(
                f"The dictionaries are in {language_names(groups)}, "
                f"but the text is in {language(counts.language).name}."
            )
        for dictionary in groups.get(counts.language) or chain(*groups.values()):
            tally = counts.tally(dictionary, adapter(dictionary.language, preset=preset))
            share = tally.matched / tally.tokens if tally.tokens else 0.0
            rows.append((dictionary.name, tally.tokens, tally.matched, (tally.frequencies > 0).sum(), share))
    return pd.DataFrame(rows, columns=["dictionary", "tokens", "matched", "types", "coverage"])
