"""HTML that escapes by construction: a plain string is always text."""

import re
from collections.abc import Iterable
from typing import TypeAlias

_EMPTY = frozenset(("br", "hr", "img", "input"))


class Html(str):
    """Markup made by `tag`. Adding to it or formatting it gives a plain string, which is escaped again."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


Content: TypeAlias = "str | int | Iterable[Content] | None"


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def slug(text: str) -> str:
    """Text as part of an id or an anchor. It keeps a leading minus, so that rows 1 and −1 differ."""
    return re.sub(r"[\W_]+", "-", re.sub(r"^[-−]", "minus-", text.strip().lower())).strip("-")


def tag(element: str, /, *content: Content, **attributes: object) -> Html:
    """`class_` is class and `data_name` is data-name. An attribute that is None or False is left out."""
    opening = element
    for name, value in attributes.items():
        if value is not None and value is not False:
            opening += " " + name.rstrip("_").replace("_", "-")
            if value is not True:
                opening += f'="{escape(str(value))}"'
    if element in _EMPTY:
        return Html(f"<{opening}>")
    return Html(f"<{opening}>{_markup(content)}</{element}>")


def fragment(*content: Content) -> Html:
    return Html(_markup(content))


def _markup(content: Iterable[Content]) -> str:
    markup = ""
    for part in content:
        if isinstance(part, str):
            markup += part if type(part) is Html else escape(part)
        elif isinstance(part, int):
            # So that `condition and tag(…)` can stand among the content.
            markup += "" if part is False else str(part)
        elif part is not None:
            markup += _markup(part)
    return markup
