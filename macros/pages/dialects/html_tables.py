"""Rewrites a random table that is typed in HTML as Markdown, so that it rolls."""

import re

from macros.pages.code import replace_outside_code
from macros.pages.playable.dice import dice_pattern

_TABLE = r"^<table\b(?:(?!<table\b)(?s:.))*?</table>"
_ROW = re.compile(r"<tr\b[^>]*>(.*?)</tr>", re.DOTALL)
_CELL = re.compile(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", re.DOTALL)
_LOST_IN_MARKDOWN = re.compile(r"<(?:caption|div|h\d|ol|ul|pre)\b|\b(?:colspan|rowspan|id)=")


def with_random_tables_as_markdown(text: str, language: str) -> str:
    def as_markdown(table: re.Match[str]) -> str:
        rows = [list(map(_on_one_line, _CELL.findall(row))) for row in _ROW.findall(table[0])]
        is_regular = len(rows) > 2 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        if not is_regular or _LOST_IN_MARKDOWN.search(table[0]) or not dice_pattern(language).search(rows[0][0]):
            return table[0]
        rows.insert(1, ["-"] * len(rows[0]))
        return "\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows)

    return replace_outside_code(_TABLE, as_markdown, text) if "<table" in text else text


def _on_one_line(cell: str) -> str:
    without_paragraphs = re.sub(r"</?p>", "", re.sub(r"</p>\s*<p>", "<br>", cell))
    return " ".join(without_paragraphs.split()).replace("|", "&#124;")
