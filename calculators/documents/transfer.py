"""Documents from a file or a link. An import only ever adds."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

from calculators.core.errors import InputError
from calculators.documents.kinds import Json, Kind, NewerVersionError, from_json, to_json
from calculators.documents.names import LONGEST_NAME, spellings
from calculators.documents.store import SET_ASIDE, Store

T = TypeVar("T")

FILE_VERSION = 1
LONGEST_FILE = 20_000_000
# More than a store holds, so that any backup can be read.
_MOST_DOCUMENTS = 10_000
_LONGEST_ID = 40


class Arrival(NamedTuple):
    """`remark` is whatever the reader should know: a new name, or why it was left out."""

    kind: Kind[Any] | None
    identity: str
    added: bool
    remark: str = ""


def reason(fault: InputError) -> str:
    """The end of a sentence about an unreadable document."""
    return fault.problem if fault.field == "text" or isinstance(fault, NewerVersionError) else f"is damaged ({fault})"


def import_file(store: Store, kinds: Iterable[Kind[Any]], text: str) -> list[Arrival]:
    by_name = {kind.name: Importer(store, kind) for kind in kinds}
    arrivals = []
    for key, data in _documents(text).items():
        origin = key.split("/", 2)[-1] if key.startswith(SET_ASIDE) else key
        kind_name, _, identity = origin.partition("/")
        name = data.get("name") if isinstance(data, dict) else None
        title = f"“{(name if isinstance(name, str) and name else key)[:LONGEST_NAME]}”"
        if kind_name not in by_name:
            arrivals.append(Arrival(None, "", False, f"{title} was left out: this page keeps no such thing."))
            continue
        importer = by_name[kind_name]
        try:
            # A backup holds an entry that is not JSON as its raw text.
            value = importer.kind.parse(data if isinstance(data, str) else to_json(data))
        except InputError as fault:
            arrivals.append(Arrival(None, "", False, f"{title} was left out: it {reason(fault)}."))
            continue
        try:
            arrivals.append(importer.admit(value, identity))
        except InputError as refused:
            arrivals.append(Arrival(None, "", False, f"{title} was left out. {refused.problem}"))
    return arrivals


def _documents(text: str) -> Json:
    if len(text) > LONGEST_FILE:
        raise InputError("", f"That file is too large: the limit is {LONGEST_FILE // 10**6} MB.")
    try:
        data = from_json(text)
    except InputError as fault:
        raise InputError("", f"Nothing was imported: the file {fault.problem}.") from None
    if not isinstance(data, dict) or data.get("format") != "tableside" or type(data.get("version")) is not int:
        raise InputError("", "Nothing was imported: that file was not exported from a site like this one.")
    if data["version"] > FILE_VERSION:
        raise InputError("", f"Nothing was imported: the file {NewerVersionError().problem}.")
    documents = data.get("documents")
    if not isinstance(documents, dict) or len(documents) > _MOST_DOCUMENTS:
        raise InputError("", f"Nothing was imported: the file must hold at most {_MOST_DOCUMENTS:,} documents.")
    return documents


class Importer:
    def __init__(self, store: Store, kind: Kind[Any]) -> None:
        self.store, self.kind = store, kind
        self._here: dict[str, tuple[str, Json]] | None = None

    def admit(self, value: object, identity: str = "") -> Arrival:
        """It keeps its id where that is free, since other documents may refer to it."""
        store, kind = self.store, self.kind
        if kind.single:
            if store.text(kind.key()) is None:
                store.put(kind, value)
                return Arrival(kind, "", True)
            differs = store.get(kind) != value
            return Arrival(kind, "", False, f"The {kind.noun} here was kept in place of the file's." if differs else "")
        data = kind.write(value)
        name, here = str(data.get("name", "")), self._by_name()
        if store.get(kind, identity) == value:
            return Arrival(kind, identity, False)
        remark = ""
        if "name" in data:
            for candidate in spellings(name):
                if candidate.casefold() not in here:
                    break
                twin, twin_data = here[candidate.casefold()]
                if twin_data == data | {"name": candidate}:
                    return Arrival(kind, twin, False)
            if candidate != name:
                remark = f"“{name}” was taken, so both are kept: the new one is “{candidate}”."
                value = kind.read(data := data | {"name": candidate})
        identity = store.add(kind, value, identity if identity.isalnum() and len(identity) <= _LONGEST_ID else None)
        here[str(data.get("name", "")).casefold()] = identity, data
        return Arrival(kind, identity, True, remark)

    def _by_name(self) -> dict[str, tuple[str, Json]]:
        if self._here is None:
            written = ((identity, self.kind.write(value)) for identity, value in self.store.all(self.kind).items())
            self._here = {str(data.get("name", "")).casefold(): (identity, data) for identity, data in written}
        return self._here


def packed(kind: Kind[T], value: T) -> str:
    """For the end of a link, after the #, which browsers never send to the host."""
    return urlsafe_b64encode(zlib.compress(kind.text(value).encode(), 9)).decode().rstrip("=")


def unpacked(kind: Kind[T], text: str) -> T:
    inflater = zlib.decompressobj()
    # A chat may wrap a link, or leave a full stop on it. Whatever follows the data's own end is ignored.
    letters = re.sub(r"[^A-Za-z0-9_-]", "", text[: 2 * kind.longest])
    try:
        plain = inflater.decompress(urlsafe_b64decode(letters + "A" * (-len(letters) % 4)), kind.longest + 1).decode()
    except (ValueError, zlib.error):
        plain = ""
    if len(plain) > kind.longest:
        raise InputError("", f"That link holds more than a {kind.noun} can: {kind.longest:,} characters.")
    if not inflater.eof or not plain:
        raise InputError("", "That link is damaged or cut short. Ask for it again, or for a file.")
    try:
        return kind.parse(plain)
    except InputError as fault:
        raise InputError("", f"The {kind.noun} in that link {reason(fault)}.") from None
