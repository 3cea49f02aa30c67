import json
from random import Random

import pytest

from calculators import InputError
from calculators.documents.log import MOST_LINES, LogLine
from calculators.games.hex.characters.model import CHARACTER
from calculators.games.hex.fight import combat, turns
from calculators.games.hex.fight.model import FIGHT
from tests.support.questions import LIBRARY
from tests.support.tracker import MINA, OTHER, THUG, Tracker, begin_round, hero, pools, started, up
from tests.support.variants import variant

RULES = LIBRARY.games["hex"].rules


def test_a_newcomer_is_not_taken_for_an_attacker_who_left():
    table = started()
    table.attack(OTHER, MINA, 0, 0)
    table.do("remove", id=OTHER)
    table.do("add_pasted", text="Ape 8/5/2/5/3")
    assert pools(table, table.fight.fighters[-1].id, MINA) == pools(table, THUG, MINA) == (8, 4)


def test_initiative_goes_by_successes_then_rating_and_is_rolled_for_those_left_empty():
    table = started(order=(1, 1, 2))
    assert [each.name for each in turns.in_order(table.fight)] == ["Thug 2", "Mina", "Thug 1"]
    assert "0 to 3" in table.attempt("next_round", after=1, initiative_2="4")
    table.do("next_round", after=1, initiative_1="6", initiative_2="")
    assert (table.fight.round, up(table)) == (2, MINA)
    assert "begun already" in table.attempt("next_round", after=1)


@pytest.mark.parametrize(
    ("successes", "told", "state"),
    [
        (0, "Critical failure.", "conscious"),
        (1, "A miss.", "conscious"),
        (3, "2 damage. Health 3.", "conscious"),
        (4, "3 damage: stunned, and knocked back 5 ft. Health 2.", "conscious"),
        (6, "5 damage: knocked out for 1 minute, and knocked back 15 ft and down. Health 0.", "unconscious"),
    ],
)
def test_an_attack_ends_in_the_full_ruling(successes, told, state):
    table = started()
    assert table.attack(MINA, THUG, successes, 1) == f"Mina attacks Thug 1 (Rifle, {successes} against 1). {told}"
    assert combat.state(RULES, table.fight.find(THUG)) == state


def test_lethal_damage_kills_and_non_lethal_does_not():
    table = started()
    assert "10 damage: dead" in table.attack(MINA, THUG, 10, 0)
    table.attack(MINA, OTHER, 5, 0, weapon="1")
    assert "5 non-lethal damage" in table.attack(MINA, OTHER, 5, 0)
    assert table.fight.find(OTHER).health == (-5, 10, True)
    assert all(words in table.html for words in ("Dead", "Unconscious", "The party wins"))


def test_a_stun_costs_one_action_this_round_or_the_next():
    table = started(order=(2, 3, 1))
    table.do("end_turn", ids=[THUG])
    table.attack(MINA, THUG, 3, 0)
    table.attack(MINA, OTHER, 3, 0)
    assert "Thug 2 is stunned" in table.html
    assert "cannot act" in table.attempt("total_defense", ids=[OTHER])
    table.do("end_turn", ids=[OTHER])
    begin_round(table)
    assert [each.stunned for each in table.fight.fighters] == [False, True, False]


def test_a_held_action_waits_and_is_the_one_that_a_stun_costs():
    table = started()
    table.do("hold", ids=[MINA])
    assert up(table) == THUG
    table.do("act_now", id=MINA)
    assert ["choose_target", {"attacker": MINA, "target": OTHER}] in table.offered()
    table.attack(THUG, MINA, 4, 0)
    assert ["act_now", {"id": MINA}] not in table.offered()
    begin_round(table)
    assert (up(table), table.fight.find(MINA).stunned) == (MINA, False)


def test_each_attacker_after_the_first_lowers_defense_until_the_round_ends():
    table = started()
    table.attack(THUG, MINA, 0, 0)
    assert (pools(table, THUG, MINA), pools(table, OTHER, MINA)) == ((8, 6), (8, 4))
    begin_round(table)
    assert pools(table, OTHER, MINA) == (8, 6)


def test_total_attack_and_total_defense_last_until_the_next_turn():
    table = started()
    assert "Total Attack, 12 against 5" in table.attack(MINA, OTHER, 12, 5, total_attack="true")
    table.do("total_defense", ids=[THUG])
    begin_round(table, (2, 1, 0))
    assert (pools(table, MINA, THUG), pools(table, THUG, MINA)) == ((10, 9), (8, 6))
    begin_round(table)
    assert pools(table, MINA, THUG) == (10, 5)
    table.attack(MINA, THUG, 0, 0, total_attack="true")
    assert pools(table, THUG, MINA) == (8, 3)


def test_the_attack_panel_says_why_defense_is_not_the_rows():
    table = started()
    table.attack(MINA, THUG, 0, 0, total_attack="true")
    table.attack(THUG, MINA, 0, 0)
    table.do("choose_target", attacker=OTHER, target=MINA)
    table.do("adjust", cover="half")
    assert "against 3 dice" in table.html
    assert "Defense 6, −3 without Active Defense, −2 for earlier attackers, +2 for cover" in table.html


def test_circumstances_and_style_change_the_pools():
    table, who = started(), {"attacker": MINA, "target": THUG}
    table.do("choose_target", **who)
    table.do("adjust", style="3", range="double", light="dim", modifier="+2", cover="half")
    assert "11 dice against 7 dice" in table.html
    assert "at most 11" in table.attempt("roll", successes=12)
    assert "0 to 5" in table.attempt("roll", style="6")
    table.do("roll")
    assert (table.html.count('class="die'), table.tab.character("c0").style) == (18, 2)
    assert "moved on" in table.attempt("roll")


