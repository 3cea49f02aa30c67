"""What a book says of itself in the files that it keeps for other tools."""

import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from macros.pages.source import Source, parse_source

_HOME_PAGES = ("index.md", "readme.md", "home.md")
# Headings that could open any book or any folder.
SAYS_NOTHING = ("home", "index", "readme", "introduction", "welcome", "contents", "table of contents", "about")
_LONGEST_TITLE = 80


def settings_of_book(folder: Path) -> dict[str, Any]:
    """Defaults for a book: what its Jekyll or mdBook settings give, and a title in any case."""
    jekyll, mdbook = _parsed(folder / "_config.yml"), _parsed(folder / "book.toml").get("book")
    given = jekyll | (mdbook if isinstance(mdbook, dict) else {})
    found = {key: given[key] for key in ("title", "description") if given.get(key) and isinstance(given[key], str)}
    language = given.get("language") or given.get("lang")
    if isinstance(language, str) and re.fullmatch("[a-z]{2,3}([-_][a-zA-Z]{2,4})?", language):
        found["language"] = language.replace("_", "-")
    if isinstance(excluded := jekyll.get("exclude"), list):
        found["exclude"] = [f"/{each.lstrip('/')}" for each in excluded if isinstance(each, str)]
    return {"title": _opening_heading(folder) or _folder_title(folder)} | found


def is_draft(page: Source) -> bool:
    """`publish` is Obsidian's word, and `published` is Jekyll's."""
    said = {key.lower(): str(value).lower() for key, value in page.meta.items() if isinstance(value, int | str)}
    is_held_back = any(said.get(key) in ("false", "no", "off", "0") for key in ("publish", "published"))
    return is_held_back or said.get("draft") in ("true", "yes", "on", "1")


def _parsed(file: Path) -> dict[str, Any]:
    """Another tool's settings. Their faults are that tool's to report."""
    with suppress(ValueError, yaml.YAMLError, RecursionError):
        text = _text(file)
        parsed = tomllib.loads(text) if file.suffix == ".toml" else yaml.safe_load(text)
        if isinstance(parsed, dict):
            return parsed
    return {}


def _opening_heading(folder: Path) -> str:
    """The heading that names the home page, or the only page."""
    files = {file.name.lower(): file for file in folder.glob("[!.]*.md")}
    candidates = [files[name] for name in _HOME_PAGES if name in files][:1] or list(files.values())
    if len(candidates) != 1:
        return ""
    page = parse_source(candidates[0].name, _text(candidates[0]))
    # A README often opens with a lesser heading, and has others like it.
    title = page.title or parse_source(page.path, page.body.strip().partition("\n")[0]).title
    is_slogan = len(title) > _LONGEST_TITLE or (". " in title and title.endswith(("!", ".")))
    return "" if is_slogan or title.lower() in SAYS_NOTHING or is_draft(page) else title


def _folder_title(folder: Path) -> str:
    name = folder.parent.name if folder.name in ("docs", "src") else folder.name
    words = re.sub("[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:]


def _text(file: Path) -> str:
    """A link is not followed, as it could lead out of the book."""
    return file.read_text("utf-8-sig", errors="replace") if file.is_file() and not file.is_symlink() else ""
