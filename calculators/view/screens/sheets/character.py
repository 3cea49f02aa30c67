"""What every game's character has, and the parts that many have."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Unpack

from calculators.core.fields import Flag, Number, Placement, Text
from calculators.core.rulebook import Row
from calculators.documents.attributes import Rows
from calculators.documents.names import LONGEST_NAME
from calculators.documents.records import Document, Record

LONGEST_NOTES = 10_000
MOST_QUANTITY = 99_999
_MOST_TRACKED = 99_999


class _AtTheTable(Document, abstract=True, kw_only=True):
    """What the kit notes about a character. `allowed` has the keys of the breaches that the game master allows."""

    in_party: Annotated[bool, Flag("In the party")] = True
    allowed: Annotated[tuple[str, ...], Text(longest=4 * LONGEST_NAME), Rows(most=1000)] = ()


class Character(_AtTheTable, abstract=True):
    """The base of a sheet's document: `class Hero(Character, name="mygame.character")`."""

    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed"


class Item(Record):
    """Something carried, for a list that `Items` shows."""

    name: Annotated[str, Text("Item", LONGEST_NAME)] = ""
    quantity: Annotated[int, Number("Quantity", 0, MOST_QUANTITY)] = 1
    notes: Annotated[str, Text("Notes", LONGEST_NOTES, lines=2)] = ""


class Track(Record):
    """A figure that runs down from its `full` value, as hit points do.

    In `Annotated[Track, Number("Hit points", -10, 99)]`, −10 is as far as it can fall, and 99 the most that
    `full` can be. What is `lost` is stored, so raising `full` raises `current` with it.
    """

    full: Annotated[int, Number("", 0, _MOST_TRACKED)] = 0
    lost: Annotated[int, Number("", 0, 2 * _MOST_TRACKED)] = 0

    @property
    def current(self) -> int:
        return self.full - self.lost


class Suggested(Text):
    """Any text, with `options` offered as it is typed: a list of names, or a table."""

    def __init__(
        self,
        label: str = "",
        options: Sequence[str] | Mapping[str, Row] = (),
        longest: int = LONGEST_NAME,
        **placement: Unpack[Placement],
    ) -> None:
        super().__init__(label, longest, **placement)
        self.options = options

    def suggestions(self) -> list[str]:
        if isinstance(self.options, Mapping):
            return [row.name for row in self.options.values()]
        return list(self.options)
