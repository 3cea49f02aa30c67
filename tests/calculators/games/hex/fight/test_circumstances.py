"""Light, cover, tags, groups, several targets and shots."""

import pytest

from calculators import InputError
from calculators.games.hex.fight import combat, turns
from tests.support.questions import LIBRARY
from tests.support.screens import stat_block
from tests.support.tracker import MINA, OTHER, THUG, begin_round, hero, pools, started, up
from tests.support.variants import variant

RULES = LIBRARY.games["hex"].rules
# With so many dice against none, every attack hits and nothing is left to chance.
SURE = "attack 60, defense 0, stun 200, health 200, init 3"


def test_light_lasts_for_the_fight_and_cover_for_the_fighter():
    table = started()
    table.attack(MINA, THUG, 0, 0, light="dim", cover="half", range="double")
    table.reload()
    begin_round(table)
    assert [pools(table, MINA, THUG), pools(table, MINA, OTHER), pools(table, THUG, MINA)] == [(8, 7), (8, 5), (6, 6)]
    table.do("choose_target", attacker=MINA, target=THUG)
    assert "8 dice against 7 dice" in table.tab.text
    table.edit("edit_scene", "light", "clear")
    table.edit("set_cover", "cover", "none", id=THUG)
    assert "10 dice against 5 dice" in table.tab.text
    table.edit("set_cover", "cover", "full", id=MINA)
    table.edit("edit_scene", "light", "dark")
    table.do("end_fight")
    assert (table.fight.light, table.fight.find(MINA).cover) == ("", "")


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("grappled, −2, two rounds", "Grappled −2, 2 rounds"),
        ("Grappled (-2) for 2 turns", "Grappled −2, 2 rounds"),
        ("grappled -2 dice 2rds", "Grappled −2, 2 rounds"),
        ("aiming +2 to attack, a round", "Aiming +2 attack, 1 round"),
        ("prone: defense -2", "Prone −2 Defense"),
        ("raging +2 attack, -1 def", "Raging +2 attack, −1 Defense"),
        ("dazed -1 attack and initiative", "Dazed −1 attack and Initiative"),
        ("on fire", "On fire"),
        ("half-blind – 3 rounds", "Half-blind, 3 rounds"),
    ],
)
def test_a_tag_is_read_as_people_write_it(written, told):
    assert combat.TAGGING.describe(combat.TAGGING.read(written, 4), 4) == told


@pytest.mark.parametrize(
    "written",
    [
        *("", "aim 2", "held -2 rounds", "held 0 rounds", "poisoned for 2 minutes", "-2, -1", "x +101", "grappled-2"),
        *("slowed -2 Move", "+2 damage", "health -1", "prone -2 melee attack", "+1 to all rolls"),
    ],
)
def test_a_tag_that_could_be_misread_is_refused(written):
    with pytest.raises(InputError, match="tag"):
        combat.TAGGING.read(written, 1)


def test_a_tag_counts_in_pools_for_as_many_of_its_bearers_turns_as_it_says():
    table = started()
    table.do("end_turn", ids=[MINA])
    for bearer in (MINA, THUG):
        table.do("add_tag", id=bearer, tag="grappled, −2, two rounds")
    seen = []
    for _ in range(4):
        seen.append((pools(table, MINA, OTHER)[0], *pools(table, THUG, OTHER)[:1], pools(table, OTHER, THUG)[1]))
        begin_round(table)
    assert seen == [(8, 6, 3), (8, 6, 3), (8, 8, 5), (10, 8, 5)]
    assert table.fight.log[-2].text.endswith("Ended: Grappled on Mina.")


def test_a_tag_with_no_end_stays_until_it_is_removed_and_can_change_initiative():
    table = started()
    table.do("add_tag", id=THUG, tag="slow -2 init")
    assert "0 to 1" in table.attempt("next_round", after=1, initiative_2="2")
    table.do("remove_tag", id=THUG, described="Slow −2 Initiative")
    table.do("next_round", after=1, initiative_2="3")


def test_a_tag_on_initiative_alone_lasts_for_as_many_rolls_as_it_says():
    table = started()
    table.do("add_tag", id=THUG, tag="dazed -2 init, one round")
    assert "0 to 1" in table.attempt("next_round", after=1, initiative_2="2")
    begin_round(table, (3, 1, 1))
    begin_round(table, (3, 3, 1))


