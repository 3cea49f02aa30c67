"""A table in a page, read as headings and rows of text."""

import re
from collections.abc import Callable
from itertools import pairwise
from xml.etree.ElementTree import Element, SubElement

from macros.pages.playable.dice import dice_pattern
from macros.pages.playable.results import read_spans

# How Obsidian's Dice Roller marks a table.
_ROLLER_PREFIX = re.compile(r"^dice: ?(?=\d*d\d)")


class Grid:
    def __init__(self, table: Element, text_of: Callable[[Element], str], language: str) -> None:
        self.table, self.text_of, self.language = table, text_of, language
        self.headings = table.findall("thead/tr/th")
        self.rows = table.findall("tbody/tr")
        for heading in self.headings:
            if heading.text and heading.text.startswith("dice:"):
                heading.text = _ROLLER_PREFIX.sub("", heading.text)
        self.names = [text_of(heading) for heading in self.headings]

    @property
    def is_regular(self) -> bool:
        """As a Markdown table always is, and one typed in HTML may not be."""
        return bool(self.headings) and all(len(row) == len(self.headings) for row in self.rows)

    def column(self, place: int) -> list[str]:
        return [self.text_of(row[place]) for row in self.rows]

    def is_dice(self, text: str) -> bool:
        return dice_pattern(self.language).fullmatch(text) is not None

    def find_headings(self) -> None:
        """Markdown demands a row of headings. Authors leave it blank and put theirs below it, or have nothing else."""
        head, body = self.table.find("thead"), self.table.find("tbody")
        if head is None or body is None:
            return
        if any(self.names) and len(self.rows) == 1 and not any(len(cell) or cell.text for cell in self.rows[0]):
            # Python-Markdown gives a blank row to a table that has only headings.
            self.rows[0][:], head[0][:] = head[0][:], self.rows[0][:]
            self._take_headings(head[0])
            for cell in self.rows[0]:
                cell.tag = "td"
        if any(self.names) or head.find(".//img") is not None:
            return
        head[0].set("hidden", "")
        if len(self.rows) > 1 and self._reads_as_headings(self.rows[0]):
            body.remove(self.rows[0])
            head.append(self.rows.pop(0))
            self._take_headings(head[-1])

    def _reads_as_headings(self, row: Element) -> bool:
        first, *others = map(self.text_of, row)
        filled = [cell for cell in row if len(cell) or cell.text]
        is_bold = all(cell.find("strong") is not None and not (cell.text or cell[-1].tail) for cell in filled)
        heads_numbers = first and all(map(read_spans, self.column(0)[1:])) and len(self.rows) > 2
        return not read_spans(first) and bool(self.is_dice(first) or heads_numbers or (is_bold and any(others)))

    def _take_headings(self, row: Element) -> None:
        self.headings, self.names = list(row), [self.text_of(cell) for cell in row]
        for cell in row:
            cell.tag = "th"

    def parts(self) -> list["Grid"]:
        """The random tables that were typed as one, below or beside each other, each with its dice at its head."""
        if not self.is_regular or len(self.rows) < 2 or not self.is_dice(self.names[0]):
            return [self]
        return [part for stacked in self._stacked() for part in stacked._side_by_side()]

    def _stacked(self) -> list["Grid"]:
        firsts = self.column(0)
        starts = [at for at in range(1, len(firsts) - 1) if self.is_dice(firsts[at]) and read_spans(firsts[at + 1])]
        if not starts:
            return [self]
        rows = [self.headings, *map(list, self.rows)]
        edges = [0, *(start + 1 for start in starts), len(rows)]
        return [self._made_of(rows[top:bottom]) for top, bottom in pairwise(edges)]

    def _side_by_side(self) -> list["Grid"]:
        """Where the numbers start again. If they go on instead, it is one table, folded."""
        starts = [
            at
            for at in range(2, len(self.names) - 1)
            if self.is_dice(self.names[at]) and not self.is_dice(self.names[at - 1]) and self._starts_again(at)
        ]
        if not starts:
            return [self]
        rows, edges = [self.headings, *map(list, self.rows)], [0, *starts, len(self.names)]
        return [
            self._made_of([row[left:right] for row in rows if any(len(cell) or cell.text for cell in row[left:right])])
            for left, right in pairwise(edges)
        ]

    def _starts_again(self, column: int) -> bool:
        first, other = (read_spans(self.text_of(self.rows[0][place])) for place in (0, column))
        return bool(first and other) and (self.names[column] != self.names[0] or first[0].low == other[0].low)

    def _made_of(self, rows: list[list[Element]]) -> "Grid":
        table = Element("table")
        SubElement(SubElement(table, "thead"), "tr").extend(rows[0])
        for cell in rows[0]:
            cell.tag = "th"
        body = SubElement(table, "tbody")
        for cells in rows[1:]:
            SubElement(body, "tr").extend(cells)
        return Grid(table, self.text_of, self.language)
