"""What a sheet's function yields. Blocks are plain data, which the sheet, the party table and search all read."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple, Protocol

from calculators.core.fields import Field
from calculators.core.wording import number
from calculators.view.html import Content
from calculators.view.screens.visit import Visit
from calculators.view.setup import Extra

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Ask(Protocol):
    """Puts a control above a roll's form, and gives its value. Controls with a `group` are folded under it."""

    visit: Visit

    def __call__(self, name: str, field: Field, default: object) -> Any: ...


class FollowUp(NamedTuple):
    """A button that is offered once the dice have fallen. `act` saves what they decided, and Undo takes it back."""

    label: str
    act: Callable[[Visit], None]


class Roll(NamedTuple):
    """A figure that opens a calculator's form when tapped: `Roll("Strength", "game.check", {"score": 14})`.

    With no calculator, it is only shown.
    """

    label: str
    calculator: str = ""
    inputs: Mapping[str, Any] = _NOTHING
    """Supplied by the sheet, and left out of the form."""
    shown: str = ""
    """The figure on the sheet. It defaults to the first of the inputs."""
    detail: str = ""
    """A few small words after the label."""
    aside: str = ""
    """A few small words after the figure."""
    sublabel: str = ""
    """Stands for the label on the sheet, indented under the row above."""
    parts: Sequence[tuple[str, int]] = ()
    """What the figure is the sum of."""
    starts: Mapping[str, Any] = _NOTHING
    """First values for inputs that the player can change."""
    spends: Mapping[str, str] = _NOTHING
    """For each input that is paid for, the key of the counter that pays."""
    uses: str = ""
    """The key of a counter that each roll lowers by one."""
    extras: Sequence[Extra] | Callable[[], Iterable[Extra]] = ()
    """Tick boxes that add to an input. A function is called only when the roll is opened."""
    refine: Callable[[Ask], "Roll"] | None = None
    """Called when the roll is opened, to ask the player more and give the roll that follows from it."""
    follow_up: Callable[[Mapping[str, Any]], FollowUp | None] | None = None
    """Called with the ruling's outcome."""
    key: str = ""
    """The same for the same task on any character's sheet. It defaults to the label."""
    query: Mapping[str, str] = _NOTHING
    """Names it in the address. It defaults to `roll=` and the key."""

    def tick_boxes(self) -> list[Extra]:
        return list(self.extras() if callable(self.extras) else self.extras)


class Rolls(NamedTuple):
    """Rolls as a list, or as `tiles`. A `folded` list opens on a tap, and is not printed."""

    title: str
    rolls: Iterable[Roll]
    tiles: bool = False
    folded: bool = False


class Counter(NamedTuple):
    """A figure that play moves up and down. `change(character, by)` gives the changed character.

    `Counters` makes one from the name of an int or Track field, so write your own only where a rule applies.
    """

    key: str
    label: str
    value: int
    change: Callable[[Any, int], Any]
    most: int | None = None
    refill: str = ""
    """The label of a button that brings it back to `most`."""


class Counters:
    """Steppers, each for a Counter or the name of a field.

    With no title they stand at the top of the sheet, and are the columns of the party table.
    """

    def __init__(self, *counters: str | Counter, title: str = "") -> None:
        self.counters, self.title = counters, title


class Clock(Counters):
    """Each field is a circle, with a segment for every step up to its limit."""


class Ticks(Counters):
    """A bool field is a box to tick. An int or Track field is a row of them."""


class Condition(NamedTuple):
    """How the character is, beside the counters. One who is not `is_able` is left out of group rolls.

    Each of `remedies` is a button's label, and the function from the character to the mended one.
    """

    text: str
    is_able: bool = True
    remedies: Mapping[str, Callable[[Any], Any]] = _NOTHING


class Values(NamedTuple):
    """Derived figures, by label. The editor shows them too."""

    title: str
    values: Mapping[str, str | int]


class Items(NamedTuple):
    """A field's list of things carried: records with a `name`, and perhaps a `quantity` and `notes`."""

    field: str


class Notes(NamedTuple):
    """A text field, which can be written in without leaving the sheet."""

    field: str


class Fields:
    """Fields that can be changed without leaving the sheet."""

    def __init__(self, *names: str, title: str = "") -> None:
        self.names, self.title = names, title


class Section(NamedTuple):
    """Anything else, made with `tag`. With no content, it is left out."""

    title: str
    content: Content


class Breach(NamedTuple):
    """A broken rule, which the game master can allow.

    `key` should include the figure at fault, so that allowing one breach does not allow a worse one.
    """

    key: str
    text: str


class Budget(NamedTuple):
    """Points to spend, shown above the editor. Overspending is a breach. With no allowance, it is only a total."""

    label: str
    spent: Fraction | int
    allowance: int | None = None
    key: str = ""
    short_label: str = ""
    can_be_saved: bool = False
    """Whether points may be kept for later, so that the editor does not ask for them to be spent."""

    @property
    def left(self) -> Fraction | int:
        return 0 if self.allowance is None else self.allowance - self.spent

    @property
    def breach(self) -> Breach | None:
        if self.allowance is None or self.left >= 0:
            return None
        there_are = f"there {'is' if self.allowance == 1 else 'are'} only {number(self.allowance)}"
        return Breach(
            f"{self.key or self.label}:{-self.left}", f"{self.label}: {number(self.spent)} spent, and {there_are}."
        )


Block = Rolls | Counters | Condition | Values | Items | Notes | Fields | Section | Budget | Breach
Layout = Iterator[Block]


class Start(NamedTuple):
    """On a rules page, the inputs that a calculator starts from.

    `subject` names the skill or weapon, where the character has several that would do. `remark` stands beside
    the answer, and accounts for any figure there that is not the sheet's.
    """

    calculator: str
    inputs: Mapping[str, object]
    subject: str = ""
    remark: str = ""


class Mark(NamedTuple):
    """On a rules page, the row of a table that is the character's. With a `cell`, the row gains that text."""

    table: str
    key: str | int
    cell: str = ""
