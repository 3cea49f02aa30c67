"""Storing each row of a long list as a field of its own.

Undo keeps the fields that a step changed. With a field for each row, a step that changes one row keeps that row,
and not the whole list.
"""

from operator import attrgetter
from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.documents.attributes import Attribute
from calculators.documents.kinds import Json, Kind, Reader
from calculators.documents.records import D, Record, attributes_of, checked_json, kind_of, read_record


def spread_kind(document: type[D], *lists: str) -> Kind[D]:
    """Like `kind_of`, but row 3 of the list `fighters` is stored as the field "fighters 3".

    Each list's `Rows` names a `key`, a whole number from 1 that also gives the rows their order. Migrations see the
    fields as they are stored, and the document's own `validate` sees those lists empty.
    """
    plain = kind_of(document)
    layout = _Layout(plain, {name: attributes_of(document)[name] for name in lists})
    return Kind(
        plain.name,
        layout.read,
        layout.write,
        version=plain.version,
        migrations=plain.migrations,
        single=plain.single,
        most=plain.most,
        longest=plain.longest,
    )


class _Row(NamedTuple):
    record: Record
    stored: Json


class _Layout:
    def __init__(self, plain: Kind[Any], lists: dict[str, Attribute]) -> None:
        self.plain, self.lists = plain, lists
        # By field, the rows last read or written. A step changes few, and the others need no second check.
        self._known: dict[str, _Row] = {}

    def read(self, stored: Json) -> Any:
        rows = {field: self._read_row(field, value) for field, value in stored.items() if self._is_row(field)}
        lists = {}
        for name, attribute in self.lists.items():
            records = [row.record for field, row in rows.items() if field.startswith(f"{name} ")]
            _check_length(attribute, len(records))
            lists[name] = tuple(sorted(records, key=attrgetter(attribute.rows.key)))
        self._known = rows
        return self.plain.read({field: value for field, value in stored.items() if field not in rows})._replace(**lists)

    def _is_row(self, field: str) -> bool:
        return field.partition(" ")[0] in self.lists

    def _read_row(self, field: str, value: object) -> _Row:
        if (known := self._known.get(field)) and known.stored == value:
            return known
        name, _, number = field.partition(" ")
        if not (_is_row_number(number) and isinstance(value, dict)):
            raise InputError(field[:80], "must be an object, numbered from 1")
        attribute = self.lists[name]
        return _Row(
            read_record(attribute.record, Reader(value | {attribute.rows.key: int(number)}, f"{field}.")), value
        )

    def write(self, document: Record) -> Json:
        fields = checked_json(document._replace(**dict.fromkeys(self.lists, ())))
        rows = {}
        for name, attribute in self.lists.items():
            del fields[name]
            _check_length(attribute, len(getattr(document, name)))
            for record in getattr(document, name):
                field = f"{name} {getattr(record, attribute.rows.key)}"
                known = self._known.get(field)
                rows[field] = known if known and known.record is record else _written(record, attribute.rows.key)
        self._known = rows
        return fields | {field: row.stored for field, row in rows.items()}


def _written(record: Record, key: str) -> _Row:
    """Without its key, which is in the field's name, and without what has its default."""
    usual = {name for name, attribute in attributes_of(record).items() if getattr(record, name) == attribute.default}
    return _Row(
        record, {name: value for name, value in checked_json(record).items() if name != key and name not in usual}
    )


def _check_length(attribute: Attribute, length: int) -> None:
    if length > attribute.rows.most:
        raise InputError(attribute.name, f"must be at most {attribute.rows.most:,}")


def _is_row_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10 and text[0] != "0"
