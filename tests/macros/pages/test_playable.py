"""Dice and tables that play with no markup."""

import json
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from calculators import percent
from calculators.view.inline import answer_roll
from macros.errors import BuildError
from macros.project import Project
from tests.support.manual import files_in
from tests.support.pages import body, problems, render, render_pages
from tests.support.sites import tableside, write_files


def rolls(text, **options):
    return re.findall(r'data-roll="(.*?)"', render(text, **options).html)


def table(heading, results):
    return f"| {heading} | Result |\n|---|---|\n" + "".join(f"| {each} | x |\n" for each in results)


def read(text):
    """A table's dice, and each entry's totals and chance."""
    page = render(text).html
    dice = re.findall(r'class="playable" data-dice="(.*?)"', page)
    totals = [list(map(int, each.split())) for each in re.findall(r'data-totals="(.*?)"', page)]
    return dice, totals, re.findall(r'<(?:td|small) class="chance"[^>]*>([^<]+)', page)


@pytest.mark.parametrize(
    ("text", "notations"),
    [
        ("Take 2d6 + 3 damage, or (d8).", ["2d6+3", "d8"]),
        (
            "**1d4−1**, 4dF, d%, d66, 2D6, D20, 4d6kh3, 4d6k3",
            ["1d4-1", "4dF", "d%", "d66", "2d6", "d20", "4d6kh3", "4d6k3"],
        ),
        ("1d10 × 1,000 gp; 2d6 + 1d4 + 2; d6/d8; 2d6x10", ["1d10*1000", "2d6+1d4+2", "d6", "d8", "2d6*10"]),
        ("1d6 + 1/2 level, 1d6 + 2 x level, 1d6 + 10%, 1d6 + Wisdom, a d20-based game", ["1d6"] * 4 + ["d20"]),
        ("`dice: 1d4` + 1 foes, [[1d20+5]]", ["1d4+1", "1d20+5"]),
        ("| A | B |\n|-|-|\n| x | 1d8 |\n\n<table><tr><td>1d12</td></tr></table>", ["1d8", "1d12"]),
        ("## 2d6\n`2d6` [2d6](page.md) <kbd>2d6</kbd> ![2d6](a.png)\n\n    2d6", []),
        ("bite (d6+d6), 1d4 + 1d4, d6+d8, but 1d8+1d6", ["d6", "d6", "1d4", "1d4", "d6", "d8", "1d8+1d6"]),
        ("1d6*10 gold or `dice: 2d6*10` silver", ["1d6*10", "2d6*10"]),
        ("4d6, dropping the lowest; 2d20 and take the lower; 3d6 (keep the best two)", ["4d6dl1", "2d20kl1", "3d6kh2"]),
        ("1d8 + 1 per level, 1d6 – 1: rain, 1d6 - 1-2 is fog, d8×2 keep highest", ["1d8", "1d6", "1d6", "d8"]),
        ("1d6 × 1 000, 1d6+1d4×10, 0/1d6, and neither 1/2d6 nor d1,000", ["1d6*1000", "1d6", "1d4*10", "1d6"]),
        ("a d6 (`dice: 1d6`), `dice: 1d20+4|noform|text(+4)` to hit", ["d6", "1d20+4"]),
        ("Room D3, 3d, abc1d6, d6x, www.d20.cz, #d66, 0d6, 2k6", []),
        ("---\ntap_to_roll: false\n---\n2d6", []),
    ],
)
def test_dice_in_prose_and_cells_are_buttons(text, notations):
    assert rolls(text, files=["a.png"]) == notations


def test_dice_follow_the_settings(tmp_path):
    def project(settings):
        return Project(write_files(tmp_path, {"tableside.toml": settings}))

    assert rolls("2k6 + 1k4, d8", project=project('language = "cs"')) == ["2d6+1d4", "d8"]
    assert "<button" not in render("2d6\n\n" + table("d4", range(1, 5)), project=project("tap_to_roll = false")).html


