"""Reads tables out of pages and into a game's rules, so that its Python need copy nothing."""

import html
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from calculators.core.errors import suggest
from calculators.core.library import Game
from calculators.view.html import slug
from macros.errors import BuildError, short_path
from macros.pages.anchors import github_anchor, loosely
from macros.pages.comments import close_cuts, without_comments
from macros.pages.dialects.parsing import Parsed
from macros.pages.dialects.plugins import without_rollers
from macros.pages.playable.grid import Grid
from macros.pages.playable.introductions import Introduction, introductions
from macros.pages.playable.random_tables import find_roll
from macros.pages.playable.results import in_ranges
from macros.pages.source import parse_source
from macros.project.text import read_text

_WHOLE_NUMBER = re.compile(r"[-+−]?\d+(?:,\d{3})*")


def with_page_tables(game: Game, pages: Path, language: str = "en") -> dict[str, Any]:
    """The game's data, with each table that `[game.page_tables]` names by its page and heading."""
    data = game.data | {"about": dict(game.data.get("about", {}))}
    for name, place in game.details["page_tables"].items():
        try:
            found = _rules(name, *_find(pages, game.name, str(place), language))
            if taken := found.keys() & data.keys():
                raise ValueError(f"would replace “{min(taken)}”, which the rules already have")
        except ValueError as error:
            raise BuildError(f"{short_path(game.folder)}/rules.toml: game.page_tables.{name} {error}".strip()) from None
        data |= found
        data["about"] |= {key: {"page": place} for key in found}
    return data


def _find(pages: Path, game: str, place: str, language: str) -> tuple[Grid, Introduction]:
    """The first table under the heading, and the text that leads up to it."""
    path, _, anchor = place.partition("#")
    files = [file for file in (pages / game / path, pages / path) if file.is_file()]
    if not files or not files[0].resolve().is_relative_to(pages.resolve()):
        raise ValueError(f"names no page: there is no “{path}” in {short_path(pages / game)} or {short_path(pages)}")
    body = parse_source(path, read_text(files[0])).body
    parsed = Parsed(without_rollers(close_cuts(without_comments(body))), block_for=lambda _: None)
    text_of: Callable[[Element], str] = partial(_text_of, parsed)
    anchors: list[str] = []
    is_under = not anchor
    for element in parsed.root.iter():
        if re.fullmatch("h[1-6]", element.tag):
            anchors.append(element.get("id") or github_anchor(text_of(element)))
            is_under = not anchor or loosely(anchors[-1]) == loosely(anchor)
        elif element.tag == "table" and is_under and (grid := Grid(element, text_of, language).parts()[0]).is_regular:
            return grid, introductions(parsed.root)[element]
    hint = "" if anchor in anchors or not anchor else suggest(anchor, anchors)
    raise ValueError(f"names no table: there is none at “{place}”. {hint}")


def _text_of(parsed: Parsed, element: Element) -> str:
    markup = parsed.with_raw("".join(element.itertext()).replace("<", "&lt;"))
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def _rules(name: str, grid: Grid, introduction: Introduction) -> dict[str, Any]:
    """A table that is rolled on has a row for each total, and its dice beside it. Others go by their first column."""
    grid.find_headings()
    roll = find_roll(grid, introduction)
    if roll and roll.is_sideways:
        raise ValueError("needs its totals in the first column, not along the top")
    width = roll.width if roll else len(grid.names)
    texts = [[grid.text_of(cell) for cell in row] for row in grid.rows]
    if any("{{" in text for row in texts for text in row):
        raise ValueError("has a macro in it, which would need the rules that it is part of")
    columns = [
        slug(heading).replace("-", "_") or f"column_{place}" for place, heading in enumerate(grid.names[:width], 1)
    ]
    if roll is None:
        keys = [row[0] for row in texts]
        if repeated := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(f"has two rows called “{repeated}”")
        return {name: _with_numbers({row[0]: dict(zip(columns[1:], row[1:], strict=True)) for row in texts})}
    results = roll.choices[0]
    if slips := results.gaps + results.overlaps:
        raise ValueError(f"needs one row, and no more, for {in_ranges(sorted(slips))}")
    beside = {
        cell: row_texts[at + 1 : at + width]
        for row, row_texts in zip(grid.rows, texts, strict=True)
        for at, cell in enumerate(row)
    }
    rows = {
        total: dict(zip(columns[1:], beside[cell], strict=True))
        for cell, totals in zip(roll.cells, results.totals, strict=True)
        for total in totals
    }
    by_total = {str(total): rows[total] for total in sorted(rows)}
    return {name: _with_numbers(by_total), f"{name}_dice": results.notation}


def _with_numbers(rows: Mapping[str, Mapping[str, str]]) -> dict[str, dict[str, Any]]:
    """A column with only whole numbers in it holds them as numbers."""
    wordy = {column for cells in rows.values() for column, text in cells.items() if not _WHOLE_NUMBER.fullmatch(text)}
    return {
        key: {
            column: text if column in wordy else int(text.replace("−", "-").replace(",", ""))
            for column, text in cells.items()
        }
        for key, cells in rows.items()
    }
