"""The kit, through a game that uses all of it."""

import json
from collections import Counter
from random import Random

import pytest

from calculators.core.library import Library
from tests.support.sheets import SheetTab, delvers

LIBRARY = Library.restore(delvers().export())


def another(tab, library=LIBRARY):
    return SheetTab(tab.stored, library, "delvers").open(**tab.query)


@pytest.fixture
def tab():
    return SheetTab(library=LIBRARY, game="delvers").open().tap("Try the sample")


def test_an_empty_roster_offers_the_sample_and_then_no_more(tab):
    assert "Wren Thief Edit Hit points − 6 of 6 + Luck − 3 + Up Rest Abilities Might 14 Sharp wits 10" in tab.text
    assert "Try the sample" not in tab.open("roster").text


def test_a_track_stops_at_its_limits_and_grows_with_its_full_value(tab):
    assert tab.tap("Raise Hit points").reply["writes"] == {}
    for _ in range(9):
        tab.tap("Lower Hit points")
    assert "−2 of 6 + Luck − 3 + Down" in tab.text
    assert "from −1 to −2" in tab.tap("Undo").said
    assert "3 of 10" in tab.visit("Edit").fill("Hit points", 10).visit("Done").text
    assert "10 of 10" in tab.tap("Rest").text


def test_a_tap_on_a_counters_figure_moves_it_by_many_in_one_step(tab):
    assert tab.tap("6 of 6").fill("Change Hit points by", "").reply["problem"]["field"] == "amount"
    assert tab.fill("Change Hit points by", 5).saved().hit_points.current == 1
    assert "Change Hit points by" not in tab.text
    assert tab.tap("1 of 6").tap("Add", amount="2").saved().hit_points.current == 3
    assert tab.tap("3 of 6").fill("Change Hit points by", 50).saved().hit_points.current == -2
    assert tab.tap("−2 of 6").tap("Full").saved().hit_points.current == 6
    assert "from −2 to 6" in tab.tap("Undo").said


def test_a_first_character_of_ones_own_is_chosen_in_place_of_the_sample(tab):
    tab.open("roster").tap("New delver").fill("Name", "Pim").open("roster").tap("New delver")
    assert "The rules pages use Pim's numbers." in tab.open("sheet").text


def test_a_section_and_tick_boxes_made_by_generators_outlast_the_first_drawing(tab):
    for _ in range(2):
        assert "Known Spark (2) Spark (3)" in tab.open("sheet").text
        assert "Torch" in tab.visit("Spark").text


def test_clocks_and_ticks(tab):
    for _ in range(8):
        tab.tap("Raise Doom")
    assert (tab.saved().doom, tab.tap("Stress 3").saved().stress, tab.tap("Stress 3").saved().stress) == (6, 3, 2)
    assert [tab.tap("Hungry").saved().hungry for _ in range(2)] == [True, False]


def test_items_notes_and_fields_change_on_the_sheet(tab):
    tab.fill("Add an item", "  Long   rope ").tap("Raise Long rope").fill("Coins", "12").fill("Notes", "Owes Pim")
    tab.tap("Lower Torch").tap("Lower Torch").tap("Remove Torch")
    wren = tab.saved()
    assert ([(each.name, each.quantity) for each in wren.gear], wren.coins) == ([("Long rope", 2)], 12)
    assert "Load 2" in tab.text
    assert tab.fill("Notes", "x" * 51).reply["problem"]["text"] == "Must be text of at most 50 characters."
    assert tab.saved().notes == "Owes Pim"


def test_fields_of_every_kind_are_printed_in_words(tab):
    assert "Coins 0 Calling Thief Hungry No Hit points 6 Might 14 Sharp wits 10" in tab.text


def test_the_editor_follows_from_the_fields(tab):
    tab.open("roster").tap("New delver").fill("Name", "Pim").fill("Calling", "priest").fill("Sharp wits", "+13")
    tab.fill("Tongues", "Old\n\n New ").tap("Add a spell").fill("Spell", "Hail").tap("Add a rune").fill("Rune", "Ice")
    pim = tab.saved()
    assert (pim.name, pim.calling, pim.scores, pim.tongues) == (
        "Pim",
        "priest",
        {"might": 10, "wits": 13},
        ("Old", "New"),
    )
    assert (pim.spells[0].name, pim.spells[0].runes[0].sign) == ("Hail", "Ice")
    assert tab.tap("Remove Ice").tap("Undo").saved() == pim
    assert tab.fill("Might", 19).reply["problem"]["text"] == "Must be a whole number from 3 to 18."
    assert tab.tap("Add a rune").tap("Add a rune").said == "Runes has room for 2, and is full."


