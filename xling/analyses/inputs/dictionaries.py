"""From what a caller names to the dictionaries that an analysis uses, and to their entries."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from xling.comparators.entries import as_listed_or_by_lemma
from xling.dictionary import CategoryDictionary, Dictionary, catalogue
from xling.dictionary.dimensions import DERIVED, POLES, VAD, with_derived
from xling.errors import InputError, unknown
from xling.languages.adapter import adapter
from xling.languages.normaliser import normalise_all
from xling.languages.records import language, language_names

DictionaryLike = str | Path | Dictionary
DictionariesLike = DictionaryLike | Sequence[DictionaryLike] | None

_DONOR = "en"
"""The language whose ratings are transferred when none are named."""
_DERIVED_CAVEAT = (
    "Scores for {} are computed from valence, arousal and dominance with Dodds et al.'s ousiometric "
    "loadings. They run from {} (0) to {} (1), and 0.5 is the dictionary's mean word."
)


def named_dictionaries(names: DictionariesLike) -> list[Dictionary]:
    """The dictionaries that were named, each once, in order. One with categories instead of scores is refused."""
    rated, categorical = split_categories(names)
    if categorical:
        raise categorical[0].no_scores()
    return rated


def _named(names: DictionariesLike) -> list[Dictionary]:
    if names is None:
        return []
    listed: list[Any] = list(names) if isinstance(names, list | tuple | set) else [names]
    if not all(isinstance(item, DictionaryLike) for item in listed):
        raise InputError(
            "A dictionary is a name or a Dictionary. Read a table with xling.load(table, lang=..., scale=...)."
        )
    return [item if isinstance(item, Dictionary) else _load(item) for item in dict.fromkeys(listed)]


def split_categories(names: DictionariesLike) -> tuple[list[Dictionary], list[CategoryDictionary]]:
    """The named dictionaries that have scores, and those that have categories."""
    named = _named(names)
    categorical = [item for item in named if isinstance(item, CategoryDictionary)]
    return [item for item in named if item not in categorical], categorical


def dictionaries_for(
    lang: str, names: DictionariesLike = None, dimension: str = "valence"
) -> list[Dictionary]:
    """The named dictionaries of one language, or its installed default ones, with `dimension` in use.

    A language with no ratings on a dimension other than valence gets them by transfer, from the named
    dictionaries of other languages or else from the default English ones.
    """
    named = named_dictionaries(names)
    if own := [dictionary for dictionary in named if dictionary.language == lang]:
        return [_on_or_transferred(dictionary, dimension, named) for dictionary in own]
    if installed := _installed(lang, dimension):
        return [on_dimension(dictionary, dimension) for dictionary in installed]
    if donors := _donors(lang, dimension, named):
        return [_transferred(donor, lang, dimension) for donor in donors]
    _check_dimension(dimension, named)
    raise InputError(
        f"No installed {language(lang).name} dictionary has {dimension} ratings. "
        "See 'xling dictionaries', or register your own with 'xling add'."
    )


def named_on_dimension(names: DictionariesLike, dimension: str = "valence") -> list[Dictionary]:
    """The named dictionaries, of whatever languages, with `dimension` in use."""
    named = named_dictionaries(names)
    return [_on_or_transferred(dictionary, dimension, named) for dictionary in named]


def on_dimension(dictionary: Dictionary, dimension: str) -> Dictionary:
    """Like `Dictionary.on`, and also for the five dimensions that valence, arousal and dominance give."""
    if dimension not in DERIVED or dimension in dictionary.ratings:
        return dictionary.on(dimension)
    derived = with_derived(dictionary).on(dimension)
    caveat = f"{derived.citation.caveat} {_DERIVED_CAVEAT.format(dimension, *POLES[dimension])}".strip()
    return replace(derived, citation=replace(derived.citation, caveat=caveat))


def check_languages(
    names: DictionariesLike, languages: Sequence[str], dimension: str = "valence", what: str = "the input"
) -> None:
    """Refuse a named dictionary that is in none of the languages at hand, rather than ignore it.

    One that `dimension` will be transferred from is in order.
    """
    named = _named(names)
    for dictionary in named:
        if dictionary.language in languages or _is_donor(dictionary, languages, dimension, named):
            continue
        at_hand = language_names(dict.fromkeys(languages))
        raise InputError(
            f"{dictionary.name} is a dictionary of {language(dictionary.language).name}, "
            f"but {what} is in {at_hand}."
        )


def default_entries(languages: Collection[str]) -> list[catalogue.Entry]:
    """The catalogue's default dictionaries of these languages, installed or not."""
    return [entry for entry in catalogue.entries() if entry.default and entry.language in languages]