def test_a_roll_that_was_undone_is_not_shown_for_the_step_that_took_its_place():
    table = started()
    table.do("choose_target", attacker=MINA, target=THUG)
    table.do("roll")
    assert "The last roll" in table.html
    table.do("undo", back=True)
    table.do("hold", ids=[MINA])
    assert "The last roll" not in table.html


def test_style_softens_a_blow_and_its_effects():
    table = started()
    assert "knocked out" in table.attack(THUG, MINA, 7, 0)
    table.do("soften", id=MINA)
    assert table.last_line == "Mina spends 2 Style. 6 damage: stunned, and knocked back 15 ft. Health 0."
    table.do("soften", id=MINA)
    assert (table.tab.character("c0").lethal, table.tab.character("c0").style) == (5, 1)
    assert table.attempt("soften", id=MINA) == "There is no blow that Style can soften."


def test_a_saved_character_and_their_sheet_share_health_but_copies_do_not():
    table = started()
    table.documents[CHARACTER.key("c0")] = CHARACTER.text(hero(lethal=1, nonlethal=2))
    table.do("step_health", id=MINA, by=1)
    assert (table.tab.character("c0").lethal, table.tab.character("c0").nonlethal) == (1, 1)
    table.do("add_saved", saved="c0", side="foes")
    table.do("add_saved", saved="c0", side="foes")
    table.do("apply_points", id=4, points="3")
    assert [(each.name, each.health.current) for each in table.fight.fighters[3:]] == [("Mina 2", 1), ("Mina 3", 4)]
    assert table.tab.character("c0").lethal == 1
    del table.documents[CHARACTER.key("c0")]
    table.do("apply_points", id=MINA, points="9", heal=True)
    assert table.fight.find(MINA).health == (6, 0, False)


@pytest.mark.parametrize(
    ("rule", "told"), [("flat", "(Rifle, 7 against 2). 8 damage"), ("static", "7 against 5). 2 damage")]
)
def test_the_damage_rule_is_the_house_rule(rule, told):
    assert told in started(variant("hex", damage_rule=rule)).attack(MINA, THUG, 7, 2)


def test_the_odds_are_of_the_fighters_as_they_stand():
    def chance():
        table.do("open_odds")
        table.tab.filled_in()
        return float(table.html.partition('data-name="win" value="')[2].partition('"')[0])

    table = started()
    fresh = chance()
    table.attack(MINA, THUG, 10, 0)
    assert chance() > fresh + 0.2
    table.attack(MINA, OTHER, 10, 0)
    assert "each side" in table.attempt("open_odds")


def test_names_stay_text():
    table = Tracker()
    table.do("add_pasted", text='<img src=x onerror="a"> 6/5/3/5/3')
    assert "<img" not in table.html
    assert "&lt;img" in table.html


TYPED = {
    "text": "Rat x2: atk 3N def 2 stun 1 hp -1 shots 1",
    "tag": "lame -2, 1 round",
    "name": "Rex",
    "light": "dim",
    "cover": "half",
    "full_health": "9",
    "pool": "4",
}
LIVE_FIELDS = {"edit_scene": ["light", "name"], "edit_figure": ["name", "full_health"], "edit_weapon": ["pool"]}


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_taps_survives_reloads_and_is_undone_step_by_step(seed):
    def kept():
        return {key: json.loads(text) for key, text in table.documents.items() if not key.startswith("history")}

    table, source = started(), Random(seed)
    states = [kept()]
    # Undo keeps a hundred steps.
    while len(states) < 90:
        offered = [each for each in table.offered() if each[0] not in ("undo", "open_odds")]
        kind = source.choice(sorted({name for name, _ in offered}))
        name, values = source.choice([each for each in offered if each[0] == kind])
        changed = source.choice(LIVE_FIELDS.get(name, [""]))
        table.attempt(name, changed=changed, **TYPED | values)
        if kept() != states[-1]:
            states.append(kept())
        if source.random() < 0.05:
            table.reload()
            assert "is damaged" not in table.html
    # A run of edits to one field is one step, so some states are passed over.
    earlier = iter(states[-2::-1])
    while kept() != states[0]:
        table.do("undo", back=True)
        assert kept() in earlier


def test_the_log_keeps_its_last_steps_and_undo_brings_back_the_first():
    table = started()
    full = table.fight._replace(log=tuple(LogLine(number, str(number)) for number in range(1, MOST_LINES + 1)))
    table.documents[FIGHT.key()] = FIGHT.text(full)
    table.do("hold", ids=[MINA])
    assert table.fight.log == (*full.log[1:], LogLine(MOST_LINES + 1, "Mina holds an action."))
    table.do("undo", back=True)
    assert table.fight == full
    while ["show_earlier", {}] in table.offered():
        table.do("show_earlier")
    assert ">1</li>" in table.html


def test_a_damaged_fight_is_refused_or_still_draws():
    table, source = started(), Random(0)
    table.attack(THUG, MINA, 4, 0)
    whole, refused = table.documents[FIGHT.key()], 0
    for _ in range(200):
        data = part = json.loads(whole)
        while isinstance(inner := part[(name := source.choice(list(part)))], dict) and source.random() < 0.9:
            part = inner
        part[name] = source.choice([None, -1, 0, 99, 10**30, 1.5, "", "<b>", [], {}, {"x": 1}, [{}], True])
        try:
            FIGHT.opened(data)
        except InputError:
            refused += 1
        else:
            table.documents[FIGHT.key()] = json.dumps(data)
            table.reload()
            assert 'id="lineup"' in table.html
    assert 50 < refused < 200
