"""From bytes to text."""

import codecs
import re

from xling.errors import InputError

_CANDIDATES = (
    *("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251", "cp1252"),
    *("koi8-r", "cp866", "iso8859-5", "mac-cyrillic", "mac-roman"),
    *("cp1250", "cp1253", "cp1254", "cp1256", "gb18030", "big5", "cp932", "cp949"),
)
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_TOO_CLOSE = 0.95
"""A rival reading with this share of the best one's confidence leaves the encoding in doubt."""
_SAMPLE_BYTES = 100_000
_MAC_ACCENT = re.compile(rb"[a-z][\x87-\x90\x98\x9a\x9b\x9d-\x9f\xd5]")
"""An accented letter of Mac Roman, which cp1252 would turn into cafŽ."""
_CONTROL_BYTE = re.compile(rb"[\x00-\x06]")


def detect_encoding(content: bytes, name: object, encoding: str | None = None) -> str:
    """The codec for these bytes, which may be only the start of a file. `encoding` overrules detection."""
    if encoding:
        # One --encoding covers all the files of a run, among them those that xling wrote with a mark.
        codec = _named(encoding)
        return next((marked for mark, marked in _MARKS.items() if content.startswith(mark)), codec)
    if _is_utf8(content):
        return "utf-8-sig"
    import chardet

    sample = _telling_part(content)
    ranked = chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CANDIDATES)
    if not ranked[0]["encoding"]:
        raise InputError(f"{name} is not a text file. If it is one, name its --encoding, such as utf-16.")
    close = [one["encoding"] for one in ranked if one["confidence"] >= _TOO_CLOSE * ranked[0]["confidence"]]
    readings = {codecs.lookup(codec).name: sample.decode(codec, "replace") for codec in close if codec}
    names = list(readings)
    alike = [codec for codec in names if readings[codec] == readings[names[0]]]
    # A book with three accents always has rival readings, and nearly all such files come from Windows.
    if "cp1252" in alike and not _MAC_ACCENT.search(sample):
        return "cp1252"
    if alike == names or names[0] == "cp1251":
        return names[0]
    choices = " or ".join(f"--encoding {codec}" for codec in names[:4])
    raise InputError(f"The encoding of {name} is unclear. Give {choices}.")


def decode(content: bytes, name: object, encoding: str | None = None) -> str:
    """The text, with no byte-order mark and with \\n for every line end."""
    codec = detect_encoding(content, name, encoding)
    try:
        text = content.decode(codec)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(
            f"{name}, line {line}: the bytes are not valid {codec.removesuffix('-sig')}. "
            "Mend the file, or name the right --encoding."
        ) from error
    if "\0" in (text := text.rstrip("\0\x1a")):
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{name}, line {line}, has a zero byte. The file is damaged, or --encoding is wrong."
        )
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
    """True also of UTF-8 with a few damaged bytes, which must be reported rather than read as something else."""
    if _CONTROL_BYTE.search(content, 0, 4096):
        return False
    # Long content may be the start of a file, cut in the middle of a character.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(
        content, final=len(content) < _SAMPLE_BYTES
    )
    damaged = text.count("\ufffd") - content.count("\ufffd".encode())
    return not damaged or len(text) - len(text.encode("ascii", "ignore")) > 3 * damaged


def _telling_part(content: bytes) -> bytes:
    """ASCII says nothing of an encoding, so a long stretch of it at the start is passed over."""
    start = 0
    while (block := content[start : start + _SAMPLE_BYTES]).isascii() and block and b"\0" not in block:
        start += _SAMPLE_BYTES
    return content[start : start + 2 * _SAMPLE_BYTES] or content[:_SAMPLE_BYTES]
