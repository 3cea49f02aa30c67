import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest

from calculators.dice import NotationError, Roller, parse, parse_all
from calculators.dice.notation import modifiers, parser, source, terms

ROOT = Path(__file__).parents[3]


def chances(text, **options):
    odds = parse(text, **options).odds()
    return {total: Fraction(ways, odds.total) for total, ways in odds.items()}


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("/r 3d6+2", "3d6+2"),
        ("/ROLL 3D6 + 2", "3d6+2"),
        ("/gmroll 3 d 6 + 2 Roll for damage!", "3d6+2"),
        ("/r 3d6 damage", "3d6"),
        ("/r 3d6+2 damage", "3d6+2"),
        ("/r d20 dex", "d20"),
        ("/r 2d20 k l", "2d20kl"),
        ("/r 4d6 kh 3", "4d6kh3"),
        ("/r 2d20 kh", "2d20kh1"),
        ("/r 6d6 even", "6d6even"),
        ("[[3d6+2]]", "3d6+2"),
        ("[[/r 3d6 # damage]]", "3d6"),
        ("[[ [[2+1]]d6[fire]]]", "3d6"),
        ("3d6[fire, 1,000 degrees] + 2 [STR]", "3d6+2"),
        ("3d6+2 # 2nd attack", "3d6+2"),
        ("\ufeff3d6\u00a0−\u200b2\r\n", "3d6-2"),
        ("3d6 +\n2", "3d6+2"),
        ("`3d6–2`", "3d6-2"),
        ("３ｄ６＋２", "3d6+2"),
        ("3d6 × 10", "3d6*10"),
        ("3d6 + -2", "3d6-2"),
        ("10d6≥5", "10d6>5"),
        ("d%", "1d100"),
        ("d00", "1d100"),
        ("4DF", "4d3-8"),
        ("4d6d1", "4d6kh3"),
        ("4d6k3sd", "4d6dl"),
        ("2d6kh5", "2d6"),
        ("0d6+1", "1"),
        ("2d(3+3)", "2d6"),
        ("8d6/2", "floor(8d6/2)"),
        ("d6/2+d6/2", "floor(2d6/2)"),
        ("3d6ms>10", "3d6-10"),
        ("3d6ms<=10", "10-3d6"),
        ("{3d20+5}>21f<10", "3d20>16f<5"),
        ("{3d6}cs>10", "{3d6, 0}>11"),
        ("10d10>8!", "10d10!10>8"),
    ],
)
def test_what_people_paste_equals_the_clean_form(pasted, clean):
    assert chances(pasted) == chances(clean)


@pytest.mark.parametrize(
    ("text", "dialect", "same", "said"),
    [
        ("d6r1", "auto", "d5+1", "Roll20"),
        ("d6r1", "foundry", "d6ro1", "Foundry"),
        ("d6r<2", "auto", "d4+2", "2 or less"),
        ("d6r<2", "foundry", "d6ro1", "1 or less"),
        ("d6r<=2", "auto", "d6ro<2", "Foundry"),
        ("d6r1+0d6min1", "auto", "d6ro1", "Foundry"),
        ("d6r1r2", "auto", "d4+2", "Roll20"),
        ("d6rr<3", "roll20", "d4+2", "2 or less"),
        ("d6x>5", "auto", "d6!", "6 or more"),
        ("5d6cs>4", "auto", "5d6>5", "Foundry"),
        ("5d6cs>4", "roll20", "5d6", "marks criticals"),
        ("5d6cs", "auto", "5d6=6", "Foundry"),
        ("5d6cf", "auto", "5d6=1", "Foundry"),
        ("d20cs>19cf<2+5", "auto", "d20+5", "marks criticals"),
        ("2d20kh1cs>19", "auto", "2d20kh1", "marks criticals"),
        ("d20cs>10", "foundry", "d20>11", "11 or more"),
        ("5d10>8cs10", "auto", "5d10>=8", "marks criticals"),
        ("5d6>4", "foundry", "5d6>=4", "4 or more"),
    ],
)
def test_where_the_programs_differ_the_reading_is_stated(text, dialect, same, said):
    assert chances(text, dialect=dialect) == chances(same)
    assert said in " ".join(parse(text, dialect).remarks)


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("▸", "should come here"),
        ("3d▸", "sides"),
        ("3d6+▸", "should come here"),
        ("/r  4d6k▸q3", "no dice notation"),
        ("d20+5 ▸adv", "label"),
        ("1 ▸0d6", "between two parts"),
        ("2d6 ▸1d8", "between two parts"),
        ("2d6 ▸d8", "put +"),
        ("3d6 ▸x 10", "multiply"),
        ("1▸,000d6", "commas"),
        ("d1▸,000", "commas"),
        ("(3d6▸", "closing"),
        ("3d6▸)", "never opened"),
        ("3d6 ▸[fire", "never closed"),
        ("d20+▸@{str}", "attribute"),
        ("d20+5>15▸>3", "one comparison"),
        ("d▸0", "from 1 to"),
        ("▸1.5d6", "whole number"),
        ("▸(d4)d6", "fixed"),
        ("d6/▸0", "other than 0"),
        ("d6/▸d4", "fixed number"),
        ("d6▸**2", "only +"),
        ("d1▸!", "never end"),
        ("d6▸r<6", "never end"),
        ("d6!▸x", "one way"),
        ("4d6▸rr1=1", "cap"),
        ("4d6kh3▸x", "order"),
        ("4d6▸f1", "need successes"),
        ("4d6>3▸f4", "both"),
        ("4d6>▸", "number"),
        ("4d6!p▸kh3", "cannot follow"),
        ("{d6,d8}▸!", "on its dice"),
        ("d6, ▸d8", "one roll"),
        ("▸2000d10000", "too long"),
        ("▸1000d100kh500", "too long"),
        ("▸d1000*d1000*d1000", "too long"),
    ],
)
def test_a_refusal_points_at_its_place_and_names_the_cause(marked, cause):
    with pytest.raises(NotationError) as refusal:
        parse(marked.replace("▸", ""))
    assert refusal.value.position == marked.index("▸")
    assert cause in refusal.value.problem


