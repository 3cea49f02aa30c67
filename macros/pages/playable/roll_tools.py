"""Gives a random table its Roll button and each entry its chance, and reports its gaps and overlaps."""

from xml.etree.ElementTree import Element, SubElement

from calculators.core.wording import percent
from calculators.view.html import Html, tag
from macros.pages.page import Page
from macros.pages.playable.grid import Grid
from macros.pages.playable.random_tables import Roll
from macros.pages.playable.results import in_ranges


def make_rollable(page: Page, grid: Grid, roll: Roll, introduction: str) -> list[Html]:
    """Marks the table's entries, and gives the tools that go above it."""
    word = page.project.words
    _report_slips(page, grid, roll)
    for entry, cell in enumerate(roll.cells):
        totals = {total for results in roll.choices for total in results.totals[entry]}
        cell.set("data-totals", " ".join(map(str, sorted(totals))))

    tools = [tag("button", word("Roll"), type="button", class_="roll-table")]
    # Some tables are for combining a roll on each column, and the text above them says so.
    if roll.width > 2 and "column" in introduction.lower():
        each = tag("button", word("Each column"), type="button", class_="roll-table", data_columns=roll.width - 1)
        tools.append(each)
    notes = [word("with no modifier")] if roll.takes_modifier else []
    if len(roll.choices) > 1:
        options = [tag("option", results.notation) for results in roll.choices]
        tools.append(tag("select", options, class_="dice-choice", aria_label=word("Dice"), autocomplete="off"))
    else:
        notes.insert(0, roll.choices[0].notation)

    if roll.is_sideways:
        for entry, cell in enumerate(roll.cells):
            _write_chance(SubElement(cell, "small", {"class": "chance"}), roll, entry)
    elif roll.width < len(grid.headings) and (shared := _shared_chance(roll)):
        # A column of chances for each fold would push the last off a phone.
        notes.append(word("{chance} each", chance=shared))
    else:
        _add_chance_columns(grid, roll, word("Chance"))
    return [*tools, tag("span", ", ".join(notes), class_="table-dice")]


def _shared_chance(roll: Roll) -> str | None:
    chances = {results.chance(entry) for results in roll.choices for entry in range(len(roll.cells))}
    return percent(chances.pop()) if len(chances) == 1 else None


def _add_chance_columns(grid: Grid, roll: Roll, heading: str) -> None:
    entries = {cell: entry for entry, cell in enumerate(roll.cells)}
    for start in reversed(range(0, len(grid.headings), roll.width)):
        for row in grid.table.findall("thead/tr"):
            row.insert(start + roll.width, Element("th", {"class": "chance", "scope": "col"}))
            row[start + roll.width].text = heading
        for row in grid.rows:
            row.insert(start + roll.width, Element("td", {"class": "chance"}))
            if row[start] in entries:
                _write_chance(row[start + roll.width], roll, entries[row[start]])


def _write_chance(place: Element, roll: Roll, entry: int) -> None:
    """The page's script swaps in the chance for whichever dice are chosen."""
    chances = [percent(results.chance(entry)) for results in roll.choices]
    place.text = chances[0]
    if len(chances) > 1:
        place.set("data-chances", " ".join(chances))


def _report_slips(page: Page, grid: Grid, roll: Roll) -> None:
    results = roll.choices[0]
    for totals, problem in ((results.gaps, "no row"), (results.overlaps, "more than one row")):
        if totals:
            message = f"this {results.notation} table has {problem} for {in_ranges(totals)}"
            page.report(_line_of(page, grid), message)


def _line_of(page: Page, grid: Grid) -> str:
    """The line of the page that has the most of the table's first row, since the tree keeps no positions."""
    words = set(" ".join(map(grid.text_of, grid.rows[0])).split())
    rows = (line for line in page.source.body.split("\n") if "|" in line)
    return max(rows, key=lambda line: len(words.intersection(line.replace("|", " ").split())), default="table(")
