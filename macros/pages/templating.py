"""Runs a page's macros, in Jinja's sandbox."""

import re
import traceback
from collections.abc import Callable, Iterator, Sized
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import (
    FileSystemLoader,
    StrictUndefined,
    Template,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    pass_context,
)
from jinja2.exceptions import SecurityError
from jinja2.runtime import Context
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from calculators import counted, listed, number, percent, signed
from calculators.core.errors import TablesideError, suggest
from calculators.view.html import Html
from macros.errors import BuildError, blame
from macros.pages.braces import HIDDEN_BRACE, Braces
from macros.pages.page import Page
from macros.pages.prose import HouseRuled, as_markdown, as_text, house_rule_mark, keeping_mark, modifier
from macros.pages.vocabulary import vocabulary

_PAGE_CODE = "<template>"
_TEMPLATES = Path(__file__).parent / "templates"
# The most characters that a page's macros may print, and the most turns that their ranges may take.
_MOST_OUTPUT = 10_000_000
_MOST_TURNS = 1_000_000
_MOST_BITS = 100_000


def expand_macros(page: Page, text: str) -> str:
    """The Markdown that a page's macros give. Raises BuildError for a slip in one."""
    if "{{" not in text and "{%" not in text and "{##" not in text:
        return text
    names = vocabulary(page) | {"range": _limited_range()}
    braces = Braces(page, _environment(), names)
    text = braces.sorted_out(text)
    if braces.has_macros:
        try:
            text = _joined(_compiled(text).generate(names, _print=partial(_print, page)))
        except Exception as error:
            raise BuildError(_describe(page, error, list(names))) from None
    return text.replace(HIDDEN_BRACE, "{")


@lru_cache(maxsize=128)
def _compiled(text: str) -> Template:
    """Compiling costs more than running, and an edit to the rules under `serve` changes no page's text."""
    return _environment().from_string(text)


def _print(page: Page, value: object) -> str:
    if isinstance(value, Undefined | Markup):
        return str(value)
    if isinstance(value, HouseRuled):
        value = house_rule_mark(page, as_text(value))
    if isinstance(value, Html):
        return page.hold(value)
    if callable(value):
        raise TypeError("a macro needs brackets and its arguments after it")
    return as_markdown(as_text(value))


def _joined(pieces: Iterator[str]) -> str:
    kept, length = [], 0
    for piece in pieces:
        kept.append(piece)
        if (length := length + len(piece)) > _MOST_OUTPUT:
            raise BuildError(f"the macros print more than {_MOST_OUTPUT:,} characters")
    return "".join(kept)


def _limited_range() -> Callable[..., range]:
    """Jinja limits each range, but loops within loops multiply."""
    turns = 0

    def limited(*ends: int) -> range:
        nonlocal turns
        if (turns := turns + len(range(*ends))) > _MOST_TURNS:
            raise BuildError(f"the loops take more than {_MOST_TURNS:,} turns")
        return range(*ends)

    return limited


def _describe(page: Page, error: Exception, names: list[str]) -> str:
    if isinstance(error, TemplateSyntaxError):
        line, problem = (
            error.lineno,
            f"{error.message} (to show a macro as it is, put it between {{% raw %}} and {{% endraw %}})",
        )
    else:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno or 1 for frame in reversed(frames) if frame.filename == _PAGE_CODE), 1)
        problem = (
            str(error)
            if isinstance(error, TablesideError | UndefinedError | SecurityError)
            else f"{type(error).__name__}: {error}"
        )
        if unknown := re.fullmatch(r"'(\w+)' is undefined", problem):
            problem = f"there is no macro “{unknown[1]}”. {suggest(unknown[1], names)}"
    if not isinstance(error, TablesideError) and (place := blame(error, page.project.own_games)):
        is_own_page = (page.project.own_pages / page.path).exists()
        return f"{place} (while building {page.source.name})" if is_own_page else place
    return f"{page.source.name}:{line + page.source.first_line - 1}: {problem}"


class _Sandbox(SandboxedEnvironment):
    intercepted_binops = frozenset(("*", "**"))

    def getattr(self, obj: Any, attribute: str) -> Any:
        found = super().getattr(obj, attribute)
        if isinstance(found, Undefined) and not isinstance(obj, Undefined):
            known = obj.keys() if hasattr(obj, "keys") else getattr(obj, "__dict__", ())
            public = [name for name in map(str, known) if not name.startswith("_")]
            return self.undefined(f"there is no “{attribute}” here. {suggest(attribute, public)}")
        return found

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        # A macro's bound arguments lead to the project, and a path to the builder's files.
        return not isinstance(obj, partial | Path) and super().is_safe_attribute(obj, attr, value)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            is_too_large = _bits(left) * abs(right) > _MOST_BITS
        elif isinstance(left, Sized) or isinstance(right, Sized):
            repeated, times = (left, right) if isinstance(left, Sized) else (right, left)
            is_too_large = len(repeated) * times > _MOST_OUTPUT
        else:
            is_too_large = _bits(left) + _bits(right) > _MOST_BITS
        if is_too_large:
            raise BuildError(f"the result of {operator} is too large")
        return super().call_binop(context, operator, left, right)


def _bits(value: Any) -> int:
    return max(int(part).bit_length() for part in value.as_integer_ratio())


@pass_context
def _finalize(context: Context, value: object) -> str:
    printer: Callable[[object], str] = context["_print"]
    return printer(value)


@cache
def _environment() -> SandboxedEnvironment:
    environment = _Sandbox(
        loader=FileSystemLoader(_TEMPLATES),
        undefined=StrictUndefined,
        finalize=_finalize,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Jinja's own {# would swallow a heading's {#anchor}.
        comment_start_string="{##",
        comment_end_string="##}",
    )
    environment.filters["whole"] = keeping_mark(lambda key: number(int(key)))
    environment.filters.update(
        {each.__name__: keeping_mark(each) for each in (counted, modifier, number, percent, signed)}, listed=listed
    )
    return environment
