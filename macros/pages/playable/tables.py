"""Gives each table a frame to scroll in and rows to link to, and the tools to roll, sort and filter that suit it."""

from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from calculators.core.wording import percent
from calculators.view.html import Html, slug, tag
from macros.pages.anchors import loosely
from macros.pages.page import Page
from macros.pages.playable.grid import Entry, Grid, Roll, unstacked
from macros.pages.playable.results import in_ranges

LONG_TABLE = 15
# A d20's table is rolled on, or read from top to bottom.
_LONG_ROLLED_TABLE = 21
_WIDE_TABLE = 5
_LENGTH_OF_PROSE = 35
_INTRODUCTIONS = {"p", "h1", "h2", "h3", "h4", "h5", "h6"}


def frame_tables(page: Page, root: Element, text_of: Callable[[Element], str]) -> None:
    language = page.project.settings.language
    for parent in root.findall(".//table/.."):
        children: list[Element] = []
        above: list[Element] = []
        for child in parent:
            if child.tag == "table":
                grids = [Grid(table, text_of) for table in unstacked(child, language, text_of)]
                children += [_framed(page, grid, above) if grid.is_regular else grid.table for grid in grids]
                continue
            children.append(child)
            if child.tag in _INTRODUCTIONS:
                above = [*above[-1:], child] if child.tag == "p" else [child]
        parent[:] = children


def anchor_entries(page: Page, root: Element, text_of: Callable[[Element], str]) -> None:
    """An entry such as [Charm](#charm), with no heading of that name, is itself the place that it names."""
    links = [link for link in root.iterfind(".//tbody//a[@href]") if link.attrib["href"].startswith("#")]
    taken = set(map(loosely, page.found.ids)) if links else set()
    for link in links:
        anchor = unquote(link.attrib["href"][1:])
        if loosely(anchor) == loosely(text_of(link)) and loosely(anchor) not in taken:
            taken.add(loosely(anchor))
            link.set("id", page.unique_id(anchor))


def _framed(page: Page, grid: Grid, above: list[Element]) -> Element:
    settings = page.project.settings
    # Before the headings are found, as these ids have been published.
    for row, first in zip(grid.rows, grid.column(0), strict=True):
        given = row[0].attrib.pop("id", None)
        page.found.ids.discard(given or "")
        row.set("id", page.unique_id(given or f"{slug(grid.names[0]) or 'row'}-{slug(first)[:60]}"))
    grid.find_headings(settings.language)
    for heading in grid.headings:
        heading.set("scope", "col")
    for row in grid.rows:
        row[0].tag = "th"
        row[0].set("scope", "row")

    _widen_prose(grid)

    introduction = " ".join(map(grid.text_of, above))
    roll = grid.roll(settings.language, introduction) if page.rolls else None
    if roll:
        _report_slips(page, grid, roll)
        _mark_results(page, grid, roll)
    filters = _filters(page, grid, is_long=len(grid.rows) >= (_LONG_ROLLED_TABLE if roll else LONG_TABLE))

    # A keyboard can scroll only what it can focus.
    name = ", ".join(filter(None, grid.names))
    frame = Element("div", {"class": "scroller", "tabindex": "0", "role": "group", "aria-label": name})
    grid.table.set("class", "figures")
    frame.append(grid.table)
    frame.tail, grid.table.tail = grid.table.tail, None
    if not roll and not filters:
        return frame
    outer = Element("div", {"class": "playable"} | ({"data-dice": roll.results.notation} if roll else {}))
    is_folded = roll is not None and roll.width < len(grid.headings)
    sorts = bool(filters) and not is_folded
    tools = _roll_buttons(page, roll, introduction) if roll else []
    outer.text = page.hold(tag("div", tools, filters, class_="table-tools", data_sorts=sorts, data_search_exclude=True))
    outer.append(frame)
    outer.tail, frame.tail = frame.tail, None
    return outer


def _widen_prose(grid: Grid) -> None:
    """A wide table scrolls in any case, so its sentences need not run a word to a line."""
    for place, heading in enumerate(grid.headings if len(grid.headings) >= _WIDE_TABLE else ()):
        if max(map(len, grid.column(place)), default=0) >= _LENGTH_OF_PROSE:
            heading.set("class", "prose")


def _report_slips(page: Page, grid: Grid, roll: Roll) -> None:
    results = roll.results
    for totals, problem in ((results.gaps, "no row"), (results.overlaps, "more than one row")):
        if totals:
            message = f"this {results.notation} table has {problem} for {in_ranges(totals)}"
            page.report(_line_of(page, grid), message)


def _line_of(page: Page, grid: Grid) -> str:
    """The line of the page that has the most of the table's first row, since the tree keeps no positions."""
    words = set(" ".join(map(grid.text_of, grid.rows[0])).split())
    rows = (line for line in page.source.body.split("\n") if "|" in line)
    return max(rows, key=lambda line: len(words.intersection(line.replace("|", " ").split())), default="table(")


def _mark_results(page: Page, grid: Grid, roll: Roll) -> None:
    word = page.project.words
    chances = {}
    for number, entry in enumerate(roll.entries):
        grid.rows[entry.row][entry.column].set("data-totals", " ".join(map(str, roll.results.totals[number])))
        chances[entry] = percent(roll.results.chance(number))
    for start in reversed(range(0, len(grid.headings), roll.width)):
        for row in grid.table.findall("thead/tr"):
            heading = Element("th", {"class": "chance", "scope": "col"})
            heading.text = word("Chance")
            row.insert(start + roll.width, heading)
        for place, row in enumerate(grid.rows):
            cell = Element("td", {"class": "chance"})
            cell.text = chances.get(Entry(place, start), "")
            row.insert(start + roll.width, cell)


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


def _roll_buttons(page: Page, roll: Roll, introduction: str) -> list[Html]:
    """Some tables are for combining a roll on each column, and the text above them says so."""
    word = page.project.words
    buttons = [tag("button", word("Roll"), type="button", class_="roll-table")]
    if roll.width > 2 and "column" in introduction.lower():
        each = tag("button", word("Each column"), type="button", class_="roll-table", data_columns=roll.width - 1)
        buttons.append(each)
    return [*buttons, tag("span", roll.results.notation, class_="table-dice")]
