"""The one normaliser. Dictionary entries, translation pairs and texts all pass through it."""

import re
import unicodedata
from collections.abc import Sequence

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
APOSTROPHES = "'’‘ʼ´`"
HYPHENS = "-\u2010\u2011"

_LATIN, _CYRILLIC = "aeopcxykëABEKMHOPCTXYËáéóý", "аеорсхукёАВЕКМНОРСТХУЁаеоу"
_TO_CYRILLIC, _TO_LATIN = str.maketrans(_LATIN, _CYRILLIC), str.maketrans(_CYRILLIC[:-4], _LATIN[:-4])
_RUSSIAN_LETTER, _LATIN_LETTER = "[а-яёА-ЯЁ]", "[a-zA-ZëËáéóý]"

_INVISIBLE = re.compile(f"[{INVISIBLE}]")
_APOSTROPHE = re.compile(f"[{APOSTROPHES[1:]}]")
_HYPHEN = re.compile(f"[{HYPHENS[1:]}]")
_STRESS = re.compile("[\u0300\u0301](?<=[\u0400-\u04ff].)[\u0300\u0301]*")
_TWO_SCRIPTS = re.compile(f"{_RUSSIAN_LETTER}{_LATIN_LETTER}|{_LATIN_LETTER}{_RUSSIAN_LETTER}")
_LETTERS = re.compile(r"[^\W\d_]+")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")


def normalise(text: str) -> str:
    """Fold the spellings of a word or phrase that readers take for the same.

    In order: drop soft hyphens and other invisible characters; straighten apostrophes and hyphens; drop
    stress marks from Cyrillic letters; compose (NFKC); lower the case; mend words typed in two scripts;
    fold ё to е; leave single spaces between words.

    >>> normalise("Партнёр"), normalise("жену́"), normalise("didn’t")
    ('партнер', 'жену', "didn't")
    """
    return normalise_all([text])[0]


def normalise_all(words: Sequence[str]) -> list[str]:
    """Normalise a whole vocabulary in a few passes over one string."""
    if not len(words):
        return []
    text = "\n".join(words)
    if text.count("\n") >= len(words):
        text = "\n".join(word.replace("\n", " ") for word in words)
    if not text.isascii():
        text = _APOSTROPHE.sub("'", _INVISIBLE.sub("", text))
        text = unicodedata.normalize("NFKC", _STRESS.sub("", unicodedata.normalize("NFKD", text)))
        text = _HYPHEN.sub("-", text)
    text = _APOSTROPHE.sub("'", text)
    if not text.isascii() and _TWO_SCRIPTS.search(text):
        text = "\n".join(_in_one_script(line) for line in text.split("\n"))
    text = _SPACES.sub(" ", text.lower().replace("ё", "е"))
    return [word.strip() for word in text.split("\n")]


def _in_one_script(line: str) -> str:
    return _LETTERS.sub(_mended, line) if _TWO_SCRIPTS.search(line) else line


def _mended(match: re.Match[str]) -> str:
    """Replace look-alike letters when that leaves the word in one script."""
    word = match.group()
    russian, latin = word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)
    can_be_russian, can_be_latin = (
        not re.search(_LATIN_LETTER, russian),
        not re.search(_RUSSIAN_LETTER, latin),
    )
    if can_be_russian and can_be_latin:
        return russian if 2 * len(re.findall(_RUSSIAN_LETTER, word)) >= len(word) else latin
    return russian if can_be_russian else latin if can_be_latin else word
