"""A result for the terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from calculators.core.result import Block, Chart, Curves, Faces, Note, Result, Stats, Table, Working
from calculators.core.wording import percent
from calculators.view.curves import curves_table
from calculators.view.values import shown

_BAR_WIDTH = 30


def answer_text(result: Result) -> str:
    headline, blocks = result.blocks()
    parts = [f"{shown(headline, result.values)}  {headline.sentence}"] if headline else []
    if ruling := result.ruling:
        throws = (
            f"  {throw.label}: {throw.total}"
            + (f"  [{' '.join(str(face.number) for face in throw.faces)}]" if throw.faces else "")
            for throw in ruling.throws
        )
        parts.append("\n".join([ruling.text, *throws]))
    parts += ("\n".join(_lines(block, result.values)) for block in blocks)
    # Pasted text can reach an answer, and must not steer the terminal.
    return "".join(each if each == "\n" or each.isprintable() else " " for each in "\n\n".join(parts))


def _lines(block: Block, values: Mapping[str, Any]) -> Iterator[str]:
    match block:
        case Stats(stats):
            yield from aligned([(stat.label, shown(stat, values)) for stat in stats])
        case Note(text):
            yield text
        case Chart(title, bars):
            tallest = max((bar.chance for bar in bars), default=0) or 1
            yield title
            yield from aligned(
                [(bar.label, percent(bar.chance), "#" * round(_BAR_WIDTH * bar.chance / tallest)) for bar in bars]
            )
        case Curves():
            yield from _lines(curves_table(block), values)
        case Table(title, headings, rows):
            yield title
            yield from aligned([headings, *rows])
        case Faces(title, faces):
            yield title
            yield from aligned([(str(face.number), face.meaning) for face in faces])
        case Working(steps):
            yield "Working"
            yield from (f"  {step.text}" for step in steps)


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
