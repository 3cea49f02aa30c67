"""The browser's library folder, as archives of bytecode that change apart from one another."""

import gzip
import json
import logging
from collections.abc import Callable
from zipfile import ZipFile

from calculators.core.library import Library
from macros.errors import BuildError
from macros.publish.cache import cached, fingerprint
from macros.publish.runtime import guest, survey
from macros.publish.runtime.archive import Files, pack, unpack
from macros.publish.runtime.bytecode import compile_modules, compiler
from macros.publish.runtime.engine import pyodide_file, toolchain
from macros.publish.runtime.modules import Module, needed_modules, sources_fingerprint, standard_imports
from macros.publish.runtime.pyodide import run_in_pyodide, stock_library

log = logging.getLogger("mkdocs.plugins.tableside")

Statements = dict[str, str]
"""Python to run, and the place to blame if it fails."""


def library_archives(library: Library) -> dict[str, bytes]:
    """Gzipped archives by name. The two for an author's games are there only if they hold something."""
    key = fingerprint("library", toolchain(), compiler(), sources_fingerprint(library))
    return unpack(cached(key, lambda: pack(_make_archives(library))))


def _make_archives(library: Library) -> Files:
    modules = needed_modules(library)
    ours = [module for module in modules if module.is_ours]
    theirs = [module for module in modules if not module.is_ours]

    known, files = _survey(standard_imports(ours), [])
    archives = {"stdlib": _standard_archive(files), "calculators": _archive(ours, optimize=2)}
    _rehearse(ours, archives)
    if theirs:
        # An author's docstrings and assertions are kept, so that the game behaves as it does outside the browser.
        archives["games"] = _archive(theirs, optimize=0)
        if extra := _survey(standard_imports(theirs), known)[1]:
            archives["games-stdlib"] = _standard_archive(extra)
        _rehearse(theirs, archives, _default_questions(library, theirs))
    return archives


def gzipped(data: bytes) -> bytes:
    # The header's tenth byte names the operating system, on some versions of Python.
    packed = gzip.compress(data, mtime=0)
    return packed[:9] + b"\xff" + packed[10:]


def _survey(wanted: list[str], known: list[str]) -> tuple[list[str], list[str]]:
    """The further modules that are needed, and those of their files that Pyodide has not built in."""
    wanted = _real_modules(wanted, known)
    if known and not wanted:
        return [], []
    request = json.dumps({"wanted": wanted, "known": known})

    def ask() -> bytes:
        log.info("Choosing the parts of the standard library that the browser needs")
        return run_in_pyodide([(survey.__name__, "survey", request)], files=stock_library())[0].encode()

    answer = json.loads(cached(fingerprint("survey", toolchain(), request), ask))
    return answer["modules"], answer["files"]


def _real_modules(names: list[str], known: list[str]) -> list[str]:
    """Without members and mere strings, which would make most edits look like a change of imports."""

    def listing() -> bytes:
        with ZipFile(pyodide_file("python_stdlib.zip")) as stock:
            return " ".join(survey.module_at(path) for path in stock.namelist() if path.endswith(".py")).encode()

    real = set(cached(fingerprint("listing", toolchain()), listing).decode().split())
    return sorted({name for name in names if name in real or "." not in name}.difference(known))


def _standard_archive(paths: list[str]) -> bytes:
    def sources() -> Files:
        log.info("Compiling the standard library for the browser")
        with ZipFile(pyodide_file("python_stdlib.zip")) as stock:
            return {path: stock.read(path) for path in paths}

    return _compiled(fingerprint(*paths), sources, optimize=2)


def _archive(modules: list[Module], *, optimize: int) -> bytes:
    sources = {module.path: module.source for module in modules}
    return _compiled(fingerprint(pack(sources)), lambda: sources, optimize=optimize)


def _compiled(key: str, sources: Callable[[], Files], *, optimize: int) -> bytes:
    return cached(
        fingerprint("bytecode", toolchain(), compiler(), key),
        lambda: gzipped(pack(compile_modules(sources(), optimize=optimize))),
    )


def _default_questions(library: Library, modules: list[Module]) -> Statements:
    """Statements that answer and roll each calculator defined in these modules, as its page would."""
    places = {module.name: module.place for module in modules}
    statements = {}
    for game in library.games.values():
        start = f"from calculators import browser; browser.start({json.dumps(Library([game]).export())!r})"
        for name, (module, _) in game.index.items():
            if module in places:
                request = {"ask": "calculate", "calculator": f"{game.name}.{name}", "inputs": {}, "root": "", "seed": 1}
                statements[f"{start}; browser.handle({json.dumps(request)!r})"] = places[module]
    return statements


def _rehearse(modules: list[Module], archives: Files, questions: Statements | None = None) -> None:
    """Imports every module from the very archives that are shipped, and tries each import of an author's."""
    statements = _imports(modules) | (questions or {})
    cached(fingerprint("rehearsal", toolchain(), *archives.values()), lambda: _try(statements, modules, archives))


def _imports(modules: list[Module]) -> Statements:
    statements = {f"__import__({module.name!r})": module.place for module in modules if module.file}
    for module in modules:
        for each in module.imports:
            if not module.is_ours and not each.optional and each.lazy:
                names = [each.member] if each.member else []
                statement = f"m = __import__({each.module!r}, fromlist={names!r})"
                statements.setdefault(statement + "".join(f"; m.{n}" for n in names), f"{module.place}:{each.line}")
    return statements


def _try(statements: Statements, modules: list[Module], archives: Files) -> bytes:
    calls = [(guest.__name__, "attempt", statement) for statement in statements]
    outcomes = run_in_pyodide(calls, archives=map(gzip.decompress, archives.values()))
    files = {module.path: module.place for module in modules}
    for place, outcome in zip(statements.values(), outcomes, strict=True):
        if outcome:
            frames, _, error = outcome.partition("\n")
            for frame in frames.split("|"):
                path, _, line = frame.rpartition(":")
                place = f"{files[path]}:{line}" if path in files else place
            raise BuildError(f"{place}: this fails in the browser's Python: {error}")
    return b""
