"""A roll from the sheet: its figure itemised, and then the calculator's own form."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any

from calculators.core.calculator import Calculator
from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.screen import screen
from calculators.core.wording import listed, number, signed
from calculators.view.controls import control
from calculators.view.forms import calculator_form
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.blocks import Counter, FollowUp, Roll
from calculators.view.screens.sheets.counters import draw_counter
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.drawing import screen_link
from calculators.view.screens.sheets.edits import Edit
from calculators.view.screens.sheets.page import Page
from calculators.view.screens.sheets.playing import COUNTER_ACTIONS, counter_of, left_text
from calculators.view.screens.sheets.saved import addressed, character_action
from calculators.view.screens.visit import Action, Visit, refusal
from calculators.view.screens.widgets import button, does, element_id, form
from calculators.view.setup import Setup

STARTS = "set."
"""In the address, this before an input's name gives its first value."""


class Questions:
    """What a roll's `refine` asks the player. The answers are in the address, so they outlive a reload."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        self.asked: dict[str, tuple[Field, Any]] = {}

    def __call__(self, name: str, field: Field, default: object) -> Any:
        if name in ("view", "id", "roll"):
            raise TypeError(f"ask needs another name than “{name}”, which the address uses")
        bound = field.bound(name, default, self.visit.rules)
        try:
            value = bound.parse(self.visit.query[name]) if name in self.visit.query else bound.default
        except InputError:
            value = bound.default
        self.asked[name] = bound, value
        return value

    def draw(self) -> Html | None:
        groups = []
        for title, members in groupby(self.asked.values(), lambda each: each[0].group):
            answers = list(members)
            grid = tag("div", [control(field, value, "ask") for field, value in answers], class_="fields")
            # An answer that changes the roll must not be out of sight after a reload.
            is_open = any(value != field.default for field, value in answers)
            fold = tag("details", tag("summary", title), grid, id=element_id("ask", title), open=is_open)
            groups.append(fold if title else grid)
        return form(does("ask"), groups, live=True, id="ask") if groups else None


def _named(page: Page, query: Mapping[str, str]) -> Roll:
    """The roll that has most of the address's keys, as a specialization has more than its skill."""
    matching = [roll for roll in page.rolls if roll.query.items() <= query.items()]
    if not matching:
        raise refusal(f"That roll is not on {page.character.title}'s sheet.")
    return max(matching, key=lambda roll: len(roll.query))


def opened_roll(visit: Visit) -> tuple[Roll, Questions]:
    """The roll that the address names, as the player's answers have refined it."""
    listed_roll = _named(sheet_of(visit).page(visit.rules, addressed(visit)[1]), visit.query)
    questions = Questions(visit)
    if listed_roll.refine is None:
        return listed_roll, questions
    refined = listed_roll.refine(questions)
    return refined._replace(key=listed_roll.key, shown=refined.shown or listed_roll.shown), questions


def _ask(visit: Visit, action: Action) -> None:
    before, questions = opened_roll(visit)
    if action.changed not in questions.asked:
        return
    field, _ = questions.asked[action.changed]
    visit.query[field.name] = field.typed(action.read(field))
    visit.stay()
    if _shape(opened_roll(visit)[0]) != _shape(before):
        visit.scratch.pop("outcome", None)


def _shape(roll: Roll) -> tuple[str, ...]:
    """All that decides a form's controls. A form with another shape is drawn afresh, with no dice."""
    return roll.key, roll.calculator, *roll.inputs, *roll.starts


