"""The party table, awards, group rolls and long tasks."""

import json
import re
from fractions import Fraction
from itertools import product

import pytest

from calculators import number, percent
from calculators.games.hex.characters.model import ATTRIBUTES, CHARACTER, Character, Skill
from calculators.view.screens import sheet_in
from tests.support.questions import LIBRARY
from tests.support.screens import Drawing, own_documents
from tests.support.sheets import SheetTab

GAMES = ["hex", "hero", "hexagram", "hexidecimate"]


def hero(name, stealth=0, **changes):
    """Health 4, Perception 4, and Stealth 2 more than its levels."""
    skills = (Skill("Stealth", stealth),) if stealth else ()
    return Character(name=name, attributes=dict.fromkeys(ATTRIBUTES, 2), skills=skills, **changes)


def party(*characters, **query):
    stored = {CHARACTER.key(each.name.lower()): CHARACTER.text(each) for each in characters}
    return SheetTab(stored).open("party", **query)


def samples(game):
    sheet = sheet_in(LIBRARY.games[game])
    sample = sheet.sample(LIBRARY.games[game].rules)
    members = {name: sample._replace(name=name, in_party=name != "Foe") for name in ("Ann", "Bo", "Foe")}
    return SheetTab({sheet.kind.key(name): sheet.kind.text(each) for name, each in members.items()}, game=game)


def words(tab, element, identity):
    html = re.search(rf'<{element}\b[^>]* id="{identity}".*?</{element}>', tab.reply["html"], re.DOTALL)[0]
    return " ".join(" ".join(Drawing(html).words).split())


def row(tab, key):
    return words(tab, "li", f"attempt-{key}")


def type_dice(tab, key, successes):
    return tab.edit("real_dice", f"{key}.successes", str(successes))


def test_the_headline_is_the_best_way_and_never_below_another_on_the_page():
    tab = party(hero("Ann", 4), hero("Bo", 4), task="Stealth", difficulty="3")
    assert row(tab, "team") == "Best team Ann, helped by Bo · Can take the average 8 dice 85.5%"
    assert words(tab, "p", "team").startswith("88.2% at best: everyone rolls, and")
    assert words(tab.edit("ask", "difficulty", "6"), "p", "team") == "14.5% at best: Ann, helped by Bo, with 8 dice"


def test_someone_knocked_out_neither_rolls_nor_helps_until_woken():
    tab = party(hero("Ann", 4), hero("Bo", 5, knocked_out_minutes=2), task="Stealth")
    assert "Ann, alone, with 6 dice" in words(tab, "p", "team")
    assert "Bo Knocked out, 2 min" in words(tab.tap("Everyone rolls"), "ul", "chances")
    assert "Bo, helped by Ann" in row(tab.tap("Wake: Bo"), "team")


def test_chances_against_one_opponent_match_brute_force():
    sentry = hero("Sentry", in_party=False)
    tab = party(hero("Ann", 1), hero("Bo", 3), sentry, task="Stealth", against="sentry")
    throws = [(sum(dice[:3]), sum(dice[3:8]), sum(dice[8:])) for dice in product((0, 1), repeat=12)]
    for label, counts in (("At least one succeeds", max), ("All who roll succeed", min)):
        chance = Fraction(sum(counts(ann, bo) > theirs for ann, bo, theirs in throws), len(throws))
        assert f"{label} {percent(chance)}" in tab.text
    type_dice(type_dice(type_dice(tab, "opponent", 2), "ann", 2), "bo", 3)
    assert "A tie" in row(tab, "ann")
    assert words(tab, "p", "tally") == "1 of 2 succeeds: Bo."


def test_real_dice_stand_and_the_rest_are_rolled():
    tab = party(hero("Ann", 20), hero("Bo", 20), hero("Cy", 20), task="Stealth")
    type_dice(tab, "ann", 22).tap("Everyone rolls")
    assert "22 successes" in row(tab, "ann")
    rolled = row(tab, "cy")
    assert "successes" in rolled
    assert row(type_dice(type_dice(tab, "ann", 0), "bo", 0), "cy") == rolled, "a correction leaves the others' dice"
    assert row(tab.tap("Raise Cy's Style"), "cy") == rolled
    assert "Critical failure" in row(tab.tap("Everyone rolls"), "bo"), "dice typed since the last roll open the next"
    assert "Critical failure" not in row(tab.tap("Everyone rolls"), "bo"), "and then make way"
    assert "at most 22" in row(type_dice(tab, "bo", 23), "bo")
    assert "successes" not in row(tab.edit("ask", "task", "Perception"), "cy")


