"""The theme's part in a build: the names that its templates use, and the files that all pages share."""

import json
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Environment

from macros.project.settings import Settings
from macros.publish.contents import Contents
from macros.publish.menu import Entry
from macros.publish.scripts import bundle
from macros.theme.markup import footer_note, shade_chances
from macros.theme.stylesheet import site_stylesheet
from macros.theme.words import Words

_RIGHT_TO_LEFT = ("ar", "ckb", "dv", "fa", "he", "ps", "ur", "yi")


def template_names(settings: Settings) -> dict[str, Any]:
    return {
        "word": Words(settings.language, settings.words),
        "direction": _direction(settings),
        "first_script": bundle("first.js").decode().strip(),
        "footer_note": footer_note,
        "shade_chances": shade_chances,
    }


def publish_chrome(site: Path, contents: Contents, templates: Environment) -> None:
    """Writes the theme's style sheet, the site's own words, and the menu, both for the script and as a page."""
    project, settings = contents.project, contents.project.settings
    games = project.library.games.values()
    files = {
        "theme.css": site_stylesheet(games, settings.accent, direction=_direction(settings), is_book=project.is_book),
        "menu.js": f"document.currentScript.payload={_json([_compact(entry) for entry in contents.menu])}",
        "menu.html": _menu_page(contents, templates),
    }
    if project.words.changed:
        files["words.js"] = f"globalThis.tablesideWords={_json(project.words.changed)}"
    (site / "assets").mkdir(exist_ok=True)
    for name, text in files.items():
        (site / "assets" / name).write_bytes(text.encode())


def _direction(settings: Settings) -> str:
    return "rtl" if settings.language.lower().partition("-")[0] in _RIGHT_TO_LEFT else "ltr"


def _compact(entry: Entry) -> list[Any]:
    children = [[_compact(child) for child in entry.children]] if entry.children else []
    return [entry.title, entry.address, *children]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _menu_page(contents: Contents, templates: Environment) -> str:
    meta = {"hide": ["navigation", "toc", "footer"], "layout": "menu"}
    page = SimpleNamespace(title=contents.project.words("All pages"), content="", meta=meta, url="assets/menu.html")
    return templates.get_template("menu.html").render(page=page, base_url="..", menu=contents.menu)
