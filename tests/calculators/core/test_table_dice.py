"""Which dice stand, through the requests that a form makes."""

import json
import re
from random import Random

import pytest

from calculators.view.asking import answer_form
from calculators.view.setup import Extra, Setup
from tests.support.questions import LIBRARY


class Form:
    """Does what the page's script does."""

    def __init__(self, calculator, setup=None, **inputs):
        self.calculator, self.setup, self.inputs, self.dice = calculator, setup, inputs, None
        self.ask()

    def ask(self, act="", **more):
        request = {"calculator": self.calculator, "inputs": self.inputs, "root": "", "act": act, "dice": self.dice}
        reply = answer_form(LIBRARY, request | {"setup": self.setup and self.setup.to_json()} | more)
        self.reply = json.loads(json.dumps(reply))
        if "parts" in reply:
            self.dice = self.reply["dice"]
            self.inputs |= dict.fromkeys(reply["cleared"], "")
        return self

    def type(self, **inputs):
        self.inputs |= inputs
        return self.ask()

    def enter(self, **inputs):
        return self.type(**inputs).ask("settle")

    def roll(self):
        return self.ask("roll")

    def roll_until(self, wanted):
        while wanted not in self.roll().verdict:
            pass
        return self

    @property
    def verdict(self):
        return "".join(re.findall('"verdict">(.*?)<', self.reply["parts"]["ruling"]))

    @property
    def throws(self):
        drawn = self.reply["parts"]["ruling"].split('class="throw"')[1:]
        return {re.search(r">([\w' ]+): ", each)[1]: each.partition("</p>")[0] for each in drawn}

    @property
    def earlier(self):
        return self.dice["earlier"]


@pytest.mark.parametrize(
    ("calculator", "typed", "rolled"),
    [
        ("hexidecimate.attack", {"face": "17"}, "Deflect"),
        ("hexidecimate.attack", {"face": "1"}, "Steadfast"),
        ("hexidecimate.attack", {"face": "17", "deflect_face": "3", "damage": "1d8+2"}, "Damage"),
        ("hexidecimate.check", {"face": "4", "try_again": "true"}, "Second attempt"),
        ("hexidecimate.contest", {"opposing_face": "9"}, "Yours"),
        ("hexagram.timed", {"faces": "1, 20", "needed": "2", "scores": "20, 1"}, "Round 2"),
        ("hexagram.opposed", {"faces": "3", "opposing_faces": "18"}, "Round 2"),
        ("hex.extended", {"successes": "3", "pool": "40"}, "Roll 2"),
        ("hex.attack", {"successes": "4"}, "Defense"),
        ("hero.roll", {"complementary": "12", "complementary_totals": "9"}, "Roll"),
        ("hero.contest", {"first_total": "9"}, "Second"),
    ],
)
@pytest.mark.parametrize("has_rolled_before", [False, True])
def test_roll_finishes_what_real_dice_began_and_then_starts_afresh(calculator, typed, rolled, has_rolled_before):
    fields = LIBRARY.calculator(calculator).fields
    real_dice = {name: text for name, text in typed.items() if fields[name].real_dice}
    form = Form(calculator, **{name: text for name, text in typed.items() if name not in real_dice})
    if has_rolled_before and "opposing_face" not in typed and "complementary_totals" not in typed:
        form.roll()
    assert form.enter(**real_dice).reply["button"] == "Roll the rest"
    assert rolled in form.roll().throws
    assert form.inputs.items() >= typed.items()
    assert form.reply["button"] == "Roll again"
    verdict = form.verdict
    form.roll()
    assert not any(form.inputs[name] for name in real_dice)
    assert form.earlier[0].replace("'", "").startswith(verdict.replace("'", ""))


def test_a_rolled_attack_stands_while_the_defender_types_and_the_reverse():
    form = Form("hex.attack").roll()
    rolled = form.throws
    assert form.enter(defense_successes="2").throws["Attack"] == rolled["Attack"]
    assert "2 successes" in form.throws["Defense"]
    assert form.type(defense_successes="").throws == rolled
    assert form.enter(successes="3").throws["Defense"] == rolled["Defense"]
    assert form.earlier == []


def test_a_rolled_miss_stands_before_a_real_second_attempt():
    form = Form("hexidecimate.check").roll_until("Failure")
    first = form.throws["Roll"]
    assert form.enter(second_face="20").throws["Roll"] == first


def test_a_new_real_attack_never_meets_the_last_ones_dice():
    form = Form("hexidecimate.attack").roll_until("Hit")
    assert "may still deflect" in form.enter(face="17").verdict
    assert "may still deflect" in form.roll().enter(face="18").verdict
    form = Form("hex.attack").roll().type(defense="3")
    assert "other side" in form.enter(successes="3").verdict
    assert len(form.earlier) == 1


def test_backspacing_over_a_die_lists_that_die_and_rolls_nothing():
    form = Form("hexidecimate.check").type(face="1").enter(face="17").type(face="1").type(face="")
    assert form.earlier == ["Success: made by 4. (17, needing 13)"]
    form = Form("hexidecimate.attack").enter(face="17").roll().type(face="")
    assert (form.verdict, len(form.earlier)) == ("", 1)


def test_a_slip_that_is_mended_at_once_is_never_listed():
    form = Form("hexidecimate.check").type(face="7").type(face="").enter(face="8").enter(face="9").roll()
    assert form.earlier == [
        "Failure: missed by 4. The GM may allow success at a cost, or a second attempt, needing 19. (9, needing 13)"
    ]


