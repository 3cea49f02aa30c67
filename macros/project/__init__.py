"""The folder that a command runs in: its settings, house rules, games and pages. All are optional."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, partial
from keyword import iskeyword
from math import inf
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from calculators.core.errors import TablesideError, suggest
from calculators.core.house_rules import Change, Key, RefusedKeyError, overlay
from calculators.core.library import Game, Library
from calculators.core.loading import built_in_games, games_in
from macros.errors import BuildError, blame, short_path
from macros.project.description import check_description
from macros.project.settings import Settings, read_settings
from macros.project.toml_file import read_optional, refusal

if TYPE_CHECKING:
    from macros.project.book import Book
    from macros.theme.words import Words

SETTINGS = "tableside.toml"
HOUSE_RULES = "house_rules.toml"
MACROS = Path(__file__).parents[1]
# A wheel carries the pages inside the package, and a checkout has them beside it.
PACKAGED = MACROS / "packaged" if (MACROS / "packaged").is_dir() else MACROS.parent

_SITE_FOLDERS = ("assets", "guide", "search")


class Project:
    """With `only_pages`, the folder is a book and nothing else: none of its Python is run.

    With `only_page` too, the book is just the file of that name.
    With `strict`, a problem in a page, such as a dead link, stops the build.
    """

    def __init__(self, root: Path, *, only_pages: bool = False, only_page: str = "", strict: bool = False) -> None:
        self.root = root.resolve()
        self.only_pages, self.only_page, self.strict = only_pages, only_page, strict
        self.is_declared = only_pages or (self.root / SETTINGS).exists()
        self.own_games = self.root / "games"
        self.changes: dict[str, list[Change]] = {}
        self.published: dict[str, Mapping[str, Any]] = {}

    def __reduce__(self) -> tuple[Callable[[Path], "Project"], tuple[Path]]:
        """Another process reads the folder for itself, as a library holds modules."""
        return partial(Project, only_pages=self.only_pages, only_page=self.only_page, strict=self.strict), (self.root,)

    @cached_property
    def _given(self) -> dict[str, Any]:
        given = read_settings(self.root / SETTINGS)
        if not self.only_pages:
            return given
        # A book may be anybody's, so its settings never lead out of it.
        pages = self.root / given.get("pages", Settings.pages if given.get("games") == [] else ".")
        is_inside = not self.only_page and pages.is_dir() and pages.resolve().is_relative_to(self.root)
        return given | {"games": [], "pages": str(pages) if is_inside else ".", "manual": False}

    @cached_property
    def settings(self) -> Settings:
        defaults: dict[str, Any] = {"title": "Tableside", "manual": not self.is_declared}
        if self.book:
            defaults |= self.book.settings()
        else:
            defaults["description"] = "Tabletop rules and calculators that work with no signal."
        exclude = [*defaults.get("exclude", ()), *self.own_exclusions]
        return replace(Settings(**defaults | self._given), exclude=exclude)

    @property
    def own_exclusions(self) -> Sequence[str]:
        """The patterns of `exclude` that were written for Tableside, and not for another tool."""
        return tuple(self._given.get("exclude", ()))

    @cached_property
    def words(self) -> "Words":
        """The site's wording of the words that Tableside puts on its pages."""
        from macros.theme.words import WORDS, Words

        for english in self.settings.words:
            if english not in WORDS:
                raise self.refusal(("words", english), f"is not one of the site's words. {suggest(english, WORDS)}")
        return Words(self.settings.language, self.settings.words)

    @cached_property
    def is_book(self) -> bool:
        """Whether the site is its author's pages alone, with no game but dice notation."""
        return self.only_pages or (self._given.get("games") == [] and not any(self.own_games.glob("*/rules.toml")))

    @cached_property
    def book(self) -> "Book | None":
        if not self.is_book:
            return None
        from macros.project.book import Book  # `calc` should not wait for YAML.

        return Book(self._named_folder, self.only_page)

    @property
    def own_pages(self) -> Path:
        """The folder of the author's pages."""
        return self.book.pages if self.book else self._named_folder

    @cached_property
    def _named_folder(self) -> Path:
        """What the setting `pages` names. Only the default may be missing."""
        named = re.sub(r"^~(?=[/\\])", lambda _: str(Path.home()), self._given.get("pages", Settings.pages))
        folder = Path(os.path.normpath(self.root / named))
        if "pages" in self._given and not folder.is_dir():
            raise self.refusal(("pages",), f"names no folder: {short_path(folder)}")
        return folder

    @property
    def has_house_rules(self) -> bool:
        return not self.only_pages and (self.root / HOUSE_RULES).exists()

    def refusal(self, key: Key, problem: str) -> BuildError:
        """An error at this key's line in the settings."""
        return refusal(self.root / SETTINGS, key, problem)

    @cached_property
    def library(self) -> Library:
        library = Library(self._games())
        file = self.root / HOUSE_RULES
        for name, wanted in ({} if self.only_pages else read_optional(file)).items():
            if name not in library.games or not isinstance(wanted, dict):
                problem = f"must be a game of this site, in square brackets. {suggest(name, library.games)}"
                raise refusal(file, (name,), problem)
            game = library.games[name]
            self.published[name] = game.data
            try:
                game.data, self.changes[name] = overlay(game.data, wanted)
            except RefusedKeyError as error:
                raise refusal(file, (name, *error.key), str(error)) from None
        for game in library.games.values():
            if "page_tables" in game.details:
                from macros.pages.page_tables import with_page_tables  # It imports this module, and is slow for `calc`.

                game.data = with_page_tables(game, self.own_pages, self.settings.language)
        return library

    def _games(self) -> list[Game]:
        built_in = {game.name: game for game in built_in_games()}
        own = {} if self.only_pages else self._own_games(taken=[*built_in, *_SITE_FOLDERS])
        listed = self._given.get("games")
        if listed is None:
            return [*own.values(), *built_in.values()]
        for name in listed:
            if name not in built_in | own:
                raise self.refusal(("games",), f"has no game “{name}”. {suggest(name, built_in | own)}")
        always = [name for name, game in built_in.items() if game.details.get("always")]
        return [(built_in | own)[name] for name in dict.fromkeys([*listed, *own, *always])]

    def games_in_order(self) -> list[Game]:
        """As the settings list them; without a list, the project's own and then each by its `place`."""
        games = list(self.library.games.values())
        if "games" in self._given:
            return games
        return sorted(games, key=lambda game: (game.package != f"games.{game.name}", game.details.get("place", inf)))

    def _own_games(self, taken: list[str]) -> dict[str, Game]:
        for code in self.own_games.glob("*/*.py") if self.is_declared else ():
            if not (code.parent / "rules.toml").exists():
                raise BuildError(f"{short_path(code.parent)}: a game needs a rules.toml, even an empty one")
        games = {game.name: game for game in games_in(self.own_games, "games")}
        for name, game in games.items():
            if not re.fullmatch("[a-z][a-z0-9_]*", name) or iskeyword(name) or name in taken:
                problem = "is taken" if name in taken else "must be lower-case letters, digits and underscores"
                raise BuildError(f"{short_path(game.folder)}: rename this folder; a game's name {problem}")
            check_description(game.data, f"{short_path(game.folder)}/rules.toml")
        for imported in [name for name in sys.modules if name.partition(".")[0] == "games"]:
            del sys.modules[imported]
        # Cached bytecode is matched by size and second, so it can miss a quick edit to an author's file.
        sys.dont_write_bytecode |= bool(games)
        # Only this folder becomes importable, so nothing else in the project can shadow a module.
        sys.modules["games"] = package = ModuleType("games")
        package.__path__ = [str(self.own_games)]
        return games

    @contextmanager
    def blaming_own_code(self) -> Iterator[None]:
        """Turns a crash in the project's own Python into a message with its file and line."""
        try:
            yield
        except TablesideError:
            raise
        except Exception as error:
            if place := blame(error, self.own_games):
                raise BuildError(place) from None
            raise

    def code_and_rules(self) -> Iterator[Path]:
        """What pages are made with: Tableside's Python and templates, and the project's games and house rules."""
        yield from _files_under(MACROS.parent / "calculators")
        yield from (file for name in ("pages", "project", "publish", "theme") for file in _files_under(MACROS / name))
        if not self.only_pages:
            yield from (file for game in self.own_games.glob("[!.]*") for file in _files_under(game))
        if self.has_house_rules:
            yield self.root / HOUSE_RULES


def _files_under(top: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if name != "__pycache__" and not name.startswith(".")]
        yield from (file for name in names if not name.startswith(".") and (file := Path(folder, name)).is_file())
