from calculators import Note, Result, Rulebook, Ruling, calculator
from calculators.core.calculator import Calculator
from calculators.view.controls import stepper
from calculators.view.forms import calculator_form
from calculators.view.setup import Extra, Setup
from calculators.view.text import answer_text
from tests.support.questions import LIBRARY


@calculator("Omen")
def omen(rules, roller):
    return Result({}, [], roller and Ruling(f"{roller.roll('birds', 1, 6)[0]} birds."))


def test_a_calculator_that_only_rolls_needs_no_headline():
    only_rolls = Calculator("game", omen, Rulebook({}))
    drawn = calculator_form(only_rolls, "omen", "game")
    assert '<p data-part="headline" role="status"></p>' in drawn
    assert 'data-action="roll"' in drawn
    assert answer_text(only_rolls.answer({})) == ""
    assert answer_text(only_rolls.answer({}, seed=1)).endswith(" birds.")
    assert answer_text(Result({}, [Note("Rain.")])) == "Rain."


def test_fixed_inputs_reach_the_first_answer_and_get_no_control():
    setup = Setup({"target": 13}, [Extra("complementary", "<Acting>", 12, "Help")])
    drawn = calculator_form(LIBRARY.calculator("hero.roll"), "roll", "hero", {"modifier": 1}, setup)
    assert "to make 14-" in drawn
    assert 'name="target"' not in drawn
    assert "<Acting>" not in drawn
    assert drawn.count(' name="complementary"') == 1
    assert drawn.index("<summary>Help") < drawn.index(' name="complementary"')


def test_a_stepper_side_with_no_action_is_disabled():
    lower, higher = stepper("Arrows", 0, lower=None, higher="[]").split("<output>")
    assert ("disabled" in lower, "disabled" in higher) == (True, False)
