import json
import re
import zlib
from base64 import urlsafe_b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import InputError
from calculators.documents import store
from calculators.documents.differences import Vocabulary, differences
from calculators.documents.links import from_link, to_link
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight.model import FIGHT as FIGHTS
from calculators.view.screens import sheet_in
from tests.support.characters import MINA, json_values
from tests.support.questions import LIBRARY
from tests.support.screens import CASES, Tab, backup, own_documents, sample_documents, sample_texts
from tests.support.sheets import SheetTab

KEY = CHARACTER.key("mina")
DATA = sample_documents()[KEY]
FIGHT = json.loads((CASES / "saved" / "fight-version-1.json").read_text(encoding="utf-8"))


@pytest.fixture
def tab():
    return SheetTab(sample_texts()).open()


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


@given(st.integers(0, 500))
def test_a_link_that_is_cut_short_says_so(length):
    with pytest.raises(InputError, match="cut short"):
        from_link(CHARACTER, to_link(CHARACTER, MINA)[:length])


def test_a_link_cannot_unpack_without_limit():
    with pytest.raises(InputError, match="holds more than"):
        from_link(CHARACTER, urlsafe_b64encode(zlib.compress(b" " * 10**7)).decode())


def test_the_backup_of_a_full_store_is_imported_whole():
    documents = {
        kind.key(f"n{number}"): {"version": 1, "name": f"Extra {number}", "attributes": DATA["attributes"]}
        for kind in (CHARACTER, sheet_in(LIBRARY.games["hex"]).deleted)
        for number in range(kind.most)
    }
    tab = Tab({}).open().do("import", text=backup(documents))
    assert documents.keys() <= tab.stored.keys()
    tab.do("import", text=backup({KEY: DATA}))
    assert KEY not in tab.stored
    assert "There is room for 1,000" in tab.said


def test_a_backup_of_every_game_restores_as_it_was():
    documents = {f"hex.character/{identity}": DATA for identity in "ab"} | {"hex.character/c": DATA | {"style": 9}}
    documents |= {"hex.deleted_character/a": DATA, "hex.deleted_character/d": DATA, "hex.fight/": FIGHT}
    documents["hex.fight/overtaken"] = FIGHT | {"round": 7}
    for game in ("hero", "hexagram", "hexidecimate"):
        documents[f"{game}.character/a"] = {"version": 1, "name": "Twin"}
    tab = Tab().do("import", text=backup(documents))
    assert own_documents(tab.stored) == documents
    assert tab.do("import", text=backup(documents)).reply["writes"] == {}


@pytest.mark.parametrize(("choice", "styles"), [("update", [9]), ("both", [3, 9]), ("mine", [3])])
@pytest.mark.parametrize("identity", ["mina", "elsewhere"])
def test_an_imported_fight_joins_the_version_that_was_chosen(identity, choice, styles):
    fight = FIGHT | {"fighter 1": FIGHT["fighter 1"] | {"character": identity}}
    chosen = {"version": 1, "id": identity}
    file = {CHARACTER.key(identity): DATA | {"style": 9}, "hex.fight/": fight, "hex.choice_of_character/": chosen}
    tab = Tab({KEY: json.dumps(DATA)}).do("import", text=backup(file))
    assert "You already have Mina Ångström What changes Yours Becomes Style 3 9" in tab.text
    assert tab.stored == {KEY: json.dumps(DATA)}
    saved = own_documents(tab.do("import_choice", choice=choice).stored)
    assert sorted(each["style"] for each in saved.values() if "attributes" in each) == styles
    joined = FIGHTS.opened(saved["hex.fight/"]).fighters[0].character
    assert (tab.character(joined).style, saved["hex.choice_of_character/"]["id"]) == (styles[-1], joined)
    assert own_documents(tab.do("undo", back=True).stored).keys() == {KEY}
    assert tab.character("mina") == MINA


@pytest.mark.parametrize(("choice", "round_"), [("Replace mine", 7), ("Keep mine", FIGHT["round"])])
def test_a_files_fight_can_replace_the_one_here(choice, round_):
    tab = SheetTab({"hex.fight/": json.dumps(FIGHT)}).do("import", text=backup({"hex.fight/": FIGHT | {"round": 7}}))
    assert f"You already have another fight What changes Yours Becomes Round {FIGHT['round']} 7 Replace" in tab.text
    assert FIGHTS.parse(tab.tap(choice).stored["hex.fight/"]).round == round_
    assert FIGHTS.parse(tab.do("undo", back=True).stored["hex.fight/"]) == FIGHTS.opened(FIGHT)


