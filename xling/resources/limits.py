"""How large an input may be. Each limit is far above real use, and docs/formats.md lists them."""

from xling.errors import InputError

FILE_BYTES = 256 * 2**20
"""Of a file that is read whole, once unpacked. War and Peace in Russian is 5.5 MB."""
MARKUP_TAGS = 4_000_000
"""A parsed tree takes up to forty times the memory of its source."""
ARCHIVE_MEMBERS = 20_000
TABLE_ROWS = 3_000_000
TABLE_CELLS = 20_000_000
PDF_PAGES = 10_000
WORD_LENGTH = 1_000
"""Of a dictionary's entry, in characters."""


def check(amount: int, limit: int, what: str, name: object) -> None:
    if amount > limit:
        raise InputError(f"{name} has more than {limit:,} {what}, which is xling's limit. Split the file.")
