"""Runs the browser's Python under Deno."""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from macros.errors import BuildError
from macros.publish.packages import run_deno
from macros.publish.runtime.archive import Files, pack
from macros.publish.runtime.engine import engine, pyodide_file
from macros.publish.runtime.survey import STOCK_LIBRARY
from macros.publish.scripts import WEB

_HERE = Path(__file__).parent

Call = tuple[str, str, str]
"""A module, a function in it, and its argument."""


def stock_library() -> Files:
    """The whole standard library, as source, at the path where Python looks for it."""
    return {STOCK_LIBRARY: pyodide_file("python_stdlib.zip").read_bytes()}


def run_in_pyodide(calls: Iterable[Call], *, archives: Iterable[bytes] = (), files: Files | None = None) -> list[str]:
    """What each call returns. This package can be imported there, but nothing on this machine can be reached.

    `archives` are unpacked into the library folder, and `files` are written at their absolute paths.
    """
    tools = {f"macros/publish/runtime/{file.name}": file.read_bytes() for file in _HERE.glob("*.py")}
    with TemporaryDirectory(prefix="tableside-") as temporary:
        folder = Path(temporary)
        (folder / "files").write_bytes(pack(files or {}))
        (folder / "archives").write_bytes(pack({str(n): each for n, each in enumerate([pack(tools), *archives])}))
        (folder / "calls").write_text(json.dumps(list(calls)), encoding="utf-8")
        for name, content in engine()._asdict().items():
            (folder / name).write_bytes(content)
        options = ("--quiet", "--no-config", "--no-lock", "--no-prompt", "--allow-read=.", "--allow-write=.")
        done = run_deno("run", *options, WEB / "runtime" / "deno.js", folder=folder)
        if done.returncode:
            raise BuildError(f"The browser's Python stopped while the site was being built:\n{done.stderr.strip()}")
        results: list[str] = json.loads((folder / "results").read_bytes())
        return results
