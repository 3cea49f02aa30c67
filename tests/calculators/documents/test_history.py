import json

import pytest

from calculators.games.hex.characters.model import CHARACTER
from tests.support.characters import MINA
from tests.support.screens import Tab, backup, sample_texts

KEY = CHARACTER.key("mina")
PLAIN = {"version": 1, "attributes": dict(MINA.attributes)}
RAISE_STYLE = {"id": "mina", "counter": "style", "by": 1}
WOUND = {"id": "mina", "counter": "health", "by": -1}


@pytest.fixture
def tab():
    return Tab(sample_texts()).open()


def test_a_damaged_history_does_not_stop_play(tab):
    tab.stored["history/list/hex"] = "{"
    assert tab.do("count", **RAISE_STYLE).character("mina").style == 4
    assert tab.stored["history/list/hex"] == "{"


def test_a_damaged_step_is_passed_over(tab):
    tab.do("count", **WOUND).do("count", **RAISE_STYLE)
    tab.stored[next(key for key in tab.reply["writes"] if key.startswith("history/step/"))] = "{"
    assert "Not undone" in tab.do("undo", back=True).said
    assert tab.do("undo", back=True).character("mina") == MINA._replace(style=4)


def test_undo_and_redo_outlast_the_tab(tab):
    tab.do("count", **RAISE_STYLE).do("count", **WOUND)
    after = tab.character("mina")
    later = Tab(tab.stored).open()
    assert later.do("undo", back=True).said == "Undone: Mina Ångström's Health from 4 to 3."
    assert later.do("undo", back=True).character("mina") == MINA
    assert later.do("undo", back=True).said == "There is nothing to undo."
    assert later.do("undo", back=False).do("undo", back=False).character("mina") == after


def test_undo_spares_what_was_changed_elsewhere(tab):
    def elsewhere(**fields):
        tab.stored[KEY] = json.dumps(json.loads(tab.stored[KEY]) | fields)

    tab.do("count", **RAISE_STYLE).do("count", **WOUND)
    elsewhere(lethal=6, notes="New")
    assert "Not undone" in tab.do("undo", back=True).said
    assert tab.do("undo", back=True).character("mina") == MINA._replace(lethal=6, notes="New")


def test_a_run_of_typing_is_one_step():
    tab = Tab().do("create")
    identity = tab.query["id"]
    blank = tab.character(identity)
    for typed in ("M", "Mu", "Mute"):
        tab.edit("edit", "value", typed, id=identity, path=["flaw"])
    assert tab.do("undo", back=True).character(identity) == blank


def test_undoing_ends_in_one_full_stop(tab):
    tab.do("count", **WOUND).do("undo", back=True)
    assert tab.said.startswith("Undone: ")
    assert ".." not in tab.said


def write_notes(tab, text):
    return tab.open("build", id="mina").edit("edit", "value", text, id="mina", path=["notes"])


def test_each_tab_undoes_and_redoes_only_its_own_steps(tab):
    other = Tab(tab.stored).open()
    tab.do("count", **RAISE_STYLE)
    write_notes(other, "Typed next door")
    assert tab.reload().do("undo", back=True).character("mina") == MINA._replace(notes="Typed next door")
    assert tab.do("undo", back=True).said == "There is nothing to undo."
    assert other.do("undo", back=False).said == "There is nothing to redo."
    write_notes(other, "Typed again")
    assert tab.do("undo", back=False).character("mina") == MINA._replace(notes="Typed again", style=4)


def test_typing_after_a_reload_is_a_step_of_its_own(tab):
    write_notes(write_notes(tab, "Before").reload(), "Before and after")
    assert tab.do("undo", back=True).character("mina").notes == "Before"


def test_undo_after_an_import_takes_back_the_import(tab):
    tab.do("count", **RAISE_STYLE).do("import", text=backup({"hex.character/ida": {"name": "Ida", **PLAIN}}))
    assert tab.do("undo", back=True).said == "Undone: importing 1 character."
    assert (tab.names(), tab.character("mina").style) == (["Cave Crawler", "Mina Ångström"], 4)
    assert "Ida" in tab.do("undo", back=False).names()
