"""The settings in tableside.toml, checked."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from calculators.core.errors import suggest
from macros.project.toml_file import read_optional, refusal

MenuSetting = Sequence["str | Mapping[str, str | MenuSetting]"]


@dataclass(frozen=True)
class Settings:
    """docs/guide/projects.md explains each. Text is unescaped, and paths are from the top of the pages."""

    title: str = ""
    description: str = ""
    identity: str = ""
    language: str = "en"
    games: Sequence[str] | None = None
    manual: bool = False
    pages: str = "docs"
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    menu: MenuSetting = ()
    logo: str = ""
    stylesheet: str = ""
    accent: Mapping[str, str] = field(default_factory=dict)
    """A colour for each of "light" and "dark", or nothing."""
    footer: str = ""
    licence: str = ""
    words: Mapping[str, str] = field(default_factory=dict)
    tap_to_roll: bool = True


def read_settings(file: Path) -> dict[str, Any]:
    """The settings that the file gives, ready for `Settings`."""
    given = read_optional(file)
    for key, value in given.items():
        if key not in _RULES:
            raise refusal(file, (key,), f"is no setting. {suggest(key, _RULES) or _ALL}")
        is_allowed, wanted = _RULES[key]
        if not is_allowed(value):
            raise refusal(file, (key,), f"must be {wanted}")
    # As a path is often typed.
    given |= {key: given[key].replace("\\", "/").removeprefix("./") for key in ("logo", "stylesheet") if key in given}
    if isinstance(accent := given.get("accent"), str):
        given["accent"] = {"light": accent, "dark": accent}
    return given


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_texts(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_text, value))


def _matching(pattern: str) -> Callable[[object], bool]:
    return lambda value: isinstance(value, str) and re.fullmatch(pattern, value) is not None


_is_colour = _matching("#[0-9a-fA-F]{6}")


def _is_accent(value: object) -> bool:
    if isinstance(value, dict):
        return value.keys() == {"light", "dark"} and all(map(_is_colour, value.values()))
    return _is_colour(value)


def _is_menu(value: object) -> bool:
    return isinstance(value, list) and all(map(_is_menu_entry, value))


def _is_menu_entry(entry: object) -> bool:
    if isinstance(entry, dict):
        return all(_is_text(inner) or _is_menu(inner) for inner in entry.values())
    return _is_text(entry)


_Rule = tuple[Callable[[object], bool], str]
_TEXT: _Rule = (_is_text, "text in quotes")
_SWITCH: _Rule = (lambda value: isinstance(value, bool), "true or false")
_PATTERNS: _Rule = (_is_texts, 'a list of gitignore patterns, such as ["maps/", "*.pdf"]')
_RULES: dict[str, _Rule] = {
    "title": _TEXT,
    "description": _TEXT,
    "identity": (_matching(r"[\w-]{1,64}"), "up to 64 letters, digits and hyphens, in quotes"),
    "language": (_matching("[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*"), 'a language code, such as "cs" or "pt-BR"'),
    "games": (_is_texts, "a list of names"),
    "manual": _SWITCH,
    "pages": _TEXT,
    "include": _PATTERNS,
    "exclude": _PATTERNS,
    "menu": (_is_menu, 'a list of pages, folders and sections, such as ["intro.md", { Rules = ["combat.md"] }]'),
    "logo": _TEXT,
    "stylesheet": _TEXT,
    "accent": (_is_accent, 'a colour such as "#8a2b1e", or { light = "#8a2b1e", dark = "#f0a090" }'),
    "footer": _TEXT,
    "licence": _TEXT,
    "words": (lambda value: isinstance(value, dict) and all(map(_is_text, value.values())), "a table of texts"),
    "tap_to_roll": _SWITCH,
}
_ALL = f"The settings are {', '.join(_RULES)}."
