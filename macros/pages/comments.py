"""Takes an author's notes out of a page, before anything else reads it."""

import re

from macros.pages.code import replace_outside_code

# Marks a line end that is kept only so that messages give the right line.
_CUT = "\ue001"
_CUT_LINES = re.compile(f"{_CUT}\n?")
# A note that opens a line and is never closed runs to the end of the page, as it does in the author's editor.
_NOTE = r"<!--(?s:.*?)-->|(?<![\d%])%%(?s:.*?)%%"
_COMMENT = rf"(?P<line>^[ \t]*(?>{_NOTE})[ \t]*\n(?=[ \t]*\|))|{_NOTE}|^[ \t]*(?:<!--|%%)(?s:.*)"


def without_comments(text: str) -> str:
    """Removes <!-- notes --> and %% notes %%. Lines keep their numbers until `close_cuts`."""
    if "<!--" not in text and "%%" not in text:
        return text
    return replace_outside_code(_COMMENT, lambda comment: cut(comment[0]), text)


def cut(text: str) -> str:
    """What stands in for removed text."""
    return f"{_CUT}\n" * text.count("\n")


def close_cuts(text: str) -> str:
    return _CUT_LINES.sub("", text)
