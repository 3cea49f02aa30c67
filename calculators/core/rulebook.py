"""A game's figures and tables, read-only."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NoReturn

from calculators.core.errors import suggest
from calculators.core.wording import label_for

# The parts of a rules.toml that describe the game and its keys, and are no rules themselves.
DESCRIPTIONS = ("game", "about")


class Record:
    """Named values, read as `record.name` or `record["name"]`."""

    def __init__(self, values: Mapping[str, object]) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the rules have no “{name}”. {suggest(name, vars(self))}")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("the rules are read-only")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Row(Record):
    """One row of a table: its columns, its `key`, and a `name` that defaults to the key in words."""


class RuleTable(dict[str, Any]):
    """A table's rows by key. `default` is the row that a house rule has put in place of the usual choice, or ""."""

    default = ""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("the rules are read-only")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse  # type: ignore[assignment]


class Rulebook(Record):
    """`rules.target` is a figure, and `rules.sizes` a table: a mapping from text keys to rows.

    A decimal in the file is a Fraction here, so that answers stay exact.
    """

    def __init__(self, data: Mapping[str, Any]) -> None:
        about = data.get("about", {})
        super().__init__(
            {
                key: _table(value, about.get(key, {})) if isinstance(value, dict) else _frozen(value)
                for key, value in data.items()
                if key not in DESCRIPTIONS
            }
        )


def _table(rows: Mapping[str, Any], about: Mapping[str, Any]) -> Mapping[str, Any]:
    defaults = {name: column["default"] for name, column in about.get("columns", {}).items() if "default" in column}
    # Sorting puts a house-ruled row in its place among the others.
    keys = list(rows)
    match about.get("order"):
        case "ascending" | "descending" as order:
            keys.sort(key=int, reverse=order == "descending")
        case "alphabetical":
            keys.sort(key=str.lower)
    table = RuleTable({key: _row(key, rows[key], defaults) for key in keys})
    table.default = about.get("default_row", "")
    return table


def _row(key: str, cells: object, defaults: Mapping[str, object]) -> object:
    if not isinstance(cells, dict):
        return _frozen(cells)
    filled = {"name": label_for(key), **defaults, **cells, "key": key}
    return Row({name: _frozen(cell) for name, cell in filled.items()})


def _frozen(value: object) -> object:
    if isinstance(value, float):
        return Fraction(str(value))
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    if isinstance(value, dict):
        return MappingProxyType({key: _frozen(each) for key, each in value.items()})
    return value


def band(table: Mapping[str, Any], value: int) -> Any:
    """The row for `value` in a table keyed by where each band starts. Lower values get the lowest row."""
    starts = sorted(table, key=int)
    return table[next((start for start in reversed(starts) if int(start) <= value), starts[0])]


class FromRules:
    def __init__(self, source: str | Callable[[Rulebook], object]) -> None:
        self.source = source

    def read(self, rules: Rulebook) -> object:
        return getattr(rules, self.source) if isinstance(self.source, str) else self.source(rules)


def from_rules(source: str | Callable[[Rulebook], object]) -> Any:
    """Stands for a figure, a table or a function of the rules in a signature, so that house rules reach it."""
    return FromRules(source)
