"""A table in a page, read as headings and rows of text; and the roll that it is for, if any."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from macros.pages.playable.dice import dice_pattern, notation_for
from macros.pages.playable.results import Results, chances_of, fitting, read_spans

# A heading that says "this is the roll" without naming the die.
_ROLL_HEADING = re.compile(r"(?:(?:die|dice) )?(?:roll|result|total)s?|die|dice|[#d]?", re.IGNORECASE)
_SHARE_OF_ROWS_WITH_RESULTS = 0.75


class Entry(NamedTuple):
    """Where a result stands. A table that is folded to save paper has several side by side."""

    row: int
    column: int


class Roll(NamedTuple):
    results: Results
    entries: list[Entry]
    width: int
    """The columns that one entry takes, with its number."""


class Grid:
    def __init__(self, table: Element, text_of: Callable[[Element], str]) -> None:
        self.table = table
        self.headings = table.findall("thead/tr/th")
        self.rows = table.findall("tbody/tr")
        self.names = [text_of(heading) for heading in self.headings]
        self.text_of = text_of

    @property
    def is_regular(self) -> bool:
        """As a Markdown table always is, and one typed in HTML may not be."""
        return bool(self.headings) and all(len(row) == len(self.headings) for row in self.rows)

    def column(self, place: int) -> list[str]:
        return [self.text_of(row[place]) for row in self.rows]

    def find_headings(self, language: str) -> None:
        """Markdown demands a row of headings. Authors leave it blank, and put theirs below it or have none."""
        head, body = self.table.find("thead"), self.table.find("tbody")
        if any(self.names) or head is None or body is None or head.find(".//img") is not None:
            return
        head[0].set("hidden", "")
        if len(self.rows) < 2:
            return
        first = self.rows[0]
        names = [self.text_of(cell) for cell in first]
        is_bold = all(
            cell.find("strong") is not None and not (cell.text or cell[-1].tail)
            for cell in first
            if len(cell) or cell.text
        )
        if dice_pattern(language).fullmatch(names[0]) or (is_bold and any(names[1:]) and not read_spans(names[0])):
            body.remove(self.rows.pop(0))
            head.append(first)
            self.headings, self.names = list(first), names
            for cell in first:
                cell.tag = "th"

    def roll(self, language: str, introduction: str = "") -> Roll | None:
        """What the first column is the results of. `introduction` is the text above, which may name the die."""
        given = self.headings[0].get("data-dice")
        if given == "none" or len(self.headings) < 2:
            return None
        named = list(_dice_in(self.names[0] if given is None else given, language))
        if not named and not _ROLL_HEADING.fullmatch(self.names[0]):
            return None
        width = self._entry_width()
        cells = {
            Entry(row, column): text
            for column in range(0, len(self.headings), width)
            for row, text in enumerate(self.column(column))
            if text
        }
        entries = [entry for entry, text in cells.items() if read_spans(text)]
        if len(entries) < max(2, _SHARE_OF_ROWS_WITH_RESULTS * len(cells)):
            return None
        spans = [read_spans(cells[entry]) for entry in entries]
        if named:
            results: Results | None = min((Results(each, spans) for each in named), key=lambda each: len(each.gaps))
        else:
            results = fitting(spans, reversed(list(_dice_in(introduction, language))))
        return Roll(results, entries, width) if results and any(results.totals) else None

    def _entry_width(self) -> int:
        """Less than the table's width if its numbers go on in a later column, under the same heading."""
        columns = len(self.headings)
        highest = max((span.high for text in self.column(0) for span in read_spans(text)), default=0)
        for width in range(2, columns // 2 + 1):
            if columns % width == 0 and all(name in (self.names[0], "") for name in self.names[::width]):
                first, second = (set(filter(None, self.column(place))) for place in (0, width))
                is_numbered = second and all(map(read_spans, second)) and not first & second
                if is_numbered and max(span.high for text in second for span in read_spans(text)) >= highest - 1:
                    return width
        return columns


def unstacked(table: Element, language: str, text_of: Callable[[Element], str]) -> list[Element]:
    """The tables that were typed as one, each after the first starting at a row such as "| d6 | Ideal |"."""
    tables = [table]
    body = table.find("tbody")
    if (
        body is None
        or len(body) < 4
        or not any(dice_pattern(language).fullmatch(text_of(each)) for each in table.iterfind("thead/tr/th[1]"))
    ):
        return tables
    rows, body[:] = list(body), []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        is_heading = len(row) and dice_pattern(language).fullmatch(text_of(row[0]))
        if is_heading and len(body) and following is not None and len(following) and read_spans(text_of(following[0])):
            tables.append(Element("table"))
            SubElement(tables[-1], "thead").append(row)
            body = SubElement(tables[-1], "tbody")
            for cell in row:
                cell.tag = "th"
        else:
            body.append(row)
    return tables


def _dice_in(text: str, language: str) -> Iterator[str]:
    for printed in dice_pattern(language).findall(text):
        if (notation := notation_for(printed)) and chances_of(notation):
            yield notation
