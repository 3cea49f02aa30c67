"""Which of our modules and of an author's the browser needs, found by following imports from the games."""

import ast
import json
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import calculators
from calculators.core.library import Library
from macros.errors import BuildError, short_path
from macros.publish.cache import cached, fingerprint, fingerprint_files
from macros.publish.runtime.engine import toolchain
from macros.publish.runtime.imports import COMPUTED, Import, find_implied, find_imports
from macros.publish.runtime.survey import is_unusable

_OURS = Path(calculators.__file__).parent
_ENTRY = "calculators.browser"
# The browser is handed the rules as JSON, with house rules applied.
_BUILD_ONLY = ("calculators.core.loading", "calculators.core.house_rules*", "tomllib")
# As `open(…)` or `….name(…)`.
_NEEDS_FILES = {"open", "read_text", "read_bytes", "write_text", "write_bytes", "listdir", "iterdir"}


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

    @property
    def is_ours(self) -> bool:
        return self.name.partition(".")[0] == calculators.__name__


def needed_modules(library: Library) -> list[Module]:
    """Raises a `BuildError` at anything in an author's game that plainly cannot work in a browser."""
    folders = {calculators.__name__: _OURS}
    waiting = [_ENTRY]
    for game in library.games.values():
        folders[game.package] = folder = Path(game.folder)
        waiting.append(game.package)
        for file in folder.rglob("*.py"):
            parts = file.relative_to(folder).with_suffix("").parts
            if not any("." in part for part in parts):
                waiting.append(".".join((game.package, *parts)).removesuffix(".__init__"))

    found: dict[str, Module | None] = {}
    while waiting:
        name = waiting.pop()
        if name and name not in found:
            found[name] = module = _read(name, folders)
            if module:
                waiting += [name.rpartition(".")[0], *(n for each in module.imports for n in each.candidates())]

    modules = {name: module for name, module in sorted(found.items()) if module}
    for module in modules.values():
        if not module.is_ours:
            for line, problem in _problems(module, modules):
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
    own = {
        game.package: Path(game.folder)
        for game in library.games.values()
        if not Path(game.folder).is_relative_to(_OURS)
    }
    folders = (fingerprint_files(folder, folder.rglob("[!.]*.py")) for folder in (_OURS, *own.values()))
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


def _problems(module: Module, shipped: dict[str, Module]) -> Iterator[tuple[int, str]]:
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
    for node in ast.walk(_parse(module.file, module.source)) if module.file else ():
        match node:
            case ast.Attribute(ast.Name("threading"), "Thread" | "Timer" as member):
                yield node.lineno, f"`threading.{member}` cannot work in a browser."
            case ast.Call(ast.Name("open" as called) | ast.Attribute(_, called)) if called in _NEEDS_FILES:
                yield node.lineno, f"`{called}` needs files, which a browser has none of. Put figures in rules.toml."
