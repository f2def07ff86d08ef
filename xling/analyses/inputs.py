"""From what a caller names to the dictionaries that an analysis uses."""

from collections.abc import Sequence

from xling.dictionary import Dictionary
from xling.errors import InputError
from xling.languages.records import language
from xling.resources import catalogue

DictionaryLike = str | Dictionary
DictionariesLike = DictionaryLike | Sequence[DictionaryLike] | None


def named_dictionaries(names: DictionariesLike) -> list[Dictionary]:
    """The dictionaries that were named, each once, in order."""
    listed = [names] if isinstance(names, str | Dictionary) else list(names or [])
    return [catalogue.load(item) if isinstance(item, str) else item for item in dict.fromkeys(listed)]


def dictionaries_for(
    lang: str, names: DictionariesLike = None, dimension: str = "valence"
) -> list[Dictionary]:
    """The named dictionaries of one language, or its installed default ones, with `dimension` in use."""
    named = [dictionary for dictionary in named_dictionaries(names) if dictionary.language == lang]
    if named:
        return [dictionary.on(dimension) for dictionary in named]
    installed = [entry for entry in catalogue.entries() if entry.language == lang and entry.file.installed]
    rated = [entry for entry in installed if dimension in entry.layout.dimensions]
    if not rated:
        raise InputError(
            f"No installed {language(lang).name} dictionary has {dimension} ratings. "
            "See 'xling dictionaries', or register your own with 'xling add'."
        )
    chosen = [entry for entry in rated if entry.default] or rated
    return [catalogue.load(entry.name).on(dimension) for entry in chosen]


def check_languages(names: DictionariesLike, languages: Sequence[str]) -> None:
    """Refuse a named dictionary that is in none of the languages at hand, rather than ignore it."""
    for dictionary in named_dictionaries(names):
        if dictionary.language not in languages:
            at_hand = " and ".join(language(code).name for code in dict.fromkeys(languages))
            raise InputError(
                f"{dictionary.name} is a dictionary of {language(dictionary.language).name}, "
                f"but the input is in {at_hand}."
            )


def ordered(languages: Sequence[str]) -> list[str]:
    """The order in which languages are subtracted unless the caller gives one: English first."""
    return sorted(set(languages), key=lambda code: (code != "en", code))
