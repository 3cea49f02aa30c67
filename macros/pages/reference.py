"""The rulebooks' keys, as rows for the pages that list them."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from calculators.core.house_rules import allowed, columns_of, is_numbered, rule_keys
from calculators.core.library import Game


class KeyRow(NamedTuple):
    key: str
    meaning: str
    value: str
    allows: str


def figure_keys(game: Game) -> Iterator[KeyRow]:
    for key in _own_keys(game):
        if not isinstance(value := game.data[key], dict):
            about = _about(game, key)
            yield KeyRow(key, about.get("text", ""), json.dumps(value, ensure_ascii=False), allowed(value, about))


def table_keys(game: Game) -> Iterator[KeyRow]:
    for key in _own_keys(game):
        if isinstance(rows := game.data[key], dict):
            columns = (
                f"{name}: {allowed(column['example'], column)}{' (optional)' if 'default' in column else ''}"
                for name, column in columns_of(game.data, key).items()
                if name != "name" or is_numbered(game.data, key)
            )
            yield KeyRow(key, _about(game, key).get("text", ""), ", ".join(rows), "; ".join(columns))


def _own_keys(game: Game) -> list[str]:
    """A table that is read from a page is changed there, and not by a house rule."""
    return [key for key in rule_keys(game.data) if "page" not in _about(game, key)]


def _about(game: Game, key: str) -> Any:
    return game.data.get("about", {}).get(key, {})
