"""Preparing encounters, their odds, and fights put aside and resumed."""

import re

import pytest

from calculators import calculate
from calculators.dice.sampling import finished
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight import difficulty
from calculators.games.hex.fight.model import PAUSED_FIGHT
from calculators.games.hex.fight.sides import read_side
from tests.support.questions import LIBRARY
from tests.support.tracker import MINA, THUG, Tracker, hero, prepared, started, up
from tests.support.variants import variant

RULES = LIBRARY.games["hex"].rules
RATS = "Rat x3 6/3/2/2/3"


def chance(table):
    return int(re.search(r'class="forecast".*?<data value="(\d+)"', table.tab.filled_in().reply["html"])[1])


def test_the_list_is_drawn_at_once_and_its_odds_follow_the_party_as_it_stands():
    table = Tracker([hero("Ida"), hero("Otto"), hero("Away", in_party=False)])
    prepared(table, "Cellar", "Rat x5 7/4/2/3/3")
    table.tab.open("encounters")
    assert "Start Cellar" in table.html
    assert "Working it out" in table.html
    fresh = chance(table)
    expected = calculate("hex.encounter", party="A x2 10/6/3/6/6", foes="Rat x5 7/4/2/3/3").values["win"]
    assert abs(fresh - 100 * expected) < 8
    assert all(words in table.tab.text for words in ("as it stands: Ida and Otto.", "at least 90%", "leave out Style"))
    table.documents[CHARACTER.key("c0")] = CHARACTER.text(hero("Ida", knocked_out_minutes=2))
    table.tab.ask()
    assert chance(table) < fresh - 15
    assert "as they are down: Ida." in table.tab.text


def test_light_and_a_saved_creatures_new_figures_change_the_odds():
    table = Tracker([hero(), hero("Ape", creature=True)])
    table.tab.open("bestiary")
    table.do("prepare", saved="c1")
    assert (abs(chance(table) - 50) < 4, "Even" in table.tab.text) == (True, True)
    table.documents[CHARACTER.key("c1")] = CHARACTER.text(hero("Ape", creature=True)._replace(weapons=()))
    table.tab.ask()
    in_daylight = chance(table)
    table.edit("edit", "light", "dark")
    assert in_daylight > 90
    assert chance(table) != in_daylight
    del table.documents[CHARACTER.key("c1")]
    table.do("start", id=table.tab.query["encounter"])
    assert [each.name for each in table.fight.fighters] == ["Mina", "Ape"]


@pytest.mark.parametrize("foe", ["Rat 5/3/1/1/2", "Thug 7/4/2/4/3", "Bear 12/7/5/9/4", "Rex 20/12/9/25/4"])
@pytest.mark.parametrize(
    "rules", [RULES, variant("hex", easy_fight_percent=70, deadly_fight_percent=5).games["hex"].rules]
)
def test_the_counts_are_those_that_trying_every_number_gives(foe, rules):
    party, foes = (
        tuple(read_side(rules, text, "", side).entrants) for text, side in (("A x3 10/6/3/6/6", "party"), (foe, "foes"))
    )
    matchup = difficulty.Matchup(rules, party, foes, "")
    grades = {}
    while "Deadly" not in grades.values():
        count = len(grades) + 1
        grades[count] = difficulty.grade(rules, finished(difficulty.estimate(matchup.with_count(0, count))).percent)
    counts = finished(difficulty.counts(matchup, 0))
    assert counts.most_easy == max((count for count, grade in grades.items() if grade == "Easy"), default=None)
    assert counts.fewest_deadly == len(grades)
    assert ([grades[count] for count in counts.even] == ["Even"]) == ("Even" in grades.values())


def test_a_foe_that_can_do_no_harm_is_never_deadly_and_a_horde_has_no_odds():
    table = Tracker([hero()])
    prepared(table, "Flies", "Fly x100 0/0/0/-1/0")
    assert re.search(r"Easy up to \d+ \(>99%\)\.", table.tab.filled_in().text)
    assert "at most 70 fighters" in table.tab.text


