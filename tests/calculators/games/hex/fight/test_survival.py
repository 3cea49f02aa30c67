import re
from copy import deepcopy
from fractions import Fraction
from functools import cache
from math import comb, sqrt
from random import Random

import pytest

from calculators import InputError, Rulebook, calculate
from calculators.core.calculator import Calculator
from calculators.dice import Roller
from calculators.dice.sampling import finished, mean_and_reach
from calculators.games.hex.calculators.duel import duel
from calculators.games.hex.fight import attacking, combat, lineup, turns
from calculators.games.hex.fight.model import Entrant, Fight, Weapon
from calculators.games.hex.fight.sides import read_side
from calculators.games.hex.fight.simulation import Battle, simulation
from calculators.games.hex.fight.tactics import TACTICS
from calculators.view.text import answer_text
from tests.support.questions import LIBRARY
from tests.support.sampling import assert_near
from tests.support.screens import stat_block

GAME = LIBRARY.games["hex"]
RULES = GAME.rules
HOUSE_RULES = [
    {},
    {"damage_rule": "flat"},
    {"damage_rule": "static"},
    {"knockout_multiple": 3, "unconscious_below": -3, "extra_attacker_modifier": -1},
    {"knockout_multiple": 1, "unconscious_below": 2, "dead_at": -2, "nonlethal_kills": True},
]
FIGURES = ("attack", "defense", "stun", "health", "initiative", "weapon")


def house_ruled(changes):
    return Rulebook(deepcopy(GAME.data) | changes)


def exact_duel(rules, me, foe, first="initiative"):
    inputs = me | {f"opposing_{name}": value for name, value in foe.items()}
    return Calculator("hex", duel, rules).answer(inputs | {"first": first}).values


def duellist(source):
    ranges = (-1, 7), (-1, 4), (0, 3), (-1, 5), (0, 3), (0, 2)
    return {name: source.randint(*span) for name, span in zip(FIGURES, ranges, strict=True)}


def heads(pool):
    pool = max(pool, 0)
    return [(count, Fraction(comb(pool, count), 2**pool)) for count in range(pool + 1)]


def brute_force(rules, pair, first):
    """Plays out every pair of rolls, straight from the rules' words and with none of the project's mechanics."""
    me, foe = pair
    leads = Fraction(first == "me")
    if first == "initiative":
        for mine, chance in heads(me["initiative"]):
            for theirs, other in heads(foe["initiative"]):
                ours, others = (mine, me["initiative"]), (theirs, foe["initiative"])
                leads += chance * other * (Fraction(1, 2) if ours == others else ours > others)

    @cache
    def act(state, who):
        if state in ("won", "lost"):
            return [(state, 1)]
        healths, stunned = map(list, state)
        if stunned[who]:
            stunned[who] = False
            return [((state[0], tuple(stunned)), 1)]
        attacker, target = pair[who], pair[1 - who]
        flat = attacker["weapon"] if rules.damage_rule == "flat" else 0
        wounds = min(healths[who], 0) if healths[who] < attacker["health"] else 0
        guards = [(max(target["defense"], 0), 1)] if rules.damage_rule == "static" else heads(target["defense"])
        results = {}
        for rolled, chance in heads(attacker["attack"] - flat + wounds):
            for guard, other in guards:
                damage = rolled - guard + flat if rolled > guard else 0
                after, dazed = healths.copy(), stunned.copy()
                after[1 - who] -= damage
                dazed[1 - who] |= damage > target["stun"]
                is_down = after[1 - who] < rules.unconscious_below or after[1 - who] <= rules.dead_at
                is_over = damage and (is_down or damage > rules.knockout_multiple * target["stun"])
                result = ("won", "lost")[who] if is_over else (tuple(after), tuple(dazed))
                results[result] = results.get(result, 0) + chance * other
        return list(results.items())

    @cache
    def win(state):
        if state in ("won", "lost"):
            return Fraction(state == "won")
        again = total = Fraction(0)
        for who, order in ((0, leads), (1, 1 - leads)):
            for middle, chance in act(state, who):
                for end, other in act(middle, 1 - who):
                    if end == state:
                        again += order * chance * other
                    else:
                        total += order * chance * other * win(end)
        return total / (1 - again) if again < 1 else Fraction(0)

    return win(((me["health"], foe["health"]), (False, False)))