def _rolled(visit: Visit, action: Action, character: Any) -> Edit:
    """Pays for the dice that have fallen, and notes their outcome for the roll's follow-up."""
    roll, _ = opened_roll(visit)
    visit.scratch["outcome"] = action.values.get("outcome")
    costs = {roll.spends[name]: amount for name, amount in action.values.get("spent", {}).items() if amount}
    if roll.uses and action.values.get("is_new"):
        costs[roll.uses] = costs.get(roll.uses, 0) + 1
    spent, left = [], []
    for key, amount in costs.items():
        counter = counter_of(visit, character, key)
        character = counter.change(character, -amount)
        after = counter_of(visit, character, key)
        spent.append(f"{amount} of {character.title}'s {counter.label}")
        left.append(left_text(after) if after.value != counter.value else f"{counter.label}: there was none left.")
    visit.say(" ".join(left))
    return character, f"spending {listed(spent)}"


def _follow_up_of(visit: Visit, roll: Roll) -> FollowUp | None:
    outcome = visit.scratch.get("outcome")
    return roll.follow_up(outcome) if roll.follow_up and outcome else None


def _follow_up(visit: Visit, action: Action) -> None:
    if follow_up := _follow_up_of(visit, opened_roll(visit)[0]):
        follow_up.act(visit)
        visit.did(f"“{follow_up.label}”")
        # Those dice are spent, and must not be judged again by what they changed.
        visit.scratch = {"form": visit.scratch.get("form", 0) + 1}


_ACTIONS = {"ask": _ask, "rolled": character_action(_rolled), "follow_up": _follow_up, **COUNTER_ACTIONS}


@screen("Roll", name="roll", actions=_ACTIONS, undo=True, parent="sheet")
def roll_screen(visit: Visit) -> Content:
    identity, character = addressed(visit)
    roll, questions = opened_roll(visit)
    title = tag("h2", f"{roll.label}: {roll.shown}" if roll.shown else roll.label)
    counters = [counter_of(visit, character, key) for key in roll.spends.values()]
    about = " · ".join([character.title, *(f"{each.label} {number(each.value)}" for each in counters)])
    follow_up = _follow_up_of(visit, roll)
    return (
        tag(
            "header",
            tag("div", title, tag("small", about)),
            screen_link("Sheet", "sheet", identity),
            class_="screen-head",
        ),
        _itemised(roll),
        roll.uses and _supply(identity, counter_of(visit, character, roll.uses)),
        questions.draw(),
        _form(visit, identity, character, roll),
        follow_up and tag("div", button(follow_up.label, does("follow_up"), class_="primary"), class_="follow-up"),
    )


def _supply(identity: str, counter: Counter) -> Html:
    """What each roll uses up. An empty one stops no roll, as the player may only have forgotten to refill it."""
    return tag("div", draw_counter(identity, counter), class_="counters empty" if counter.value <= 0 else "counters")


def _form(visit: Visit, identity: str, character: Any, roll: Roll) -> Html:
    calculator = visit.library.calculator(roll.calculator)
    setup = Setup(
        fixed=roll.inputs,
        extras=roll.tick_boxes(),
        purse={name: counter_of(visit, character, key).value for name, key in roll.spends.items()},
        on_roll=does("rolled", id=identity),
    )
    form_id = element_id("roll", identity, *_shape(roll), str(visit.scratch.get("form", 0)))
    # The calculator may be another game's, such as dice.odds.
    rules_folder = visit.game_folder.removesuffix(visit.game) + calculator.game
    return calculator_form(
        calculator, form_id, rules_folder, {**roll.starts, **_linked(visit, calculator, roll)}, setup
    )


def _linked(visit: Visit, calculator: Calculator, roll: Roll) -> dict[str, str]:
    """Never real dice, as a link could then spend what the character has."""
    names = [name for name, field in calculator.fields.items() if not field.real_dice and name not in roll.inputs]
    return {name: visit.query[STARTS + name] for name in names if STARTS + name in visit.query}


def _itemised(roll: Roll) -> Html | None:
    parts = [
        tag("li", tag("b", signed(amount) if place else number(amount)), " ", label)
        for place, (label, amount) in enumerate(roll.parts)
    ]
    return tag("ul", parts, class_="sum", aria_label="Made up of", id="sum") if parts else None
