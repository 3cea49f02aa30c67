"""Finds the code in a page's Markdown, so that what rewrites the rest can leave it alone."""

import re
from collections.abc import Callable
from functools import cache

FENCE = (
    r"^(?P<margin>[ \t>]*)(?P<fence>`{3,}|~{3,})(?P<info>[^`\n]*)\n(?P<fenced>(?:.*\n)*?)[ \t>]*(?P=fence)[`~]*[ \t]*$"
)
_SPAN = r"(?<![`\\])(?P<ticks>`++)(?:.|\n(?![ \t]*(?:\n|```)))+?(?<!`)(?P=ticks)(?!`)"
CODE = re.compile(f"(?P<code>{FENCE}|{_SPAN})", re.MULTILINE)


def replace_outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    """Like `re.sub`, with ^ and $ at each line. The pattern's groups must have names."""
    return _with_code(pattern).sub(lambda found: found["code"] or replace(found), text)


@cache
def _with_code(pattern: str) -> re.Pattern[str]:
    # The pattern comes first, so that it can claim a kind of code for itself.
    return re.compile(f"{pattern}|{CODE.pattern}", re.MULTILINE)