@pytest.mark.parametrize("changes", HOUSE_RULES, ids=str)
def test_the_duel_equals_brute_force(changes):
    rules, source = house_ruled(changes), Random(str(changes))
    for _ in range(12):
        me, foe, first = duellist(source), duellist(source), source.choice(["initiative", "initiative", "me", "them"])
        values = exact_duel(rules, me, foe, first)
        assert values["win"] == brute_force(rules, (me, foe), first), (me, foe, first)
        assert values["lose"] == brute_force(rules, (foe, me), {"me": "them", "them": "me"}.get(first, first))


def test_large_twins_are_exactly_even():
    twin = {"attack": 20, "defense": 20, "stun": 6, "health": 20, "initiative": 9}
    assert exact_duel(RULES, twin, twin)["win"] == Fraction(1, 2)


def test_a_duel_that_cannot_end_is_a_stalemate_and_a_huge_one_is_refused():
    assert calculate("hex.duel", attack=0, opposing_attack=-1).values["stalemate"] == 1
    with pytest.raises(InputError, match=r"opposing_health.*6,000"):
        calculate("hex.duel", opposing_health=40, attack=200)


def side(text, name="party", rules=RULES):
    return [each.fighter for each in read_side(rules, text, name, name).entrants for _ in range(each.count)]


def line(figures):
    return "Someone: " + ", ".join(f"{name} {value}" for name, value in figures.items())


@pytest.mark.parametrize("changes", HOUSE_RULES, ids=str)
def test_a_simulated_duel_agrees_with_the_exact_one(changes):
    rules, source = house_ruled(changes), Random(1)
    for tactics in [*TACTICS] * 3:
        me, foe = (each | {"attack": each["attack"] + 6} for each in (duellist(source), duellist(source)))
        tally = finished(simulation(Battle(rules, side(line(me)) + side(line(foe), "foes")), tactics, 40_000))
        exact = exact_duel(rules, me, foe)
        assert_near(tally.wins, tally.fights, exact["win"])
        assert_near(tally.losses, tally.fights, exact["lose"])


class QuickRoller(Roller):
    """One stream for everything, as these fights need no dice kept on the table."""

    def __init__(self, source):
        self.source = source

    def roll(self, name, count, sides):
        return self.source.choices(range(1, sides + 1), k=max(count, 0))


def played_in_the_tracker(battle, tactics, source):
    def successes(pool):
        return source.getrandbits(max(pool.dice, 0)).bit_count()

    rules, roller, fight = battle.rules, QuickRoller(source), Fight(fighters=battle.fighters)
    frailty = {each.id: (each.health_now, each.defense) for each in fight.fighters}
    while len(turns.sides_standing(rules, fight)) == 2:
        actor = turns.next_to_act(rules, fight)
        if actor is None:
            fight = turns.new_round(rules, fight, roller, {})
        elif actor.stunned:
            fight = turns.end_turn(fight, [actor])
        else:
            enemies = [each for each in combat.standing(rules, fight.fighters) if each.side != actor.side]
            target = min(enemies, key=lambda each: frailty[each.id]) if tactics == "focused" else source.choice(enemies)
            plan = attacking.Plan([actor], [target], combat.Options(light=battle.light))
            fight = attacking.attack(rules, fight, plan, successes)
    return fight