def test_a_figure_in_the_table_moves_by_many_steps_at_once():
    tab = samples("hero").open("party").do("fold", key=["amount", "stun", "Bo"], focus="by-amount")
    tab.fill("Change STUN by", 17)
    assert [tab.saved(name).stun.current for name in ("Ann", "Bo")] == [24, 7]
    assert "Change STUN by" not in tab.text


def test_a_button_that_would_replace_dice_says_so():
    tab = party(hero("Ann"), hero("Bo"))
    assert words(type_dice(tab, "ann", 2), "div", "rolling") == "Everyone rolls Real dice"
    assert words(type_dice(tab, "bo", 2), "div", "rolling") == "Everyone rolls again Real dice"
    assert words(tab.tap("Clear dice"), "div", "rolling") == "Everyone rolls Real dice"


def test_the_task_is_remembered_and_a_link_asks_its_own():
    tab = party(hero("Ann", 4)).edit("ask", "task", "Stealth").edit("ask", "difficulty", "6")
    assert words(SheetTab(tab.stored).open("party"), "p", "team").startswith("1.6%")
    assert words(tab.open("party", difficulty="3"), "p", "team").startswith("65.6%")
    assert "difficulty could not be used" in tab.open("party", difficulty="hard").text
    assert tab.do("undo", back=True).said == "There is nothing to undo."


@pytest.mark.parametrize(
    ("label", "typed", "changed"),
    [
        ("Award Style", {"points": "2"}, {"style": 3}),
        ("Heal", {"points": "2"}, {"lethal": 1, "nonlethal": 0}),
        ("New evening", {"style": "", "heals": "false"}, {"knocked_out_minutes": 0}),
        (
            "New evening",
            {"style": "4", "heals": "true"},
            {"knocked_out_minutes": 0, "style": 4, "lethal": 0, "nonlethal": 0},
        ),
    ],
)
def test_a_grant_is_one_step_for_the_whole_party(label, typed, changed):
    ann, bo, foe = (hero(name, style=1, lethal=2, nonlethal=1, knocked_out_minutes=3) for name in ("Ann", "Bo", "Foe"))
    tab = party(ann, bo, foe._replace(in_party=False))
    before = own_documents(tab.stored)
    assert tab.do("grant", label=label, **typed).said.endswith("for Ann and Bo.")
    assert [tab.character(key) for key in ("ann", "bo")] == [ann._replace(**changed), bo._replace(**changed)]
    assert own_documents(tab.stored)["hex.character/foe"] == before["hex.character/foe"]
    assert own_documents(tab.do("undo", back=True).stored) == before


def test_experience_goes_in_each_ledger_and_the_dead_do_not_heal():
    tab = party(hero("Ann"), hero("Bo", lethal=9)).do("grant", label="Award experience", points="3", note="The bridge")
    assert [(each.points, each.note) for each in tab.character("ann").ledger] == [(3, "The bridge")]
    assert tab.do("grant", label="Heal", points="5").said == "That changes nobody."
    assert tab.do("grant", label="Heal", points="lots").reply["problem"]["field"] == "points"


def test_any_hero_adds_to_an_extended_action_one_roll_at_a_time():
    tab = party(hero("Ann", 4), hero("Bo", 1), task="Stealth", difficulty="2")
    tab.do("start_long_task", task_name="Tunnel", total_needed="5")
    identity = tab.reply["focus"].removeprefix("long-")
    tab = SheetTab(tab.stored).open("party", task="Perception", difficulty="4")
    assert "3 of 5 after 1 roll. Ann adds 3" in tab.do("contribute", id=identity, who="ann", successes="5").text
    assert "3 of 5 after 2 rolls. Bo adds 0" in tab.do("contribute", id=identity, who="bo", successes="1").text
    assert "at most 3" in tab.do("contribute", id=identity, who="bo", successes="4").said
    assert "Tunnel Finished" in tab.do("contribute", id=identity, who="ann", successes="4").text
    assert "is finished" in tab.do("contribute", id=identity, who="ann").said
    assert "3 of 5 after 2 rolls" in tab.do("undo", back=True).text
    assert "Tap the name" in tab.do("contribute", id=identity, successes="3").said, "typed dice are never ignored"
    assert (
        "Bo adds 0 (0 successes · Critical failure" in tab.do("contribute", id=identity, who="bo", successes="0").text
    )


def started(tab, **values):
    return tab.do("start_long_task", task_name="Dig", **values).reply["focus"].removeprefix("long-")


