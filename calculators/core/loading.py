"""Games from folders. The browser is handed the result, and never runs this."""

import tomllib
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from calculators.core.calculator import Definition
from calculators.core.errors import RulebookError
from calculators.core.library import Game, Library

if TYPE_CHECKING:
    from calculators.core.screen import Screen

T = TypeVar("T", bound="Definition | Screen")

BUILT_IN = Path(__file__).parent.parent / "games"


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(Path(path).read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise RulebookError(f"{path}: save this file as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise RulebookError(f"{path}: {error}") from None


def games_in(folder: Path, package: str) -> list[Game]:
    return [
        Game(rules.parent.name, f"{package}.{rules.parent.name}", str(rules.parent))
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
    from calculators.core.screen import FOLLOWER, Screen

    found: dict[str, dict[str, Any]] = {}
    for file, module, attribute, screen in _defined(game, Path(game.folder).rglob("*.py"), Screen):
        if screen.name in found:
            raise RulebookError(f"{file}: the screen “{screen.name}” is defined twice")
        found[screen.name] = {"module": module, "attribute": attribute, "title": screen.title, "tab": screen.tab}
    order = sorted(found, key=lambda name: (name == FOLLOWER, found[name]["tab"] is None, found[name]["tab"] or 0))
    return {name: found[name] for name in order}


def built_in_games() -> list[Game]:
    return games_in(BUILT_IN, "calculators.games")


def built_in_library() -> Library:
    return Library(built_in_games())
