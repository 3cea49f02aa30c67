from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators import (
    Bar,
    Chart,
    Face,
    Faces,
    Headline,
    Note,
    Result,
    Ruling,
    Stat,
    Stats,
    Step,
    Table,
    Throw,
    Working,
    chart,
    number,
    percent,
)
from calculators.core.wording import exact
from calculators.dice import Distribution
from calculators.view.answer import answer_html, chance_style, dice_html
from calculators.view.html import tag
from calculators.view.text import answer_text

NASTY = '"><script>\x1b[2J'


@pytest.mark.parametrize(
    ("chance", "shown"),
    [
        (0, "0%"),
        (1, "100%"),
        (Fraction(21, 32), "65.6%"),
        (Fraction(1, 2**5000), "<0.1%"),
        (1 - Fraction(1, 2**5000), ">99.9%"),
    ],
)
def test_a_percentage_never_rounds_to_certainty(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize(
    ("value", "shown"),
    [(-2, "−2"), (Fraction(5, 2), "2.5"), (Fraction(1, 1000), "<0.01"), (1200, "1,200"), (10**50, "1.0 × 10^50")],
)
def test_numbers(value, shown):
    assert number(value) == shown


def test_an_exact_value_passes_pythons_digit_cap():
    assert exact(Fraction(-(10**9000) - 1, 10**4400)) == f"-1{'0' * 8999}1/1{'0' * 4400}"


def test_text_stays_text_in_every_block():
    faces = [Face(NASTY, "", NASTY)]
    blocks = [
        Headline("a", NASTY),
        Stats([Stat("b", NASTY, NASTY)]),
        Note(NASTY),
        Chart(NASTY, [Bar(NASTY, 1)]),
        Table(NASTY, [NASTY], [[NASTY]]),
        Faces(NASTY, faces),
        Working([Step(NASTY, NASTY)]),
    ]
    result = Result(
        {"a": NASTY, "b": 1, NASTY: {NASTY: [NASTY]}}, blocks, Ruling(NASTY, "", [Throw(NASTY, faces, NASTY)])
    )
    assert "<script" not in "".join(answer_html(result, NASTY))
    assert "\x1b" not in answer_text(result)


def test_joining_markup_to_a_string_makes_it_text():
    assert tag("p", tag("b") + "<i>") == "<p>&lt;b&gt;&lt;/b&gt;&lt;i&gt;</p>"


@given(
    st.integers(-50, 50), st.lists(st.integers(0, 10**6), min_size=1, max_size=200).filter(any), st.integers(-50, 250)
)
def test_a_chart_is_short_and_keeps_every_chance(low, counts, needed):
    odds = Distribution(low, counts)
    bars = chart("", odds, lambda outcome: "good" if outcome >= needed else "bad").bars
    assert len(bars) <= 32
    assert sum(bar.chance for bar in bars) == 1
    assert abs(sum(bar.chance for bar in bars if bar.tone == "good") - odds.at_least(needed)) <= Fraction(1, 1000)


@pytest.mark.parametrize(
    ("cell", "style"),
    [
        ("77.3%", "--chance:0.77"),
        ("100%", "--chance:1.00"),
        ("<0.1%", "--chance:0.00"),
        (">99.9%", "--chance:1.00"),
        ("150%", None),
        ("+5%", None),
        ("nan%", None),
        ("50", None),
        ("up to 50%", None),
        (7, None),
    ],
)
def test_only_a_cell_that_is_a_chance_is_shaded(cell, style):
    assert chance_style(cell) == style


def test_a_d6_has_pips_unless_its_face_is_marked():
    faces = [Face(5, sides=6), Face("6!", sides=6), Face(5, sides=20), Face(5)]
    dice = dice_html(faces).split('<span class="die"')[1:]
    assert [die.partition("<")[0] for die in dice] == [
        ' data-sides="6" data-pips="5">5',
        ' data-sides="6">6!',
        ' data-sides="20">5',
        ">5",
    ]
