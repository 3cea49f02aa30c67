"""What holds for every calculator of every game."""

import re
from contextlib import suppress
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from calculators import InputError, Number, Stats, calculate
from calculators.view.answer import answer_html
from calculators.view.text import answer_text
from calculators.view.values import plain
from tests.support.questions import CASES, LIBRARY, extreme_inputs, random_inputs

NAMES = LIBRARY.names()
ROLLING = [name for name in NAMES if LIBRARY.calculator(name).rolls]
ROLLS = 1200
NONSENSE = re.compile(
    r"(?<![\d.,])(−\d+|0) +di(c?e)\b"
    r"|−\d+ or (more|less)"
    r"|(needs|needing|roll) −\d"
    r"|−\d+-"
    r"|(?<![\d.,])1 +(dice|successes|rounds|rolls|points|minutes)\b",
    re.IGNORECASE,
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["calculator"])
def test_worked_case(case):
    values = plain(calculate(case["calculator"], **case["inputs"]).values)
    assert {name: values[name] for name in case["values"]} == case["values"]


@pytest.mark.parametrize("name", NAMES)
def test_any_question_gets_an_answer_or_names_a_field(name):
    calculator, source = LIBRARY.calculator(name), Random(name)
    questions = [random_inputs(calculator, source) for _ in range(8)] + [
        extreme_inputs(calculator, source) for _ in range(4)
    ]
    refused = []
    for inputs in [{}, *questions]:
        try:
            result = calculator.answer(inputs, seed=1)
        except InputError as error:
            refused.append(error.field)
            continue
        page = "".join(answer_html(result, "game"))
        assert all(page.count(f'data-name="{value}"') == 1 for value in result.values)
        assert answer_text(result)
    assert set(refused) <= set(calculator.fields)
    assert len(refused) < len(questions)


@pytest.mark.parametrize("name", NAMES)
def test_a_number_past_its_limit_or_not_a_number_is_refused_by_name(name):
    calculator = LIBRARY.calculator(name)
    for field in calculator.fields.values():
        numeric = (field.low - 1, field.high + 1, "<b>", "1e3", 2.5) if isinstance(field, Number) else ()
        for bad in (*numeric, "9" * 1_000_000, object()):
            with pytest.raises(InputError) as refusal:
                calculator.answer({field.name: bad})
            assert refusal.value.field == field.name


@pytest.mark.parametrize("name", ROLLING)
def test_rolling_follows_the_stated_odds(name):
    calculator = LIBRARY.calculator(name)
    compared = 0
    for inputs in ({}, random_inputs(calculator, Random(name), spread=2)):
        with suppress(InputError):
            stated = calculator.answer(inputs).values
            outcomes = [calculator.answer(inputs, seed).ruling.outcome for seed in range(ROLLS)]
            for value in stated.keys() & outcomes[0].keys():
                seen = [outcome[value] for outcome in outcomes]
                if isinstance(stated[value], int | Fraction) and None not in seen:
                    mean = sum(seen) / ROLLS
                    spread = sqrt(sum((each - mean) ** 2 for each in seen)) / ROLLS
                    assert abs(mean - stated[value]) <= 4 * spread + 5 / ROLLS, (inputs, value)
                    compared += 1
    assert compared


@pytest.mark.parametrize("name", ROLLING)
def test_a_seed_repeats_a_roll_and_no_seed_rolls_nothing(name):
    assert calculate(name, seed=7).ruling == calculate(name, seed=7).ruling
    assert calculate(name).ruling is None


# Dice in notation can really come to less than nothing.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "dice.odds"])
def test_no_sentence_counts_dice_or_asks_for_a_face_that_cannot_be(name):
    calculator, source = LIBRARY.calculator(name), Random(name)
    numbers = [field for field in calculator.fields.values() if type(field) is Number and not field.real_dice]
    questions = [{field.name: value} for field in numbers for value in (-20, -7, 0, 1, 2, 25) if not field.rare]
    for inputs in [*questions, *(random_inputs(calculator, source, spread=20) for _ in range(6))]:
        with suppress(InputError):
            assert not NONSENSE.search(answer_text(calculator.answer(inputs, seed=1))), inputs


@pytest.mark.parametrize("name", NAMES)
def test_only_a_mean_is_shown_as_a_bare_fraction(name):
    calculator, source = LIBRARY.calculator(name), Random(name)
    for inputs in [{}, *(random_inputs(calculator, source, spread=2) for _ in range(4))]:
        with suppress(InputError):
            result = calculator.answer(inputs)
            stats = [stat for block in result.blocks()[1] if isinstance(block, Stats) for stat in block.stats]
            bare = [stat.name for stat in stats if not (stat.unit or stat.text or "mean" in stat.name)]
            assert not [each for each in bare if isinstance(result.values[each], Fraction)], inputs
