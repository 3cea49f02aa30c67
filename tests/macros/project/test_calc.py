import io
import json
import os

import pytest

from site_build import main
from tests.support.sites import tableside, write_files


@pytest.fixture
def calc(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        status = main(["calc", *line.split(), *more])
        printed = capsys.readouterr()
        assert (status == 0) == (not printed.err)
        return printed.out or printed.err

    return run


def test_it_lists_the_calculators(calc):
    assert {"hex.roll", "hero.contest", "dice.odds"} <= set(calc("").split())
    assert {"hero.contest", "hex.roll"} & set(calc("hero").split()) == {"hero.contest"}


def test_an_answer_for_a_person(calc):
    answer = calc("hex.roll --pool 6 --difficulty 3")
    assert answer.startswith("65.6%  to roll 3 successes")
    assert "Working" in answer


def test_an_answer_for_a_program(calc):
    reply = json.loads(calc("hex.roll --pool 6 --difficulty 3 --json"))
    assert reply["calculator"] == "hex.roll"
    assert reply["inputs"]["pool"] == 6
    assert reply["values"] == {"success": "21/32", "critical_failure": "1/64", "can_take_average": True}


@pytest.mark.parametrize(
    ("line", "name", "value"),
    [
        ("hex.skill --modifier -2", "modifier", -2),
        ("hex.skill --modifier=−2", "modifier", -2),
        ("hex.skill --synergy 4 5", "synergy", [4, 5]),
        ("hex.skill --synergy 4,5 --synergy 6", "synergy", [4, 5, 6]),
        ("hex.skill --specialized", "specialized", True),
        ("hex.move --no-running-start", "running_start", False),
        ("hex.move --running-start false", "running_start", False),
        ("hero.roll --target 12-", "target", 12),
    ],
)
def test_flags_as_people_type_them(calc, line, name, value):
    assert json.loads(calc(line, "--json"))["inputs"][name] == value


def test_a_roll_says_how_to_repeat_it(calc):
    answer, _, seed = calc("hex.attack --roll").rpartition("\n\nRepeat this roll with --seed ")
    assert calc(f"hex.attack --seed {seed}") == answer + "\n"
    assert calc("hex.attack --roll") != calc("hex.attack --roll")


def test_a_value_may_start_with_a_minus(calc):
    assert json.loads(calc("dice.odds --expression -d4 --json"))["values"]["mean"] == "-5/2"


def test_text_can_come_from_standard_input(calc, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbf3d6\r\n")))
    assert json.loads(calc("dice.odds --expression - --json"))["values"]["mean"] == "21/2"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hex.roll --chance-dice 3", "--chance-dice must be a whole number from 0 to 10 in steps of 2"),
        ("hex.roll --dificulty 3", "Did you mean “--difficulty”?"),
        ("roll", "Did you mean “hex.roll”?"),
    ],
)
def test_a_refusal_names_the_flag(calc, line, message):
    assert message in calc(line)


def test_it_follows_the_house_rules_of_the_current_folder(calc, tmp_path):
    write_files(tmp_path, {"house_rules.toml": "[hex]\nfeet_per_move = 6"})
    assert calc("hex.move --move 5").startswith("30 ft")


def test_one_question_loads_no_other_calculator(tmp_path):
    imported = tableside("calc", "hex.roll", cwd=tmp_path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "hex.mechanics.pools" in imported
    assert "hex.fight" not in imported


def test_a_calculator_is_found_under_a_name_that_its_function_lacks(calc, tmp_path):
    code = """
from calculators import Result, calculator

@calculator("Double", name="twice")
def double(rules, amount: int = 2):
    return Result({"total": 2 * amount})
"""
    write_files(tmp_path, {"tableside.toml": "", "games/own/rules.toml": "", "games/own/sums.py": code})
    assert json.loads(calc("own.twice --amount 4 --json"))["values"] == {"total": 8}
    assert "Did you mean “own.twice”?" in calc("own.twise")
