"""The games that a site has, each loaded only when it is asked for."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from calculators.core.calculator import Calculator, Definition
from calculators.core.errors import InputError, suggest
from calculators.core.result import Result
from calculators.core.rulebook import Rulebook
from calculators.core.wording import label_for

if TYPE_CHECKING:
    from calculators.core.screen import Screen, ScreenSet


class Game:
    """One game's rules, and where its calculators and screens are defined. Each is imported when it is asked for."""

    data: dict[str, Any]
    """The rules file as plain data. House rules replace it before the rules are first read."""
    index: dict[str, list[str]]
    """The module and attribute of each calculator."""
    screens: dict[str, dict[str, Any]]
    """The module, attribute, title and tab of each screen, in the tabs' order."""

    def __init__(self, name: str, package: str, folder: str) -> None:
        self.name, self.package, self.folder = name, package, folder

    @cached_property
    def rules(self) -> Rulebook:
        return Rulebook(self.data)

    @property
    def details(self) -> Mapping[str, Any]:
        """The `[game]` table."""
        return dict(self.data.get("game", {}))

    @property
    def title(self) -> str:
        return str(self.details.get("title", label_for(self.name)))

    @property
    def short_title(self) -> str:
        return str(self.details.get("short_title", self.title))

    def place_of(self, calculator: str) -> list[str] | None:
        return self.index.get(calculator)

    def definition(self, name: str) -> Definition | None:
        place = self.place_of(name)
        return getattr(import_module(place[0]), place[1]) if place else None

    def screen(self, name: str) -> "Screen":
        entry = self.screens[name]
        declared = getattr(import_module(entry["module"]), entry["attribute"])
        found: Screen = declared.screens[name] if entry["is_of_set"] else declared
        return found

    def screen_set(self) -> "ScreenSet | None":
        """The game's sheet, if it has one."""
        entry = next((each for each in self.screens.values() if each["is_of_set"]), None)
        return getattr(import_module(entry["module"]), entry["attribute"]) if entry else None


class Library:
    def __init__(self, games: Iterable[Game]) -> None:
        self.games = {game.name: game for game in games}
        self._calculators: dict[str, Calculator] = {}

    def names(self) -> list[str]:
        return [f"{game.name}.{name}" for game in self.games.values() for name in game.index]

    def calculator(self, name: str) -> Calculator:
        if name not in self._calculators:
            game_name, _, short_name = name.partition(".")
            game = self.games.get(game_name)
            if game is None or (definition := game.definition(short_name)) is None:
                raise InputError("calculator", f"there is none called “{name[:80]}”. {suggest(name, self.names())}")
            self._calculators[name] = Calculator(game.name, definition, game.rules)
        return self._calculators[name]

    def calculators_of(self, game: Game) -> list[Calculator]:
        """The game's main one, and then the rest by title."""
        main = game.details.get("main_calculator")
        found = [self.calculator(f"{game.name}.{name}") for name in game.index]
        return sorted(found, key=lambda each: (each.short_name != main, each.title))

    def calculate(self, name: str, /, *, seed: int | str | None = None, **inputs: object) -> Result:
        """Inputs may be values or text as typed. With a seed, the dice are rolled and the result has a ruling."""
        return self.calculator(name).answer(inputs, seed)

    def export(self) -> dict[str, Any]:
        """All that the browser needs besides the code. Tables keep their order, so do not sort its keys."""
        return {
            game.name: {"package": game.package, "data": game.data, "index": game.index, "screens": game.screens}
            for game in self.games.values()
        }

    @classmethod
    def restore(cls, exported: Mapping[str, Any]) -> "Library":
        games = []
        for name, parts in exported.items():
            games.append(game := Game(name, parts["package"], ""))
            game.data, game.index, game.screens = parts["data"], parts["index"], parts["screens"]
        return cls(games)
