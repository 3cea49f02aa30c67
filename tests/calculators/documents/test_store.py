import json
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import InputError
from calculators.documents.kinds import from_json
from calculators.documents.links import from_link, to_link
from calculators.games.hex.characters.model import CHARACTER, DELETED
from tests.support.characters import MINA, crowd, json_values
from tests.support.screens import Tab, backup, sample_documents, sample_texts

KEY = CHARACTER.key("mina")
DATA = sample_documents()[KEY]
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
    tab.do("health", id="mina", by=-1, lethal=True).do("delete", id="mina").do("import", text=backup({KEY: DATA}))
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


def test_a_damaged_history_does_not_stop_play(tab):
    tab.stored["history/list/hex"] = "{"
    assert tab.do("style", id="mina", by=1).character("mina").style == 4
    assert tab.stored["history/list/hex"] == "{"


def test_a_damaged_step_is_passed_over(tab):
    tab.do("health", id="mina", by=-1, lethal=True).do("style", id="mina", by=1)
    tab.stored[next(key for key in tab.reply["writes"] if key.startswith("history/step/"))] = "{"
    assert "Not undone" in tab.do("undo", back=True).said
    assert tab.do("undo", back=True).character("mina") == MINA._replace(style=4)


def test_a_refused_action_changes_nothing(tab):
    tab.open("build", id="mina").edit("about", "name", "x" * 101, id="mina")
    assert tab.reply["problem"]["field"] == "name"
    assert tab.stored == sample_texts()


def test_an_action_parses_only_what_changed(monkeypatch):
    tab, read = Tab(sample_texts() | crowd(200)).open(), []
    monkeypatch.setattr(CHARACTER, "read", read.append)
    for _ in range(150):
        tab.do("style", id="mina", by=1)
    assert len(tab.reply["writes"]) == 4, "the character, the list of steps, the new step and the oldest"
    assert sum(key.startswith("history/step/") for key in tab.stored) == 100
    assert not read


def test_a_replaced_worker_asks_for_everything_again(tab):
    assert Tab().session.answer({"token": tab.token, "game": "hex"}) == {"resend": True}


def test_a_write_that_the_page_did_not_save_is_forgotten(tab):
    tab.do("style", id="mina", by=1)
    tab.stored.clear()
    tab.stored |= sample_texts()
    assert tab.do("style", id="mina", by=1).character("mina").style == 4


def test_undo_and_redo_outlast_the_tab(tab):
    tab.do("style", id="mina", by=1).do("health", id="mina", by=-1, lethal=True)
    after = tab.character("mina")
    later = Tab(tab.stored).open()
    assert later.do("undo", back=True).said == "Undone: Mina Ångström's Health from 4 to 3."
    assert later.do("undo", back=True).character("mina") == MINA
    assert later.do("undo", back=True).said == "There is nothing to undo."
    assert later.do("undo", back=False).do("undo", back=False).character("mina") == after


def test_undo_spares_what_was_changed_elsewhere(tab):
    def elsewhere(**fields):
        tab.stored[KEY] = json.dumps(json.loads(tab.stored[KEY]) | fields)

    tab.do("style", id="mina", by=1).do("health", id="mina", by=-1, lethal=True)
    elsewhere(lethal=6, notes="New")
    assert "Not undone" in tab.do("undo", back=True).said
    assert tab.do("undo", back=True).character("mina") == MINA._replace(lethal=6, notes="New")


def test_a_run_of_typing_is_one_step():
    tab = Tab().do("create", creature=False)
    identity = tab.query["id"]
    blank = tab.character(identity)
    for typed in ("M", "Mu", "Mute"):
        tab.edit("about", "flaw", typed, id=identity)
    assert tab.do("undo", back=True).character(identity) == blank


def test_an_import_whose_name_is_taken_keeps_both_and_says_so(tab):
    file = backup({KEY: DATA | {"style": 9}})
    assert "the new one is “Mina Ångström (2)”" in tab.do("import", text=file).do("import_choice", choice="both").said
    assert tab.character("mina") == MINA
    assert "1 was here already" in tab.do("import", text=file).said
    assert tab.names() == ["Cave Crawler", "Mina Ångström", "Mina Ångström (2)"]


def test_importing_what_is_here_adds_nothing(tab):
    assert tab.do("import", text="\ufeff" + backup(sample_documents())).reply["writes"] == {}


def test_a_file_brings_what_it_can_and_names_the_rest():
    file = {
        KEY: DATA,
        "hex.character/b": DATA | {"name": "Later", "version": 99},
        "hex.character/c": DATA | {"name": "Broken", "skills": [{"levels": -1}]},
        "hex.character/d": DATA | {"name": "Huge", "picture": "x" * 300_000},
        "chess.game/e": {},
        "hex.character/f": DATA | {"name": "Deep", "nest": json.loads("[" * 60 + "]" * 60)},
        "hex.character/g": DATA | {"name": "Endless", "odd": float("inf")},
    }
    tab = Tab().do("import", text=backup(file))
    assert tab.names() == ["Mina Ångström"]
    for words in (
        "“Later” was left out: it was saved by a newer",
        "skills[0].levels",
        "too long",
        "nested",
        "Endless",
        "chess.game/e",
    ):
        assert words in tab.said


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (backup({KEY: DATA}, version=2), "newer version"),
        (backup({KEY: DATA})[:-9], "cut short"),
        ("", "not JSON"),
        ('{"name": "Mina"}', "not exported from"),
        ('{"a":' * 9999, "nested"),
        (backup([]), "must hold"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_file_is_refused_by_its_cause(tab, text, cause):
    assert cause in tab.do("import", text=text).said
    assert tab.stored == sample_texts()


@given(
    st.dictionaries(
        st.sampled_from([KEY, "hex.choice_of_character/", "history/list/hex", "set_aside/", ""]), json_values
    )
)
def test_an_import_only_ever_adds(documents):
    tab = Tab(sample_texts()).do("import", text=backup(documents))
    assert sample_texts().items() <= tab.stored.items()
    assert tab.said


def test_brackets_in_text_are_not_nesting():
    assert from_json(json.dumps(['\\"[' * 999])) == ['\\"[' * 999]


@given(st.integers(0, 500))
def test_a_link_that_is_cut_short_says_so(length):
    with pytest.raises(InputError, match="cut short"):
        from_link(CHARACTER, to_link(CHARACTER, MINA)[:length])


def test_a_link_cannot_unpack_without_limit():
    with pytest.raises(InputError, match="holds more than"):
        from_link(CHARACTER, urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode())


def test_undoing_ends_in_one_full_stop(tab):
    tab.do("health", id="mina", by=-1, lethal=True).do("undo", back=True)
    assert tab.said.startswith("Undone: ")
    assert ".." not in tab.said


def test_the_backup_of_a_full_store_is_imported_whole():
    documents = {
        kind.key(f"n{number}"): {"version": 1, "name": f"Extra {number}", "attributes": DATA["attributes"]}
        for kind in (CHARACTER, DELETED)
        for number in range(kind.most)
    }
    tab = Tab({}).open().do("import", text=backup(documents))
    assert documents.keys() <= tab.stored.keys()
    tab.do("import", text=backup({KEY: DATA}))
    assert KEY not in tab.stored
    assert "There is room for 1,000" in tab.said
