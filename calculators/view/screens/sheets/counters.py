"""Counters, drawn as steppers, clocks and boxes to tick. With no character's id, they are only shown."""

from calculators.core.fields import Field, Number
from calculators.core.rulebook import Rulebook
from calculators.core.wording import number
from calculators.view.controls import control, stepper
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.blocks import Clock, Condition, Counter, Counters, Ticks
from calculators.view.screens.sheets.editor import Editor
from calculators.view.screens.sheets.page import counters_in
from calculators.view.screens.widgets import button, does, element_id, form

_MOST_BOXES = 24
_MOST_AT_ONCE = 99_999
_AMOUNT_FORM = "by"


def counting(identity: str, counter: Counter, by: int) -> str:
    """The action that moves a counter."""
    return does("count", id=identity, counter=counter.key, by=by)


def draw_counters(editor: Editor, block: Counters, condition: Condition | None = None) -> Html | None:
    counters = counters_in(block)
    if not (counters or condition):
        return None
    if isinstance(block, Clock | Ticks):
        draw = _clock if isinstance(block, Clock) else _ticks
        return tag("div", [draw(editor.id, counter) for counter in counters], class_="counters")
    return tag(
        "div",
        [draw_counter(editor.id, counter, asks_amount=True) for counter in counters],
        condition and _draw_condition(editor.id, condition),
        [amount_form(editor, counter) for counter in counters if editor.is_open(_fold_of(counter))],
        class_="counters",
    )


def _fold_of(counter: Counter) -> list[str]:
    return ["amount", counter.key]


def amount_field(rules: Rulebook, label: str = "") -> Field:
    return Number(label, 1, _MOST_AT_ONCE).bound("amount", 1, rules)


def amount_form(editor: Editor, counter: Counter) -> Html:
    """Moves a counter by many steps at once, as 17 damage would otherwise take 17 taps."""

    def moving(action: str, **values: object) -> str:
        return editor.does(action, counter=counter.key, closes=_fold_of(counter), **values)

    buttons = (
        tag("button", "Subtract", class_="primary"),
        button("Add", moving("count_amount", sign=1)),
        counter.most is not None and not counter.refill and button("Full", moving("refill")),
    )
    close = does("fold", key=[], focus=element_id("figure", counter.key))
    return form(
        moving("count_amount", sign=-1),
        control(amount_field(editor.rules, f"Change {counter.label} by"), None, _AMOUNT_FORM),
        button("×", close, class_="quiet remove", aria_label="Close"),
        tag("div", buttons, class_="buttons grow"),
        id=_AMOUNT_FORM,
        class_="card unprinted",
    )


def _figure(counter: Counter) -> Content:
    return tag("b", number(counter.value)), counter.most is not None and tag("small", f" of {number(counter.most)}")


def _figure_button(counter: Counter) -> Html:
    opening = does("fold", key=_fold_of(counter), focus=f"{_AMOUNT_FORM}-amount")
    title = f"Change {counter.label} by several"
    return button(_figure(counter), opening, title=title, class_="figure", id=element_id("figure", counter.key))


def draw_counter(identity: str, counter: Counter, picture: Content = None, asks_amount: bool = False) -> Html:
    shown: Content = tag("output", picture, _figure(counter))
    refill = None
    if identity:
        lower, higher = counting(identity, counter, -1), counting(identity, counter, 1)
        figure = _figure_button(counter) if asks_amount else _figure(counter)
        shown = stepper(counter.label, (picture, figure), lower=lower, higher=higher)
        if counter.refill and counter.most is not None:
            action = does("refill", id=identity, counter=counter.key)
            refill = button(counter.refill, action, aria_label=f"{counter.refill} {counter.label}")
    label = tag("span", counter.label, class_="label")
    return tag("div", label, shown, refill, class_="counter", id=element_id("counter", counter.key))


def _clock(identity: str, counter: Counter) -> Html:
    segments = max(counter.most or 0, 1)
    face = tag("span", class_="clock", style=f"--segments: {segments}; --filled: {counter.value}", aria_hidden="true")
    return draw_counter(identity, counter, segments <= _MOST_BOXES and face)


def _ticks(identity: str, counter: Counter) -> Html:
    boxes = counter.most or 0
    if boxes > _MOST_BOXES:
        return draw_counter(identity, counter)

    def box(place: int, label: str = "") -> Html:
        # A tap on the last ticked box clears it, and one on any other ticks up to there.
        by = -1 if place == counter.value else place - counter.value
        return button(
            label,
            counting(identity, counter, by),
            class_="tick",
            aria_label=None if label else f"{counter.label} {place}",
            role="checkbox",
            aria_checked="true" if place <= counter.value else "false",
            disabled=not identity,
        )

    if boxes == 1:
        return box(1, counter.label)
    row = tag("div", [box(place) for place in range(1, boxes + 1)], class_="boxes")
    return tag("div", tag("span", counter.label, class_="label"), row, class_="ticks")


def _draw_condition(identity: str, condition: Condition) -> Html:
    remedies = [button(label, does("remedy", id=identity, label=label), class_="quiet") for label in condition.remedies]
    text = tag("output", condition.text, data_tone=None if condition.is_able else "worst", aria_label="Condition")
    return tag("div", text, bool(identity) and remedies, class_="condition")
