from fractions import Fraction
from itertools import product
from random import Random

import pytest
from icepool import Reroll, d20

from calculators import calculate
from calculators.view.answer import answer_html
from tests.support.variants import variant


def test_a_checks_odds_and_rulings_match_every_face():
    for score, adjustment in product(range(23), (-5, 0, 5)):
        inputs = {"score": score, "adjustment": adjustment}
        passed = [calculate("hexagram.check", **inputs, face=face).ruling.outcome["success"] for face in range(1, 21)]
        assert passed == [face <= score + adjustment for face in range(1, 21)]
        assert calculate("hexagram.check", **inputs).values["success"] == Fraction(sum(passed), 20)


@pytest.mark.parametrize("best_of", [1, 3, 5, 25])
@pytest.mark.parametrize(("score", "opposing"), [(14, 11), (10, 10), (3, 18), (22, 3), (3, 22), (100, 0), (0, 100)])
def test_an_opposed_check_matches_icepool(score, opposing, best_of):
    one_round = ((score - d20) - (opposing - d20)).map(lambda lead: int(lead > 0) if lead else Reroll)
    values = calculate("hexagram.opposed", score=score, opposing_score=opposing, best_of=best_of).values
    assert values["win"] == (best_of @ one_round).probability(">", best_of // 2)


@pytest.mark.parametrize("seed", range(12))
def test_a_timed_task_matches_icepool(seed):
    source = Random(seed)
    scores, needed = [source.randint(1, 22) for _ in range(source.randint(1, 5))], source.randint(1, 9)
    gain = sum((d20 <= score).if_else(1, 0) for score in scores)
    mean = calculate("hexagram.timed", scores=scores, needed=needed).values["mean_rounds"]
    assert mean == gain.mean_time_to_sum(needed)


def test_a_task_that_nobody_can_pass_never_finishes():
    result = calculate("hexagram.timed", scores=[4, 5], adjustment=-5, seed=1)
    assert result.values["mean_rounds"] is None
    assert "never" in result.ruling.text


@pytest.mark.parametrize(
    ("name", "inputs", "text"),
    [
        ("check", {"score": 12, "face": 12}, "Success: made by 0."),
        ("check", {"score": 12, "adjustment": -5, "face": 9}, "Failure: missed by 2."),
        ("check", {"score": 20, "face": 20}, "Success: made by 0."),
        ("opposed", {"best_of": 1, "faces": [16], "opposing_faces": [15]}, "You win."),
        ("opposed", {"faces": "13 20 1 20", "opposing_faces": "10 1 20 1"}, "They win, 2 rounds to 1."),
        ("opposed", {"faces": [13, 1], "opposing_faces": [10, 20]}, "You have 1 round and they have 0. Enter"),
        ("opposed", {"faces": [13]}, "Enter the next d20"),
        ("timed", {"faces": "12, 10, 1, 9"}, "Finished in 2 rounds."),
        ("timed", {"faces": "12, 9, 3"}, "Finished in 2 rounds."),
        ("timed", {"faces": "12, 10"}, "1 of 3 after 1 round: 2 to go."),
        ("timed", {"faces": "13, 10, 2"}, "1 of 3 partway through round 2: 2 to go."),
    ],
)
def test_real_dice_end_in_a_ruling(name, inputs, text):
    assert calculate(f"hexagram.{name}", **inputs).ruling.text.startswith(text)


def test_scores_can_be_compared_outright():
    results = [calculate("hexagram.opposed", score=each, opposing_score=11).values["outright"] for each in (10, 11, 12)]
    assert results == ["lose", "tie", "win"]


@pytest.mark.parametrize("row", [{}, {"name": "Perception"}, {"modifies": "surprise"}])
def test_a_seventh_ability_reaches_the_form_and_the_answer(row):
    library = variant("hexagram", abilities={"perception": row})
    assert library.calculator("hexagram.abilities").fields["perception"].label == "Perception"
    result = library.calculate("hexagram.abilities", perception=15)
    assert result.values["perception"] == 1
    answer = answer_html(result, "game")
    assert "Perception +1" in answer.headline
    assert f">75%</td><td>{row.get('modifies', '').capitalize()}</td>" in answer.details


def test_house_rules_move_the_modifiers_and_the_length_of_a_match():
    library = variant("hexagram", bonus_above=14, bonus=2, best_of=1)
    assert [library.calculate("hexagram.check", score=each).values["modifier"] for each in (14, 15)] == [0, 2]
    assert library.calculate("hexagram.opposed").values["win"] == Fraction(247, 383)
