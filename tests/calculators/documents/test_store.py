import json

import pytest

from calculators.documents.kinds import from_json
from calculators.games.hex.characters.model import CHARACTER
from tests.support.characters import crowd
from tests.support.screens import Tab, backup, sample_documents, sample_texts

KEY = CHARACTER.key("mina")
DATA = sample_documents()[KEY]
RAISE_STYLE = {"id": "mina", "counter": "style", "by": 1}
WOUND = {"id": "mina", "counter": "health", "by": -1}
UNREADABLE = {
    "cut short": json.dumps(DATA)[:200],
    "newer": json.dumps(DATA | {"version": 99}),
    "wrong type": json.dumps(DATA | {"style": "lots"}),
    "not an object": "[]",
    "not a number": json.dumps(DATA | {"odd": float("nan")}),
    "too deep": "[" * 50_000,
}


@pytest.fixture
def tab():
    return Tab(sample_texts()).open()


@pytest.mark.parametrize("text", UNREADABLE.values(), ids=UNREADABLE)
def test_an_unreadable_entry_is_reported_and_never_overwritten(text):
    tab = Tab(sample_texts() | {KEY: text}).open()
    assert "It is kept as it is" in tab.text
    assert "Cave Crawler" in tab.text
    tab.do("count", **WOUND).do("delete", id="mina").do("import", text=backup({KEY: DATA}))
    assert tab.stored[KEY] == text
    assert "Imported 1 character" in tab.said
    tab.do("set_aside", key=KEY)
    assert KEY not in tab.stored
    assert text in tab.stored.values()


def test_an_unreadable_single_document_is_not_replaced(tab):
    tab.stored["hex.choice_of_character/"] = '{"version": 9}'
    assert "left as it is" in tab.do("choose", id="crawler").said
    assert tab.stored["hex.choice_of_character/"] == '{"version": 9}'


def test_a_readable_document_cannot_be_set_aside(tab):
    assert tab.do("set_aside", key=KEY).reply["writes"] == {}


def test_a_refused_action_changes_nothing(tab):
    tab.open("build", id="mina").edit("edit", "value", "x" * 101, id="mina", path=["name"])
    assert tab.reply["problem"]["field"] == "value"
    assert tab.stored == sample_texts()


def test_an_action_parses_only_what_changed(monkeypatch):
    tab, read = Tab(sample_texts() | crowd(200)).open(), []
    monkeypatch.setattr(CHARACTER, "read", read.append)
    for _ in range(150):
        tab.do("count", **RAISE_STYLE)
    assert len(tab.reply["writes"]) == 4, "the character, the list of steps, the new step and the oldest"
    assert sum(key.startswith("history/step/") for key in tab.stored) == 100
    assert not read


def test_a_replaced_worker_asks_for_everything_again(tab):
    assert Tab().session.answer({"token": tab.token, "game": "hex"}) == {"resend": True}


def test_a_write_that_the_page_did_not_save_is_forgotten(tab):
    tab.do("count", **RAISE_STYLE)
    tab.stored.clear()
    tab.stored |= sample_texts()
    assert tab.do("count", **RAISE_STYLE).character("mina").style == 4


def test_brackets_in_text_are_not_nesting():
    assert from_json(json.dumps(['\\"[' * 999])) == ['\\"[' * 999]