def test_a_tables_chances_are_those_of_counting():
    bands = {
        "2 or less": range(3),
        "3–5": range(3, 6),
        "6, 8": (6, 8),
        "**7**": (7,),
        "9 to 10": (9, 10),
        "11+": (11, 12),
    }
    ways = Counter(map(sum, product(range(1, 7), repeat=2)))
    dice, totals, chances = read(table("2d6", bands))
    assert (dice, totals) == (["2d6"], [[total for total in band if ways[total]] for band in bands.values()])
    assert chances == [percent(Fraction(sum(ways[total] for total in band), 36)) for band in bands.values()]


@pytest.mark.parametrize(
    ("text", "dice", "chances"),
    [
        (table("d100", ["01-50", "51‒99", "00"]), "d100", ["50%", "49%", "1%"]),
        (table("d%", ["00-09", "10-99"]), "d%", ["10%", "90%"]),
        (table("d10", ["1-8", "9-0"]), "d10", ["80%", "20%"]),
        (table("d66", ["11-26", "31-66"]), "d66", ["33.3%", "66.7%"]),
        (table("4dF", ["-4 to -1", "0", "+1 or more"]), "4dF", ["38.3%", "23.5%", "38.3%"]),
        (table("Roll (1d4)", ["<3", "≥3", "5"]), "1d4", ["50%", "50%", "0%"]),
        (table("`dice: 1d4`", ["1", "2-4"]), "1d4", ["25%", "75%"]),
        (table("Roll", ["2-6", "7-9", "10-12"]), "2d6", ["41.7%", "41.7%", "16.7%"]),
        ("## Roll 1d4+1:\n\n" + table("", ["2", "3-5"]), "1d4+1", ["25%", "75%"]),
        ("| | |\n|-|-|\n| **d4** | **Name** |\n| 1 | a |\n| 2-4 | b |", "d4", ["25%", "75%"]),
        ("| | | | |\n|-|-|-|-|\n| 1 | a | 3-5 | c |\n| 2 | b | 6 | d |", "d6", ["16.7%", "50%", "16.7%", "16.7%"]),
        (table("d10", ["0", "1-8", "9"]), "d10", ["10%", "80%", "10%"]),
        (table("dice: d4", ["1 (ouch)", "2-4"]), "d4", ["25%", "75%"]),
        (table("2d6", ["11-26", "31-66"]), "d66", ["33.3%", "66.7%"]),
        (table("d44", ["11-14", "21-44"]), "d4*10+d4", ["25%", "75%"]),
        (table("2d10", ["01-10", "11-00"]), "d100", ["10%", "90%"]),
        ("| | |\n|-|-|\n| Roll | Item |\n| 1 | a |\n| 2-4 | b |", "d4", ["25%", "75%"]),
        (table("", ["1-10", "11-100"]), "d100", ["10%", "90%"]),
        ("## Gear (d20)\n### Hats\n" + table("", ["1-5", "6-20"]), "d20", ["25%", "75%"]),
        ("Roll on the table below.\n\n" + table("", ["1", "2-4"]), "d4", ["25%", "75%"]),
        ("Roll 2d6 and keep the highest.\n\n" + table("Roll", ["1-3", "4-6"]), "2d6kh1", ["25%", "75%"]),
        ("| | Luck on 1d4 | |\n|-|-|\n| 1 | a |\n| 2-4 | b |", "1d4", ["25%", "75%"]),
        ("Roll 2d6.\n\n| 2-6 | 7 | 8-12 |\n|-|-|-|\n| a | b | c |", "2d6", ["41.7%", "16.7%", "41.7%"]),
        ("| d4 | 1 | 2 | 3-4 |\n|-|-|-|-|\n| Mood | a | b | c |", "d4", ["25%", "25%", "50%"]),
        (
            "<table>\n<tr><th>d4<br></th><th>A</th></tr>\n\n<tr><td>1</td><td><p>a|b</p></td></tr>"
            "<tr><td>2-4</td><td>c</td></tr></table>",
            "d4",
            ["25%", "75%"],
        ),
        (table('Mood {data-dice="d4"}', ["1", "2-4"]), "d4", ["25%", "75%"]),
    ],
)
def test_a_table_of_a_dies_results_rolls(text, dice, chances):
    assert (read(text)[0], read(text)[2], problems(render(text))) == ([dice], chances, [])
    assert ">Roll</button>" in body(f"# T\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        "Roll a d20.\n\n" + table("Level", range(1, 21)),
        table("", range(1, 8)),
        "Look up the damage that was taken.\n\n" + table("", range(1, 13)),
        "It does 1d6 fire damage.\n\n" + table("", range(1, 7)),
        table("Total", range(2, 25)),
        "Roll a d6 for each dot. Of those dice, read the highest.\n\n" + table("Roll", ["1-3", "4/5", "6"]),
        table("DC (d20)", [5, 10, 15, 20]),
        "Hit die: d4\n\n| 1 | 2 | 3 | 4 |\n|-|-|-|-|\n| a | b | c | d |",
        "| d4 | d4 | Name |\n|-|-|-|\n| 1-2 | 1-2 | a |\n| | 3-4 | b |\n| 3-4 | 1-4 | c |",
        table("d6", ["Sword", "Axe", "1"]),
        table('d4 {data-dice="none"}', range(1, 5)),
    ],
)
def test_other_tables_do_not(text):
    assert read(text)[0] == []


