"""A TOML file that a person edits, and messages that name the line of a key in it."""

import re
from pathlib import Path
from typing import Any

from calculators.core.house_rules import Key
from calculators.core.loading import read_toml
from macros.errors import BuildError, short_path


def read_optional(path: Path) -> dict[str, Any]:
    """The file's contents, or nothing if there is no such file."""
    if not path.exists() and (misnamed := path.with_name(f"{path.name}.txt")).exists():
        raise BuildError(f"{short_path(misnamed)}: rename this to {path.name}; an editor has added .txt")
    return read_toml(short_path(path)) if path.exists() else {}


def refusal(path: Path, key: Key, problem: str) -> BuildError:
    """An error that reads `file:line: key problem`."""
    return BuildError(f"{short_path(path)}:{_line_of(path, key)}: {'.'.join(key)} {problem}".rstrip())


def _line_of(path: Path, key: Key) -> int:
    """The line by which the key's parts have all appeared, in order. tomllib keeps no positions."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", path.read_text("utf-8-sig"))
    position = 0
    for part in key:
        as_key = re.compile(rf"""(?<![\w-]){re.escape(part)}(?=["']?\s*[=.\]])""")
        as_word = re.compile(rf"(?<![\w-]){re.escape(part)}(?![\w-])")
        if found := as_key.search(text, position) or as_word.search(text, position):
            position = found.end()
    return text.count("\n", 0, position) + 1