@pytest.mark.parametrize("text", ["2d6, d12 [axe]", "2d6;d12 [axe]", "2d6 vs. d12 [axe]", "/r 2d6\n/r d12 [axe]\n"])
def test_several_expressions_keep_their_names(text):
    assert [each.text for each in parse_all(text)] == ["2d6", "d12 [axe]"]


def test_the_cut_off_is_stated_and_rolls_obey_it():
    assert "after 11 explosions" in parse("d6!").remarks[0]
    short = parse("d2!", explosions=1)
    assert "25% of dice" in short.remarks[0]
    assert {short.roll(Roller(seed)).total for seed in range(60)} == {1, 3, 4}


@pytest.mark.parametrize(
    ("text", "said"), [("1d10x10", "To multiply"), ("1d6*1,5", "“5” has no dice"), ("6#4d6k3", "“6” has no dice")]
)
def test_what_may_have_meant_something_else_is_pointed_out(text, said):
    assert any(said in remark for each in parse_all(text) for remark in each.remarks)


def test_a_changed_modifier_keeps_the_dice():
    plain, changed = (parse(text).roll(Roller(5)).handfuls[0] for text in ("4d20", "4d20kh3+2"))
    assert [die.value for die in plain.dice] == [die.value for die in changed.dice]
    assert [die.value for die in changed.dice if die.fate == "dropped"] == [min(die.value for die in plain.dice)]


NOTATION = """
d d6 2d6 4d4 3dF d% 0d3 d1 0 1 2 3 6 10 999 1.5 + + - * / ( ) ( ) { } {d4,d6} {2d4} , [[ ]] [ ] [a] #
k kh kl dl dh r ro rr ! !! !p x xo cs cf df sf ms f min max even odd s > < = >= <= floor( abs( vs /r
"""
PIECES = [*NOTATION.split(), " ", "\n", "−", "İ", "²", "٣", "\0", "\ud800", "words here", "<b>"]


def check_answer_or_refusal(text, dialect="auto", explosions=None):
    try:
        expressions = parse_all(text, dialect, explosions)
    except NotationError as error:
        assert 0 <= error.position <= len(text)  # noqa: PT017 (either ending is right)
        return False
    for each in expressions:
        odds = each.odds()
        assert odds.exactly(each.roll(Roller(text.encode(errors="replace").hex())).total), text
        assert odds.counts[0], text
        assert odds.counts[-1], text
        assert each.text
        assert all(each.steps())
    return True


def test_any_text_gives_odds_that_allow_its_roll_or_a_refusal():
    random = Random(1)
    accepted = 0
    for _ in range(4000):
        text = random.choice(["", "3d6", "2d4", "{2d4+1}"]) + "".join(random.choices(PIECES, k=random.randint(1, 5)))
        accepted += check_answer_or_refusal(text, random.choice(["auto", "roll20", "foundry"]), random.choice([0, 2]))
    assert accepted > 200


@pytest.mark.parametrize(
    "text",
    ["(" * 500, "-" * 499 + "1", "d2*" * 160 + "1", "{" * 250 + "}" * 250, "9" * 500, "d6" + "r" * 498, "x" * 501],
    ids=lambda text: text[:6],
)
def test_the_longest_texts_end_well(text):
    assert check_answer_or_refusal(text) == (text[0] == "-")


@pytest.mark.parametrize("text", ["d6kh0", "{0d6}kh1", "{d6, d8}kl0", "4d6!7kh3", "d1xo", "2d1xokh1", "d6r9", "d6*0"])
def test_modifiers_that_leave_nothing_to_do(text):
    assert check_answer_or_refusal(text)


def test_the_reference_states_the_real_limits():
    page = (ROOT / "docs/dice/notation.md").read_text(encoding="utf-8")
    limits = {
        "Characters": source.MOST_CHARACTERS,
        "Dice in one handful": parser.MOST_DICE,
        "Sides": parser.MOST_SIDES,
        "Sides of a die that is rerolled or explodes": modifiers.MOST_SIDES_TO_ROLL_AGAIN,
        "Modifiers on one handful": modifiers.MOST_MODIFIERS,
        "Explosions of one die": modifiers.MOST_EXPLOSIONS,
        "Any number": terms.LARGEST_NUMBER,
        "Brackets within brackets": parser.DEEPEST,
    }
    for name, limit in limits.items():
        assert f"| {name} | {limit:,} |" in page
    for text in ("2000d6", "1000d100", "100d6!", "100d20kh50"):
        assert f"`{parse(text).text}`" in page


def test_other_calculators_do_not_load_the_notation():
    program = "import sys, calculators as c; c.calculate('hex.roll'); print('calculators.dice.notation' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "False"