def test_only_one_row_is_open_at_a_time(tab):
    assert "Quantity −" not in tab.visit("Edit").text
    assert "Quantity −" in tab.tap("Torch").text
    assert "Quantity −" not in tab.tap("Spark").text
    assert "Power −" not in tab.tap("Spark").text


def test_an_edit_finds_its_row_after_another_tab_has_removed_one(tab):
    tab.visit("Edit").tap("Spark Power 3")
    other = another(tab).tap("Remove Spark")
    assert [each.power for each in tab.fill("Power", 7).saved().spells] == [7]
    other.ask().tap("Remove Spark")
    assert tab.fill("Power", 8).said == "That has been removed."


def test_a_breach_can_be_allowed_but_not_a_worse_one(tab):
    assert "Points 6 left Within the rules." in tab.visit("Edit").text
    assert "Points 1 over Points: 31 spent, and there are only 30." in tab.fill("Sharp wits", 17).text
    assert "Every exception is allowed." in tab.tap("Allow").text
    tab.fill("Might", 15).fill("Calling", "priest").fill("Coins", 1)
    assert "2 breaches of the rules" in tab.visit("Done").text


def test_a_roll_opens_the_calculators_form_and_spends_what_it_costs(tab):
    tab.visit("Might")
    assert json.loads(tab.calculator["data-setup"])["fixed"] == {"score": 14}
    assert ">19<" in tab.calculate("roll", luck="2", **{"bonus+1": "true"})["parts"]["headline"]
    assert (tab.saved().luck, tab.said) == (1, "Luck: 1 left.")
    assert "luck" in tab.calculate("roll", luck="2")["problems"]
    assert tab.tap("Undo").saved().luck == 3


def test_rolls_of_one_name_stay_apart(tab):
    links = [each["href"] for _, each in tab.elements if "roll=Spark" in each.get("href", "")]
    assert ["Spark: 10" in tab.follow_link(links[0]).text, "Spark: 15" in tab.follow_link(links[1]).text] == [True] * 2
    assert "not on Wren's sheet" in tab.open("roll", id=tab.query["id"], roll="Hail").text


def test_the_sheet_tab_leads_back_to_the_character_being_edited(tab):
    tab.open("roster").tap("New delver")
    tabs = [each["href"] for _, each in tab.elements if each.get("aria-current") == "page"]
    assert "New delver" in tab.follow_link(tabs[0]).text


def test_rules_pages_start_from_the_first_roll(tab):
    following = tab.ask(follow={"rows": [], "calculators": ["delvers.check"]}).reply["following"]
    assert following["inputs"] == {"delvers.check": {"score": "14"}}
    assert "numbers: Might" in following["notice"]


def test_a_games_own_format_is_imported_or_refused(tab):
    assert tab.open("roster").upload(b"Pim Ash", "party.NAMES").said == "Added Pim and Ash.\nGear was left out."
    assert tab.upload(b"\xff", "bad.names").said == "That file is damaged."
    assert tab.reply["writes"] == {}


def test_a_newer_file_in_a_games_own_format_offers_an_update_that_keeps_what_it_cannot_hold(tab):
    identity = tab.tap("Lower Hit points").query["id"]
    assert "You already have Wren" in tab.open("roster").upload(b"Pim Wren", "party.names").text
    assert (tab.said, tab.reply["writes"]) == ("Gear was left out.", {})
    wren = tab.tap("Update").saved(identity)
    assert (wren.coins, wren.hit_points.current, wren.gear[0].name) == (5, 5, "Torch")
    assert "Pim" in tab.text


def test_house_rules_reach_the_sheet_and_lose_nothing(tab):
    tab.visit("Edit").fill("Calling", "priest").fill("Doom", 6)
    library = delvers()
    game = library.games["delvers"]
    game.data = game.data | {"most_doom": 4, "abilities": {"grace": {}, "wits": {}}, "callings": {"thief": {}}}
    housed = another(tab, library)
    assert "Thief Priest" in housed.text
    assert housed.fill("Grace", 12).saved().scores == {"might": 14, "wits": 10, "grace": 12}
    assert housed.visit("Done").tap("Raise Doom").tap("Lower Doom").saved().doom == 5


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_taps_keeps_documents_readable_and_ids_distinct(tab, seed):
    source, identity = Random(seed), tab.query["id"]
    for _ in range(150):
        if source.random() < 0.15:
            tab.open(source.choice(["sheet", "build", "roster"]), id=identity)
        actions = [each["data-action"] for tag, each in tab.elements if tag == "button" and "data-action" in each]
        name, values = json.loads(source.choice(actions))
        tab.do(name, **values)
        assert max(Counter(each["id"] for _, each in tab.elements if "id" in each).values()) == 1
    assert "It is kept as it is" not in another(tab).open("roster").text
