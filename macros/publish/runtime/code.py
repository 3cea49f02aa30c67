"""The browser's bytecode, divided so that a first answer downloads only the modules that it imports."""

from collections.abc import Iterable
from pathlib import Path

from calculators.core.library import Library
from calculators.core.loading import built_in_games
from macros.publish.runtime.archive import Files, pack
from macros.publish.runtime.bytecode import compile_modules
from macros.publish.runtime.modules import Module, is_built_in, needed_modules, standard_imports
from macros.publish.runtime.stdlib import standard_library
from macros.publish.runtime.trial import Trial

# waiting.py, under the name that the worker calls.
_WAITING = "_tableside_waiting.py"


def code_parts(library: Library) -> dict[str, bytes]:
    """Archives by name: `stdlib` and `core`, `game-NAME` for each game, and `rest` for what only later needs."""
    modules = needed_modules(library)
    ours = [module for module in modules if module.is_ours]
    theirs = [module for module in modules if not module.is_ours]
    standard, further_standard = standard_library(standard_imports(ours), standard_imports(theirs))
    waiting = {_WAITING: Path(__file__).with_name("waiting.py").read_bytes()}
    our_code = standard | compile_modules(_sources(ours) | waiting, optimize=2)

    # As published, so that a house rule changes no part of the code.
    included = {game.package for game in library.games.values()}
    our_games = [game for game in built_in_games() if game.package in included]
    core, by_game = Trial(Library(our_games), our_code, ours).files_imported(our_games)
    core.add(f"{_WAITING}c")
    if len(by_game) > 1:
        core |= set.intersection(*by_game.values())

    # An author's docstrings and assertions are kept, so that the game behaves as it does outside the browser.
    their_code = compile_modules(_sources(theirs), optimize=0)
    code = our_code | further_standard | their_code
    if their_games := [game for game in library.games.values() if not is_built_in(game)]:
        _, imported = Trial(library, code, modules).files_imported(their_games, thorough=True)
        for game in their_games:
            folder = game.package.replace(".", "/") + "/"
            by_game[game.name] = imported[game.name] | {path for path in their_code if path.startswith(folder)}

    def archive(paths: Iterable[str]) -> bytes:
        return pack({path: code[path] for path in paths})

    return {
        "stdlib": archive(core & standard.keys()),
        "core": archive(core - standard.keys()),
        **{f"game-{name}": archive(paths - core) for name, paths in by_game.items()},
        "rest": archive(set(code).difference(core, *by_game.values())),
    }


def _sources(modules: list[Module]) -> Files:
    return {module.path: module.source for module in modules}