def mooks(figures=SURE, **options):
    table = started(foes=f"Thug x6: {figures}", is_group=True, order=(0, 3), **options)
    table.do("add_pasted", text="Ox: attack 1, defense 0, stun 200, health 200, init 0, style 4", side="party")
    return table, table.fight.fighters[-1].id


def test_a_group_shares_one_initiative_and_its_turn():
    table, _ = mooks()
    for _ in range(10):
        table.do("next_round", after=table.fight.round)
        order = [each.group for each in turns.in_order(table.fight)]
        assert order[order.index(THUG) :][:6] == [THUG] * 6
    table.do("open_initiative")
    assert table.html.count('name="initiative_') == 3
    begin_round(table, (0, 3))
    assert "Thug ×6 to act" in table.tab.text
    table.do("switch", id=OTHER, change="ungroup")
    assert "Thug ×5 to act" in table.tab.text


def test_a_group_attacks_in_one_step_each_as_a_further_attacker():
    table, ox = mooks("attack 0, defense 5, stun 2, health 5, init 3")
    before = table.fight
    table.do("choose_target", attacker=THUG, target=MINA)
    table.do("choose_target", attacker=THUG, target=ox)
    table.do("roll")
    assert [table.fight.find(each).attackers for each in (MINA, ox)] == [(2, 4, 6), (3, 5, 7)]
    assert (table.last_line, up(table)) == ("Thug ×6 on Mina and Ox: no hits.", MINA)
    table.do("undo", back=True)
    assert table.fight == before


def test_a_group_stops_when_its_target_falls_and_some_may_attack_alone():
    table, ox = mooks()
    table.do("choose_target", attacker=THUG, target=MINA)
    table.do("roll")
    assert "Thug ×5 to act" in table.tab.text
    assert "(Attack, 9 against 0)" in table.attack(OTHER, ox, 9, 0, attackers="1")
    assert "Thug ×4 to act" in table.tab.text


def test_once_one_of_a_group_has_used_real_dice_the_next_does_until_the_round_ends():
    table, ox = mooks()
    table.attack(THUG, ox, 9, 0, attackers="1")
    assert table.attack(OTHER, ox, 7, 0).startswith("Thug 2 attacks Ox (Attack, 7 against 0)")
    begin_round(table, (0, 3))
    table.do("choose_target", attacker=THUG, target=ox)
    assert "Thug ×6 attack Ox" in table.tab.text


def test_those_of_a_group_who_have_no_shots_wait_to_reload():
    table, ox = mooks("attack 0, defense 5, stun 2, health 5, init 3, shots 2")
    table.edit("edit_weapon", "shots", "0", id=OTHER, weapon=0)
    table.do("choose_target", attacker=THUG, target=ox)
    table.do("roll")
    assert (table.last_line, up(table)) == ("Thug ×5 on Ox: no hits.", OTHER)
    table.do("choose_target", attacker=OTHER, target=ox)
    table.do("reload_to_attack")
    table.do("roll")
    assert [each.weapons[0].shots for each in table.fight.on_side("foes")] == [1] * 6


def test_cover_tags_and_figures_can_be_given_to_a_whole_group_and_it_can_leave_together():
    table, ox = mooks("attack 6, defense 5, stun 2, health 5, init 3")
    table.do("step_health", id=OTHER, by=-1)
    table.do("open_fighter", id=THUG)
    table.edit("choose_whole_group", "whole_group", "true", id=THUG)
    table.edit("set_cover", "cover", "half", id=THUG)
    table.do("add_tag", id=THUG, tag="afraid -1")
    assert table.last_line == "Thug ×6: Afraid −1."
    table.edit("edit_figure", "full_health", "7", id=THUG)
    table.edit("edit_weapon", "pool", "9", id=THUG, weapon=0)
    thugs = table.fight.on_side("foes")
    assert {(pools(table, each.id, MINA)[0], pools(table, MINA, each.id)[1]) for each in thugs} == {(8, 6)}
    assert [each.health_now for each in thugs] == [7, 6, 7, 7, 7, 7]
    table.do("open_fighter", id=OTHER)
    table.do("remove_tag", id=OTHER, described="Afraid −1")
    assert [len(each.tags) for each in table.fight.on_side("foes")] == [1, 0, 1, 1, 1, 1]
    table.do("remove", id=OTHER, with_group=True)
    assert [each.id for each in table.fight.fighters] == [MINA, ox]


