"""Values on their way into Markdown: text stays text, and a house rule is marked."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from calculators.core.house_rules import Key
from calculators.core.library import Game
from calculators.core.rulebook import Row, Rulebook
from calculators.core.wording import signed
from calculators.view.html import Html, tag
from calculators.view.values import readable
from macros.pages.page import Page

HOUSE_RULES_PAGE = "house-rules"
# An underscore inside a word means nothing to Markdown, and keys are full of them.
_SPECIAL = re.compile(r"""[&<>"\\`*\[\]{}|#!~\n]|=(?==)|(?<![^\W_])_|_(?![^\W_])""")


class HouseRuled:
    """A changed figure. It still counts and compares as itself, and prints with a mark."""


_MARKED_TYPES: dict[type, type] = {
    kind: type(f"HouseRuled{kind.__name__}", (HouseRuled, kind), {}) for kind in (int, str, Fraction, tuple)
}


def as_markdown(text: str) -> str:
    return _SPECIAL.sub(lambda special: f"&#{ord(special[0])};", text)


def as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, tuple | list):
        return ", ".join(map(as_text, value))
    return readable(value)


def house_rule_mark(page: Page, text: str) -> Html:
    address = f"{page.root}{HOUSE_RULES_PAGE}.html"
    return tag("a", text, tag("sup", " house rule"), href=address, class_="house-rule")


def marked_like(value: object, text: str) -> object:
    """`text` stands for `value`, and so keeps its mark."""
    return _marked(text) if isinstance(value, HouseRuled) else text


def keeping_mark(format_value: Callable[..., str]) -> Callable[..., object]:
    return lambda value, *more: marked_like(value, format_value(value, *more))


def modifier(value: Fraction | float) -> str:
    """A number that is added to another, and so has a sign even when it is 0."""
    return signed(value) if value else "+0"


def _marked(value: object) -> object:
    # A bool cannot be subclassed, and is never printed: prose asks `house_rule(key)` for its mark.
    return _MARKED_TYPES[type(value)](value) if type(value) in _MARKED_TYPES else value


def marked_rules(page: Page, game: Game) -> Rulebook:
    """The game's rules for a page to print from."""
    changed = {change.key for change in page.project.changes.get(game.name, ())}
    if not changed:
        return game.rules

    def mark(value: Any, key: Key) -> object:
        if isinstance(value, Row):
            new = {"key", "name"} if key in changed else set()
            return Row(
                {name: _marked(cell) if name in new else mark(cell, (*key, name)) for name, cell in vars(value).items()}
            )
        if isinstance(value, Mapping):
            return {name: mark(each, (*key, name)) for name, each in value.items()}
        return _marked(value) if key in changed else value

    rules = Rulebook({})
    vars(rules).update({key: mark(value, (key,)) for key, value in vars(game.rules).items()})
    return rules
