"""Gives each table a frame to scroll in and rows to link to, and the tools to roll, sort and filter that suit it."""

from collections.abc import Callable
from statistics import median
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from calculators.view.html import Html, slug, tag
from macros.pages.anchors import loosely
from macros.pages.page import Page
from macros.pages.playable.grid import Grid
from macros.pages.playable.introductions import Introduction, introductions
from macros.pages.playable.random_tables import find_roll
from macros.pages.playable.roll_tools import make_rollable

LONG_TABLE = 15
# A d20's table is rolled on, or read from top to bottom.
_LONG_ROLLED_TABLE = 21
_WIDE_TABLE = 5
_DESCRIBED_TABLE = 3
_LENGTH_OF_NUMBER = len("100-120")
_LENGTH_OF_PROSE = 35


def frame_tables(page: Page, root: Element, text_of: Callable[[Element], str]) -> None:
    parents = root.findall(".//table/..")
    above = introductions(root) if parents else {}

    def framed(table: Element) -> list[Element]:
        grids = Grid(table, text_of, page.project.settings.language).parts()
        introduction = above.get(table, Introduction([], []))
        return [_framed(page, grid, introduction) if grid.is_regular else grid.table for grid in grids]

    for parent in parents:
        parent[:] = [each for child in parent for each in (framed(child) if child.tag == "table" else [child])]


def anchor_entries(page: Page, root: Element, text_of: Callable[[Element], str]) -> None:
    """An entry such as [Charm](#charm), with no heading of that name, is itself the place that it names."""
    links = [link for link in root.iterfind(".//tbody//a[@href]") if link.attrib["href"].startswith("#")]
    taken = set(map(loosely, page.found.ids)) if links else set()
    for link in links:
        anchor = unquote(link.attrib["href"][1:])
        if loosely(anchor) == loosely(text_of(link)) and loosely(anchor) not in taken:
            taken.add(loosely(anchor))
            link.set("id", page.unique_id(anchor))


def _framed(page: Page, grid: Grid, introduction: Introduction) -> Element:
    # Before the headings are found, as these ids have been published.
    for row, first in zip(grid.rows, grid.column(0), strict=True):
        given = row[0].attrib.pop("id", None)
        page.found.ids.discard(given or "")
        row.set("id", page.unique_id(given or f"{slug(grid.names[0]) or 'row'}-{slug(first)[:60]}"))
    grid.find_headings()
    for heading in grid.headings:
        heading.set("scope", "col")
    _widen_prose(grid)
    is_described = _is_described(grid)
    roll = find_roll(grid, introduction) if page.rolls else None
    for row in () if roll and roll.is_sideways else grid.rows:
        row[0].tag = "th"
        row[0].set("scope", "row")

    tools = make_rollable(page, grid, roll, " ".join(map(grid.text_of, introduction.near[-2:]))) if roll else []
    filters = _filters(page, grid, is_long=len(grid.rows) >= (_LONG_ROLLED_TABLE if roll else LONG_TABLE))

    # A keyboard can scroll only what it can focus.
    name = ", ".join(filter(None, grid.names))
    frame = Element("div", {"class": "scroller", "tabindex": "0", "role": "group", "aria-label": name})
    grid.table.set("class", "figures")
    if is_described:
        grid.table.set("data-described", "")
    frame.append(grid.table)
    frame.tail, grid.table.tail = grid.table.tail, None
    if not roll and not filters:
        return frame
    outer = Element("div", {"class": "playable"})
    if roll:
        outer.attrib |= {"data-dice": roll.choices[0].notation, "data-entry-width": str(roll.width)}
    is_folded = roll is not None and roll.width < len(grid.headings)
    sorts = bool(filters) and not is_folded
    outer.text = page.hold(tag("div", tools, filters, class_="table-tools", data_sorts=sorts, data_search_exclude=True))
    outer.append(frame)
    outer.tail, frame.tail = frame.tail, None
    return outer


def _widen_prose(grid: Grid) -> None:
    """A wide table scrolls in any case, so its sentences need not run a word to a line."""
    for place, heading in enumerate(grid.headings if len(grid.headings) >= _WIDE_TABLE else ()):
        if max(map(len, grid.column(place)), default=0) >= _LENGTH_OF_PROSE:
            heading.set("class", "prose")


def _is_described(grid: Grid) -> bool:
    """Whether each row is a number, a name and a description, which a phone shows below the other two."""
    if len(grid.names) != _DESCRIBED_TABLE or not grid.rows:
        return False
    numbers, names, descriptions = ([len(text) for text in grid.column(place)] for place in range(_DESCRIBED_TABLE))
    return max(numbers) <= _LENGTH_OF_NUMBER < max(names) < _LENGTH_OF_PROSE <= median(descriptions)


def _filters(page: Page, grid: Grid, is_long: bool) -> list[Html]:
    """A heading's `data-filter` asks for "chips" or a "menu" of its column's values."""
    word = page.project.words
    asked = [(place, kind) for place, each in enumerate(grid.headings) if (kind := each.get("data-filter"))]
    filters = [(_chips if kind == "chips" else _menu)(page, grid, place) for place, kind in asked]
    has_chips = any(kind == "chips" for _, kind in asked)
    if is_long and not has_chips and page.source.meta.get("layout") != "sheet":
        filters.insert(0, tag("input", type="search", placeholder=word("Filter"), aria_label=word("Filter")))
    return filters


def _chips(page: Page, grid: Grid, column: int) -> Html:
    word = page.project.words
    chips = [
        tag("button", value or word("All"), type="button", value=value, aria_pressed="false" if value else "true")
        for value in ("", *sorted(set(filter(None, grid.column(column)))))
    ]
    return tag("div", chips, class_="presets", role="group", aria_label=grid.names[column], data_filter_column=column)


def _menu(page: Page, grid: Grid, column: int) -> Html:
    """The page's script fills it, in the order that the column sorts in."""
    name = grid.names[column]
    return tag("select", tag("option", name, value=""), aria_label=name, data_filter_column=column)
