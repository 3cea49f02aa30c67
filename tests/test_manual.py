"""The manual's examples, run as a reader would."""

import doctest
import re
import shlex
from fractions import Fraction

from calculators.core.library import Library
from calculators.core.loading import games_in
from calculators.view import screens
from calculators.view.screens.trial import try_screens
from tests.support.manual import GUIDE, files_in
from tests.support.sheets import SheetTab
from tests.support.sites import tableside, write_files


def test_the_tutorial_prints_what_it_says(tmp_path):
    write_files(tmp_path, files_in("writing-a-game.md"))
    command, output = re.search(r"\$ tableside (.*)\n(.*)", (GUIDE / "writing-a-game.md").read_text("utf-8")).groups()
    done = tableside(*shlex.split(command), cwd=tmp_path)
    assert (done.stderr, done.stdout.strip()) == ("", output)


def tutorial_tab(folder, monkeypatch, **replaced):
    """The tutorial's game, in a package of its own name, as each test has another version of it."""
    files = {name.removeprefix("games/"): text for name, text in files_in("writing-a-game.md").items()}
    files |= {f"lantern/{name}.py": text for name, text in replaced.items()}
    monkeypatch.syspath_prepend(folder)
    library = Library(games_in(write_files(folder / folder.name, files), folder.name))
    try_screens(library, "lantern")
    return SheetTab(library=library, game="lantern")


def test_the_tutorials_sheet_plays(tmp_path, monkeypatch):
    assert len(files_in("writing-a-game.md")["games/lantern/sheet.py"].splitlines()) <= 25
    tab = tutorial_tab(tmp_path, monkeypatch).open().tap("Try the sample")
    assert "Nerve − 5 of 6 + Flames − 3 + Delve Dusk 4+ Cellar 6+ Abyss 8+" in tab.tap("Lower Nerve").text
    parts = tab.visit("Cellar").calculate("roll")["parts"]
    assert "387/512" in parts["headline"]
    assert re.search("It holds|Darkness", parts["ruling"])
    assert "Wick" in tab.open("party").text


def test_the_page_on_sheets_has_a_whole_example(tmp_path, monkeypatch):
    example = re.search(r"(?s)## A whole example.*?```python\n(.*?)```", (GUIDE / "sheets.md").read_text("utf-8"))[1]
    tab = tutorial_tab(tmp_path, monkeypatch, sheet=example)
    tab.stored["lantern.delver/old"] = '{"version": 1, "name": "Ash", "sparks": 4}'
    assert "Nerve − 6 of 6 + Flames − 4 + Steady" in tab.open("sheet", id="old").text
    tab.visit("Edit").tap("Add a knack").fill("Knack", "Cat's eyes").fill("Extra flames", 3)
    assert "Knacks 1 over" in tab.text
    headline = tab.visit("Done").visit("Cellar").calculate(**{"flames+0": "true"})["parts"]["headline"]
    assert str(1 - Fraction(5, 8) ** 7) in headline


def test_every_name_that_the_page_on_sheets_lists_is_exported():
    names = re.findall(r"(?m)^\| `([A-Z]\w+)\(", (GUIDE / "sheets.md").read_text("utf-8"))
    assert len(names) > 10
    assert set(names) <= set(screens.__all__)


def test_every_calc_example_runs():
    examples = re.findall(r"(?m)^tableside (calc.*)", (GUIDE / "command.md").read_text("utf-8"))
    assert examples
    for example in examples:
        assert tableside(*shlex.split(example, comments=True)).stderr == ""


def test_the_python_examples():
    failed, tried = doctest.testfile(str(GUIDE / "command.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
