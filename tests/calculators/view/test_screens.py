"""The manual's own examples."""

import re
import subprocess
import sys

from calculators.core.library import Library
from calculators.core.loading import games_in
from tests.support.manual import files_in
from tests.support.screens import Tab
from tests.support.sheets import SheetTab
from tests.support.sites import CHECKOUT, write_files


def example(page, language):
    text = (CHECKOUT / "docs" / "guide" / page).read_text(encoding="utf-8")
    return re.search(f"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_an_authors_screen_is_found_and_can_be_undone(tmp_path, monkeypatch):
    files = {"mygame/rules.toml": "", "mygame/deep/tally.py": example("screens.md", "python")}
    monkeypatch.syspath_prepend(tmp_path)
    built = Library(games_in(write_files(tmp_path / "tally_games", files), "tally_games"))
    tab = Tab(library=Library.restore(built.export()), game="mygame").do("add", by=1).do("add", by=1)
    assert tab.text == "Tally Undo 2 Add"
    assert tab.do("undo", back=True).stored["mygame.tally/"] == '{"version":1,"count":1}'


def test_the_documented_file_imports():
    tab = Tab().do("import", text=example("saved-data.md", "json"))
    assert "Rifle 3 lethal 11" in tab.open("sheet", id="ida").text


def test_a_calculator_loads_no_screen():
    script = "import sys, calculators.browser; calculators.calculate('hex.roll'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, capture_output=True, text=True, check=True)
    assert not re.findall(r"\S+\.(?:screens?|stored)\b", loaded.stdout)


def test_the_manuals_party_works_on_the_tutorials_sheet(tmp_path, monkeypatch):
    files = {name.removeprefix("games/"): text for name, text in files_in("writing-a-game.md").items()}
    sheet = example("party.md", "python") + files["lantern/sheet.py"]
    files["lantern/sheet.py"] = re.sub(r"@sheet\((\w+)", r"@sheet(\1, party=PARTY", sheet)
    monkeypatch.syspath_prepend(tmp_path)
    library = Library(games_in(write_files(tmp_path / "party_games", files), "party_games"))
    tab = SheetTab(library=library, game="lantern").open().tap("Try the sample").open("party")
    assert tab.tap("Make camp").fill("Flames each", 2).said == "2 flames for Wick."
    assert "1 roll" in tab.tap("New dig").fill("Total needed", 3).tap("Wick ").text
