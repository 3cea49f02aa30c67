"""The pages and answers of HERO, Hexagram and Hexidecimate, as a house rule leaves them."""

import json
from pathlib import Path

import pytest

from calculators.view.answer import answer_html
from calculators.view.controls import control
from macros.project import Project
from tests.support.pages import render_pages
from tests.support.questions import LIBRARY
from tests.support.sites import CHECKOUT

# Between them, these questions touch every figure.
QUESTIONS = {
    "hero": [
        *(
            ("skill", {"kind": kind, "raises": 1})
            for kind in ("background", "background_characteristic", "familiarity", "proficiency")
        ),
        ("skill", {"enhancer": True}),
        *(("skill", {"characteristic": each, "raises": 1}) for each in (0, 13, 40)),
        ("roll", {"target": 1, "complementary": [14], "complementary_totals": [9], "total": 17}),
        ("roll", {"target": 20}),
    ],
    "hexagram": [("abilities", {"strength": 3, "wisdom": 18}), ("check", {}), ("opposed", {})],
    "hexidecimate": [("check", {}), ("attack", {"damage": 9, "large": True}), ("contest", {})],
}


def figures_at_their_limits():
    for game in QUESTIONS:
        data = LIBRARY.games[game].data
        for key, about in data["about"].items():
            if not isinstance(data[key], dict):
                ends = [about["min"], about["max"]] if "min" in about else about.get("choices", [True, False])[-2:]
                # These pairs may meet but not cross.
                limit = {"competent_roll": 14, "remarkable_above": 11, "penalty_below": 12, "bonus_above": 8}.get(key)
                yield from ((game, key, value) for value in ([limit] if limit else ends) if value != data[key])


def project_with(folder, house_rules):
    (folder / "house_rules.toml").write_text(house_rules, encoding="utf-8")
    return Project(folder)


def pages(project, game):
    texts = {f"{game}/{file.name}": file.read_text("utf-8") for file in (CHECKOUT / "docs" / game).glob("*.md")}
    return {Path(path).stem: page.html for path, page in render_pages(texts, project).items()}


def answers(library, game):
    shown = [answer_html(library.calculate(f"{game}.{name}", **inputs), game) for name, inputs in QUESTIONS[game]]
    fields = [field for name, _ in QUESTIONS[game] for field in library.calculator(f"{game}.{name}").fields.values()]
    return shown, [control(field, field.default, "form") for field in fields]


@pytest.mark.parametrize(("game", "key", "value"), list(figures_at_their_limits()))
def test_each_figure_is_marked_on_a_page_and_changes_an_answer(tmp_path, game, key, value):
    project = project_with(tmp_path, f"[{game}]\n{key} = {json.dumps(value)}\n")
    assert any('class="house-rule"' in page for page in pages(project, game).values())
    assert answers(project.library, game) != answers(LIBRARY, game)


@pytest.mark.parametrize("cells", ["", 'name = "Perception"', 'modifies = "surprise"'])
def test_a_seventh_ability_reaches_the_form_the_table_and_its_own_section(tmp_path, cells):
    rendered = pages(project_with(tmp_path, f"[hexagram.abilities.perception]\n{cells}\n"), "hexagram")
    assert 'name="perception"' in rendered["abilities"]
    assert "Perception" in rendered["abilities"].partition('<h2 id="charisma"')[2].split("</h2>")[1]
    assert all('id="ability-perception"' in rendered[page] for page in ("abilities", "quick-reference"))


@pytest.mark.parametrize(
    ("game", "table", "kept"),
    [
        ("hexagram", "abilities", "charisma"),
        ("hexidecimate", "difficulties", "legendary"),
        ("hexidecimate", "difficulties", "easy"),
        ("hexidecimate", "checks", "life"),
    ],
)
def test_the_pages_survive_a_table_cut_to_one_row(tmp_path, game, table, kept):
    removals = [f"{row} = false" for row in LIBRARY.games[game].data[table] if row != kept]
    successor = [f"{kept}.default = true"] if table == "difficulties" else []
    rendered = pages(project_with(tmp_path, "\n".join([f"[{game}.{table}]", *removals, *successor])), game)
    assert kept.capitalize() in rendered["quick-reference"]


@pytest.mark.parametrize("successor", ["easy", "moderate"])
def test_a_natural_1_misses_in_the_example_whichever_difficulty_is_the_usual_one(tmp_path, successor):
    project = project_with(tmp_path, f"[hexidecimate.difficulties]\ndifficult = false\n{successor}.default = true\n")
    assert "rolls a 1 to attack. Miss." in pages(project, "hexidecimate")["attacks"]
