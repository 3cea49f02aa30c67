"""The manual's tracker, run as a game of its own."""

import json
import re
from ast import literal_eval

import pytest

from calculators.core.library import Library
from calculators.core.loading import games_in
from calculators.view.screens import trackers
from tests.support.manual import GUIDE
from tests.support.screens import Tab
from tests.support.sites import write_files

CHASE, _, SUMS = re.findall(r"(?s)```python.*?\n(.*?)```", (GUIDE / "trackers.md").read_text("utf-8"))


@pytest.fixture
def tab(tmp_path, monkeypatch):
    code = f"from calculators.view.screens.trackers import Gradual\n{CHASE}\n{SUMS}"
    folder = write_files(tmp_path / tmp_path.name, {"mygame/rules.toml": "", "mygame/chase.py": code})
    monkeypatch.syspath_prepend(tmp_path)
    return Tab(library=Library(games_in(folder, tmp_path.name)), game="mygame")


def test_tags_count_and_expire_and_each_line_of_the_log_is_a_field(tab):
    tab.open("chase_screen").do("add_tag", tag="winded, −1, two rounds").do("add_tag", tag="fresh boots +2")
    assert "Winded −1, 1 round" in tab.do("run").text
    tab.do("remove_tag", described="Fresh boots +2").do("run").do("run")
    assert "The lead is 9. The lead is 6. A tag is removed. The lead is 4." in tab.text
    assert "Winded −1" not in tab.text
    assert json.loads(tab.stored["mygame.chase/"])["log 6"] == {"text": "The lead is 9."}
    assert "Round 3" in tab.do("undo", back=True).text


def test_the_manuals_calls_about_copies_give_what_it_says():
    section = (GUIDE / "trackers.md").read_text("utf-8").partition("## Copies")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\| `(.*?)` \| `(.*?)`", section)
    assert len(rows) == 3
    assert [eval(call, vars(trackers).copy()) for call, _ in rows] == [literal_eval(given) for _, given in rows]


def test_a_slow_answer_is_worked_out_only_between_the_readers_actions(tab):
    assert "Working it out" in tab.open("sums").ask().text
    assert str(2_000_000 * 2_000_001 * 4_000_001 // 6) in tab.filled_in().text
    assert "again" not in tab.open("sums").reply
