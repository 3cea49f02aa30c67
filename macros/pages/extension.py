"""The Markdown extension: Jinja before parsing, and ids for table rows after it."""

import re
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import (
    Environment,
    FileSystemLoader,
    StrictUndefined,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    pass_context,
)
from jinja2.runtime import Context
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markupsafe import Markup

from calculators import counted, listed, number, percent, signed
from calculators.core.errors import TablesideError, suggest
from calculators.view.html import Html
from macros.errors import BuildError, blame
from macros.pages.page import Page
from macros.pages.prose import HouseRuled, as_markdown, as_text, house_rule_mark, keeping_mark, modifier
from macros.pages.rows import RowAnchors
from macros.pages.vocabulary import vocabulary

_PAGE_CODE = "<template>"


class TablesideExtension(Extension):
    """Set `page` before each conversion."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self.page = page

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # After whitespace is normalised, which would strip the stash's marks, and before code fences are read.
        md.preprocessors.register(_Macros(md, self.page), "tableside-macros", 28)
        # After attr_list has read any id that the page gave.
        md.treeprocessors.register(RowAnchors(md, self.page), "tableside-rows", 7)


class _Macros(Preprocessor):
    def __init__(self, md: Markdown, page: Page) -> None:
        super().__init__(md)
        self.page = page

    def run(self, lines: list[str]) -> list[str]:
        names = vocabulary(self.page)
        try:
            template = _environment().from_string("\n".join(lines))
            return template.render(names, _print=self._print).split("\n")
        except Exception as error:
            raise BuildError(self._describe(error, list(names))) from None

    def _print(self, value: object) -> str:
        if isinstance(value, Undefined | Markup):
            return str(value)
        if isinstance(value, HouseRuled):
            value = house_rule_mark(self.page, as_text(value))
        if isinstance(value, Html):
            return self.md.htmlStash.store(str.__str__(value))
        if callable(value):
            raise TypeError("a macro needs brackets and its arguments after it")
        return as_markdown(as_text(value))

    def _describe(self, error: Exception, names: list[str]) -> str:
        if isinstance(error, TemplateSyntaxError):
            line, problem = (
                error.lineno,
                f"{error.message} (to show a macro as it is, put it between {{% raw %}} and {{% endraw %}})",
            )
        else:
            frames = traceback.extract_tb(error.__traceback__)
            line = next((frame.lineno or 1 for frame in reversed(frames) if frame.filename == _PAGE_CODE), 1)
            problem = (
                str(error) if isinstance(error, TablesideError | UndefinedError) else f"{type(error).__name__}: {error}"
            )
            if unknown := re.fullmatch(r"'(\w+)' is undefined", problem):
                problem = f"there is no macro “{unknown[1]}”. {suggest(unknown[1], names)}"
        if not isinstance(error, TablesideError) and (place := blame(error, self.page.project.own_games)):
            is_own_page = (self.page.project.own_pages / self.page.path).exists()
            return f"{place} (while building {self.page.source})" if is_own_page else place
        return f"{self.page.source}:{line + self.page.first_line - 1}: {problem}"


class _Environment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        found = super().getattr(obj, attribute)
        if isinstance(found, Undefined) and not isinstance(obj, Undefined):
            known = list(
                map(str, obj if isinstance(obj, dict) or hasattr(obj, "keys") else getattr(obj, "__dict__", ()))
            )
            return self.undefined(f"there is no “{attribute}” here. {suggest(attribute, known)}")
        return found


@pass_context
def _finalize(context: Context, value: object) -> str:
    printer: Callable[[object], str] = context["_print"]
    return printer(value)


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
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
