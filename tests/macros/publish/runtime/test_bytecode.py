import sys

import pytest

from macros.errors import BuildError
from macros.publish.runtime import bytecode


def test_pyodide_build_compiles_where_the_host_matches_the_browser():
    assert bytecode.compiler() == ("pyodide-build" if sys.version_info[:2] == (3, 14) else "deno")


def test_bytecode_has_no_path_of_this_machine_and_honours_optimize():
    sources = {"games/own/odds.py": b'def f():\n    "The docstring."'}
    [kept], [stripped] = (bytecode.compile_modules(sources, optimize=level).values() for level in (0, 2))
    assert b"The docstring" in kept
    assert b"The docstring" not in stripped
    assert b"\x11games/own/odds.py" in kept


def test_bytecode_for_another_python_is_refused(monkeypatch):
    monkeypatch.setattr(bytecode, "BROWSER_MAGIC", b"\0\0\r\n")
    with pytest.raises(BuildError, match=r"did not compile odds\.py"):
        bytecode.compile_modules({"odds.py": b""}, optimize=0)
