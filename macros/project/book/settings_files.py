"""Reads the settings that a book keeps for another tool. They are data, and may hold anything."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from macros.errors import BuildError, short_path
from macros.project.text import read_text

_QUOTED = r"""(["'`])((?:\\.|(?!\1)[^\\\n])*)\1"""
# The value is only looked at, so that a second entry on its line is found too.
_SCRIPT_ENTRY = re.compile(r"""\b(?P<key>\w+)["']?\s*:\s*(?=(?P<value>\[[^][{}]*\]|["'`].{0,500}))""")
_SCRIPT_COMMENT = re.compile(r"^[ \t]*(?://.*|/\*(?s:.*?)(?:\*/|\Z))", re.MULTILINE)


def read_settings_file(file: Path, book: Path) -> Mapping[str, Any]:
    """Nothing, if the file is missing or leads out of the `book`."""
    if not file.is_file() or not is_within(file, book):
        return {}
    written = read_text(file)
    try:
        if file.suffix == ".toml":
            found = tomllib.loads(written)
        elif file.suffix == ".json":
            found = json.loads(written)
        elif file.suffix in (".yml", ".yaml", ""):
            # This loader keeps every value as text, and passes over tags such as MkDocs's !!python/name.
            found = yaml.load(written.expandtabs(), yaml.BaseLoader)
        else:
            found = _script_entries(written)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise UnreadableSettingsError(f"{short_path(file)}: {_cause(error)}, so its settings are not used.") from None
    return table(found)


class UnreadableSettingsError(BuildError):
    """The build reports it, and goes on."""


def _cause(error: Exception) -> str:
    if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark:
        return f"{error.problem} (at line {error.problem_mark.line + 1})"
    return str(error).partition("\n")[0]


def _script_entries(script: str) -> dict[str, str | list[str]]:
    """The first text, or list of texts, that a script gives for each key. The script is never run."""
    entries: dict[str, str | list[str]] = {}
    for entry in _SCRIPT_ENTRY.finditer(_SCRIPT_COMMENT.sub("", script)):
        quoted = [re.sub(r"\\(.)", r"\1", found[2]) for found in re.finditer(_QUOTED, entry["value"])]
        entries.setdefault(entry["key"], quoted if entry["value"].startswith("[") else "".join(quoted[:1]))
    return entries


def is_within(path: Path, folder: Path) -> bool:
    """Whether it exists inside the folder, once links are followed."""
    try:
        return path.resolve(strict=True).is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        return False


def table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def text(*values: object) -> str:
    """The first of these that is text."""
    return next((value.strip() for value in values if isinstance(value, str) and value.strip()), "")


def texts(value: object) -> list[str]:
    """The texts in a list, or the lines of one text."""
    listed = value.splitlines() if isinstance(value, str) else value if isinstance(value, list) else []
    return list(filter(None, map(text, listed)))
