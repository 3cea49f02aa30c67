"""The `roll` macro."""

from calculators.dice import NotationError
from calculators.view.html import Html
from calculators.view.inline import roll_button
from macros.errors import BuildError


def roll(expression: str, label: str = "") -> Html:
    try:
        return roll_button(str(expression), label)
    except NotationError as error:
        raise BuildError(f"this roll cannot be made: {error}") from None
