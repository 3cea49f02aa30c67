"""Reads a table's column as a die's results, such as "1–3", "00" and "6+"."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import NamedTuple

from calculators.core.wording import number
from calculators.dice import parse

_WHOLE = r"[-+−–]?\d{1,5}"
_SPAN = re.compile(
    rf"(?P<below><=?|≤|up to )? ?(?P<above>>=?|≥)? ?(?P<low>{_WHOLE})"
    rf"(?: ?(?:[-‐‑‒–—−~…]|\.\.+|to) ?(?P<high>{_WHOLE}))?"
    r"(?P<more> ?\+| (?:or|and) (?:more|higher|above|over|up|better|greater))?"
    r"(?P<less>[-−–]| (?:or|and) (?:less|lower|below|under|fewer))?[.:)%*†]?(?: \([^\d()]*\))?"
)
_SEPARATOR = re.compile(r" ?[,;/] ?(?:or )?| or (?=\d)")
_COMMON_DICE = (
    *("d4", "d6", "d8", "d10", "d12", "d20", "d100"),
    *("2d4", "2d6", "2d8", "2d10", "2d12", "3d6", "d66", "d666"),
)
_MOST_RESULTS = 2000


class Span(NamedTuple):
    low: float
    high: float


@lru_cache(maxsize=4096)
def read_spans(cell: str) -> tuple[Span, ...]:
    """The totals that a cell names; nothing if it is not of this kind. "00" is 100, and "000" is 1,000."""
    spans = []
    for part in _SEPARATOR.split(" ".join(cell.lower().split())):
        found = _SPAN.fullmatch(part)
        if found is None:
            return ()
        low, high = _total(found["low"]), _total(found["high"] or found["low"])
        if found["below"] or found["less"]:
            spans.append(Span(-inf, high - (found["below"] == "<")))
        elif found["above"] or found["more"]:
            spans.append(Span(low + (found["above"] == ">"), inf))
        elif found["low"] in ("00", "000") and high < low:
            # The table runs from 00 to 99.
            spans += [Span(low, low), Span(1, high)]
        else:
            spans.append(Span(min(low, high), max(low, high)))
    return tuple(spans)


def _total(written: str) -> int:
    return 10 ** len(written) if written in ("00", "000") else int(re.sub("[−–]", "-", written))


@lru_cache(maxsize=256)
def chances_of(notation: str) -> dict[int, Fraction]:
    """The chance of each total; nothing for dice with more totals than a table would list."""
    odds = parse(notation).odds()
    if odds.high - odds.low > _MOST_RESULTS:
        return {}
    return {total: odds.exactly(total) for total, ways in odds.items() if ways}


class Results:
    """Which totals of a roll lead to each entry of a table."""

    def __init__(self, notation: str, entries: Sequence[Sequence[Span]]) -> None:
        self.notation = notation
        self.chances = chances_of(notation)
        if re.fullmatch("1?d(?:100?|%)", notation):
            entries = _with_zero_as_top_face(entries, max(self.chances))
        self.totals = [
            [total for total in self.chances if any(span.low <= total <= span.high for span in spans)]
            for spans in entries
        ]
        claims = Counter(total for totals in self.totals for total in totals)
        self.gaps = [total for total in self.chances if not claims[total]]
        self.overlaps = [total for total in self.chances if claims[total] > 1]

    @property
    def misfits(self) -> int:
        """How many totals have no entry, and entries no total."""
        return len(self.gaps) + self.totals.count([])

    def chance(self, entry: int) -> Fraction:
        return sum((self.chances[total] for total in self.totals[entry]), Fraction(0))


def _with_zero_as_top_face(entries: Sequence[Sequence[Span]], top: int) -> Sequence[Sequence[Span]]:
    """A ten-sided die shows 0 for 10, so its table may end in "9–0", or run from 0 to 9."""
    first, *between, last = entries
    if all(span.low == 0 for span in last):
        return [first, *between, [Span(span.high or top, top) for span in last]]
    if first[0].low == 0 and all(span.high < top for spans in entries for span in spans):
        return [[*first, Span(top, top)], *between, last]
    return entries


def common_dice(entries: Sequence[Sequence[Span]]) -> list[str]:
    """The usual rolls that start and end where the entries do."""
    low = min(span.low for spans in entries for span in spans)
    high = max(span.high for spans in entries for span in spans)
    return [each for each in _COMMON_DICE if (low, high) == (min(chances_of(each)), max(chances_of(each)))]


def as_digits(notation: str) -> list[str]:
    """The roll with one die for the tens and one for the units, as a table that is headed 2d6, d6 or d88 may want."""
    if sides := re.fullmatch(r"1?d([468])([468])", notation):
        return [f"d{sides[1]}*10+d{sides[2]}"]
    return {"2d6": ["d66"], "d6": ["d66"], "3d6": ["d666"], "2d10": ["d100"]}.get(notation, [])


def in_ranges(totals: Sequence[int]) -> str:
    """[1, 2, 3, 7] is "1–3, 7"."""
    runs = ([total for _, total in run] for _, run in groupby(enumerate(totals), lambda pair: pair[1] - pair[0]))
    return ", ".join(number(run[0]) + (f"–{number(run[-1])}" if len(run) > 1 else "") for run in runs)
