"""Pyodide's WebAssembly and the Emscripten script that hosts it, without what only native packages need.

Pyodide offers 8,500 symbols to packages that might be linked in later. Pure Python links nothing, yet would
download and register them all on every visit. The edits here remove what refers to that code, so that esbuild and
wasm.py drop it. They lean on the pinned version, so each one fails loudly if it no longer matches.
docs/guide/runtime.md says what they are worth.
"""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from macros.errors import BuildError
from macros.publish.cache import cached, fingerprint, fingerprint_files
from macros.publish.packages import packages, pins_fingerprint
from macros.publish.runtime.archive import pack, unpack
from macros.publish.runtime.wasm import imported_names, keep_exports
from macros.publish.scripts import WEB, esbuild

_INTERPRETER = WEB / "runtime" / "interpreter.js"


class Engine(NamedTuple):
    wasm: bytes
    emscripten: bytes
    """The body of an async function, which takes Emscripten's settings as `moduleArg` and returns the module."""


def pyodide_file(name: str) -> Path:
    return packages() / "pyodide" / name


@cache
def toolchain() -> str:
    """A fingerprint of Pyodide and of the code that prepares Python for it."""
    modules = ("archive", "bytecode", "engine", "guest", "imports", "pyodide", "stdlib", "survey", "wasm")
    files = [Path(__file__).with_name(f"{name}.py") for name in modules]
    files += [WEB / "runtime" / f"{name}.js" for name in ("archive", "deno", "interpreter", "memory", "webkit")]
    return fingerprint(pins_fingerprint(), fingerprint_files(WEB.parent, files))


def engine() -> Engine:
    return Engine(**unpack(cached(fingerprint("engine", toolchain()), lambda: pack(_trim()._asdict()))))


def _trim() -> Engine:
    wasm = pyodide_file("pyodide.asm.wasm").read_bytes()
    script = _as_top_level(pyodide_file("pyodide.asm.mjs").read_text(encoding="utf-8"))
    script = _without_unused_exports(script)
    exports = set(re.findall(r'wasmExports(?:\["|\.)([\w$]+)', script)) | imported_names(wasm)
    return Engine(keep_exports(wasm, exports), _shaken(script))


def _as_top_level(script: str) -> str:
    """esbuild drops unused code only at the top level, and only where no direct `eval` might use it."""
    script = _edit(script, r"\Aasync function _createPyodideModule\(moduleArg=\{\}\)\{")
    script = _edit(script, r"return moduleRtn\}export default _createPyodideModule;", "moduleArg.loaded=moduleRtn")
    return _edit(script, r"\beval\(", "(0,eval)(")


def _without_unused_exports(script: str) -> str:
    """An export stays if the rest of the script, or interpreter.js, mentions its name."""
    from_wasm = r'(?:([\w$]+)=)+?Module\["([\w$]+)"\]=wasmExports\["[\w$]+"\](?:\.value>>>0)?;?'
    from_script = r'(?<=[;}])Module\["([\w$]+)"\]=[\w$]+;'
    declarations = r"var _set_method_docstring,[^;]+;"

    rest = _edit(_edit(_edit(script, from_wasm), from_script), declarations)
    own = _INTERPRETER.read_text(encoding="utf-8")
    words = set(re.findall(r"[\w$]+", rest + own))
    properties = set(re.findall(r'(?:\.|\[")([\w$]+)', rest)) | set(re.findall(r"[\w$]+", own))
    script = _edit(script, from_script, lambda export: export[0] if export[1] in properties else "")
    return _edit(script, from_wasm, lambda export: export[0] if export[2] in words else "")


def _shaken(script: str) -> bytes:
    with TemporaryDirectory(prefix="tableside-") as folder:
        entry = Path(folder, "emscripten.mjs")
        entry.write_text(script, encoding="utf-8")
        return esbuild(
            entry.parent,
            entry.name,
            "--format=esm",
            '--banner:js="use strict";',
            "--footer:js=return moduleArg.loaded;",
            '--define:import.meta.url=""',
            # Deno too then runs it as a worker would.
            "--define:globalThis.process=undefined",
            "--define:globalThis.WorkerGlobalScope=true",
            "--define:require=undefined",
            "--external:node:*",
            "--external:ws",
        )


def _edit(script: str, pattern: str, replacement: str | Callable[[re.Match[str]], str] = "") -> str:
    edited, count = re.subn(pattern, replacement, script)
    if not count:
        raise BuildError(f"This version of Pyodide has nothing like {pattern}: {__file__} must be brought up to date")
    return edited