@pytest.mark.parametrize("is_typed", [False, True])
def test_an_earlier_roll_keeps_the_difficulty_that_it_was_made_against(is_typed):
    form = Form("hex.roll", pool="40", difficulty="1")
    verdict = (form.type(successes="9") if is_typed else form.roll()).verdict
    assert form.type(difficulty="50").verdict != verdict
    assert form.roll().earlier[0].startswith(verdict)


def test_asking_again_after_a_reload_keeps_the_dice_and_lists_nothing_twice():
    form = Form("hex.roll").roll()
    rolled = form.throws
    assert form.ask().throws == rolled
    assert len(form.enter(successes="4").ask().roll().earlier) == 2


def test_dice_from_another_form_join_the_earlier_rolls():
    form = Form("hex.roll").roll().ask(elsewhere=True)
    assert (form.verdict, len(form.earlier), form.reply["button"]) == ("", 1, "Roll")


def test_real_dice_that_no_longer_fit_the_pool_make_way_but_a_slip_does_not():
    form = Form("hex.roll").enter(successes="6").type(pool="3")
    assert "successes" in form.reply["problems"]
    assert form.roll().inputs["successes"] == ""
    assert "successes" in Form("hex.roll").type(successes="66").roll().reply["problems"]


def test_clearing_takes_every_die_away_even_one_that_cannot_be_read():
    form = Form("hex.attack").enter(successes="4").roll().type(defense_successes="x").ask("clear")
    assert (form.verdict, len(form.earlier)) == ("", 1)
    assert form.inputs == {"successes": "", "defense_successes": ""}


def test_style_is_spent_once_for_each_roll_and_never_past_what_is_left():
    def purse(style):
        return Setup(fixed={"skill": 7}, purse={"style": style})

    form = Form("hex.attack", purse(3)).type(style="2")
    assert (form.reply["button"], "roll" in form.reply) == ("Roll for 2 Style", False)
    assert form.type(successes="5").reply["roll"]["spent"] == {"style": 2}
    form.setup = purse(1)
    assert form.type(successes="").type(successes="4").reply["roll"]["spent"] == {}
    assert form.roll().reply["roll"]["spent"] == {}
    assert form.roll().reply["problems"] == {"style": "Must be at most 1, which is all that you have left."}
    assert form.type(style="1", successes="").verdict == ""
    assert form.roll().reply["roll"]["spent"] == {"style": 1}


def test_a_characters_real_attack_after_a_rolled_one_is_the_next_and_is_paid_for():
    form = Form("hex.attack", Setup(fixed={"skill": 7}, purse={"style": 3}), style="1").roll()
    news = form.type(successes="7").reply["roll"]
    assert (news["is_new"], news["spent"], len(form.earlier)) == (True, {"style": 1}, 1)
    assert "other side" in form.verdict


def test_real_dice_that_come_back_with_a_changed_form_are_not_paid_for_again():
    form = Form("hex.attack", Setup(fixed={"skill": 7}, purse={"style": 3}), style="1").enter(successes="4")
    assert "roll" not in form.ask(elsewhere=True).reply


def test_ticked_extras_join_a_list_or_a_sum():
    extras = [Extra("complementary", "Acting", 12), Extra("complementary", "Charm", 9), Extra("modifier", "Level", 2)]
    form = Form("hero.roll", Setup({"target": 11}, extras), modifier="-1", complementary="8")
    typed = form.type(**{"complementary+0": "true", "complementary+1": "false", "modifier+2": "true"}).reply["typed"]
    assert (typed["target"], typed["modifier"], typed["complementary"]) == ("11", "1", "8, 12")


def test_a_screen_hears_of_each_roll_once_as_new_and_again_when_its_outcome_changes():
    form = Form("hex.attack").type(successes="4")
    assert form.reply["roll"]["is_new"]
    assert not form.roll().reply["roll"]["is_new"]
    assert "roll" not in form.ask().reply
    assert form.roll().reply["roll"]["is_new"]
    form = Form("hex.roll").enter(successes="3")
    assert "roll" not in form.type(pool="7").reply
    news = form.type(difficulty="4").reply["roll"]
    assert (news["is_new"], news["outcome"]["success"]) == (False, False)
    assert form.ask("clear").reply["roll"]["outcome"] == {}


def test_typed_dice_that_come_back_with_the_address_are_not_listed_again():
    form = Form("hex.roll").enter(successes="4")
    form.inputs = {}
    form.ask(elsewhere=True)
    form.inputs = {"successes": "4"}
    assert "made by 1" in form.ask(elsewhere=True).verdict
    assert len(form.roll().earlier) == 1


@pytest.mark.parametrize("calculator", ["hex.attack", "hexidecimate.attack", "hero.contest", "hexagram.opposed"])
def test_in_any_sequence_only_a_finished_roll_or_clearing_erases_a_typed_die(calculator):
    source, form = Random(calculator), Form(calculator)
    real_dice = [name for name, field in LIBRARY.calculator(calculator).fields.items() if field.real_dice]
    for _ in range(150):
        before, button = dict(form.inputs), form.reply.get("button")
        match source.randrange(4):
            case 0:
                form.roll()
                assert button != "Roll the rest" or form.inputs == before
                assert button != "Roll again" or not any(form.inputs.values())
            case 1:
                shown = form.reply["parts"]["ruling"]
                assert form.ask("settle").reply["parts"]["ruling"] == shown
            case _:
                earlier = len(form.earlier)
                form.type(**{source.choice(real_dice): source.choice(["", "3", "5"])})
                assert not form.reply["cleared"]
                assert len(form.earlier) <= earlier + 1