@pytest.mark.parametrize(
    ("tactics", "changes", "is_group", "light"),
    [("focused", {}, False, ""), ("scattered", {"damage_rule": "flat"}, False, ""), ("focused", {}, True, "dim")],
)
def test_the_simulation_agrees_with_fights_played_in_the_tracker(tactics, changes, is_group, light):
    rules, source, played = house_ruled(changes), Random(2), 600
    first, second, foe = side("A: atk 13 weapon 3 def 6 stun 3 hp 5 init 6\nB 11N/5/2/4/3") + side(
        "C 9/4/2/3/3", "foes"
    )
    if is_group:
        first, second = first._replace(cover="partial"), second._replace(tags=(combat.TAGGING.read("lame -2", 1),))
    fighters = tuple(lineup.newcomers([Entrant(first), Entrant(second), Entrant(foe, 3, is_group)]))
    tally = finished(simulation(Battle(rules, fighters, light), tactics, 100_000))
    fights = [played_in_the_tracker(Battle(rules, fighters, light), tactics, source) for _ in range(played)]
    assert_near(
        sum(turns.sides_standing(rules, each) == ["party"] for each in fights), played, tally.wins / tally.fights
    )
    for place in range(len(fighters)):
        states = [combat.state(rules, each.fighters[place]) for each in fights]
        assert_near(played - states.count("conscious"), played, tally.falls[place] / tally.fights)
        assert_near(states.count("dead"), played, tally.deaths[place] / tally.fights)
    mean, reach = mean_and_reach(tally.lengths)
    assert abs(sum(each.round for each in fights) / played - mean) < 2 * reach * sqrt(tally.fights / played)


def test_a_tie_goes_to_the_higher_rating_whatever_a_tag_does_to_the_dice():
    slow = combat.TAGGING.read("slow -5 init", 1)
    (me,), (foe,) = side("A 200/0/0/0/5"), side("B 200/0/0/0/0", "foes")
    assert finished(simulation(Battle(RULES, (me._replace(tags=(slow,)), foe)), "focused", 1000)).wins == 1000


def test_the_interval_is_within_one_point():
    values = calculate("hex.encounter", party="A x2 8/5/3/5/4", foes="B x2 8/5/3/5/4").values
    low, high = values["win_interval"]
    assert low < 0.5 < high < low + 0.02
    assert list(values["falls"]) == ["A 1", "A 2", "B 1", "B 2"]


def test_a_fight_too_long_to_finish_gives_a_range_and_not_the_wins_so_far():
    result = calculate("hex.encounter", party="A x35 10/6/3/10/6", foes="B x35 10/6/3/10/6", tactics="scattered")
    assert re.match(r".*% to .*% that the party wins", " ".join(answer_text(result).split()))


def test_a_fight_that_cannot_end_is_undecided():
    result = calculate("hex.encounter", party="A 0/5/3/5/4", foes="B 0/5/3/5/4")
    assert (result.values["undecided"], result.values["win"], result.values["mean_rounds"]) == (1, 0, None)
    assert "undecided when stopped after 100 rounds" in answer_text(result)


@pytest.mark.parametrize(
    "text",
    [
        "Thug x3: attack 6N, defense 5, stun 3, health 5, initiative 3",
        "3 × Thug  ATK 6 n DEF 5 Stun 3 HP 5 Init 3\r\n",
        "- 3 Thug (health=5; stun=3; defence=5; init=3; attack=6 non-lethal)",
        "Thug (x3)\t6N / 5 / 3 / 5 / 3",
        "Thug 6N/5/3/5/3, x3.",
        "x3 Thug - 6N/5/3/5/3",
        "Thug 3x: attack 6N, defense 5,\nstun 3, health 5,\ninit 3",
        "Thug×3\nAttack: 6N\nDefense: 5\nStun: 3\nHealth: 5\nInitiative: 3",
    ],
)
def test_a_short_line_is_read_as_people_write_it(text):
    thugs = side(text)
    assert thugs == [thugs[0]] * 3
    thug = thugs[0]
    assert (thug.name, thug.weapons) == ("Thug", (Weapon("Attack", 6, 0, False),))
    assert (thug.defense, thug.stun, thug.full_health, thug.initiative) == (5, 3, 5, 3)


def test_a_short_line_keeps_its_name_and_its_signs():
    (will,) = side("Will 2: attack 6, defense 5, stun 3, health 5N, init 3")
    assert (will.name, will.weapons[0].lethal) == ("Will 2", True)
    assert [each.weapons[0].pool for each in side("Gnat -1/5/3/5/3\nRat-1/5/3/5/3\nattack 2 def 1 stun 1 hp 1")] == [
        -1,
        1,
        2,
    ]


