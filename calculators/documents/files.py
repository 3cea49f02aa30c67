"""Reads the documents in an export or a backup. The page's script writes those, as it must without Python."""

from collections.abc import Callable
from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.documents.importing import Incoming, why_unreadable
from calculators.documents.kinds import Json, Kind, NewerVersionError, from_json, to_json
from calculators.documents.names import LONGEST_NAME
from calculators.documents.store import LARGEST_FILE, SET_ASIDE

_VERSION = 1
# More than every game together can hold, so that any backup can be read.
_MOST_DOCUMENTS = 100_000


class Contents(NamedTuple):
    documents: list[Incoming[Any]]
    left_out: list[str]
    """A sentence about each entry that cannot be used."""


def read_file(text: str, kind_named: Callable[[str], Kind[Any] | None]) -> Contents:
    """Raises InputError if the file as a whole cannot be used."""
    contents = Contents([], [])
    for key, data in _entries(text).items():
        origin = key.split("/", 2)[-1] if key.startswith(SET_ASIDE) else key
        kind_name, _, identity = origin.partition("/")
        name = data.get("name") if isinstance(data, dict) else None
        title = (name if isinstance(name, str) and name else key)[:LONGEST_NAME]
        kind = kind_named(kind_name)
        if kind is None:
            contents.left_out.append(f"“{title}” was left out: this site keeps no such thing.")
            continue
        # A backup holds an entry that is not JSON as its raw text.
        stored = data if isinstance(data, str) else to_json(data)
        try:
            contents.documents.append(Incoming(kind, identity, kind.parse(stored), stored))
        except InputError as fault:
            contents.left_out.append(f"“{title}” was left out: it {why_unreadable(fault)}.")
    return contents


def decoded(content: bytes) -> str:
    try:
        return content.decode()
    except UnicodeDecodeError:
        raise _refusal("the file is not UTF-8 text. Use the file as it was exported, or save it as UTF-8") from None


def _entries(text: str) -> Json:
    if len(text) > LARGEST_FILE:
        raise _refusal(f"the file is too large. The limit is {LARGEST_FILE // 10**6} MB")
    try:
        data = from_json(text)
    except InputError as fault:
        raise _refusal(f"the file {fault.problem}") from None
    if not isinstance(data, dict) or data.get("format") != "tableside" or type(data.get("version")) is not int:
        raise _refusal("that file was not exported from a site like this one")
    if data["version"] > _VERSION:
        raise _refusal(f"the file {NewerVersionError().problem}")
    documents = data.get("documents")
    if not isinstance(documents, dict) or len(documents) > _MOST_DOCUMENTS:
        raise _refusal(f"the file must hold at most {_MOST_DOCUMENTS:,} documents")
    return documents


def _refusal(cause: str) -> InputError:
    return InputError("", f"Nothing was imported: {cause}.")
