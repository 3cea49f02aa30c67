"""The pages that Tableside brings to a site: the games' rules and calculators, Help and the manual."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from calculators.core.errors import suggest
from calculators.core.library import Game
from calculators.core.loading import built_in_games
from macros.errors import BuildError, short_path
from macros.pages.forms import calculator_page
from macros.pages.prose import HOUSE_RULES_PAGE
from macros.pages.source import Source, parse_source
from macros.project import PACKAGED, Project
from macros.publish.sources.front_pages import addresses

HELP, MANUAL = "Help", "Manual"
# Later steps write these, and pages may link to them.
MADE_FILES = ("assets/runtime/licences.txt", "assets/site.zip", "assets/menu.html", "404.html")
_FOLDER = PACKAGED / "docs"


def _has_screens(project: Project) -> bool:
    return _has_games(project) and any(game.screens for game in project.library.games.values())


def _has_games(project: Project) -> bool:
    return not project.is_book


# Help speaks only of what the site has.
_NEEDS: dict[str, Callable[[Project], bool]] = {
    "guide/characters.md": _has_screens,
    "guide/calculators.md": _has_games,
    "guide/house-rules.md": _has_games,
    "guide/house-rule-keys.md": _has_games,
}


class StockPages:
    """`nav` is mkdocs.yml's, which orders Help and the manual. A guide that it does not list ends the manual."""

    def __init__(self, project: Project, nav: Sequence[Mapping[str, Any]]) -> None:
        self._project = project
        everything = {file.relative_to(_FOLDER).as_posix(): file for file in sorted(_FOLDER.rglob("[!.]*.*[!~]"))}
        listed = {title: paths for section in nav for title, paths in section.items()}
        guides = [path for path in everything if path.startswith("guide/") and path.endswith(".md")]
        manual = [
            path for path in dict.fromkeys([*listed[MANUAL], *guides]) if path in guides and path not in listed[HELP]
        ]
        if project.settings.manual:
            self.sections = {HELP: listed[HELP], MANUAL: manual}
        else:
            self.sections = {HELP: [path for path in listed[HELP] if path not in _NEEDS or _NEEDS[path](project)]}
        dropped = {*listed[HELP], *manual} - {path for paths in self.sections.values() for path in paths}
        dropped |= {"index.md"} if project.is_book else set()
        other_games = {game.name for game in built_in_games()} - project.library.games.keys()
        self.files: dict[str, Path] = {
            path: file
            for path, file in everything.items()
            if path not in dropped and path.partition("/")[0] not in other_games
        }

    def pages(self, own: Collection[str]) -> dict[str, Source]:
        """All that the author's pages, which have the paths `own`, do not replace."""
        pages = {
            path: parse_source(path, file.read_text("utf-8"), short_path(file))
            for path, file in self.files.items()
            if path.endswith(".md") and path not in own
        }
        supplied = set(addresses(own, taken=(page.address for page in pages.values())).values())
        for page in self._generated():
            if page.path not in pages and page.path not in own and page.address not in supplied:
                pages[page.path] = page
        return pages

    def _generated(self) -> Iterator[Source]:
        if self._project.has_house_rules:
            yield generated_page(f"{HOUSE_RULES_PAGE}.md", '{% include "house-rules.md" %}', title="House rules")
        library = self._project.library
        for game in library.games.values():
            yield generated_page(f"{game.name}/index.md", '{% include "game.md" %}', title=game.title)
            if game.screen_set():
                body = "# Characters\n\n{{ screens() }}\n"
                yield generated_page(f"{game.name}/table.md", body, title="Characters", hide=["toc", "footer"])
            for calculator in library.calculators_of(game):
                body = f'{{% set name = {json.dumps(calculator.name)} %}}{{% include "calculator.md" %}}'
                path = f"{calculator_page(calculator.name)}.md"
                yield generated_page(path, body, title=calculator.title, layout="calculator", hide=["toc"])

    def calculators_of(self, game: Game) -> list[str]:
        return [f"{calculator_page(each.name)}.md" for each in self._project.library.calculators_of(game)]


def ordered_pages(game: Game, found: Collection[str]) -> list[str]:
    """The pages that the game's rules.toml lists, after its index."""
    ordered = [f"{game.name}/{page}.md" for page in game.details.get("pages", ()) if page != "index"]
    for path in ordered:
        if path not in found:
            problem = f"`pages` lists a missing {path}. {suggest(path, found)}"
            raise BuildError(f"{short_path(game.folder)}/rules.toml: {problem}".rstrip())
    return ordered


def generated_page(path: str, body: str, **front_matter: object) -> Source:
    """A page that has no file."""
    return replace(
        parse_source(path, body, f"{path} (a generated page)"), meta=front_matter, title=str(front_matter["title"])
    )
