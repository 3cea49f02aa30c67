"""A calculator's form, with its first answer already in it. Pages and screens both draw this one."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from types import MappingProxyType

from calculators.core.calculator import Calculator
from calculators.core.fields import Numbers
from calculators.view.answer import answer_html
from calculators.view.controls import field_groups, more_options, tick_chips
from calculators.view.html import Content, Html, tag
from calculators.view.setup import Setup

_NOTHING: Mapping[str, object] = MappingProxyType({})
_NO_SETUP = Setup()


def calculator_form(
    calculator: Calculator,
    form_id: str,
    game_folder: str,
    inputs: Mapping[str, object] = _NOTHING,
    setup: Setup = _NO_SETUP,
    *,
    links: Iterable[Content] = (),
    folds: bool = False,
) -> Html:
    """Starts from `inputs`, and raises InputError if they are refused.

    A screen's redrawing leaves the form alone while `form_id` stays the same. One that `folds` shows only its
    answer on a phone, until it is tapped.
    """
    starting = calculator.parse(inputs)
    answer = answer_html(calculator.run(setup.inputs(calculator, inputs), None), game_folder)
    fields = [field for name, field in calculator.fields.items() if name not in setup.fixed]
    real_dice = [field for field in fields if field.real_dice]
    # A list that has chips to pick from is typed beside them, in their fold.
    picked = {extra.to for extra in setup.extras if extra.group and isinstance(calculator.fields[extra.to], Numbers)}
    asked = [field for field in fields if not field.real_dice and field.name not in picked]
    asking = tag(
        "fieldset",
        field_groups([field for field in asked if not field.rare], starting, form_id),
        _extras(calculator, setup, {name: starting[name] for name in picked - setup.fixed.keys()}, form_id),
        more_options([field for field in asked if field.rare], starting, form_id),
        _roll_panel(calculator.rolls, field_groups(real_dice, starting, form_id), answer.ruling),
        class_="asking",
        # The script enables it. Where that never runs, the inputs cannot part from the answer.
        disabled=True,
    )
    tools = [link for link in links if link]
    return tag(
        "form",
        _headline(answer.headline, folds),
        tag("p", "These are fixed numbers. To change them, use a recent browser with JavaScript on.", class_="fixed"),
        tag("div", asking, tag("div", answer.details, data_part="details"), class_="panes"),
        bool(tools) and tag("p", tools, class_="tools"),
        id=form_id,
        class_="calculator",
        data_calculator=calculator.name,
        data_game=calculator.game,
        data_state="static",
        data_setup=None if setup is _NO_SETUP else setup.to_json(),
        data_on_roll=setup.on_roll or None,
        data_folds=folds,
        aria_label=f"{calculator.title} calculator",
        autocomplete="off",
        novalidate=True,
    )


def _roll_panel(rolls: bool, real_dice: Html, ruling: Html) -> Html | None:
    """The Roll button, the controls for real dice, what the dice decided, and the place for earlier rolls."""
    if not (rolls or real_dice):
        return None
    return tag(
        "div",
        rolls and tag("button", "Roll", type="button", class_="primary", data_action="roll"),
        real_dice and tag("fieldset", tag("legend", "Or my dice showed"), real_dice, data_real_dice=True),
        tag("div", ruling, data_part="ruling", aria_live="polite", aria_atomic="true"),
        tag("button", "Clear dice", type="button", class_="clear", data_action="clear"),
        tag("ol", class_="recent", aria_label="Earlier rolls"),
        class_="throwing",
    )


def _headline(headline: Html, folds: bool) -> Html:
    retry = tag("button", "Retry", type="button", data_action="retry", hidden=True)
    return tag(
        "div",
        tag("p", headline, data_part="headline", role="status"),
        folds and tag("button", "Open the calculator", type="button", class_="unfold", data_action="unfold"),
        tag("p", tag("span"), retry, class_="status", role="status"),
        class_="headline",
    )


def _extras(calculator: Calculator, setup: Setup, lists: dict[str, object], form_id: str) -> Iterator[Html]:
    """Each named group is a fold, as a character may have dozens of skills to pick from."""
    for title, members in groupby(setup.tick_boxes(calculator).values(), lambda pair: pair[1].group):
        boxes, extras = zip(*members, strict=True)
        chips = tick_chips(boxes, title or "Extras")
        if not title:
            yield chips
            continue
        values = {extra.to: lists.pop(extra.to) for extra in extras if extra.to in lists}
        typed = field_groups([calculator.fields[name] for name in values], values, form_id)
        yield tag("details", tag("summary", title), chips, typed)
