"""A roll in the middle of a sentence: its button, and what a tap on it gives."""

from typing import Any

from calculators.core.throws import thrown
from calculators.core.wording import number
from calculators.dice import parse
from calculators.view.html import Html, fragment, tag

_MOST_DICE_SHOWN = 20


def roll_button(expression: str, label: str = "") -> Html:
    """Raises NotationError. The empty result is there from the start, as only a change to it is announced."""
    read = parse(expression)
    name = f"Roll {label}, {read.text}" if label else f"Roll {read.text}"
    button = tag(
        "button",
        label or read.text,
        type="button",
        data_roll=expression,
        aria_label=name,
        title=" ".join([f"{name}.", *read.remarks]),
    )
    return tag("span", button, tag("span", role="status"), class_="inline-roll")


def answer_roll(request: dict[str, Any]) -> dict[str, Any]:
    return {"html": roll_result(request["expression"])}


def roll_result(expression: str) -> Html:
    total, handfuls = parse(expression).roll()
    shown = [" ".join(str(face.number) for face in each.faces) for each in thrown(handfuls, _MOST_DICE_SHOWN)]
    faces = " · ".join(filter(None, shown))
    return fragment(" = ", tag("b", number(total)), faces not in ("", number(total)) and tag("small", f" [{faces}]"))
