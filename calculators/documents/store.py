"""The worker's copy of the browser's documents. Each is sent once, and parsed when it is first read."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from calculators.core.errors import InputError
from calculators.documents.kinds import Kind, to_json

T = TypeVar("T")

# An unreadable document moves to "set_aside/<id>/<its key>", from where a later import can try it again.
SET_ASIDE = "set_aside/"
HISTORY_PREFIX = "history/"
LARGEST_FILE = 50_000_000
# Below that, so that no backup is too large to import.
_MOST_BYTES = 45_000_000


class Entry:
    """One document's text, and once it has been read, its kind and its value or its fault."""

    def __init__(self, text: str, value: Any = None, kind: Kind[Any] | None = None) -> None:
        self.text, self.value, self.kind = text, value, kind
        self.fault: InputError | None = None

    def opened(self, kind: Kind[Any]) -> "Entry":
        if self.value is None and self.fault is None:
            self.kind = kind
            try:
                self.value = kind.parse(self.text)
            except InputError as fault:
                self.fault = fault
        return self


class Store:
    """Changes are only proposed. The page saves them unless another tab got there first, and then says so."""

    def __init__(self) -> None:
        self._saved: dict[str, Entry] = {}
        self._proposed: dict[str, Entry | None] = {}
        # Kept between puts, so that importing a full backup does not count everything for each document.
        self._counts: dict[str, int] = {}
        # Of a backup, without and with the proposed changes.
        self._saved_bytes = self._bytes = 0

    def catch_up(self, changed: Mapping[str, str | None]) -> None:
        """Takes what the page has saved or seen since the last request, and forgets all other proposals."""
        for key, text in changed.items():
            known = self._proposed.get(key)
            self._saved_bytes += _size(key, text) - _size(key, self.saved_text(key))
            if text is None:
                self._saved.pop(key, None)
            else:
                self._saved[key] = known if known and known.text == text else Entry(text)
        self.roll_back()

    def roll_back(self) -> None:
        self._proposed, self._counts, self._bytes = {}, {}, self._saved_bytes

    def writes(self) -> dict[str, str | None]:
        texts = {key: self.text(key) for key in self._proposed}
        return {key: text for key, text in texts.items() if text != self.saved_text(key)}

    def get(self, kind: Kind[T], identity: str = "") -> T | None:
        """None if there is none, or if it cannot be read."""
        entry = self._entry(kind.key(identity))
        value: T | None = entry.opened(kind).value if entry else None
        return value

    def all(self, kind: Kind[T]) -> dict[str, T]:
        """Those that can be read, by id."""
        start = len(kind.key())
        entries = self._entries(kind.key()).items()
        return {key[start:]: value for key, entry in entries if (value := entry.opened(kind).value) is not None}

    def ids(self, kind: Kind[Any]) -> list[str]:
        start = len(kind.key())
        return [key[start:] for key in self.keys(kind.key())]

    def keys(self, prefix: str) -> list[str]:
        return list(self._entries(prefix))

    def put(self, kind: Kind[T], value: T, identity: str = "", stored_as: str = "") -> None:
        """`stored_as` is text that reads as `value`, to be kept in place of the kind's own."""
        key = kind.key(identity)
        self._protect(kind, key)
        text = kind.text(value)
        entry = Entry(stored_as if 0 < len(stored_as) <= kind.longest else text, value, kind)
        growth = _size(key, entry.text) - _size(key, self.text(key))
        if growth > 0 and self._bytes + growth > _MOST_BYTES:
            raise InputError("", f"There is room for {_MOST_BYTES // 10**6} MB in all. Export some, and erase them.")
        if not self._entry(key):
            count = self._counts.get(kind.name) or len(self.ids(kind))
            if count >= kind.most:
                self._counts[kind.name] = count
                raise InputError("", f"There is room for {kind.most:,} of these. Export some, and delete them.")
            self._counts[kind.name] = count + 1
        self._proposed[key] = entry
        self._bytes += growth

    def add(self, kind: Kind[T], value: T, wanted: str | None = None, stored_as: str = "") -> str:
        """Never replaces a document: it gets the `wanted` id if that is free, and otherwise a fresh one."""
        identity = wanted if wanted is not None and self.text(kind.key(wanted)) is None else fresh_id()
        self.put(kind, value, identity, stored_as)
        return identity

    def delete(self, kind: Kind[Any], identity: str = "") -> None:
        self._protect(kind, kind.key(identity))
        self.put_text(kind.key(identity), None)

    def faults(self, kind: Kind[Any]) -> dict[str, InputError]:
        """Why each unreadable document of this kind is so, by key."""
        return {key: fault for key, entry in self._entries(kind.key()).items() if (fault := entry.opened(kind).fault)}

    def text(self, key: str) -> str | None:
        entry = self._entry(key)
        return entry.text if entry else None

    def saved_text(self, key: str) -> str | None:
        return self._saved[key].text if key in self._saved else None

    def replaced_text(self, key: str) -> str | None:
        """What the proposed text replaces, brought up to today's version so that the two can be compared."""
        saved = self._saved.get(key)
        if saved is None or saved.kind is None or saved.fault or self.text(key) is None:
            return self.saved_text(key)
        if saved.text.startswith(f'{{"version":{saved.kind.version},'):
            return saved.text
        return to_json({"version": saved.kind.version, **saved.kind.write(saved.value)})

    def would_read(self, key: str, text: str) -> bool:
        """False if the document there has been read, and `text` could not be in its place."""
        entry = self._entry(key)
        return entry is None or entry.kind is None or Entry(text).opened(entry.kind).fault is None

    def put_text(self, key: str, text: str | None) -> None:
        """Unchecked, for moving or restoring what was stored before."""
        self._bytes += _size(key, text) - _size(key, self.text(key))
        self._proposed[key] = None if text is None else Entry(text)
        self._counts = {}

    def _entries(self, prefix: str) -> dict[str, Entry]:
        return {key: entry for key, entry in (self._saved | self._proposed).items() if entry and key.startswith(prefix)}

    def _entry(self, key: str) -> Entry | None:
        return self._proposed[key] if key in self._proposed else self._saved.get(key)

    def _protect(self, kind: Kind[Any], key: str) -> None:
        entry = self._entry(key)
        if entry and entry.opened(kind).fault:
            raise InputError("", f"The saved {kind.noun} cannot be read, so it was left as it is. Set it aside first.")


def _size(key: str, text: str | None) -> int:
    """The bytes that a document adds to a backup."""
    if text is None or key.startswith(HISTORY_PREFIX):
        return 0
    return len(key) + (len(text) if text.isascii() else len(text.encode(errors="replace")))


def fresh_id() -> str:
    return os.urandom(6).hex()
