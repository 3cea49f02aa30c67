"""Runs games in the browser's Python at build time, to find their mistakes and see what they import."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from calculators.core.library import Game, Library
from macros.errors import BuildError
from macros.publish.cache import cached, fingerprint
from macros.publish.runtime import guest
from macros.publish.runtime.archive import Files, pack
from macros.publish.runtime.engine import toolchain
from macros.publish.runtime.modules import ENTRY, SCREEN_TRIAL, Module
from macros.publish.runtime.pyodide import run_in_pyodide


class Step(NamedTuple):
    function: str
    """In guest.py."""
    argument: str = ""
    place: str = ""
    """What to blame for a failure that passes through none of the game's lines."""


_LIST_IMPORTED = Step("list_imported")


class Trial:
    """`code` is the very bytecode that is shipped, and `modules` are the sources of all but the standard library."""

    def __init__(self, library: Library, code: Files, modules: list[Module]) -> None:
        self.rules = json.dumps(library.export())
        self.code = code
        self.modules = {module.name: module for module in modules}

    def files_imported(self, games: list[Game], *, thorough: bool = False) -> tuple[set[str], dict[str, set[str]]]:
        """The files that starting up imports, and for each game those that its calculators' first answers add.

        A `thorough` trial also rolls, imports every module of the games' and draws their screens.
        """
        steps = [Step("attempt", f"import {ENTRY}", ENTRY), _LIST_IMPORTED, Step("keep_imported")]
        for game in games:
            start = Step("attempt", f"from {ENTRY} import start; start({self.rules!r})", game.name)
            steps += [start, *self._answers(game), _LIST_IMPORTED]
            if thorough:
                steps += [*self._imports(game), *self._answers(game, dice={"seed": "1"}), *self._screens(game)]
            steps.append(Step("forget_imported"))
        outcomes = list(zip(steps, self._run(steps), strict=True))
        for step, outcome in outcomes:
            if step.function == "attempt" and outcome:
                raise self._failure(step, outcome)
        core, *by_game = (
            self.code.keys() & outcome.splitlines() for step, outcome in outcomes if step is _LIST_IMPORTED
        )
        return core, {game.name: paths for game, paths in zip(games, by_game, strict=True)}

    def _run(self, steps: list[Step]) -> list[str]:
        calls = [(guest.__name__, step.function, step.argument) for step in steps]
        archive = pack(self.code)
        key = fingerprint("trial", toolchain(), archive, json.dumps(calls))
        outcomes: list[str] = json.loads(
            cached(key, lambda: json.dumps(run_in_pyodide(calls, archives=[archive])).encode())
        )
        return outcomes

    def _answers(self, game: Game, **extra: object) -> Iterator[Step]:
        for name, (module, attribute) in game.index.items():
            request = _request(ask="calculate", calculator=f"{game.name}.{name}", inputs={}, **extra)
            yield Step("attempt", request, self.modules[module].place_of(attribute))

    def _imports(self, game: Game) -> Iterator[Step]:
        """Each module of the game, and each import that it makes inside a function."""
        for module in self.modules.values():
            if module.file and f"{module.name}.".startswith(f"{game.package}."):
                yield Step("attempt", f"__import__({module.name!r})", module.place)
                for each in module.imports:
                    if each.lazy and not each.optional:
                        members = [each.member] if each.member else []
                        statement = f"module = __import__({each.module!r}, fromlist={members!r})"
                        statement += "".join(f"; module.{member}" for member in members)
                        yield Step("attempt", statement, f"{module.place}:{each.line}")

    def _screens(self, game: Game) -> Iterator[Step]:
        """Each screen as a first visitor sees it, and then the sheets with characters in them."""
        places = {
            name: self.modules[entry["module"]].place_of(entry["attribute"]) for name, entry in game.screens.items()
        }
        for name in filter(None, places):
            yield Step("attempt", _request(ask="screen", game=game.name, query={"view": name}), places[name])
        if places and SCREEN_TRIAL in self.modules:
            statement = (
                f"import json; from calculators import Library; from {SCREEN_TRIAL} import try_screens; "
                f"try_screens(Library.restore(json.loads({self.rules!r})), {game.name!r})"
            )
            yield Step("attempt", statement, next(iter(places.values())))

    def _failure(self, step: Step, outcome: str) -> BuildError:
        """Blames the last line of an author's that the error passed through."""
        frames, _, error = outcome.partition("\n")
        files = {module.path: module.place for module in self.modules.values() if not module.is_ours}
        place = step.place
        for frame in frames.split("|"):
            path, _, line = frame.rpartition(":")
            if path in files:
                place = f"{files[path]}:{line}"
        return BuildError(f"{place}: this fails in the browser's Python: {error}")


def _request(**request: object) -> str:
    return f"from {ENTRY} import handle; handle({json.dumps(request | {'root': ''})!r})"
