"""A browser's storage, a backup and a link, each made in a browser by the first release."""

import json

import pytest

from tests.support.screens import CASES, own_documents
from tests.support.sheets import SheetTab

MADE = CASES / "saved" / "first-release"
PROFILE = json.loads((MADE / "profile.json").read_text(encoding="utf-8"))
DOCUMENTS = own_documents(PROFILE)
IDA = DOCUMENTS["hex.choice_of_character/"]["id"]


def is_within(old, new):
    """Whether `new` has all that `old` had. A newer version may add fields."""
    if isinstance(old, dict):
        return all(name == "version" or is_within(value, new[name]) for name, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.fixture(params=["profile", "backup"])
def tab(request):
    if request.param == "profile":
        return SheetTab(dict(PROFILE))
    return SheetTab().upload((MADE / "backup.json").read_bytes())


def test_everything_opens_and_play_goes_on(tab):
    for view in ("roster", "party", "fight", "share", "build", "sheet"):
        assert "kept as it is" not in tab.open(view).text
    assert own_documents(tab.stored) == DOCUMENTS
    assert "Должна Отто 5 $ — “café”" in tab.text
    assert "Deleted: 1 character" in tab.open("roster").text
    assert all(words in tab.open("fight").text for words in ("Round 1", "Ridgeback Lizard", "4 damage"))
    old = DOCUMENTS[f"hex.character/{IDA}"]
    tab.open("sheet").tap("Raise Style")
    assert is_within(old | {"style": old["style"] + 1}, own_documents(tab.stored)[f"hex.character/{IDA}"])


def test_its_last_step_can_be_undone():
    tab = SheetTab(dict(PROFILE)).open("fight").tap("Undo")
    assert tab.said.startswith("Undone: Ida 1 attacks Ridgeback Lizard")
    assert own_documents(tab.stored)["hex.fight/"]["status 3"]["health"] == 11


def test_its_link_opens_whole_and_finds_the_character_by_name():
    fragment = (MADE / "link.txt").read_text(encoding="utf-8").partition("#")[2]
    tab = SheetTab().open("shared", fragment=fragment).tap("Save to my roster")
    assert is_within(DOCUMENTS[f"hex.character/{IDA}"], own_documents(tab.stored)[f"hex.character/{tab.query['id']}"])
    assert "You already have Ida" in tab.tap("Raise Style").open("shared", fragment=fragment).text
