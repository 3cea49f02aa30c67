"""A place inside a document, such as ("gear", the row's key, "quantity").

A row is named by a key and never by its place, so that an action still fits after another tab has changed the list.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from calculators.core.errors import suggest
from calculators.documents.attributes import Attribute
from calculators.documents.records import Record, attributes_of
from calculators.documents.store import fresh_id
from calculators.view.screens.visit import refusal

R = TypeVar("R", bound=Record)
Path = Sequence[str]


def attribute_named(record: type[Record], name: str) -> Attribute:
    attributes = attributes_of(record)
    if name not in attributes:
        raise AttributeError(f"{record.__name__} has no field “{name}”. {suggest(name, attributes)}")
    return attributes[name]


def attributes_along(record: type[Record], path: Path) -> list[Attribute]:
    """The attributes that a path passes through, outermost first."""
    attribute = attribute_named(record, path[0])
    rest = path[1:] if attribute.shape == "value" else path[2:]
    return [attribute, *attributes_along(attribute.record, rest)] if rest else [attribute]


def _key_field(attribute: Attribute) -> str:
    """The field that names a row, if one does. A field that is typed in cannot, as it changes with each letter."""
    name, fields = attribute.rows.key or "id", attributes_of(attribute.record)
    return name if name in fields and not fields[name].is_labelled else ""


def keyed_rows(attribute: Attribute, rows: Sequence[R]) -> dict[str, R]:
    """A row with no key of its own goes by its place, until the first change to the list makes that its id."""
    field, keyed = _key_field(attribute), dict[str, R]()
    for place, row in enumerate(rows):
        key = str(getattr(row, field) if field else row.extra.get("id", place))
        while key in keyed:
            key += "+"
        keyed[key] = row
    return keyed


def rows_from(attribute: Attribute, keyed: dict[str, R]) -> tuple[R, ...]:
    """The reverse of `keyed_rows`."""
    if _key_field(attribute) or "id" in attributes_of(attribute.record):
        return tuple(keyed.values())
    return tuple([row._replace(extra={"id": key, **row.extra}) for key, row in keyed.items()])


def new_row(attribute: Attribute, **fields: Any) -> tuple[str, Record]:
    key, field = fresh_id(), _key_field(attribute)
    return key, attribute.record(**({field: key} if field else {}), **fields)


def value_at(record: Record, path: Path) -> Any:
    """None for an entry that a mapping lacks."""
    attribute, value = attribute_named(type(record), path[0]), getattr(record, path[0])
    rest = path[1:]
    if rest and attribute.shape == "mapping":
        return value.get(rest[0])
    if rest and attribute.shape == "list":
        value, rest = _row(keyed_rows(attribute, value), rest[0]), rest[1:]
    return value_at(value, rest) if rest else value


def changed_at(record: R, path: Path, change: Callable[[Any], Any]) -> R:
    """A copy with `change` applied to the value at `path`. A row or entry that it changes to None is removed."""
    attribute, value = attribute_named(type(record), path[0]), getattr(record, path[0])
    rest = path[1:]
    if not rest:
        value = change(value)
    elif attribute.shape == "mapping":
        entries = {**value, rest[0]: change(value.get(rest[0]))}
        value = {key: entry for key, entry in entries.items() if entry is not None}
    elif attribute.shape == "list":
        rows = keyed_rows(attribute, value)
        row = _row(rows, rest[0])
        rows[rest[0]] = changed_at(row, rest[1:], change) if rest[1:] else change(row)
        value = rows_from(attribute, {key: row for key, row in rows.items() if row is not None})
    else:
        value = changed_at(value, rest, change)
    return record._replace(**{attribute.name: value})


def _row(rows: dict[str, R], key: str) -> R:
    if key not in rows:
        raise refusal("That has been removed.")
    return rows[key]
