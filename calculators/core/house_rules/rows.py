"""Rows of a table, changed, added and removed."""

from collections.abc import Iterator, Mapping
from typing import Any

from calculators.core.errors import suggest
from calculators.core.house_rules.keys import Change, Key, RefusedKeyError, checked, columns_of, is_numbered
from calculators.core.house_rules.row_names import in_style, lookalike, matching_row
from calculators.core.wording import label_for, listed

LONGEST_ROW_KEY = 60
MOST_ROWS = 500
# Where a new row may be put, in the order that makes each an offset from its neighbour.
SIDES = ("before", "after")

Cells = Mapping[str, Any]


def overlay_table(original: Mapping[str, Any], data: dict[str, Any], table: str, wanted: object) -> Iterator[Change]:
    rows, about = data[table], original.get("about", {}).get(table, {})
    if not isinstance(wanted, dict):
        raise RefusedKeyError((table,), f"is a table, so name one of its rows, such as “{next(iter(rows), 'new')}”")
    sample: object = next(iter(rows.values()), {})
    columns = {"name": {"example": ""}} | columns_of(original, table)
    for typed_key, cells in wanted.items():
        row = _row_key(original, rows, table, typed_key)
        place = (table, typed_key)
        hint = suggest(row, rows)
        if isinstance(cells, dict) and "default" in cells and "default" not in columns:
            cells = dict(cells)
            if checked((*place, "default"), cells.pop("default"), True, {}):
                yield _make_default(data, place, row)
        if about.get("fixed_rows") and (cells is False or row not in rows):
            raise RefusedKeyError(place, f"cannot be added or removed: the rules name each row of this table. {hint}")
        if cells is False and not isinstance(sample, bool):
            if row not in rows:
                raise RefusedKeyError(place, f"is no row, so it cannot be removed. {hint}")
            yield Change((table, row), rows.pop(row), None)
        elif not isinstance(sample, dict):
            if checked(place, cells, sample, {}) != rows.get(row):
                yield Change((table, row), rows.get(row), cells)
                rows[row] = cells
        elif not isinstance(cells, dict):
            raise RefusedKeyError(place, f"must set some of {listed(columns)}, or be false to remove the row")
        elif row in rows:
            _check_cells(place, cells, rows[row], columns, about)
            yield from _change_row(rows[row], (table, row), cells, columns)
        else:
            _add_row(rows, place, row, cells, columns, about)
            yield Change((table, row), None, cells)
    if not 0 < len(rows) <= MOST_ROWS:
        raise RefusedKeyError((table,), f"must keep from 1 to {MOST_ROWS} rows")


def _make_default(data: dict[str, Any], place: Key, row: str) -> Change:
    about = data.setdefault("about", {}).setdefault(place[0], {})
    if about.setdefault("default_row", row) != row:
        raise RefusedKeyError((*place, "default"), f"cannot be, as “{about['default_row']}” is this table's default")
    return Change((place[0], row, "default"), False, True)


def _check_cells(place: Key, cells: Cells, before: Cells, columns: Cells, about: Cells) -> None:
    for name, cell in cells.items():
        if name not in columns:
            raise RefusedKeyError(
                (*place, name), f"is no column of this table. {suggest(name, columns)} {about.get('hint', '')}".rstrip()
            )
        checked((*place, name), cell, columns[name]["example"], columns[name])
        for other, needed in columns[name].get("only_with", {}).items():
            if {other: columns[other].get("default"), **before, **cells}[other] != needed:
                raise RefusedKeyError(
                    (*place, name), f'counts for nothing unless this row also has {other} = "{needed}"'
                )


def _change_row(row: dict[str, Any], place: Key, cells: Cells, columns: Cells) -> Iterator[Change]:
    for name, cell in cells.items():
        before = row.get(name, label_for(place[-1]) if name == "name" else columns[name].get("default"))
        if cell != before:
            row[name] = cell
            yield Change((*place, name), before, cell)


def _add_row(rows: dict[str, Any], place: Key, key: str, typed: Cells, columns: Cells, about: Cells) -> None:
    sides = {} if "order" in about else {side: typed[side] for side in SIDES if side in typed and side not in columns}
    cells = {name: cell for name, cell in typed.items() if name not in sides}
    _check_cells(place, cells, {}, columns, about)
    if missing := [name for name, each in columns.items() if name not in (*cells, "name") and "default" not in each]:
        raise RefusedKeyError(place, f"is a new row, so it needs {listed(missing)}. {suggest(key, rows)}")
    if "name" not in cells and (meant := lookalike(key, rows)):
        raise RefusedKeyError(place, f'is no row. Did you mean “{meant}”? If it is a new one, give it a name = "…"')
    # The key may have lost the capitals that were typed.
    if (spelled := label_for(place[-1].strip())) != label_for(key) and not key.lstrip("-").isdecimal():
        cells.setdefault("name", spelled)
    entries = list(rows.items())
    entries.insert(_position(rows, place, cells, sides, about), (key, cells))
    rows.clear()
    rows.update(entries)


def _position(rows: Cells, place: Key, cells: Cells, sides: Cells, about: Cells) -> int:
    if len(sides) > 1 or (about.get("ladder") and rows and not sides):
        raise RefusedKeyError(place, f'needs one place among {listed(rows)}, as in after = "{next(iter(rows), "")}"')
    for side, neighbour in sides.items():
        if (found := matching_row(str(neighbour), rows)) is None:
            raise RefusedKeyError((*place, side), f"must be a row of this table. {suggest(str(neighbour), rows)}")
        return list(rows).index(found) + SIDES.index(side)
    column = about.get("falls_by", "")
    ranked = [(at, row[column]) for at, row in enumerate(rows.values()) if column in row and column in cells]
    return next((at for at, value in ranked if value < cells[column]), ranked[-1][0] + 1 if ranked else len(rows))


def _row_key(original: Mapping[str, Any], rows: Cells, table: str, typed: str) -> str:
    if not typed.strip() or len(typed) > LONGEST_ROW_KEY or not typed.isprintable():
        raise RefusedKeyError((table, typed), f"must be a name of 1 to {LONGEST_ROW_KEY} letters")
    if not is_numbered(original, table):
        return matching_row(typed, {**original[table], **rows}) or in_style(typed, original[table])
    try:
        number = int(typed.replace("−", "-"))
    except ValueError:
        raise RefusedKeyError((table, typed), "must be a whole number, as this table's rows are") from None
    return str(checked((table, typed), number, 0, original["about"][table]))
