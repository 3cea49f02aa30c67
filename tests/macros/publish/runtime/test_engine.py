import pytest

from macros.errors import BuildError
from macros.publish.runtime import engine, guest
from macros.publish.runtime.pyodide import run_in_pyodide, stock_library

# One for each kind of native code, so that any that was trimmed by mistake would trap.
EXERCISES = [
    "import sys; [__import__(m) for m in sys.builtin_module_names if not m.startswith(('_pyodide', '_test'))]",
    "import sqlite3; assert sqlite3.connect(':memory:').execute('select 6 * 7').fetchone() == (42,)",
    "import bz2, lzma, zlib; assert all(m.decompress(m.compress(b'dice')) == b'dice' for m in (bz2, lzma, zlib))",
    "from compression import zstd; assert zstd.decompress(zstd.compress(b'dice')) == b'dice'",
    "import decimal; assert str(decimal.Decimal(2).sqrt()).startswith('1.41421356')",
    "import cmath, math; assert math.isclose(math.lgamma(5), math.log(24)) and cmath.sqrt(-1) == 1j",
    "from xml.etree.ElementTree import fromstring; assert fromstring('<a b=\"c\"/>').get('b') == 'c'",
    "import unicodedata; assert unicodedata.normalize('NFKC', '²') == '2' and '骰'.encode('gbk')",
    "import os, time; time.sleep(0.001); assert time.strftime('%Y', time.gmtime(0)) == '1970' and os.urandom(8)",
    "print('to the console')",
]


def test_the_trimmed_engine_runs_every_kind_of_native_module():
    outcomes = run_in_pyodide([(guest.__name__, "attempt", each) for each in EXERCISES], files=stock_library())
    assert dict(zip(EXERCISES, outcomes, strict=True)) == dict.fromkeys(EXERCISES, "")


def test_a_pyodide_that_has_changed_shape_stops_the_build(tmp_path, monkeypatch):
    (tmp_path / "pyodide.asm.wasm").write_bytes(engine.pyodide_file("pyodide.asm.wasm").read_bytes())
    (tmp_path / "pyodide.asm.mjs").write_text("export default function () {}")
    monkeypatch.setattr(engine, "pyodide_file", lambda name: tmp_path / name)
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path))
    with pytest.raises(BuildError, match="must be brought up to date"):
        engine.engine()
