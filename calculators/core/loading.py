"""Games from folders. The browser is handed the result, and never runs this."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from calculators.core.calculator import Definition
from calculators.core.errors import RulebookError
from calculators.core.library import Game, Library

if TYPE_CHECKING:
    from calculators.core.screen import Screen, ScreenSet

T = TypeVar("T", bound="Definition | Screen | ScreenSet")

BUILT_IN = Path(__file__).parent.parent / "games"


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise RulebookError(f"{path}: save this file as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise RulebookError(f"{path}: {error}") from None


class FolderGame(Game):
    """A folder with a rules.toml, and calculators in the Python files directly inside it or in `calculators/`."""

    @cached_property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        return read_toml(f"{self.folder}/rules.toml")

    @cached_property
    def index(self) -> dict[str, list[str]]:  # type: ignore[override]
        return find_calculators(self)

    @cached_property
    def screens(self) -> dict[str, dict[str, Any]]:  # type: ignore[override]
        return find_screens(self)

    def place_of(self, calculator: str) -> list[str] | None:
        """The index imports every calculator, so until it is made the likely file is tried first."""
        likely = {} if "index" in vars(self) else find_calculators(self, only_with=f"def {calculator}(")
        return likely.get(calculator) or self.index.get(calculator)


def games_in(folder: Path, package: str) -> list[Game]:
    return [
        FolderGame(rules.parent.name, f"{package}.{rules.parent.name}", str(rules.parent))
        for rules in sorted(folder.glob("*/rules.toml"))
    ]


def _defined(game: Game, files: Iterable[Path], kind: type[T]) -> Iterator[tuple[Path, str, str, T]]:
    """Each value of this kind that these files define, after its file, module and attribute."""
    for file in sorted(files):
        parts = file.relative_to(game.folder).with_suffix("").parts
        if any(part.startswith(".") for part in parts):
            continue
        module = import_module(".".join((game.package, *parts)).removesuffix(".__init__"))
        for attribute, value in vars(module).items():
            if isinstance(value, kind) and value.function.__module__ == module.__name__:
                yield file, module.__name__, attribute, value


def find_calculators(game: Game, only_with: str = "") -> dict[str, list[str]]:
    """`only_with` passes over the files that lack this text."""
    wanted = only_with.encode(errors="replace")
    folders = Path(game.folder), Path(game.folder, "calculators")
    files = [file for folder in folders for file in folder.glob("[!.]*.py") if wanted in file.read_bytes()]
    found: dict[str, list[str]] = {}
    for file, module, attribute, definition in _defined(game, files, Definition):
        if definition.name in found:
            raise RulebookError(f"{file}: {game.name}.{definition.name} is defined twice")
        found[definition.name] = [module, attribute]
    return found


def find_screens(game: Game) -> dict[str, dict[str, Any]]:
    """A game's own screen takes the place of one of the same name that its sheet brings."""
    from calculators.core.screen import FOLLOWER, Screen, ScreenSet

    def entry(screen: Screen, module: str, attribute: str, is_of_set: bool) -> dict[str, Any]:
        place = {"module": module, "attribute": attribute, "is_of_set": is_of_set}
        return place | {"title": screen.title, "tab": screen.tab, "parent": screen.parent}

    files = list(Path(game.folder).rglob("*.py"))
    found: dict[str, dict[str, Any]] = {}
    for file, module, attribute, sheet in _defined(game, files, ScreenSet):
        if found:
            raise RulebookError(f"{file}: {game.name} has a sheet already, and a game can have only one")
        found = {name: entry(screen, module, attribute, True) for name, screen in sheet.screens.items()}
    for file, module, attribute, screen in _defined(game, files, Screen):
        if screen.name in found and not found[screen.name]["is_of_set"]:
            raise RulebookError(f"{file}: the screen “{screen.name}” is defined twice")
        found[screen.name] = entry(screen, module, attribute, False)
    order = sorted(found, key=lambda name: (name == FOLLOWER, found[name]["tab"] is None, found[name]["tab"] or 0))
    return {name: found[name] for name in order}


def built_in_games() -> list[Game]:
    return games_in(BUILT_IN, "calculators.games")


def built_in_library() -> Library:
    return Library(built_in_games())
