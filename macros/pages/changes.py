"""A house rule in a player's words, for the House rules page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from calculators.core.house_rules import Change, is_numbered
from calculators.core.library import Game
from calculators.core.wording import capitalized, label_for, number
from macros.pages.prose import as_text, modifier


class ToldChange(NamedTuple):
    subject: str
    """Such as "Cover: Half"."""
    now: str
    remark: str


def told(game: Game, change: Change) -> ToldChange:
    key, *within = change.key
    about = game.data.get("about", {}).get(key, {})
    subject = about.get("text") or label_for(key)
    if not within:
        return _changed(game, subject, change, about)
    row, *cell = within
    columns = about.get("columns", {})
    table = about.get("heading") or subject
    if change.value is None:
        return ToldChange(f"{table}: {_row_name(game, key, row, change.original)}", "Removed", "")
    if cell == ["name"]:
        return ToldChange(f"{table}: {change.original}", f"Now called {change.value}", "")
    subject = f"{table}: {_row_name(game, key, row, game.data[key][row])}"
    if cell == ["default"] and "default" not in columns:
        return ToldChange(subject, "The usual one", "Calculators and examples start from it.")
    if cell:
        column = columns.get(cell[0], {})
        return _changed(game, f"{subject} ({_column_name(cell[0], column)})", change, column)
    if not isinstance(change.value, dict):
        return _changed(game, subject, change, {})
    cells = (
        f"{_column_name(name, columns.get(name, {}))}: {_value(game, value, columns.get(name, {})).rstrip('.')}."
        for name, value in game.data[key][row].items()
        if name != "name" and value not in ("", [])
    )
    return ToldChange(subject, "New", " ".join(cells))


def _changed(game: Game, subject: str, change: Change, about: Mapping[str, Any]) -> ToldChange:
    if change.original is None:
        remark = "It is not in the published game."
    elif change.original == "published":
        remark = "In place of the published rule."
    else:
        remark = f"In the published game: {_value(game, change.original, about)}"
    return ToldChange(subject, _value(game, change.value, about), remark)


def _row_name(game: Game, table: str, row: str, cells: object) -> str:
    name = cells.get("name") if isinstance(cells, dict) else None
    if is_numbered(game.data, table):
        return ", ".join(filter(None, (number(int(row)), name)))
    return str(name or label_for(row))


def _column_name(name: str, column: Mapping[str, Any]) -> str:
    return str(column.get("label") or label_for(name))


def _value(game: Game, value: Any, about: Mapping[str, Any]) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | float):
        return modifier(value) if about.get("signed") else number(value)
    if table := about.get("choices_from"):
        return _row_name(game, table, value, game.data[table].get(value))
    return label_for(value) if "choices" in about else capitalized(as_text(value)) or "None"
