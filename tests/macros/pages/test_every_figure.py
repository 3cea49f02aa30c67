"""Changes each figure and table in turn, and finds that the pages and answers that depend on it change."""

import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

from calculators import InputError
from calculators.core.errors import RulebookError
from calculators.core.house_rules import RefusedKeyError, columns_of, overlay, rule_keys
from calculators.view.controls import control
from calculators.view.text import answer_text
from macros.pages.index import SiteIndex
from macros.pages.page import Page
from macros.pages.source import parse_source
from macros.pages.templating import expand_macros
from macros.project import PACKAGED, Project
from tests.support.questions import LIBRARY, random_inputs

# Read by screens alone, whose own tests change them.
SCREENS_ONLY = re.compile(
    "attribute_(points|min|max)|skill_points|(max_)?starting_.*|specialization_points|flaw_style|archetypes|motivations|attributes|skills"
    "|(easy|deadly)_fight_percent|even_fight_margin|wealth|characteristics"
)
# Rules that seeded questions seldom reach.
CORNERS = {
    "hex.skill": [
        {"levels": 0},
        {"levels": 0, "specialized": True, "related_rating": 6},
        {"synergy": [4] * 9, "helpers": [4] * 9},
    ]
}
SLOW = ("hex.encounter",)
KEYS = [(game.name, key) for game in LIBRARY.games.values() for key in rule_keys(game.data)]


def other_values(value, about, data):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + step for step in (3, -3, 1, -1, 2, -2, 0.25)]
    if isinstance(value, list):
        return [[*value, "other"], value[1:]]
    return [each for each in about.get("choices") or data.get(about.get("choices_from")) or ["other"] if each != value]


def accepted(data, key, candidates):
    for wanted in candidates:
        with suppress(RefusedKeyError):
            if overlay(data, {key: wanted})[1]:
                return wanted
    raise AssertionError(f"no other value of {key} is allowed")


def changes_to(data, key):
    """One for a figure. For a table, one for each column, in every row that has it."""
    if not isinstance(data[key], dict):
        return [accepted(data, key, other_values(data[key], data["about"][key], data))]
    columns = columns_of(data, key) or {"name": {"example": ""}}
    return [
        {
            row: accepted(
                data,
                key,
                [{row: {name: each}} for each in other_values(cells.get(name, about["example"]), about, data)],
            )[row]
            for row, cells in data[key].items()
            if name in cells or not any(name in other for other in data[key].values())
        }
        for name, about in columns.items()
    ]


def project_with(game, wanted):
    project = Project(Path(__file__).parent)
    changed = project.library.games[game]
    changed.data, project.changes[game] = overlay(changed.data, wanted)
    return project


def prose(project, game):
    """Each page's Markdown once its macros have run, with the marks left out: the figures must differ."""
    project.changes.clear()
    pages = {}
    for file in sorted((PACKAGED / "docs" / game).glob("*.md")):
        text = re.sub(r"(?m)^\{\{ calculator\(.*", "", file.read_text("utf-8"))
        page = Page(project, parse_source(f"{game}/{file.name}", text), SiteIndex([]))
        pages[file.name] = expand_macros(page, page.source.body), page.found.held
    return pages


def answers(library, game):
    for name in (name for name in LIBRARY.names() if name.startswith(f"{game}.") and name not in SLOW):
        source = Random(name)
        yield [control(field, field.default, "") for field in library.calculator(name).fields.values()]
        yield [answer_text(library.calculate(name, **inputs)) for inputs in CORNERS.get(name, ())]
        for turn in range(60):
            inputs = random_inputs(LIBRARY.calculator(name), source, spread=turn % 12) if turn else {}
            try:
                yield answer_text(library.calculate(name, seed=turn, **inputs))
            except InputError as error:
                yield str(error)


def needs_a_new_default(project, game):
    try:
        project.library.calculators_of(project.library.games[game])
    except RulebookError as error:
        if "default = true" not in str(error):
            raise
        return True
    return False


@cache
def published(game):
    project = project_with(game, {})
    return prose(project, game), list(answers(project.library, game))


@pytest.mark.parametrize(("game", "key"), KEYS)
def test_a_changed_key_changes_its_pages_and_answers(game, key):
    pages, answered = published(game)
    code = "".join(file.read_text("utf-8") for file in Path(LIBRARY.games[game].folder).rglob("*.py"))
    calculators_read_it = re.search(rf'rules\.{key}\b|from_rules\("{key}"', code) and not SCREENS_ONLY.fullmatch(key)
    answers_changed = False
    for wanted in changes_to(LIBRARY.games[game].data, key):
        project = project_with(game, {key: wanted})
        assert prose(project, game) != pages, wanted
        if calculators_read_it and not answers_changed:
            answers_changed = any(new != old for new, old in zip(answers(project.library, game), answered, strict=True))
    assert answers_changed == bool(calculators_read_it)


@pytest.mark.parametrize(("game", "key"), KEYS)
def test_every_page_still_builds_at_a_figures_limits_and_without_any_one_row(game, key):
    data = LIBRARY.games[game].data
    if isinstance(data[key], dict):
        rows = list(data[key])
        extremes = [dict.fromkeys(rows[1:], False), dict.fromkeys(rows[:-1], False)]
    else:
        extremes = [data["about"][key][end] for end in ("min", "max") if end in data["about"][key]]
    for wanted in extremes:
        with suppress(RefusedKeyError):
            project = project_with(game, {key: wanted})
            if needs_a_new_default(project, game):
                (kept,) = data[key].keys() - wanted.keys()
                project = project_with(game, {key: wanted | {kept: {"default": True}}})
            for calculator in project.library.calculators_of(project.library.games[game]):
                assert calculator.name in SLOW or answer_text(calculator.answer({}, seed=1))
            assert prose(project, game)
