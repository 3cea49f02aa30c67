"""Checks the `[game]` and `[about]` tables of a rules.toml, so that a slip there is named and not ignored."""

import json
from collections.abc import Mapping
from typing import Any

from calculators.core.errors import suggest
from calculators.core.house_rules import columns_of, is_numbered, rule_keys
from macros.errors import BuildError

_NUMBER = (int, float)
_GAME = {
    "title": str,
    "short_title": str,
    "summary": str,
    "credit": str,
    "accent": (str, dict),
    "main_calculator": str,
    "pages": list,
    "shortcuts": dict,
    "place": int,
    "page_tables": dict,
    "always": bool,
}
_VALUE = {"min": _NUMBER, "max": _NUMBER, "choices": list, "decimal": bool}
_COLUMN = _VALUE | {"label": str, "signed": bool, "default": object, "choices_from": str, "only_with": dict}
_FIGURE = _VALUE | {"text": str, "at_most": str, "below": str, "multiple_of": str, "shared_among": dict}
_TABLE = {
    "text": str,
    "heading": str,
    "order": str,
    "bands": bool,
    "ladder": bool,
    "falls_by": str,
    "hint": str,
    "dice": str,
    "fixed_rows": bool,
    "min": int,
    "max": int,
    "columns": dict,
}
_NAMING_A_KEY = ("at_most", "below", "multiple_of", "choices_from")
_ORDERS = ("ascending", "descending", "alphabetical")


def check_description(data: Mapping[str, Any], file: str) -> None:
    def check(place: str, given: object, kinds: Mapping[str, Any]) -> None:
        if not isinstance(given, dict):
            raise BuildError(f"{file}: {place} must be a table")
        for key, value in given.items():
            if key not in kinds:
                raise BuildError(f"{file}: {place}.{key} is unknown. {suggest(key, kinds)}")
            if not isinstance(value, kinds[key]):
                raise BuildError(f"{file}: {place}.{key} has the wrong type")
            allowed = rule_keys(data) if key in _NAMING_A_KEY else _ORDERS if key == "order" else [value]
            if value not in allowed:
                raise BuildError(f"{file}: {place}.{key} cannot be “{value}”. {suggest(value, allowed)}")

    try:
        json.dumps(data, allow_nan=False)
    except (TypeError, ValueError):
        raise BuildError(f"{file}: a rulebook cannot hold a date, a time, inf or nan") from None
    check("game", data.get("game", {}), _GAME)
    check("about", data.get("about", {}), dict.fromkeys(rule_keys(data), dict))
    for key, about in data.get("about", {}).items():
        check(f"about.{key}", about, _TABLE if isinstance(data[key], dict) else _FIGURE)
        for name, column in about.get("columns", {}).items():
            check(f"about.{key}.columns.{name}", column, _COLUMN)
            check(
                f"about.{key}.columns.{name}.only_with",
                column.get("only_with", {}),
                dict.fromkeys(columns_of(data, key), str),
            )
        if is_numbered(data, key) and not all(row.removeprefix("-").isdecimal() for row in data[key]):
            raise BuildError(f"{file}: {key} is in {about['order']} order, so its rows must be whole numbers")
