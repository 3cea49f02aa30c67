"""Which pages a site has, where each comes from, and the menu that leads to them."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from calculators.core.errors import suggest
from calculators.core.library import Game
from calculators.core.loading import built_in_games
from calculators.core.wording import label_for
from macros.errors import BuildError, short_path
from macros.pages.forms import calculator_page
from macros.pages.prose import HOUSE_RULES_PAGE
from macros.project import HOUSE_RULES, PACKAGED, Project

MANUAL = "Manual"
Menu = list[Any]


class Generated(NamedTuple):
    title: str
    markdown: str


class Contents:
    """`files` and `generated` are keyed by path in the site. A project's file replaces Tableside's own."""

    def __init__(self, project: Project, packaged_menu: Menu) -> None:
        self.project = project
        left_out = {game.name for game in built_in_games()} - project.library.games.keys()
        home, *sections = packaged_menu
        unwanted = [] if project.settings["manual"] else [section for section in sections if MANUAL in section]
        sections = [section for section in sections if section not in unwanted]
        dropped = set(_paths(unwanted))
        packaged = {
            path: file
            for path, file in _files_in(PACKAGED / "docs")
            if path.partition("/")[0] not in left_out and path not in dropped
        }
        own = dict(_files_in(project.own_pages)) if project.is_declared else {}
        self.files = packaged | own
        self.generated = {path: page for path, page in self._generate() if path not in self.files}
        games = [{html.escape(game.short_title): self._game_menu(game)} for game in project.games_in_order()]
        menu = [home, *games, *sections]
        listed = set(_paths(menu))
        ours = [path for path in (*own, *self.generated) if path.endswith(".md") and path not in listed]
        if ours:
            menu.insert(1, {"Our table": _by_folder(ours)})
        self.menu = self._titled(menu)

    def _generate(self) -> Iterator[tuple[str, Generated]]:
        if (self.project.root / HOUSE_RULES).exists():
            yield f"{HOUSE_RULES_PAGE}.md", Generated("House rules", '{% include "house-rules.md" %}')
        for game in self.project.library.games.values():
            yield f"{game.name}/index.md", Generated(game.title, '{% include "game.md" %}')
            for calculator in self.project.library.calculators_of(game):
                front_matter = "---\nlayout: calculator\nhide: [toc]\n---\n"
                body = f'{{% set name = {json.dumps(calculator.name)} %}}{{% include "calculator.md" %}}'
                yield f"{calculator_page(calculator.name)}.md", Generated(calculator.title, front_matter + body)

    def _game_menu(self, game: Game) -> Menu:
        calculators = [f"{calculator_page(each.name)}.md" for each in self.project.library.calculators_of(game)]
        found = [
            path for path in (*self.files, *self.generated) if path.startswith(f"{game.name}/") and path.endswith(".md")
        ]
        ordered = [f"{game.name}/{page}.md" for page in ("index", *game.details.get("pages", ()))]
        for path in ordered:
            if path not in found:
                raise BuildError(
                    f"{short_path(game.folder)}/rules.toml: `pages` lists a missing {path}. {suggest(path, found)}"
                )
        index, *pages = (path for path in dict.fromkeys([*ordered, *found]) if path not in calculators)
        return [index, *([{"Calculators": calculators}] if calculators else []), *_by_folder(pages, depth=1)]

    def _titled(self, menu: Menu) -> Menu:
        """With every title in the menu, one page can be rebuilt without reading the others."""
        return [
            {html.escape(self._title(entry)): entry}
            if isinstance(entry, str)
            else {title: self._titled(inner) if isinstance(inner, list) else inner for title, inner in entry.items()}
            for entry in menu
        ]

    def _title(self, path: str) -> str:
        if path in self.generated:
            return self.generated[path].title
        heading = re.search(r"(?m)^# +([^{\n]+?)\s*(\{[#.:].*)?$", self.text(path))
        return heading[1] if heading else _words(Path(path).stem)

    def tabs(self) -> dict[str, str]:
        """The title of the menu's tab that each page is under."""
        return {path: html.unescape(title) for tab in self.menu for title in tab for path in _paths([tab])}

    def text(self, path: str) -> str:
        if path in self.generated:
            return self.generated[path].markdown
        try:
            return self.files[path].read_text(encoding="utf-8-sig")
        except UnicodeDecodeError:
            raise BuildError(f"{self.source(path)}: save this file as UTF-8") from None

    def source(self, path: str) -> str:
        return short_path(self.files[path]) if path in self.files else f"{path} (a generated page)"


def _by_folder(paths: list[str], depth: int = 0) -> Menu:
    """A folder is a section. Only the open one is drawn, so a large site's pages stay small and its build linear."""
    folders: dict[str, list[str]] = {}
    menu: Menu = []
    for path in paths:
        *inside, _ = path.split("/")[depth:]
        (folders.setdefault(inside[0], []) if inside else menu).append(path)
    return menu + [{html.escape(_words(name)): _by_folder(inner, depth + 1)} for name, inner in folders.items()]


def _words(file_name: str) -> str:
    return label_for(file_name.replace("-", " "))


def _files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    for file in sorted(folder.rglob("*")):
        path = file.relative_to(folder)
        if file.is_file() and not any(part.startswith(".") or part.endswith("~") for part in path.parts):
            yield path.as_posix(), file


def _paths(menu: Menu | str) -> Iterator[str]:
    if isinstance(menu, str):
        yield menu
        return
    for entry in menu:
        for inner in entry.values() if isinstance(entry, dict) else [entry]:
            yield from _paths(inner)
