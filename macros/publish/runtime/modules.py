"""Which of our modules and of an author's the browser needs, found by following imports from the games."""

import ast
import json
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib.util import decode_source
from pathlib import Path
from symtable import symtable
from typing import NamedTuple

import calculators
from calculators.core.library import Game, Library
from macros.errors import BuildError, short_path
from macros.publish.cache import cached, fingerprint, fingerprint_files
from macros.publish.runtime.engine import toolchain
from macros.publish.runtime.imports import COMPUTED, Import, find_implied, find_imports
from macros.publish.runtime.survey import is_unusable

_OURS = Path(calculators.__file__).parent
ENTRY = "calculators.browser"
_SCREENS = "calculators.view.screens"
SCREEN_TRIAL = f"{_SCREENS}.trial"
# The browser is handed the rules as JSON, with house rules applied.
_BUILD_ONLY = ("calculators.core.loading", "calculators.core.house_rules*", "tomllib")
# As `open(…)` or `….name(…)`.
_NEEDS_FILES = {"open", "read_text", "read_bytes", "write_text", "write_bytes", "listdir", "iterdir"}
_NO_FILES = "`{}` needs files, which a browser has none of. Put figures in rules.toml."


class Module(NamedTuple):
    name: str
    path: str
    """Within the browser's library folder."""
    file: Path | None
    """None for a package that has no `__init__.py`."""
    source: bytes
    imports: list[Import]

    @property
    def place(self) -> str:
        """For messages."""
        return short_path(self.file or self.path)

    def place_of(self, name: str) -> str:
        """For messages: the file, with the line where this name is defined."""
        lines = (
            node.lineno
            for node in ast.parse(self.source).body
            if getattr(node, "name", None) == name
            or any(getattr(target, "id", None) == name for target in getattr(node, "targets", ()))
        )
        return next((f"{self.place}:{line}" for line in lines), self.place)

    @property
    def is_ours(self) -> bool:
        return self.name.partition(".")[0] == calculators.__name__


def is_built_in(game: Game) -> bool:
    return Path(game.folder).is_relative_to(_OURS)


def needed_modules(library: Library) -> list[Module]:
    """Raises a `BuildError` at anything in an author's game that plainly cannot work in a browser."""
    folders = {calculators.__name__: _OURS}
    waiting = [ENTRY]
    for game in library.games.values():
        folders[game.package] = folder = Path(game.folder)
        waiting.append(game.package)
        if game.screens and not is_built_in(game):
            waiting.append(SCREEN_TRIAL)
        for file in folder.rglob("*.py"):
            parts = file.relative_to(folder).with_suffix("").parts
            if not any("." in part for part in parts):
                waiting.append(".".join((game.package, *parts)).removesuffix(".__init__"))

    has_screens = any(game.screens for game in library.games.values())
    found: dict[str, Module | None] = {}
    while waiting:
        name = waiting.pop()
        if name and name not in found:
            found[name] = module = _read(name, folders)
            if module:
                waiting.append(name.rpartition(".")[0])
                for each in module.imports:
                    only_for_screens = module.is_ours and each.lazy and each.module.startswith(_SCREENS)
                    if has_screens or not only_for_screens:
                        waiting += each.candidates()

    modules = {name: module for name, module in sorted(found.items()) if module}
    theirs = [module for module in modules.values() if not module.is_ours]
    own_names = {name for module in theirs for name in _names_defined(module)}
    for module in theirs:
        for line, problem in (*_import_problems(module, modules), *_call_problems(module, own_names)):
            raise BuildError(f"{module.place}:{line}: {problem}")
    return list(modules.values())


def standard_imports(modules: list[Module]) -> list[str]:
    """Some of these names are members rather than modules, and are harmless."""
    names = {
        name
        for module in modules
        for each in module.imports
        if (top := each.module.partition(".")[0]) in sys.stdlib_module_names
        and not (module.is_ours and _is_build_only(top))
        for name in each.candidates()
    }
    return sorted(name for name in names if not is_unusable(name))


