"""A log of what happened, for any document: numbered lines, of which the newest are kept."""

from typing import Annotated

from calculators.core.fields import Number, Text
from calculators.documents.attributes import Rows
from calculators.documents.records import Record

MOST_LINES = 300
_LONGEST_LINE = 2000


class LogLine(Record):
    number: Annotated[int, Number("", 1, 10**9)]
    text: Annotated[str, Text("", _LONGEST_LINE)]


Log = Annotated[tuple[LogLine, ...], Rows(most=MOST_LINES, key="number")]


def logged(log: Log, text: str) -> Log:
    """The log with one more line, and without its oldest if it was full."""
    number = log[-1].number + 1 if log else 1
    return (*log[1 - MOST_LINES :], LogLine(number, text[:_LONGEST_LINE]))