def ordered(languages: Sequence[str]) -> list[str]:
    """The order in which languages are subtracted unless the caller gives one: English first."""
    return sorted(set(languages), key=lambda code: (code != "en", code))


def _load(name: str | Path) -> Dictionary:
    """A catalogued or saved dictionary, or a transfer by the name that results give it: warriner-to-ru."""
    if isinstance(name, str) and "-to-" in name and name not in (known := catalogue.entry_paths()):
        original, _, destination = name.rpartition("-to-")
        if original in known and not Path(name).suffix:
            from xling.analyses.inputs.transfer import transferred

            onto = catalogue.load(destination) if destination in known else None
            lang = language(destination).code if onto is None else onto.language
            return transferred(catalogue.load(original), lang, onto)
    return catalogue.load(name)


def _gives(dimensions: Collection[str], dimension: str) -> bool:
    return dimension in dimensions or (dimension in DERIVED and all(name in dimensions for name in VAD))


def _installed(lang: str, dimension: str) -> list[Dictionary]:
    installed = [entry for entry in catalogue.entries() if entry.language == lang and entry.file.installed]
    rated = [entry for entry in installed if _gives(entry.layout.dimensions, dimension)]
    return [catalogue.load(entry.name) for entry in [entry for entry in rated if entry.default] or rated]


def _donors(lang: str, dimension: str, named: Sequence[Dictionary]) -> list[Dictionary]:
    """The dictionaries that can supply `dimension` to `lang`. Valence is never transferred unasked."""
    if dimension == "valence" or lang == _DONOR:
        return []
    foreign = [item for item in named if item.language != lang and _gives(item.ratings, dimension)]
    return foreign or _installed(_DONOR, dimension)


def _is_donor(
    dictionary: Dictionary, languages: Sequence[str], dimension: str, named: Sequence[Dictionary]
) -> bool:
    def lacks(lang: str) -> bool:
        own = [item for item in named if item.language == lang]
        return not (
            all(_gives(item.ratings, dimension) for item in own) if own else _installed(lang, dimension)
        )

    return any(dictionary in _donors(lang, dimension, named) and lacks(lang) for lang in languages)


def _on_or_transferred(dictionary: Dictionary, dimension: str, named: Sequence[Dictionary]) -> Dictionary:
    if not _gives(dictionary.ratings, dimension):
        if donors := _donors(dictionary.language, dimension, named):
            return _transferred(max(donors, key=len), dictionary.language, dimension, dictionary)
        _check_dimension(dimension, named)
    return on_dimension(dictionary, dimension)


def _transferred(donor: Dictionary, lang: str, dimension: str, onto: Dictionary | None = None) -> Dictionary:
    from xling.analyses.inputs.transfer import transferred

    return transferred(donor, lang, onto).on(dimension)


def _check_dimension(dimension: str, named: Sequence[Dictionary]) -> None:
    catalogued = [name for entry in catalogue.entries() for name in entry.layout.dimensions]
    known = dict.fromkeys([*VAD, *DERIVED, *catalogued, *(name for item in named for name in item.ratings)])
    if dimension not in known:
        raise unknown("dimension", dimension, known)


def find_entries(words: Sequence[str], dictionary: Dictionary) -> np.ndarray:
    """Where each typed word is in the dictionary, or -1."""
    normalised = normalise_all([word.strip() for word in words])
    return as_listed_or_by_lemma(normalised, dictionary, adapter(dictionary.language))