def test_an_update_is_told_in_the_words_of_the_editor():
    mine = {"version": 1, "name": "Ines", "characteristics": {"dex": 11}, "skills": [{"name": "Clerk"}]}
    skills = [{"name": "Clerk", "characteristic": "pre"}, {"name": "Forgery"}]
    file = backup({"hero.character/ines": mine | {"characteristics": {"dex": 14}, "skills": skills}})
    text = Tab({"hero.character/ines": json.dumps(mine)}).do("import", text=file).text
    assert "DEX 11 14" in text
    assert re.search(r"Skills: Clerk: [A-Z].* PRE Skills: Forgery — Added", text)


def test_several_updates_are_chosen_one_by_one_or_cancelled(tab):
    file = backup({key: data | {"style": 9} for key, data in sample_documents().items() if "character/" in key})
    assert tab.do("import", text=file).tap("Cancel").stored == sample_texts()
    tab.do("import", text=file).do("import_choice", choice="update", key=KEY)
    assert tab.stored == sample_texts()
    assert "You already have Mina" not in tab.text
    assert "Updated 1 character." in tab.tap("Keep mine").said
    assert (tab.character("mina").style, tab.character("crawler").style) == (9, 0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_file_that_is_not_utf_8_is_refused(encoding):
    text = json.dumps(json.loads(backup({KEY: DATA | {"notes": ""}})), ensure_ascii=False)
    tab = Tab().upload(text.encode(encoding, errors="replace"))
    assert ("not UTF-8" in tab.said, tab.stored) == (True, {})
    assert tab.upload(text.encode("utf-8-sig")).names() == ["Mina Ångström"]


def test_a_backup_with_long_cyrillic_notes_is_read_back():
    wordy = {"version": 1, "attributes": DATA["attributes"], "notes": "я" * 10_000}
    file = backup({f"hex.character/n{place}": wordy | {"name": f"Герой {place}"} for place in range(340)})
    assert len(file) > 20_000_000
    assert Tab().upload(file.encode()).said == "Imported 340 characters."


def test_the_store_never_outgrows_a_backup(tab, monkeypatch):
    assert store._MOST_BYTES < store.LARGEST_FILE
    monkeypatch.setattr(store, "_MOST_BYTES", sum(map(len, sample_texts().values())) + 1000)
    tab.open("build", id="mina").edit("edit", "value", "я" * 2000, id="mina", path=["notes"])
    assert "MB in all" in tab.said
    assert tab.stored == sample_texts()


def test_a_newer_link_offers_an_update_even_under_a_new_name(tab):
    newer = MINA._replace(name="Wilhelmina", skills=MINA.skills[1:])
    tab.open("shared", fragment=to_link(CHARACTER, newer, "mina"))
    assert f"Name Mina Ångström Wilhelmina Skills: {MINA.skills[0].name} — Removed" in tab.text
    assert (tab.tap("Update").character("mina"), tab.query) == (newer, {"view": "sheet", "id": "mina"})
    assert "You have this version already" in tab.open("shared", fragment=to_link(CHARACTER, newer, "mina") + ".").text
    assert tab.do("undo", back=True).character("mina") == MINA


@pytest.mark.parametrize("game", ["hex", "hero", "hexagram", "hexidecimate"])
def test_each_games_character_travels_by_link(game):
    sheet = sheet_in(LIBRARY.games[game])
    sample = sheet.sample(LIBRARY.games[game].rules)
    sender = SheetTab({sheet.kind.key("own"): sheet.kind.text(sample)}, game=game).open("share", id="own")
    [link] = [found["data-qr"] for element, found in sender.elements if element == "canvas"]
    friend = SheetTab(game=game).open("shared", fragment=link.partition("#")[2]).tap("Save to my roster")
    assert friend.saved("own") == sample


def test_differences_name_the_item_and_show_where_long_texts_part():
    story = "Once upon a time. " * 20
    before = {"gear": [{"name": "Rope", "quantity": 1}, {"name": "Torch", "quantity": 3}], "notes": story + "Alive."}
    after = {"gear": [{"id": "new", "name": "Torch", "quantity": 2}], "notes": story + "Dead.", "in_party": False}
    assert differences(before, after, Vocabulary()) == [
        ("Gear: Rope", "—", "Removed"),
        ("Gear: Torch: Quantity", "3", "2"),
        ("Notes", "…e upon a time. Alive.", "…e upon a time. Dead."),
        ("In party", "—", "No"),
    ]
