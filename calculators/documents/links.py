"""One document as the end of a link, after the #, which browsers never send to the host."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import TypeVar

from calculators.core.errors import InputError
from calculators.documents.importing import Incoming, is_plain_id, why_unreadable
from calculators.documents.kinds import Kind

T = TypeVar("T")


def to_link(kind: Kind[T], value: T, identity: str = "") -> str:
    """Gives `ID.DATA`. The id lets a browser know a later link to the same document, even under a new name."""
    data = urlsafe_b64encode(zlib.compress(kind.text(value).encode(), 9)).decode().rstrip("=")
    return f"{identity}.{data}" if is_plain_id(identity) else data


def from_link(kind: Kind[T], fragment: str) -> Incoming[T]:
    """Reads `ID.DATA` or `DATA`, or says what is wrong with it."""
    identity, stop, data = fragment.partition(".")
    if not (stop and is_plain_id(identity)):
        identity, data = "", fragment
    text = _inflated(kind, data)
    try:
        return Incoming(kind, identity, kind.parse(text))
    except InputError as fault:
        raise InputError("", f"The {kind.noun} in that link {why_unreadable(fault)}.") from None


def _inflated(kind: Kind[T], data: str) -> str:
    inflater = zlib.decompressobj()
    # A chat may wrap a link, or leave a full stop on it. Whatever follows the data's own end is ignored.
    letters = re.sub(r"[^A-Za-z0-9_-]", "", data[: 2 * kind.longest])
    try:
        text = inflater.decompress(urlsafe_b64decode(letters + "A" * (-len(letters) % 4)), kind.longest + 1).decode()
    except (ValueError, zlib.error):
        text = ""
    if len(text) > kind.longest:
        raise InputError("", f"That link holds more than a {kind.noun} can: {kind.longest:,} characters.")
    if not inflater.eof or not text:
        raise InputError("", "That link is damaged or cut short. Ask for it again, or for a file.")
    return text
