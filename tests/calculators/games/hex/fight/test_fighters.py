"""Adding, opening, editing and naming fighters, and their agreement with the sheet."""

import json

from calculators.games.hex.characters.model import CHARACTER, Trait
from calculators.games.hex.fight import turns
from calculators.games.hex.fight.model import ENCOUNTER, FIGHT, PAUSED_FIGHT
from tests.support.screens import CASES, stat_block
from tests.support.tracker import MINA, OTHER, THUG, Tracker, begin_round, hero, pools, started, up


def names(table):
    return [each.name for each in turns.in_order(table.fight)]


def change_sheet(table, **changes):
    table.documents[CHARACTER.key("c0")] = CHARACTER.text(table.tab.character("c0")._replace(**changes))
    table.tab.ask()


def odds(table):
    return float(table.tab.filled_in().reply["html"].partition('data-name="win" value="')[2].partition('"')[0])


def test_typed_initiative_stands_whichever_button_starts_the_round():
    table = started()
    for _ in range(6):
        table.do("open_initiative")
        assert [name for name, _ in table.offered()].count("next_round") == 1
        table.edit("type_initiative", "initiative_1", "6")
        table.edit("type_initiative", "initiative_3", "0")
        table.do("close_dock")
        table.do("step_style", id=MINA, by=1)
        table.do("next_round", after=table.fight.round)
        assert (table.fight.find(MINA).rolled, table.fight.find(OTHER).rolled) == (6, 0)
    table.do("open_initiative")
    assert 'value="6"' not in table.html.partition('id="initiative-form"')[2].partition("</form>")[0]


def test_a_knockout_is_on_the_sheet_and_waking_there_wakes_here():
    table = started()
    table.do("apply_points", id=MINA, points="7", nonlethal="true")
    table.do("apply_points", id=MINA, points="7", heal=True)
    assert table.tab.character("c0").knocked_out_minutes == 1
    assert "The fallen: 1, with Mina" in table.tab.text
    change_sheet(table, knocked_out_minutes=0)
    assert "The fallen" not in table.tab.text


def test_a_renamed_character_has_the_new_name_unless_it_is_anothers():
    table = started()
    change_sheet(table, name="Wilhelmina")
    assert table.attack(MINA, THUG, 0, 0).startswith("Wilhelmina attacks")
    change_sheet(table, name="Thug 1")
    assert table.attack(MINA, THUG, 0, 0).startswith("Thug 1 2 attacks Thug 1")


def test_the_odds_use_the_best_weapon_and_name_it_unless_another_is_chosen():
    table = started()
    table.do("open_odds")
    with_rifle = odds(table)
    table.attack(MINA, THUG, 0, 0, weapon="1")
    table.do("open_odds")
    assert (odds(table), "Rifle for Mina" in table.tab.text) == (with_rifle, True)
    assert "leave out Style" in table.tab.text
    table.edit("choose_odds_weapon", "1", "1")
    assert odds(table) < with_rifle - 0.2
    assert "Punch for Mina" in table.tab.text


def test_a_new_fight_starts_with_the_best_weapon_in_hand():
    table = started()
    table.attack(MINA, THUG, 0, 0, weapon="1")
    table.do("end_fight")
    table.do("add_pasted", text="Ape 8/5/2/5/3")
    assert pools(table, MINA, THUG)[0] == 10


def test_how_many_counts_for_one_creature_and_never_for_a_character():
    table = Tracker([hero(), hero("Raptor", creature=True)])
    table.edit("choose_copies", "copies", "3")
    table.do("add_saved", saved="c0", side="party")
    table.edit("choose_copies", "copies", "3")
    table.do("add_saved", saved="c1", side="foes")
    table.do("add_saved", saved="c1", side="foes")
    assert names(table) == ["Mina", "Raptor 1", "Raptor 2", "Raptor 3", "Raptor 4"]
    assert [each.follows_sheet for each in table.fight.fighters] == [True, False, False, False, False]


def test_a_newcomer_never_takes_a_departed_fighters_name_but_a_character_comes_back_as_themselves():
    table = started()
    table.do("remove", id=OTHER)
    table.edit("edit_figure", "name", "Boss", id=THUG)
    table.do("remove", id=MINA)
    table.reload()
    table.do("add_pasted", text="Thug 8/5/2/5/3")
    table.do("add_party")
    assert sorted(names(table)) == ["Boss", "Mina", "Thug 3"]