def test_starting_brings_the_party_the_foes_the_light_and_the_notes():
    table = Tracker([hero(lethal=2)])
    identity = prepared(table, "Cellar", RATS)
    table.edit("edit", "light", "dim")
    table.edit("edit", "notes", "They flee from fire.")
    table.edit("edit_foe", "count", "2", foe=1)
    table.do("start", id=identity)
    fight = table.fight
    assert [(each.name, each.health_now, each.group) for each in fight.fighters] == [
        ("Mina", 4, 0),
        ("Rat 1", 2, 2),
        ("Rat 2", 2, 2),
    ]
    assert all(words in table.tab.text for words in ("Light: Dim", "They flee from fire.", "Roll Initiative"))
    assert not any(key.startswith(PAUSED_FIGHT.key()) for key in table.documents)


def test_typed_allies_come_along_but_not_a_character_who_has_left_the_party():
    table = started()
    table.do("add_pasted", text="Guide 8/5/3/5/3", side="party")
    table.documents[CHARACTER.key("c0")] = CHARACTER.text(hero(in_party=False))
    table.do("start", id=prepared(table, "Cellar", RATS))
    assert [each.name for each in table.fight.on_side("party")] == ["Guide"]


def paused_ids(table):
    return [key.removeprefix(PAUSED_FIGHT.key()) for key in table.documents if key.startswith(PAUSED_FIGHT.key())]


def test_a_fight_is_put_aside_by_starting_another_and_resumed_from_the_same_turn():
    table = started()
    table.attack(MINA, THUG, 2, 0)
    before = table.fight
    table.do("start", id=prepared(table, "Cellar", RATS))
    assert "“Against Thug” is put aside" in table.tab.said
    table.do("step_health", id=MINA, by=-1)
    table.tab.open("encounters")
    table.do("resume", id=paused_ids(table)[0])
    assert (table.fight.fighters[1:], table.fight.log, up(table)) == (before.fighters[1:], before.log, THUG)
    assert (table.fight.find(MINA).health_now, table.tab.character("c0").lethal) == (5, 1)
    assert "Resume Cellar" in table.tab.open("encounters").reply["html"]


def test_an_encounter_that_was_only_looked_at_is_not_put_aside_by_the_next():
    table = Tracker([hero()])
    cellar = prepared(table, "Cellar", RATS)
    for _ in range(2):
        table.tab.open("encounters")
        table.do("start", id=cellar)
        table.do("open_odds")
    table.do("new_fight")
    assert (paused_ids(table), "What about this fight?" in table.html) == ([], True)
    table.edit("edit_figure", "defense", "9", id=THUG)
    table.tab.open("encounters")
    table.do("start", id=cellar)
    assert len(paused_ids(table)) == 1


def test_typed_allies_keep_their_group_and_are_not_lost_by_resuming():
    table = started()
    table.do("end_fight", put_aside=True)
    table.do("add_pasted", text="Porter x2 5/4/2/4/3", side="party")
    table.do("start", id=prepared(table, "Cellar", RATS))
    assert [each.group for each in table.fight.fighters] == [0, 2, 2, 4, 4, 4]
    table.do("end_fight")
    table.tab.open("encounters")
    table.do("resume", id=paused_ids(table)[0])
    (aside,) = (PAUSED_FIGHT.parse(table.documents[PAUSED_FIGHT.key(each)]) for each in paused_ids(table))
    assert [each.name for each in aside.fight.fighters] == ["Mina", "Porter 1", "Porter 2"]


def test_new_fight_asks_before_it_discards_one():
    table = started()
    before = table.fight
    table.do("new_fight")
    assert (table.fight, "What about this fight?" in table.html) == (before, True)
    table.do("end_fight", put_aside=True)
    assert ([each.name for each in table.fight.fighters], len(paused_ids(table))) == (["Mina"], 1)
    table.do("undo", back=True)
    assert (table.fight, paused_ids(table)) == (before, [])


def test_the_bestiary_is_searched_by_any_word_without_case_or_accents():
    beasts = [
        hero(name, creature=True, notes=notes)
        for name, notes in (("Ptérodactyl", "flies"), ("Ape 10", ""), ("Ape 9", "swamp"))
    ]
    table = Tracker([hero("Apex"), *beasts])
    table.tab.open("bestiary")

    def search(words):
        table.edit("search_list", "search", words, list="saved-fighters")
        return re.findall(r"<b>(.*?)</b>", table.html)

    assert search("ape") == ["Ape 9", "Ape 10"]
    assert (search("PTERO rifle"), search("swamp"), search("dragon")) == (["Ptérodactyl"], ["Ape 9"], [])
    assert "Nothing matches" in table.html
