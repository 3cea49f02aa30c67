"""An author's text file, in whichever encoding an editor saved it."""

import codecs
from pathlib import Path

_UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
# How "surrogateescape" holds each byte that is not UTF-8, and what that byte is in Windows-1252.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def read_text(file: Path) -> str:
    return decode(file.read_bytes())[0]


def decode(content: bytes) -> tuple[str, int | None]:
    """The text, and the first line that is neither UTF-8 nor UTF-16, if any. Such bytes are read as Windows-1252."""
    if content.startswith(_UTF_16_MARKS):
        return content.decode("utf-16", "replace"), None
    content = content.removeprefix(codecs.BOM_UTF8)
    try:
        return content.decode(), None
    except UnicodeDecodeError as error:
        line = 1 + content.count(b"\n", 0, error.start)
        return content.decode(errors="surrogateescape").translate(_STRAY_BYTES), line