@pytest.mark.parametrize(
    "name",
    [
        "Thug (3)",
        "three Thugs",
        "Thugx3",
        "3xThug",
        "Thug x 3 (club)",
        "2 Thugs x3",
        "Thug X3",
        "Thugs 3",
        "3 Dock Thug",
    ],
)
def test_a_count_that_was_not_read_is_pointed_out(name):
    assert "was read as a name" in read_side(RULES, f"{name} 6/5/3/5/3", "foes", "foes").notices[0]


@pytest.mark.parametrize(
    "figures", [" 6/5/3/5/3", ": attack 6, defense 5, stun 3, health 5", "\nBody 2 Dex 2 Str 2 Cha 1 Int 1 Will 1"]
)
@pytest.mark.parametrize(
    ("written", "name", "copies"),
    [
        ("12 ft Crocodile", "12 ft Crocodile", 1),
        ("12 ft Crocodile x2", "12 ft Crocodile", 2),
        ("50 Foot Octopus", "50 Foot Octopus", 1),
        ("9 Headed Hydra", "9 Headed Hydra", 1),
        ("Robot X9", "Robot X9", 1),
        ("Robot X9 x2", "Robot X9", 2),
        ("Ida, 34", "Ida, 34", 1),
        ("Thug *3", "Thug", 3),
        ("* Thug * 3", "Thug", 3),
        ("3*Thug", "Thug", 3),
        ("**Thug** x3", "Thug", 3),
        ("Thugs, 3", "Thugs", 3),
        ("Thugs (3)", "Thugs", 3),
        ("4 Mole Men", "Mole Men", 4),
    ],
)
def test_a_number_in_a_name_is_a_count_only_where_it_reads_as_one(written, name, copies, figures):
    assert [each.name for each in side(written + figures)] == [name] * copies


def test_a_missing_initiative_is_told_before_the_lesser_notices():
    text = stat_block("glued") + "Notes\n" + "It hates cats.\n" * 30 + "Ape: atk 9 def 1 stun 1 hp 1"
    assert "Ape has no Initiative" in answer_text(calculate("hex.encounter", foes=text))


def test_lines_and_stat_blocks_mix():
    lizard, thug = stat_block("glued"), stat_block("compact")
    entrants, notices = read_side(RULES, f"Ida 10/6/3/5/6\n{lizard}\n2 x {thug}", "foes", "foes")
    assert [
        (each.fighter.name, combat.wielded(each.fighter).pool, each.fighter.health_now, each.count) for each in entrants
    ] == [
        ("Ida", 10, 5, 1),
        ("Ridgeback Lizard", 11, 11, 1),
        ("DOCK THUG", 6, 5, 2),
    ]
    assert notices == ["DOCK THUG has no weapon listed, so fights with Brawl and Melee alone."]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "needs a fighter"),
        ("A 6/5/3/5/3\nthe rest of them", "line 2"),
        ("A: attack 6, defense 5, health 5", "lacks Stun"),
        ("A: attack 6, defense 5, stun 3, helth 5", "line 1 has “helth 5”"),
        ("A: attack 6, defense 5, stun -3, health 5", "stun must be from 0"),
        ("A: attack 6, defense 5, stun 3, health 5, attack 7", "twice"),
        ("A 6/5/3/5/3, B 7/5/3/5/3", "line 1 has too many figures"),
        ("A 1 / 6 / 5 / 3 / 5 / 3", "line 1 has too many figures"),
        ("A 6.5/5/3/5/3", "line 1 has too many figures"),
        ("A x999999 6/5/3/5/3", "from 1 to 400"),
        ("A x69 6/5/3/5/3", "at most 70"),
        ("A x8 10/6/3/200/6", "at most 700 Health"),
    ],
)
def test_a_side_that_cannot_fight_is_refused_with_the_cause(text, problem):
    with pytest.raises(InputError, match=f"foes: .*{problem}"):
        calculate("hex.encounter", foes=text)