def sources_fingerprint(library: Library) -> str:
    """Of every file that `needed_modules` may read."""
    own = [Path(game.folder) for game in library.games.values() if not is_built_in(game)]
    folders = (fingerprint_files(folder, folder.rglob("[!.]*.py")) for folder in (_OURS, *own))
    return fingerprint(*(game.package for game in library.games.values()), *folders)


def _is_build_only(name: str) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in _BUILD_ONLY)


def _read(name: str, folders: dict[str, Path]) -> Module | None:
    if _is_build_only(name):
        return None
    path = name.replace(".", "/")
    package = max((each for each in folders if f"{name}.".startswith(f"{each}.")), key=len, default=None)
    if package is None:
        holds_a_game = any(each.startswith(f"{name}.") for each in folders)
        return Module(name, f"{path}/__init__.py", None, b"", []) if holds_a_game else None

    place = folders[package].joinpath(*name[len(package) :].split("."))
    if (file := place / "__init__.py").is_file():
        path, anchor = f"{path}/__init__.py", name
    elif name != package and (file := place.with_name(f"{place.name}.py")).is_file():
        path, anchor = f"{path}.py", name.rpartition(".")[0]
    else:
        return Module(name, f"{path}/__init__.py", None, b"", []) if place.is_dir() else None
    # On Windows and macOS, `from package import Choice` would otherwise find choice.py.
    if name != package and (file.parent if anchor == name else file).resolve().stem != place.name:
        return None
    source = file.read_bytes()
    return Module(name, path, file, source, _imports(file, source, anchor))


def _imports(file: Path, source: bytes, package: str) -> list[Import]:
    def scan() -> bytes:
        tree = _parse(file, source)
        return json.dumps(find_imports(tree, package) + find_implied(tree)).encode()

    return [Import(*each) for each in json.loads(cached(fingerprint("imports", toolchain(), package, source), scan))]


def _parse(file: Path, source: bytes) -> ast.Module:
    try:
        tree = ast.parse(source)
        compile(tree, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        raise BuildError(f"{short_path(file)}:{error.lineno}: {error.msg}") from error
    return tree


def _import_problems(module: Module, shipped: dict[str, Module]) -> Iterator[tuple[int, str]]:
    for each in module.imports:
        if each.module == COMPUTED:
            yield each.line, "the browser is sent only the modules that are named in the code. Use `import name`."
        elif unusable := next(filter(is_unusable, each.candidates()), None):
            if not each.optional:
                yield each.line, f"`{unusable}` cannot work in a browser."
        elif (each.module, each.member) == (calculators.__name__, "calculate"):
            yield each.line, "`calculate` reads rules from files, which a browser cannot. Call the function itself."
        elif not (each.optional or each.module in shipped or each.candidates()[0] in sys.stdlib_module_names):
            yield (
                each.line,
                f"`{each.module}` is not available in the browser. A game can import the standard library, "
                "`calculators` and its own files.",
            )


def _names_defined(module: Module) -> Iterator[str]:
    for node in ast.walk(ast.parse(module.source)):
        match node:
            case ast.FunctionDef(name) | ast.Name(name, ast.Store()) | ast.Attribute(_, name, ast.Store()):
                yield name


def _call_problems(module: Module, own_names: set[str]) -> Iterator[tuple[int, str]]:
    """A method that the author has defined, such as a door's `open`, is not taken for one of a file's."""
    file_methods = _NEEDS_FILES - own_names
    file_functions = {"open"} - _global_names(module)
    for node in ast.walk(ast.parse(module.source)):
        match node:
            case ast.Attribute(ast.Name("threading"), "Thread" | "Timer" as member):
                yield node.lineno, f"`threading.{member}` cannot work in a browser."
            case ast.Call(ast.Name(called)) if called in file_functions:
                yield node.lineno, _NO_FILES.format(called)
            case ast.Call(ast.Attribute(_, called)) if called in file_methods:
                yield node.lineno, _NO_FILES.format(called)


def _global_names(module: Module) -> set[str]:
    """What the module defines or imports at its top, in place of any built-in of that name."""
    symbols = symtable(decode_source(module.source), module.path, "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
