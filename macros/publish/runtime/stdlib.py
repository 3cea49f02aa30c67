"""The modules of the standard library that the browser needs, as bytecode."""

import json
import logging
from zipfile import ZipFile

from macros.publish.cache import cached, fingerprint, recall, remember
from macros.publish.runtime import survey
from macros.publish.runtime.archive import Files, pack, unpack
from macros.publish.runtime.bytecode import compile_modules, compiler
from macros.publish.runtime.engine import pyodide_file, toolchain
from macros.publish.runtime.pyodide import run_in_pyodide, stock_library

log = logging.getLogger("tableside")

Surveyed = dict[str, tuple[str | None, list[str]]]
"""Each module's file, and the modules that it may import."""


def standard_library(our_imports: list[str], their_imports: list[str]) -> tuple[Files, Files]:
    """The files that Tableside's imports need, and the further ones that an author's do."""
    ours, theirs = _real_modules(["builtins", *our_imports]), _real_modules(their_imports)
    surveyed = _surveyed([*ours, *theirs])
    our_files = _files_needed(ours, surveyed)
    return _compiled(sorted(our_files)), _compiled(sorted(_files_needed(theirs, surveyed) - our_files))


def _surveyed(wanted: list[str]) -> Surveyed:
    """At least these modules and all that they may import. Each is read once, whichever build first wants it."""
    key = fingerprint("survey", toolchain())
    surveyed: Surveyed = json.loads(recall(key) or b"{}")
    if new := [module for module in wanted if module not in surveyed]:
        log.info("Choosing the parts of the standard library that the browser needs")
        request = json.dumps({"wanted": new, "known": list(surveyed)})
        [answer] = run_in_pyodide([(survey.__name__, "survey", request)], files=stock_library())
        surveyed |= json.loads(answer)
        remember(key, json.dumps(surveyed).encode())
    return surveyed


def _files_needed(wanted: list[str], surveyed: Surveyed) -> set[str]:
    reached, waiting = set(), list(wanted)
    while waiting:
        if (module := waiting.pop()) not in reached:
            reached.add(module)
            waiting += surveyed[module][1]
    return {file for module in reached if (file := surveyed[module][0])}


def _real_modules(names: list[str]) -> list[str]:
    """The names without members and mere strings, which would make most edits look like a change of imports."""

    def listing() -> bytes:
        with ZipFile(pyodide_file("python_stdlib.zip")) as stock:
            return " ".join(survey.module_at(path) for path in stock.namelist() if path.endswith(".py")).encode()

    real = set(cached(fingerprint("listing", toolchain()), listing).decode().split())
    return sorted({name for name in names if name in real or "." not in name})


def _compiled(paths: list[str]) -> Files:
    def compile_all() -> bytes:
        with ZipFile(pyodide_file("python_stdlib.zip")) as stock:
            return pack(compile_modules({path: stock.read(path) for path in paths}, optimize=2))

    return unpack(cached(fingerprint("standard", toolchain(), compiler(), *paths), compile_all))
