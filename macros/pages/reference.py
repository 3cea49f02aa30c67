"""The rulebooks' keys and the house rules, as rows for the pages that list them."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from calculators.core.house_rules import Change, allowed, columns_of, is_numbered, rule_keys
from calculators.core.library import Game
from macros.pages.prose import as_text


class KeyRow(NamedTuple):
    key: str
    meaning: str
    value: str
    allows: str


def figure_keys(game: Game) -> Iterator[KeyRow]:
    for key in rule_keys(game.data):
        if not isinstance(value := game.data[key], dict):
            about = _about(game, key)
            yield KeyRow(key, about.get("text", ""), json.dumps(value, ensure_ascii=False), allowed(value, about))


def table_keys(game: Game) -> Iterator[KeyRow]:
    for key in rule_keys(game.data):
        if isinstance(rows := game.data[key], dict):
            columns = (
                f"{name}: {allowed(column['example'], column)}{' (optional)' if 'default' in column else ''}"
                for name, column in columns_of(game.data, key).items()
                if name != "name" or is_numbered(game.data, key)
            )
            yield KeyRow(key, _about(game, key).get("text", ""), ", ".join(rows), "; ".join(columns))


class ChangeRow(NamedTuple):
    meaning: str
    key: str
    original: str
    value: str


def change_row(game: Game, change: Change) -> ChangeRow:
    top, *rest = change.key
    about = _about(game, top)
    if len(rest) > 1:
        rest[1] = about.get("columns", {}).get(rest[1], {}).get("label", rest[1])
    meaning = ": ".join([about.get("text", top), *([", ".join(rest)] if rest else [])])
    return ChangeRow(
        meaning, ".".join(change.key), _told(change.original, "Not in the game"), _told(change.value, "Removed")
    )


def _told(value: object, if_absent: str) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name}: {as_text(cell)}" for name, cell in value.items()) or "In the game"
    return if_absent if value is None else as_text(value)


def _about(game: Game, key: str) -> Any:
    return game.data.get("about", {}).get(key, {})
