"""What a word is."""

import regex

from xling.languages.normaliser import APOSTROPHES, HYPHENS, INVISIBLE

_LETTERS = rf"\p{{L}}[\p{{L}}\p{{M}}{INVISIBLE}]*"
WORD = regex.compile(rf"{_LETTERS}(?:[{APOSTROPHES}{regex.escape(HYPHENS)}]{_LETTERS})*")
"""Letters, with apostrophes and hyphens inside. Dashes, digits and punctuation separate words."""
