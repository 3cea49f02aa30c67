"""Bytecode for the browser's Python. Most of a stock start-up is spent compiling the standard library."""

import os
import subprocess
import sys
from importlib.util import MAGIC_NUMBER, find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from macros.errors import BuildError
from macros.publish.cache import fingerprint, recall, remember
from macros.publish.runtime import guest
from macros.publish.runtime.archive import Files, pack, unpack
from macros.publish.runtime.engine import toolchain
from macros.publish.runtime.pyodide import run_in_pyodide, stock_library

BROWSER_MAGIC = (3627).to_bytes(2, "little") + b"\r\n"
_EARLIEST_ZIP_DATE = "315619200"


def compiler() -> str:
    """pyodide-build writes its host's bytecode, whatever the browser needs."""
    return "pyodide-build" if MAGIC_NUMBER == BROWSER_MAGIC and find_spec("pyodide_build") else "deno"


def compile_modules(sources: Files, *, optimize: int) -> Files:
    """A `.pyc` file for each `.py` file. Only those that the cache lacks are compiled."""
    settings = toolchain(), compiler(), str(optimize)
    keys = {path: fingerprint("bytecode", *settings, path, source) for path, source in sources.items()}
    compiled = {f"{path}c": code for path, key in keys.items() if (code := recall(key))}
    if missing := {path: source for path, source in sources.items() if f"{path}c" not in compiled}:
        compile_with = _with_pyodide_build if compiler() == "pyodide-build" else _with_deno
        compiled |= compile_with(missing, optimize)
    for path in sources:
        if not compiled.get(f"{path}c", b"").startswith(BROWSER_MAGIC):
            raise BuildError(f"{compiler()} did not compile {path} for the browser's version of Python")
    for path in missing:
        remember(keys[path], compiled[f"{path}c"])
    return compiled


def _with_deno(sources: Files, optimize: int) -> Files:
    call = (guest.__name__, "compile_sources", str(optimize))
    [result] = run_in_pyodide([call], files={guest.SOURCES: pack(sources), **stock_library()})
    return unpack(bytes.fromhex(result))


def _with_pyodide_build(sources: Files, optimize: int) -> Files:
    with TemporaryDirectory(prefix="tableside-") as folder:
        file = Path(folder, "modules.zip")
        with ZipFile(file, "w") as zipped:
            for path in sorted(sources):
                zipped.writestr(ZipInfo(path), sources[path])
        # With SOURCE_DATE_EPOCH, bytecode records its source's hash in place of the time.
        settings = {
            "PYTHONOPTIMIZE": str(optimize),
            "SOURCE_DATE_EPOCH": _EARLIEST_ZIP_DATE,
            "PYTHONHASHSEED": "0",
            "PYTHONNODEBUGRANGES": "1",
        }
        done = subprocess.run(
            [sys.executable, "-m", "pyodide_cli", "py-compile", "--silent", "--compression-level=0", file],
            env=os.environ | settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
        if done.returncode:
            raise BuildError(f"pyodide py-compile failed:\n{done.stderr.decode(errors='replace').strip()}")
        with ZipFile(file) as zipped:
            return {path: zipped.read(path) for path in zipped.namelist()}