def test_a_long_task_is_set_in_its_own_form():
    tab = party(hero("Ann", 4), hero("Sentry", in_party=False), task="Perception", against="sentry")
    assert tab.do("start_long_task", difficulty="hard").reply["problem"]["field"] == "difficulty"
    started(tab, task="Stealth", difficulty="2", modifier="-1")
    assert "Dig Stealth, modifier −1, difficulty 2 Remove Ann 5 dice" in tab.text
    assert "Ann 4 dice" in row(tab, "ann"), "the group roll keeps its own task"


@pytest.mark.parametrize(
    ("game", "settings", "die", "gains"),
    [
        ("hex", {"task": "Perception", "difficulty": "2"}, "successes", {0: 0, 1: 0, 2: 0, 3: 1, 4: 2, 5: 3}),
        ("hero", {"task": "STR"}, "total", {total: int(total <= 11) for total in range(3, 19)}),
        ("hexagram", {"task": "Strength"}, "face", {face: int(face <= 9) for face in range(1, 21)}),
    ],
)
def test_every_possible_roll_adds_what_the_rules_say(game, settings, die, gains):
    tab = samples(game).open("party")
    identity = started(tab, total_needed="99", **settings)
    for shown, gain in gains.items():
        assert f"Ann adds {gain} (" in tab.do("contribute", id=identity, who="Ann", **{die: str(shown)}).text
    assert f"{sum(gains.values())} of 99 after {len(gains)} rolls" in tab.text


def differing(game, changes):
    """Ann as the game's sample, and Bo with some changes."""
    tab = samples(game)
    tab.stored[f"{game}.character/Bo"] = json.dumps(json.loads(tab.stored[f"{game}.character/Bo"]) | changes)
    return tab


def check_against_brute_force(tab, ann, bo):
    """`ann` and `bo` say, for each equally likely throw, whether it succeeds."""
    pairs = list(product(ann, bo))
    assert (
        words(tab, "p", "team") == f"{percent(Fraction(sum(map(any, pairs)), len(pairs)))} that at least one succeeds"
    )
    assert f"All who roll succeed {percent(Fraction(sum(map(all, pairs)), len(pairs)))}" in tab.text


def test_the_other_games_chances_match_brute_force():
    totals, faces = [sum(dice) for dice in product(range(1, 7), repeat=3)], range(1, 21)
    tab = differing("hero", {"characteristics": {"str": 23}}).open("party", task="STR", modifier="-2")
    check_against_brute_force(tab, [total <= 9 for total in totals], [total <= 12 for total in totals])
    tab = differing("hexagram", {"scores": {"strength": 13}}).open("party", task="Strength", adjustment="-5")
    check_against_brute_force(tab, [face <= 4 for face in faces], [face <= 8 for face in faces])
    tab = differing("hexidecimate", {"checks": {"steadfast": -1}}).open("party", task="Steadfast")
    check_against_brute_force(tab, [face + 2 >= 16 for face in faces], [face - 1 >= 16 for face in faces])


def test_the_rounds_of_a_partys_timed_task_match_brute_force():
    tab = differing("hexagram", {"scores": {"strength": 13}})
    tab.open("party", way="Timed task", task="Strength", needed="3")
    gains = [(ann <= 9) + (bo <= 13) for ann, bo in product(range(1, 21), repeat=2)]
    rounds = {-1: 0, 0: 0}
    for left in (1, 2, 3):
        # A round that gains nothing is played again.
        rounds[left] = Fraction(len(gains) + sum(rounds[left - gain] for gain in gains if gain), sum(map(bool, gains)))
    assert words(tab, "p", "team").startswith(f"{number(rounds[3])} rounds on average")


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_the_table_awards_each_way_to_roll_and_long_tasks(game):
    tab = samples(game).open("party")
    sheet = sheet_in(LIBRARY.games[game])
    before = tab.saved("Ann")
    counter = sheet.page(LIBRARY.games[game].rules, before).counters[0]
    assert tab.tap(f"Lower Ann's {counter.label}").saved("Ann") != before
    assert tab.do("grant", label="New evening", heals="true").saved("Ann") == before
    for way in sheet.party.ways:
        for against in ("", "Foe"):
            tab.open("party", way=way, **({"against": against} if against else {})).tap("Everyone rolls")
            assert 'class="verdict"' in tab.reply["html"]
            assert 'data-tone="worst"' not in re.sub(r'<div class="ruling"[^>]*>', "", tab.reply["html"])
    identity = tab.do("start_long_task", task_name="Dig", total_needed="99").reply["focus"].removeprefix("long-")
    assert "of 99 after 2 rolls" in tab.do("contribute", id=identity).text
