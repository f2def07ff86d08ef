"""From bytes to text."""

import codecs
import re

from xling.errors import InputError

_CANDIDATES = [
    "utf-8",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1251",
    "koi8-r",
    "cp866",
    "cp1252",
    "mac-roman",
]
_CONTROL_BYTE = re.compile(rb"[\x00-\x06]")


def detect_encoding(content: bytes, name: object, encoding: str | None = None) -> str:
    """The codec for these bytes, which may be only the start of a file. `encoding` overrules detection."""
    if encoding:
        return _named(encoding)
    if _is_utf8(content):
        return "utf-8-sig"
    import chardet

    found = chardet.detect(content, include_encodings=_CANDIDATES, no_match_encoding=None)
    if not found["encoding"]:
        raise InputError(f"{name} is not text, or its encoding is unclear. Give --encoding, such as cp1251.")
    return found["encoding"]


def decode(content: bytes, name: object, encoding: str | None = None) -> str:
    """The text, with no byte-order mark and with \\n for every line end."""
    codec = detect_encoding(content, name, encoding)
    try:
        text = content.decode(codec)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: the bytes are not valid {encoding or codec}. Name the right --encoding."
        ) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _named(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(
            f"Unknown encoding '{encoding}'. Common ones: utf-8, utf-16, cp1251, koi8-r, cp1252, mac-roman."
        ) from error
    codec = codecs.lookup(encoding).name
    return "utf-8-sig" if codec == "utf-8" else codec


def _is_utf8(content: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(content)
    except UnicodeDecodeError:
        return False
    return not _CONTROL_BYTE.search(content, 0, 4096)
