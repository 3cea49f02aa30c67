"""An author's imports either work from the shipped archives, or stop the build by name."""

import re

import pytest

from calculators.core.library import Library
from calculators.core.loading import built_in_library
from macros.errors import BuildError
from macros.publish.runtime import guest
from macros.publish.runtime.code import code_parts
from macros.publish.runtime.modules import needed_modules
from macros.publish.runtime.parts import publish_runtime
from macros.publish.runtime.pyodide import run_in_pyodide
from tests.support.own_games import own_library

# Each of these leans on a module that is imported late, or from C.
EXERCISES = """
    import copy, dataclasses, decimal, enum, fractions, json, pickle, re, statistics, time, typing, warnings
    from .tables.faces import FACES
    try:
        import numpy
    except ImportError:
        numpy = None
    if typing.TYPE_CHECKING:
        import pandas

    @dataclasses.dataclass(frozen=True, slots=True)
    class Die:
        "A die."
        sides: int

    @typing.runtime_checkable
    class Sided(typing.Protocol):
        sides: int

    def run(_):
        import collections, datetime, hashlib, heapq, random, string, textwrap
        warnings.warn("old")
        assert numpy is None and FACES == 6 and Die.__doc__ == "A die."
        assert isinstance(copy.deepcopy(Die(6)), Sided)
        assert pickle.loads(pickle.dumps(Die(6))) == Die(6)
        assert datetime.datetime.strptime("1936", "%Y").strftime("%y") == "36"
        assert time.strptime("1936", "%Y").tm_year == 1936
        assert "é".encode("windows-1252") == b"\\xe9"
        assert re.match(r"\\N{DIGIT ONE}", "1")
        assert 7 ** 40000 // 7 ** 20000 == 7 ** 20000
        assert fractions.Fraction.from_decimal(decimal.Decimal("0.5")) == 0.5
        assert statistics.NormalDist().samples(1) and random.Random("seed").random() < 1
        assert collections.Counter("aab").most_common(1) == [("a", 2)]
        assert json.loads("1".encode("utf-16")) == 1
        assert hashlib.sha256(b"").hexdigest().startswith("e3b0")
        assert string.Template("$a").substitute(a=1) == "1"
        return "all ran"
"""


def run(library, *calls):
    return run_in_pyodide(calls, archives=code_parts(library).values())


def test_the_standard_library_works_from_the_shipped_archives(tmp_path):
    library = own_library(tmp_path, EXERCISES, **{"tables/faces": "FACES = 6"})
    assert run(library, ("games.own.odds", "run", "")) == ["all ran"]


def test_a_snapshot_would_hold_no_random_generator(tmp_path):
    source = "import sys, calculators.browser\ndef loaded(name): return name in sys.modules"
    assert run(own_library(tmp_path, source), ("games.own.odds", "loaded", "random")) == ["False"]


@pytest.mark.parametrize(
    ("source", "line", "named"),
    [
        ("\nimport numpy", 2, "`numpy` is not available"),
        ("def f():\n    from scipy.stats import binom", 2, "`scipy.stats` is not available"),
        ("from .missing import x", 1, "`games.own.missing` is not available"),
        ("from ....far import x", 1, "`....far` is not available"),
        ("from calculators.core.loading import read_toml", 1, "`calculators.core.loading` is not available"),
        ("from calculators import calculate", 1, "`calculate` reads rules from files"),
        ("import subprocess", 1, "`subprocess` cannot work"),
        ("from urllib import request", 1, "`urllib.request` cannot work"),
        ("from threading import Thread", 1, "`threading.Thread` cannot work"),
        ("import threading\ndef f(): threading.Thread()", 2, "`threading.Thread` cannot work"),
        ("import importlib\ndef f(name): importlib.import_module(name)", 2, "named in the code"),
        ("def f():\n    return open('table.csv')", 2, "`open` needs files"),
        ("import pathlib\ndef f(): pathlib.Path('a').open()", 2, "`open` needs files"),
        ("\n\ndef f(:", 3, "invalid syntax"),
        ("import tkinter", 1, "No module named 'tkinter'"),
        ("def f():\n    import curses", 2, "No module named 'curses'"),
        ("def f():\n    from math import roll", 2, "no attribute 'roll'"),
        ("import sys\n\nassert sys.maxsize > 2**32, 'too small'", 3, "AssertionError: too small"),
    ],
)
def test_what_would_fail_in_the_browser_fails_the_build(tmp_path, source, line, named):
    with pytest.raises(BuildError, match=rf"odds\.py:{line}: .*{re.escape(named)}"):
        code_parts(own_library(tmp_path, source))


def test_a_calculator_that_fails_only_in_the_browser_fails_the_build(tmp_path):
    source = """
        import hashlib
        from calculators import Result, calculator

        @calculator("Salted")
        def salted(rules, rounds: int = 2):
            return Result({"first": hashlib.pbkdf2_hmac("sha1", b"", b"", rounds)[0]})
    """
    with pytest.raises(BuildError, match=r"odds\.py:7: this fails in the browser.*pbkdf2_hmac"):
        code_parts(own_library(tmp_path, source, ["salted"]))


def test_an_authors_own_open_is_not_taken_for_a_files(tmp_path):
    source = """
        from .doors import Door, open

        def run(_):
            return Door().open() + open(" wide")
    """
    doors = "class Door:\n    def open(self): return 'creak'\ndef open(how): return how"
    assert run(own_library(tmp_path, source, doors=doors), ("games.own.odds", "run", "")) == ["creak wide"]


def test_a_house_rule_that_crashes_a_game_fails_a_build_that_passed_before(tmp_path):
    source = """
        from calculators import Result, calculator

        @calculator("Share")
        def share(rules, loot: int = 2):
            return Result({"each": loot // rules.heroes})
    """
    library = own_library(tmp_path, source, ["share"])
    library.games["own"].data = {"heroes": 2}
    publish_runtime(tmp_path / "site", library)
    library.games["own"].data = {"heroes": 0}
    with pytest.raises(BuildError, match=r"odds\.py:6: .*ZeroDivisionError"):
        publish_runtime(tmp_path / "site", library)


def test_a_mistake_in_a_screen_fails_the_build_with_its_line(tmp_path):
    source = """
        from calculators.view.screens import screen

        @screen("Notes")
        def notes(visit):
            return visit.notez
    """
    with pytest.raises(BuildError, match=r"odds\.py:6: .*notez"):
        code_parts(own_library(tmp_path, source, screens=["notes"]))


def test_a_screen_may_use_another_games_calculator(tmp_path):
    source = """
        from calculators.view.screens import screen

        @screen("Notes")
        def notes(visit):
            return f"{visit.library.calculate('dice.odds', expression='2d6').values['mean']}"
    """
    dice = built_in_library().games["dice"]
    assert "game-own" in code_parts(Library([dice, *own_library(tmp_path, source, screens=["notes"]).games.values()]))


def test_every_module_of_ours_imports_from_the_shipped_archives():
    library = built_in_library()
    names = [module.name for module in needed_modules(library)]
    outcomes = run(library, *((guest.__name__, "attempt", f"import {name}") for name in names))
    assert {name: outcome for name, outcome in zip(names, outcomes, strict=True) if outcome} == {}
