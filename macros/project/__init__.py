"""The folder that a command runs in: its settings, house rules, games and pages. All are optional."""

import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from keyword import iskeyword
from math import inf
from pathlib import Path
from types import ModuleType
from typing import Any

from calculators.core.errors import TablesideError, suggest
from calculators.core.house_rules import Change, Key, RefusedKeyError, overlay
from calculators.core.library import Game, Library
from calculators.core.loading import built_in_games, games_in, read_toml
from macros.errors import BuildError, blame, short_path
from macros.project.description import check_description

SETTINGS = "tableside.toml"
HOUSE_RULES = "house_rules.toml"
_MACROS = Path(__file__).parents[1]
# A wheel carries the pages inside the package, and a checkout has them beside it.
PACKAGED = _MACROS / "packaged" if (_MACROS / "packaged").is_dir() else _MACROS.parent

_SETTING_TYPES = {
    "title": (str, "text in quotes"),
    "games": (list, "a list of names"),
    "manual": (bool, "true or false"),
}
_SITE_FOLDERS = ("assets", "guide", "search")


class Project:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.is_declared = (self.root / SETTINGS).exists()
        self.own_pages = self.root / "docs"
        self.own_games = self.root / "games"
        self.changes: dict[str, list[Change]] = {}
        self.published: dict[str, Mapping[str, Any]] = {}

    def _read(self, name: str) -> dict[str, Any]:
        path = self.root / name
        if not path.exists() and (misnamed := self.root / f"{name}.txt").exists():
            raise BuildError(f"{short_path(misnamed)}: rename this to {name}; an editor has added .txt")
        return read_toml(short_path(path)) if path.exists() else {}

    def _refusal(self, name: str, key: Key, problem: str) -> BuildError:
        path = self.root / name
        return BuildError(f"{short_path(path)}:{_line_of(path, key)}: {'.'.join(key)} {problem}")

    @cached_property
    def settings(self) -> dict[str, Any]:
        settings = self._read(SETTINGS)
        for key, value in settings.items():
            if key not in _SETTING_TYPES:
                raise self._refusal(SETTINGS, (key,), f"is no setting. {suggest(key, _SETTING_TYPES)}")
            if not isinstance(value, _SETTING_TYPES[key][0]):
                raise self._refusal(SETTINGS, (key,), f"must be {_SETTING_TYPES[key][1]}")
        return {"title": "Tableside", "manual": not self.is_declared} | settings

    @cached_property
    def library(self) -> Library:
        library = Library(self._games())
        for name, wanted in self._read(HOUSE_RULES).items():
            if name not in library.games or not isinstance(wanted, dict):
                problem = f"must be a game of this site, in square brackets. {suggest(name, library.games)}"
                raise self._refusal(HOUSE_RULES, (name,), problem)
            game = library.games[name]
            self.published[name] = game.data
            try:
                game.data, self.changes[name] = overlay(game.data, wanted)
            except RefusedKeyError as error:
                raise self._refusal(HOUSE_RULES, (name, *error.key), str(error)) from None
        return library

    def _games(self) -> list[Game]:
        built_in = {game.name: game for game in built_in_games()}
        own = self._own_games(taken=[*built_in, *_SITE_FOLDERS])
        if "games" not in self.settings:
            return [*own.values(), *built_in.values()]
        for name in self.settings["games"]:
            if not isinstance(name, str) or name not in built_in | own:
                raise self._refusal(SETTINGS, ("games",), f"has no game “{name}”. {suggest(str(name), built_in | own)}")
        always = [name for name, game in built_in.items() if game.details.get("always")]
        return [(built_in | own)[name] for name in dict.fromkeys([*self.settings["games"], *own, *always])]

    def games_in_order(self) -> list[Game]:
        """As the settings list them; without a list, the project's own and then each by its `place`."""
        games = list(self.library.games.values())
        if "games" in self.settings:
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

    def sources(self) -> Iterator[Path]:
        """Every file that a build reads and a person edits."""
        yield from (self.root / SETTINGS, self.root / HOUSE_RULES, PACKAGED / "mkdocs.yml")
        for folder in {self.own_pages, self.own_games, PACKAGED / "docs", _MACROS, _MACROS.parent / "calculators"}:
            yield from (path for path in folder.rglob("[!.]*.*") if path.suffix != ".pyc")


def _line_of(path: Path, key: Key) -> int:
    """Where the key's parts have all appeared, in order. tomllib keeps no positions."""
    text, position = (
        re.sub(r"(?m)^\s*?#.*", lambda comment: "\n" * comment[0].count("\n"), path.read_text("utf-8-sig")),
        0,
    )
    for part in key:
        if found := re.compile(rf"(?<![\w-]){re.escape(part)}(?![\w-])").search(text, position):
            position = found.end()
    return text.count("\n", 0, position) + 1
