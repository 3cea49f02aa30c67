"""The rules pages, with the chosen character's numbers."""

from collections.abc import Iterator
from typing import Any

from calculators.core.errors import InputError
from calculators.core.screen import follower
from calculators.core.wording import listed
from calculators.view.html import slug, tag
from calculators.view.screens.sheets.blocks import Mark, Start
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.fields import filled
from calculators.view.screens.sheets.saved import chosen
from calculators.view.screens.visit import Following, RulesPage, Visit
from calculators.view.screens.widgets import address, button, does


def followed(visit: Visit, character: Any) -> Iterator[Start | Mark]:
    """What the game says that its rules pages take from a character, or else the first roll of each calculator."""
    sheet = sheet_of(visit)
    if follow := sheet.options.get("follow"):
        yield from follow(visit.rules, filled(visit.rules, character))
        return
    first = {roll.calculator: roll for roll in reversed(sheet.page(visit.rules, character).rolls)}
    for roll in first.values():
        yield Start(roll.calculator, {**roll.starts, **roll.inputs}, roll.label)


@follower
def following(visit: Visit, page: RulesPage) -> Following | None:
    choice = chosen(visit)
    character = visit.store.get(sheet_of(visit).kind, choice.id)
    if character is None or not choice.follow:
        return None
    name, taken = character.title, list(followed(visit, character))
    rows = {f"{slug(each.table)}-{slug(str(each.key))}": each for each in taken if isinstance(each, Mark)}
    rows = {row: mark for row, mark in rows.items() if row in page.rows}
    inputs, subjects = {}, []
    remarks = dict.fromkeys(page.calculators, f"This calculator does not start from {name}'s numbers.")
    for start in taken:
        if isinstance(start, Start) and start.calculator in page.calculators:
            try:
                inputs[start.calculator] = _as_typed(visit, start)
            except InputError as refused:
                remarks[start.calculator] += f" {refused.problem}"
            else:
                remarks[start.calculator] = start.remark
                subjects.append(start.subject)
    if not (rows or inputs):
        return None
    named = listed(filter(None, dict.fromkeys(subjects)))
    notice = (
        tag("span", "Using ", tag("b", name), "'s numbers", named and f": {named}"),
        tag("a", "Sheet", href=f"{visit.game_folder}/table.html{address('sheet', id=choice.id)}"),
        button("Stop", does("choose", id=choice.id, follow=False)),
    )
    marks = {row: name for row, mark in rows.items() if not mark.cell}
    cells = {row: mark.cell for row, mark in rows.items() if mark.cell}
    return Following(notice, "sheet", marks, cells, name, inputs, remarks)


def _as_typed(visit: Visit, start: Start) -> dict[str, object]:
    """The inputs as a form holds them. Raises InputError, with a sentence for the reader, for one past its limits."""
    calculator = visit.library.calculator(start.calculator)
    try:
        parsed = calculator.parse(start.inputs)
    except InputError as error:
        label, value = calculator.fields[error.field].label, start.inputs[error.field]
        raise InputError("", f"{label} would be {value}, which is past its limits.") from None
    return {name: calculator.fields[name].typed(parsed[name]) for name in start.inputs}
