import json
import re
import tomllib
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.core.house_rules import overlay
from calculators.core.loading import built_in_library
from calculators.view.questions import answer_question
from tests.support.questions import LIBRARY

WORDINGS = json.dumps(
    {name: tomllib.loads(Path(game.folder, "words.toml").read_text("utf-8")) for name, game in LIBRARY.games.items()}
)
IDA = {
    "version": 1,
    "name": "Ida <b>",
    "attributes": {"body": 3, "dexterity": 3, "strength": 2, "charisma": 2, "intelligence": 3, "willpower": 2},
    "skills": [{"name": "Stealth", "levels": 4}],
}
CHOSEN = {"hex.choice_of_character/": '{"version": 1, "id": "ida"}', "hex.character/ida": json.dumps(IDA)}


def answers(question, library=LIBRARY, **more):
    return answer_question(library, {"question": question, "wordings": WORDINGS, "root": "/", **more})["answers"]


def text(markup):
    return unescape(re.sub("<[^>]*>", "", markup))


def figure(markup):
    return re.search(r"<data [^>]*>([^<]*)", markup)[1]


@pytest.mark.parametrize(
    ("question", "page", "expected"),
    [
        ("7 dice vs 3", "hex/calculators/roll", "77.3%"),
        ("pool 7 difficulty 3", "hex/calculators/roll", "77.3%"),
        ("What are the odds of 7 dice at DC 3?", "hex/calculators/roll", "77.3%"),
        ("7 vs 3", "hex/calculators/roll", "77.3%"),
        ("5 dice +2 vs 3", "hex/calculators/roll", "77.3%"),
        ("6 dice vs 5 dice", "hex/calculators/opposed", "50%"),
        ("attack 6 defense 5", "hex/calculators/attack", "78.8%"),
        ("attack 6 defense 3 half cover", "hex/calculators/attack", "78.8%"),
        ("12-", "hero/calculators/roll", "74.1%"),
        ("14− −2", "hero/calculators/roll", "74.1%"),
        ("hero 12 or less", "hero/calculators/roll", "74.1%"),
        ("4d6kh3", "dice/calculators/odds", "12.24"),
        ("roll 3d6", "dice/calculators/odds", "10.5"),
        ("d20", "dice/calculators/odds", "10.5"),
        ("2d6>=8", "dice/calculators/odds", "41.7%"),
        ("move 7", "hex/calculators/move", "35 ft"),
        ("size 2", "hex/calculators/size", "−2"),
        ("hexagram check 14", "hexagram/calculators/check", "70%"),
        ("hexagram check 14 -5", "hexagram/calculators/check", "45%"),
    ],
)
def test_a_sum_is_answered(question, page, expected):
    [answer] = answers(question)
    assert figure(answer) == expected
    assert f'href="/{page}.html"' in answer


@pytest.mark.parametrize(
    "question", ["7", "nat 20", "page 12", "untrained -2", "hex 7 3", "10-2", "stealth", "3d6q", ""]
)
def test_a_search_that_is_not_wholly_understood_is_not_answered(question):
    assert answers(question) == []


def test_the_answer_says_what_it_read_and_what_it_assumed():
    assert "Read as <b>Dice pool 7</b>, Difficulty 3</p>" in answers("7 dice")[0]
    assert 'class="bars' in answers("4d6kh3")[0]
    assert "Dice pool must be a whole number" in answers("999 dice")[0]


def test_the_game_being_read_settles_a_question_that_two_can_take():
    assert len(answers("check 14")) == 2
    assert [figure(each) for each in answers("check 14", game="hexagram")] == ["70%"]


def test_an_answer_follows_house_rules():
    library = built_in_library()
    game = library.games["hex"]
    game.data, _ = overlay(game.data, {"feet_per_move": 6})
    assert figure(answers("move 7", library)[0]) == "42 ft"


def test_only_the_tapped_answer_is_rolled():
    assert ['class="ruling"' in each for each in answers("check 14", roll=1)] == [False, True]


@pytest.mark.parametrize(("question", "chance"), [("stealth vs 3", "77.3%"), ("roll stea against 4", "50%")])
def test_the_chosen_characters_roll_is_found(question, chance):
    [answer] = answers(question, documents=CHOSEN)
    assert (figure(answer), text(answer).partition(" HEX")[0]) == (chance, "Ida <b>: Stealth")
    assert 'href="/hex/table.html"' in answer


def test_a_damaged_character_is_passed_over():
    assert answers("stealth", documents=CHOSEN | {"hex.character/ida": "{"}) == []


PIECES = [
    "7",
    "-2",
    "+3",
    "12-",
    "0",
    "9" * 50,
    "1.5",
    "٣",
    "²",
    "dice",
    "vs",
    "hero",
    "attack",
    "d6",
    "size",
    "#",
    "<b>",
]


@given(st.lists(st.sampled_from([*PIECES, "stealth", "\ud800", "%"]), max_size=5), st.sampled_from([" ", ""]))
def test_any_search_gets_answers_or_none(words, gap):
    assert len(answers(gap.join(words), documents=CHOSEN, roll=0)) <= 2
