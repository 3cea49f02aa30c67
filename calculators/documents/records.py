"""Typed classes whose annotations say how they are stored, limited and edited."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NoReturn, Self, TypeVar, dataclass_transform, get_type_hints

from calculators.core.errors import InputError, suggest
from calculators.core.fields import Field
from calculators.documents.attributes import EMPTY_MAPPING, NO_DEFAULT, Attribute, Rows, attribute_for, plain_reader
from calculators.documents.kinds import Json, Kind, Migrations, Reader

R = TypeVar("R", bound="Record")
D = TypeVar("D", bound="Document")

_RESERVED = ("validate", "version")
_STORABLE = "int, bool, str, Literal[…], a Record, a tuple[…, ...] of those, or Mapping[str, int]"


@dataclass_transform(frozen_default=True)
class Record:
    """An immutable part of a document, declared and used like a NamedTuple.

    `extra` holds the stored fields that nobody declared, which are written back as they came.
    """

    _attributes: ClassVar[Mapping[str, Attribute]] = EMPTY_MAPPING
    _defaults: ClassVar[Mapping[str, Any]] = EMPTY_MAPPING
    _readers: ClassVar[Mapping[str, Callable[[Reader], Any]]] = EMPTY_MAPPING
    _positional: ClassVar[tuple[str, ...]] = ()
    _place: ClassVar[tuple[str, int]]

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        cls._place = _class_statement()
        for name, value in vars(cls).items():
            if isinstance(value, Field | Rows):
                form = f"{name}: Annotated[its type, {type(value).__name__}(…)] = its default"
                raise _mistake(cls, f"write “{name}” as `{form}`")
        attributes = {}
        for name, hint in get_type_hints(cls, include_extras=True).items():
            if name.startswith("_"):
                continue
            if name in _RESERVED or any(isinstance(vars(base).get(name), property) for base in cls.__mro__[1:]):
                raise _mistake(cls, f"“{name}” needs another name, as its base class uses that one")
            attribute = attribute_for(name, hint, getattr(cls, name, NO_DEFAULT), _is_record)
            if attribute is None:
                raise _mistake(cls, f"“{name}” cannot be stored. It needs a field that fits its type: {_STORABLE}")
            attributes[name] = attribute
        if not kw_only:
            cls._positional += tuple(name for name in attributes if name not in cls._attributes)
        cls._attributes = attributes
        cls._readers = {name: _reader(attribute) for name, attribute in attributes.items()}
        cls._defaults = {name: attribute.default for name, attribute in attributes.items()}

    def __init__(self, /, *in_order: Any, **named: Any) -> None:
        if len(in_order) > len(self._positional):
            raise TypeError(f"{type(self).__name__} takes at most {len(self._positional)} fields in order")
        vars(self).update(self._defaults)
        vars(self).update(zip(self._positional, in_order, strict=False))
        self._set(named)

    @property
    def extra(self) -> Mapping[str, Any]:
        kept: Mapping[str, Any] = vars(self).get("extra", EMPTY_MAPPING)
        return kept

    def validate(self) -> None:
        """Raises InputError for what no one field can check. It runs on reading, and before saving."""

    def _replace(self, /, **changes: Any) -> Self:
        """A copy with some fields changed."""
        changed = object.__new__(type(self))
        vars(changed).update(vars(self))
        changed._set(changes)
        return changed

    def _asdict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults}

    def _set(self, values: Mapping[str, Any]) -> None:
        for name in values:
            if name not in self._defaults and name != "extra":
                raise TypeError(f"{type(self).__name__} has no field “{name}”. {suggest(name, self._defaults)}")
        vars(self).update(values)
        if not self.extra:
            vars(self).pop("extra", None)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is read-only: use _replace({name}=…)")

    def __eq__(self, other: object) -> bool:
        return self is other or (type(self) is type(other) and vars(self) == vars(other))

    def __hash__(self) -> int:
        return hash(tuple(value for value in self._asdict().values() if not isinstance(value, Mapping)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


def _is_record(hint: object) -> bool:
    return isinstance(hint, type) and issubclass(hint, Record)


def _class_statement() -> tuple[str, int]:
    """The file and line of the one being run."""
    frame = sys._getframe(1)
    while frame.f_back and frame.f_code.co_name == "__init_subclass__":
        frame = frame.f_back
    return frame.f_code.co_filename, frame.f_lineno


def _mistake(record: type[Record], problem: str) -> TypeError:
    return TypeError(f"{record.__name__}: {problem}")


class Document(Record):
    """A record that is stored by itself: `class Hero(Document, name="mygame.character", version=1)`.

    `name` is its address in storage, so it must never change. Raise `version` when the stored form does, and
    give `migrations={1: function}`, from the JSON of version 1 to that of version 2. A `single` kind has one
    document, with no id. `most` limits their number, and `longest` each one's JSON. An `abstract` class is
    only a base for others.
    """

    _kind: ClassVar[Kind[Any]]

    def __init_subclass__(
        cls,
        *,
        name: str = "",
        version: int = 1,
        migrations: Migrations | None = None,
        single: bool = False,
        most: int = 1000,
        longest: int = 200_000,
        abstract: bool = False,
        kw_only: bool = False,
    ) -> None:
        super().__init_subclass__(kw_only=kw_only)
        if abstract:
            return
        if "." not in name:
            raise _mistake(cls, 'it needs a name to be stored under, such as name="mygame.character"')
        migrations = migrations or {}
        if missing := [each for each in range(1, version) if each not in migrations]:
            raise _mistake(cls, f"version {version} needs migrations={{{missing[0]}: function}}")
        cls._kind = Kind(
            name,
            lambda data: read_record(cls, Reader(data)),
            checked_json,
            version=version,
            migrations=migrations,
            single=single,
            most=most,
            longest=longest,
        )


def kind_of(document: type[D]) -> Kind[D]:
    """What `visit.store` takes, to get and put documents of this class."""
    return document._kind


def attributes_of(record: Record | type[Record]) -> Mapping[str, Attribute]:
    return record._attributes


def declared_at(record: type[Record]) -> tuple[str, int]:
    """The file and line of its `class` statement."""
    return record._place


def check_default(record: type[Record], name: str) -> None:
    """Raises InputError if this field's default could not be saved."""
    record._readers[name](Reader({name: _plain(record._defaults[name])}))


