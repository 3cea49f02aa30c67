"""Counters, drawn as steppers, clocks and boxes to tick. With no character's id, they are only shown."""

from calculators.core.wording import number
from calculators.view.controls import stepper
from calculators.view.html import Content, Html, tag
from calculators.view.screens.sheets.blocks import Clock, Condition, Counter, Counters, Ticks
from calculators.view.screens.sheets.page import counters_in
from calculators.view.screens.widgets import button, does, element_id

_MOST_BOXES = 24


def counting(identity: str, counter: Counter, by: int) -> str:
    """The action that moves a counter."""
    return does("count", id=identity, counter=counter.key, by=by)


def draw_counters(identity: str, block: Counters) -> Content:
    draw = _clock if isinstance(block, Clock) else _ticks if isinstance(block, Ticks) else draw_counter
    return [draw(identity, counter) for counter in counters_in(block)]


def _figure(counter: Counter) -> Content:
    return tag("b", number(counter.value)), counter.most is not None and tag("small", f" of {number(counter.most)}")


def draw_counter(identity: str, counter: Counter, picture: Content = None) -> Html:
    shown: Content = tag("output", picture, _figure(counter))
    refill = None
    if identity:
        lower, higher = counting(identity, counter, -1), counting(identity, counter, 1)
        shown = stepper(counter.label, (picture, _figure(counter)), lower=lower, higher=higher)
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


def draw_condition(identity: str, condition: Condition) -> Html:
    remedies = [button(label, does("remedy", id=identity, label=label), class_="quiet") for label in condition.remedies]
    text = tag("output", condition.text, data_tone=None if condition.is_able else "worst", aria_label="Condition")
    return tag("div", text, bool(identity) and remedies, class_="condition")
