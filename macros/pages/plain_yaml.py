"""YAML from a book, which may be mistyped or made to exhaust its reader."""

from typing import Any

import yaml

_DEEPEST = 30
# Shorter text cannot nest deeply enough to overflow the parser's stack.
_SHALLOW_LENGTH = 4000
# PyYAML has the fast loaders only where it was built with libyaml.
_TYPED = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_AS_WRITTEN = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def load_mapping(text: str, *, as_written: bool = False) -> dict[Any, Any]:
    """Reads names and values, or raises ValueError. `as_written` keeps "+3" and "no" as text."""
    try:
        if len(text) > _SHALLOW_LENGTH or "&" in text:
            _refuse_bombs(text)
        found = yaml.load(text, _AS_WRITTEN if as_written else _TYPED)
    except (yaml.YAMLError, RecursionError) as error:
        raise ValueError(getattr(error, "problem", None) or "it is not YAML") from None
    if not isinstance(found, dict):
        raise ValueError("it has no names and values")
    return found


def _refuse_bombs(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, _AS_WRITTEN):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST:
            raise ValueError(f"it is nested more than {_DEEPEST} deep")
        if isinstance(event, yaml.AliasEvent):
            raise ValueError("it repeats a value with *")
