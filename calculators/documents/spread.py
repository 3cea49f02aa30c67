"""Storing each row of a long list as a field of its own.

Undo keeps the fields that a step changed. With a field for each row, a step that changes one row keeps that row,
and not the whole list.
"""

from typing import Any

from calculators.core.errors import InputError
from calculators.documents.kinds import Json, Kind
from calculators.documents.records import D, Record, attributes_of, checked_json, kind_of


def spread_kind(document: type[D], *lists: str) -> Kind[D]:
    """Like `kind_of`, but row 3 of the list `fighters` is stored as the field "fighters 3".

    Each list's `Rows` names a `key`, a whole number from 1 that also gives the rows their order. Migrations see the
    fields as they are stored.
    """
    plain = kind_of(document)
    layout = _Layout(plain, {name: attributes_of(document)[name].rows.key for name in lists})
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


class _Layout:
    def __init__(self, plain: Kind[Any], keys: dict[str, str]) -> None:
        self.plain, self.keys = plain, keys
        # Most rows are the very objects that were last written, and need no second check.
        self._written: dict[int, tuple[Record, Json]] = {}

    def read(self, stored: Json) -> Any:
        fields: Json = {}
        rows: dict[str, dict[int, Json]] = {name: {} for name in self.keys}
        for field, value in stored.items():
            name, _, number = field.partition(" ")
            if name not in rows:
                fields[field] = value
            elif _is_row_number(number) and isinstance(value, dict):
                rows[name][int(number)] = value | {self.keys[name]: int(number)}
            else:
                raise InputError(field[:80], "must be an object, numbered from 1")
        lists = {name: [numbered[number] for number in sorted(numbered)] for name, numbered in rows.items()}
        return self.plain.read(fields | lists)

    def write(self, document: Record) -> Json:
        fields = checked_json(document._replace(**dict.fromkeys(self.keys, ())))
        written = {}
        for name, key in self.keys.items():
            del fields[name]
            rows, most = getattr(document, name), attributes_of(document)[name].rows.most
            if len(rows) > most:
                raise InputError(name, f"must be at most {most:,}")
            for row in rows:
                written[id(row)] = self._written.get(id(row)) or (row, _without(key, checked_json(row)))
                fields[f"{name} {getattr(row, key)}"] = written[id(row)][1]
        self._written = written
        return fields


def _without(key: str, fields: Json) -> Json:
    return {name: value for name, value in fields.items() if name != key}


def _is_row_number(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10 and text[0] != "0"
