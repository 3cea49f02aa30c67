"""Decides whether a table is one to roll on, with which dice, and where its results stand.

Many tables are numbered by something else, such as levels or damage taken. Chances for those would be wrong numbers,
so that the rows fit a die is never enough by itself.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from macros.pages.playable.dice import dice_pattern, notation_at
from macros.pages.playable.grid import Grid
from macros.pages.playable.introductions import Introduction
from macros.pages.playable.results import Results, Span, as_digits, chances_of, common_dice, read_spans

# Headings that say "this is the roll" without naming the die, and those that only might.
_SAYS_ROLL = re.compile(
    r"(?:(?:die|dice) )?rolls?|(?:die|dice|roll)(?: result)?|[d%]|dados?|dés?|hod|jet|rzut|tirada|wurf|бросок", re.I
)
_MAY_BE_ROLL = re.compile(r"(?:result|total|score|number|no\.|#|ergebnis|résultat|resultado|результат)?s?", re.I)
# The chances of such a roll depend on how many dice are thrown.
_POOL = re.compile(r"\b(?:dice|\d*d\d+s?)\b[^.]{0,60}\b(?:highest|lowest|pool|equal to)\b|\bpool of (?:dice|d\d)", re.I)
_SAYS_ROLL_ON = re.compile(r"\broll(?:s|ing)? (?:once )?on\b[^.]{0,40}\b(?:table|below)|^random\b|\bevents$", re.I)
_ROLLED_FOR_ANOTHER_END = re.compile(r"\)?(?: \w+)? (?:damage|hit points|hp|rounds|minutes|hours|days)\b", re.I)
_MODIFIER = re.compile(r" ?[+±] ?[^\W\d]| ?-[A-Z]|,? (?:plus|(?:and )?add(?:ing)?)\b")
_SHARE_OF_ROWS_WITH_RESULTS = 0.75

Spans = Sequence[Sequence[Span]]


class Roll(NamedTuple):
    choices: list[Results]
    """One for each of the dice that the table offers, the best fit first."""
    cells: list[Element]
    """Those that hold the totals, one for each entry."""
    width: int
    """The columns that an entry takes, with its number. A folded table has several entries side by side."""
    takes_modifier: bool

    @property
    def is_sideways(self) -> bool:
        """Whether the totals run along the top, each with its result below."""
        return self.width == 1


def find_roll(grid: Grid, introduction: Introduction) -> Roll | None:
    given = grid.headings[0].get("data-dice")
    if given == "none" or len(grid.headings) < 2 or not grid.rows:
        return None
    label, cells, width = _sideways(grid) or _downwards(grid)
    if not cells:
        return None
    spans = [read_spans(grid.text_of(cell)) for cell in cells]
    near = [*map(grid.text_of, introduction.near), *grid.names]
    if named := list(dict.fromkeys(_dice_in(given or label, grid.language))):
        choices = _named(named, spans, is_certain=bool(given) or grid.is_dice(label))
    elif _SAYS_ROLL.fullmatch(label) or _MAY_BE_ROLL.fullmatch(label):
        texts = [*map(grid.text_of, introduction.far), *near]
        likely = [dice for text in texts for dice in _dice_in(text, grid.language)][::-1]
        is_folded = 1 < width < len(grid.headings)
        if _SAYS_ROLL.fullmatch(label) or is_folded or any(map(_SAYS_ROLL_ON.search, texts)):
            likely += common_dice(spans)
        # Little else is numbered to exactly a hundred.
        likely += [dice for dice in common_dice(spans) if dice in ("d66", "d100", "d666")]
        if _POOL.search(" ".join(near)):
            likely = [dice for dice in likely if "k" in dice or "dl" in dice]
        choices = _first_that_fits(likely, spans)
    else:
        return None
    return Roll(choices, cells, width, _takes_modifier(choices, near, grid.language)) if choices else None


def _sideways(grid: Grid) -> tuple[str, list[Element], int] | None:
    """A row of totals over a row of results, perhaps with a label ahead of them."""
    rows = [list(row) for row in grid.rows]
    if any(grid.names):
        rows.insert(0, grid.headings)
    if len(rows) != 2:
        return None
    first, *cells = rows[0]
    label = grid.text_of(first)
    if read_spans(label):
        label, cells = "", [first, *cells]
    spans = [read_spans(grid.text_of(cell)) for cell in cells]
    has_range = any(span.low < span.high for each in spans for span in each)
    return (label, cells, 1) if len(cells) > 2 and all(spans) and (label or has_range) else None


def _downwards(grid: Grid) -> tuple[str, list[Element], int]:
    width = _entry_width(grid)
    filled = [row[at] for at in range(0, len(grid.headings), width) for row in grid.rows if grid.text_of(row[at])]
    cells = [cell for cell in filled if read_spans(grid.text_of(cell))]
    # A second die then picks among the rows of the first.
    has_second_die = grid.is_dice(grid.names[1]) and all(map(read_spans, filter(None, grid.column(1))))
    is_numbered = len(cells) >= max(2, _SHARE_OF_ROWS_WITH_RESULTS * len(filled))
    return grid.names[0], cells if is_numbered and not has_second_die else [], width


def _entry_width(grid: Grid) -> int:
    """Less than the table's width if its numbers go on in a later column, under the same heading."""
    columns = len(grid.headings)
    highest = max((span.high for text in grid.column(0) for span in read_spans(text)), default=0)
    for width in range(2, columns // 2 + 1):
        if columns % width == 0 and all(name in (grid.names[0], "") for name in grid.names[::width]):
            first, second = (set(filter(None, grid.column(place))) for place in (0, width))
            is_numbered = second and all(map(read_spans, second)) and not first & second
            if is_numbered and max(span.high for text in second for span in read_spans(text)) >= highest - 1:
                return width
    return columns


def _named(notations: list[str], spans: Spans, is_certain: bool) -> list[Results]:
    """With more than dice in the heading, as in "DC (d20)", most totals must have a row."""
    choices = sorted((Results(notation, spans) for notation in notations), key=lambda results: results.misfits)
    digits = [dice for dice in as_digits(notations[0]) if choices[0].misfits or dice in common_dice(spans)]
    if by_digit := _first_that_fits(digits, spans):
        return by_digit
    return [
        results
        for results in choices
        if any(results.totals) and (is_certain or 2 * len(results.gaps) < len(results.chances))
    ]


def _first_that_fits(notations: Sequence[str], spans: Spans) -> list[Results]:
    tried = (Results(notation, spans) for notation in dict.fromkeys(notations))
    return next(([results] for results in tried if not results.misfits and not results.overlaps), [])


def _takes_modifier(choices: list[Results], texts: list[str], language: str) -> bool:
    """Whether the text adds something to the table's dice, or the table has a row that they cannot reach."""
    has_row_out_of_reach = not all(map(any, zip(*(results.totals for results in choices), strict=True)))
    return has_row_out_of_reach or any(
        _MODIFIER.match(text, found.end()) and chances_of(notation_at(found) or "0") == choices[0].chances
        for text in texts
        for found in dice_pattern(language).finditer(text)
    )


def _dice_in(text: str, language: str) -> Iterator[str]:
    for found in dice_pattern(language).finditer(text):
        notation = None if _ROLLED_FOR_ANOTHER_END.match(text, found.end()) else notation_at(found)
        if notation and chances_of(notation):
            yield notation
