"""A kind of document, and the reading of one from untrusted JSON."""

import json
import re
from collections.abc import Callable, Mapping
from itertools import accumulate
from types import MappingProxyType
from typing import Any, Generic, TypeVar

from calculators.core.errors import InputError

T = TypeVar("T")
Json = dict[str, Any]
Migrations = Mapping[int, Callable[[Json], Json]]

_DEEPEST_DOCUMENT = 40
# Well above that, as a backup or an undo step wraps its documents.
_DEEPEST = 200
_NOT_BRACKETS = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)|[^][{}"]+', re.DOTALL)


class NewerVersionError(InputError):
    def __init__(self) -> None:
        super().__init__("version", "was saved by a newer version of this site. Update the site to open it")


class Kind(Generic[T]):
    """How one kind of document is stored. A `Document` class makes its own.

    `name` is "game.thing". `read` raises InputError for anything that it cannot use, and `write` undoes it.
    `migrations[1]` turns the JSON of version 1 into that of version 2, so `read` sees only today's version.

    Values are shared between requests, so they must never be changed in place. A `single` kind has one
    document, with no id.
    """

    def __init__(
        self,
        name: str,
        read: Callable[[Json], T],
        write: Callable[[T], Json],
        *,
        version: int = 1,
        migrations: Migrations = MappingProxyType({}),
        single: bool = False,
        most: int = 1000,
        longest: int = 2_000_000,
    ) -> None:
        self.name, self.read, self.write, self.migrations = name, read, write, migrations
        self.version, self.single, self.most, self.longest = version, single, most, longest
        self.noun = name.rpartition(".")[2].replace("_", " ")

    def named(self, name: str, *, most: int) -> "Kind[T]":
        """The same format, stored apart under another name."""
        return Kind(
            name,
            self.read,
            self.write,
            version=self.version,
            migrations=self.migrations,
            most=most,
            longest=self.longest,
        )

    def key(self, identity: str = "") -> str:
        return f"{self.name}/{identity}"

    def parse(self, text: str) -> T:
        return self.opened(from_json(text, _DEEPEST_DOCUMENT, _finite))

    def opened(self, data: object) -> T:
        if not isinstance(data, dict) or type(data.get("version")) is not int or data["version"] < 1:
            raise InputError("version", "is missing")
        if data["version"] > self.version:
            raise NewerVersionError
        fields = {name: value for name, value in data.items() if name != "version"}
        for version in range(data["version"], self.version):
            fields = self._migrated(fields, version)
        return self.read(fields)

    def _migrated(self, fields: Json, version: int) -> Json:
        if version not in self.migrations:
            return fields
        try:
            return self.migrations[version](fields)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            # A migration is given unchecked JSON, and one damaged document must not close the roster.
            raise InputError("version", f"{version} could not be brought up to date: {error}") from None

    def text(self, value: T) -> str:
        text = to_json({"version": self.version, **self.write(value)})
        if len(text) > self.longest:
            raise InputError("", f"That {self.noun} is too long to save: the limit is {self.longest:,} characters.")
        return text


def to_json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


def from_json(text: str, deepest: int = _DEEPEST, read_float: Callable[[str], float] = float) -> Any:
    # The browser's stack overflows before Python's own check does, and that ends the interpreter.
    if text.count("[") + text.count("{") > deepest:
        steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
        if max(accumulate(steps), default=0) > deepest:
            raise InputError("text", f"is nested more than {deepest} deep")
    try:
        return json.loads(text.removeprefix("\ufeff"), parse_constant=read_float, parse_float=read_float)
    except ValueError:
        raise InputError("text", "is damaged or cut short: it is not JSON") from None


def _finite(text: str) -> float:
    if not abs(value := float(text)) < float("inf"):
        raise ValueError(text)
    return value


class Reader:
    """Takes checked values from one JSON object. What is left over is `rest()`, to be written back as it came."""

    def __init__(self, data: object, where: str = "") -> None:
        if not isinstance(data, Mapping):
            raise InputError(where.rstrip(".") or "document", "must be an object")
        self._left, self._where = dict(data), where

    def refusal(self, name: str, allowed: str) -> InputError:
        return InputError(self._where + name[:80], f"must be {allowed}")

    def text(self, name: str, longest: int, default: str = "") -> str:
        value = self._left.pop(name, default)
        if not isinstance(value, str) or len(value) > longest:
            raise self.refusal(name, f"text of at most {longest:,} characters")
        return value

    def number(self, name: str, low: int, high: int, default: int | None = 0) -> int:
        """With no default, it is required."""
        value = self._left.pop(name, default)
        if type(value) is not int or not low <= value <= high:
            raise self.refusal(name, f"a whole number from {low} to {high}")
        return value

    def has(self, name: str) -> bool:
        return name in self._left

    def is_null(self, name: str) -> bool:
        """Whether the value is missing or null. If so, it counts as taken."""
        if self._left.get(name) is not None:
            return False
        self._left.pop(name, None)
        return True

    def flag(self, name: str, default: bool = False) -> bool:
        value = self._left.pop(name, default)
        if not isinstance(value, bool):
            raise self.refusal(name, "true or false")
        return value

    def choice(self, name: str, options: tuple[str, ...], default: str | None = None) -> str:
        """One of `options`. The first is the default, unless another is given."""
        value = self._left.pop(name, options[0] if default is None else default)
        if value not in options:
            raise self.refusal(name, "one of " + ", ".join(options))
        return str(value)

    def numbers(self, name: str, low: int, high: int, most: int) -> dict[str, int]:
        inner = Reader(self._left.pop(name, {}), f"{self._where}{name}.")
        if len(inner._left) > most:
            raise self.refusal(name, f"at most {most} numbers")
        return {key: inner.number(key, low, high) for key in list(inner._left)}

    def texts(self, name: str, longest: int, most: int) -> tuple[str, ...]:
        values = self._list(name, most)
        if not all(isinstance(value, str) and len(value) <= longest for value in values):
            raise self.refusal(name, f"texts of at most {longest} characters")
        return tuple(values)

    def number_list(self, name: str, low: int, high: int, most: int) -> tuple[int, ...]:
        values = self._list(name, most)
        if not all(type(value) is int and low <= value <= high for value in values):
            raise self.refusal(name, f"whole numbers from {low} to {high}")
        return tuple(values)

    def record(self, name: str, read: Callable[["Reader"], T]) -> T:
        return read(Reader(self._left.pop(name, {}), f"{self._where}{name}."))

    def records(self, name: str, read: Callable[["Reader"], T], most: int) -> tuple[T, ...]:
        values = enumerate(self._list(name, most))
        return tuple([read(Reader(value, f"{self._where}{name}[{place}].")) for place, value in values])

    def rest(self) -> Json:
        return self._left

    def _list(self, name: str, most: int) -> list[Any] | tuple[Any, ...]:
        values = self._left.pop(name, ())
        if not isinstance(values, list | tuple) or len(values) > most:
            raise self.refusal(name, f"a list of at most {most:,}")
        return values