def test_tables_that_are_typed_as_one_roll_apart():
    assert read(table("d4", ["1-2", "3-4", "d6", "1-5", "6"]))[::2] == (["d4", "d6"], ["50%", "50%", "83.3%", "16.7%"])


def test_tables_side_by_side_roll_apart_unless_their_numbers_go_on():
    apart = "| d4 | Name | d6 | Job |\n|-|-|-|-|\n| 1-2 | a | 1 | c |\n| 3-4 | b | 2-3 | d |\n| | | 4-6 | e |"
    assert read(apart)[::2] == (["d4", "d6"], ["50%", "50%", "16.7%", "33.3%", "50%"])
    folded = "| d4 | Name | d4 | Name |\n|-|-|-|-|\n| 1 | a | 3 | c |\n| 2 | b | 4 | d |"
    assert read(folded)[:2] == (["d4"], [[1], [3], [2], [4]])
    assert ">d4, 25% each<" in body(folded)


def test_a_choice_of_dice_starts_from_the_best_fit_and_has_the_chances_of_each():
    page = body(table("d4 or d8", ["1-4", "5-8"]))
    assert re.findall("<option>(.*?)<", page) == ["d8", "d4"]
    assert re.findall('data-chances="(.*?)"', page) == ["50% 100%", "50% 0%"]


@pytest.mark.parametrize(
    ("text", "is_said"),
    [
        (table("2d6 + Cool", ["6-", "7+"]), True),
        ("Roll 2d6 and add your Wits.\n\n" + table("2d6", ["6-", "7+"]), True),
        (table("d4", ["1-4", "5+"]), True),
        ("It heals 1d8 + Wits.\n\n" + table("2d6", ["6-", "7+"]), False),
    ],
)
def test_a_table_says_when_its_chances_leave_out_a_modifier(text, is_said):
    assert ("with no modifier" in body(text)) == is_said


def test_gaps_and_overlaps_are_reported_with_their_line():
    assert problems(render("# T\n\n" + table("d20", ["1-5", "5-9", "13-19"]))) == [
        "page.md:5: this d20 table has no row for 10–12, 20",
        "page.md:5: this d20 table has more than one row for 5",
    ]


def test_a_rulebooks_table_rolls_and_follows_house_rules(tmp_path):
    rules = '[moods]\n2 = {mood = "Foul"}\n7 = {mood = "Fair"}\n'
    rules += '[about.moods]\norder = "ascending"\nbands = true\ndice = "2d6"'
    files = {"tableside.toml": "", "games/own/rules.toml": rules, "house_rules.toml": 'own.moods.12.mood = "Wild"'}
    page = body('{{ table("own.moods") }}', project=Project(write_files(tmp_path, files)))
    assert re.findall(r'<td class="chance">([^<]+)', page) == ["41.7%", "55.6%", "2.8%"]


@pytest.mark.parametrize("notation", ["2d6", "d100", "10d10+5", "d66", "1d6*1000", "4dF", "d6!", "5"])
def test_the_odds_of_a_roll_add_up_and_mark_its_total(notation):
    total = answer_roll({"expression": notation})["total"]
    headings = dict.fromkeys(("total", "chance", "at_least", "average"), "")
    odds = answer_roll({"expression": notation, "total": total, "headings": headings})["html"]
    chances = [float(each) for each in re.findall(r'<td style="[^"]*">([\d.]+)%', odds)]
    assert (odds.count("aria-current"), sum(chances), len(chances) <= 24) == (1, pytest.approx(100, abs=1), True)