def test_style_softens_the_heaviest_of_a_groups_blows():
    table, ox = mooks("attack 30, defense 0, stun 2, health 5, init 3")
    table.do("choose_target", attacker=THUG, target=ox)
    table.do("roll")
    hurt, (hit,) = table.fight.find(ox).health_now, table.fight.last_hits
    table.do("soften", id=ox)
    softened = [blow.damage for blow in table.fight.last_hits[0].blows]
    damages = [blow.damage for blow in hit.blows]
    damages[damages.index(max(damages))] -= 1
    assert (softened, table.fight.find(ox).health_now, table.fight.find(ox).style) == (damages, hurt + 1, 2)


def test_one_roll_meets_each_targets_own_defense_and_typed_dice_stand_as_targets_are_added():
    table = started()
    table.do("choose_target", attacker=MINA, target=THUG)
    table.do("real_dice", successes=4, style="1")
    table.do("choose_target", attacker=MINA, target=OTHER)
    table.do("real_dice", defense_successes_2=2)
    assert "Roll the rest" in table.html
    table.do("real_dice", defense_successes_3=4)
    assert [each.health_now for each in table.fight.fighters] == [6, 3, 5]
    assert (table.last_line, table.tab.character("c0").style) == (
        "Mina on Thug ×2: 1 hit, 2 damage. Thug 1: Health 3.",
        4,
    )


def armed(**rifle):
    mina = hero()
    return mina._replace(weapons=(mina.weapons[0]._replace(**rifle), mina.weapons[1]))


def test_shots_run_down_on_the_sheet_too_and_are_reloaded():
    table = started(mina=armed(shots=3, capacity=5))
    table.attack(MINA, THUG, 0, 0)
    table.attack(MINA, THUG, 0, 0, shots="2")
    assert table.tab.character("c0").weapons[0].shots == 0
    table.do("choose_target", attacker=MINA, target=THUG)
    assert "Mina has 0 shots left for Rifle" in table.attempt("roll")
    table.do("reload_to_attack")
    table.do("roll")
    assert table.tab.character("c0").weapons[0].shots == 4


def test_a_thrown_weapon_runs_out_for_good():
    table = started(mina=armed(name="Spear", shots=1))
    table.attack(MINA, THUG, 0, 0)
    assert "nothing to reload" in table.attempt("reload", id=MINA, weapon=0)
    table.do("choose_target", attacker=MINA, target=THUG)
    assert "5 dice against" in table.tab.text
    table.do("open_odds")
    assert "Punch for Mina" in table.tab.filled_in().text


def test_a_short_line_gives_shots():
    table = started(foes="Sniper: attack 8, defense 5, stun 2, health 5, init 3, shots 2", order=(0, 3))
    table.attack(THUG, MINA, 0, 0)
    assert (table.fight.find(THUG).weapons[0].shots, table.fight.find(THUG).weapons[0].capacity) == (1, 2)


def test_a_stat_blocks_ammunition_is_all_that_there_is_as_on_a_sheet():
    table = started(foes=stat_block("table") + "\nEquipment: 2 rifle rounds", order=(0, 3))
    table.attack(THUG, MINA, 0, 0)
    assert combat.wielded(table.fight.find(THUG)).shots == 1
    assert "nothing to reload" in table.attempt("reload", id=THUG, weapon=table.fight.find(THUG).wielding)


def test_a_house_rules_usual_light_and_cover_count_in_attacks_and_odds_alike():
    def chance(table):
        table.do("open_odds")
        return table.tab.filled_in().reply["html"].partition('data-name="win" value="')[2].partition('"')[0]

    library = variant("hex")
    rules = library.games["hex"].rules
    rules.visibility.default, rules.cover.default = "dim", "half"
    usual, by_hand = started(library), started()
    by_hand.edit("edit_scene", "light", "dim")
    for fighter in (MINA, THUG, OTHER):
        by_hand.edit("set_cover", "cover", "half", id=fighter)
    assert chance(usual) == chance(by_hand)
    usual.do("choose_target", attacker=MINA, target=THUG)
    assert "8 dice against 7 dice" in usual.tab.text
    usual.edit("edit_scene", "light", "clear")
    assert "10 dice against 7 dice" in usual.tab.text
