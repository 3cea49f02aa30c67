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
    from calculators.core.screen import Screen


class Game:
    """A folder with a rules.toml, and calculators in the Python files directly inside it or in `calculators/`."""

    def __init__(self, name: str, package: str, folder: str) -> None:
        self.name, self.package, self.folder = name, package, folder

    @cached_property
    def data(self) -> dict[str, Any]:
        """The rules file as plain data. House rules replace it before the rules are first read."""
        from calculators.core.loading import read_toml

        return read_toml(f"{self.folder}/rules.toml")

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

    @cached_property
    def index(self) -> dict[str, list[str]]:
        """Where each calculator is defined, as module and attribute. The browser is told, and imports one."""
        from calculators.core.loading import find_calculators

        return find_calculators(self)

    def definition(self, name: str) -> Definition | None:
        """The index imports every calculator, so until it is made the likely file is tried first."""
        place = None
        if "index" not in vars(self):
            from calculators.core.loading import find_calculators

            place = find_calculators(self, only_with=f"def {name}(").get(name)
        place = place or self.index.get(name)
        return getattr(import_module(place[0]), place[1]) if place else None

    @cached_property
    def screens(self) -> dict[str, dict[str, Any]]:
        """Where each screen is defined, and its tab, in the tabs' order. The browser is told, and imports one."""
        from calculators.core.loading import find_screens

        return find_screens(self)

    def screen(self, name: str) -> "Screen":
        entry = self.screens[name]
        found: Screen = getattr(import_module(entry["module"]), entry["attribute"])
        return found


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
