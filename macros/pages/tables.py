"""A rulebook's table, as the rows and cells that the `table` macro prints."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from calculators import Row, Rulebook, number, signed
from calculators.core.errors import suggest
from calculators.core.house_rules import columns_of, is_numbered
from calculators.core.library import Game
from calculators.core.wording import label_for
from calculators.view.html import slug
from macros.errors import BuildError
from macros.pages.prose import marked_like


class Grid(NamedTuple):
    headings: list[str]
    rows: dict[str, list[object]]
    dice: str
    """What is rolled on it, if its description says."""


def row_id(table: str, key: str) -> str:
    return f"{slug(table)}-{slug(key)}"


def table_names(game: Game) -> list[str]:
    return [name for name, value in vars(game.rules).items() if isinstance(value, Mapping)]


def grid(game: Game, rules: Rulebook, table: str) -> Grid:
    if table not in table_names(game):
        raise BuildError(f"{game.name} has no table “{table}”. {suggest(table, table_names(game))}")
    about = game.data.get("about", {}).get(table, {})
    numbered = is_numbered(game.data, table)
    columns = {name: column for name, column in columns_of(game.data, table).items() if numbered or name != "name"}
    keys = list(rules[table])
    rows: dict[str, list[object]] = {}
    for key, following, row in zip(keys, [*keys[1:], None], rules[table].values(), strict=True):
        caption = _numbered_caption(key, following, about) if numbered else label_for(key)
        anchor = row_id(table, key)
        # Keys such as "C" and "C++" would share one.
        if anchor in rows:
            anchor += f"-{len(rows)}"
        if not isinstance(row, Row):
            rows[anchor] = [caption, row]
            continue
        first = marked_like(row.key, caption) if numbered else row.name
        rows[anchor] = [
            first,
            *(_cell(vars(row).get(name, ""), column, rules) for name, column in columns.items()),
        ]
    headings = [column.get("label", label_for(name)) for name, column in columns.items()]
    is_plain = not all(isinstance(row, Row) for row in rules[table].values())
    first_heading = about.get("heading", label_for(table))
    return Grid([first_heading, *(["Value"] if is_plain else headings)], rows, about.get("dice", ""))


def _numbered_caption(key: str, following: str | None, about: Mapping[str, Any]) -> str:
    start = number(int(key))
    if not about.get("bands"):
        return start
    if following is None:
        return f"{start} or more"
    return start if int(following) == int(key) + 1 else f"{start}–{number(int(following) - 1)}"


def _cell(value: Any, column: Mapping[str, Any], rules: Rulebook) -> object:
    if isinstance(value, bool):
        return "Yes" if value else ""
    if source := column.get("choices_from"):
        return marked_like(value, rules[source][value].name)
    return marked_like(value, signed(value)) if column.get("signed") else value