def test_only_a_long_table_has_a_filter():
    assert ['type="search"' in body(table("Item", range(rows))) for rows in (14, 15)] == [False, True]


def test_a_large_folder_is_indexed_by_what_tells_its_pages_apart():
    spells = {
        f"Spells/s{n}.md": f"---\nlevel: {n % 3}\nlayout: x{n % 2}\nbook: Core\n"
        f"tags: [a{n % 2}]\n---\n# *Spell* {n} & co"
        for n in range(20)
    }
    leads = {"Spells.md": "Spells"}
    page = render_pages({"Spells.md": "# Spells\nWords."} | spells, leads=leads)["Spells.md"]
    assert re.findall(r'<select aria-label="(\w+)"', page.html) == ["Level", "Tags"]
    assert re.findall(r'href="Spells/s(\d+).html">Spell \d+ &amp; co<', page.html) == list(map(str, range(20)))
    spells.popitem()
    assert "<table" not in render_pages({"Spells.md": "# Spells\nWords."} | spells, leads=leads)["Spells.md"].html


def test_an_index_names_subfolders_and_goes_ahead_of_a_list_of_links():
    beasts = {f"Beasts/{'AB'[n % 2]}/b{n}.md": f"---\nsize: {n % 3}\n---\n" for n in range(24)}
    front = {"Beasts.md": "# Beasts\nWords.\n\n" + "".join(f"- [[b{n}]]\n" for n in range(24))}
    page = render_pages(front | beasts, leads={"Beasts.md": "Beasts"})["Beasts.md"].html
    assert re.findall(r'<select aria-label="(\w+)"', page) == ["Size", "Folder"]
    assert page.index("Words.") < page.index("<table") < page.index("<li")


def test_a_roll_that_tests_its_total_says_how_it_went():
    assert [answer_roll({"expression": each})["success"] for each in ("3d6<=18", "3d6>=19", "3d6")] == [
        True,
        False,
        None,
    ]


def test_the_manuals_generator_reads_its_table_from_the_page(tmp_path):
    write_files(tmp_path, {"tableside.toml": ""} | files_in("playable-pages.md"))
    done = tableside("calc", "omens.omen", "--seed", "1", "--json", cwd=tmp_path)
    assert done.stderr == ""
    assert any(omen in json.dumps(json.loads(done.stdout)) for omen in ("Crows", "wind", "star"))


def game_with(tmp_path, place, page):
    files = {"tableside.toml": "", "games/own/rules.toml": f'game.page_tables.it = "{place}"', "docs/a.md": page}
    return Project(write_files(tmp_path, files)).library.games["own"]


def test_a_games_python_reads_a_pages_table(tmp_path):
    page = (
        "# A\n"
        + table("d4", ["1", "2-4"])
        + "\n## Gear\n| Item | Cost (gp) | Note |\n|-|-|-|\n| *Rope* | 1,000 | 5 |\n| Axe | −2 | a |"
    )
    rules = game_with(tmp_path, "a.md", page).rules
    assert (rules.it_dice, list(rules.it), rules.it["3"].result) == ("d4", ["1", "2", "3", "4"], "x")
    rules = game_with(tmp_path, "a.md#gear", page).rules
    assert [(row.name, row.cost_gp, row.note) for row in rules.it.values()] == [("Rope", 1000, "5"), ("Axe", -2, "a")]


@pytest.mark.parametrize(
    ("place", "message"),
    [("b.md", "names no page"), ("../tableside.toml", "names no page"), ("a.md#omen", "“omens”"), ("a.md", "for 3–4")],
)
def test_a_page_table_that_cannot_be_read_stops_the_build(tmp_path, place, message):
    with pytest.raises(BuildError, match=f"rules.toml: game.page_tables.it .*{message}"):
        game_with(tmp_path, place, "# Omens\n" + table("d4", [1, 2]))
