"""What differs by language."""

import re
from dataclasses import dataclass

from xling.errors import InputError


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    lemmatiser: str = "simplemma"
    capitals_mark_names: bool = True


_KNOWN = {
    language.code: language
    for language in (
        Language("ar", "Arabic"),
        Language("de", "German", capitals_mark_names=False),
        Language("en", "English"),
        Language("es", "Spanish"),
        Language("fi", "Finnish"),
        Language("fr", "French"),
        Language("id", "Indonesian"),
        Language("it", "Italian"),
        Language("ko", "Korean", lemmatiser="none"),
        Language("pt", "Portuguese"),
        Language("ru", "Russian", lemmatiser="pymorphy3"),
        Language("zh", "Chinese", lemmatiser="none"),
    )
}


def language(code: str) -> Language:
    """The record for a code such as `ru` or `ru-RU`, or for a name such as `Russian`."""
    short = re.split("[-_]", code.strip().lower())[0]
    for known in _KNOWN.values():
        if short in (known.code, known.name.lower()):
            return known
    if not re.fullmatch("[a-z]{2}", short):
        raise InputError(f"'{code}' is not a language code. Give two letters, such as en, ru or de.")
    return Language(short, short)