def test_the_letters_typed_on_the_way_to_a_name_were_nobodys():
    table = started()
    for typed in ("W", "Wolf", "Wolf King"):
        table.edit("edit_figure", "name", typed, id=THUG)
    table.do("add_pasted", text="Wolf 8/5/2/5/3")
    assert table.fight.fighters[-1].name == "Wolf"


def test_an_opened_fighter_shows_talents_skills_and_move_and_leads_to_the_sheet():
    table = started(mina=hero(traits=(Trait("t", "Quick Draw"),)), foes=stat_block("table"), order=(3, 0))
    table.do("open_fighter", id=MINA)
    assert all(words in table.tab.text for words in ("Talents Quick Draw", "Firearms 7", "Move 6 (30 ft)"))
    assert 'href="?view=sheet&amp;id=c0"' in table.html
    table.do("open_fighter", id=THUG)
    pasted = table.fight.find(THUG)
    assert pasted.skills
    assert all(words in table.tab.text for words in (*pasted.skills, f"Move {pasted.move}"))


def test_any_figure_can_be_edited_and_wounds_stay():
    table = started()
    table.attack(MINA, THUG, 2, 0)
    for field, value in {"defense": "7", "full_health": "9", "rolled": "5"}.items():
        table.edit("edit_figure", field, value, id=THUG)
    table.edit("edit_weapon", "pool", "12", id=THUG, weapon=0)
    assert (pools(table, THUG, MINA)[0], pools(table, MINA, THUG)[1], table.fight.find(THUG).health_now) == (12, 7, 7)
    assert names(table)[0] == "Thug 1"
    assert "another fighter's" in table.attempt("edit_figure", changed="name", name="Mina", id=THUG)
    assert "from the sheet" in table.attempt("edit_figure", changed="defense", defense="1", id=MINA)
    table.do("detach", id=MINA)
    table.edit("edit_figure", "defense", "1", id=MINA)
    table.do("step_health", id=MINA, by=-1)
    assert (table.fight.find(MINA).defense, table.tab.character("c0").lethal) == (1, 0)


def test_ties_can_be_reordered_for_the_round():
    table = started(order=(2, 2, 2))
    first, second, third = turns.in_order(table.fight)
    table.do("choose_target", attacker=first.id, target=third.id)
    table.do("close_dock")
    table.do("move_in_tie", id=third.id, earlier=True)
    table.do("move_in_tie", id=third.id, earlier=True)
    assert (names(table), up(table)) == ([third.name, first.name, second.name], third.id)
    assert f"{third.name} to act" in table.tab.text
    table.do("act_now", id=second.id)
    table.do("back_to_order")
    assert f"{third.name} to act" in table.tab.text
    assert "no longer tied" in table.attempt("move_in_tie", id=third.id, earlier=True)
    begin_round(table, (2, 2, 2))
    assert up(table) == MINA


def sample(name):
    return (CASES / "saved" / f"{name}.json").read_text(encoding="utf-8")


def test_a_fight_saved_in_version_1_goes_on_from_the_same_turn():
    table = Tracker([hero(style=5, lethal=4)])
    table.documents[FIGHT.key()] = sample("fight-version-1")
    table.reload()
    assert table.fight == FIGHT.parse(sample("fight-version-2"))
    assert [(each.name, each.health_now, each.stunned) for each in table.fight.fighters] == [
        ("Mina", 2, True),
        ("Thug 1", 0, False),
        ("Thug 2", 5, False),
    ]
    assert all(
        words in table.tab.text for words in ("Round 1 Everyone has acted", "Knocked out, 1 min", "Total Attack")
    )
    assert pools(table, THUG, MINA) == (8, 1)
    table.do("soften", id=MINA)
    assert (table.fight.steps, table.last_line) == (6, "Mina spends 2 Style. 3 damage. Health 3.")


def test_a_knockout_and_the_departed_of_version_1_are_kept():
    old = json.loads(sample("fight-version-1"))
    old["status 1"]["knocked_out_minutes"], old["log 5"] = 2, "Thug 3 leaves the fight."
    table = Tracker([hero(style=5, lethal=4)])
    table.documents[FIGHT.key()] = json.dumps(old)
    table.reload()
    table.do("add_pasted", text="Thug 8/5/2/5/3")
    assert (table.tab.character("c0").knocked_out_minutes, table.fight.fighters[-1].name) == (2, "Thug 4")


def test_the_sample_encounter_and_paused_fight_open_whole():
    for kind, name in ((ENCOUNTER, "encounter-version-1"), (PAUSED_FIGHT, "paused-fight-version-1")):
        assert json.loads(kind.text(kind.parse(sample(name)))) == json.loads(sample(name))