def read_record(record: type[R], reader: Reader) -> R:
    """Takes one record from untrusted JSON. A missing field has its default."""
    found = object.__new__(record)
    values = vars(found)
    values.update(record._defaults)
    for name, read in record._readers.items():
        if reader.has(name):
            values[name] = read(reader)
    if rest := reader.rest():
        values["extra"] = rest
    found.validate()
    return found


def _reader(attribute: Attribute) -> Callable[[Reader], Any]:
    read = _nested_reader(attribute) if attribute.record else plain_reader(attribute)
    if attribute.is_optional:
        return lambda reader: None if reader.is_null(attribute.name) else read(reader)
    return read


def _nested_reader(attribute: Attribute) -> Callable[[Reader], Any]:
    def read_one(reader: Reader) -> Record:
        found: Record = read_record(attribute.record, reader)
        return found

    def read_rows(reader: Reader) -> tuple[Record, ...]:
        rows = reader.records(attribute.name, read_one, attribute.rows.most)
        if attribute.rows.key:
            _refuse_twins(attribute.name, [getattr(row, attribute.rows.key) for row in rows])
        return rows

    return read_rows if attribute.shape == "list" else lambda reader: reader.record(attribute.name, read_one)


def _refuse_twins(name: str, keys: list[object]) -> None:
    seen = set()
    for key in keys:
        if key in seen:
            raise InputError(name, f"has “{key}” twice")
        seen.add(key)


def checked_json(record: Record) -> Json:
    """A record as JSON. One that would not read back is refused, so that nothing unreadable is ever saved."""
    data = record_json(record)
    read_record(type(record), Reader(data))
    return data


def record_json(record: Record) -> Json:
    """A record as JSON, unchecked. A field is left out only if it is None, and that is its default."""
    values, data = vars(record), {}
    for name, default in record._defaults.items():
        value = values[name]
        if value is not None or default is not None:
            data[name] = value if isinstance(value, str | int | None) else _plain(value)
    return data | values["extra"] if "extra" in values else data


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return record_json(value)
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    return dict(value) if isinstance(value, Mapping) else value
